"""The other end of a ChildProcess. It takes calls on one pipe and answers on another.

It imports next to nothing, so that it is soon ready.
"""

import ctypes
import os
import pickle
import queue
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

from . import records, sandbox
from .progress import listener

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36  # from Linux's prctl.h

_expendable = threading.Event()


def main(is_watched: bool, *modules: str) -> None:
    """A call is a generator function with its arguments, and the files that get what it prints.

    Each item is sent in a tuple of its own. Then comes None, or else the error that ended the call.
    """
    _expendable.set()
    calls, send = _calls_from(os.fdopen(os.dup(0), "rb")), _sender(os.fdopen(os.dup(1), "wb"))
    _redirect(0, os.devnull, os.O_RDONLY)
    os.dup2(2, 1)  # libraries print
    if is_watched:  # it must outlive its parent, to kill the programs that it has started
        _prctl(PR_SET_CHILD_SUBREAPER, 1)
        getattr(sys.stdout, "reconfigure", dict)(line_buffering=True)  # the code may be killed
    else:
        end_with_parent()
        listener.set(send)
    for module in modules:
        import_module(module)
    while True:
        call, captures = calls.get()
        for descriptor, capture in enumerate(captures, 1):
            _redirect(descriptor, capture, os.O_WRONLY | os.O_APPEND)
        try:
            function, *arguments = pickle.loads(call)
            for item in function(*arguments):
                send((item,))
        except BaseException as error:
            send(_fit_to_send(error))
        else:
            send(None)


def once(function: Callable[..., Any], *arguments: object) -> Iterator[Any]:
    yield function(*arguments)


def _calls_from(pipe: IO[bytes]) -> queue.SimpleQueue[tuple[bytes, list[str]]]:
    """A thread reads them, and so notices at any time that the parent has gone."""
    calls = queue.SimpleQueue()

    def listen() -> None:
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                calls.put(pickle.load(pipe))
        kill_descendants(os.getpid())
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    return calls


def _sender(pipe: IO[bytes]) -> Callable[[object], None]:
    pid, turn = os.getpid(), threading.Lock()
    packed = records.written if sandbox.is_entered() else pickle.dumps

    def send(answer: object) -> None:
        if os.getpid() != pid:  # a copy that a user's code has forked
            os._exit(0)
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        with turn:
            pickle.dump(packed(answer), pipe)  # twice, so that no half of one is ever sent
            pipe.flush()

    return send


def _redirect(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags | getattr(os, "O_BINARY", 0))
    os.dup2(opened, descriptor)
    os.close(opened)


def _fit_to_send(error: BaseException) -> Exception:
    """A library's own kind of error may not survive the pipe."""
    from ..models.errors import BadInput  # only now, since the models load NumPy
    from .errors import Crash

    if isinstance(error, BadInput):
        return error
    return Crash(" ".join(f"{type(error).__name__}: {error}".split())[:200])


def is_expendable() -> bool:
    """Whether another process watches this one, and outlives its crash or its hang."""
    return _expendable.is_set()


def end_with_parent() -> None:
    """Native code may search for ever, and would not notice that its parent has been killed."""
    _prctl(PR_SET_PDEATHSIG, signal.SIGTERM)


def _prctl(option: int, value: int) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(option, value, 0, 0, 0)


def kill_descendants(pid: int) -> None:
    import psutil  # which a short command can do without

    with suppress(psutil.Error):
        for _ in range(3):  # again, for any that were born meanwhile
            if not (descendants := psutil.Process(pid).children(recursive=True)):
                return
            for descendant in descendants:
                with suppress(psutil.Error):
                    descendant.kill()
