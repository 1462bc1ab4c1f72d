"""Who finds a solution: CP-SAT, other libraries, hand algorithms and compiled searches."""

from typing import TYPE_CHECKING, Any

from .importing import public_name

if TYPE_CHECKING:
    from .answers import Answer, Count
    from .api import count, solve

__all__ = ["Answer", "Count", "count", "solve"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the process in which CP-SAT searches is soon ready."""
    return public_name(__name__, dict.fromkeys(__all__, ".api"), name)


def __dir__() -> list[str]:
    return __all__
