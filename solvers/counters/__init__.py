"""The fast counters: Numba kernels, imported only when needed and cached on disk."""

__all__: list[str] = []
