"""Imports that are put off until their first use, which may be in several threads at once."""

import threading
from importlib import import_module
from types import ModuleType

_TURN = threading.RLock()


def import_in_turn(name: str, package: str | None) -> ModuleType:
    """Two threads that enter one package by different modules would see it half loaded."""
    with _TURN:
        return import_module(name, package)
