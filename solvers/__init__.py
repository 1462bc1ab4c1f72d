"""Who finds a solution: CP-SAT, other libraries, hand algorithms and compiled searches."""

from typing import TYPE_CHECKING, Any

from .importing import import_in_turn

if TYPE_CHECKING:
    from .answers import Answer, Count
    from .api import count, solve

__all__ = ["Answer", "Count", "count", "solve"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that the process in which CP-SAT searches is soon ready."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import_in_turn("..models", __name__)
    return getattr(import_in_turn(".api", __name__), name)


def __dir__() -> list[str]:
    return __all__
