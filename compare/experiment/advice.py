"""What the results suggest: how to repeat a run, how to settle it, and how to go further."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from ...models.puzzle import Puzzle
from ...models.wording import listed
from ...solvers.job import TIME_LIMIT, Task
from ...solvers.outcome import LEAVE_OUT, Status
from ...solvers.solver import EVERY_SEARCH
from ..inputs.options import Options
from ..programs.solver import Program
from ..programs.sources import size_calls, size_constants
from ..programs.targets import Target
from . import patterns
from .commands import form_named, named, repeat_command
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
        input=form_named(options),
        define=options.define,
        stats=options.stats or None,
        baseline=options.baseline,
        repeats=options.repeats,
    )


def command_of_a_validation(plan: Plan, targets: Sequence[Target], results: Comparison) -> str:
    """It names the task that was inferred, if all the targets are known to do that one."""
    options, tasks = plan.options, {row.task for row in results.rows}
    task = tasks.pop() if len(tasks) == 1 and not results.interrupted else options.task
    sizes = sorted({puzzle.n for puzzle in plan.puzzles})
    return repeat_command(
        plan.puzzles[0],
        targets,
        options,
        task=None if task is Task.ANY else task,
        sizes=listed(sizes) if plan.sizes_are_given else None,
        instances=options.generated or (options.instances and str(options.instances)),
        first=options.first,
        input=form_named(options),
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
            define=options.define,
        )

    statuses = [each.outcome.status for each in (evidence, evidence.reference) if each]
    if row.verdict == Verdict.INCONCLUSIVE and Status.TIME_LIMIT in statuses:
        return replace(row, to_settle=command(options.with_more_time()))
    return row.with_example(command=command(options)) if row.counterexample else row


class Adviser:
    """Looks at all the rows of one program together."""

    def __init__(self, program: Program, plan: Plan) -> None:
        assert plan.family
        self.program, self.family, self.options = program, plan.family, program.options
        tried = [job.puzzle for job in program.jobs] or plan.first_puzzles
        self.puzzles: dict[int, Puzzle] = {puzzle.n: puzzle for puzzle in tried}
        self.instances = {each.name: each.puzzle for each in plan.instances if each.name}
        self._telling_size = plan.family.notations.telling_size
        self._right: list[int] = []  # the sizes at which it agrees

    def revised(self, rows: list[Row]) -> tuple[list[Row], list[Note]]:
        """A row for each size, with its hints and commands, and notes."""
        name = self.program.name
        by_test = groupby(rows, key=lambda row: (row.n, row.instance))
        rows = [self._speaker(list(trials)) for _, trials in by_test]
        self._right = [row.n for row in rows if row.verdict == Verdict.AGREE]
        rows = list(map(self._with_its_command, self._with_patterns(rows)))
        notes = [Note(text, name) for text in self._on_a_fixed_size()]
        open_ = [r for r in rows if r.verdict == Verdict.INCONCLUSIVE and not r.is_out_of_reach]
        if open_ and (command := self._to_settle(open_)):
            rows = [replace(row, to_settle=command) if row in open_ else row for row in rows]
            if not any(row.counterexample for row in rows):
                text = f"to settle n = {open_[0].n}, try: {command}"
                notes.append(Note(text, name, is_in_a_row=True))
        return rows, notes

    def _speaker(self, trials: list[Row]) -> Row:
        row = min(trials, key=lambda trial: SPEAKING_ORDER.index(trial.verdict))
        if row.verdict == Verdict.AGREE and not self.options.trials:
            # Only a user who asks for a success rate lets a board in doubt pass for a failed try.
            doubted = (t for t in trials if t.verdict == Verdict.INCONCLUSIVE and t.outcome.entries)
            row = next(doubted, row)
        row = replace(row, seed=self.options.seed, takes_n=not self.program.own_sizes)
        if not (self.options.trials and self.program.is_runnable):
            return row
        successes = [trial for trial in trials if trial.verdict == Verdict.AGREE]
        return replace(row, trials=len(trials), successes=len(successes))

    def _on_a_fixed_size(self) -> Iterator[str]:
        name, sizes = self.program.name, self.program.own_sizes
        if self.program.is_fixed:
            yield f"{name} does not take n, so it is judged as it stands, at n = {listed(sizes)}"
        elif sizes:
            yield f"{name} does not take n, and is written for n = {listed(sizes)}"
        if command := self._for_other_sizes():
            yield f"for other sizes: {command}"

    def _for_other_sizes(self) -> str | None:
        """With the constant or the function by which its source sets its one size."""
        name, sizes = self.program.name, self.program.own_sizes
        if len(sizes) != 1 or not (source := self.program.code.source):
            return None
        define, function = size_constants(source).get(sizes[0]), size_calls(source).get(sizes[0])
        if function and not define:
            name = f"{name}:{function.full_name}"
        elif not (define := define or size_constants(source, any_name=True).get(sizes[0])):
            return None
        asked = None if self.program.is_fixed else listed(self.puzzles)
        puzzle = self.puzzles[min(self.puzzles)]
        return repeat_command(puzzle, [Target(name)], self.options, sizes=asked, define=define)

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
        if self.options.task is Task.COMPLETE and not any(row.successes for row in rows):
            return None
        if self.options.task.takes_a_board:
            return patterns.in_one_size(verdicts)
        has_classes = self.family.type.sizes.has_classes_of_orders
        is_a_search = self.options.task is not Task.MODEL
        return patterns.in_orders(verdicts) if has_classes and is_a_search else None

    def _with_its_command(self, row: Row) -> Row:
        if not row.counterexample:
            return row
        return row.with_example(command=self._command(row, self.options, task=row.task))

    def _to_settle(self, open_: list[Row]) -> str | None:
        """A command is suggested only if it meets what keeps each of these rows open."""
        options, program = self.options, self.program
        if program.own_sizes and not program.is_fixed:
            return self._for_other_sizes()
        right = self._right
        can_leave_out = not program.is_fixed and max(right, default=0) >= self._telling_size
        task = None if options.task is Task.ANY else options.task
        asked: dict[str, Any] = {"task": task, "sizes": options.sizes and listed(self.puzzles)}
        for row in open_:
            further = row.outcome.interpretation.to_settle
            is_stopped = row.outcome.status.is_a_limit
            if is_stopped and row.outcome.boards and not (task or can_leave_out):
                asked["task"] = Task.ONE
            elif (
                row.outcome.status is Status.TIME_LIMIT
                and self.options.seconds < TIME_LIMIT
                and not can_leave_out
            ):
                options = self.options.with_more_time()
            elif (is_stopped or further == LEAVE_OUT) and can_leave_out:
                asked["sizes"] = listed(right)
            elif further and further != LEAVE_OUT and not is_stopped:
                asked |= further
            else:
                return None
        return self._command(open_[0], options, **asked)

    def _command(self, row: Row, options: Options, task: str | None, **further: Any) -> str:
        program = self.program
        asked = {
            "task": task,
            "sizes": None if program.is_fixed else listed(self._sizes(row)),
            "define": program.code.define,
            "trials": options.trials,
            "match": options.match,
            "instances": options.generated,
            "input": form_named(options),
        }
        puzzle = self.instances[row.instance] if row.instance else self.puzzles[row.n]
        return repeat_command(puzzle, [program.target], options, **(asked | further))

    def _sizes(self, row: Row) -> list[int]:
        """With earlier calls, which may have left state, and sizes that show the notation."""
        if row.instance:
            return [row.n]
        if row.task.takes_a_board and not self.program.code.ways[0].is_function:
            return sorted({row.n, *self._right[:1]})  # where it has shown its words
        if row.task is Task.COMPLETE:
            return [row.n]
        sizes, tried = {row.n, *row.outcome.transcript.sizes_run}, sorted(self.puzzles)
        if len(sizes) == 1 and any(entry.n != row.n for entry in row.outcome.entries):
            return tried
        if row.task in EVERY_SEARCH and row.n < self._telling_size:
            sizes.update([size for size in tried if size >= self._telling_size][:1])
        return sorted(sizes)
