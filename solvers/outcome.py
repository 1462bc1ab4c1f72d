"""What comes back from any solver, from one part of a search, or from a user's program."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..models.found import ExplainedLine, Found
from ..models.terms import Cells
from .clock import Clock, OutOfTime
from .constraints.statement import PortableModel
from .errors import Failure, PastLimit
from .job import Job, Task
from .progress import reporter

LISTING_LIMIT = 40_000_000  # cells, over all the boards of one listing
LISTING_IS_FULL = f"the listing stops at its limit of {LISTING_LIMIT:,} cells"
OUT_OF_TIME = "stopped at the time limit"
LEAVE_OUT = {"sizes": None}  # as `to_settle`: a command without this size
SHOWN_CHARACTERS = 500  # of the start and of the end of a long output
SHOWN_ITEMS = 8  # a longer list that is returned is not shown


class Status(StrEnum):
    """How a run ended."""

    COMPLETE = "complete"
    DECLINED = "declined"
    TIME_LIMIT = "time limit"
    OTHER_LIMIT = "other limit"  # on memory, output or boards
    INTERRUPTED = "interrupted"  # by Ctrl-C
    ABORTED = "aborted"  # by a fault of ours or of a library, which says nothing about the puzzle
    MALFORMED = "malformed"  # at a solution of a user's model that is no board
    # Only a user's code ends in the other ways.
    CRASHED = "crash"
    SETUP_FAILED = "setup"  # it could not be built or started, or lacks something on this machine
    UNREADABLE = "unreadable"  # its answer is not wholly known
    EXITED = "exited"  # with a status other than 0, but no sign of a crash
    WANTED_INPUT = "wanted input"  # more than it was given, or of another kind

    @staticmethod
    def of_search(finished: bool) -> "Status":
        return Status.COMPLETE if finished else Status.TIME_LIMIT

    @staticmethod
    def after(error: OutOfTime | Failure) -> "Status":
        if isinstance(error, OutOfTime):
            return Status.TIME_LIMIT
        return Status.OTHER_LIMIT if isinstance(error, PastLimit) else Status.ABORTED

    @property
    def is_a_limit(self) -> bool:
        return self in (Status.TIME_LIMIT, Status.OTHER_LIMIT)


@dataclass(frozen=True, kw_only=True)
class Transcript:
    """What a user's code printed and returned."""

    input: str = ""  # the board that it was given, as text
    printed: str = ""
    errors: str = ""  # standard error
    returned: Any = None  # by a function, as plain data
    argument: Any = None  # the partial board that a function was given, as it has left it
    raised: str = ""  # the words of an error that it raised on purpose
    sizes_run: Sequence[int] = ()  # in its process, up to this one
    one_list: bool = False  # whether it returned one and the same list more than once
    used_random: bool = False
    # What it printed before each read that was given n. The first is no part of `printed`.
    prompts: Sequence[str] = ()

    @property
    def excerpt(self) -> str:
        streams = [_shortened(text).rstrip() for text in (self.printed, self.errors)]
        is_long = isinstance(self.returned, list) and len(self.returned) > SHOWN_ITEMS
        if self.returned is not None and not is_long:
            streams.append(f"returned {self.returned!r:.300}")
        return "\n".join(filter(str.strip, streams))


def _shortened(text: str) -> str:
    cut = f"{text[:SHOWN_CHARACTERS]}\n[...]\n{text[-SHOWN_CHARACTERS:]}"
    return min(text, cut, key=len)


@dataclass(frozen=True, kw_only=True)
class Interpretation:
    """What was read from a transcript, besides its boards."""

    says_none: bool = False  # whether it says in some way that there is no solution
    refusal: str | None = None  # its words for that, if they may instead decline the size
    own_size: int | None = None  # of a script that ignores n
    rejected: Cells | None = None  # a valid board that a checker does not accept
    is_exhaustive: bool = False  # whether a checker was given every board
    total: int | None = None  # that it states beside its listing
    reservation: str | None = None  # why a fault in it would be no proof that the code is wrong
    to_settle: Mapping[str, Any] = field(default_factory=dict)  # options that may remove a doubt
    is_out_of_reach: bool = False  # whether it is no verdict if it gives no answer at this size
    explanation: list[ExplainedLine] | None = None


@dataclass(frozen=True)
class Optimum:
    value: int  # of the best board that was found
    bound: int  # which no board can beat

    @staticmethod
    def of_costs(cost: int, least: int, maximises: bool) -> "Optimum":
        """A cost is the objective, or its negative if that is maximised."""
        return Optimum(-cost, -least) if maximises else Optimum(cost, least)


@dataclass(frozen=True)
class Outcome:
    """A complete outcome with no board is a proof that there is none; any other proves nothing."""

    status: Status
    reason: str | None = None  # why it is not complete, where the status does not say enough
    boards: Sequence[Cells] = ()
    count: int | None = None  # a lower bound, unless it is complete
    entries: Sequence[Found] = ()  # all that a user's code gave as a board, well formed or not
    optimum: Optimum | None = None  # where there is an objective
    model: PortableModel | None = None  # where the task is to give a model
    notes: Sequence[str] = ()
    remark: str | None = None  # for its row, on what it has not done as it was asked to
    transcript: Transcript = Transcript()
    interpretation: Interpretation = Interpretation()
    # How the answer was found
    compile_seconds: float | None = None  # of a user's program; no part of the run's time
    build_seconds: float | None = None  # of a model
    solve_seconds: float | None = None
    repeats: Sequence[float] = ()  # the total time of each, where it was run more than once
    includes_its_start: bool = False  # whether the time is that of a whole process
    derived: bool = False  # whether it was worked out from the boards of another run
    formulation: str | None = None  # the form of the model that was solved
    narrowed: bool | None = None  # whether the board came from a search of part of the space
    stats: Mapping[str, float] | None = None  # the size of the model, and the effort of the search

    @staticmethod
    def after(error: OutOfTime | Failure) -> "Outcome":
        return Outcome(Status.after(error), str(error) or None)

    @property
    def spread(self) -> tuple[float, float] | None:
        return (min(self.repeats), max(self.repeats)) if self.repeats else None

    @property
    def complete(self) -> bool:
        return self.status is Status.COMPLETE

    @property
    def why_incomplete(self) -> str:
        return self.reason or OUT_OF_TIME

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
                status, reason = Status.OTHER_LIMIT, LISTING_IS_FULL
                break
            report(count)
    except OutOfTime:
        status = Status.TIME_LIMIT
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    return Outcome(status, reason, boards, count, solve_seconds=clock.lap())


def most_boards(job: Job) -> float:
    return math.inf if job.task.counts else LISTING_LIMIT // job.puzzle.size


def listing_is_full(job: Job, boards: Collection[Cells]) -> bool:
    return len(boards) > most_boards(job)
