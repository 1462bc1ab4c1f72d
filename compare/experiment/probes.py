"""Questions about one board or one model, which are put to the solvers in the worker.

CP-SAT is imported inside the functions, so that the process that asks need not load it.
"""

import random
from collections.abc import Mapping, Sequence

from ...models.clues import given
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.checking import Checker
from ...solvers.clock import Clock
from ...solvers.constraints.statement import PortableModel
from ...solvers.job import Job, ParameterValue, Task
from ...solvers.proofs.findings import Finding, ModelClaim, TestBoards
from ...solvers.solver import Solver

MOST_VALID = 200  # boards that a function which checks boards is given
NEAR_MISS_SECONDS = 10.0  # for CP-SAT, at one size


def model_accepts(puzzle: Puzzle, board: Cells) -> bool:
    """Whether the model as written accepts the board with its cells fixed."""
    from ...solvers.engine.problem import Problem

    model, _ = puzzle.build(domains=[[value] for value in board])  # small, however large n is
    return Problem(model).accepts(board)


def objection_to(parameters: Mapping[str, ParameterValue]) -> str | None:
    from ...solvers.engine import problem

    return problem.objection_to(parameters)


def compare_models(
    puzzle: Puzzle, model: PortableModel, seconds: float, claim: ModelClaim
) -> tuple[Finding, float]:
    """How the model relates to the puzzle's, and how long it took to find that out."""
    from ...solvers.proofs.equivalence import compare_model

    stopwatch = Clock(None)
    return compare_model(puzzle, model, seconds, claim), stopwatch.lap()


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
    """Valid boards and near misses. The plain rules say which is which."""
    from ...solvers.proofs.near_misses import breaking_one_rule, changed

    goal = Task.ALL if solver.is_quick(puzzle, Task.ALL) else Task.ONE
    patience = min(seconds, NEAR_MISS_SECONDS) if goal is Task.ALL else seconds
    found = solver.run(Job(puzzle, goal, patience, seed=seed))
    some = random.Random(seed).sample(list(found.boards), min(len(found.boards), MOST_VALID))
    images = [image for board in some[:1] for image in puzzle.symmetry.orbit(board)]
    clock = Clock(min(seconds, NEAR_MISS_SECONDS))
    searched = breaking_one_rule(puzzle, some[0] if some else None, clock, seed)
    boards = dict.fromkeys([*some, *images, *searched, *changed(puzzle, some, seed)])
    checker = Checker(puzzle)
    faults = {board: len(checker.violations(board)) for board in boards}
    return TestBoards(
        valid=[board for board in boards if not faults[board]],
        near_misses=sorted(filter(faults.__getitem__, boards), key=faults.__getitem__),
        is_cut_off=not clock.left,
        untested=None if some or found.complete else "no valid board was found in time",
    )
