"""Every solver, with what it covers. To add one, add a line to SOLVERS."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

from ..models.errors import unknown
from ..models.puzzle import Puzzle
from .jobs import Declined, Goal, Job, Outcome

Refusal = Callable[[Puzzle, Goal], str | None]

EVERY_GOAL, ONE = frozenset(Goal), frozenset({Goal.ONE})
COUNTS = frozenset({Goal.COUNT, Goal.COUNT_FUNDAMENTAL})
BOTH, MAGIC, QUEENS = ("magic", "queens"), ("magic",), ("queens",)


@dataclass(frozen=True)
class Solver:
    name: str
    description: str
    module: str  # has run(name, job); imported on first use
    kinds: tuple[str, ...]
    goals: frozenset[Goal]
    refusal: Refusal
    # The largest sizes that it does in seconds: (one square, all squares, one board, all boards).
    reach: tuple[int, int, int, int] = (10**9, 0, 10**9, 0)
    in_parts: bool = False  # whether its counts can use a journal or a cluster

    def declines(self, puzzle: Puzzle, goal: Goal) -> str | None:
        if puzzle.kind not in self.kinds:
            return f"it is for {self.kinds[0]} only"
        if goal not in self.goals:
            return "it only counts" if self.goals == COUNTS else "it finds one board only"
        return self.refusal(puzzle, goal)

    def reaches(self, puzzle: Puzzle, goal: Goal) -> bool:
        return puzzle.n <= self.reach[2 * (puzzle.kind == "queens") + (goal is not Goal.ONE)]

    def load(self) -> Callable[[str, Job], Outcome]:
        return import_module(self.module, __package__).run

    def run(self, job: Job) -> Outcome:
        if reason := self.declines(job.puzzle, job.goal):
            raise Declined(reason)
        return self.load()(self.name, job)


def _up_to(magic: int, queens: int, listing: int | None = None) -> Refusal:
    def refusal(puzzle: Puzzle, goal: Goal) -> str | None:
        limit = magic if puzzle.kind == "magic" else queens
        if listing and goal is not Goal.ONE:
            limit = min(limit, listing)
        if puzzle.has("no-three-in-line"):  # its model has n³/6 constraints
            limit = min(limit, 100)
        return f"size {puzzle.n} is past its limit of {limit:,}" if puzzle.n > limit else None

    return refusal


def _construction(fits: Callable[[int], bool], needs: str) -> Refusal:
    def refusal(puzzle: Puzzle, _: Goal) -> str | None:
        if not puzzle.classic:
            return "it is for the classic rules and values only"
        return None if fits(puzzle.n) else f"it needs {needs}"

    return refusal


def _backtracking(puzzle: Puzzle, goal: Goal) -> str | None:
    if puzzle.dropped or not puzzle.normal:
        return "it is written for all the base rules and the usual values"
    return _up_to(20, 1000)(puzzle, goal)


def _counter(puzzle: Puzzle, goal: Goal) -> str | None:
    queens = puzzle.kind == "queens"
    additive = ("pandiagonal", "associative", "most-perfect", "concentric")
    known = ("knights", "toroidal") if queens else additive
    for rule in puzzle.extra:
        if not (rule.builtin and (rule.name in known or (rule.clues and not rule.clues.regions))):
            return f"it does not know rule {rule.name}"
    if puzzle.dropped not in ([()] if queens else [(), ("diagonals",)]) or not puzzle.normal:
        return "it is written for the base rules and the usual values"
    return (
        "it needs an order from 3 to 5"
        if puzzle.n < 3 - 2 * queens
        else _up_to(5, 32)(puzzle, goal)
    )


_odd = _construction(lambda n: n % 2 == 1, "an odd order")

SOLVERS = {
    solver.name: solver
    for solver in [
        Solver(
            "cpsat", "The model on OR-Tools CP-SAT, tuned. The reference.",
            ".backends.cpsat.run", BOTH, EVERY_GOAL, _up_to(40, 2000, listing=200),
            (16, 4, 1000, 13), True,
        ),
        Solver(
            "cpsat-plain", "The model exactly as written, on CP-SAT with default parameters.",
            ".backends.cpsat.run", BOTH, EVERY_GOAL, _up_to(40, 1000), (0, 0, 0, 0),
        ),
        Solver(
            "python-constraint", "The same model, translated for python-constraint.",
            ".backends.python_constraint.translation", BOTH, EVERY_GOAL, _up_to(12, 100),
            (3, 3, 15, 10),
        ),
        Solver(
            "siamese", "Odd orders: walk up and to the right, and step down when blocked.",
            ".by_hand", MAGIC, ONE, _odd,
        ),
        Solver(
            "bachet", "Odd orders: fill a square turned by 45°, and shift its four corners in.",
            ".by_hand", MAGIC, ONE, _odd,
        ),
        Solver(
            "doubly-even", "Orders 4, 8, 12, ...: count backwards on the diagonals of each block.",
            ".by_hand", MAGIC, ONE, _construction(lambda n: n % 4 == 0, "a multiple of 4"),
        ),
        Solver(
            "singly-even", "Orders 6, 10, 14, ...: Conway's LUX method.",
            ".by_hand", MAGIC, ONE,
            _construction(lambda n: n % 4 == 2 and n > 2, "one of the orders 6, 10, 14, ..."),
        ),
        Solver(
            "backtracking", "Systematic trial. Further rules filter its boards.",
            ".by_hand", BOTH, EVERY_GOAL, _backtracking, (4, 4, 17, 11),
        ),
        Solver(
            "formula", "Queens: the explicit formula, even ranks and then odd ones.",
            ".by_hand", QUEENS, ONE, _construction(lambda n: n not in (2, 3), "a size but 2 or 3"),
        ),
        Solver(
            "min-conflicts", "Queens: seeded local search.",
            ".by_hand", QUEENS, ONE,
            _construction(
                lambda n: n not in (2, 3) and n <= 100_000,
                "a size but 2 or 3, up to the limit of 100,000",
            ),
            (0, 0, 10_000, 0),
        ),
        Solver(
            "counter", "The fast counters: Numba kernels, on every core.",
            ".counters.run", BOTH, COUNTS, _counter, (0, 5, 0, 18), True,
        ),
    ]
}  # fmt: skip


def solver_named(name: str) -> Solver:
    if (solver := SOLVERS.get(str(name).strip().lower())) is None:
        raise unknown("solver", name, SOLVERS)
    return solver


def choose(job: Job, name: str | None) -> Solver:
    """The named solver, or the fastest that covers the job. Raises why none does."""
    puzzle, goal = job.puzzle, job.goal
    spread = bool(job.journal or job.scheduler)
    if name is not None:
        wanted = [name]
    else:
        wanted = ["siamese", "doubly-even", "singly-even", "formula"]
        if puzzle.classic and puzzle.n <= (9 if puzzle.kind == "queens" else 3) and not spread:
            wanted.append("backtracking")  # done before CP-SAT is even imported
        if puzzle.n >= (13 if puzzle.kind == "queens" else 4 if puzzle.dropped else 5):
            wanted.append("counter")  # smaller jobs would spend longer compiling it
        wanted.append("cpsat")
    reason = None
    for solver in map(solver_named, wanted):
        reason = solver.declines(puzzle, goal)
        if spread and not solver.in_parts:
            reason = reason or "only cpsat and counter split a count for a journal or a cluster"
        if not reason:
            return solver
    raise Declined(f"{wanted[-1]} cannot do this ({puzzle}): {reason}")
