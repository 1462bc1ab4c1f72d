"""Where parts run: in threads, in local processes or on a Dask cluster."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

from ..clock import Clock
from ..errors import Failure
from ..job import Job
from ..outcome import Outcome
from ..progress import Listener, listening
from ..serializing import serialize
from .pool import Pool, Work, work_on

QUEUED_FOR_EACH_THREAD = 4


@contextmanager
def open_pool(job: Job, work: Work, threads: bool, clock: Clock) -> Iterator[Pool]:
    if job.scheduler:
        from .cluster import cluster

        yield from cluster(job.scheduler, serialize(work), clock)
    elif threads:
        yield from _threads(job.workers, work, clock)
    else:
        yield from _processes(job.workers, serialize(work), clock)


def _threads(workers: int, work: Work, clock: Clock) -> Iterator[Pool]:
    def run(part: Any, hear: Listener) -> Outcome:
        with listening(hear):
            return work(part, clock)

    with ThreadPoolExecutor(workers) as executor:
        try:
            yield Pool(
                lambda part, hear: executor.submit(run, part, hear),
                lambda: QUEUED_FOR_EACH_THREAD * workers,
            )
        finally:
            clock.stop()


def _processes(workers: int, blob: bytes, clock: Clock) -> Iterator[Pool]:
    """Each is driven by a thread, which also hears how far its part has come."""
    from ..process import ChildProcess

    children, idle = [ChildProcess() for _ in range(workers)], SimpleQueue[ChildProcess]()
    for child in children:
        idle.put(child)
    until_closed = Clock(None)

    def run(part: Any, hear: Listener) -> Outcome:
        child = idle.get()
        try:
            with listening(hear):
                return child.call(until_closed, work_on, blob, part, clock.left)
        finally:
            idle.put(child)

    def submit(part: Any, hear: Listener) -> Future[Outcome]:
        return executor.submit(run, part, hear)

    try:
        with ThreadPoolExecutor(workers) as executor:
            try:
                yield Pool(submit, lambda: workers + 1, (Failure,))
            finally:
                until_closed.stop()
    finally:
        for child in children:
            child.kill()
