"""Solvers that are given the model itself."""

__all__: list[str] = []
