"""Progress on standard error: a live line on a terminal, and an occasional one elsewhere."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from ...solvers.progress import Progress, listening
from .tables import harmless

QUIET_SECONDS = 1.0  # short work shows nothing
LOG_SECONDS = 10.0
LONGEST_ESTIMATE = 1e13  # seconds; a timedelta holds little more


_bars: list[Any] = []  # the live line, while there is one
_drawing = threading.Lock()


class _ProgressLine:
    def __init__(self) -> None:
        self.started = time.monotonic()
        self.latest = Progress(0, None)
        self.first: tuple[float, int] | None = None  # parts from a journal took no time

    def hear(self, progress: Progress) -> None:
        if self.first is None or progress.done < self.latest.done:  # the next count of a sequence
            self.first = time.monotonic(), progress.done
        self.latest = progress

    def __str__(self) -> str:
        latest, now = self.latest, time.monotonic()
        parts = [f"working for {timedelta(seconds=round(now - self.started))}"]
        if latest.total:
            unit = "runs" if latest.doing else "parts"
            parts.append(f"{latest.done:,} of {latest.total:,} {unit} done")
        if latest.found is not None:
            parts.append(f"{latest.found:,} found")
        if latest.total and self.first and latest.done > self.first[1] and not latest.doing:
            since, done_then = self.first
            left = (now - since) / (latest.done - done_then) * (latest.total - latest.done)
            parts.append(f"about {timedelta(seconds=round(min(left, LONGEST_ESTIMATE)))} left")
        return harmless(", ".join(filter(None, [*parts, latest.doing])))


@contextmanager
def showing_progress() -> Iterator[None]:
    status, finished = _ProgressLine(), threading.Event()

    def log() -> None:
        while not finished.wait(LOG_SECONDS):
            print(status, file=sys.stderr, flush=True)

    def live() -> None:
        if finished.wait(QUIET_SECONDS):
            return
        from rich.console import Console
        from rich.progress import BarColumn, TextColumn
        from rich.progress import Progress as Bar

        columns = BarColumn(20), TextColumn("{task.description}", markup=False)
        bar = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
        task = bar.add_task(str(status), total=None)
        with _drawing:
            bar.start()
            _bars.append(bar)
        while not finished.wait(0.1):
            latest = status.latest
            bar.update(task, description=str(status), completed=latest.done, total=latest.total)
        with _drawing:
            _bars.pop().stop()

    thread = threading.Thread(target=live if sys.stderr.isatty() else log, daemon=True)
    thread.start()
    try:
        with listening(status.hear):
            yield
    finally:
        finished.set()
        thread.join()


@contextmanager
def pausing() -> Iterator[None]:
    """Take the live line away meanwhile, so that it does not run into what is printed."""
    with _drawing:
        for bar in _bars:
            bar.stop()
        yield
        for bar in _bars:
            bar.start()
