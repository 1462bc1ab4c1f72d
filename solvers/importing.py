"""Imports that are put off until their first use, which may be in several threads at once."""

import threading
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

_TURN = threading.RLock()


def import_in_turn(name: str, package: str | None) -> ModuleType:
    """Two threads that enter one package by different modules would see it half loaded."""
    with _TURN:
        return import_module(name, package)


def public_name(package: str, homes: Mapping[str, str], name: str) -> Any:
    """For a package's `__getattr__`. `homes` has the module of each of its public names."""
    if name not in homes:
        raise AttributeError(f"module {package!r} has no attribute {name!r}")
    import_in_turn("..models", package)
    return getattr(import_in_turn(homes[name], package), name)
