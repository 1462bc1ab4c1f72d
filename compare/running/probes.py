"""Questions about one board or one model, which are put to the solvers in the worker.

CP-SAT is imported inside the functions, so that the process that asks need not load it.
"""

from collections.abc import Sequence

from ...models.clues import given
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.clock import Clock
from ...solvers.findings import Finding
from ...solvers.interface import Solver
from ...solvers.jobs import Goal, Job
from ...solvers.statements.statement import PortableModel


def model_accepts(puzzle: Puzzle, board: Cells) -> bool:
    """Whether the model as written accepts the board with its cells fixed."""
    from ...solvers import engine

    model, _ = puzzle.build(domains=[[value] for value in board])  # small, however large n is
    return engine.accepts(model, board)


def compare_models(puzzle: Puzzle, model: PortableModel, seconds: float) -> tuple[Finding, float]:
    """How the model relates to the puzzle's, and how long it took to find that out."""
    from ...solvers.backends.cpsat.equivalence import compare_model

    stopwatch = Clock(None)
    return compare_model(puzzle, model, seconds), stopwatch.lap()


def find_unlisted(counter: Solver, puzzle: Puzzle, listed: Sequence[Cells], workers: int) -> Cells:
    """A solution that is not listed, where the counter has shown that there is one.

    Cell by cell, it takes a value with which there are more solutions than listed boards.
    """
    board: list[int] = []
    for cell in range(puzzle.size):
        for value in puzzle.values:
            narrower = puzzle.under([given(puzzle, cell, value), *puzzle.rules])
            within = [other for other in listed if other[cell] == value]
            if (counter.run(Job(narrower, Goal.COUNT, workers=workers)).count or 0) > len(within):
                puzzle, listed = narrower, within
                board.append(value)
                break
    return tuple(board)
