"""Who finds a solution: CP-SAT, python-constraint, hand algorithms and fast counters."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .answers import Answer, Count
    from .api import count, solve

__all__ = ["Answer", "Count", "count", "solve"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the process in which CP-SAT searches is soon ready."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".api", __name__), name)


def __dir__() -> list[str]:
    return __all__
