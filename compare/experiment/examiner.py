"""Gathers the evidence on answers to one puzzle. Checking a board is no part of a run's time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import TypeVar

from ...models.found import Found
from ...models.published import published
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.checking import Checker
from ...solvers.clock import Clock, OutOfTime, run_within
from ...solvers.errors import Failure
from ...solvers.job import TIME_LIMIT, Task
from ...solvers.outcome import Outcome, Status
from ...solvers.proofs import probes
from ...solvers.proofs.findings import TestBoards, TestInstance
from ...solvers.proofs.probes import rules_with_checker
from ...solvers.registry import REFERENCE, SOLVERS, faithful_to
from ...solvers.solver import Solver
from ..inputs.options import INSTANCES
from .evidence import Evidence, Extra, Invalid, Overlooked, Repeat
from .timing import Timer

T = TypeVar("T")
UNLISTED_SECONDS = 60  # on top of the time limit, for finding a board that a listing lacks
INSTANCES_IN_TIME = 200  # for each time limit that their making may take
LEAST_CHECKING_SECONDS = 2.0  # under a shorter time limit; a rule's first check imports CP-SAT


class Examiner:
    """It remembers each plain run of a built-in solver, and solutions that some run lacks."""

    def __init__(self, puzzle: Puzzle, timer: Timer) -> None:
        self.puzzle, self.timer, self.options = puzzle, timer, timer.options
        self.checker = Checker(puzzle)
        self.outcomes: dict[tuple[Solver, Task], Outcome] = {}
        self._valid: set[Cells] = set()  # so that no board is checked twice
        self._references: dict[tuple[Solver, Task], Evidence] = {}
        self._overlooked: dict[Task, Overlooked] = {}

    def outcome_of(self, solver: Solver, task: Task) -> Outcome:
        if (solver, task) not in self.outcomes:
            listing = self.outcomes.get((solver, Task.ALL))
            if listing and task is Task.FUNDAMENTAL:
                outcome = _classes_of(listing, solver, self.puzzle)
            else:
                outcome = self.timer.run(solver, self.options.job(self.puzzle, task))
            self.outcomes[solver, task] = outcome
        return self.outcomes[solver, task]

    def first_look(self, solver: str, task: Task, outcome: Outcome) -> Evidence:
        """The evidence that needs no other solver."""
        has_a_total = task not in (Task.ONE, Task.MODEL, Task.CHECK)
        evidence = Evidence(
            puzzle=self.puzzle,
            solver=solver,
            task=task,
            outcome=outcome,
            model_solver=REFERENCE.name,
            trusted=(self.options.reference or REFERENCE).name,
            published=published(self.puzzle, task.classes) if has_a_total else None,
        )
        entries = outcome.entries or (Found(self.puzzle.n, board) for board in outcome.boards)
        try:
            invalid = self.in_time(lambda: self._first_invalid(entries))
        except (OutOfTime, Failure) as error:
            boards = [board for board in outcome.boards if board in self._valid]
            checked = replace(outcome, boards=boards, count=len(boards))
            return unchecked(replace(evidence, outcome=checked), error)
        if invalid or task is Task.ONE:
            return replace(evidence, invalid=invalid)
        return replace(evidence, repeat=self._first_repeat(outcome.boards, task))

    def with_reference(self, evidence: Evidence) -> Evidence:
        """With the run of the first reference that finishes, or else of the last that is tried."""
        reference = None
        for solver in self._references_for(evidence):
            task = evidence.task if evidence.task in solver.tasks else _counting(evidence.task)
            if (solver, task) not in self._references:
                outcome = self.outcome_of(solver, task)
                self._references[solver, task] = self.first_look(solver.name, task, outcome)
            reference = self._references[solver, task]
            if reference.outcome.complete:
                break
        return replace(evidence, reference=reference)

    def with_differences(self, evidence: Evidence) -> Evidence:
        """With a board that only the reference has, and with one that only the run has."""
        reference, task, outcome = evidence.reference, evidence.task, evidence.outcome
        if reference is None:
            return evidence
        if reference.task.counts:
            if not reference.outcome.complete:
                return evidence
            if outcome.complete and evidence.count < reference.count:
                missing = self._unlisted(evidence, SOLVERS[reference.solver])
                return replace(evidence, missing=missing)
            if evidence.count > reference.count:
                self._overlooked[reference.task] = Overlooked(evidence.solver, evidence.count)
            return self.with_overlooked(evidence)
        ours, theirs = (self._by_key(each.outcome.boards, task) for each in (reference, evidence))
        if outcome.complete and (lost := ours.keys() - theirs.keys()):
            evidence = replace(evidence, missing=min(ours[key] for key in lost))
        surplus = (board for key, board in theirs.items() if key not in ours)
        if reference.outcome.complete and (board := next(surplus, None)):
            if extra := self.extra(board):
                return replace(evidence, extra=extra)
            known = Overlooked(evidence.solver, len(ours.keys() | theirs.keys()), board)
            self._overlooked[task] = self._overlooked[_counting(task)] = known
        return self.with_overlooked(evidence)

    def with_a_witness_for_its_count(self, evidence: Evidence) -> Evidence:
        """A solver of ours that counts more than the reference is asked for its boards."""
        reference = evidence.reference
        made = (key for key, outcome in self.outcomes.items() if outcome is evidence.outcome)
        solver, _ = next(made, (None, None))
        if not (solver and reference and reference.outcome.complete):
            return evidence
        if evidence.count > reference.count:
            listing = self.first_look(solver.name, Task.ALL, self.outcome_of(solver, Task.ALL))
            if listing.outcome.boards and not (listing.invalid or listing.repeat):
                self.with_differences(self.with_reference(listing))
        return self.with_overlooked(evidence)

    def with_overlooked(self, evidence: Evidence) -> Evidence:
        """With what the run and its reference lack of the solutions that any run has found."""
        reference = evidence.reference and self._with_what_it_lacks(evidence.reference)
        evidence = evidence if evidence.missing else self._with_what_it_lacks(evidence)
        return replace(evidence, reference=reference)

    def remember_a_solution(self, evidence: Evidence) -> None:
        """Its board keeps both halves of every rule, and so refutes a claim that there is none."""
        self._overlooked[Task.ONE] = Overlooked(evidence.solver, 1, evidence.outcome.boards[0])

    def keeps_every_class(self, evidence: Evidence) -> bool:
        """Whether a listing that lacks a solution has an image of each."""
        outcome, reference, symmetry = evidence.outcome, evidence.reference, self.puzzle.symmetry
        is_a_lone_board = len(outcome.entries) == 1  # rather than a listing
        if not (evidence.missing and reference and reference.outcome.complete) or is_a_lone_board:
            return False
        images = {image for board in outcome.boards for image in symmetry.orbit(board)}
        if reference.task.counts:
            return self.puzzle.symmetric and len(images) == reference.count
        return images.issuperset(reference.outcome.boards)

    @cached_property
    def test_boards(self) -> TestBoards:
        self.timer.load(REFERENCE)
        seconds = self.options.seconds
        arguments = (REFERENCE, self.puzzle, seconds, self.options.seed)
        found = self.timer.ask(probes.find_test_boards, *arguments, seconds=3 * seconds)
        return found or TestBoards(untested="no boards to try it on were found in time")

    @cached_property
    def test_instances(self) -> list[TestInstance]:
        """There are none if the time runs out."""
        self.timer.load(REFERENCE)
        options = self.options
        count, seconds = options.generated or INSTANCES, max(options.seconds, TIME_LIMIT)
        seconds *= ceil(count / INSTANCES_IN_TIME)
        arguments = (REFERENCE, self.puzzle, count, seconds, options.seed)
        return self.timer.ask(probes.find_test_instances, *arguments, seconds=seconds) or []

    def extra(self, board: Cells) -> Extra | None:
        """None if the CP-SAT half of every rule allows the board."""
        rejecting = (r for r in self.puzzle.rules if not self.checker.cpsat_accepts(r, board))
        return self.in_time(lambda: next((Extra(board, rule.name) for rule in rejecting), None))

    def in_time(self, check: Callable[[], T]) -> T:
        """Checking has the time limit once more. Raises OutOfTime, or Failure."""
        return run_within(max(self.options.seconds, LEAST_CHECKING_SECONDS), check)

    def _with_what_it_lacks(self, evidence: Evidence) -> Evidence:
        task, boards = evidence.task, evidence.outcome.boards
        known = self._overlooked.get(task)
        if known is None or not evidence.outcome.complete:
            return evidence
        if task is Task.ONE:
            lacks_it = not boards
        elif task.counts or known.board is None:
            lacks_it = evidence.count < known.at_least
        else:
            lacks_it = self._key(known.board, task) not in self._by_key(boards, task)
        return replace(evidence, lacks=known) if lacks_it else evidence

    def _first_invalid(self, entries: Iterable[Found]) -> Invalid | None:
        for entry in entries:
            if entry.n != self.puzzle.n:
                return Invalid(entry)
            if entry.cells in self._valid:
                continue
            if violations := self.checker.violations_of(entry):
                return Invalid(entry, violations, self._halves_differ(violations[0].rule, entry))
            self._valid.add(entry.cells or ())
        return None

    def _halves_differ(self, broken: str, entry: Found) -> bool:
        for rule in rules_with_checker(self.puzzle):
            if rule.name == broken and entry.cells:
                return self.checker.cpsat_accepts(rule, entry.cells)
        return False

    def _first_repeat(self, boards: Sequence[Cells], task: Task) -> Repeat | None:
        first: dict[Cells, Cells] = {}
        for board in boards:
            if (key := self._key(board, task)) in first:
                return Repeat(first[key], board)
            first[key] = board
        return None

    def _key(self, board: Cells, task: Task) -> Cells:
        return self.puzzle.symmetry.canonical(board) if task.classes else board

    def _by_key(self, boards: Sequence[Cells], task: Task) -> dict[Cells, Cells]:
        return {self._key(board, task): board for board in boards}

    def _references_for(self, evidence: Evidence) -> list[Solver]:
        """The solvers to hold the run against, in the order in which they are tried.

        A reference that the user names is the only one. Otherwise it is the model's solver, and a
        stand-in counts where that cannot finish. No run is ever held against itself.
        """
        puzzle, task, named = self.puzzle, evidence.task, self.options.reference
        stand_ins = [solver for solver in faithful_to(puzzle) if solver.stands_in(puzzle)]
        known = self.outcomes.get((REFERENCE, task))
        if named:
            solvers = [named]
        elif task is Task.ONE or not stand_ins:
            solvers = [REFERENCE]
        elif evidence.solver == REFERENCE.name:  # small sizes are not worth a stand-in's start-up
            solvers = [] if REFERENCE.is_quick(puzzle, task) else stand_ins
        elif REFERENCE.is_quick(puzzle, task) or (known and known.complete):
            solvers = [REFERENCE, *stand_ins]
        else:
            solvers = stand_ins
        return [solver for solver in solvers if solver.name != evidence.solver]

    def _unlisted(self, evidence: Evidence, counter: Solver) -> Cells | None:
        puzzle, listed = self.puzzle, evidence.outcome.boards
        if evidence.task.classes:
            images = (image for board in listed for image in puzzle.symmetry.orbit(board))
            solutions = images if puzzle.symmetric else filter(self.checker.accepts, images)
            listed = self.in_time(lambda: list(solutions))
        arguments = (counter, puzzle, listed, self.options.workers)
        seconds = UNLISTED_SECONDS + self.options.seconds
        return self.timer.ask(probes.find_unlisted, *arguments, seconds=seconds)


def unchecked(evidence: Evidence, error: OutOfTime | Failure) -> Evidence:
    """An answer that cannot be checked proves nothing."""
    reason = f"{Outcome.after(error).why_incomplete}, while its boards were being checked"
    outcome = replace(evidence.outcome, status=Status.after(error), reason=reason)
    return replace(evidence, outcome=outcome)


def _counting(task: Task) -> Task:
    return Task.COUNT_FUNDAMENTAL if task.classes else Task.COUNT


def _classes_of(listing: Outcome, solver: Solver, puzzle: Puzzle) -> Outcome:
    """The first board of each class in a listing, by the solver's own filter."""
    if listing.solve_seconds is None:
        return replace(listing, derived=True)
    stopwatch = Clock(None)
    firsts = list(solver.first_of_each_class(puzzle, listing.boards))
    extra = stopwatch.lap()
    return replace(
        listing,
        derived=True,
        boards=firsts,
        count=len(firsts),
        solve_seconds=listing.solve_seconds + extra,
        repeats=[seconds + extra for seconds in listing.repeats],
    )
