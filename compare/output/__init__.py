"""Results as text: tables in five formats, progress, and files written whole."""

__all__: list[str] = []
