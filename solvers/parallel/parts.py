"""A search split into independent parts, run here or on an executor, and added up."""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, wait
from contextlib import closing, nullcontext
from dataclasses import dataclass
from typing import Any

from ...models.terms import Cells
from ..clock import Clock
from ..jobs import Job
from ..outcome import LISTING_IS_FULL, Outcome, Status, listing_is_full
from ..progress import Progress, listener
from .executors import Pool, open_pool
from .journal import Journal

WORTH_A_POOL = 2.5  # seconds of work left at which starting processes pays
ENOUGH_TO_ESTIMATE = 0.1  # seconds
POLL_SECONDS = 0.25
LOSSES_LIMIT = 5


@dataclass(frozen=True)
class Plan:
    split: str  # names the way of splitting; a journal of another split is refused
    parts: list[Any]  # JSON data, the same for any number of workers
    work: Callable[[Any, Clock], Outcome]  # can be pickled
    divisor: int = 1  # of the sum of the parts' counts
    threads: bool = False  # whether the work releases the GIL
    idle: Any = None  # a part with nothing in it, to get a kernel compiled


def run_parts(plan: Plan, job: Job, clock: Clock) -> Outcome:
    boards: list[Cells] = []
    status, reason = Status.STOPPED, None
    with Journal(job, plan.split, plan.parts) if job.journal else nullcontext() as journal:
        finished = dict(journal.done) if journal else {}
        notes = list(journal.notes) if journal else []
        total = sum(finished.values())
        todo = deque(index for index in range(len(plan.parts)) if index not in finished)

        def report() -> None:
            listener.get()(Progress(len(finished), len(plan.parts), total // plan.divisor))

        try:
            with closing(_results(plan, job, clock, todo, notes)) as results:
                report()
                for index, result in results:
                    count = result.count or 0
                    total += count
                    boards += result.boards
                    if result.complete:
                        finished[index] = count
                        if journal:
                            journal.record(index, count)
                    report()
                    if result.status is Status.INTERRUPTED:
                        raise KeyboardInterrupt
                    if listing_is_full(job, boards):
                        reason = LISTING_IS_FULL
                        break
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
    count, rest = divmod(total, plan.divisor)
    if len(finished) == len(plan.parts):
        assert not rest, "the parts do not add up to whole classes"
        status, reason = Status.COMPLETE, None
    return Outcome(status, reason, boards, count, notes=notes)


def _results(
    plan: Plan, job: Job, clock: Clock, todo: deque[int], notes: list[str]
) -> Generator[tuple[int, Outcome]]:
    """Parts that need processes are worked on here, until it is clear that a pool would pay."""
    started, done = time.perf_counter(), 0
    while todo and clock.left and not (job.scheduler or plan.threads):
        spent = time.perf_counter() - started
        work_left = spent / max(done, 1) * len(todo)
        if job.workers > 1 and spent > ENOUGH_TO_ESTIMATE and work_left > WORTH_A_POOL:
            break
        index = todo.popleft()
        yield index, plan.work(plan.parts[index], clock)
        done += 1
    for _ in range(LOSSES_LIMIT):
        if not (todo and clock.left):
            return
        with open_pool(job, plan.work, plan.threads, clock) as pool:
            yield from _pooled(plan, pool, clock, todo)
        if todo and clock.left:
            notes.append("a worker was lost; its parts were handed out again")
    notes.append(f"the count stops after losing its workers {LOSSES_LIMIT} times")


def _pooled(
    plan: Plan, pool: Pool, clock: Clock, todo: deque[int]
) -> Generator[tuple[int, Outcome]]:
    """Ends early, with the unfinished parts back in `todo`, if the pool breaks."""
    running: dict[Future[Outcome], int] = {}
    try:
        while running or (todo and clock.left):
            while todo and clock.left and len(running) < pool.room():
                running[pool.submit(plan.parts[todo[0]])] = todo[0]
                todo.popleft()
            late = not clock.left  # one more wait, for the lower bounds of the stopped parts
            if late:
                clock.stop()
            until = ALL_COMPLETED if late else FIRST_COMPLETED
            for future in wait(running, min(POLL_SECONDS, clock.left or POLL_SECONDS), until).done:
                result = future.result()  # first, so that a lost part is still in `running`
                yield running.pop(future), result
            if late:
                return
    except pool.losses:
        todo.extendleft(running.values())
    finally:
        for future in running:
            future.cancel()
