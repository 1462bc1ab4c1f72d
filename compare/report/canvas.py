"""Matplotlib's settings, which the chart and the pictures of `show` take turns to change."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib

PLAIN_TEXT: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "magicqueens"}

_turn = threading.Lock()


@contextmanager
def drawing(settings: Mapping[str, Any] | None = None) -> Iterator[None]:
    """Figures are made and saved in here, one at a time, as Matplotlib's settings are global."""
    with _turn, matplotlib.rc_context(PLAIN_TEXT | dict(settings or {})):
        yield
