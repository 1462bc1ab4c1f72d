"""Starts a process, hears its answers, and kills it when the time is up.

A process of its own also keeps a library's crash away from us, and keeps apart those that cannot
share one, such as HiGHS and OR-Tools.
"""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any

from . import child
from .clock import Clock
from .errors import Failure
from .progress import Progress, listener

POLL_SECONDS = 0.03

_running: set["ChildProcess"] = set()
_idle: dict[str, list["ChildProcess"]] = defaultdict(list)  # by purpose


class ChildProcess:
    """It serves one thread at a time. The first call starts it, also after it has been killed."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._is_at_work = False

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def call(
        self, clock: Clock, function: Callable[..., Iterator[Any]], *arguments: object
    ) -> Generator[Any]:
        """What the function yields there. Raises OutOfTime, Failure or BadInput."""
        clock.check()
        if not self.is_running:
            self.start()
        assert self._process and self._process.stdin
        try:
            self._is_at_work = True
            with suppress(OSError):  # it has died, which its answers will show
                pickle.dump((function, *arguments), self._process.stdin)
                self._process.stdin.flush()
            while (answer := self._next_answer(clock)) is not None:
                if isinstance(answer, RuntimeError):
                    raise Failure(f"crashed: {' '.join(str(answer).split())[:200]}")
                if isinstance(answer, Exception):
                    raise answer
                if isinstance(answer, Progress):
                    listener.get()(answer)
                else:
                    yield answer
            self._is_at_work = False
        except BaseException:  # it may still be at work
            self.kill()
            raise

    def kill(self) -> None:
        if (process := self._process) is None:
            return
        self._process = None
        _running.discard(self)
        if self._is_at_work:
            kill_descendants(process.pid)
        self._is_at_work = False
        process.kill()
        process.wait()
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()

    def start(self, *modules: str) -> None:
        """It imports these modules while we go on."""
        self.kill()
        started, self._answers = Future[subprocess.Popen[bytes]](), queue.SimpleQueue()
        arguments = (modules, started, self._answers)
        threading.Thread(target=_start_and_listen, args=arguments, daemon=True).start()
        try:
            self._process = started.result()
        except OSError as error:
            raise Failure(f"its process cannot be started: {error.strerror}") from None
        _running.add(self)

    def _next_answer(self, clock: Clock) -> Any:
        while True:
            clock.check()
            with suppress(queue.Empty):
                return self._answers.get(timeout=min(POLL_SECONDS, clock.left))


def kill_descendants(pid: int) -> None:
    import psutil  # which a short command can do without

    with suppress(psutil.Error):
        for _ in range(3):  # again, for any that were born meanwhile
            for descendant in psutil.Process(pid).children(recursive=True):
                with suppress(psutil.Error):
                    descendant.kill()


def _start_and_listen(
    modules: tuple[str, ...],
    started: Future[subprocess.Popen[bytes]],
    answers: queue.SimpleQueue[Any],
) -> None:
    """Linux ends a child with the thread that started it, so that must be one that lasts."""
    lines = [
        f"import sys; sys.path[:] = {list(map(str, sys.path))!a}",
        *(f"import {module}" for module in modules),
        f"from {child.__name__} import main; main()",
    ]
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", "\n".join(lines)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Ctrl-C is for us to handle
        )
    except OSError as error:
        started.set_exception(error)
        return
    started.set_result(process)
    assert process.stdout
    with process.stdout, suppress(EOFError, pickle.UnpicklingError):
        while True:
            answers.put(pickle.load(process.stdout))
    answers.put(RuntimeError("its process ended without an answer"))


@contextmanager
def borrowed(purpose: str) -> Iterator[ChildProcess]:
    """A process that no other thread has meanwhile. It is kept for the same purpose afterwards."""
    try:
        process = _idle[purpose].pop()
    except IndexError:
        process = ChildProcess()
    try:
        yield process
    finally:
        _idle[purpose].append(process)


@atexit.register
def kill_all() -> None:
    for process in list(_running):
        process.kill()


def _disown_all() -> None:
    """A fork must not talk to its parent's children, or kill them."""
    _running.clear()
    _idle.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown_all)
