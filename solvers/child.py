"""The other end of a ChildProcess. It takes calls on one pipe and answers on another."""

import ctypes
import os
import pickle
import signal
import sys
import threading

from .progress import listener

PR_SET_PDEATHSIG = 1  # from Linux's prctl.h

_expendable = threading.Event()


def main() -> None:
    """A call is a generator function and its arguments. Its items are sent, and then None."""
    end_with_parent()
    declare_expendable()
    answers, sending = os.fdopen(os.dup(1), "wb"), threading.Lock()
    os.dup2(2, 1)  # libraries print

    def send(item: object) -> None:
        with sending:
            pickle.dump(item, answers)
            answers.flush()

    listener.set(send)
    while sys.stdin.buffer.peek(1):  # pyright: ignore[reportAttributeAccessIssue]
        try:
            function, *arguments = pickle.load(sys.stdin.buffer)
            for item in function(*arguments):
                send(item)
        except Exception as error:
            send(_fit_to_send(error))
        send(None)


def _fit_to_send(error: Exception) -> Exception:
    """A library's own kind of error may not survive the pipe."""
    from ..models.errors import BadInput  # only now, since the models load NumPy

    if isinstance(error, BadInput):
        return error
    return RuntimeError(f"{type(error).__name__}: {error}")


def declare_expendable() -> None:
    """Say that another process watches this one, and outlives its crash or its hang."""
    _expendable.set()


def is_expendable() -> bool:
    return _expendable.is_set()


def end_with_parent() -> None:
    """Native code may search for ever, and would not notice that its parent has been killed."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
