"""Runs in the child process: gives a program a terminal, and sees when it waits for input.

A thread that is blocked in reading a terminal holds the lock by which Linux serialises the readers
(`atomic_read_lock` in n_tty.c). So a read of no bytes that may not block fails just then, whichever
process or thread is reading. An event loop waits without reading. It has put the terminal into an
epoll set, or into raw mode. Either way, the program waits only once all its threads sleep.
"""

import os
import select
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...solvers.child import kill_descendants
from ...solvers.sandbox import open_terminal
from .spawning import start

if sys.platform == "linux":
    import termios

SHORTEST_WAIT, LONGEST_WAIT = 0.001, 0.05  # seconds between two looks at the program
FLOOD = 2**20  # bytes, past which a terminal slows a listing down
OUTPUT_MODES, LOCAL_MODES = 1, 3  # in the list of a terminal's attributes


class Pause(NamedTuple):
    exit_status: int | None  # None if it has not ended
    seconds: float
    echoes: bool = False  # whether it will itself show what is typed
    floods: bool = False  # whether it was stopped for the length of its output


class Terminal:
    def __init__(self) -> None:
        self.ours, self.theirs = open_terminal()
        modes = termios.tcgetattr(self.theirs)
        modes[OUTPUT_MODES] &= ~termios.OPOST
        modes[LOCAL_MODES] &= ~termios.ECHO
        termios.tcsetattr(self.theirs, termios.TCSANOW, modes)
        os.set_blocking(self.ours, False)
        self.probe = os.open(os.ttyname(self.theirs), os.O_RDONLY | os.O_NONBLOCK | os.O_NOCTTY)

    def close(self) -> None:
        for descriptor in (self.ours, self.theirs, self.probe):
            os.close(descriptor)

    def is_being_read(self) -> bool:
        try:
            os.read(self.probe, 0)
        except BlockingIOError:
            return True
        return False

    def is_raw(self) -> bool:
        return not termios.tcgetattr(self.theirs)[LOCAL_MODES] & termios.ICANON

    def is_awaited_by(self, pid: int) -> bool:
        with suppress(OSError):  # a thread has ended meanwhile
            if select.select([self.probe], [], [], 0)[0]:  # it has yet to read what was typed
                return False
            threads = list(_threads(pid))
            states = (Path(t, "stat").read_bytes().rpartition(b")")[2].split()[0] for t in threads)
            if not any(state in b"RD" for state in states):
                return self.is_being_read() or self.is_raw() or any(map(self._is_polled, threads))
        return False

    def _is_polled(self, thread: Path) -> bool:
        if thread.name != thread.parent.parent.name:  # they share their descriptors
            return False
        lines = (line for info in thread.glob("fdinfo/*") for line in info.read_text().split("\n"))
        entries = (line.split() for line in lines if line.startswith("tfd:"))
        polled = (entry[1] for entry in entries if int(entry[3], 16) & select.EPOLLIN)
        return any(os.readlink(thread / "fd" / fd) == os.ttyname(self.theirs) for fd in polled)


def _threads(pid: int | str) -> Iterator[Path]:
    """The folders in /proc of all the threads of a process and of its descendants."""
    for thread in Path(f"/proc/{pid}/task").iterdir():
        yield thread
        with suppress(FileNotFoundError):
            for child in (thread / "children").read_text().split():
                yield from _threads(child)


@cache
def shows_reads() -> bool:
    """Whether this system shows a blocked read. One that imitates Linux may not."""
    if sys.platform != "linux" or not os.path.isdir(f"/proc/{os.getpid()}/task"):
        return False
    with suppress(OSError):
        terminal = Terminal()
        reader = threading.Thread(target=os.read, args=(terminal.theirs, 1), daemon=True)
        shows = not terminal.is_being_read()
        reader.start()
        shows &= any(terminal.is_being_read() or time.sleep(SHORTEST_WAIT) for _ in range(200))
        os.write(terminal.ours, b"\n")
        reader.join()
        terminal.close()
        return shows
    return False


_running: list[tuple[Terminal, subprocess.Popen[bytes]]] = []  # one at most


def begin(
    command: Sequence[str], folder: Path | None, environment: dict[str, str], most: float
) -> Pause:
    """Start it, and go on until it ends, waits, or has printed `most` bytes."""
    end()
    terminal = Terminal()
    streams = {"stdin": terminal.theirs, "stdout": terminal.theirs, "stderr": subprocess.PIPE}
    _running.append((terminal, start(command, folder, environment | {"TERM": "dumb"}, **streams)))
    return type_in("", most)


def type_in(text: str, most: float) -> Pause:
    """What it prints meanwhile goes where the child's output goes."""
    ((terminal, program),), began, length = _running, time.perf_counter(), 0
    assert program.stderr
    os.set_blocking(program.stderr.fileno(), False)
    os.write(terminal.ours, text.encode())
    streams = {terminal.ours: 1, program.stderr.fileno(): 2}
    wait, quiet_looks = SHORTEST_WAIT, 0
    while length < most:
        select.select(list(streams), [], [], wait)
        status, before, seconds = program.poll(), length, time.perf_counter() - began
        for source, sink in list(streams.items()):
            with suppress(BlockingIOError):
                if data := os.read(source, 2**16):
                    length += os.write(sink, data)
                else:
                    del streams[source]
        if length > before:
            quiet_looks = 0
        elif status is not None:
            end()
            return Pause(status, seconds)
        elif terminal.is_awaited_by(program.pid):
            if (quiet_looks := quiet_looks + 1) > 1:  # so that nothing is printed in between
                return Pause(None, seconds, echoes=terminal.is_raw())
        else:
            quiet_looks = 0
        is_due = quiet_looks or len(streams) == 1
        wait = SHORTEST_WAIT if is_due else min(max(seconds / 10, SHORTEST_WAIT), LONGEST_WAIT)
    return Pause(None, 0.0, floods=True)


def end() -> None:
    while _running:
        terminal, program = _running.pop()
        kill_descendants(os.getpid())
        program.wait()
        assert program.stderr
        program.stderr.close()
        terminal.close()
