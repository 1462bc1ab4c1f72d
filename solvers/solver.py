"""What every solver declares and does. Other code goes by these declarations, never by a name."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec

from ..models.puzzle import Puzzle
from ..models.puzzle_type import PuzzleType
from ..models.terms import Cells
from .clock import Clock, OutOfTime, Watchdog
from .errors import Declined, Failure, NotABoard
from .importing import import_in_turn
from .job import Job, Task
from .outcome import Outcome, Status

ONE_BOARD = frozenset({Task.ONE})
COUNTS = frozenset({Task.COUNT, Task.COUNT_FUNDAMENTAL})
EVERY_SEARCH = ONE_BOARD | COUNTS | {Task.ALL, Task.FUNDAMENTAL}
LIMITED_TO = {ONE_BOARD: "it finds one board only", COUNTS: "it only counts"}


@dataclass(frozen=True, kw_only=True)
class Sizes:
    """The sizes of one type of puzzle that a solver takes on, and those that it does in seconds."""

    largest: float = math.inf
    largest_listing: float = math.inf  # for any task but one board
    # Up to this size, the two limits above are on the cells that the givens leave open.
    largest_with_givens: float = 0
    quick_one: float = math.inf
    quick_listing: float = math.inf
    pays_from: int = 1  # on smaller puzzles, its start-up takes longer than another solver's work


class Solver(ABC):
    name: str
    description: str
    sizes: Mapping[PuzzleType, Sizes] = {}
    takes_any_puzzle = False  # whether it takes types that `sizes` does not list
    quick_cells = math.inf  # the most cells of such a puzzle that it does in seconds
    tasks = EVERY_SEARCH  # for any puzzle that it takes; `tasks_for` may add to them
    # How the names of its ways of splitting a count begin. A journal or a cluster needs one.
    splits: tuple[str, ...] = ()
    optimises = False
    finds_another = False  # whether it heeds a job's `other_than`
    takes_formulations = False
    takes_parameters = False  # those of CP-SAT
    takes_a_seed = False
    own_seed = 0  # that its library uses when it is given none
    is_on_the_tour = True  # whether `compare` runs it without its being named
    restates_the_rules = False  # whether it has them in its own code, and reads no model
    replaces_the_reference = False  # whether it is given users' rules without being named
    has_its_own_process = False  # so that a comparison need not put it into one
    requires: tuple[str, ...] = ()  # the libraries that it needs
    how_to_install = ""  # if they do not come with this package
    modules: tuple[str, ...] = ()  # what is slow to import; relative names start from this package
    compile_seconds = 0.0  # what its first run may take on top of the time limit

    @abstractmethod
    def search(self, job: Job, clock: Clock) -> Outcome:
        """Do a job that it does not decline. It may still raise Declined, or OutOfTime."""

    def objection(self, puzzle: Puzzle) -> str | None:
        """Why it cannot take this puzzle, other than for its type or for a limit in `sizes`."""
        return None

    def volunteers(self, job: Job) -> bool:
        """Whether it does this job sooner than the reference would."""
        return False

    def challenges(self, job: Job) -> bool:
        """Whether it should run beside the reference, since it may well finish first."""
        return False

    def stands_in(self, puzzle: Puzzle) -> bool:
        """Whether its count takes the place of the reference's, at sizes beyond that."""
        return False

    def takes_over(self, job: Job) -> bool:
        """Whether it comes before the reference, if the chosen solver declines on a closer look."""
        return False

    def versions_of_its_programs(self) -> dict[str, str]:
        """Of what it runs that is no package of Python's."""
        return {}

    def tasks_for(self, puzzle: Puzzle) -> frozenset[Task]:
        return self.tasks

    def first_of_each_class(self, puzzle: Puzzle, boards: Iterable[Cells]) -> Iterator[Cells]:
        return puzzle.symmetry.first_of_each_class(boards)

    @property
    def installed(self) -> bool:
        return all(map(_importable, self.requires))

    def takes(self, puzzle_type: PuzzleType) -> bool:
        return self.takes_any_puzzle or puzzle_type in self.sizes

    def sizes_for(self, puzzle: Puzzle) -> Sizes:
        return self.sizes.get(puzzle.type, Sizes())

    def declines(self, puzzle: Puzzle, task: Task) -> str | None:
        """The reason why it will not do this, if there is one."""
        if not self.installed:
            needs = f"it needs {' and '.join(self.requires)} to be installed"
            return f"it is not installed; {self.how_to_install}" if self.how_to_install else needs
        if not self.takes(puzzle.type):
            return f"it is for {' and '.join(taken.name for taken in self.sizes)} only"
        if task not in self.tasks_for(puzzle):
            return LIMITED_TO.get(self.tasks, "it does not do this kind of search")
        if reason := self.objection(puzzle):
            return reason
        return self._past_a_limit(puzzle, task)

    def _past_a_limit(self, puzzle: Puzzle, task: Task) -> str | None:
        sizes, n = self.sizes_for(puzzle), puzzle.n
        limit = sizes.largest if task is Task.ONE else min(sizes.largest, sizes.largest_listing)
        if sizes.largest_with_givens and puzzle.clues.givens and not puzzle.dropped:
            if puzzle.open_cells > limit:
                return f"its limit is {limit:,} open cells, and {puzzle.open_cells:,} are open"
            limit = sizes.largest_with_givens
        limit = min([limit, *(rule.size_limit for rule in puzzle.rules if rule.size_limit)])
        return f"size {n} is past its limit of {limit:,}" if n > limit else None

    def is_quick(self, puzzle: Puzzle, task: Task) -> bool:
        if puzzle.type not in self.sizes:
            return puzzle.size <= self.quick_cells
        sizes = self.sizes[puzzle.type]
        return puzzle.n <= (sizes.quick_one if task is Task.ONE else sizes.quick_listing)

    def load(self) -> None:
        """Import what it needs, which is no part of a run's time."""
        for module in self.modules:
            import_in_turn(module, __package__)

    def run(self, job: Job, clock: Clock | None = None) -> Outcome:
        """A caller that has loaded it may give a clock, by which it can stop the search."""
        if reason := self.declines(job.puzzle, job.task):
            return Outcome(Status.DECLINED, reason)
        if job.objective and not self.optimises:
            return Outcome(Status.DECLINED, "it does not optimise")
        self.load()
        clock, stopwatch = clock or Clock(job.time_limit), Clock(None)
        watchdog = Watchdog(clock)

        def search() -> Outcome:
            clock.lap()  # setting the watchdog is no part of its time
            return self.search(job, clock)

        try:
            outcome = watchdog.run(search)
            return replace(outcome, status=Status.TIME_LIMIT) if watchdog.has_struck else outcome
        except Declined as reason:
            return Outcome(Status.DECLINED, str(reason))
        except Failure as failure:
            return Outcome.after(failure)
        except NotABoard as fault:
            return Outcome(Status.MALFORMED, entries=[fault.found])
        except OutOfTime:
            return Outcome(Status.TIME_LIMIT, count=0, solve_seconds=stopwatch.lap())
        except KeyboardInterrupt:
            return Outcome(Status.INTERRUPTED, count=0, solve_seconds=stopwatch.lap())


@cache
def _importable(library: str) -> bool:
    return find_spec(library) is not None
