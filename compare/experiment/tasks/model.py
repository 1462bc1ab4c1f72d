"""A user's CP-SAT model. It is right when it has exactly the puzzle's solutions."""

import math
from dataclasses import replace
from functools import partial

from ....models.board import Board
from ....solvers.job import Task
from ....solvers.outcome import Status
from ....solvers.proofs.findings import LEFT_OPEN, Finding, ModelClaim
from ....solvers.registry import REFERENCE
from .. import counterexamples, probes
from ..evidence import Evidence
from ..examiner import Gatherer
from ..judge import BREAKS_SYMMETRY, Judgement, judge_ending
from ..results import Counterexample, Row, Verdict
from .task import Referee

LEAST_SECONDS = 0.01  # for the comparison, if building the model has used up the time limit


class ModelReferee(Referee):
    name = "model"
    goal = Task.MODEL
    title = "the model"
    meaning = "The model must allow every valid board, and no other."
    takes_any_reference = False

    def __init__(self, claim: ModelClaim, most_seconds: float = math.inf) -> None:
        self.claim, self.most_seconds = claim, most_seconds

    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        """The comparison is the run's search: its time and its ending become the outcome's."""
        outcome, runs = evidence.run.outcome, gatherer.runs
        if outcome.model is None:
            return evidence
        runs.load(REFERENCE)
        time_left = max(runs.settings.time_limit - outcome.seconds, LEAST_SECONDS)
        time_left = min(time_left, self.most_seconds)
        arguments = (evidence.puzzle, outcome.model, time_left, self.claim)
        reply = runs.call(probes.compare_models, *arguments, seconds=time_left)
        finding, seconds = reply.value or (LEFT_OPEN, None)
        outcome = replace(outcome, count=finding.count, solve_seconds=seconds, model=None)
        if finding.result == "open":
            reason = reply.crash or "neither proved nor enumerated within the time limit"
            outcome = replace(outcome, status=Status.STOPPED, reason=reason)
        run = replace(evidence.run, outcome=outcome)
        evidence = replace(evidence, run=run, finding=finding, right_when=finding.right_when)
        if finding.result != "too loose" or finding.board is None:
            return evidence
        if violations := gatherer.in_time(partial(gatherer.checker.violations, finding.board)):
            return replace(evidence, model_violations=violations)
        if extra := gatherer.extra(finding.board):
            return replace(evidence, extra=extra)
        reason = "CP-SAT lacks a solution of this model that keeps the rules"
        outcome = replace(outcome, status=Status.STOPPED, reason=reason)
        return replace(evidence, run=replace(run, outcome=outcome), finding=LEFT_OPEN)

    def judge(self, evidence: Evidence) -> Judgement:
        finding, against = evidence.finding or LEFT_OPEN, evidence.model_solver
        if ended := judge_ending(evidence):
            return ended
        if evidence.run.outcome.status is Status.UNREADABLE:
            return Judgement(Verdict.INCONCLUSIVE, against, note=evidence.run.outcome.reason)
        if finding.result == "open":
            note = f"left open: {evidence.run.outcome.why_incomplete}"
            return Judgement(Verdict.INCONCLUSIVE, against, note=note, method=finding.method)
        if finding.result == "equal":
            return Judgement(Verdict.AGREE, against, method=finding.method)
        example = _counterexample(evidence, finding, self.claim)
        example = replace(example, message=f"{finding.result}: {example.message}")
        note = BREAKS_SYMMETRY if finding.keeps_every_class else None
        return Judgement(Verdict.DISAGREE, against, example, note, method=finding.method)

    def found(self, row: Row) -> str:
        return "refuted" if row.counterexample and row.method else row.method or ""


def _counterexample(evidence: Evidence, finding: Finding, claim: ModelClaim) -> Counterexample:
    puzzle = evidence.puzzle
    if finding.board is None:
        return Counterexample("invalid", finding.message, rule="files")
    if finding.result == "too tight":
        said = "the model rejects this valid board"
        if claim.up_to_symmetry:
            said += " and all its rotations and reflections, so its class is lost"
        return Counterexample("missing", said, Board(puzzle, finding.board))
    if evidence.extra:
        return counterexamples.extra(puzzle, evidence.extra)
    return counterexamples.invalid(puzzle, finding.board, evidence.model_violations)
