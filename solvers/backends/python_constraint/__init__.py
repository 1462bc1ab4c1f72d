"""The second opinion: the same model, on python-constraint."""

__all__: list[str] = []
