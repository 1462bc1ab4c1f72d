"""Who finds a solution: CP-SAT, other libraries, hand algorithms and compiled searches."""

import threading
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .answers import Answer, Count
    from .api import count, solve

__all__ = ["Answer", "Count", "count", "solve"]

_TURN = threading.RLock()


def import_in_turn(name: str, package: str | None) -> ModuleType:
    """Two threads that enter one package by different modules would see it half loaded."""
    with _TURN:
        return import_module(name, package)


def __getattr__(name: str) -> Any:
    """Import on first use, so that the process in which CP-SAT searches is soon ready."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    import_in_turn("..models", __name__)
    return getattr(import_in_turn(".api", __name__), name)


def __dir__() -> list[str]:
    return __all__
