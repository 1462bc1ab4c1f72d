"""The words that announce each board of a run, and whether they announce a step on the way."""

import re
from typing import NamedTuple

from ..reading import words
from ..reading.account import Account, Shown
from ..reading.figures import after_prompt
from ..reading.labels import wording
from ..reading.remarks import is_trace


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
    for board in account.boards:
        if board.heading:
            current = _above(board, footers)
        elif current.is_trace and not words.POPULATION.search(current.words):
            current = Heading("")
        label = _bare(board.label)
        headings[board.at] = Heading(label, is_trace(label)) if _has_words(label) else current
    return headings


def _above(board: Shown, footers: set[str]) -> Heading:
    said = _bare(board.heading)
    has_its_own_list = re.search(r"#\W{1,3}#\W{1,3}#|[\[({]#[\])}]", said)
    if is_trace(said) and words.STATE.search(said) and not has_its_own_list:
        return Heading(said, is_trace=True)
    return Heading("" if said in footers or is_trace(said) else said)


def _bare(said: str) -> str:
    """Without a prompt before it, and alike for "1st" and "2nd"."""
    return re.sub(r"#(?:st|nd|rd|th)\b", "#", after_prompt(said)).strip()


def _has_words(said: str) -> bool:
    return any(map(str.isalpha, said))
