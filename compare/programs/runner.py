"""The interface of one way to run a user's code, and the limits that every way has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Crash, Failure
from ...solvers.job import Job, Task
from ...solvers.outcome import OUT_OF_TIME, Outcome, Status
from ...solvers.watched import MB, Limits, WatchedProcess
from ..text.files import decode

MEMORY_LIMIT = 2048 * MB
OUTPUT_LIMIT, LONG_OUTPUT_LIMIT = 16 * MB, 512 * MB
LARGE_BOARD = 500  # past this size, even one board may rightly be long
BUILD_SECONDS = 120.0


class Runner(ABC):
    notes: Sequence[str] = ()  # on what is done to make it run
    is_function = False
    is_picked = False  # whether it is one of several functions, and the user did not name it
    may_seed_by_the_second = False  # so that two runs within a second are alike, though random

    def prepare(self, job: Job) -> None:  # noqa: B027
        """Build it or load it ahead of such a job. Raises TargetError if that cannot be done."""

    @abstractmethod
    def run(self, job: Job) -> Outcome:
        """How it ended, and its transcript, of which nothing has been read yet.

        Raises TargetError if the code cannot be loaded, built or started.
        """


def limits_for(job: Job) -> Limits:
    if job.task is Task.MODEL:
        return Limits()
    may_list = job.task in (Task.ANY, Task.ALL, Task.FUNDAMENTAL)
    n, listed_up_to = job.puzzle.n, job.puzzle.type.sizes.listed_up_to
    is_long = (may_list and n > listed_up_to) or n > LARGE_BOARD
    return Limits(MEMORY_LIMIT, LONG_OUTPUT_LIMIT if is_long else OUTPUT_LIMIT)


def cut_short(process: WatchedProcess, error: OutOfTime | Failure, clock: Clock) -> Outcome:
    """For a call of a user's code that gave no answer."""
    if isinstance(error, Crash):
        return with_output(process, Outcome(Status.CRASHED, error.cause))
    outcome = Outcome(Status.after(error), str(error) or OUT_OF_TIME, solve_seconds=clock.lap())
    return with_output(process, outcome, most=MB)


def with_output(process: WatchedProcess, outcome: Outcome, most: int = -1) -> Outcome:
    """With what the latest call has printed."""
    printed, errors = map(decode, process.output(most))
    return with_transcript(outcome, printed=printed, errors=errors)


def with_transcript(outcome: Outcome, **fields: object) -> Outcome:
    return replace(outcome, transcript=replace(outcome.transcript, **fields))
