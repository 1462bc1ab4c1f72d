"""A task pairs a goal for the solvers with a way to gather evidence and a way to judge it."""

from abc import ABC, abstractmethod
from dataclasses import replace

from ....solvers.clock import OutOfTime
from ....solvers.errors import Failure
from ....solvers.job import Task
from ....solvers.outcome import Outcome
from ..evidence import Evidence
from ..examiner import Gatherer, unchecked
from ..judge import Judgement, with_orientation_hint, with_reservation
from ..results import Row, Verdict


class Referee(ABC):
    name: str  # as --task and the results spell it
    goal: Task
    title: str
    meaning: str  # what it takes to agree, for a reader of the report
    counted: str | None = None  # what its rows' counts are the number of, if they are totals
    takes_any_reference = True

    @abstractmethod
    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        """Add whatever `judge` needs beyond the first look at an answer."""

    @abstractmethod
    def judge(self, evidence: Evidence) -> Judgement:
        """A pure function of the evidence."""

    def examine(self, solver: str, outcome: Outcome, gatherer: Gatherer) -> Evidence:
        """All the evidence on one answer."""
        evidence = gatherer.first_look(solver, self.goal, outcome)
        try:
            evidence = self.gather(evidence, gatherer)
        except (OutOfTime, Failure) as error:
            return replace(evidence, run=replace(evidence.run, outcome=unchecked(outcome, error)))
        if _may_be_turned(evidence) and self.judge(evidence).counterexample:
            return replace(evidence, right_when=self._right_when(evidence, gatherer))
        return evidence

    def verdict_on(self, evidence: Evidence) -> Judgement:
        return with_reservation(with_orientation_hint(self.judge(evidence), evidence), evidence)

    def found(self, row: Row) -> str:
        """What a row of this task found, in a word or a number."""
        if row.count is None:
            return ""
        if row.complete:
            return f"{row.count:,}"
        return f"at least {row.count:,}" if row.count else "unknown"

    def _right_when(self, evidence: Evidence, gatherer: Gatherer) -> str | None:
        """The symmetry under which a rejected answer would be right."""
        symmetry, run = evidence.puzzle.symmetry, evidence.run
        images = zip(*map(symmetry.images, run.outcome.boards))
        for name, boards in list(zip(symmetry.names, images))[1:]:
            if None not in boards:
                turned = replace(run.outcome, boards=boards, transcript=None)
                if self.judge(self.examine(run.solver, turned, gatherer)).verdict == Verdict.AGREE:
                    return name
        return None


def _may_be_turned(evidence: Evidence) -> bool:
    """Whether these are a user's well-formed boards, for a puzzle in which orientation matters."""
    puzzle, outcome = evidence.puzzle, evidence.run.outcome
    if puzzle.symmetric or not (outcome.transcript and outcome.complete and outcome.boards):
        return False
    all_read = len(outcome.boards) == len(outcome.transcript.entries)
    return all_read and not any(map(puzzle.outside_domain, outcome.boards))
