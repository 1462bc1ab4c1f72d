"""What a solver is asked, and the cores and the memory that this process has for it."""

import math
import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import TypeAlias

from ..models.errors import BadInput, whole
from ..models.formulation import Formulation
from ..models.puzzle import Puzzle
from ..models.terms import Cells
from .constraints.posted import Posted
from .constraints.statement import PortableModel
from .objectives import Objective

TIME_LIMIT = 60.0  # seconds, for each run of a comparison unless the user sets another
WORKER_LIMIT = 1024
SEED_LIMIT = 2**31 - 1  # CP-SAT's seed has 32 bits

ParameterValue: TypeAlias = bool | int | float | str  # the value of an enum is its name
# With any other value, CP-SAT 9.15 leaves solutions out, and mostly reports success all the same.
NEEDED_BY_A_LISTING: dict[str, ParameterValue] = {
    "num_workers": 1,
    "num_search_workers": 0,
    "enumerate_all_solutions": True,
    "keep_all_feasible_solutions_in_presolve": True,
    "instantiate_all_variables": True,
    "fill_tightened_domains_in_response": False,
    "fix_variables_to_their_hinted_value": False,
    "interleave_search": False,
    "stop_after_first_solution": False,
    "stop_after_presolve": False,
    "stop_after_root_propagation": False,
    "use_lns_only": False,
    "use_ls_only": False,
    "use_probing_search": False,
}

MEMBERSHIP, GROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")  # of control groups


class Task(StrEnum):
    """What is asked, as --task and the results spell it."""

    ONE = "one"
    ALL = "all"
    COUNT = "count"
    FUNDAMENTAL = "fundamental"  # one board of each class
    COUNT_FUNDAMENTAL = "count fundamental"
    BEST = "best"  # in the results only: a job for one board that has an objective
    # Only a user's code is asked for the rest.
    MODEL = "model"  # a CP-SAT model of the puzzle
    CHECK = "check"  # to say of given boards which are solutions
    COMPLETE = "complete"  # a solution that keeps the clues that it is given
    ANY = "any"  # whatever it sets out to do, until that is known

    def __repr__(self) -> str:
        return repr(self.value)

    @property
    def counts(self) -> bool:
        return self in (Task.COUNT, Task.COUNT_FUNDAMENTAL)

    @property
    def takes_a_board(self) -> bool:
        return self in (Task.CHECK, Task.COMPLETE)

    @property
    def classes(self) -> bool:
        return self in (Task.FUNDAMENTAL, Task.COUNT_FUNDAMENTAL)


@dataclass(frozen=True)
class Job:
    """One thing to run, with its limits."""

    puzzle: Puzzle
    task: Task
    time_limit: float | None = None
    workers: int = 1
    seed: int = 0
    scheduler: str | None = None
    journal: Path | None = None
    objective: Objective | None = None
    other_than: Cells | None = None  # a board that will not do as the one to find
    formulation: Formulation | PortableModel | None = None  # to be solved as it is written
    parameters: Mapping[str, ParameterValue] = field(default_factory=dict)  # of CP-SAT, for that
    wants_presolved_size: bool = False  # among the statistics of such a model
    has_an_heir: bool = False  # whether a solver that finds the job long may leave it to another
    input: str | None = None  # what a user's program reads, if that is not just n

    @property
    def must_be_split(self) -> bool:
        return bool(self.journal or self.scheduler)

    @cached_property
    def base(self) -> Posted:
        """What the puzzle's base rules post. It serves both to choose a solver and to search."""
        return Posted(self.puzzle, self.puzzle.base)

    def within(self, seconds: float) -> "Job":
        """With no more time than this."""
        return replace(self, time_limit=min(self.time_limit or seconds, seconds))

    def after(self, seconds: float, at_least: float = 0.0) -> "Job":
        """With the time that is left once so many seconds have been used."""
        if self.time_limit is None:
            return self
        return replace(self, time_limit=max(at_least, self.time_limit - seconds))


def checked_limits(time_limit: float | None, workers: int | None, seed: int) -> int:
    """Refuse senseless settings. Returns the number of workers, all cores unless given."""
    if time_limit is not None and not (isinstance(time_limit, int | float) and time_limit > 0):
        raise BadInput(f"the time limit must be a positive number of seconds, not {time_limit}")
    if not 0 <= whole(seed, "the seed") <= SEED_LIMIT:
        raise BadInput(f"the seed must be from 0 to {SEED_LIMIT}, not {seed}")
    if workers is None:
        return cores()
    if not 1 <= whole(workers, "the number of workers") <= WORKER_LIMIT:
        raise BadInput(f"workers must be from 1 to the limit of {WORKER_LIMIT}, not {workers}")
    return workers


def cores() -> int:
    """A container may have fewer than its host, and less memory too."""
    affinity = getattr(os, "sched_getaffinity", None)
    limits = [len(affinity(0)) if affinity else (os.cpu_count() or 1)]
    for group in _groups("cpu"):
        share = _numbers(group, "cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
        if len(share) == 2:
            quota, period = share
            limits.append(math.ceil(quota / period))
    return min(limits)


def memory() -> int:
    """In bytes."""
    import psutil

    limits = [psutil.virtual_memory().total]
    for group in _groups("memory"):
        limits += _numbers(group, "memory.max", "memory.limit_in_bytes")
    return min(limits)


def _groups(controller: str) -> Iterator[Path]:
    """The folders of Linux's control groups that hold this process, of either version."""
    with suppress(OSError):
        for line in MEMBERSHIP.read_text().splitlines():
            _, controllers, name = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                root, group = GROUPS / controller if controllers else GROUPS, Path(name.lstrip("/"))
                yield from (root / each for each in (group, *group.parents))


def _numbers(group: Path, *files: str) -> list[int]:
    """In those of the files that exist. Where there is no limit, a file says max or -1."""
    words = []
    for file in files:
        with suppress(OSError):
            words += (group / file).read_text().split()
    return [int(word) for word in words if word.isdigit()]
