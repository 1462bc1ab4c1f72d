"""What `validate` suggests for one target: how to repeat a row, to settle it, or to go further."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...solvers.job import Task
from ...solvers.outcome import Stop
from ..answers.interpreting import Answer, Findings
from ..programs.fixed_size import way_to_other_sizes
from ..programs.plans import SizePlan, Wishes
from ..programs.programs import Program
from ..programs.targets import Target
from . import patterns
from .commands import listed, repeat_command
from .judge import Judgement
from .results import Verdict
from .runs import Settings
from .tasks import task_for


@dataclass(frozen=True)
class Adviser:
    target: Target
    program: Program | None  # None if it could not be run
    findings: Findings
    plan: SizePlan
    wishes: Wishes
    settings: Settings

    def on_the_right_sizes(self, verdicts: Mapping[int, Verdict]) -> str | None:
        if self.findings.goal is Task.CHECK:
            return patterns.in_one_size(verdicts)
        has_classes = self.plan.first[0].type.sizes.has_classes_of_orders
        return patterns.in_orders(verdicts) if has_classes else None

    def to_repeat(self, answer: Answer) -> str:
        return self._command(answer, task=task_for(self.findings.goal).name)

    def to_settle(self, answer: Answer) -> str | None:
        """A command that may give a verdict on an inconclusive answer."""
        options = answer.to_settle
        if answer.outcome.stopped_by is Stop.TIME_LIMIT:
            return replace(self, settings=self.settings.with_more_time()).to_repeat(answer)
        if options and not (self.wishes.explained and "explain" in options):
            task = task_for(self.wishes.goal).name if self.wishes.goal else None
            return self._command(answer, **({"task": task} | options))
        return None

    def on_a_fixed_size(self) -> Iterator[str]:
        if not (self.program and self.findings.is_fixed):
            return
        puzzles = {answer.puzzle.n: answer.puzzle for answer in self.findings.answers}
        at = f"at n = {listed(puzzles)}"
        yield f"{self.target.name} does not take n, so it is judged as it stands, {at}"
        n, *others = puzzles
        if not others and (way := way_to_other_sizes(self.program, n)):
            name, define = way
            command = repeat_command(puzzles[n], [Target(name)], self.settings, define=define)
            yield f"for other sizes: {command}"

    def excuse(self, n: int, judgement: Judgement) -> str | None:
        """A fault is no verdict at a size that we chose, and that the code has no room for."""
        example, bound = judgement.counterexample, self.findings.has_room_below
        if not (example and bound and n >= bound[0]):
            return None
        return (
            f"{self.target.name} fails at n = {n} ({example.fault}). That is no verdict, as the "
            f"{bound[1]} in its source may be the length of an array; --sizes {n} makes it one"
        )

    def _command(self, answer: Answer, task: str | None, **more: Any) -> str:
        kept = self.wishes.kept
        options = {
            "task": task,
            "sizes": None if self.findings.is_fixed else listed(self._sizes(answer)),
            "define": self.program.define if self.program else None,
            "trials": self.wishes.trials,
            "match": kept.pattern if kept else None,
        }
        return repeat_command(answer.puzzle, [self.target], self.settings, **(options | more))

    def _sizes(self, answer: Answer) -> list[int]:
        """With earlier calls, which may have left state, and sizes that show the notation."""
        n, transcript = answer.puzzle.n, answer.outcome.transcript
        sizes = {n, *(transcript.sizes_run if transcript else ())}
        tried = sorted({each.puzzle.n for each in self.findings.answers})
        if transcript and any(entry.n != n for entry in transcript.entries) and len(sizes) == 1:
            return tried
        if self.findings.goal not in (Task.MODEL, Task.CHECK) and n < self.plan.telling_size:
            sizes.update([size for size in tried if size >= self.plan.telling_size][:1])
        return sorted(sizes)
