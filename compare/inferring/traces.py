"""Tells the boards that a run gives as its answer from those that it shows on the way."""

import re
from collections import defaultdict
from itertools import pairwise

from ..reading import words
from ..reading.account import Shown
from ..reading.figures import Meaning, figures_in
from ..reading.labels import labelled, wording
from ..reading.numbers import counts_up
from ..reading.remarks import Role, is_trace
from ..reading.views import second_views
from ..running.outputs import Ending
from .claims import Claim

FIRST_STEP = 3  # pieces; the first board of a trace has no more, as shorter lists are not read
BARE_VALUES = ("none", "false", "null", "nil", "[]", "()", "{}")
TRIALS = 20  # that are suggested for a randomised program


def find_answers(claim: Claim, is_random: bool) -> None:
    """Sets the claim's boards and doubts, and whether it ends by saying that there is none."""
    shown = claim.account.boards
    claim.doubts = claim.account.with_role(Role.DOUBT)
    if claim.output.ending is Ending.STOPPED:  # it was cut off anywhere
        last = len(claim.account.lines.texts) - 1
        shown = shown[:-1] if shown and shown[-1].filled and shown[-1].end >= last else shown
        claim.doubts = [doubt for doubt in claim.doubts if doubt.end < last]
    if len(shown) == 1 and _is_empty(shown[0]):  # many programs show it where there is no solution
        claim.says_none, claim.readings[shown[0].at] = True, Role.NONE
        return
    claim.boards = shown if claim.is_returned else _without_traces(claim, shown, is_random)
    _pass_over_preliminaries(claim)
    if _ends_in_denial(claim):
        claim.boards, claim.says_none = [], True
    if len(claim.boards) < len(shown):
        kept = {board.at for board in claim.boards}
        claim.readings = {b.at: Role.TRACE for b in shown if b.at not in kept} | claim.readings


def _without_traces(claim: Claim, shown: list[Shown], is_random: bool) -> list[Shown]:
    if not shown:
        return []
    context = _contexts(claim, shown)
    boards = _without_steps(shown, claim.n)
    if boards and all(is_trace(context[board.at]) for board in boards):
        if _ends_in_a_total(claim):
            return []
        claim.reserve("every board that it shows is announced as a step on the way")
        return boards[-1:]
    boards = [board for board in boards if not is_trace(context[board.at])]
    if not boards:
        claim.reserve("it shows unfinished boards only")
    views = {view.at for view in second_views(boards) or _shown_again(boards, context)}
    claim.readings |= dict.fromkeys(views, "a board that is shown again")
    boards = [board for board in boards if board.at not in views]
    announced = [board for board in boards if words.ANSWER.search(context[board.at])]
    if len(announced) == 1 and announced[0] is boards[-1]:
        boards = announced
    if is_random and boards:
        return _of_a_random_search(claim, boards, announced)
    if len({context[board.at] for board in boards}) > 1 and len(announced) < len(boards):
        claim.reserve("its boards stand under different headings, so some may be no answers")
    return boards


def _ends_in_a_total(claim: Claim) -> bool:
    last = claim.account.remarks[-1:]
    if not last or last[0].at < claim.account.boards[-1].end:
        return False
    text = claim.account.text(last[0])
    return text.strip().isdigit() or any(f.meaning is Meaning.SOLUTIONS for f in figures_in(text))


def _pass_over_preliminaries(claim: Claim) -> None:
    """Lists of numbers before the first drawing, such as a SAT solver's clauses, are no boards."""
    first = claim.boards[0] if claim.boards and not claim.is_returned else None
    if first and first.end > first.at + 1:
        texts = claim.account.lines.texts
        early = [doubt for doubt in claim.doubts if doubt.at < first.at and not doubt.is_damaged]
        lists = {doubt.at for doubt in early if labelled(texts[doubt.at]).numbers}
        claim.readings |= dict.fromkeys(lists, Role.TRACE)
        claim.doubts = [doubt for doubt in claim.doubts if doubt.at not in lists]


def _contexts(claim: Claim, shown: list[Shown]) -> dict[int, str]:
    """The words that announce each board, by its index. A heading holds until the next one."""
    footers = {wording(text) for text in claim.account.lines.texts[shown[-1].end :]}
    context, heading = {}, ""
    for board in shown:
        if board.heading and (board.heading not in footers or is_trace(board.heading)):
            heading = re.sub(r"#(?:st|nd|rd|th)\b", "#", board.heading)
        elif board.heading or (board is shown[-1] and is_trace(heading)):
            heading = ""
        has_own_words = any(map(str.isalpha, board.label)) and not words.PROMPT.search(board.label)
        context[board.at] = board.label if has_own_words else heading
    return context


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


def _is_empty(shown: Shown) -> bool:
    cells = shown.board.cells or ()
    is_untouched = len(cells) > 1 and len(set(cells)) == 1 and cells[0] < 0
    return shown.filled == 0 or is_untouched


def _shown_again(boards: list[Shown], context: dict[int, str]) -> list[Shown]:
    """The last board, if it is an earlier one under words of its own, as in "Best: ..."."""
    under: dict[str, list[Shown]] = defaultdict(list)
    for board in boards:
        under[context[board.at]].append(board)
    if len(under) < 2 or len(under[context[boards[-1].at]]) > 1:
        return []
    last = boards[-1].board
    alike = [board for board in boards[:-1] if last.cells and board.board.cells == last.cells]
    return alike if len(alike) == 1 else []


def _of_a_random_search(claim: Claim, boards: list[Shown], announced: list[Shown]) -> list[Shown]:
    """It may show what it has tried, and may end with the best that it has found."""
    texts = claim.account.lines.texts
    last_words = wording(" ".join(texts[max(0, boards[-1].at - 1) : boards[-1].end + 3]))
    if words.SCORE.search(last_words) or words.VAGUE_NONE.search(last_words):
        claim.reserve("it may only be showing the best board that it found", trials=TRIALS)
        return boards[-1:]
    if len(announced) == len(boards) or len(boards) == 1:
        return boards
    claim.reserve("a random search may show boards that are no answers", trials=TRIALS)
    return boards[-1:]


def _ends_in_denial(claim: Claim) -> bool:
    """Whether, after its last board, it says in words or by its value that there is none."""
    account, returned = claim.account, claim.output.returned
    if claim.is_returned:
        is_flagged = isinstance(returned, tuple) and any(item is False for item in returned)
        return is_flagged or (not account.boards and bool(account.with_role(Role.NONE)))
    if not claim.boards:
        return False  # its words are weighed with those of the other sizes
    denials = account.with_role(Role.NONE)
    start = claim.boards[-1].end
    usual = {wording(account.text(remark)) for remark in denials if remark.at < start}
    last = (wording(account.text(remark)) for remark in denials if remark.at >= start)
    return any(said not in usual and said not in BARE_VALUES for said in last)
