"""N-queens. Start with model.py."""

__all__: list[str] = []
