"""Every solution, or their number, by many small enumerations, since a large one slows as it goes.

A short trial comes first, which finishes a small puzzle. A larger one is split into parts, which
run here, on other cores or on a cluster. A part has a prefix, which fixes the first cells in the
tuning's order. CP-SAT enumerates the boards that have it, and if they are too many, the prefix is
made one cell longer. What is special about a puzzle comes from its Tuning: the encoding, the order
of the cells and the way of breaking symmetry.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from math import prod
from typing import Any

from ...models.errors import BadInput
from ...models.terms import Cells
from ..checking import Checker, by_definition
from ..clock import Clock, OutOfTime
from ..constraints.definitions import as_predicate
from ..constraints.groups import is_symmetric
from ..constraints.posted import Domains
from ..engine.problem import LEAN, Problem
from ..engine.searching import Query
from ..job import Job, Task
from ..outcome import Outcome, Status
from ..parallel.journal import recorded_split
from ..parallel.parts import Split, in_order, run_parts
from ..progress import reporter
from ..proofs import symmetry
from .encoding import Encoding
from .tuning import Part, Prefix, Tuning
from .tunings import tuning_for

TRIAL_BOARDS = 40  # a puzzle with fewer is finished before it is split
TRIAL_EFFORT = 1.0  # in CP-SAT's deterministic time, so that the same puzzles are always split
NOTES_SECONDS = 1.0
LEAF_BOARDS = 700  # an enumeration that finds more is split further
GLANCE = 0.001  # in CP-SAT's deterministic time, at a prefix that may have no board
PLANNING_LIMIT = 20_000_000  # steps; about a second
FIXED_SEARCH_CELLS = 25  # up to here, clause learning does not pay under the built-in rules
PATIENCE = (30, 3)  # with boards that come again, as in a Query

OnBoard = Callable[[int], None]  # is told how many boards a leaf has found so far


def list_all(job: Job, clock: Clock) -> Outcome:
    puzzle, tuning = by_definition(job.puzzle), tuning_for(job.base)
    encoding = tuning.encode(tuning.domains, clock)
    trial = Enumerator(tuning, encoding, job.task, use_symmetry=False)
    build_seconds = clock.lap()

    sample, finished = trial.leaf((), clock, TRIAL_BOARDS, max_deterministic_time=TRIAL_EFFORT)
    if finished and not job.must_be_split:
        boards, count = trial.tally(sample)
        notes = symmetry.refutations(puzzle, symmetry.tested(puzzle, sample))
        outcome = Outcome(Status.COMPLETE, boards=boards, count=count)
    else:
        use_symmetry, notes = _trusts_the_claims(job, tuning, sample, clock)
        enumerator = Enumerator(tuning, encoding, job.task, use_symmetry)
        name = _split(enumerator.symmetry.group_size)
        outcome = run_parts(Split(name, enumerator.parts(), enumerator), job, clock)
        if not outcome.complete:
            outcome = _with_the_trials_boards(outcome, *trial.tally(sample))
    if job.task.classes:
        notes += symmetry.on_a_users_group(puzzle, sample)
    return replace(
        in_order(job, outcome),
        notes=[*outcome.notes, *notes],
        build_seconds=build_seconds,
        solve_seconds=clock.lap(),
        formulation=trial.encoding.formulation,
        narrowed=False,
    )


def notes_on_symmetry(job: Job, has_own_group: bool) -> list[str]:
    puzzle, clock = by_definition(job.puzzle), Clock(NOTES_SECONDS)
    sample, _ = _enumerator_for(job, use_symmetry=False).leaf((), clock, symmetry.TESTED_BOARDS)
    notes = symmetry.refutations(puzzle, symmetry.proved(puzzle, sample, Clock(job.time_limit)))
    return notes + symmetry.on_a_users_group(puzzle, sample) if has_own_group else notes


def _with_the_trials_boards(outcome: Outcome, boards: list[Cells], count: int) -> Outcome:
    either = list(dict.fromkeys([*outcome.boards, *boards]))
    return replace(outcome, boards=either, count=max(outcome.count or 0, count))


def _split(group_size: int) -> str:
    return f"cpsat-1/{group_size}"


def _trusts_the_claims(
    job: Job, tuning: Tuning, sample: list[Cells], clock: Clock
) -> tuple[bool, list[str]]:
    """Whether to rely on what users' rules say of their symmetry, and notes on why not.

    A journal goes on as it began, with or without symmetry, unless that would make it wrong.
    """
    puzzle, begun = by_definition(job.puzzle), recorded_split(job.journal)
    if not puzzle.claimants:
        return True, []
    group_size = tuning.symmetry_breaking(wanted=True).group_size
    if group_size == 1 or begun == _split(1):
        return False, symmetry.refutations(puzzle, symmetry.tested(puzzle, sample))
    doubts = symmetry.proved(puzzle, sample, clock)
    refutations, has_relied = symmetry.refutations(puzzle, doubts), begun == _split(group_size)
    if refutations and has_relied:
        raise BadInput(f"{job.journal} relies on a false claim, so start anew: {refutations[0]}")
    if refutations or not doubts.unproved:
        return not refutations, refutations
    result = f"{job.journal} relies on it" if has_relied else "symmetry is not used"
    return has_relied, [
        f"rule {rule.name} says symmetric=True, which could not be proved; {result}"
        for rule in doubts.unproved
    ]


class Enumerator:
    """Called with a part, here or in a worker, it gives that part's outcome."""

    def __init__(self, tuning: Tuning, encoding: Encoding, task: Task, use_symmetry: bool) -> None:
        self.tuning, self.task, self.use_symmetry = tuning, task, use_symmetry
        self.puzzle, self.order = by_definition(tuning.puzzle), tuning.order
        self.symmetry = tuning.symmetry_breaking(use_symmetry)
        self.encoding = tuning.strengthened(replace(encoding, model=encoding.model.clone()))
        for smaller, larger in self.symmetry.orderings:
            self.encoding.model.add(encoding.cells[smaller] < encoding.cells[larger])
        self.problem = Problem(self.encoding.model, self.encoding.cells)
        self.all_built_in = all(rule.builtin for rule in self.puzzle.rules)
        self.shortest_leaf = 0  # shorter prefixes have had too many boards

    def __reduce__(self) -> tuple[Any, ...]:
        """A CpModel cannot be pickled, so a worker builds its own."""
        return _enumerator_for, (Job(self.puzzle, self.task), self.use_symmetry)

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
            domains = self.tuning.base.after_placing(domains, cell, value)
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
                left = self.tuning.base.after_placing(domains, cell, value)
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
        elif not is_symmetric(base):
            tests.append(as_predicate(base.bounds, base.statements, puzzle.size))
        if doubtful:
            tests.append(Checker(puzzle, sorted(doubtful, key=lambda r: not r.plain_half)).accepts)
        return tests


def _enumerator_for(job: Job, use_symmetry: bool) -> Enumerator:
    tuning = tuning_for(job.base)
    return Enumerator(tuning, tuning.encode(tuning.domains, Clock(None)), job.task, use_symmetry)
