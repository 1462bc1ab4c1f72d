"""Lists the boards of any puzzle by many small enumerations, since a large one slows as it goes.

A prefix fixes the first cells in the tuning's order. CP-SAT enumerates the boards that have it, and
if they are too many, the prefix is made one cell longer. What is special about a puzzle comes from
its Tuning: the encoding, the order of the cells and the way of breaking symmetry.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import Any

from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ..checking import Checker
from ..clock import Clock, OutOfTime
from ..constraints.domains import after_placing
from ..constraints.posted import Domains
from ..engine.problem import Problem
from ..engine.searching import Query
from ..job import Task
from ..outcome import Outcome, Status
from ..progress import reporter
from .encoding import Encoding
from .parameters import LEAN
from .tuning import Part, Prefix, Tuning
from .tunings import tuning_for

LEAF_BOARDS = 700  # an enumeration that finds more is split further
GLANCE = 0.001  # in CP-SAT's deterministic time, at a prefix that may have no board
PLANNING_LIMIT = 20_000_000  # steps; about a second
FIXED_SEARCH_CELLS = 25  # up to here, clause learning does not pay under the built-in rules
PATIENCE = (30, 3)  # with boards that come again, as in a Query

OnBoard = Callable[[int], None]  # is told how many boards a leaf has found so far


class Enumerator:
    """Called with a part, here or in a worker, it gives that part's outcome."""

    def __init__(self, tuning: Tuning, encoding: Encoding, task: Task, use_symmetry: bool) -> None:
        self.tuning, self.task, self.use_symmetry = tuning, task, use_symmetry
        self.puzzle, self.order = tuning.puzzle, tuning.order
        self.symmetry = tuning.symmetry_breaking(use_symmetry)
        self.encoding = tuning.strengthened(replace(encoding, model=encoding.model.clone()))
        for smaller, larger in self.symmetry.orderings:
            self.encoding.model.add(encoding.cells[smaller] < encoding.cells[larger])
        self.problem = Problem(self.encoding.model, self.encoding.cells)
        self.all_built_in = all(rule.builtin for rule in self.puzzle.rules)
        self.shortest_leaf = 0  # shorter prefixes have had too many boards

    def __reduce__(self) -> tuple[Any, ...]:
        """A CpModel cannot be pickled, so a worker builds its own."""
        return _rebuilt, (self.puzzle, self.task, self.use_symmetry)

    def parts(self) -> list[Part]:
        domains = self.tuning.domains
        cells = self.order[: self.tuning.prefix_length()]
        steps_for_each = sum(map(len, domains))
        while cells and steps_for_each * prod(len(domains[c]) for c in cells) > PLANNING_LIMIT:
            cells.pop()
        prefixes = [prefix for prefix, _ in self._extensions((), domains, len(cells))]
        return self.symmetry.parts(cells, prefixes)

    def __call__(self, part: Part, clock: Clock) -> Outcome:
        prefix, symmetries = part
        domains = self.tuning.domains
        for cell, value in zip(self.order, prefix):
            domains = after_placing(self.tuning.base.differences, domains, cell, value)
        boards: list[Cells] = []
        count, status = 0, Status.COMPLETE
        report, weight = reporter(), self.symmetry.weight(symmetries)

        def on_board(in_this_leaf: int) -> None:
            report(count if self.task.classes else count + in_this_leaf * weight)

        try:
            for found in self._leaves(prefix, domains, clock, on_board):
                if self.task is Task.COUNT:
                    count += len(found) * weight
                else:
                    listed, counted = self.tally(self.symmetry.expand(found, symmetries))
                    boards += listed
                    count += counted
        except OutOfTime:
            status = Status.TIME_LIMIT
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
        return Outcome(status, boards=boards, count=count)

    def tally(self, boards: list[Cells]) -> tuple[list[Cells], int]:
        """What these boards add to the task's listing and to its count."""
        if self.task is Task.COUNT_FUNDAMENTAL:
            return [], len(list(filter(self._leads_its_class, boards)))
        return [] if self.task.counts else boards, len(boards)

    def leaf(
        self,
        prefix: Prefix,
        clock: Clock,
        most: int,
        on_board: OnBoard | None = None,
        **parameters: Any,
    ) -> tuple[list[Cells], bool]:
        """The boards with this prefix, up to `most`, and whether that is all of them."""
        encoding, parameters = self.encoding, LEAN | parameters
        if self.all_built_in and self.puzzle.size <= FIXED_SEARCH_CELLS:
            parameters["search_branching"] = "FIXED_SEARCH"
        no_repeats = self.all_built_in and self.tuning.base.understood
        query = Query(
            parameters,
            pins=list(map(encoding.pin, self.order, prefix)),
            most=most,
            patience=PATIENCE,
            only_counts=self.task is Task.COUNT and bool(prefix) and no_repeats,
        )
        boards: list[Cells] = []

        def hear(batch: list[Cells]) -> None:
            boards.extend(batch)
            if on_board:
                on_board(len(boards))

        return boards, self.problem.enumerate(query, clock, hear, encoding.forbid).is_complete

    def _leaves(
        self, prefix: Prefix, domains: Domains, clock: Clock, on_board: OnBoard
    ) -> Iterator[list[Cells]]:
        """The boards with this prefix, a leaf at a time."""
        if len(prefix) >= min(self.shortest_leaf, len(self.order)):
            boards, finished = self.leaf(prefix, clock, LEAF_BOARDS, on_board)
            if finished:
                yield boards
                return
            if not clock.left:
                yield boards
                raise OutOfTime
            self.shortest_leaf = len(prefix) + 1
        elif self._is_plainly_empty(prefix, clock):
            return
        for longer, left in self._extensions(prefix, domains, len(prefix) + 1):
            yield from self._leaves(longer, left, clock, on_board)

    def _is_plainly_empty(self, prefix: Prefix, clock: Clock) -> bool:
        """A user's rule may exclude a whole prefix, which is then not worth splitting."""
        if self.all_built_in:
            return False
        boards, finished = self.leaf(prefix, clock, 1, max_deterministic_time=GLANCE)
        return finished and not boards

    def _extensions(
        self, prefix: Prefix, domains: Domains, length: int
    ) -> Iterator[tuple[Prefix, Domains]]:
        """The ways to make the prefix this long, each with the values that it leaves open."""
        if len(prefix) == length:
            yield prefix, domains
            return
        cell, placed = self.order[len(prefix)], dict(zip(self.order, prefix))
        orderings = self.symmetry.orderings
        floors = [placed[low] for low, high in orderings if high == cell and low in placed]
        must_be_larger = [high for low, high in orderings if low == cell]
        ceiling = self.puzzle.values[-1 - len(must_be_larger)]
        for value in domains[cell]:
            if value <= ceiling and all(value > floor for floor in floors):
                left = after_placing(self.tuning.base.differences, domains, cell, value)
                if all(map(len, left)):
                    yield from self._extensions((*prefix, value), left, length)

    def _leads_its_class(self, board: Cells) -> bool:
        """Whether no smaller image is a solution: classes can then be counted part by part."""
        smaller = (image for image in self.puzzle.symmetry.orbit(board) if image < board)
        return not any(all(test(image) for test in self._image_tests) for image in smaller)

    @cached_property
    def _image_tests(self) -> list[Callable[[Cells], bool]]:
        """Tests of the rules that an image of a solution might break, the cheap ones first."""
        puzzle, base = self.puzzle, self.tuning.base
        tests: list[Callable[[Cells], bool]] = []
        sum_moves = puzzle.line_sum is None and bool(puzzle.dropped)  # with the first line
        doubtful = [
            rule
            for rule in puzzle.extra
            if sum_moves or not (rule.symmetric and (rule.builtin or self.use_symmetry))
        ]
        if not base.understood:
            doubtful += [replace(rule, plain_half=None) for rule in puzzle.base]
        elif not self.tuning.base_is_symmetric():
            tests.append(base.accepts)
        if doubtful:
            tests.append(Checker(puzzle, sorted(doubtful, key=lambda r: not r.plain_half)).accepts)
        return tests


def _rebuilt(puzzle: Puzzle, task: Task, use_symmetry: bool) -> Enumerator:
    tuning = tuning_for(puzzle)
    return Enumerator(tuning, tuning.encode(tuning.domains, Clock(None)), task, use_symmetry)
