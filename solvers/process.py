"""The one child process: it makes calls for us, and is killed when it is past a limit.

It keeps a crash or a hang away from us, be it a library's or a user's. It also keeps apart
libraries that cannot share a process, such as HiGHS and OR-Tools. It is started afresh rather than
forked, and never imports the caller's main module, so it works the same on every system, from a
notebook, and from a script without a main guard.
"""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar

from . import child
from .clock import POLL_SECONDS, Clock
from .errors import Crash, Failure
from .progress import Progress, listener
from .records import Unpacker
from .serializing import serialize

T = TypeVar("T")
ENVIRONMENT = {"PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"}

_running: set["ChildProcess"] = set()
_idle: dict[str, list["ChildProcess"]] = defaultdict(list)  # by purpose


class ChildProcess:
    """It serves one thread at a time. The first call starts it, also after it has been killed."""

    is_watched = False  # see WatchedProcess

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._answers = queue.SimpleQueue[bytes]()
        self._is_at_work = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    @property
    def pid(self) -> int | None:
        """None unless it is running."""
        return self._process.pid if self._process and self._process.poll() is None else None

    def call(self, clock: Clock, function: Callable[..., T], *arguments: object) -> T:
        """What the function returns there. Raises OutOfTime, Failure or BadInput."""
        (value,) = self.stream(clock, child.once, function, *arguments)
        return value

    def stream(
        self, clock: Clock, function: Callable[..., Iterator[T]], *arguments: object
    ) -> Generator[T]:
        """The same for what a generator yields."""
        call, captures = serialize((function, *arguments)), self._new_captures()
        clock.check()
        if not self.pid:
            self.start()
        assert self._process and self._process.stdin
        try:
            self._is_at_work = True
            with suppress(OSError):  # it has died, which the wait will show
                pickle.dump((call, captures), self._process.stdin)
                self._process.stdin.flush()
            while isinstance(answer := self._next_answer(self._process, clock), tuple | Progress):
                if isinstance(answer, Progress):
                    listener.get()(answer)
                else:
                    yield answer[0]
            self._is_at_work = False
            if answer is not None:
                raise answer
        except BaseException:
            self.kill()
            raise

    def start(self, *modules: str) -> None:
        """It imports these modules while we go on."""
        self.kill()
        lines = [
            *self._prelude(),
            f"from {child.__name__} import main; main({self.is_watched}, *{modules})",
        ]
        started, self._answers = Future[subprocess.Popen[bytes]](), queue.SimpleQueue()
        environment = {**self._environment(), **ENVIRONMENT}
        arguments = ("\n".join(lines), environment, started, self._answers)
        threading.Thread(target=_start_and_listen, args=arguments, daemon=True).start()
        try:
            self._process = started.result()
        except OSError as error:
            raise Failure(f"its process cannot be started: {error.strerror}") from None
        _running.add(self)

    def kill(self) -> None:
        """End the process and all that it has started."""
        if (process := self._process) is None:
            return
        self._process = None
        _running.discard(self)
        if self._is_at_work or self.is_watched:
            child.kill_descendants(process.pid)
            if sys.platform != "win32":  # for the orphans of one that has died
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
        self._is_at_work = False
        process.kill()
        process.wait()
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()

    def _next_answer(self, process: subprocess.Popen[bytes], clock: Clock) -> Any:
        while True:
            clock.check()
            try:
                answer = self._answers.get(timeout=min(POLL_SECONDS, clock.left))
            except queue.Empty:
                answer = None
            self._check_limits(process.pid, is_at_work=answer is None)
            if answer is not None:
                return self._unpacked(answer)
            if (status := process.poll()) is not None:
                raise Crash(f"the process {ending_in_words(status)} without an answer")

    def _prelude(self) -> list[str]:
        """The lines of Python with which it starts."""
        return [f"import sys; sys.path[:] = {list(map(str, sys.path))!a}"]

    def _environment(self) -> Mapping[str, str]:
        return os.environ

    def _unpacked(self, answer: bytes) -> Any:
        return pickle.loads(answer)

    def _new_captures(self) -> list[str]:
        """The files that get the next call's standard output and standard error, if any."""
        return []

    def _check_limits(self, pid: int, is_at_work: bool) -> None:
        """Those other than on time, if it has any."""


def ending_in_words(exit_status: int) -> str:
    if exit_status < 0 and -exit_status in list(signal.Signals):
        return f"was ended by {signal.Signals(-exit_status).name}"
    return f"exited with status {exit_status}"


def _start_and_listen(
    code: str,
    environment: Mapping[str, str],
    started: Future[subprocess.Popen[bytes]],
    answers: queue.SimpleQueue[bytes],
) -> None:
    """Linux ends a child with the thread that started it, so that must be one that lasts."""
    try:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", code],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,  # Ctrl-C is for us to handle
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        started.set_exception(error)
        return
    started.set_result(process)
    assert process.stdout
    with process.stdout, suppress(Exception):  # it has ended, or has sent what is no pickle
        while isinstance(answer := Unpacker(process.stdout).load(), bytes):
            answers.put(answer)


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


def start_early(module: str) -> None:
    """The process that is borrowed under this module's name loads it while we go on."""
    if child.is_expendable():  # such a process does the work itself
        return
    with borrowed(module) as process, suppress(Failure):  # a call will meet the same
        if not process.pid:
            process.start(module)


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
