"""Results as tables, as the report page, and as a chart.

`printing` turns any result into text, through the formats in `tables`. A comparison is worded once,
in `summary`, `runs` and `verdicts`. `comparisons` lays that out for a terminal, and `page` for a
browser.
"""
