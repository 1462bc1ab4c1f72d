"""Tests a program on partial boards, and shrinks its first failure.

Each instance is a run of the loop like any other. The generated instances of one size share a row,
which is that of the worst of them, so their runs need not be kept.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

from ...models.clues import with_givens
from ...models.puzzle import Puzzle
from ...solvers.clock import Clock
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome, Status
from ...solvers.proofs.findings import TestInstance
from ..inputs.input_forms import InputForm
from ..inputs.instances import Instance
from ..inputs.options import INSTANCES
from ..programs.solver import Program
from ..programs.survey import BRIEF, PATIENCE, TIME_OUTS
from .results import Row, Verdict
from .runs import Run

SHRINK_SECONDS = 10.0
WORST_FIRST = (Verdict.DISAGREE, Verdict.INCONCLUSIVE, Verdict.AGREE, Verdict.DECLINED)

Known = tuple[Puzzle, Outcome | None]  # an instance, and what the reference finds for it
Judge = Callable[[Run, Outcome | None], Row]  # with the reference's outcome, if that is known


class Completions:
    def __init__(self, program: Program, judge: Judge) -> None:
        self.program, self.options, self.judge = program, program.options, judge
        self._has_failed = False
        self._misfed: tuple[InputForm, int] | None = None  # a form that suits it, and at which size

    def on_own(self, instances: Sequence[Instance], shrinks: bool) -> Iterator[Row]:
        # An answer that is in doubt is read better once others have shown its notation.
        in_doubt: list[tuple[Run, Row]] = []
        for instance in instances:
            job = self.options.job(instance.puzzle, Task.COMPLETE)
            run = Run(self.program, job, instance=instance.name)
            row = self.judge(run, None)
            if row.verdict == Verdict.INCONCLUSIVE and not row.stopped:
                in_doubt.append((run, row))
            else:
                yield self._looked_into(row, job, _of_size(row.n, instances), shrinks)
        for run, row in in_doubt:
            row = self.judge(run, None) if len(in_doubt) < len(instances) else row
            yield self._looked_into(row, run.job, _of_size(row.n, instances), shrinks)

    def on_generated(
        self, instances: Mapping[Puzzle, Sequence[TestInstance]], sizes_are_given: bool
    ) -> Iterator[Row]:
        """A default size that a plain search need not finish gets little time."""
        jobs, larger = {}, set[Puzzle]()
        for puzzle in instances:
            if jobs and not sizes_are_given and puzzle.n > puzzle.type.sizes.searched_up_to:
                larger.add(puzzle)
            seconds = self.options.time_limit or (BRIEF if puzzle in larger else PATIENCE)
            jobs[puzzle] = replace(self.options.job(puzzle, Task.COMPLETE), time_limit=seconds)
        # Its answers to the easiest instances show its notation, and the sizes that it takes.
        for puzzle, job in jobs.items():
            for easiest, _ in _with_references(puzzle, instances[puzzle][:1]):
                self.program.run(replace(job, puzzle=easiest).within(BRIEF))
        time_outs, has_finished = 0, False
        for puzzle, job in jobs.items():
            its = list(filter(self.program.completer.can_be_given, instances[puzzle]))
            row = self._at_one_size(job, its)
            row = self._looked_into(row, job, _with_references(puzzle, its))
            is_stopped = row.verdict == Verdict.INCONCLUSIVE and row.outcome.status.is_a_limit
            yield _read_as(row, is_out_of_reach=is_stopped and has_finished and puzzle in larger)
            has_finished |= row.verdict == Verdict.AGREE
            time_outs = time_outs + 1 if is_stopped else 0
            if time_outs == TIME_OUTS and not sizes_are_given:
                return

    def _at_one_size(self, job: Job, instances: Sequence[TestInstance]) -> Row:
        """The row of the worst instance with the fewest clues, with the tally of them all."""
        worst, successes, seconds = None, 0, 0.0
        for row in self._rows(job, _with_references(job.puzzle, instances)):
            if worst is None or WORST_FIRST.index(row.verdict) <= WORST_FIRST.index(worst.verdict):
                worst = row
            successes += row.verdict == Verdict.AGREE
            seconds += row.seconds
            if row.outcome.status.is_a_limit or worst.verdict == Verdict.DECLINED:
                break
        if worst is None:
            row, said = self.judge(Run(self.program, job), None), "no instances were found in time"
            is_open = row.verdict == Verdict.AGREE
            return replace(row, verdict=Verdict.INCONCLUSIVE, note=said) if is_open else row
        outcome = replace(worst.outcome, solve_seconds=seconds)
        return replace(worst, outcome=outcome, trials=len(instances), successes=successes)

    def _rows(self, job: Job, cases: Iterable[Known]) -> Iterator[Row]:
        for puzzle, reference in cases:
            yield self.judge(Run(self.program, replace(job, puzzle=puzzle)), reference)

    def _looked_into(self, row: Row, job: Job, peers: Iterable[Known], shrinks: bool = True) -> Row:
        """Its first failure may be ours, if nobody has stated its form. Or else that is shrunk."""
        if row.verdict in (Verdict.AGREE, Verdict.DECLINED):
            return row
        if not self._has_failed and (row.counterexample or not row.outcome.status.is_a_limit):
            self._has_failed = True
            if form := self._form_that_suits(job.within(BRIEF), list(islice(peers, INSTANCES))):
                self._misfed = form, row.n
            elif shrinks:
                row = self._shrunk(row, job)
        if not self._misfed:
            return row
        form, n = self._misfed
        said = f"it fails on a grid, but at n = {n} it is right under --input {form.name}"
        row = replace(row, verdict=Verdict.INCONCLUSIVE, counterexample=None, note=said)
        return _read_as(row, to_settle=form.as_options(n))

    def _form_that_suits(self, job: Job, peers: list[Known]) -> InputForm | None:
        """One in which it is right on all of these, of which some have a solution."""
        usual = self.program.completer
        for other in usual.in_other_forms(job.puzzle):
            self.program.completer = other
            rows = self._rows(job, peers)
            right = list(takewhile(lambda row: row.verdict == Verdict.AGREE, rows))
            self.program.completer = usual
            if len(right) == len(peers) and any(row.count for row in right):
                return other.form
        return None

    def _shrunk(self, row: Row, job: Job) -> Row:
        """Givens are dropped for as long as it still fails."""
        example, clock = row.counterexample, Clock(SHRINK_SECONDS)
        if not (example and (puzzle := example.instance)):
            return row
        givens, needed = [rule for rule in puzzle.rules if rule.is_given], 0
        while needed < len(givens) and clock.left:
            given = givens.pop(0)
            fewer = puzzle.under(rule for rule in puzzle.rules if rule is not given)
            run = Run(self.program, replace(job, puzzle=fewer).within(BRIEF + 2 * row.seconds))
            if smaller := self.judge(run, None).counterexample:
                example, puzzle, needed = smaller, fewer, 0
            else:
                givens.append(given)
                needed += 1
        return replace(row, counterexample=example)


def _of_size(n: int, instances: Iterable[Instance]) -> Iterator[Known]:
    return ((each.puzzle, None) for each in instances if each.puzzle.n == n)


def _with_references(puzzle: Puzzle, instances: Iterable[TestInstance]) -> Iterator[Known]:
    for instance in instances:
        found = [instance.solution] if instance.solution else []
        reference = Outcome(Status.COMPLETE, boards=found, count=len(found))
        yield with_givens(puzzle, instance.givens), reference


def _read_as(row: Row, **fields: Any) -> Row:
    interpretation = replace(row.outcome.interpretation, **fields)
    return replace(row, outcome=replace(row.outcome, interpretation=interpretation))
