"""The ways to write one list of numbers. The list may then be ranks, a flat square, or bits."""

import re
from collections.abc import Callable
from functools import lru_cache
from math import isqrt
from typing import NamedTuple, TypeAlias

from ...text.cells import NO_VALUE, integer, tokens_of
from ...text.labels import CACHED_LINES, Labelled, labelled, wording
from ...text.lines import SHORTEST_DIGIT_BOARD, Lines
from ..remarks import names_other_data
from .notation import Fit, row_of_numbers

FEWEST_NAMES = 2
TRUTH = {"true": 1, "false": 0}

_ASSIGNMENT = re.compile(
    r"""[\s,;{\[]*+['"]?(?P<name>[^\W\d]{0,20}+)[ \[(]?(?P<indices>\d++(?:[,_\]\[ ]{1,3}\d++)?)?
    [\])]?['"]?\s*+(?:=>?|:|->)\s*+(?P<value>-?\d{1,9}+(?:\.0)?|true|false)(?![\w.])[\s,;}\]]*+""",
    re.VERBOSE | re.IGNORECASE,
)
_INDEX_LIMIT = 9  # digits

Key: TypeAlias = tuple[str, tuple[int, ...]]  # a variable's name and its indices


class Listed(NamedTuple):
    end: int
    values: tuple[int | None, ...]  # None for a hole
    label: str
    fit: Fit  # of a list that is written so, if nothing else speaks for it


# From the lines, an index and the length that is expected, if one is.
Sequence: TypeAlias = Callable[[Lines, int, int | None], Listed | None]


def on_one_line(lines: Lines, at: int, length: int | None) -> Listed | None:
    """2 4 1 3, or [1, 3, None, None]."""
    label, data, values = labelled(lines.texts[at])
    if not values and any(word in data for word in NO_VALUE):
        tokens = tokens_of(data)
        if all(token in NO_VALUE or integer(token) is not None for token in tokens):
            values = tuple(map(integer, tokens))
    return Listed(at + 1, values, label, Fit.LIKELY) if len(values) > 1 else None


def as_digits(lines: Lines, at: int, length: int | None) -> Listed | None:
    """2413."""
    label, data, values = labelled(lines.texts[at])
    digits = data.strip(" \t'\",[]")
    if len(values) != 1 or not digits.isdigit():
        return None
    if len(digits) != (length or max(len(digits), SHORTEST_DIGIT_BOARD)) or names_other_data(label):
        return None
    return Listed(at + 1, tuple(map(int, digits)), label, Fit.POSSIBLE)


def one_to_a_line(lines: Lines, at: int, length: int | None) -> Listed | None:
    """A number on each line, with no other such line before or after them."""

    def number_at(index: int) -> int | None:
        if not 0 <= index < len(lines.texts):
            return None
        label, _, values = labelled(lines.texts[index])
        return values[0] if len(values) == 1 and (not label or index == at) else None

    values = []
    while number_at(at - 1) is None and (value := number_at(at + len(values))) is not None:
        values.append(value)
    if len(values) < 2 or len(values) != (length or len(values)):
        return None
    return Listed(at + len(values), tuple(values), labelled(lines.texts[at]).label, Fit.POSSIBLE)


def by_name(lines: Lines, at: int, length: int | None) -> Listed | None:
    """q[0] = 1, q[1] = 3, or {0: 1, 1: 3}, in any order: the values in the order of their names."""
    end, named, label = assignments(lines, at, length)
    if len(named) < FEWEST_NAMES:
        return None
    fit = Fit.LIKELY if end == at + 1 and len(named) == (length or len(named)) else Fit.POSSIBLE
    return Listed(end, tuple(named[key] for key in sorted(named)), label, fit)


def as_literals(lines: Lines, at: int, length: int | None) -> Listed | None:
    """A SAT solver's model, -1 2 -3 -4, as bits. Variables past the length are helpers."""
    label, _, literals = labelled(lines.texts[at])
    literals = literals[:-1] if literals[-1:] == (0,) else literals
    length = length or isqrt(len(literals)) ** 2
    if length < SHORTEST_DIGIT_BOARD or len(literals) < length or min(literals) > 0:
        return None
    if any(abs(literal) != variable for variable, literal in enumerate(literals, 1)):
        return None
    bits = tuple(1 if literal > 0 else 0 for literal in literals[:length])
    return Listed(at + 1, bits, label, Fit.LIKELY)


def counted_row(written: Sequence, text: str) -> Labelled | None:
    """Names and literals say themselves where they belong."""
    return row_of_numbers(text) if written in (on_one_line, as_digits) else None


def assignments(lines: Lines, at: int, most: int | None) -> tuple[int, dict[Key, int], str]:
    """The end, the values by variable and the label of the assignments that start here."""
    label, first = _assignments_in(lines.texts[at])
    named, end = dict(first), at + 1
    while first and end < len(lines.texts) and len(named) < (most or len(named) + 1):
        its_label, more = _assignments_in(lines.texts[end])
        if not more or its_label or named.keys() & more.keys():
            break
        if not _one_family([next(iter(first)), next(iter(more))]):
            break
        named |= more
        end += 1
    return end, named, label


@lru_cache(maxsize=CACHED_LINES)
def _assignments_in(line: str) -> tuple[str, dict[Key, int]]:
    """The label and the assignments of a line that holds nothing else."""
    label_ends = (
        max(0, line.replace("{", "[").find("[")),  # Model: {0: 1, 1: 3}
        line.partition("=")[0].rfind(":") + 1,  # Enter n: Solution 1: q[0] = 1
        line.find(":") + 1,
    )
    for start in dict.fromkeys((0, *label_ends)):
        named, position = {}, start
        while match := _ASSIGNMENT.match(line, position):
            indices = re.findall(rf"\d{{1,{_INDEX_LIMIT}}}", match["indices"] or "")
            value = TRUTH.get(match["value"].lower())
            key = (match["name"].lower(), tuple(map(int, indices)))
            named[key] = int(float(match["value"])) if value is None else value
            position = match.end()
        if position == len(line) and _one_family(list(named)):
            return line[:start], named
    return "", {}


def _one_family(keys: list[Key]) -> bool:
    """Whether the names are those of one array, or the letters a, b, c, with or without digits."""
    names = {wording(name) for name, _ in keys}
    depths = {len(indices) for _, indices in keys}
    are_letters = all(len(name) == 1 for name in names)
    return len(depths) == 1 and (are_letters or (len(names) == 1 and depths != {0}))
