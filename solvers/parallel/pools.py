"""Where parts run: in threads, in local processes or on a Dask cluster."""

import logging
import sys
import threading
import time
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.metadata import version
from queue import SimpleQueue
from typing import Any

import cloudpickle

from ...models.errors import BadInput
from ..clock import Clock
from ..errors import Failure
from ..job import Job
from ..outcome import Outcome
from ..process import ChildProcess
from ..progress import Listener, Progress, listening
from ..serializing import serialize

Work = Callable[[Any, Clock], Outcome]

QUEUED_FOR_EACH_THREAD = 4

CONNECT_SECONDS = 10
QUEUED_FOR_EACH_DASK_THREAD, FEWEST_QUEUED = 3, 4
# Loggers below these, such as tornado.application, have levels of their own.
DASK_LOGGERS = ("distributed", "tornado", "asyncio")


@dataclass(frozen=True)
class Pool:
    submit: Callable[[Any, Listener], Future[Outcome]]  # a part, and who hears of its progress
    room: Callable[[], int]  # how many parts to keep in flight
    losses: tuple[type[BaseException], ...] = ()  # the errors that mean a lost worker


def work_on(blob: bytes, part: Any, seconds: float) -> Outcome:
    """In another process, to which the work has been sent as a blob."""
    clock = Clock(seconds)
    alarm = threading.Timer(min(seconds, threading.TIMEOUT_MAX), clock.stop)
    alarm.daemon = True
    alarm.start()
    try:
        return _unpacked(blob)(part, clock)
    finally:
        alarm.cancel()


@lru_cache(maxsize=2)
def _unpacked(blob: bytes) -> Work:
    return cloudpickle.loads(blob)


@contextmanager
def open_pool(job: Job, work: Work, threads: bool, clock: Clock) -> Iterator[Pool]:
    if job.scheduler:
        yield from _cluster(job.scheduler, serialize(work), clock)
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
            yield Pool(partial(executor.submit, run), lambda: QUEUED_FOR_EACH_THREAD * workers)
        finally:
            clock.stop()


def _processes(workers: int, blob: bytes, clock: Clock) -> Iterator[Pool]:
    """Each is driven by a thread, which also hears how far its part has come."""
    idle, until_closed = SimpleQueue[ChildProcess](), Clock(None)

    def run(part: Any, hear: Listener) -> Outcome:
        child = idle.get()
        try:
            with listening(hear):
                return child.call(until_closed, work_on, blob, part, clock.left)
        finally:
            idle.put(child)

    with ExitStack() as stack:  # the calls are stopped, then their threads, then the processes
        for _ in range(workers):
            idle.put(stack.enter_context(ChildProcess()))
        executor = stack.enter_context(ThreadPoolExecutor(workers))
        stack.callback(until_closed.stop)
        yield Pool(partial(executor.submit, run), lambda: workers + 1, (Failure,))


def _cluster(address: str, blob: bytes, clock: Clock) -> Iterator[Pool]:
    """Raises Failure if the scheduler is lost."""
    try:
        from distributed import KilledWorker
    except ImportError:
        raise BadInput('--scheduler needs the cluster extra: pip install ".[cluster]"') from None
    topic, ours, listeners = f"magicqueens-{uuid.uuid4()}", _versions(), list[Listener]()

    def relay(event: tuple[float, tuple[int, int]]) -> None:
        _, (ticket, found) = event
        listeners[ticket](Progress(0, None, found))

    def submit(part: Any, hear: Listener) -> Future[Outcome]:
        listeners.append(hear)
        return executor.submit(
            _on_a_worker, ours, topic, len(listeners) - 1, blob, part, clock.left
        )

    @lru_cache(maxsize=1)
    def threads(second: int) -> int:
        """Asked anew each second, so that workers may join in mid-count."""
        return sum(client.nthreads().values())

    def room() -> int:
        if client.status != "running":
            raise ConnectionError
        return max(FEWEST_QUEUED, QUEUED_FOR_EACH_DASK_THREAD * threads(int(time.monotonic())))

    with _quietly(), _connected(address) as client:
        _check_python(client)
        client.subscribe_topic(topic, relay)
        executor = client.get_executor(pure=False)
        try:
            yield Pool(submit, room, (KilledWorker, CancelledError))
        except Exception as error:
            if isinstance(error, OSError) or client.status != "running":
                raise Failure(f"the Dask scheduler at {address} was lost") from None
            raise
        if client.status != "running":
            raise Failure(f"the Dask scheduler at {address} was lost")


def _connected(address: str) -> Any:
    from distributed import Client

    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInput(f"no Dask scheduler answers at {address}: {error}") from None


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask has a traceback for each broken connection, and a table for other versions."""
    names = [name for name in logging.root.manager.loggerDict if name.startswith(DASK_LOGGERS)]
    loggers = [logging.getLogger(name) for name in names]
    levels = [logger.level for logger in loggers]
    for logger in loggers:
        logger.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Mismatched versions")
            yield
    finally:
        for logger, level in zip(loggers, levels):
            logger.setLevel(level)


def _python() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def _versions() -> str:
    return f"Python {_python()} and magicqueens {version('magicqueens')}"


def _check_python(client: Any) -> None:
    """Rules travel as bytecode, which crashes any other version of Python."""
    for worker, installed in client.get_versions()["workers"].items():
        theirs = ".".join(installed["packages"]["python"].split(".")[:2])
        if theirs != _python():
            raise _mismatch(f"the Dask worker {worker}", f"Python {theirs}", f"Python {_python()}")


def _mismatch(worker: str, theirs: str, ours: str) -> BadInput:
    return BadInput(f"{worker} has {theirs}, but this count has {ours}; they must be the same")


def _on_a_worker(
    versions: str, topic: str, ticket: int, blob: bytes, part: Any, seconds: float
) -> Outcome:
    """It checks the versions again, since the worker may have joined in mid-count."""
    from distributed import get_worker

    worker = get_worker()
    if versions != _versions():
        raise _mismatch(f"the Dask worker {worker.address}", _versions(), versions)
    with listening(lambda progress: worker.log_event(topic, (ticket, progress.found))):
        return work_on(blob, part, seconds)
