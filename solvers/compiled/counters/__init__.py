"""The fast counters: Numba kernels, imported only when needed and cached on disk."""
