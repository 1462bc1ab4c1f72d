"""The hand algorithms as solvers: what each takes, and how it is started."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from itertools import chain
from sys import maxsize

from ...models.magic.definition import MAGIC
from ...models.puzzle import Puzzle
from ...models.queens.definition import QUEENS
from ...models.terms import Cells
from ..checking import Checker
from ..clock import Clock
from ..job import Job
from ..outcome import Outcome, collect
from ..solver import ONE_BOARD, Sizes, Solver
from . import Grid, Watch, magic, queens

ODD, DOUBLY_EVEN, SINGLY_EVEN = range(1, maxsize, 2), range(4, maxsize, 4), range(6, maxsize, 4)


class HandSolver(Solver):
    restates_the_rules = True

    @abstractmethod
    def boards(self, job: Job, clock: Clock, watch: Watch = None) -> Iterator[Cells]:
        """`watch` is told of every step, by the algorithms that record them."""

    def search(self, job: Job, clock: Clock) -> Outcome:
        return collect(job, clock, self.boards(job, clock))


class Construction(HandSolver):
    """It builds one board of the classic puzzle, at the sizes that its method fits."""

    tasks = ONE_BOARD
    needs: str

    @abstractmethod
    def fits(self, n: int) -> bool: ...

    def objection(self, puzzle: Puzzle) -> str | None:
        if not puzzle.classic:
            return "it is for the classic rules and values only"
        return None if self.fits(puzzle.n) else f"it needs {self.needs}"

    def volunteers(self, job: Job) -> bool:
        return True


class SquareConstruction(Construction):
    sizes = {MAGIC: Sizes()}
    orders: range

    def fits(self, n: int) -> bool:
        return n in self.orders

    @staticmethod
    @abstractmethod
    def square(n: int, watch: Watch = None) -> Grid: ...

    def boards(self, job: Job, clock: Clock, watch: Watch = None) -> Iterator[Cells]:
        yield tuple(chain.from_iterable(self.square(job.puzzle.n, watch)))


class Siamese(SquareConstruction):
    name = "siamese"
    description = "Odd orders: walk up and to the right, and step down when blocked."
    square = staticmethod(magic.siamese)
    orders, needs = ODD, "an odd order"


class Bachet(SquareConstruction):
    name = "bachet"
    description = "Odd orders: fill a square turned by 45°, and shift its four corners in."
    square = staticmethod(magic.bachet)
    orders, needs = ODD, "an odd order"


class DoublyEven(SquareConstruction):
    name = "doubly-even"
    description = "Orders 4, 8, 12, ...: count backwards on the diagonals of each block."
    square = staticmethod(magic.doubly_even)
    orders, needs = DOUBLY_EVEN, "a multiple of 4"


class SinglyEven(SquareConstruction):
    name = "singly-even"
    description = "Orders 6, 10, 14, ...: Conway's LUX method."
    square = staticmethod(magic.singly_even)
    orders, needs = SINGLY_EVEN, "one of the orders 6, 10, 14, ..."


class QueensConstruction(Construction):
    needs = "a size but 2 or 3"

    def fits(self, n: int) -> bool:
        return n not in (2, 3)


class ByFormula(QueensConstruction):
    name = "formula"
    description = "Queens: the explicit formula, even ranks and then odd ones."
    sizes = {QUEENS: Sizes()}

    def boards(self, job: Job, clock: Clock, watch: Watch = None) -> Iterator[Cells]:
        yield tuple(queens.formula(job.puzzle.n))


class MinConflicts(QueensConstruction):
    name = "min-conflicts"
    description = "Queens: seeded local search."
    sizes = {QUEENS: Sizes(largest=100_000, quick_one=10_000)}
    takes_a_seed = True

    def boards(self, job: Job, clock: Clock, watch: Watch = None) -> Iterator[Cells]:
        yield tuple(queens.min_conflicts(job.puzzle.n, job.seed, clock.check, watch))


class Backtracking(HandSolver):
    name = "backtracking"
    description = "Systematic trial. Further rules filter its boards."
    sizes = {
        MAGIC: Sizes(largest=20, quick_one=4, quick_listing=4),
        QUEENS: Sizes(largest=1000, quick_one=17, quick_listing=11),
    }
    searches = {MAGIC: magic.backtracking, QUEENS: queens.backtracking}
    own_filters = {QUEENS: queens.first_of_each_class}
    instant_up_to = {MAGIC: 3, QUEENS: 9}  # it is done before CP-SAT has even been imported

    def objection(self, puzzle: Puzzle) -> str | None:
        if puzzle.dropped or not puzzle.normal:
            return "it is written for all the base rules and the usual values"
        return None

    def volunteers(self, job: Job) -> bool:
        return job.puzzle.classic and job.puzzle.n <= self.instant_up_to[job.puzzle.type]

    def boards(self, job: Job, clock: Clock, watch: Watch = None) -> Iterator[Cells]:
        puzzle = job.puzzle
        clues = puzzle.clues
        others = {"blocked": clues.blocked, "regions": clues.regions}
        present = {name: clue for name, clue in others.items() if clue}  # squares have none
        found = self.searches[puzzle.type](puzzle.n, clock.check, watch, clues.givens, **present)
        if puzzle.extra:
            found = filter(Checker(puzzle, puzzle.extra).accepts, found)
        return self.first_of_each_class(puzzle, found) if job.task.classes else found

    def first_of_each_class(self, puzzle: Puzzle, boards: Iterable[Cells]) -> Iterator[Cells]:
        return self.own_filters.get(puzzle.type, puzzle.symmetry.first_of_each_class)(boards)
