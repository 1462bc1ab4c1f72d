"""Every solution, or one of each class. It is right when none is invalid, repeated or missing."""

from ...solvers.jobs import Goal
from ..evidence import Evidence
from ..gathering import Gatherer
from ..judge import Judgement, judge_alone, judge_comparison, with_stated_total
from .task import Task


class AllTask(Task):
    name = "all"
    goal = Goal.ALL
    title = "all solutions"
    counted = "solutions"

    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        if judge_alone(evidence):
            return evidence
        return gatherer.with_differences(gatherer.with_reference(evidence))

    def judge(self, evidence: Evidence) -> Judgement:
        return with_stated_total(judge_comparison(evidence), evidence)


class FundamentalTask(AllTask):
    """The same, with boards compared by their class."""

    name = "fundamental"
    goal = Goal.CLASSES
    title = "fundamental solutions"
    counted = "fundamental"
