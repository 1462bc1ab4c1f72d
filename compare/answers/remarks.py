"""What a line is, once no notation has taken it as part of a board."""

import re
from enum import StrEnum
from functools import lru_cache

from ..text.cells import (
    EMPTY_MARKS,
    NO_VALUE,
    QUEEN_MARKS,
    is_file_header,
    is_numeral,
    split_cells,
    tokens_of,
)
from ..text.labels import CACHED_LINES, labelled, wording
from ..text.lines import BREAK
from . import words
from .figures import LONGEST_STATEMENT, is_counter, is_counter_wording

FEWEST_CELLS = 3  # on a line that is taken for data; two numbers may be a size and a total
LONGEST_MARK = 2  # characters


class Role(StrEnum):
    BLANK = "blank"
    PROSE = "prose"
    COUNTER = "the number of a board"
    SUMS = "the sums of a board"
    TRACE = "a trace"
    NONE = "a claim that there is no solution"
    DOUBT = "not understood"


def role_of(line: str) -> Role:
    role = _role_by_wording(wording(line[:LONGEST_STATEMENT]))
    if role is Role.COUNTER and "#" in line and not is_counter(line):  # a row such as ooo#
        role = Role.PROSE
    is_another_number = role is Role.NONE and "-" in line and re.search(r"-(?!1\b)\d", line)
    if role in (Role.PROSE, Role.NONE) and _looks_like_data(line):
        return Role.DOUBT
    return Role.PROSE if is_another_number else role


def is_trace(said: str) -> bool:
    """Whether this wording announces a step on the way. "Solved at step 9" does not."""
    if words.NOT_YET.search(said):
        return True
    return bool(words.TRACE.search(said)) and not words.ANSWER.search(said)


def names_other_data(label: str) -> bool:
    """Whether the label announces sums, times or the like. A prompt may precede anything."""
    said = wording(label)
    return bool(words.MEASURE.search(said)) and not words.PROMPT.search(said)


@lru_cache(maxsize=CACHED_LINES)
def _role_by_wording(said: str) -> Role:
    if not said or said == BREAK:
        return Role.BLANK
    if is_trace(said):
        return Role.TRACE
    if is_counter_wording(said):
        return Role.COUNTER
    is_list_of_nothing = len(set(tokens_of(said))) == 1 < len(tokens_of(said))
    return Role.NONE if words.NONE.search(said) and not is_list_of_nothing else Role.PROSE


@lru_cache(maxsize=CACHED_LINES)
def _looks_like_data(line: str) -> bool:
    """Whether a line that was not read may be a board, or a part of one."""
    label, data, _ = labelled(line)
    if names_other_data(label) or re.search(r"\d ?[+*] ?\d[^=]*=", line[:LONGEST_STATEMENT]):
        return False
    if is_file_header(split_cells(data)):
        return False
    tokens = tokens_of(re.sub(r"\b(\d++) ?[x×] ?\1\b", "", data))
    cells = [token for token in tokens if _is_cell(token)]
    if any(map(_is_row_with_a_queen, tokens)):
        return not any(len(token) > LONGEST_MARK and token.isalpha() for token in tokens[1:])
    is_rule = len(set(cells)) == 1 and not cells[0].isalnum()
    return len(cells) >= FEWEST_CELLS and 4 * len(cells) >= 3 * len(tokens) and not is_rule


def _is_cell(token: str) -> bool:
    if is_numeral(token):
        return not re.search(r"\.\d*[1-9]", token)
    is_square = bool(re.fullmatch(r"[a-zA-Z]{1,2}\d++", token))
    is_word = token.isalpha() and len(token) > 1 and not token.isupper()
    is_mark = len(token) <= LONGEST_MARK and not is_word
    return is_square or is_mark or token in NO_VALUE or token in EMPTY_MARKS | QUEEN_MARKS


def _is_row_with_a_queen(token: str) -> bool:
    return bool(re.fullmatch(r"[\W_0xXoO]*+[Q♛♕][\W_0xXoOQ]*+", token))
