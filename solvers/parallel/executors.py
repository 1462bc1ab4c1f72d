"""Where parts run: threads, local processes or a Dask cluster, each a standard executor."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import cloudpickle

from ...models.errors import BadInput
from ..clock import Clock
from ..jobs import Job
from .serializing import serialize

Work = Callable[[Any, Clock], Any]


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Any], Future[Any]]
    room: Callable[[], int]  # how many parts to keep in flight
    losses: tuple[type[BaseException], ...] = ()  # the errors that mean a lost worker


@contextmanager
def open_pool(job: Job, work: Work, threads: bool, clock: Clock) -> Iterator[Pool]:
    if job.scheduler:
        yield from _cluster(job.scheduler, serialize(work), clock)
    elif threads:
        with ThreadPoolExecutor(job.workers) as executor:
            try:
                yield Pool(lambda part: executor.submit(work, part, clock), lambda: 4 * job.workers)
            finally:
                clock.stop()
    else:
        from loky import ProcessPoolExecutor

        blob = serialize(work)
        pool = ProcessPoolExecutor(job.workers, initializer=_serve, initargs=(os.getpid(),))
        try:
            yield Pool(
                lambda part: pool.submit(_work_on, blob, part, clock.left),
                lambda: job.workers + 1,
                (BrokenExecutor,),
            )
        finally:
            pool.shutdown(kill_workers=True)


def _cluster(address: str, blob: bytes, clock: Clock) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise BadInput('--scheduler needs the cluster extra: pip install ".[cluster]"') from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None

    @lru_cache(maxsize=1)
    def room(second: int) -> int:
        """Asked anew each second, so that workers may join in mid-count."""
        threads: Any = client.nthreads()
        return max(4, 3 * sum(threads.values()))

    with client:
        executor = client.get_executor(pure=False)
        try:
            yield Pool(
                lambda part: executor.submit(_work_on, blob, part, clock.left),
                lambda: room(int(time.monotonic())),
                (KilledWorker, CancelledError, OSError),
            )
        finally:
            executor.shutdown(wait=False)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it even if it is killed."""
    import psutil

    def follow() -> None:
        try:
            process = psutil.Process(parent)
            while process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.2)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


@lru_cache(maxsize=2)
def _unpacked(blob: bytes) -> Work:
    return cloudpickle.loads(blob)


def _work_on(blob: bytes, part: Any, seconds: float) -> Any:
    clock = Clock(seconds)
    alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), clock.stop)
    alarm.daemon = True
    alarm.start()
    try:
        return _unpacked(blob)(part, clock)
    finally:
        alarm.cancel()
