"""How long a search may go on."""

import math
import time

import numpy as np


class OutOfTime(Exception):
    """Raised by `Clock.check`."""


class Clock:
    def __init__(self, limit: float | None) -> None:
        self.lap_start = time.perf_counter()
        self.deadline = math.inf if limit is None else self.lap_start + limit
        self.stopped = np.zeros(1, np.uint8)  # for compiled code, which cannot read the time

    @property
    def left(self) -> float:
        return max(0.0, self.deadline - time.perf_counter())

    def check(self) -> None:
        if time.perf_counter() >= self.deadline:
            raise OutOfTime

    def stop(self) -> None:
        self.deadline = 0.0
        self.stopped[0] = 1

    def lap(self) -> float:
        """The seconds since the start, or since the last lap."""
        start, self.lap_start = self.lap_start, time.perf_counter()
        return self.lap_start - start
