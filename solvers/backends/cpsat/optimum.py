"""The solution nearest to a grid, or of the greatest weight."""

from dataclasses import dataclass
from typing import Any

from ortools.sat.python import cp_model

from ....models.errors import CPSAT_LIMIT, too_large
from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ...jobs import Clock, Job, Outcome
from . import engine
from .encoding import Encoding, candidates, encode
from .first import find_one


@dataclass(frozen=True)
class Objective:
    nearest: bool  # or else weights
    grid: tuple[int | None, ...]  # as it is drawn, row after row; None counts for nothing

    def weight(self, n: int, file: int, rank: int) -> int:
        return self.grid[(n - 1 - rank) * n + file] or 0

    def of(self, puzzle: Puzzle, board: Cells) -> int:
        if puzzle.kind == "queens":
            return sum(self.weight(puzzle.n, *queen) for queen in enumerate(board))
        pairs = [(value, entry) for value, entry in zip(board, self.grid) if entry is not None]
        return sum(abs(value - entry) if self.nearest else value * entry for value, entry in pairs)


def optimise(job: Job, objective: Objective) -> Outcome:
    """Complete only if the optimum, or the lack of any solution, is proved."""
    puzzle, clock = job.puzzle, Clock(job.time_limit)
    largest = max(abs(entry or 0) for entry in objective.grid)
    if largest * puzzle.size * 4 > CPSAT_LIMIT:
        raise too_large(f"the entry {largest}")
    outcome = find_one(job, clock)  # so that a search cut short still has something to show
    if not outcome.boards:
        return outcome
    outcome.complete = False
    encoding = encode(puzzle, candidates(puzzle), Clock(None))
    encoding.model.minimize(_cost(puzzle, encoding, objective))
    sign = 1 if objective.nearest else -1

    def hear(solution: Any) -> bool:
        boards = [outcome.boards[0], encoding.read(solution)]
        outcome.boards = [min(boards, key=lambda board: sign * objective.of(puzzle, board))]
        return True

    try:
        # A gap of zero, because the default calls a solution optimal within a tolerance.
        tuning = {"num_workers": job.workers, "random_seed": job.seed, "absolute_gap_limit": 0}
        status, _ = engine.solve(encoding.model, clock, hear, **tuning, linearization_level=2)
        outcome.complete = status == cp_model.OPTIMAL
    except KeyboardInterrupt:
        outcome.interrupted = True
    outcome.solve_seconds += clock.lap()
    return outcome


def _cost(puzzle: Puzzle, encoding: Encoding, objective: Objective) -> Any:
    model = encoding.model
    if puzzle.kind == "queens":
        squares = [(f, r, b) for f, file in enumerate(encoding.literals) for r, b in file.items()]
        return -sum(objective.weight(puzzle.n, f, r) * literal for f, r, literal in squares)
    pairs = [(c, entry) for c, entry in zip(encoding.cells, objective.grid) if entry is not None]
    if not objective.nearest:
        return -sum(entry * cell for cell, entry in pairs)
    gaps = []
    for cell, entry in pairs:
        widest = max(abs(puzzle.values[0] - entry), abs(puzzle.values[-1] - entry))
        gaps.append(model.new_int_var(0, widest, ""))
        model.add_abs_equality(gaps[-1], cell - entry)
    return sum(gaps)
