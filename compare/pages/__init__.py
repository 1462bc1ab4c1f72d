"""Results as pages and pictures."""

__all__: list[str] = []
