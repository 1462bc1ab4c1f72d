"""How long a search may go on, and how work that does not look at the clock is stopped.

Python code, such as a user's rule, is stopped by a Watchdog. It gets what is in effect a Ctrl-C, on
which every search already keeps what it has found. Native code is run `interruptibly`.
"""

import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

T = TypeVar("T")
GRACE_SECONDS, GRACE_SHARE = 1.0, 0.1  # the work may overrun by the sum of the two
WATCH_SECONDS = 0.1  # between two looks of a watchdog
POLL_SECONDS = 0.03  # between two looks at the clock, while we wait for other work

NATIVE_THREAD = "magicqueens-native"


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
        while not (self._is_dismissed.wait(WATCH_SECONDS) or clock.is_heeded):
            is_overdue = time.perf_counter() > clock.deadline + grace
            if is_overdue and not (clock.is_paused or clock.stopped[0] or _is_importing(thread)):
                self.has_struck = True
                raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
                raise_in(ctypes.c_ulong(thread), ctypes.py_object(_Overdue))
                return


def run_within(seconds: float | None, work: Callable[[], T]) -> T:
    """What the work returns. Raises OutOfTime if a watchdog has to interrupt it."""
    return Watchdog(Clock(seconds)).run(work)


def _is_importing(thread: int) -> bool:
    """A library that is interrupted as it loads may never load again."""
    frames = traceback.walk_stack(sys._current_frames()[thread])
    return any(frame.f_globals.get("__name__") == "importlib._bootstrap" for frame, _ in frames)


def interruptibly(work: Callable[[], T], stop: Callable[[], None], clock: Clock) -> T:
    """Do the work in a thread of its own, so that this one can notice Ctrl-C or a stopped clock."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=run, name=NATIVE_THREAD, daemon=True).start()
        while not wait([future], POLL_SECONDS).done:
            if clock.stopped[0]:
                stop()
    except KeyboardInterrupt:
        for _ in range(3):  # again, in case the work had not begun
            stop()
            wait([future], 0.1)
        raise
    return future.result()


def still_busy() -> bool:
    """Whether interrupted work goes on, as compilation does. A normal exit may crash."""
    return any(thread.name == NATIVE_THREAD for thread in threading.enumerate())
