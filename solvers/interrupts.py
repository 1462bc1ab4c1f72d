"""Keeps Ctrl-C working while native code runs."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")
_NAME = "magicqueens-native"


def interruptibly(work: Callable[[], T], stop: Callable[[], None]) -> T:
    """Do the work in a thread of its own, so that this one is free to notice Ctrl-C."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    try:
        threading.Thread(target=run, name=_NAME, daemon=True).start()
        while not wait([future], 0.1).done:
            pass
    except KeyboardInterrupt:
        for _ in range(3):  # again, in case the work had not begun
            stop()
            wait([future], 0.1)
        raise
    return future.result()


def still_busy() -> bool:
    """Whether interrupted work goes on, as presolve and compilation do. A normal exit may crash."""
    return any(thread.name == _NAME for thread in threading.enumerate())
