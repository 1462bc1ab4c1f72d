"""Every solution, from many small enumerations: one large one slows down as it goes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from math import prod
from operator import itemgetter
from typing import Any

from ortools.sat.python import cp_model

from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ...checking import Checker, by_definition
from ...clock import Clock, OutOfTime
from ...jobs import Goal, Job
from ...outcome import Outcome, Status
from ...parallel.parts import Plan, run_parts
from ...square_groups import group_of, orderings
from . import engine
from .encoding import Domains, Encoding, candidates, eliminated, encode, narrowed

TRIAL_BOARDS = 40  # a puzzle with fewer is finished before it is split
LEAF_BOARDS = 700  # an enumeration that finds more is split further
PLANNING_LIMIT = 20_000_000  # steps; about a second

Prefix = tuple[int, ...]  # the values of the first cells of `Lister.order`
Flip = tuple[bool, bool]  # whether a queens board's files, and its ranks, are reversed


def list_all(job: Job, clock: Clock) -> Outcome:
    puzzle = by_definition(job.puzzle)
    whole = Lister(puzzle, job.goal, symmetry=False)
    whole.shared = encode(puzzle, whole.domains, clock)
    build_seconds = clock.lap()

    sample, complete = whole.leaf((), clock, TRIAL_BOARDS, max_deterministic_time=1.0)
    if complete and not (job.journal or job.scheduler):
        outcome = whole.expanded(sample, [(False, False)], Status.COMPLETE)
    else:
        doubts = _doubted_symmetry(puzzle, sample)
        lister = Lister(puzzle, job.goal, symmetry=not doubts)
        if puzzle.kind == "queens":
            lister.shared = whole.encoding
        parts = lister.parts()
        outcome = run_parts(Plan(f"cpsat-1/{len(lister.group)}", parts, lister), job, clock)
        outcome = replace(outcome, notes=[*outcome.notes, *doubts])
    boards = sorted(outcome.boards)
    if job.goal is Goal.CLASSES:
        boards = list(puzzle.symmetry.first_of_each_class(boards))
        outcome = replace(outcome, count=len(boards))
    return replace(outcome, boards=boards, build_seconds=build_seconds, solve_seconds=clock.lap())


def _doubted_symmetry(puzzle: Puzzle, sample: list[Cells]) -> list[str]:
    """A user's `symmetric=True` is relied on only if it stands a test on the boards at hand."""
    doubts = []
    images = [image for board in sample[::3] for image in puzzle.symmetry.orbit(board)]
    for rule in (rule for rule in puzzle.extra if rule.symmetric and not rule.builtin):
        if not images:
            doubts.append(f"symmetry is not used: no board was at hand to test rule {rule.name} on")
        elif not all(map(Checker(puzzle, [rule]).accepts, images)):
            doubts.append(f"rule {rule.name} says symmetric=True but is not; symmetry is not used")
    return doubts


@dataclass
class Lister:
    """Works on parts, here or in a worker. What CP-SAT cannot pickle is built on first use."""

    puzzle: Puzzle
    goal: Goal
    symmetry: bool
    shared: Encoding | None = None
    depth: int = field(default=0, init=False)  # shorter prefixes have had too many boards

    def __reduce__(self) -> tuple[Any, ...]:
        return Lister, (self.puzzle, self.goal, self.symmetry)

    @cached_property
    def domains(self) -> Domains:
        return candidates(self.puzzle)

    @cached_property
    def order(self) -> list[int]:
        """The open cells, those that constrain most first."""
        n = self.puzzle.n
        if self.puzzle.kind == "queens":
            cells = sorted(range(n), key=lambda file: abs(2 * file - n + 1))
        else:
            following = {cell for cell, formula in self.eliminated if formula}
            cells = [cell for cell, _ in self.eliminated] or range(n * n)
            cells = sorted(cells, key=following.__contains__)
        return [cell for cell in cells if len(self.domains[cell]) != 1]

    @cached_property
    def eliminated(self) -> list[tuple[int, list[int] | None]]:
        return eliminated(self.puzzle)

    @cached_property
    def group(self) -> list[Any]:
        if self.puzzle.kind == "magic":
            members = group_of(self.puzzle) if self.symmetry else [range(self.puzzle.size)]
            return [list(map(int, member)) for member in members]
        usable = self.symmetry and self.puzzle.symmetric
        return list(product((False, True), repeat=2)) if usable else [(False, False)]

    @cached_property
    def ordered(self) -> list[tuple[int, int]]:
        usable = self.puzzle.kind == "magic" and self.symmetry
        return orderings(group_of(self.puzzle), self.order) if usable else []

    @cached_property
    def encoding(self) -> Encoding:
        encoding = self.shared or encode(self.puzzle, self.domains, Clock(None))
        for cell, formula in self.eliminated:  # implied, but CP-SAT would not find them
            if formula:
                *factors, constant, divisor = formula
                others = cp_model.LinearExpr.weighted_sum(encoding.cells, factors)
                encoding.model.add(divisor * encoding.cells[cell] == others + constant)
        for smaller, larger in self.ordered:
            encoding.model.add(encoding.cells[smaller] < encoding.cells[larger])
        if self.puzzle.kind == "magic":
            cells = [encoding.cells[cell] for cell in self.order]
            encoding.model.add_decision_strategy(
                cells, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE
            )
        return encoding

    def parts(self) -> list[tuple[Prefix, list[Flip]]]:
        """Prefixes, each with the flips that give the prefixes it stands for."""
        n, queens = self.puzzle.n, self.puzzle.kind == "queens"
        free = len(self.order) - sum(1 for c, f in self.eliminated if f and c in self.order)
        if queens:  # middle files that are their own mirror image
            length = 1 if free < 10 else 2 + n % 2 if n < 14 else 4 - n % 2
        else:
            length = 1 if free < 9 else 2 if free < 12 else 3
        length = min(length, len(self.order))
        effort = sum(map(len, self.domains))  # for one prefix
        while (
            length
            and effort * prod(len(self.domains[c]) for c in self.order[:length]) > PLANNING_LIMIT
        ):
            length -= 1
        cells = self.order[:length]
        prefixes = [prefix for prefix, _ in self.extended((), self.domains, length)]
        if not queens:
            return [(prefix, []) for prefix in prefixes]
        mirrored = {n - 1 - file for file in cells} == set(cells)
        parts = []
        for prefix in prefixes:
            images: dict[Prefix, Flip] = {}
            rank_at = dict(zip(cells, prefix))
            for files, ranks in (flip for flip in self.group if mirrored or not flip[0]):
                moved = [rank_at[n - 1 - file if files else file] for file in cells]
                images.setdefault(tuple(n - 1 - r if ranks else r for r in moved), (files, ranks))
            if prefix == min(images):
                parts.append((prefix, list(images.values())))
        return parts

    def extended(
        self, prefix: Prefix, domains: Domains, length: int
    ) -> Iterator[tuple[Prefix, Domains]]:
        if len(prefix) == length:
            yield prefix, domains
            return
        cell, placed = self.order[len(prefix)], dict(zip(self.order, prefix))
        floors = [placed[a] for a, b in self.ordered if b == cell and a in placed]
        above = sum(a == cell for a, _ in self.ordered)  # this many cells need larger values
        ceiling = self.puzzle.values[-1 - above]
        for value in domains[cell]:
            if value <= ceiling and all(value > floor for floor in floors):
                rest = narrowed(self.puzzle, domains, cell, value)
                if all(map(len, rest)):
                    yield from self.extended((*prefix, value), rest, length)

    def __call__(self, part: tuple[Prefix, list[Flip]], clock: Clock) -> Outcome:
        prefix, flips = part
        domains, found, status = self.domains, [], Status.COMPLETE
        for cell, value in zip(self.order, prefix):
            domains = narrowed(self.puzzle, domains, cell, value)
        try:
            for boards in self.below(prefix, domains, clock):
                found.append(self.expanded(boards, flips, status))
        except OutOfTime:
            status = Status.STOPPED
        except KeyboardInterrupt:
            status = Status.INTERRUPTED
        boards = [board for leaf in found for board in leaf.boards]
        return Outcome(status, boards=boards, count=sum(leaf.count or 0 for leaf in found))

    def below(self, prefix: Prefix, domains: Domains, clock: Clock) -> Iterator[list[Cells]]:
        last = len(prefix) == len(self.order)
        if last or len(prefix) >= self.depth:
            boards, complete = self.leaf(prefix, clock, LEAF_BOARDS)
            if complete or not clock.left:
                yield boards
                if not complete:
                    raise OutOfTime
                return
            self.depth = len(prefix) + 1
        for longer, rest in self.extended(prefix, domains, len(prefix) + 1):
            yield from self.below(longer, rest, clock)

    def leaf(
        self, prefix: Prefix, clock: Clock, most: int, **parameters: Any
    ) -> tuple[list[Cells], bool]:
        """The boards with this prefix, and whether that is all of them."""
        encoding = self.encoding
        model = engine.fixed(encoding.model, map(encoding.pin, self.order, prefix))
        own_rules = not all(rule.builtin for rule in self.puzzle.rules)
        blind = self.goal is Goal.COUNT and bool(prefix) and not own_rules  # no need to read them
        boards: dict[Any, None] = {}
        heard = forbidden = 0

        def hear(solution: Any) -> bool:
            nonlocal heard
            heard += 1
            boards[heard if blind else encoding.read(solution)] = None
            # Free helper variables repeat a board, perhaps endlessly: rule it out and restart.
            return len(boards) < most and heard < 30 + 4 * (len(boards) - forbidden)

        tuning: dict[str, Any] = engine.LEAN | parameters
        if not own_rules and self.puzzle.size <= 25:  # where clause learning does not pay
            tuning["search_branching"] = cp_model.FIXED_SEARCH
        while not engine.enumerate_all(model, clock, hear, **tuning):
            if len(boards) >= most or heard < 30 + 4 * (len(boards) - forbidden):
                return list(boards), False
            for board in list(boards)[forbidden:]:
                encoding.forbid(model, board)
            heard, forbidden = 0, len(boards)
        return list(boards), True

    def expanded(self, boards: list[Cells], flips: list[Flip], status: Status) -> Outcome:
        """The boards and the images that they stand for."""
        queens = self.puzzle.kind == "queens"
        if self.goal is Goal.COUNT:
            return Outcome(status, count=len(boards) * len(flips if queens else self.group))
        if queens:
            last = self.puzzle.n - 1
            turned = [(b[::-1] if files else b, ranks) for files, ranks in flips for b in boards]
            boards = [tuple([last - r for r in b]) if ranks else b for b, ranks in turned]
        elif len(self.group) > 1:
            boards = [image for member in self.group for image in map(itemgetter(*member), boards)]
        if self.goal.counts:
            return Outcome(status, count=sum(map(self.leads_its_class, boards)))
        return Outcome(status, boards=boards, count=len(boards))

    def leads_its_class(self, board: Cells) -> bool:
        """Whether no smaller image is a solution: classes can then be counted part by part."""
        smaller = (image for image in self.puzzle.symmetry.orbit(board) if image < board)
        return not any(map(self.image_checker.accepts, smaller))

    @cached_property
    def image_checker(self) -> Checker:
        """Checks only the rules that an image of a solution might break, cheap ones first."""
        puzzle = self.puzzle
        base = [] if not puzzle.dropped else [r for r in puzzle.rules if r not in puzzle.extra]
        extra = [r for r in puzzle.extra if not (r.symmetric and (r.builtin or self.symmetry))]
        if puzzle.line_sum is None and puzzle.dropped:  # the free sum moves with the first line
            extra = puzzle.extra
        return Checker(puzzle, sorted([*base, *extra], key=lambda rule: not rule.builtin))
