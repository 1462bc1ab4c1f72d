"""The number of solutions. It is right when it equals the reference's and the published one."""

from ....solvers.job import Task
from ..evidence import Evidence
from ..examiner import Gatherer
from ..judge import Judgement, judge_alone, judge_comparison
from .task import Referee


class CountReferee(Referee):
    name = "count"
    goal = Task.COUNT
    title = "the number of solutions"
    meaning = "The number of solutions must be right."
    counted = "solutions"

    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        if judge_alone(evidence):
            return evidence
        return gatherer.with_a_witness_for_its_count(gatherer.with_reference(evidence))

    def judge(self, evidence: Evidence) -> Judgement:
        return judge_comparison(evidence)
