"""Reads all the runs of one program together, and says what it answered at each size."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ...solvers.outcome import Outcome
from ..experiment.results import ExplainedLine
from ..programs.errors import TargetError
from ..programs.outputs import Ending
from ..programs.plans import Wishes
from ..programs.programs import Program
from ..programs.runner import Runner
from .account import how_read
from .channels import read_runs
from .claims import Claim, Run
from .explaining import explain
from .outcomes import outcome_of
from .refusals import find_refusals
from .remarks import Role
from .reservations import add_reservations
from .tasks import infer_goal
from .totals import find_totals
from .traces import TRIALS, find_answers


@dataclass(frozen=True)
class Answer:
    puzzle: Puzzle
    outcome: Outcome
    to_settle: dict[str, Any] = field(default_factory=dict)  # options, should it be inconclusive
    explanation: list[ExplainedLine] | None = None


@dataclass(frozen=True)
class Findings:
    goal: Task
    answers: list[Answer]  # by size, and at one size by trial
    notes: list[str] = field(default_factory=list)
    is_fixed: bool = False  # whether the program ignores n
    # A size past the defaults from which on an array may be too short, and the length of that.
    has_room_below: tuple[int, int] | None = None


def claims_of(runs: Sequence[Run], goal: Task | None, is_random: bool) -> list[Claim]:
    claims = read_runs(runs, wants_count=goal is Task.COUNT)
    for claim in claims:
        find_answers(claim, is_random and goal in (None, Task.ONE))
    _heed_false(claims)
    find_totals(claims)
    find_refusals(claims)
    return claims


def _heed_false(claims: list[Claim]) -> None:
    """A function that returns False says that there is none, unless it lists boards anyway."""
    lists_all_the_same = any(c.output.returned is False and len(c.boards) > 1 for c in claims)
    for claim in claims:
        if claim.output.returned is False and not lists_all_the_same:
            claim.readings |= {shown.at: Role.TRACE for shown in claim.boards}
            claim.boards, claim.says_none = [], True


def findings_of(
    claims: Sequence[Claim], program: Program, runner: Runner, wishes: Wishes, is_random: bool
) -> Findings:
    """Raises TargetError if it never answers because something is missing on this machine."""
    lacking = [claim.output for claim in claims if claim.output.ending is Ending.UNEQUIPPED]
    if lacking and not any(claim.has_answer for claim in claims):
        raise TargetError(f"{program.name} cannot run here: {lacking[0].reason}")
    add_reservations(claims, runner, is_random)
    goal = wishes.goal or infer_goal(claims, is_random)
    answers = [_answer(claim, goal, wishes.explained) for claim in claims]
    notes = [*program.notes, *runner.notes]
    telling = [claim for claim in claims if claim.n > 1] or claims
    if notations := how_read(shown for claim in telling for shown in claim.boards):
        notes.append(f"{program.name} was read as: {'; '.join(notations)}")
    notes += [f"{program.name} {note}" for answer in answers for note in answer.outcome.notes]
    if is_random and not wishes.trials:
        notes.append(f"{program.name} uses random numbers; --trials {TRIALS} gives a success rate")
    return Findings(goal, answers, notes)


def _answer(claim: Claim, goal: Task, explained: bool) -> Answer:
    if claim.may_list_more and not (goal is Task.ONE and claim.boards):
        claim.reserve(claim.may_list_more)
    to_settle = claim.reservation.options if claim.reservation else {"explain": True}
    if claim.output.ending is Ending.GAVE_A_MODEL:
        to_settle = {"task": "model"}
    explanation = _explanation(claim) if explained else None
    return Answer(claim.run.puzzle, outcome_of(claim, goal), to_settle, explanation)


def _explanation(claim: Claim) -> list[ExplainedLine]:
    account, readings = claim.account, dict(claim.readings)
    if claim.refusal:
        refusing = (remark for remark in account.remarks if claim.refusal in account.text(remark))
        readings |= {remark.at: "a refusal" for remark in refusing}
    readings |= {shown.at: f"board {number}" for number, shown in enumerate(claim.boards, 1)}
    return explain(account, None if claim.is_returned else claim.output.printed, readings)
