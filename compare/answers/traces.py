"""Tells the boards that a run gives as its answer from those that it shows on the way."""

from itertools import pairwise

from ..text.cells import counts_up
from ..text.labels import labelled, wording
from . import words
from .account import Account, Remark, Shown
from .claims import Claim
from .figures import Meaning, figures_in
from .headings import Heading, headings_of
from .remarks import Role, is_trace
from .views import second_views

FIRST_STEP = 3  # pieces; the first board of a trace has no more, as shorter lists are not read
BARE_VALUES = ("none", "false", "null", "nil", "[]", "()", "{}")
CLOSING_LINES = 3  # after a board, which may say how good it is
TRIALS = 20  # that are suggested for a randomised program


def find_answers(claim: Claim, is_random: bool) -> None:
    """Sets the claim's boards and doubts, and whether it ends by saying that there is none."""
    shown = claim.account.boards
    claim.doubts = claim.account.with_role(Role.DOUBT)
    if claim.outcome.status.is_a_limit:  # it was cut off anywhere
        last = len(claim.account.lines.texts) - 1
        shown = shown[:-1] if shown and shown[-1].filled and shown[-1].end >= last else shown
        claim.doubts = [doubt for doubt in claim.doubts if doubt.end < last]
    if len(shown) == 1 and _is_empty(shown[0]):  # many programs show it where there is no solution
        claim.says_none, claim.readings[shown[0].at] = True, Role.NONE
        return
    claim.boards = shown if claim.is_returned else _without_traces(claim, shown, is_random)
    _pass_over_preliminaries(claim)
    if _ends_in_denial(claim):
        claim.boards, claim.doubts, claim.says_none = [], [], True
    if len(claim.boards) < len(shown):
        kept = {board.at for board in claim.boards}
        claim.readings = {b.at: Role.TRACE for b in shown if b.at not in kept} | claim.readings


def _without_traces(claim: Claim, shown: list[Shown], is_random: bool) -> list[Shown]:
    if not shown:
        return []
    headings = headings_of(claim.account)
    whole = shown
    if not _is_exact(shown[0]):
        whole = _without_other_data(_without_steps(shown, claim.n), claim.n)
    boards = [board for board in whole if not headings[board.at].is_trace]
    if not boards:
        return _last_step(claim, whole)
    views = {view.at for view in second_views(boards) or _shown_again(boards, headings)}
    claim.readings |= dict.fromkeys(views, "a board that is shown again")
    boards = [board for board in boards if board.at not in views]
    answers = {heading for heading in set(headings.values()) if heading.is_answer}
    announced = [board for board in boards if headings[board.at] in answers]
    if len(announced) == 1 and announced[0] is boards[-1]:
        boards = announced
    typical = [board for board in whole if board.is_typical and board.at not in views]
    if len(typical) > len(boards):
        claim.may_list_more = "some of its boards were taken for steps on the way"
    if is_random:
        return _of_a_random_search(claim, boards, announced)
    if _are_cut_from_a_table(boards):
        claim.reserve("some of its boards may only be lines of a table")
    if len({headings[board.at].words for board in boards}) > 1 and len(announced) < len(boards):
        claim.reserve("its boards stand under different headings, so some may be no answers")
    return boards


def _are_cut_from_a_table(boards: list[Shown]) -> bool:
    """Whether the first ones, which are not typical, run on without the gap that the last has."""
    if len(boards) < 3 or boards[0].end == boards[0].at + 1 or boards[0].is_typical:
        return False
    return boards[0].end == boards[1].at and boards[-2].end < boards[-1].at


def _last_step(claim: Claim, steps: list[Shown]) -> list[Shown]:
    """Where every board is a step, the last may be the answer, unless a result follows it."""
    account = claim.account
    end = account.boards[-1].end
    if any(_is_a_result(account, remark) for remark in account.remarks if remark.at >= end):
        return []
    claim.reserve("it shows steps on the way, and no board that is given as its answer")
    return steps[-1:] if steps and steps[-1].is_typical else []


def _is_a_result(account: Account, remark: Remark) -> bool:
    text = account.text(remark)
    if remark.role is Role.NONE or text.strip().isdigit() or words.VAGUE_NONE.search(wording(text)):
        return True
    return any(f.meaning is Meaning.SOLUTIONS or f.value == 0 for f in figures_in(text))


def _pass_over_preliminaries(claim: Claim) -> None:
    """A SAT solver's clauses are no boards, and nor are lists of numbers before a first drawing."""
    lines, first = claim.account.lines, next(iter(claim.boards), None)
    if claim.is_returned:
        return
    lists = {doubt.at for doubt in claim.doubts if labelled(lines.texts[doubt.at]).numbers}
    remarks = claim.account.remarks if lists else []
    negated = (r for r in remarks if min(labelled(lines.texts[r.at]).numbers, default=0) < -1)
    with_clauses = {lines.origins[remark.at] for remark in negated}
    passed = {at for at in lists if lines.origins[at] in with_clauses}
    if first and first.end > first.at + 1:
        for doubt in (each for each in claim.doubts if each.at < first.at and each.at in lists):
            length = len(labelled(lines.texts[doubt.at]).numbers)
            if not (doubt.is_damaged and _is_near(length, claim.n)):
                passed.add(doubt.at)
    claim.readings |= dict.fromkeys(passed, Role.TRACE)
    claim.doubts = [doubt for doubt in claim.doubts if doubt.at not in passed]


def _without_steps(shown: list[Shown], n: int) -> list[Shown]:
    """Without the board that a search starts from, and those that fill up one piece at a time."""

    def filled(board: Shown) -> int | None:
        return board.board.n if board.board.n < n and board.filled is None else board.filled

    if len(shown) > 1 and _is_empty(shown[0]):
        shown = shown[1:]
    if len(shown) == 2 and counts_up(shown[0].board.cells or ()):
        return shown[1:]
    steps = [count for count in map(filled, shown) if count is not None]
    goes_in_steps = all(later <= earlier + 1 for earlier, later in pairwise(steps))
    if len(set(steps)) > 1 and steps[0] <= FIRST_STEP and goes_in_steps:
        return [board for board in shown if filled(board) is None]
    return shown


def _without_other_data(shown: list[Shown], n: int) -> list[Shown]:
    """Beside a board of the right size, numbers of quite another shape are working data."""
    if not any(board.board.n == n and board.is_typical for board in shown):
        return shown
    return [board for board in shown if board.is_typical or _is_near(board.board.n, n)]


def _is_near(size: int, n: int) -> bool:
    return abs(size - n) <= 1


def _is_exact(shown: Shown) -> bool:
    """Then any board may be a solution, however empty or orderly it looks."""
    return shown.notation is not None and shown.notation.is_exact


def _is_empty(shown: Shown) -> bool:
    cells = shown.board.cells or ()
    is_untouched = len(cells) > 1 and len(set(cells)) == 1 and cells[0] < 0
    return shown.filled == 0 or (is_untouched and not _is_exact(shown))


def _shown_again(boards: list[Shown], headings: dict[int, Heading]) -> list[Shown]:
    """The board that the last one repeats under words of its own, as in "Best: ..."."""
    *earlier, last = boards
    if any(headings[board.at] == headings[last.at] for board in earlier):
        return []
    alike = [board for board in earlier if board.board.cells == last.board.cells]
    return alike if len(alike) == 1 and last.board.cells else []


def _of_a_random_search(claim: Claim, boards: list[Shown], announced: list[Shown]) -> list[Shown]:
    """It may show what it has tried, and may end with the best that it has found."""
    texts = claim.account.lines.texts
    last = boards[-1]
    heading = "" if last.label or is_trace(last.heading) else last.heading
    last_words = wording(" ".join([heading, *texts[last.at : last.end + CLOSING_LINES]]))
    if words.SCORE.search(last_words) or words.VAGUE_NONE.search(last_words):
        claim.reserve("it may only be showing the best board that it found", trials=TRIALS)
        return boards[-1:]
    if len(announced) == len(boards) or len(boards) == 1:
        return boards
    claim.reserve("a random search may show boards that are no answers", trials=TRIALS)
    return boards[-1:]


def _ends_in_denial(claim: Claim) -> bool:
    """Whether, after its last board, it says in words or by its value that there is none."""
    account, returned = claim.account, claim.transcript.returned
    if claim.is_returned:
        is_flagged = isinstance(returned, tuple) and any(item is False for item in returned)
        return is_flagged or (not account.boards and bool(account.with_role(Role.NONE)))
    if not claim.boards:
        return False  # its words are weighed with those of the other sizes
    denials, start = account.with_role(Role.NONE), claim.boards[-1].end
    if not any(board.is_typical or board.board.n == claim.n for board in claim.boards):
        prose = account.with_role(Role.PROSE)
        denials += [r for r in prose if words.VAGUE_NONE.search(wording(account.text(r)))]
    usual = {wording(account.text(remark)) for remark in denials if remark.at < start}
    last = (wording(account.text(remark)) for remark in denials if remark.at >= start)
    return any(said not in usual and said not in BARE_VALUES for said in last)
