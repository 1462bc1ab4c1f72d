"""The words that announce each board of a run, and whether they announce a step on the way."""

import re
from functools import cache, partial
from typing import NamedTuple

from ..text.labels import wording
from . import words
from .account import Account
from .figures import after_prompt
from .remarks import is_trace


class Heading(NamedTuple):
    words: str  # as a wording
    is_trace: bool = False

    @property
    def is_answer(self) -> bool:
        return not self.is_trace and bool(words.ANSWER.search(self.words))


def headings_of(account: Account) -> dict[int, Heading]:
    """By each board's index. A heading holds until the next, unless it announces one step."""
    after_the_last = account.lines.texts[account.boards[-1].end :]
    footers = {wording(after_prompt(text)) for text in after_the_last}
    headings, current = {}, Heading("")
    above, before = cache(partial(_above, footers=footers)), cache(_before)
    for board in account.boards:
        if board.heading:
            current = above(board.heading)
        elif current.is_trace and not words.POPULATION.search(current.words):
            current = Heading("")
        headings[board.at] = before(board.label) or current
    return headings


def _before(label: str) -> Heading | None:
    said = _bare(label)
    return Heading(said, is_trace(said)) if any(map(str.isalpha, said)) else None


def _above(line: str, footers: set[str]) -> Heading:
    said = _bare(line)
    if said in footers:
        return Heading("")
    has_its_own_list = re.search(r"#\W{1,3}#\W{1,3}#|[\[({]#[\])}]", said)
    if is_trace(said) and words.STATE.search(said) and not has_its_own_list:
        return Heading(said, is_trace=True)
    return Heading("" if is_trace(said) else said)


def _bare(said: str) -> str:
    """Without a prompt before it, and alike for "1st" and "2nd"."""
    return re.sub(r"#(?:st|nd|rd|th)\b", "#", after_prompt(said)).strip()
