"""`validate`: a target is surveyed, the evidence on its answers is gathered, and rows are made."""

from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Any

from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status, Stop, Transcript
from ..answers.interpreting import Answer, Findings
from ..programs.errors import NoConstant, TargetError
from ..programs.plans import SizePlan, Wishes
from ..programs.programs import Program, program_for
from ..programs.questions import put_boards_to, take_model_of
from ..programs.survey import Survey
from ..programs.targets import Target
from ..programs.worker import Worker
from .advice import Adviser
from .evidence import Evidence
from .examiner import Gatherer
from .harness import Harness
from .judge import Judgement, fault_of_reference
from .results import Verdict
from .tasks import Referee, task_for

# Of the trials at one size, the first with the earliest of these verdicts speaks for them all.
SPEAKING_ORDER = (Verdict.DISAGREE, Verdict.AGREE, Verdict.INCONCLUSIVE, Verdict.DECLINED)


@dataclass(frozen=True)
class Judged:
    """One size of one target."""

    answer: Answer
    evidence: Evidence
    judgement: Judgement
    verdicts: list[Verdict]  # of its trials

    @property
    def n(self) -> int:
        return self.answer.puzzle.n


class Validator:
    def __init__(
        self, harness: Harness, plan: SizePlan, wishes: Wishes, define: str | None
    ) -> None:
        self.harness, self.plan, self.wishes, self.define = harness, plan, wishes, define
        self.gatherer = cache(lambda puzzle: Gatherer(puzzle, harness.runs))
        self._with_faulty_reference: dict[Referee, list[Evidence]] = {}

    def validate(self, targets: list[Target]) -> None:
        """A target that cannot be run is bad input when it is alone, and otherwise gets a row."""
        for target in targets:
            try:
                with Worker() as worker:
                    self.validate_program(target, self._program(target, worker, len(targets) == 1))
            except TargetError as error:
                if len(targets) == 1:
                    raise
                outcome = Outcome(
                    Status.STOPPED, str(error), transcript=Transcript(), failure=Stop.SETUP
                )
                answers = [Answer(self.plan.first[0], outcome)]
                self._add_rows(target, None, Findings(self.wishes.goal or Task.ONE, answers))
            self.harness.done += 1
        for task, gathered in self._with_faulty_reference.items():
            self.harness.add_faulty_references(gathered, task)

    def _program(self, target: Target, worker: Worker, is_alone: bool) -> Program:
        try:
            return program_for(target, worker, self.define, self.wishes.goal)
        except NoConstant as reason:
            if is_alone:
                raise
            self.harness.note(f"{reason}, so it is run as it stands")
            return program_for(target, worker, None, self.wishes.goal)

    def validate_program(self, target: Target, program: Program) -> None:
        puzzles, wishes = self.plan.first, self.wishes
        if wishes.goal is Task.CHECK:
            self.harness.show("looking for near misses")
            boards = {puzzle: self.gatherer(puzzle).test_boards for puzzle in puzzles}
            self._add_rows(target, program, put_boards_to(program, boards, wishes))
        elif wishes.goal is Task.MODEL:
            for puzzle in puzzles:
                self._add_rows(target, program, take_model_of(program, puzzle, wishes))
        else:
            self._add_rows(target, program, self._findings(target, program))

    def _findings(self, target: Target, program: Program) -> Findings:
        survey = Survey(program, self.plan, self.wishes, self.harness.show)
        try:
            survey.conduct()
        except KeyboardInterrupt:  # so that the finished runs are not lost
            doing = self.harness.results.doing
            self._add_rows(target, program, survey.findings())
            self.harness.results.doing = doing
            raise
        return survey.findings()

    def _add_rows(self, target: Target, program: Program | None, findings: Findings) -> None:
        task = task_for(findings.goal, self.harness.settings.up_to_symmetry)
        settings = replace(self.harness.settings, seed=self.wishes.seed)
        adviser = Adviser(target, program, findings, self.plan, self.wishes, settings)
        self.harness.note(*findings.notes, *adviser.on_a_fixed_size())
        judged: list[Judged] = []
        try:
            for _, trials in groupby(findings.answers, key=lambda answer: answer.puzzle.n):
                one_size = self._judged(target, task, list(trials))
                is_right_so_far = not any(each.judgement.counterexample for each in judged)
                if is_right_so_far and (excuse := adviser.excuse(one_size.n, one_size.judgement)):
                    self.harness.note(excuse)
                    break
                judged.append(one_size)
        finally:
            self._report(judged, task, adviser)

    def _judged(self, target: Target, task: Referee, trials: list[Answer]) -> Judged:
        self.harness.show(f"{target.name}: judging n = {trials[0].puzzle.n}")
        gatherer = self.gatherer(trials[0].puzzle)
        gathered = [task.examine(target.name, answer.outcome, gatherer) for answer in trials]
        judgements = list(map(task.verdict_on, gathered))
        verdicts = [judgement.verdict for judgement in judgements]
        speaker = verdicts.index(min(verdicts, key=SPEAKING_ORDER.index))
        return Judged(trials[speaker], gathered[speaker], judgements[speaker], verdicts)

    def _report(self, judged: list[Judged], task: Referee, adviser: Adviser) -> None:
        verdicts = {each.n: each.judgement.verdict for each in judged}
        hint = adviser.on_the_right_sizes(verdicts)
        for each in _with_patterns_that_hold(judged):
            details: dict[str, Any] = {"explanation": each.answer.explanation}
            details["seed"] = self.wishes.seed
            if self.wishes.trials and adviser.program:
                details["trials"] = len(each.verdicts)
                details["successes"] = each.verdicts.count(Verdict.AGREE)
            if each.judgement.verdict == Verdict.INCONCLUSIVE:
                details["to_settle"] = adviser.to_settle(each.answer)
            judgement, command = each.judgement.with_pattern(hint), adviser.to_repeat(each.answer)
            self.harness.add_row(each.evidence, task, judgement, command, **details)
            if fault_of_reference(each.evidence):
                self._with_faulty_reference.setdefault(task, []).append(each.evidence)
        doubtful = [each.answer for each in judged if verdicts[each.n] == Verdict.INCONCLUSIVE]
        if doubtful and Verdict.DISAGREE not in verdicts.values():
            if command := adviser.to_settle(doubtful[0]):
                self.harness.note(f"to settle n = {doubtful[0].puzzle.n}, try: {command}")


def _with_patterns_that_hold(judged: list[Judged]) -> list[Judged]:
    """One board of two fits many a pattern. The largest size with the same fault tells which."""
    examples = [each.judgement.counterexample for each in judged]
    largest = {example.kind: example for example in examples if example}
    revised = []
    for each, example in zip(judged, examples):
        if example and example.kind in ("missing", "count") and each.evidence.run.count == 1:
            example = replace(example, pattern=largest[example.kind].pattern)
        revised.append(replace(each, judgement=replace(each.judgement, counterexample=example)))
    return revised
