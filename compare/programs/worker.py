"""A process that makes calls for us, under limits on time, memory and output.

It is started afresh rather than forked, and never imports the caller's main module, so it works
the same on every system, from a notebook, and from a script without a main guard.
"""

import os
import pickle
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import psutil

from ...models.errors import BadInput
from ...solvers import resources
from ...solvers.process import kill_descendants
from ...solvers.serializing import serialize
from . import serve

MB = 2**20
PROCESS_LIMIT = 64


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int = resources.memory() // 2
    output: int = 32 * MB


@dataclass
class Reply:
    value: Any = None
    refusal: BadInput | None = None
    crash: str | None = None
    stopped: str | None = None  # the limit that ended the call
    seconds: float = 0.0
    stdout: bytes = b""
    stderr: bytes = b""


def ending(status: int) -> str:
    if status < 0 and -status in list(signal.Signals):
        return f"was ended by {signal.Signals(-status).name}"
    return f"exited with status {status}"


class Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._folder = tempfile.TemporaryDirectory(
            prefix="magicqueens-", ignore_cleanup_errors=True
        )
        self.scratch = Path(self._folder.name)
        self._calls = 0
        self._captures: list[Path] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        self._folder.cleanup()

    @property
    def alive(self) -> bool:
        return self._process is not None

    def call(self, limits: Limits, function: Callable[..., Any], *arguments: Any) -> Reply:
        # Each call writes to new files. On Windows, a child would go on at its offset in old ones.
        self._calls += 1
        self._captures = [self.scratch / f".{name}{self._calls}" for name in ("stdout", "stderr")]
        for capture in self._captures:
            capture.touch()
        message = pickle.dumps((list(map(str, self._captures)), serialize((function, arguments))))
        process = self._process or self._start()
        assert process.stdin
        with suppress(OSError):  # it has died; the wait will say how
            serve.send(process.stdin, message)
        start = time.monotonic()
        reply = self._wait(process, limits)
        reply.seconds = time.monotonic() - start
        if reply.stopped or reply.crash:
            self.kill()
        for name, capture in zip(("stdout", "stderr"), self._captures):
            with suppress(OSError), capture.open("rb") as file:
                setattr(reply, name, file.read(MB if reply.stopped else -1))
            with suppress(OSError):  # on Windows, while the worker has it open
                capture.unlink()
        return reply

    def kill(self) -> None:
        """End the process and all that it started. The next call starts a new one."""
        if (process := self._process) is None:
            return
        self._process = None
        kill_descendants(process.pid)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
        with suppress(OSError):
            assert process.stdin
            process.stdin.close()

    def _start(self) -> subprocess.Popen[bytes]:
        paths = [str(path) for path in sys.path]
        start = f"import sys; sys.path[:] = {paths!a}\n"
        start += f"from {serve.__name__} import main; main()"
        with self._captures[1].open("ab") as errors:
            process = self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", start],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | {"PYTHONIOENCODING": "utf-8", "OPENBLAS_NUM_THREADS": "1"},
                start_new_session=True,  # Ctrl-C is for us to handle
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        answers: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._answers = answers

        def listen() -> None:
            assert process.stdout
            with process.stdout:
                while (answer := serve.receive(process.stdout)) is not None:
                    answers.put(answer)
            answers.put(None)

        threading.Thread(target=listen, daemon=True).start()
        return process

    def _wait(self, process: subprocess.Popen[bytes], limits: Limits) -> Reply:
        deadline = time.monotonic() + limits.seconds
        while True:
            try:
                answer = self._answers.get(timeout=0.05)
            except queue.Empty:
                answer = None
            if sum(capture.stat().st_size for capture in self._captures) > limits.output:
                return Reply(stopped=f"output limit of {limits.output // MB} MB")
            if answer is not None:
                value, fault = pickle.loads(answer)
                if isinstance(fault, BadInput):
                    return Reply(refusal=fault)
                return Reply(value, crash=fault)
            if (status := process.poll()) is not None:
                return Reply(crash=f"the process {ending(status)} without an answer")
            if time.monotonic() > deadline:
                return Reply(stopped="time limit")
            sizes = _memory(process.pid)
            if len(sizes) > PROCESS_LIMIT + (os.cpu_count() or 1):
                return Reply(stopped=f"limit of {PROCESS_LIMIT} processes")
            if sum(sizes) > limits.memory:
                return Reply(stopped=f"memory limit of {limits.memory // MB} MB")


def _memory(pid: int) -> list[int]:
    """What each live process of the tree holds."""
    sizes = []
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                sizes.append(process.memory_info().rss)
    return [size for size in sizes if size]
