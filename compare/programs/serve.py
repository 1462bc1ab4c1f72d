"""The worker's side: takes calls from one pipe and answers on another."""

import os
import pickle
import queue
import struct
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from ...models.errors import BadInput
from ...solvers.child import declare_expendable
from ...solvers.process import kill_descendants

PR_SET_CHILD_SUBREAPER = 36  # from Linux's prctl.h
_LENGTH = struct.Struct("<Q")


def send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(_LENGTH.pack(len(data)))
    pipe.write(data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """None once the other side has gone."""
    head = pipe.read(_LENGTH.size)
    if len(head) < _LENGTH.size:
        return None
    (length,) = _LENGTH.unpack(head)
    data = pipe.read(length)
    return data if len(data) == length else None


def run_program(
    command: Sequence[str], stdin: str, folder: Path | None, environment: dict[str, str]
) -> tuple[int, float]:
    """Its exit status and its time. What it prints goes where the worker's output goes."""
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, input=stdin.encode(), cwd=folder, env=os.environ | environment
        )
    except OSError as error:
        raise BadInput(f"cannot run {command[0]}: {error.strerror}") from None
    seconds = time.perf_counter() - start
    kill_descendants(os.getpid())
    return done.returncode, seconds


def _redirect(descriptor: int, path: str, flags: int) -> None:
    opened = os.open(path, flags | getattr(os, "O_BINARY", 0))
    os.dup2(opened, descriptor)
    os.close(opened)


def main() -> None:
    declare_expendable()
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    _redirect(0, os.devnull, os.O_RDONLY)
    getattr(sys.stdout, "reconfigure", dict)(line_buffering=True)  # the code may be killed
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans stay ours
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    pid = os.getpid()

    def listen() -> None:
        while (call := receive(calls)) is not None:
            waiting.put(call)
        kill_descendants(pid)  # the parent is gone, perhaps killed
        os._exit(1)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        captures, call = pickle.loads(waiting.get())
        for descriptor, capture in enumerate(captures, 1):
            _redirect(descriptor, capture, os.O_WRONLY | os.O_APPEND)
        try:
            function, arguments = pickle.loads(call)
            answer = pickle.dumps((function(*arguments), None))
        except BaseException as error:
            ours = isinstance(error, BadInput)
            fault = error if ours else "".join(traceback.format_exception(error)[-2:]).strip()
            answer = pickle.dumps((None, fault))
        if os.getpid() != pid:  # a copy that the user's code forked
            os._exit(0)
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
        send(answers, answer)
