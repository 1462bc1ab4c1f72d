"""A search split into independent parts, run here or on an executor, and added up."""

import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, wait
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from typing import Any

from ...models.terms import Cells
from ..jobs import Clock, Job, Outcome, Progress, listener, listing_is_full
from .executors import Pool, open_pool
from .journal import Journal

WORTH_A_POOL = 2.5  # seconds of work left at which starting processes pays
LOSSES_LIMIT = 5


@dataclass
class PartResult:
    """What one part found."""

    count: int = 0
    boards: list[Cells] = field(default_factory=list)
    complete: bool = True
    interrupted: bool = False


@dataclass(frozen=True)
class Plan:
    split: str  # names the way of splitting; a journal of another split is refused
    parts: list[Any]  # JSON data, the same for any number of workers
    work: Callable[[Any, Clock], PartResult]  # can be pickled
    divisor: int = 1  # of the sum of the shares
    threads: bool = False  # whether the work releases the GIL
    idle: Any = None  # a part with nothing in it, to get a kernel compiled


def run_parts(plan: Plan, job: Job, clock: Clock) -> Outcome:
    outcome = Outcome()
    with Journal(job, plan.split, plan.parts) if job.journal else nullcontext() as journal:
        finished = dict(journal.done) if journal else {}
        outcome.notes += journal.notes if journal else []
        total = sum(finished.values())
        todo = deque(index for index in range(len(plan.parts)) if index not in finished)

        def report() -> None:
            listener.get()(Progress(len(finished), len(plan.parts), total // plan.divisor))

        try:
            with closing(_shares(plan, job, clock, todo, outcome.notes)) as shares:
                report()
                for index, share in shares:
                    total += share.count
                    outcome.boards += share.boards
                    if share.complete:
                        finished[index] = share.count
                        if journal:
                            journal.record(index, share.count)
                    report()
                    if share.interrupted:
                        raise KeyboardInterrupt
                    if listing_is_full(job, outcome):
                        break
        except KeyboardInterrupt:
            outcome.interrupted = True
    outcome.complete = len(finished) == len(plan.parts)
    outcome.count, rest = divmod(total, plan.divisor)
    assert not (outcome.complete and rest), "the parts do not add up to whole classes"
    return outcome


def _shares(
    plan: Plan, job: Job, clock: Clock, todo: deque[int], notes: list[str]
) -> Generator[tuple[int, PartResult]]:
    started, done = time.perf_counter(), 0
    while todo and clock.left and not (job.scheduler or plan.threads):
        spent = time.perf_counter() - started
        if job.workers > 1 and spent > 0.1 and spent / max(done, 1) * len(todo) > WORTH_A_POOL:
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
) -> Generator[tuple[int, PartResult]]:
    """Ends early, with the unfinished parts back in `todo`, if the pool breaks."""
    running: dict[Future[PartResult], int] = {}
    try:
        while running or (todo and clock.left):
            while todo and clock.left and len(running) < pool.room():
                running[pool.submit(plan.parts[todo[0]])] = todo[0]
                todo.popleft()
            late = not clock.left  # one more wait, for the lower bounds of the stopped parts
            if late:
                clock.stop()
            until = ALL_COMPLETED if late else FIRST_COMPLETED
            for future in wait(running, min(0.25, clock.left or 0.25), until).done:
                share = future.result()
                yield running.pop(future), share
            if late:
                return
    except pool.losses:
        todo.extendleft(running.values())
    finally:
        for future in running:
            future.cancel()
