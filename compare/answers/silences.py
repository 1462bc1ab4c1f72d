"""What a run without an answer means: that there is no solution, or that it declines the size.

Only its own words count, which are those that it does not also print beside its answers. The sizes
that it declines are an end of the range, or a class of orders. A hole is a missing answer.
"""

import re
from collections.abc import Sequence

from ...solvers.outcome import LEAVE_OUT, Status
from ..text.errors import quoted
from ..text.labels import wording
from ..text.lines import BREAK
from . import words
from .claims import Claim
from .totals import LONGEST_STATEMENT, figures_in

LINES_AT_EACH_END = 40
ENDED = (Status.COMPLETE, Status.EXITED, Status.DECLINED, Status.WANTED_INPUT)


def weigh_silences(claims: Sequence[Claim], telling_size: int) -> None:
    answered = [c for c in claims if (c.boards or c.total) and c.n >= telling_size]
    templates = [set(map(wording, lines_said(claim))) for claim in answered]
    sometimes = set[str]().union(*templates)
    always = sometimes.intersection(*templates) if len(answered) > 1 else set()
    for claim in claims:
        said = lines_said(claim)
        own = [
            line for line in said if wording(line) not in (always if claim.boards else sometimes)
        ]
        _heed_a_denial(claim, len(answered))
        if not claim.seems_right and len(claims) > 1:
            terms = [*claim.outcome.transcript.prompts, *(s for s in said if s not in own)]
            has_another_size = any(board.n != claim.n for board in claim.boards[:1])
            on_orders = filter(words.names_orders, own)
            objections = (line for line in on_orders if has_another_size or words.objects(line))
            claim.refusal = _excluding(claim, terms) or next(objections, None)
        if not (claim.refusal or claim.has_answer):
            _weigh(claim, own, answered)


def lines_said(claim: Claim) -> list[str]:
    transcript, page = claim.outcome.transcript, claim.page
    if transcript.raised:
        return [transcript.raised]
    ends = sorted({*page.prose[:LINES_AT_EACH_END], *page.prose[-LINES_AT_EACH_END:]})
    said = [page.lines.texts[at] for at in ends]
    said += claim.passage.lines.texts[:LINES_AT_EACH_END] if claim.is_returned else []
    if claim.outcome.status is not Status.CRASHED:
        said += transcript.errors.split("\n", LINES_AT_EACH_END)[:LINES_AT_EACH_END]
    return [text[:LONGEST_STATEMENT].strip() for text in said if text.strip(f" \t{BREAK}")]


def _heed_a_denial(claim: Claim, answered_sizes: int) -> None:
    """Boards are no answer if it goes on to say that there is none, in words or by its value."""
    returned, page, boards = claim.outcome.transcript.returned, claim.page, claim.boards
    if returned is False or (isinstance(returned, tuple) and any(v is False for v in returned)):
        lists_anyway = len(boards) > 1 or len(boards) == claim.solutions == 1
        claim.says_none = not lists_anyway
    elif boards and not claim.is_returned:
        said = {at: wording(page.lines.texts[at]) for at in page.prose[-LINES_AT_EACH_END:]}
        last = set(said.values()) - {text for at, text in said.items() if at < boards[-1].end}
        claim.says_none = any(map(words.NONE.search, last))
        if claim.says_none and claim.seems_right and answered_sizes < 2:
            claim.reserve("it shows a board, so its denial may be about something else")
        if not claim.seems_right and any(map(words.NEGATION.search, [*last, boards[-1].heading])):
            claim.says_none |= claim.solutions == 0
            claim.reserve("it may be saying that this board is no solution")
    claim.boards = [] if claim.says_none else boards


def _excluding(claim: Claim, terms: list[str]) -> str | None:
    """The line in which it says beforehand that it takes other sizes only."""
    said, n = "\n".join(terms), claim.n
    odd, even = words.ODD.search(said.lower()), words.EVEN.search(said.lower())
    if claim.passage.puzzle.type.sizes.has_classes_of_orders and not (odd and even):
        step = 4 if re.search(r"(?i)doubly|(?:of|by) 4", said) else 2
        is_even = n % 4 == 2 if "singly" in said.lower() else n % step == 0
        if (odd and n % 2 == 0) or (even and not is_even):
            return next(filter(words.names_orders, said.split("\n")), said).strip()
    question = next(iter(claim.outcome.transcript.prompts), "").strip().split("\n")[-1]
    bounds = [int(digits) for digits in re.findall(r"\d{1,9}", question)]
    if not (bounds and words.BOUND.search(question.lower())):
        return None
    is_strict = bool(re.search(r"[<>](?! ?=)|than(?! or)", question))
    is_below = min(bounds) <= words.LOWER_BOUND and n < min(bounds) + is_strict
    is_above = max(bounds) > words.LOWER_BOUND and n > max(bounds) - is_strict
    return question if is_below or is_above else None


def _weigh(claim: Claim, lines: list[str], answered: list[Claim]) -> None:
    n, status = claim.n, claim.outcome.status
    if status not in ENDED and not claim.outcome.transcript.raised:
        return
    peers = [each.n for each in answered]
    if claim.passage.puzzle.type.sizes.has_classes_of_orders:  # odd, multiples of 4, and the rest
        peers = [size for size in peers if (size - n) % (2 if n % 2 else 4) == 0]
    is_a_class = bool(answered and not peers)
    is_a_hole = min(peers, default=n) < n < max(peers, default=n)
    asks_again = status is Status.WANTED_INPUT and any(c.outcome.complete for c in answered)
    own = [line for line in lines if any(map(str.isalpha, line))]
    refusal = next((line for line in reversed(own) if words.REFUSAL.search(line.lower())), None)
    has_figures = any(f.value != n or not f.is_size for line in lines for f in figures_in(line))
    if is_a_class and (orders := next(filter(words.names_orders, own), None)):
        claim.refusal = orders
    elif claim.says_none or any(map(words.denies, lines)):
        claim.says_none = True
        if refusal and not is_a_hole:
            claim.reserve(f"it may mean {quoted(refusal)} as a refusal of this size", **LEAVE_OUT)
    elif not is_a_hole and (
        refusal or status is Status.DECLINED or asks_again or (own and is_a_class)
    ):
        claim.refusal = refusal or next(reversed(own), "it asks for another size")
    elif has_figures or (n == 1 and lines != own):
        claim.reserve("its output may hold an answer, in a form that we do not know")
    elif is_a_hole:
        claim.says_none = bool(own)
    elif own and answered:
        claim.reserve(f"it is not clear what it means by {quoted(own[-1])}", **LEAVE_OUT)
    elif is_a_class or status is Status.EXITED:
        claim.reserve("it may not be meant for this size", **LEAVE_OUT)
