"""The second opinion: the same model, on python-constraint."""
