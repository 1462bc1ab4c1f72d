"""An answer that breaks symmetry. It is right when its boards are valid, and no class is lost."""

from dataclasses import replace

from ....solvers.outcome import Outcome
from ..evidence import Evidence
from ..examiner import Gatherer
from ..judge import Judgement, judge_alone
from ..results import Verdict
from .count import CountReferee
from .listing import AllReferee, FundamentalReferee


class UpToSymmetryReferee(AllReferee):
    """The first board of each class is judged as a list of fundamental solutions."""

    def examine(self, solver: str, outcome: Outcome, gatherer: Gatherer) -> Evidence:
        first_look = replace(gatherer.first_look(solver, self.goal, outcome), published=None)
        if judge_alone(first_look):
            return first_look
        symmetry, transcript = gatherer.puzzle.symmetry, outcome.transcript
        firsts = list(symmetry.first_of_each_class(outcome.boards))
        if transcript:  # it may well state the number that it lists, or multiply that out
            with_images = sum(len(symmetry.orbit(board)) for board in firsts)
            is_right = transcript.total in (len(outcome.boards), with_images)
            transcript = replace(transcript, total=None if is_right else transcript.total)
        classes = replace(outcome, boards=firsts, count=len(firsts), transcript=transcript)
        evidence = FundamentalReferee().examine(solver, classes, gatherer)
        return replace(evidence, boards_listed=len(outcome.boards))


class CountUpToSymmetryReferee(CountReferee):
    """A number below the total may be right, and nothing in it can show that."""

    def judge(self, evidence: Evidence) -> Judgement:
        judgement, reference = super().judge(evidence), evidence.reference
        if judgement.counterexample and reference and 0 < evidence.run.count < reference.count:
            note = "a count cannot show that every class is kept; a listing of the boards can"
            return Judgement(Verdict.INCONCLUSIVE, judgement.reference, note=note)
        return judgement
