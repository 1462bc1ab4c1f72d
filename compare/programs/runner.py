"""The interface of one way to run a user's code."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.puzzle import Puzzle
from ...solvers.job import Task
from .outputs import Ending, Output
from .worker import MB, Limits, Reply

MEMORY_LIMIT = min(2048 * MB, Limits.memory)
OUTPUT_LIMIT, LONG_OUTPUT_LIMIT = 16 * MB, 512 * MB
LARGE_BOARD = 500  # past this size, even one board may rightly be long
BUILD_SECONDS = 120.0


@dataclass(frozen=True)
class Request:
    puzzle: Puzzle
    goal: Task | None  # None until it is known what the code sets out to do
    seconds: float
    seed: int = 0
    then: int | None = None  # a second size, for a program that asks again

    @property
    def limits(self) -> Limits:
        may_list = self.goal in (None, Task.ALL, Task.FUNDAMENTAL)
        n, listed_up_to = self.puzzle.n, self.puzzle.type.sizes.listed_up_to
        is_long = (may_list and n > listed_up_to) or n > LARGE_BOARD
        return Limits(self.seconds, MEMORY_LIMIT, LONG_OUTPUT_LIMIT if is_long else OUTPUT_LIMIT)


class Runner(ABC):
    notes: Sequence[str] = ()  # on what is done to make it run
    is_function = False
    is_picked = False  # whether it is a function that the user did not name
    is_guess = False  # whether it may not be meant to be run like this
    reads_input = False  # whether n is on its standard input

    @abstractmethod
    def run(self, request: Request) -> Output:
        """Raises TargetError if the code cannot be loaded, built or started."""


def cut_short(n: int, reply: Reply) -> Output:
    """For a call to the worker that gave no answer."""
    if reply.stopped:
        reason = f"stopped at the {reply.stopped}"
        return Output(n=n, ending=Ending.STOPPED, reason=reason, seconds=reply.seconds)
    return Output(n=n, ending=Ending.CRASHED, reason=reply.crash or "")
