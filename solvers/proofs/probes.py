"""Questions about a board, a model or a rule, which a comparison puts to its child process.

CP-SAT is imported inside the functions, so that the process that asks need not load it.
"""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from ...models.clues import given
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.terms import Cells
from ..checking import Checker
from ..clock import Clock, OutOfTime, Watchdog
from ..constraints.statement import PortableModel
from ..job import Job, ParameterValue, Task
from ..objectives import FunctionObjective
from ..solver import Solver
from .findings import Audit, EveryBoard, Finding, ModelClaim, TestBoards, TestInstance

# Of a function that checks boards:
MOST_VALID = 200  # solutions that it is given, unless it is given every board
MOST_LISTED = 10_000  # solutions from which those are drawn
MOST_BOARDS = 400_000  # that it is given to try them all, such as the 9! of order 3
MOST_SEARCHED = 120  # near misses of CP-SAT's that a program is given
MOST_ALIKE = 8  # and further ones, of those that break the same rules
LISTING_SECONDS, LISTING_SHARE = 10.0, 1 / 6  # of the time limit; the listing gets the longer


def model_accepts(puzzle: Puzzle, board: Cells) -> bool:
    """Whether the model as written accepts the board with its cells fixed."""
    from ..engine.problem import Problem

    model, _ = puzzle.build(domains=[[value] for value in board])  # small, however large n is
    return Problem(model).accepts(board)


def value_of(puzzle: Puzzle, board: Cells, objective: FunctionObjective) -> int | None:
    """The best that the objective can be on this board. None if it rules the board out."""
    from ..engine.problem import Problem

    model, x = puzzle.build([], domains=[[value] for value in board])
    value = objective.expression(model, x)
    (model.maximize if objective.maximises else model.minimize)(value)
    found = Problem(model, [value]).solve(Clock(None)).found
    return found[0] if found else None


def objection_to(parameters: Mapping[str, ParameterValue]) -> str | None:
    from ..engine import problem

    return problem.objection_to(parameters)


def compare_models(
    solver: Solver, puzzle: Puzzle, model: PortableModel, seconds: float, claim: ModelClaim
) -> tuple[Finding, float]:
    """How the model relates to the puzzle's, and how long it took to find that out."""
    from .equivalence import compare_model

    stopwatch = Clock(None)
    return compare_model(solver, puzzle, model, Clock(seconds), claim), stopwatch.lap()


def find_unlisted(counter: Solver, puzzle: Puzzle, listed: Sequence[Cells], workers: int) -> Cells:
    """A solution that is not listed, where the counter has shown that there is one.

    Cell by cell, it takes a value with which there are more solutions than listed boards.
    """
    board: list[int] = []
    for cell in range(puzzle.size):
        for value in puzzle.values:
            narrower = puzzle.under([given(puzzle, cell, value), *puzzle.rules])
            within = [other for other in listed if other[cell] == value]
            if (counter.run(Job(narrower, Task.COUNT, workers=workers)).count or 0) > len(within):
                puzzle, listed = narrower, within
                board.append(value)
                break
    return tuple(board)


def find_test_boards(solver: Solver, puzzle: Puzzle, seconds: float, seed: int) -> TestBoards:
    """Valid boards and near misses. The plain rules say which is which.

    They are the same on any machine, or else they say what was not found in time.
    """
    from .near_misses import breaking_one_rule, changed, jumbled

    task = Task.ALL if solver.is_quick(puzzle, Task.ALL) else Task.ONE
    patience = max(LISTING_SECONDS, LISTING_SHARE * seconds) if task is Task.ALL else seconds
    found = solver.run(Job(puzzle, task, min(seconds, patience), seed=seed))
    listed = list(found.boards[:MOST_LISTED])
    has_all = task is Task.ALL and found.complete and len(listed) < MOST_LISTED
    every = _every_board(puzzle) if has_all else None
    some = random.Random(seed).sample(listed, len(listed))[: None if every else MOST_VALID]
    images = [image for board in some[:1] for image in puzzle.symmetry.orbit(board)]
    clock = Clock(seconds)
    searched = list(breaking_one_rule(puzzle, some[0] if some else None, clock, seed))
    untested = None if clock.left else "the time ran out before every near miss was found"
    if not found.complete and len(listed) < MOST_LISTED:
        untested = "the time ran out before the valid boards to try it on were found"
    boards = dict.fromkeys([*some, *images, *searched, *changed(puzzle, some, seed)])
    checker = Checker(puzzle)
    faults = {board: [each.rule for each in checker.violations(board)] for board in boards}
    near_misses = sorted(filter(faults.__getitem__, boards), key=lambda board: len(faults[board]))
    telling, tally = set(searched[:MOST_SEARCHED]), Counter[frozenset[str]]()
    for board in random.Random(seed).sample(near_misses, len(near_misses)):
        tally[broken := frozenset(faults[board])] += 1
        telling |= {board} if tally[broken] <= MOST_ALIKE else set()
    return TestBoards(
        valid=[board for board in boards if not faults[board]],
        near_misses=near_misses,
        telling=[board for board in near_misses if board in telling],
        plainly_invalid=list(filter(checker.violations, jumbled(puzzle, some, seed))),
        every=every,
        untested=untested,
    )


def _every_board(puzzle: Puzzle) -> EveryBoard | None:
    """If they are too many, then those without a repeated value, unless they are too many too."""
    each = (EveryBoard(puzzle.values, puzzle.size, may_repeat) for may_repeat in (True, False))
    return next((boards for boards in each if 0 < boards.count <= MOST_BOARDS), None)


def find_test_instances(
    solver: Solver, puzzle: Puzzle, count: int, seconds: float, seed: int
) -> list[TestInstance] | None:
    from .instances import make_instances

    return make_instances(solver, puzzle, count, seconds, seed)


def rules_with_checker(puzzle: Puzzle) -> list[Rule]:
    return [rule for rule in puzzle.rules if rule.plain_half and not rule.builtin]


def audit(solver: Solver, puzzle: Puzzle, seconds: float) -> Audit:
    """Looks for a board on which the two halves of a user's rule differ.

    Each rule is tested on its own, so that none can hide another's fault.
    """
    audited = rules_with_checker(puzzle)
    base = [r for r in puzzle.rules if r.builtin or (r in puzzle.base and r not in audited)]

    def listed(rules: list[Rule]) -> tuple[list[Cells], bool]:
        task = Task.ALL if solver.is_quick(puzzle, Task.ALL) else Task.ONE
        outcome = solver.run(Job(puzzle.under(rules), task, seconds))
        return list(outcome.boards), outcome.complete and (task is Task.ALL or not outcome.boards)

    boards, complete = listed(base)
    tried = len(boards)
    for rule in audited:
        clock = Clock(2 * seconds)
        halves = _Halves(puzzle, rule, *listed([*base, rule]))
        try:
            found = Watchdog(clock).run(partial(halves.first_difference, boards, clock))
        except OutOfTime:
            tried, complete, found = min(tried, halves.tried), False, None
        if found:
            return Audit(tried, complete, rule.name, *found)
    return Audit(tried, complete)


class _Halves:
    """`allowed` are boards that the rule's CP-SAT half allows, and perhaps all of them."""

    def __init__(self, puzzle: Puzzle, rule: Rule, allowed: list[Cells], are_all: bool) -> None:
        self.checker, self.rule = Checker(puzzle, [rule]), rule
        self.allowed, self.are_all, self.tried = dict.fromkeys(allowed), are_all, 0

    def first_difference(
        self, boards: list[Cells], clock: Clock
    ) -> tuple[Cells, str | None] | None:
        """The board, with the plain half's objection to it if it has one."""
        for board in dict.fromkeys([*self.allowed, *boards]):
            clock.check()
            faults = self.checker.violations(board)
            if self._is_allowed(board) == bool(faults):
                return board, faults[0].message if faults else None
            self.tried += 1
        return None

    def _is_allowed(self, board: Cells) -> bool:
        if board in self.allowed:
            return True
        return not self.are_all and self.checker.cpsat_accepts(self.rule, board)
