"""What comes back from any solver, from one part of a search, or from a user's program."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from ..models.found import Found
from ..models.terms import Cells
from .clock import Clock, OutOfTime
from .constraints.statement import PortableModel
from .job import Job, Task
from .progress import reporter

LISTING_LIMIT = 40_000_000  # cells, over all the boards of one listing
LISTING_IS_FULL = f"the listing stops at its limit of {LISTING_LIMIT:,} cells"
OUT_OF_TIME = "stopped at the time limit"


class Status(Enum):
    COMPLETE = auto()
    STOPPED = auto()  # by a limit, or by a fault of ours
    INTERRUPTED = auto()  # by Ctrl-C
    DECLINED = auto()
    CRASHED = auto()  # of a user's code
    UNREADABLE = auto()  # of a user's code, whose answer is not wholly known

    @staticmethod
    def of_search(finished: bool) -> "Status":
        return Status.COMPLETE if finished else Status.STOPPED


class Stop(StrEnum):
    """What has ended a run before it had an answer."""

    TIME_LIMIT = "time limit"
    OTHER_LIMIT = "other limit"  # on memory, output or boards
    CRASH = "crash"
    SETUP = "setup"  # a user's code could not be built or started


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """How a user's code gave its answer."""

    text: str = ""  # what it printed or returned, shortened
    entries: Sequence[Found] = ()  # all that was read as a board, well formed or not
    says_none: bool = False  # whether it says in some way that there is no solution
    total: int | None = None  # that it states beside its listing
    reservation: str | None = None  # why a fault in it would be no proof that the code is wrong
    one_list: bool = False  # whether it returned one and the same list more than once
    sizes_run: Sequence[int] = ()  # in its process, up to this one


@dataclass(frozen=True)
class Optimum:
    value: int  # of the best board that was found
    bound: int  # which no board can beat


@dataclass(frozen=True)
class Outcome:
    """A complete outcome with no board is a proof that there is none; any other proves nothing."""

    status: Status
    reason: str | None = None  # why it is not complete, if that was not the time limit
    boards: Sequence[Cells] = ()
    count: int | None = None  # a lower bound, unless it is complete
    build_seconds: float | None = None
    solve_seconds: float | None = None
    spread: tuple[float, float] | None = None  # the least and the greatest total, over repeats
    derived: bool = False  # whether it was worked out from the boards of another run
    formulation: str | None = None  # the form of the model that was solved
    narrowed: bool | None = None  # whether the board came from a search of part of the space
    optimum: Optimum | None = None  # where there is an objective
    notes: Sequence[str] = ()
    transcript: Transcript | None = None  # of a user's code; a built-in solver has none
    model: PortableModel | None = None  # where the task is a model
    malformed: Found | None = None  # a solution of a user's model that is no board
    stats: Mapping[str, int] | None = None  # the size of the model, and the effort of the search
    failure: Stop | None = None  # where it is stopped, and by no limit

    @property
    def complete(self) -> bool:
        return self.status is Status.COMPLETE

    @property
    def why_incomplete(self) -> str:
        return self.reason or OUT_OF_TIME

    @property
    def stopped_by(self) -> Stop | None:
        if self.status is Status.CRASHED:
            return Stop.CRASH
        if self.status is not Status.STOPPED or self.malformed:
            return None
        is_out_of_time = self.why_incomplete.startswith(OUT_OF_TIME)
        return self.failure or (Stop.TIME_LIMIT if is_out_of_time else Stop.OTHER_LIMIT)

    @property
    def seconds(self) -> float:
        return (self.build_seconds or 0) + (self.solve_seconds or 0)


def collect(job: Job, clock: Clock, search: Iterable[Cells]) -> Outcome:
    """Run a search that yields its boards, keeping what it found if it is stopped."""
    boards: list[Cells] = []
    count, status, reason = 0, Status.COMPLETE, None
    report = reporter()
    try:
        for board in search:
            count += 1
            if not job.task.counts:
                boards.append(board)
            if job.task is Task.ONE:
                break
            if listing_is_full(job, boards):
                status, reason = Status.STOPPED, LISTING_IS_FULL
                break
            report(count)
    except OutOfTime:
        status = Status.STOPPED
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    return Outcome(status, reason, boards, count, solve_seconds=clock.lap())


def most_boards(job: Job) -> float:
    return math.inf if job.task.counts else LISTING_LIMIT // job.puzzle.size


def listing_is_full(job: Job, boards: Collection[Cells]) -> bool:
    return len(boards) > most_boards(job)
