"""How long a search may go on."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


class OutOfTime(Exception):
    """Raised by `Clock.check`."""


class Clock:
    def __init__(self, limit: float | None) -> None:
        self.lap_start = time.perf_counter()
        self.deadline = math.inf if limit is None else self.lap_start + limit
        self.stopped = np.zeros(1, np.uint8)  # for compiled code, which cannot read the time
        self.is_paused = False
        self.is_heeded = False  # whether the work has seen that the time is up
        self._leader: Clock | None = None
        self._grace = 0.0

    @property
    def left(self) -> float:
        return max(0.0, self._seconds_to_go())

    def check(self) -> None:
        if self._seconds_to_go() <= 0:
            raise OutOfTime

    def _seconds_to_go(self) -> float:
        seconds = self.deadline - time.perf_counter()
        if self._leader:
            seconds = min(seconds, self._leader._seconds_to_go() + self._grace)
        if seconds <= 0:
            self.is_heeded = True
        return seconds

    def stop(self) -> None:
        self.deadline = -math.inf
        self.stopped[0] = 1

    def sooner(self, seconds: float, grace: float = 0.0) -> "Clock":
        """A clock that runs out after these seconds, or with this one; and `grace` after that.

        There is no grace if this one is stopped.
        """
        clock = Clock(seconds + grace)
        clock._leader, clock._grace = self, grace
        return clock

    @contextmanager
    def paused(self) -> Iterator[None]:
        """What is done meanwhile, such as compiling, counts neither to the limit nor to the lap."""
        start, self.is_paused = time.perf_counter(), True
        try:
            yield
        finally:
            pause = time.perf_counter() - start
            self.lap_start += pause
            if not self.stopped[0]:
                self.deadline += pause
            self.is_paused = False

    def lap(self) -> float:
        """The seconds since the start, or since the last lap."""
        start, self.lap_start = self.lap_start, time.perf_counter()
        return self.lap_start - start
