"""A search split into independent parts, run here or on an executor, and added up."""

import time
from collections import deque
from collections.abc import Generator, Mapping
from concurrent.futures import ALL_COMPLETED, FIRST_COMPLETED, Future, wait
from contextlib import closing, nullcontext
from dataclasses import dataclass, replace
from typing import Any

from ...models.terms import Cells
from ..clock import Clock, interruptibly
from ..errors import Failure
from ..job import Job, Task
from ..outcome import LISTING_IS_FULL, Outcome, Status, listing_is_full
from ..progress import Listener, Progress, listener, listening
from .journal import Journal
from .pools import Pool, Work, open_pool

WORTH_A_POOL = 2.5  # seconds of work left at which starting processes pays
ENOUGH_TO_ESTIMATE = 0.1  # seconds
POLL_SECONDS = 0.25
LOSSES_LIMIT = 5


@dataclass(frozen=True)
class Split:
    name: str  # of this way of splitting; a journal of another is refused
    parts: list[Any]  # JSON data, the same for any number of workers
    work: Work  # can be pickled
    divisor: int = 1  # of the sum of the parts' counts
    threads: bool = False  # whether the work releases the GIL
    idle: Any = None  # a part with nothing in it, to get a kernel compiled


class _Tally:
    """What the finished parts have counted, and what the others have found so far."""

    def __init__(self, split: Split, finished: Mapping[int, int]) -> None:
        self.split, self.tell = split, listener.get()
        self.finished, self.in_finished = set(finished), sum(finished.values())
        self.unfinished: dict[int, int] = {}

    @property
    def total(self) -> int:
        return self.in_finished + sum(self.unfinished.copy().values())  # threads add to it

    def add(self, index: int, count: int, is_finished: bool = False) -> None:
        if is_finished:
            self.finished.add(index)
            self.unfinished.pop(index, None)
            self.in_finished += count
        elif index not in self.finished:
            self.unfinished[index] = max(count, self.unfinished.get(index, 0))
        self.report()

    def report(self) -> None:
        found = self.total // self.split.divisor
        self.tell(Progress(len(self.finished), len(self.split.parts), found))

    def listener_of(self, index: int) -> Listener:
        return lambda progress: self.add(index, progress.found or 0)


def compile_kernel(split: Split, clock: Clock) -> None:
    """That is no part of the time."""
    untimed = Clock(None)
    listener.get()(Progress(0, None, doing="compiling the search, for this and later runs"))
    with clock.paused():
        interruptibly(lambda: split.work(split.idle, untimed), untimed.stop, clock)


def run_compiled(split: Split, job: Job, clock: Clock) -> Outcome:
    """For a split that has just been made."""
    build_seconds = clock.lap()
    compile_kernel(split, clock)
    outcome = in_order(job, run_parts(split, job, clock))
    return replace(outcome, build_seconds=build_seconds, solve_seconds=clock.lap())


def in_order(job: Job, outcome: Outcome) -> Outcome:
    """A listing that does not depend on which part finished first."""
    if job.task.counts:
        return outcome
    boards = sorted(outcome.boards)
    if job.task is Task.FUNDAMENTAL:
        boards = list(job.puzzle.symmetry.first_of_each_class(boards))
    return replace(outcome, boards=boards, count=len(boards))


def run_parts(split: Split, job: Job, clock: Clock) -> Outcome:
    boards: list[Cells] = []
    status, reason = Status.TIME_LIMIT, None
    with Journal(job, split.name, split.parts) if job.journal else nullcontext() as journal:
        tally = _Tally(split, journal.done if journal else {})
        notes = list(journal.notes) if journal else []
        try:
            with closing(_results(split, job, clock, tally, notes)) as results:
                tally.report()
                for index, result in results:
                    boards += result.boards
                    if job.task is Task.ONE and boards:
                        return Outcome(Status.COMPLETE, boards=boards[:1], count=1)
                    tally.add(index, result.count or 0, result.complete)
                    if result.complete and journal:
                        journal.record(index, result.count or 0)
                    if result.status is Status.INTERRUPTED:
                        raise KeyboardInterrupt
                    if listing_is_full(job, boards):
                        status, reason = Status.OTHER_LIMIT, LISTING_IS_FULL
                        break
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
        except Failure as failure:
            status, reason = Status.after(failure), str(failure)
    if len(tally.finished) < len(split.parts):
        found = tally.total // split.divisor
        return Outcome(status, reason, boards, found, notes=notes)
    count, rest = divmod(tally.in_finished, split.divisor)
    assert not rest, "the parts do not add up to whole classes"
    return Outcome(Status.COMPLETE, None, boards, count, notes=notes)


def _results(
    split: Split, job: Job, clock: Clock, tally: _Tally, notes: list[str]
) -> Generator[tuple[int, Outcome]]:
    todo = deque(index for index in range(len(split.parts)) if index not in tally.finished)
    if not (job.scheduler or split.threads):
        yield from _here(split, job, clock, tally, todo)
    for _ in range(LOSSES_LIMIT):
        if not (todo and clock.left):
            return
        with open_pool(job, split.work, split.threads, clock) as pool:
            yield from _pooled(split, pool, clock, tally, todo)
        if todo and clock.left:
            notes.append("a worker was lost; its parts were handed out again")
    notes.append(f"the count stops after losing its workers {LOSSES_LIMIT} times")


def _here(
    split: Split, job: Job, clock: Clock, tally: _Tally, todo: deque[int]
) -> Generator[tuple[int, Outcome]]:
    """Parts that need processes are worked on here, until it is clear that a pool would pay."""
    started, done = time.perf_counter(), 0
    while todo and clock.left:
        spent = time.perf_counter() - started
        work_left = spent / max(done, 1) * len(todo)
        could_share = job.workers > 1 and len(todo) > 1
        if could_share and spent > ENOUGH_TO_ESTIMATE and work_left > WORTH_A_POOL:
            return
        is_a_trial = could_share and clock.left > 2 * WORTH_A_POOL
        with listening(tally.listener_of(todo[0])):
            result = split.work(
                split.parts[todo[0]], clock.sooner(WORTH_A_POOL) if is_a_trial else clock
            )
        if is_a_trial and result.status is Status.TIME_LIMIT:  # it begins again, beside the others
            return
        yield todo.popleft(), result
        done += 1


def _pooled(
    split: Split, pool: Pool, clock: Clock, tally: _Tally, todo: deque[int]
) -> Generator[tuple[int, Outcome]]:
    """Ends early, with the unfinished parts back in `todo`, if a worker is lost."""
    running: dict[Future[Outcome], int] = {}
    try:
        while running or (todo and clock.left):
            room = pool.room()
            while todo and clock.left and len(running) < room:
                running[pool.submit(split.parts[todo[0]], tally.listener_of(todo[0]))] = todo[0]
                todo.popleft()
            late = not clock.left  # one more wait, for the boards of the stopped parts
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
