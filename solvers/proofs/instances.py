"""Partial boards, for testing a program that completes them.

Each is cut from a full board. Part of a solution has that solution, and perhaps others. A near miss
is wrong in one place only: with that place among its clues, the clues clash, and a program that
does not check them finds a board all the same. Without it they look harmless, and it often takes a
search to refute them. A lone clue shows whether its cell is heeded. CP-SAT solves each in the end.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, cycle, islice
from typing import TypeVar

from ...models.puzzle import Puzzle
from ...models.terms import Cells, Placement
from ..checking import Checker, by_definition
from ..clock import Clock
from ..engine.problem import LEAN, Problem
from ..job import Job, Task
from ..solver import Solver
from .findings import TestInstance
from .near_misses import SEARCH_EFFORT, breaking_one_rule, changed

SEEDS = 4  # with which solutions are looked for
MOST_BOARDS = 60  # of one kind, from which instances are cut
NEAR_MISS_EFFORT = SEARCH_EFFORT / 10  # since any few of them will do
TRIES = 5  # for each board, since it may be an earlier one again, or be hard to decide

T = TypeVar("T")
Givens = Iterable[Placement]


def make_instances(
    solver: Solver, puzzle: Puzzle, count: int, seconds: float, seed: int
) -> list[TestInstance] | None:
    """The same on any machine, or None if the time runs out. A small puzzle may have fewer.

    The first is the easiest to solve, and the others have fewer and fewer clues.
    """
    clock = Clock(seconds)
    searches = [Job(puzzle, Task.ONE, seconds / SEEDS, seed=seed ^ step) for step in range(SEEDS)]
    outcomes = list(map(solver.run, searches))
    if not all(outcome.complete for outcome in outcomes):
        return None
    found = [board for outcome in outcomes for board in outcome.boards]
    cutter = _Cutter(puzzle, found, clock, seed)
    part = cutter.part_of_a_solution
    kinds = [cutter.dead_end, part, cutter.clash, part, cutter.lone_clue, part] * 2
    kinds += [cutter.near_miss, *([] if puzzle.layout.shows_values else [cutter.shared_cell])]
    boards: dict[tuple[Placement, ...], TestInstance] = {}
    for kind in islice(chain(cutter.openers(), cycle(kinds)), TRIES * count):
        givens = tuple(sorted(set(kind())))
        if givens not in boards and (board := cutter.solved(givens)):
            boards[givens] = board
        if len(boards) == count or not clock.left:
            break
    if not (boards and clock.left):
        return None
    first, *others = boards.values()
    return [first, *sorted(others, key=lambda board: -len(board.givens))]


class _Cutter:
    def __init__(self, puzzle: Puzzle, found: Sequence[Cells], clock: Clock, seed: int) -> None:
        self.puzzle, self.clock, self.seed = puzzle, clock, seed
        self.chance, self.checker = random.Random(seed), Checker(by_definition(puzzle))
        model, x = puzzle.build()
        self.problem = Problem(model, x.flat)
        images = sorted({image for board in found for image in puzzle.symmetry.orbit(board)})
        self.solutions = [board for board in images if not self.checker.violations(board)]
        self.cells = range(puzzle.size)
        hint = next(iter(self.solutions), None)
        searched = breaking_one_rule(puzzle, hint, clock, seed, NEAR_MISS_EFFORT)
        altered = self._shuffled(list(changed(puzzle, self.solutions[:1], seed)))
        self._near_misses = self._invalid_in_turn(chain(searched, altered))
        self._altered = self._invalid_in_turn(altered)  # which cost no search
        self._lone_cells = cycle([self.cells[-1], 0, *self._shuffled(self.cells[1:-1])])
        self._clue_counts = cycle(self._shuffled(self.cells[1:]) or [0])

    def solved(self, givens: Sequence[Placement]) -> TestInstance | None:
        """None if that is too hard. The cells are the model's first variables."""
        if TestInstance(givens, None).shares_a_cell:
            return TestInstance(givens, None)
        for solution in self.solutions:
            if all(solution[cell] == value for cell, value in givens):
                return TestInstance(givens, solution)
        effort = {"max_deterministic_time": SEARCH_EFFORT, "random_seed": self.seed}
        response = self.problem.solve(self.clock, givens, **LEAN, **effort)
        if response.found and len(self.solutions) < MOST_BOARDS:
            self.solutions.append(response.found)
        is_decided = response.found or response.is_infeasible
        return TestInstance(givens, response.found) if is_decided else None

    def openers(self) -> list[Callable[[], Givens]]:
        """A solution with one blank, a board without a solution, no clue, and a whole solution."""
        whole = list(enumerate(self._solution()))
        return [lambda: whole[1:], self.clash, list, lambda: whole]

    def part_of_a_solution(self) -> Givens:
        return self._some(self._solution(), self.cells, next(self._clue_counts))

    def lone_clue(self) -> Givens:
        return [(next(self._lone_cells), self.chance.choice(self.puzzle.values))]

    def near_miss(self) -> Givens:
        return enumerate(next(self._near_misses))

    def clash(self) -> Givens:
        board = next(self._near_misses)
        at_fault = [(cell, board[cell]) for cells in self._faults(board) for cell in cells]
        return at_fault + self._some(board, self.cells, self.chance.choice(self.cells))

    def dead_end(self) -> Givens:
        """The last of some tries, unless an earlier one has no solution."""
        givens, count = list[Placement](), self.chance.choice(self.cells) + 1
        for board in islice(self._altered, TRIES):
            left_out = {self.chance.choice(cells) for cells in self._faults(board)}
            givens = self._some(board, [cell for cell in self.cells if cell not in left_out], count)
            if (tried := self.solved(givens)) and tried.solution is None:
                break
        return givens

    def shared_cell(self) -> Givens:
        """Two queens in one file."""
        givens = self._some(self._solution(), self.cells, 1 + self.chance.choice(self.cells) // 2)
        return [*givens, (givens[0][0], self.chance.choice(self.puzzle.values))]

    def _invalid_in_turn(self, boards: Iterable[Cells]) -> Iterator[Cells]:
        """Round and round. One more is drawn at random, lest there be none."""
        fitting = (board for board in boards if not self.puzzle.outside_domain(board))
        invalid = islice(filter(self.checker.violations, fitting), MOST_BOARDS)
        return cycle(chain(invalid, [self._any_board()]))

    def _faults(self, board: Cells) -> list[Sequence[int]]:
        """The cells of each."""
        return [fault.cells or self.cells for fault in self.checker.violations(board)]

    def _solution(self) -> Cells:
        return self.chance.choice(self.solutions) if self.solutions else self._any_board()

    def _any_board(self) -> Cells:
        return tuple(self.chance.choices(self.puzzle.values, k=self.puzzle.size))

    def _some(self, board: Cells, cells: Sequence[int], count: int) -> list[Placement]:
        return [(cell, board[cell]) for cell in self._shuffled(cells)[:count]]

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return self.chance.sample(items, len(items))
