"""What the results suggest: how to repeat a run, how to settle it, and how to go further."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ...models.puzzle import Puzzle
from ...models.wording import listed
from ...solvers.job import Task
from ...solvers.outcome import Status
from ..inputs.families import Family
from ..inputs.options import Options
from ..programs.fixed_size import way_to_other_sizes
from ..programs.solver import Program
from ..programs.targets import Target
from . import patterns
from .commands import named, repeat_command
from .evidence import Evidence
from .parameters import written
from .plan import Plan
from .results import Comparison, Note, Row, Verdict
from .runs import Run

# Of the trials at one size, the first with the earliest of these verdicts speaks for them all.
SPEAKING_ORDER = (Verdict.DISAGREE, Verdict.AGREE, Verdict.INCONCLUSIVE, Verdict.DECLINED)


def command_of_a_comparison(plan: Plan) -> str:
    options, variations, puzzles = plan.options, plan.variations, plan.puzzles
    targets = dict.fromkeys(program.target for program in plan.programs)
    return repeat_command(
        puzzles[0] if puzzles and plan.family else None,
        [],
        options,
        sizes=None if options.sizes is None else listed(sorted({each.n for each in puzzles})),
        task=None if options.task is Task.ANY else options.task,
        solvers=named([*(plan.solvers or ()), *targets]) or None,
        models=named(variations.models) or None,
        param=[written(name, *values) for name, values in variations.sweeps.items()] or None,
        seeds=listed(variations.seeds) or None,
        instances=options.instances and str(options.instances),
        first=options.first,
        stats=options.stats or None,
        baseline=options.baseline,
        repeats=options.repeats,
    )


def command_of_a_validation(plan: Plan, targets: Sequence[Target], results: Comparison) -> str:
    """It names the task that was inferred, if all the targets are known to do that one."""
    options, tasks = plan.options, {row.task for row in results.rows}
    task = tasks.pop() if len(tasks) == 1 and not results.interrupted else options.task
    sizes_are_given = options.sizes is not None or (plan.family and plan.family.n)
    return repeat_command(
        plan.first_puzzles[0],
        targets,
        options,
        task=None if task is Task.ANY else task,
        sizes=listed(each.n for each in plan.first_puzzles) if sizes_are_given else None,
        define=options.define,
        trials=options.trials,
        match=options.match,
        explain=options.explain or None,
    )


def with_commands(row: Row, run: Run, evidence: Evidence, options: Options) -> Row:
    """For the row of a built-in solver."""

    def command(options: Options) -> str:
        return repeat_command(
            run.job.puzzle,
            [],
            options,
            task=row.task,
            sizes=str(row.n),
            solvers=run.solver.name,
            models=run.model and named([run.model]),
            param=run.written_parameters or None,
            seeds=run.seed,
        )

    statuses = [each.outcome.status for each in (evidence, evidence.reference) if each]
    if row.verdict == Verdict.INCONCLUSIVE and Status.TIME_LIMIT in statuses:
        return replace(row, to_settle=command(options.with_more_time()))
    return row.with_example(command=command(options)) if row.counterexample else row


class Adviser:
    """Looks at all the rows of one program together."""

    def __init__(self, program: Program, family: Family) -> None:
        self.program, self.family, self.options = program, family, program.options
        self.puzzles: dict[int, Puzzle] = {job.puzzle.n: job.puzzle for job in program.jobs}

    def revised(self, rows: list[Row]) -> tuple[list[Row], list[Note]]:
        """A row for each size, with its hints and commands, and notes."""
        name, kept, said = self.program.name, list[Row](), list(self._on_a_fixed_size())
        for _, trials in groupby(rows, key=lambda row: row.n):
            row = self._speaker(list(trials))
            is_right_so_far = not any(each.counterexample for each in kept)
            if is_right_so_far and (excuse := self._excuse(row)):
                said.append(excuse)
                break
            kept.append(row)
        kept = list(map(self._with_commands, self._with_patterns(kept)))
        notes = [Note(text, name) for text in said]
        doubtful = next((row for row in kept if row.verdict == Verdict.INCONCLUSIVE), None)
        if doubtful and doubtful.to_settle and not any(row.counterexample for row in kept):
            text = f"to settle n = {doubtful.n}, try: {doubtful.to_settle}"
            notes.append(Note(text, name, is_in_a_row=True))
        return kept, notes

    def _speaker(self, trials: list[Row]) -> Row:
        row = min(trials, key=lambda trial: SPEAKING_ORDER.index(trial.verdict))
        row = replace(row, seed=self.options.seed, takes_n=not self.program.is_fixed)
        if not (self.options.trials and self.program.is_runnable):
            return row
        successes = [trial for trial in trials if trial.verdict == Verdict.AGREE]
        return replace(row, trials=len(trials), successes=len(successes))

    def _on_a_fixed_size(self) -> Iterator[str]:
        if not self.program.is_fixed:
            return
        at = f"at n = {listed(self.puzzles)}"
        yield f"{self.program.name} does not take n, so it is judged as it stands, {at}"
        n, *others = self.puzzles
        if not others and (way := way_to_other_sizes(self.program.code, n)):
            name, define = way
            command = repeat_command(self.puzzles[n], [Target(name)], self.options, define=define)
            yield f"for other sizes: {command}"

    def _excuse(self, row: Row) -> str | None:
        """A fault is no verdict at a size that we chose, and that the code has no room for."""
        example, bound, n = row.counterexample, self.program.array_bound, row.n
        if not (example and bound and n >= bound[0]):
            return None
        return (
            f"{self.program.name} fails at n = {n} ({example.fault}). That is no verdict, as the "
            f"{bound[1]} in its source may be the length of an array; --sizes {n} makes it one"
        )

    def _with_patterns(self, rows: list[Row]) -> Iterator[Row]:
        """One board of two fits many a pattern. The largest size with that fault tells which."""
        hint = self._on_the_right_sizes(rows)
        largest = {
            row.counterexample.kind: row.counterexample for row in rows if row.counterexample
        }
        for row in rows:
            example = row.counterexample
            if hint:
                yield row.with_example(pattern=hint)
            elif (
                example and example.kind in ("missing", "count") and (row.classes or row.count) == 1
            ):
                yield row.with_example(pattern=largest[example.kind].pattern)
            else:
                yield row

    def _on_the_right_sizes(self, rows: list[Row]) -> str | None:
        verdicts = {row.n: row.verdict for row in rows}
        if self.options.task is Task.CHECK:
            return patterns.in_one_size(verdicts)
        has_classes = self.family.type.sizes.has_classes_of_orders
        is_a_search = self.options.task is not Task.MODEL
        return patterns.in_orders(verdicts) if has_classes and is_a_search else None

    def _with_commands(self, row: Row) -> Row:
        if row.counterexample:
            return row.with_example(command=self._command(row, self.options, task=row.task))
        return replace(row, to_settle=self._to_settle(row))

    def _to_settle(self, row: Row) -> str | None:
        """A command that may give a verdict on an inconclusive answer."""
        options, further = self.options, row.outcome.interpretation.to_settle
        if row.verdict != Verdict.INCONCLUSIVE:
            return None
        if row.outcome.status is Status.TIME_LIMIT:
            return self._command(row, options.with_more_time(), task=row.task)
        if not further or (options.explain and "explain" in further):
            return None
        task = None if options.task is Task.ANY else options.task
        return self._command(row, options, **{"task": task, **further})

    def _command(self, row: Row, options: Options, task: str | None, **further: Any) -> str:
        program = self.program
        asked = {
            "task": task,
            "sizes": None if program.is_fixed else listed(self._sizes(row)),
            "define": program.code.define,
            "trials": options.trials,
            "match": options.match,
        }
        return repeat_command(self.puzzles[row.n], [program.target], options, **(asked | further))

    def _sizes(self, row: Row) -> list[int]:
        """With earlier calls, which may have left state, and sizes that show the notation."""
        sizes, tried = {row.n, *row.outcome.transcript.sizes_run}, sorted(self.puzzles)
        if len(sizes) == 1 and any(entry.n != row.n for entry in row.outcome.entries):
            return tried
        telling_size = self.family.notations.telling_size
        if row.task not in (Task.MODEL, Task.CHECK) and row.n < telling_size:
            sizes.update([size for size in tried if size >= telling_size][:1])
        return sorted(sizes)
