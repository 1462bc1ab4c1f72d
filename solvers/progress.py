"""How a long search tells whoever is watching how far it has come."""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(frozen=True)
class Progress:
    done: int
    total: int | None
    found: int | None = None
    doing: str = ""


# Whoever shows progress sets this for the time of a call.
listener: ContextVar[Callable[[Progress], None]] = ContextVar("listener", default=lambda _: None)
