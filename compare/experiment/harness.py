"""What `compare` and `validate` share: the worker, the progress, and the results so far."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers.answers import Interrupted
from ...solvers.progress import Progress, listener
from ...solvers.registry import REFERENCE, note_on_edits
from ..programs.worker import Worker
from .baseline import Baseline
from .commands import repeat_command
from .evidence import Evidence
from .judge import Judgement, fault_of_reference
from .results import Comparison
from .rows import make_row
from .runs import Settings, SolverRuns
from .tasks import Referee


@contextmanager
def open_harness(
    results: Comparison, settings: Settings, steps: int, baseline: Baseline | None = None
) -> Iterator["Harness"]:
    """On Ctrl-C the workers are killed, and the finished rows travel with the exception."""
    results.up_to_symmetry = settings.up_to_symmetry
    try:
        with Worker() as worker:
            yield Harness(results, SolverRuns(worker, settings), steps, baseline)
    except KeyboardInterrupt:
        results.interrupted = True
        raise Interrupted(results) from None


class Harness:
    def __init__(
        self, results: Comparison, runs: SolverRuns, steps: int, baseline: Baseline | None
    ) -> None:
        self.results, self.runs, self.settings = results, runs, runs.settings
        self.steps, self.done, self.baseline = steps, 0, baseline

    def add_faulty_references(self, gathered: list[Evidence], task: Referee) -> None:
        """A reference that is wrong gets a row even if it was not asked to take part."""
        shown = {(evidence.run.solver, evidence.puzzle.n) for evidence in gathered}
        for evidence in gathered:
            reference, judgement = evidence.reference, fault_of_reference(evidence)
            if reference and judgement and (reference.solver, evidence.puzzle.n) not in shown:
                shown.add((reference.solver, evidence.puzzle.n))
                self.add_solver_row(replace(evidence, run=reference), task, judgement)

    def add_solver_row(self, evidence: Evidence, task: Referee, judgement: Judgement) -> None:
        puzzle = evidence.puzzle
        options = {"task": task.name, "sizes": str(puzzle.n), "solvers": evidence.run.solver}
        self.add_row(
            evidence, task, judgement, repeat_command(puzzle, [], self.settings, **options)
        )

    def add_row(
        self, evidence: Evidence, task: Referee, judgement: Judgement, command: str, **details: Any
    ) -> None:
        """`details` are further fields of the row."""
        self.results.rules.setdefault(evidence.puzzle.kind, {}).update(_in_words(evidence.puzzle))
        self.note(*note_on_edits(evidence.puzzle))
        yardstick = self.runs.known(REFERENCE, evidence.puzzle, task.goal)
        row = replace(make_row(evidence, task.name, judgement, command, yardstick), **details)
        self.results.rows.append(replace(row, baseline=self.baseline and self.baseline.beside(row)))

    def show(self, doing: str) -> None:
        self.results.doing = doing
        listener.get()(Progress(self.done, self.steps, doing=doing))

    def announce(self, doing: str) -> None:
        """Show a step as it begins, and count it."""
        self.show(doing)
        self.done += 1

    def note(self, *notes: str) -> None:
        self.results.notes += [
            note for note in dict.fromkeys(notes) if note not in self.results.notes
        ]


def _in_words(puzzle: Puzzle) -> dict[str, str]:
    """What its rules say, by name. One sentence stands for the base rules of a classic puzzle."""
    if puzzle.own_type or puzzle.dropped or not puzzle.normal:
        return {rule.name: rule.description for rule in puzzle.without_clues().rules}
    further = {rule.name: rule.description for rule in puzzle.further}
    return {puzzle.kind: puzzle.type.description} | further
