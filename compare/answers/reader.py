"""The one door to the reading of a program's output. Nothing behind it asks if a board is valid.

A run's transcript is cut into a `Passage` for each size that it is about. The passages of all the
runs are read together, under one convention, and each gives a `Claim`. Once the task is known, a
claim becomes an `Outcome`, like that of any solver.
"""

from collections.abc import Sequence
from dataclasses import replace

from ...models.found import ExplainedLine
from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status
from ..text.lines import Lines, checked_pattern, lines_of
from .account import how_read
from .channels import read_passages
from .claims import Claim, Passage
from .explaining import explain
from .notations import Notations
from .outcomes import outcome_of
from .prompts import without_endless_repeats
from .refusals import find_refusals
from .remarks import Role
from .reservations import add_reservations
from .sections import own_section, sections_of
from .tasks import infer_task, may_stop_early
from .totals import find_totals
from .traces import TRIALS, find_answers

__all__ = ["TRIALS", "Claim", "Passage", "Reader", "by_its_ending", "infer_task", "may_stop_early"]

GLANCE = 2000  # lines at each end of an output, in which an answer is looked for


class Reader:
    def __init__(self, notations: Notations, task: Task, match: str | None) -> None:
        """`task` and `match` are the user's options."""
        self.notations, self.task, self._kept = notations, task, checked_pattern(match)
        self._latest: list[Claim] = []  # as they were read, before anything was made of them

    def passage(self, puzzle: Puzzle, outcome: Outcome, was_asked_for_input: bool) -> Passage:
        """All of a run's output, taken to be about this puzzle."""
        if was_asked_for_input:
            outcome = without_endless_repeats(outcome)
        text = outcome.transcript.printed
        if outcome.status.is_a_limit:  # its last line may be cut off
            text = text[: text.rfind("\n") + 1]
        return Passage(puzzle, outcome, lines_of(text, self._kept))

    def sections(self, passage: Passage, stated: int | None = None) -> dict[int, Lines]:
        """Its lines by the size that they are about. A size may be `stated` in the source."""
        return sections_of(self.notations, passage.lines, stated)

    def own_section(self, passage: Passage) -> Passage:
        """Without what it shows of the smaller sizes."""
        return replace(passage, lines=own_section(self.notations, passage.lines, passage.puzzle.n))

    def glance(self, passage: Passage) -> Claim:
        """What the two ends of a passage say when it is read alone."""
        outcome, length = passage.outcome, GLANCE + passage.puzzle.size
        returned = outcome.transcript.returned
        if isinstance(returned, list) and len(returned) > length:
            shortened = replace(outcome.transcript, returned=returned[:GLANCE])
            outcome = replace(outcome, transcript=shortened)
        ends = replace(passage, outcome=outcome, lines=passage.lines.ends(length))
        return self._understood(read_passages([ends], self.task is Task.COUNT), False)[0]

    def claims(self, passages: Sequence[Passage], is_random: bool) -> list[Claim]:
        """What they say when they are read together. The caller may add its own doubts."""
        if not passages:
            return []
        if [id(claim.passage) for claim in self._latest] != list(map(id, passages)):
            self._latest = read_passages(passages, self.task is Task.COUNT)
        return self._understood(self._latest, is_random)

    def outcomes(
        self, claims: Sequence[Claim], is_random: bool, explained: bool
    ) -> tuple[Task, list[Outcome]]:
        """The task that the program does, and its answer in each claim."""
        add_reservations(claims, is_random)
        task = infer_task(claims, is_random) if self.task is Task.ANY else self.task
        for claim in claims:
            if claim.may_list_more and not (task is Task.ONE and claim.boards):
                claim.reserve(claim.may_list_more)
        return task, [outcome_of(c, task, _explanation(c) if explained else None) for c in claims]

    @staticmethod
    def notations_in(claims: Sequence[Claim]) -> list[str]:
        """In words."""
        telling = [claim for claim in claims if claim.n > 1] or claims
        return how_read(shown for claim in telling for shown in claim.boards)

    def _understood(self, read: list[Claim], is_random: bool) -> list[Claim]:
        claims = [Claim(each.passage, each.account, each.is_returned) for each in read]
        for claim in claims:
            find_answers(claim, is_random and self.task in (Task.ANY, Task.ONE))
        _heed_false(claims)
        find_totals(claims)
        find_refusals(claims)
        return claims


def by_its_ending(outcome: Outcome) -> Outcome:
    """For a function whose answer is not read from text, such as a model."""
    if outcome.status is Status.DECLINED:
        return Outcome(Status.DECLINED, outcome.transcript.raised)
    if outcome.status is Status.EXITED:
        return replace(outcome, status=Status.CRASHED)
    if outcome.status in (Status.WANTED_INPUT, Status.SETUP_FAILED):
        return replace(outcome, status=Status.UNREADABLE)
    return outcome


def _heed_false(claims: list[Claim]) -> None:
    """A function that returns False says that there is none, unless it lists boards anyway."""
    denying = [claim for claim in claims if claim.transcript.returned is False]
    if not any(len(claim.boards) > 1 for claim in denying):
        for claim in denying:
            claim.readings |= {shown.at: Role.TRACE for shown in claim.boards}
            claim.boards, claim.says_none = [], True


def _explanation(claim: Claim) -> list[ExplainedLine]:
    account, readings = claim.account, dict(claim.readings)
    if claim.refusal:
        refusing = (remark for remark in account.remarks if claim.refusal in account.text(remark))
        readings |= {remark.at: "a refusal" for remark in refusing}
    readings |= {shown.at: f"board {number}" for number, shown in enumerate(claim.boards, 1)}
    return explain(account, None if claim.is_returned else claim.transcript.printed, readings)
