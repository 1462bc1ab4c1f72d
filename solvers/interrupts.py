"""Keeps Ctrl-C working while native code runs."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

from .clock import Clock

T = TypeVar("T")
POLL_SECONDS = 0.03
_NAME = "magicqueens-native"


def interruptibly(work: Callable[[], T], stop: Callable[[], None], clock: Clock) -> T:
    """Do the work in a thread of its own, so that this one can notice Ctrl-C or a stopped clock."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=run, name=_NAME, daemon=True).start()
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
    return any(thread.name == _NAME for thread in threading.enumerate())
