"""Enforces a time limit on Python code that does not look at the clock, such as a user's rule.

The code gets what is in effect a Ctrl-C, on which every search already keeps what it has found.
"""

import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import TypeVar

from .clock import Clock, OutOfTime

T = TypeVar("T")
GRACE_SECONDS, GRACE_SHARE = 1.0, 0.1  # the work may overrun by the sum of the two
POLL_SECONDS = 0.1


class _Overdue(KeyboardInterrupt):
    """It is no Exception, so a rule cannot swallow it by chance and post half of itself."""


class Watchdog:
    """Work that has seen that its time is up is left to finish: it is putting its result away."""

    def __init__(self, clock: Clock) -> None:
        self.clock, self.has_struck = clock, False
        self._is_dismissed = threading.Event()

    def run(self, work: Callable[[], T]) -> T:
        """Raises OutOfTime if it is interrupted, unless the work catches that as a Ctrl-C."""
        if self.clock.deadline == math.inf:
            return work()
        grace = GRACE_SECONDS + GRACE_SHARE * self.clock.left
        watch = threading.Thread(target=self._watch, args=(threading.get_ident(), grace))
        watch.daemon = True
        try:
            try:
                watch.start()
                return work()
            finally:
                self._is_dismissed.set()
                watch.join()
        except _Overdue:
            raise OutOfTime from None

    def _watch(self, thread: int, grace: float) -> None:
        clock = self.clock
        while not (self._is_dismissed.wait(POLL_SECONDS) or clock.is_heeded):
            is_overdue = time.perf_counter() > clock.deadline + grace
            if is_overdue and not (clock.is_paused or clock.stopped[0] or _is_importing(thread)):
                self.has_struck = True
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(_Overdue))
                return


def _is_importing(thread: int) -> bool:
    """A library that is interrupted as it loads may never load again."""
    frames = traceback.walk_stack(sys._current_frames()[thread])
    return any(frame.f_globals.get("__name__") == "importlib._bootstrap" for frame, _ in frames)
