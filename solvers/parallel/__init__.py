"""Long searches in parts: executors, journals and serializing."""

__all__: list[str] = []
