"""A line as a label, such as "Solution 3:" or a prompt, and the data that follows it."""

import re
from functools import lru_cache
from typing import NamedTuple

from .cells import is_numeral, numbers, tokens_of

CACHED_LINES = 4096
_DIGITS = re.compile(r"\d+")
_SPACES = re.compile(r"\s+")
_COUNTER = re.compile(r"\s*+(?:#\s?\d++|\d++[.)](?=\s++(?!-?\d++\.)\S)|[\[(]\d++ ?/ ?\d++[\])])")
_MARKED = re.compile(r".*[:=→](?:\s*+\w++\))?|[^<]*>")  # but not <NA>
# A comment, a remark in brackets, a full stop, or the sum after a row.
_AFTERTHOUGHT = re.compile(
    r"\s(?:#|//)\s.*+"
    r"|\s\((?=[^()]{0,80}[a-zA-Z]{2})[^()]{0,160}+\)\W*+$"
    r"|(?<=[\d\])])\.\s*+$"
)
_ROW_SUM = re.compile(r"(?:=>?|->|→|:|(?i:sum|total)\W{0,9})\s{0,9}\d++\s*+$")
# One list that a score follows, as in "best 7 [1, 3, 0, 2] 6".
_LIST_AMID_NUMBERS = re.compile(
    r"([^\[\]]*+)(\[\s*+\d++(?:[,\s]++\d++){2,}+\s*+\])[^\[\]\d]*+\d[\d.]*+[^\[\]\d]*+"
)
# Each of these splits a line into a label and its data. They are tried in this order.
_LABELLED = (
    re.compile(r"(.*[:=→>?](?:\s*+\d++\)(?=.*\d))?)(.*+)"),  # also Queens (n=4) 2 4 1 3
    re.compile(r"([^\[(]*+)([\[(][^a-zA-Z]*[\])])[^\[(\d]*+"),  # board 3 [1, 3, 0, 2] is fine
    re.compile(r"(.{0,200}[^\W\d]\d{0,20}[\"'.)!]*+)([\s,;|].*+)"),  # r1,8,1,6
    re.compile(r"(.{0,200} .{0,200}[^\W\d]{2}\)?)(\d.*+)"),  # Enter the size8 1 6
)


class Labelled(NamedTuple):
    label: str
    data: str
    numbers: tuple[int, ...] = ()  # if the data is nothing but numbers


@lru_cache(maxsize=CACHED_LINES)
def labelled(line: str) -> Labelled:
    if counter := _COUNTER.match(line):
        rest = _split(line[counter.end() :])
        return rest._replace(label=counter[0] + rest.label)
    if "[" in line and (amid := _LIST_AMID_NUMBERS.fullmatch(line)):
        return Labelled(amid[1], amid[2], tuple(numbers(amid[2]) or ()))
    found = numbers(line)
    return _split(line) if found is None else Labelled("", line, tuple(found))


def _split(line: str) -> Labelled:
    line = _AFTERTHOUGHT.sub("", line)
    if found := numbers(line):
        return Labelled("", line, tuple(found))
    if (total := _ROW_SUM.search(line)) and len(found := numbers(line[: total.start()]) or []) > 1:
        return Labelled("", line[: total.start()], tuple(found))
    if total and (prompted := _LABELLED[0].fullmatch(line[: total.start()])):
        if len(found := numbers(prompted[2]) or []) > 2:  # Order: 8 1 6 = 15
            return Labelled(prompted[1], prompted[2], tuple(found))
    after_sign, *after_words = (pattern.fullmatch(line) for pattern in _LABELLED)
    label, data = after_sign.groups() if after_sign else ("", line)
    before, colon, last_part = label.rpartition(":")
    if label.endswith("?") and _ends_in_data(last_part):  # the question mark is a hole
        label, data = before + colon, last_part + data
    if (found := numbers(data)) is not None:
        return Labelled(label, data, tuple(found))
    for match in filter(None, after_words):
        found = numbers(match[2]) or []
        if len(found) > 1 and len(match[1]) >= len(label) and not _ends_in_data(match[1]):
            return Labelled(match[1], match[2], tuple(found))
    return Labelled(label, data)


def unmarked_end(parts: Labelled) -> str:
    """The end of the label, after the last sign that marks it as one, such as a colon."""
    start = counter.end() if (counter := _COUNTER.match(parts.label + parts.data)) else 0
    marked = _MARKED.match(parts.label, start)
    return parts.label[marked.end() if marked else start :]


def _ends_in_data(label: str) -> bool:
    """Whether this is the start of a damaged row, as in "3 x 7 9", rather than a label."""
    tokens = tokens_of(label)
    is_hole = len(tokens) == 1 and tokens[0] in ("x", "X", "None", "null", "nan", "NaN")
    return is_hole or (len(tokens) > 1 and all(map(is_numeral, tokens[:-1])))


@lru_cache(maxsize=CACHED_LINES)
def wording(text: str) -> str:
    """The text with # for each number, which is alike for "Solution 9:" and "Solution 10:"."""
    return _SPACES.sub(" ", _DIGITS.sub("#", text)).strip().lower()
