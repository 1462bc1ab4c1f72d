"""Gathers the evidence on answers to one puzzle. Checking a board is no part of a run's time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

from ...models.found import Found
from ...models.published import published
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.checking import Checker
from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Failure
from ...solvers.job import Task
from ...solvers.outcome import OUT_OF_TIME, Outcome, Status
from ...solvers.proofs.findings import TestBoards
from ...solvers.proofs.halves import rules_with_checker
from ...solvers.registry import REFERENCE, SOLVERS, faithful_to
from ...solvers.solver import Solver
from ...solvers.watchdog import Watchdog
from . import probes
from .evidence import CheckedRun, Evidence, Extra, Invalid, Overlooked, Repeat
from .runs import SolverRuns

T = TypeVar("T")
UNLISTED_SECONDS = 60  # on top of the time limit, for finding a board that a listing lacks
LEAST_CHECKING_SECONDS = 2.0  # under a shorter time limit; a rule's first check imports CP-SAT


def unchecked(outcome: Outcome, error: OutOfTime | Failure) -> Outcome:
    """An answer that cannot be checked proves nothing."""
    cause = OUT_OF_TIME if isinstance(error, OutOfTime) else error
    reason = f"{cause}, while its boards were being checked"
    return replace(outcome, status=Status.STOPPED, reason=reason)


def _counting(goal: Task) -> Task:
    return Task.COUNT_FUNDAMENTAL if goal.classes else Task.COUNT


class Gatherer:
    def __init__(self, puzzle: Puzzle, runs: SolverRuns) -> None:
        self.puzzle, self.runs = puzzle, runs
        self.checker = Checker(puzzle)
        self._valid: set[Cells] = set()  # so that no board is checked twice
        self._references: dict[tuple[Solver, Task], CheckedRun] = {}
        self._overlooked: dict[Task, Overlooked] = {}
        self._a_solution: Overlooked | None = None

    def first_look(self, solver: str, goal: Task, outcome: Outcome) -> Evidence:
        """The evidence that needs no other solver."""
        has_a_total = goal not in (Task.ONE, Task.MODEL, Task.CHECK)
        return Evidence(
            puzzle=self.puzzle,
            run=self._checked(solver, goal, outcome),
            model_solver=REFERENCE.name,
            trusted=(self.runs.settings.reference or REFERENCE).name,
            published=published(self.puzzle, goal.classes) if has_a_total else None,
        )

    def with_reference(self, evidence: Evidence) -> Evidence:
        """With the run of the first reference that finishes, or else of the last that is tried."""
        reference = None
        for solver in self._references_for(evidence.run):
            reference = self._reference_run(solver, evidence.run.goal)
            if reference.outcome.complete:
                break
        return replace(evidence, reference=reference)

    def with_differences(self, evidence: Evidence) -> Evidence:
        """With a board that only the reference has, and with one that only the run has."""
        run, reference = evidence.run, evidence.reference
        if reference is None:
            return evidence
        if reference.goal.counts:
            if not reference.outcome.complete:
                return evidence
            if run.outcome.complete and run.count < reference.count:
                return replace(evidence, missing=self._unlisted(run, SOLVERS[reference.solver]))
            if run.count > reference.count:
                self._overlooked[reference.goal] = Overlooked(run.solver, run.count)
            return self.with_overlooked(evidence)
        ours = self._by_key(reference.outcome.boards, run.goal)
        theirs = self._by_key(run.outcome.boards, run.goal)
        if run.outcome.complete and (lost := ours.keys() - theirs.keys()):
            evidence = replace(evidence, missing=min(ours[key] for key in lost))
        surplus = (board for key, board in theirs.items() if key not in ours)
        if reference.outcome.complete and (board := next(surplus, None)):
            if extra := self.extra(board):
                return replace(evidence, extra=extra)
            known = Overlooked(run.solver, len(ours.keys() | theirs.keys()), board)
            self._overlooked[run.goal] = self._overlooked[_counting(run.goal)] = known
        return self.with_overlooked(evidence)

    def with_a_witness_for_its_count(self, evidence: Evidence) -> Evidence:
        """A solver of ours that counts more than the reference is asked for its boards."""
        run, reference, solver = evidence.run, evidence.reference, SOLVERS.get(evidence.run.solver)
        if not (solver and reference and reference.outcome.complete) or run.outcome.transcript:
            return evidence
        if run.count > reference.count:
            outcome = self.runs.run(solver, self.puzzle, Task.ALL)
            listing = self.first_look(solver.name, Task.ALL, outcome)
            if outcome.boards and not (listing.run.invalid or listing.run.repeat):
                self.with_differences(self.with_reference(listing))
        return self.with_overlooked(evidence)

    def with_overlooked(self, evidence: Evidence) -> Evidence:
        """With what the run and its reference lack of the solutions that any run has found."""
        reference = evidence.reference and self._with_what_it_lacks(evidence.reference)
        run = evidence.run if evidence.missing else self._with_what_it_lacks(evidence.run)
        return replace(evidence, run=run, reference=reference)

    def _with_what_it_lacks(self, run: CheckedRun) -> CheckedRun:
        known, boards = self._overlooked.get(run.goal), run.outcome.boards
        if not run.outcome.complete:
            return run
        if run.goal is Task.ONE:
            return run if boards else replace(run, lacks=self._a_solution)
        if known is None:
            return run
        if run.goal.counts or known.board is None:
            lacks_it = run.count < known.at_least
        else:
            lacks_it = self._key(known.board, run.goal) not in self._by_key(boards, run.goal)
        return replace(run, lacks=known) if lacks_it else run

    def keeps_every_class(self, evidence: Evidence) -> bool:
        """Whether a listing that lacks a solution has an image of each."""
        run, reference, symmetry = evidence.run, evidence.reference, self.puzzle.symmetry
        is_a_lone_board = run.outcome.transcript and run.count == 1  # rather than a listing
        if not (evidence.missing and reference and reference.outcome.complete) or is_a_lone_board:
            return False
        images = {image for board in run.outcome.boards for image in symmetry.orbit(board)}
        if reference.goal.counts:
            return self.puzzle.symmetric and len(images) == reference.count
        return images.issuperset(reference.outcome.boards)

    @cached_property
    def test_boards(self) -> TestBoards:
        settings = self.runs.settings
        self.runs.load(REFERENCE)
        arguments = (REFERENCE, self.puzzle, settings.time_limit, settings.seed)
        reply = self.runs.call(probes.find_test_boards, *arguments, seconds=3 * settings.time_limit)
        return reply.value or TestBoards(untested="no boards to try it on were found in time")

    def extra(self, board: Cells) -> Extra | None:
        """None if the CP-SAT half of every rule allows the board."""
        rejecting = (r for r in self.puzzle.rules if not self.checker.cpsat_accepts(r, board))
        return self.in_time(lambda: next((Extra(board, rule.name) for rule in rejecting), None))

    def in_time(self, check: Callable[[], T]) -> T:
        """Checking has the time limit once more. Raises OutOfTime, or Failure."""
        seconds = max(self.runs.settings.time_limit, LEAST_CHECKING_SECONDS)
        return Watchdog(Clock(seconds)).run(check)

    def remember_a_solution(self, run: CheckedRun) -> None:
        """Its board keeps both halves of every rule, and so refutes a claim that there is none."""
        self._a_solution = Overlooked(run.solver, 1, run.outcome.boards[0])

    def _checked(self, solver: str, goal: Task, outcome: Outcome) -> CheckedRun:
        if outcome.transcript:
            entries = outcome.transcript.entries
        elif outcome.malformed:
            entries = [outcome.malformed]
        else:
            entries = (Found(self.puzzle.n, board) for board in outcome.boards)
        try:
            invalid = self.in_time(lambda: self._first_invalid(entries))
        except (OutOfTime, Failure) as error:
            boards = [board for board in outcome.boards if board in self._valid]
            checked = replace(outcome, boards=boards, count=len(boards))
            return CheckedRun(solver, goal, unchecked(checked, error))
        if invalid or goal is Task.ONE:
            return CheckedRun(solver, goal, outcome, invalid)
        return CheckedRun(solver, goal, outcome, repeat=self._first_repeat(outcome.boards, goal))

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

    def _first_repeat(self, boards: Sequence[Cells], goal: Task) -> Repeat | None:
        first: dict[Cells, Cells] = {}
        for board in boards:
            if (key := self._key(board, goal)) in first:
                return Repeat(first[key], board)
            first[key] = board
        return None

    def _key(self, board: Cells, goal: Task) -> Cells:
        return self.puzzle.symmetry.canonical(board) if goal.classes else board

    def _by_key(self, boards: Sequence[Cells], goal: Task) -> dict[Cells, Cells]:
        return {self._key(board, goal): board for board in boards}

    def _references_for(self, run: CheckedRun) -> list[Solver]:
        """The solvers to hold the run against, in the order in which they are tried.

        A reference that the user names is the only one. Otherwise it is the model's solver, and a
        stand-in counts where that cannot finish. No run is ever held against itself.
        """
        puzzle, named = self.puzzle, self.runs.settings.reference
        stand_ins = [
            s for s in faithful_to(puzzle) if s.stands_in and not s.declines(puzzle, Task.COUNT)
        ]
        if named:
            solvers = [named]
        elif run.goal is Task.ONE or not stand_ins:
            solvers = [REFERENCE]
        elif run.solver == REFERENCE.name:  # small sizes are not worth a stand-in's start-up
            solvers = [] if REFERENCE.is_quick(puzzle, run.goal) else stand_ins
        elif REFERENCE.is_quick(puzzle, run.goal) or self._has_finished(REFERENCE, run.goal):
            solvers = [REFERENCE, *stand_ins]
        else:
            solvers = stand_ins
        return [solver for solver in solvers if solver.name != run.solver]

    def _has_finished(self, solver: Solver, goal: Task) -> bool:
        outcome = self.runs.known(solver, self.puzzle, goal)
        return outcome is not None and outcome.complete

    def _reference_run(self, solver: Solver, goal: Task) -> CheckedRun:
        if goal not in solver.tasks:
            goal = _counting(goal)
        if (solver, goal) not in self._references:
            outcome = self.runs.run(solver, self.puzzle, goal)
            self._references[solver, goal] = self._checked(solver.name, goal, outcome)
        return self._references[solver, goal]

    def _unlisted(self, run: CheckedRun, counter: Solver) -> Cells | None:
        puzzle, settings, listed = self.puzzle, self.runs.settings, run.outcome.boards
        if run.goal.classes:
            images = (image for board in listed for image in puzzle.symmetry.orbit(board))
            solutions = images if puzzle.symmetric else filter(self.checker.accepts, images)
            listed = self.in_time(lambda: list(solutions))
        arguments = (counter, puzzle, listed, settings.workers)
        seconds = UNLISTED_SECONDS + settings.time_limit
        return self.runs.call(probes.find_unlisted, *arguments, seconds=seconds).value
