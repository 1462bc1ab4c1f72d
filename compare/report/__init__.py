"""Results as tables, as the report page, and as a chart."""
