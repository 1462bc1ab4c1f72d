"""Searches of our own that Numba compiles: the counters and the propagator."""
