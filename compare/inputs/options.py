"""The arguments of `cross_check` and `validate`, as one value that every later step can consult."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, TypeAlias

from ...models.errors import BadInput, whole
from ...models.puzzle import Puzzle
from ...solvers.job import TIME_LIMIT, Job, Task, checked_limits
from ...solvers.objectives import FunctionObjective
from ...solvers.solver import Solver
from ..text.lines import checked_pattern
from .families import Family
from .input_forms import GRID, InputForm
from .ranges import Numbers

Named: TypeAlias = str | PathLike[str] | Callable[[Any], Any]  # a solver, a model or a user's code
Names: TypeAlias = Named | Iterable[Named]
Parameters: TypeAlias = Mapping[str, Any] | str | Iterable[str]

REPEATS_LIMIT = 1000
TRIALS_LIMIT = 10_000
INSTANCES, INSTANCES_LIMIT = 40, 10_000  # of each size
REPEATS = 3
REPEAT_BELOW = 0.1  # seconds; a longer run is timed once
LONGER = 10  # times the time limit, which is suggested for a run that it stopped


@dataclass(frozen=True, kw_only=True)
class Options:
    """None stands for what the user has left to us. Senseless numbers are refused."""

    sizes: Numbers | None = None
    task: Task = Task.ANY
    reference: Solver | None = None
    up_to_symmetry: bool = False  # whether a model or a user's listing may break symmetry
    time_limit: float | None = None
    workers: int = 1
    seed: int = 0
    unconfined: bool = False  # whether users' programs run with all of the user's rights
    instances: str | PathLike[str] | None = None  # a folder
    first: int | None = None  # of the diagonals in each of its files
    input: InputForm | None = None
    objective: FunctionObjective | None = None  # for the task of one board
    # Of `cross_check`
    solvers: Names | None = None
    models: Names | None = None
    param: Parameters | None = None
    seeds: Numbers | None = None
    repeats: int | None = None
    stats: bool = False
    baseline: str | PathLike[str] | None = None
    # Of `validate`
    define: str | None = None
    trials: int | None = None
    match: str | None = None
    explain: bool = False
    generated: int | None = None  # instances of each size
    is_marking: bool = False  # whether even a single target gets a row if it cannot be run

    def __post_init__(self) -> None:
        checked_limits(self.time_limit, self.workers, self.seed)
        _check_range("repeats", self.repeats, REPEATS_LIMIT)
        _check_range("trials", self.trials, TRIALS_LIMIT)
        _check_range("instances", self.generated, INSTANCES_LIMIT)
        checked_pattern(self.match)

    @property
    def form(self) -> InputForm:
        return self.input or GRID

    @property
    def seconds(self) -> float:
        """The time limit of each run."""
        return self.time_limit or TIME_LIMIT

    def sizes_are_given(self, family: Family) -> bool:
        """By the user or by the puzzle, so that no others are to be tried."""
        return self.sizes is not None or family.n is not None

    def job(self, puzzle: Puzzle, task: Task) -> Job:
        job = Job(puzzle, task, self.seconds, self.workers, self.seed)
        objective = self.objective if task is Task.ONE else None
        return replace(job, objective=objective, wants_presolved_size=self.stats)

    def with_more_time(self) -> "Options":
        return replace(self, time_limit=LONGER * self.seconds)

    def repeats_for(self, seconds: float) -> int:
        return self.repeats or (REPEATS if seconds < REPEAT_BELOW else 1)


def _check_range(name: str, number: int | None, limit: int) -> None:
    if number is not None and not 1 <= whole(number, name) <= limit:
        raise BadInput(f"{name} must be from 1 to the limit of {limit:,}, not {number}")
