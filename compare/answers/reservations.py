"""Reasons why a fault in a run would be no proof: it may be ours, or mere bad luck."""

import re
from collections.abc import Sequence

from ...solvers.outcome import Status
from .claims import Claim
from .figures import after_prompt
from .remarks import Role, names_other_data
from .traces import TRIALS

FEWEST_PARTS = 4  # numbers or lines, of output that may hold a board
LINES_LOOKED_AT = 1000


def add_reservations(claims: Sequence[Claim], is_random: bool) -> None:
    is_ever_answered = any(claim.has_answer for claim in claims)
    is_never_read = not is_ever_answered and any(map(_may_hold_a_board, claims))
    for claim in claims:
        status = claim.outcome.status
        is_silent = not (claim.has_answer or claim.says_none or status is Status.CRASHED)
        if status in (Status.WANTED_INPUT, Status.SETUP_FAILED):
            claim.may_list_more = f"it was cut short ({claim.outcome.reason})"
        if is_silent and is_never_read:
            claim.reserve("its output may hold boards in a form that we do not know")
        if is_silent and claim.n == 1 and _ends_in_a_cell(claim):
            claim.reserve("a board of size 1 is hard to tell from other output")
        if is_random and not claim.has_answer and status is not Status.CRASHED:
            claim.reserve("a random search may give up", trials=TRIALS)


def _unread_lines(claim: Claim) -> list[str]:
    account = claim.account
    remarks = account.with_role(Role.PROSE, Role.COUNTER)[-LINES_LOOKED_AT:]
    texts = (after_prompt(account.text(remark)) for remark in remarks)
    return [text for text in texts if not names_other_data(text)]


def _may_hold_a_board(claim: Claim) -> bool:
    lines = _unread_lines(claim)
    numbers = sum(len(re.findall(r"\d+", line)) for line in lines)
    return bool(claim.doubts) or max(numbers, len(lines)) >= max(claim.n, FEWEST_PARTS)


def _ends_in_a_cell(claim: Claim) -> bool:
    return any(re.search(r"[\dQ]\W{0,9}$|^\W{1,9}$", line) for line in _unread_lines(claim))
