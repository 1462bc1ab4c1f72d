"""A child process for users' code and for timed runs, whose output and memory are watched too."""

import math
import os
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psutil

from .errors import PastLimit
from .job import memory
from .process import ChildProcess

MB = 2**20
MEMORY_LIMIT = memory() // 2
PROCESS_LIMIT = 64
CENSUS_SECONDS = 0.05  # between two looks at its processes


@dataclass(frozen=True)
class Limits:
    memory: float = math.inf  # bytes, over all its processes; MEMORY_LIMIT holds anyway
    output: int = 32 * MB


class WatchedProcess(ChildProcess):
    """A call that goes past its `limits` raises PastLimit."""

    is_watched = True

    def __init__(self) -> None:
        super().__init__()
        self.limits = Limits()
        self._folder: tempfile.TemporaryDirectory[str] | None = None
        self._calls, self._captures = 0, list[Path]()
        self._census_is_due = 0.0

    def __exit__(self, *_: object) -> None:
        self.kill()
        if self._folder:
            self._folder.cleanup()

    @cached_property
    def scratch(self) -> Path:
        """A folder that is deleted at the end of the `with` block."""
        self._folder = tempfile.TemporaryDirectory("", "magicqueens-", ignore_cleanup_errors=True)
        (folder := Path(self._folder.name, "scratch")).mkdir()
        return folder

    def output(self, most: int = -1) -> tuple[bytes, bytes]:
        """The latest call's standard output and standard error, or `most` bytes of each."""
        stdout, stderr = (_start_of(capture, most) for capture in self._captures)
        return stdout, stderr

    def _new_captures(self) -> list[str]:
        """They are new files, since on Windows a child would go on at its offset in old ones."""
        for capture in self._captures:
            with suppress(OSError):  # on Windows, while the child has it open
                capture.unlink()
        self._calls += 1
        names = f"stdout{self._calls}", f"stderr{self._calls}"
        self._captures = [self.scratch.with_name(name) for name in names]
        for capture in self._captures:
            capture.touch()
        return list(map(str, self._captures))

    def _check_limits(self, pid: int, is_at_work: bool) -> None:
        if sum(capture.stat().st_size for capture in self._captures) > self.limits.output:
            raise PastLimit(f"stopped at the output limit of {self.limits.output // MB} MB")
        if not is_at_work or time.monotonic() < self._census_is_due:
            return
        self._census_is_due = time.monotonic() + CENSUS_SECONDS
        sizes, most = _memory_of_each_process(pid), min(self.limits.memory, MEMORY_LIMIT)
        if len(sizes) > PROCESS_LIMIT + (os.cpu_count() or 1):
            raise PastLimit(f"stopped at the limit of {PROCESS_LIMIT} processes")
        if sum(sizes.values()) > most:
            raise PastLimit(f"stopped at the memory limit of {most // MB} MB")
        self._check_processes(list(sizes))

    def _check_processes(self, pids: Sequence[int]) -> None:
        """Further limits, if it has any, at each census."""


def _start_of(file: Path, most: int) -> bytes:
    with suppress(OSError), file.open("rb") as opened:
        return opened.read(most)
    return b""


def _memory_of_each_process(pid: int) -> dict[int, int]:
    """Of those in the tree that are alive, by their ids."""
    sizes = {}
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                sizes[process.pid] = process.memory_info().rss
    return {each: size for each, size in sizes.items() if size}
