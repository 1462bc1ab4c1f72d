"""Every solution, or one of each class. It is right when none is invalid, repeated or missing."""

from dataclasses import replace

from ....solvers.job import Task
from ..evidence import Evidence
from ..examiner import Gatherer
from ..judge import Judgement, judge_alone, judge_comparison, with_stated_total, with_symmetry_hint
from .task import Referee


class AllReferee(Referee):
    name = "all"
    goal = Task.ALL
    title = "all solutions"
    meaning = "Every solution must be listed, and none twice."
    counted = "solutions"

    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        if judge_alone(evidence):
            return evidence
        evidence = gatherer.with_differences(gatherer.with_reference(evidence))
        if self.goal.classes:
            return evidence
        return replace(evidence, keeps_every_class=gatherer.keeps_every_class(evidence))

    def judge(self, evidence: Evidence) -> Judgement:
        return with_symmetry_hint(with_stated_total(judge_comparison(evidence), evidence), evidence)


class FundamentalReferee(AllReferee):
    """The same, with boards compared by their class."""

    name = "fundamental"
    goal = Task.FUNDAMENTAL
    title = "fundamental solutions"
    meaning = "Of solutions that are turned or mirrored copies of each other, one must be listed."
    counted = "fundamental"
