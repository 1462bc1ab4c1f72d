"""Takes off what libraries and markup put round numbers, and joins a list that was wrapped."""

import re
from collections.abc import Iterator
from functools import lru_cache

from .labels import CACHED_LINES
from .numbers import numbers
from .tables import FROM_A_SHEET

SLICE = 2**20  # characters that are split into lines at a time
JOINT = "\0"  # stands for a line break inside a list
LOOK_BEHIND = 200  # characters before a list, in which the bracket of an outer one is looked for

_WRAPPED = re.compile(r"[\[({][^\[\](){}\n]*+\n[^\[\](){}]*+[\])}]")
_NOISE = re.compile(
    r"\b(?:np|numpy)\.\w++\(([^()]*+)\)"  # np.int64(8)
    r"|,?\s?\b(?:dtype=[\w.']++|shape=\([^()]*+\))"
    r"|\b(?:array|matrix|tensor|dataframe)(?=\()|\barray\dd\((?:\d++\.\.\d++, ?)++"
    r"|\\(?:begin|end)\{\w++\*?\}(?:\{[lcr|]*+\})?|\\(?:hline|\w+rule|left|right)\b|\\\\"
    r"|^\s*+\$++(?=\s*+[\\\d])|(?<=[\d}])\$++\s*+$|^\$\$$"  # LaTeX
    r"|^\s*+\[\d++,\]|\[,\d++\]|^\s*+\[\d++\](?=\s++-?\d++\s++-?\d)",  # R's labels
    re.IGNORECASE,
)
# 2-4-1-3, unless it is a date or a time
_JOINED = re.compile(r"\s*+(?!\d{4}-|\d\d:\d\d:\d\d\s*$)\d++([-:])\d++(?:\1\d++)++\s*+")
_BOXED_CELLS = re.compile(r"(\s*+\w*+\s*+)((?:[\[(][^\[\](),/]{0,6}+[\])] ?){2,}+)(\s*+\d*+\s*+)")
_MAY_BE_WRAPPED = re.compile(r"[\\$.=`-]|\[,|,\]|[\])] ?[\[(]|\]\s++\d|[a-zA-Z]\(|\d:\d")  # cheap


def logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines with their numbers."""
    text = text.removeprefix(FROM_A_SHEET)
    if any(bracket in text for bracket in "[({"):
        text = _WRAPPED.sub(_joined, text)
    number, start = 1, 0
    while start < len(text):
        end = text.find("\n", start + SLICE)
        end = len(text) if end < 0 else end
        for line in text[start:end].split("\n"):
            yield number, _unwrapped(line)
            number += 1 + line.count(JOINT)
        start = end + 1


def _joined(match: re.Match[str]) -> str:
    """A bracket that spans lines holds either one list or the rows of a grid."""
    inside = match[0][1:-1]
    lines = [line.strip() for line in inside.split("\n") if line.strip()]
    rows = [numbers(line) for line in lines]
    if not all(rows):
        is_list = all(line.endswith(",") and re.search("['\":=]", line) for line in lines[:-1])
    else:
        before = match.string[max(0, match.start() - LOOK_BEHIND) : match.start()].rstrip(", \n")
        widest = max((len(row or ()) for row in rows), default=0)
        is_nested = before.endswith(tuple("[](){}"))
        is_list = is_nested or widest == 1 or widest > 2 * len(rows)
    return match[0].replace("\n", JOINT) if is_list and lines else match[0]


@lru_cache(maxsize=CACHED_LINES)
def _unwrapped(line: str) -> str:
    line = line.replace(JOINT, " ")
    if not _MAY_BE_WRAPPED.search(line):
        return line
    if line.lstrip().startswith("```"):
        return ""
    line = _NOISE.sub(lambda match: match[1] or "", line)
    if _JOINED.fullmatch(line):
        return re.sub("[-:]", " ", line)
    if boxed := _BOXED_CELLS.fullmatch(line):  # [ ][Q][ ] or [ 8][ 1][ 6]
        cells = [cell.strip() for cell in re.findall(r"[\[(](.*?)[\])]", boxed[2])]
        if not any(" " in cell for cell in cells):
            return f"{boxed[1]} |{'|'.join(cells)}| {boxed[3]}"
    return line
