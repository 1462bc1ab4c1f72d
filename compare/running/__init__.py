"""Running solvers and users' code in processes that can be killed."""

__all__: list[str] = []
