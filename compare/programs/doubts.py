"""The doubts that only watching a program can raise: about its input, and about its luck."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...models.terms import Clues
from ...solvers.job import Task
from ...solvers.outcome import LEAVE_OUT, Status
from ..answers.reader import Claim, Doubt
from .runner import Runner

TRIALS = 20  # that are suggested for a random search
WANTS_THE_CLUES = "it reads more than n, and was not given the clues"
AS_A_COMPLETER = {"task": Task.COMPLETE}
CUT_SHORT = (Status.WANTED_INPUT, Status.SETUP_FAILED)


@dataclass
class Conduct:
    """What its runs have shown."""

    runner: Runner
    sizes_are_given: bool
    may_be_fixed: bool
    own_sizes: list[int] = field(default_factory=list)  # if it ignores n
    varies: bool = False  # with what it is given, though it has a size of its own
    is_random: bool = False
    questions: int = 0  # the most that it has put at a terminal, where n was a usual size

    @property
    def is_fixed(self) -> bool:
        """Whether it is judged at its own sizes."""
        return bool(self.own_sizes) and not self.sizes_are_given


def add_doubts(
    claims: Sequence[Claim], seen: Conduct, telling_size: int, trials: int | None
) -> None:
    answered = [claim for claim in claims if claim.has_answer and claim.n >= telling_size]
    asks_more = any(len(c.outcome.transcript.prompts) > 1 for c in answered or claims)
    is_ever_right = any(claim.seems_right for claim in answered)
    misused = _how_it_may_be_misused(claims, seen, asks_more)
    # A board that is given in just the words of a right one is meant as an answer too.
    frames = [c.frame for c in answered if c.seems_right and len(c.page.shapes) == 1]
    for claim in claims:
        has_crashed = claim.outcome.status is Status.CRASHED
        if has_crashed and not claim.outcome.transcript.raised:
            claim.reservation = None  # however its output is read
        is_a_try = claim.may_be_a_try and not (claim.boards and frames and claim.frame in frames)
        way_out = LEAVE_OUT if len(answered) > 1 and not (has_crashed or claim.boards) else {}
        if claim.refusal and (asks_more or not (answered or seen.sizes_are_given)):
            why = misused if asks_more else "it answers at no real size"
            claim.hold_back(f"it says {claim.refusal!r}, but {why}", **way_out)
            claim.refusal = None
        if claim.outcome.status in CUT_SHORT and claim.boards and claim.seems_right:
            claim.reserve(f"it was cut short ({claim.outcome.reason})")
        if seen.questions > 1 and claim.passage.puzzle.clues != Clues():
            claim.doubt = claim.reservation = Doubt(WANTS_THE_CLUES, AS_A_COMPLETER)
        elif misused:
            claim.reserve(misused, **way_out)
        if (seen.is_random or seen.varies or trials) and not has_crashed and is_a_try:
            retry = {"trials": TRIALS} if is_ever_right and not trials else {}
            claim.reserve("a random search may give up, or show its tries", **retry)
        if not (answered or claim.has_answer or has_crashed) and _may_answer_unseen(claim, seen):
            claim.reserve("it never gives an answer in a form that we know")
        claim.is_out_of_reach = _is_out_of_reach(claim, answered, seen)


def _how_it_may_be_misused(claims: Sequence[Claim], seen: Conduct, asks_more: bool) -> str | None:
    boards = [(claim, board) for claim in claims if claim.n > 1 for board in claim.boards[:1]]
    reads = any(claim.outcome.transcript.prompts for claim in claims)
    if asks_more:
        return "it was given n for each of its questions, and may want something else"
    if seen.is_fixed and seen.varies and reads:
        return "what it reads is not its size, and it may want something else"
    if seen.is_fixed and len(seen.own_sizes) > 1 and boards:
        # A board that is ill formed at its own size may be a part of a larger one.
        whole = [(c, b) for c, b in boards if b.is_well_formed or c.n == seen.own_sizes[-1]]
        is_any_invalid = not all(claim.seems_valid(board) for claim, board in whole)
        return None if is_any_invalid else "its lines may belong to another of its sizes"
    is_counting = any(claim.total and claim.n > 1 and claim.seems_right for claim in claims)
    fitting = sum(board.n == claim.n for claim, board in boards)
    if seen.runner.is_picked and not (is_counting or 2 * fitting > len(boards)):
        return "the function that was called may not be the one that is meant"
    if seen.is_fixed or seen.runner.is_function:
        return None
    if (boards or seen.own_sizes) and not fitting:
        return "what it is given does not seem to be its size"
    is_evident = reads or boards or is_counting or seen.sizes_are_given or not seen.may_be_fixed
    return None if is_evident else "nothing shows that it takes n"


def _may_answer_unseen(claim: Claim, seen: Conduct) -> bool:
    """As in a picture, in a file, or in a variable."""
    if not seen.runner.is_function:
        return not claim.says_none
    printed = list(filter(str.strip, claim.passage.lines.texts))
    says_more = claim.outcome.transcript.returned is True or len(printed) > 1
    return says_more and not claim.says_none


def _is_out_of_reach(claim: Claim, answered: list[Claim], seen: Conduct) -> bool:
    """Having no answer is no verdict where a search need not arrive, or cannot end."""
    finished = [each.n for each in answered if not each.outcome.status.is_a_limit]
    if seen.sizes_are_given or seen.is_fixed or not finished:
        return False
    is_large = claim.n > claim.passage.puzzle.type.sizes.searched_up_to
    if not claim.outcome.status.is_a_limit:
        return seen.is_random and is_large and not claim.has_answer
    return (is_large and claim.n > max(finished)) or (seen.is_random and claim.solutions == 0)
