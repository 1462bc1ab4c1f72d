"""A text as the notations see it, with each row of a board on a line of its own.

First `logical_lines` joins a list that was wrapped, and takes off what libraries and markup put
round numbers. Then a line that holds several rows, such as [[8, 1, 6], [3, 5, 7], [4, 9, 2]], is
cut into them. BREAK follows where the brackets show that a group of rows has ended.
"""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from ...models.errors import BadInput
from .cells import NO_VALUE, numbers, table_row, tokens_of
from .labels import CACHED_LINES, labelled
from .tables import FROM_A_SHEET

BREAK = "\0"
SHORTEST_DIGIT_BOARD = 4  # "2413" is a board, but "8", "1", "6" are cells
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
_TWO_INDICES = re.compile(r"(?<=\w)\[(\d++)\]\[(\d++)\](?=\s*+[=:])")  # x[0][1] is not two lists
# 2-4-1-3, unless it is a date or a time
_JOINED = re.compile(r"\s*+(?!\d{4}-|\d\d:\d\d:\d\d\s*$)\d++(->|[-:])\d++(?:\1\d++)++\1?\s*+")
_BOXED_CELLS = re.compile(r"(\s*+\w*+\s*+)((?:[\[(][^\[\](),/]{0,6}+[\])] ?){2,}+)(\s*+\d*+\s*+)")
_MAY_BE_WRAPPED = re.compile(r"[\\$.=`-]|\[,|,\]|[\])] ?[\[(]|\]\s++\d|[a-zA-Z]\(|\d:\d")  # cheap
_MAY_HOLD_ROWS = re.compile(r"[\])};/'\"Q]")  # cheap
_BETWEEN_LISTS = re.compile(r"(?<=[\])}])[\s,;]*+(?:->\s*+)?(?=[\[({])| / ")
_CLOSES_GROUP = re.compile(r"[\])}][\s,]*+[\])}][\s,;]*+$")
_STRING = re.compile(r"'([^']*+)'|\"([^\"]*+)\"")
_LIST_OF_STRINGS = re.compile(
    r"([^'\"]*)[\[(]\s*+((?:(?:'[^']*+'|\"[^\"]*+\")[\s,]*+){2,}+)[\])]\W*+"
)
_PAIRS = re.compile(  # 0,1 1,3 2,0 or 0-1, 1-3, 2-0
    r"(?:\s*+\d++(?:,\d++(?:[\s;]|$)|(?:->?|:)\d++(?:[\s;,]|$))){3,}+[\s.]*+"
)


@dataclass(frozen=True)
class Lines:
    texts: list[str] = field(default_factory=list)
    origins: array = field(default_factory=lambda: array("I"))  # the number of each one's line
    unit: str = "line"  # or "item", where the text stands for a list that a function returned
    kept: re.Pattern[str] | None = None  # what a line had to match to be among them

    def extend(self, numbered: Iterable[tuple[int, str]]) -> "Lines":
        for number, line in numbered:
            for row in _pieces(line):
                self.texts.append(row)
                self.origins.append(number)
        return self

    def ends(self, length: int) -> "Lines":
        """So many lines from the start, and so many from the end."""
        if len(self.texts) <= 2 * length:
            return self
        texts = [*self.texts[:length], BREAK, *self.texts[-length:]]
        return replace(
            self, texts=texts, origins=self.origins[: length + 1] + self.origins[-length:]
        )

    def line_number(self, at: int) -> int | None:
        return self.origins[at] if self.unit == "line" else None

    def place(self, at: int) -> str:
        return f"{self.unit} {self.origins[at]}"


def lines_of(text: str, kept: re.Pattern[str] | None = None) -> Lines:
    """With `kept`, only the lines that match it; or only its first group, if it has one.

    A pattern that starts with (?s) is matched once, against the whole text.
    """
    if kept is None:
        return Lines().extend(logical_lines(text))
    if kept.flags & re.DOTALL:
        match = kept.search(text)
        start, end = match.span(1 if kept.groups else 0) if match else (0, 0)
        skipped = text.count("\n", 0, max(start, 0))
        rows = logical_lines(text[start:end])
        return Lines(kept=kept).extend((skipped + number, row) for number, row in rows)
    lines = Lines(kept=kept)
    for number, line in enumerate(text.split("\n"), 1):
        if match := kept.search(line):
            part = (match[1] or "") if kept.groups else line
            lines.extend((number, row) for _, row in logical_lines(part))
    return lines


def checked_pattern(match: str | None) -> re.Pattern[str] | None:
    try:
        return None if match is None else re.compile(match)
    except (re.error, TypeError) as error:
        raise BadInput(f"--match: {match!r} is not a regular expression: {error}") from None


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
    line = _TWO_INDICES.sub(r"[\1,\2]", line)
    if _JOINED.fullmatch(line):
        return re.sub("[-:>]", " ", line)
    if boxed := _BOXED_CELLS.fullmatch(line):  # [ ][Q][ ] or [ 8][ 1][ 6]
        cells = [cell.strip() for cell in re.findall(r"[\[(](.*?)[\])]", boxed[2])]
        if not any(" " in cell for cell in cells):
            return f"{boxed[1]} |{'|'.join(cells)}| {boxed[3]}"
    return line


def split_rows(line: str) -> list[str]:
    """The rows of a line such as [[8, 1], [3, 5]], [8 1; 3 5] or 8 1 / 3 5."""
    rows = _BETWEEN_LISTS.split(line)
    if len(rows) == 1 and ";" in line and not table_row(line):
        pieces = [piece for piece in line.split(";") if piece.strip()]
        if all(len(labelled(piece).numbers) > 1 for piece in pieces):
            return pieces or rows
    return rows


@lru_cache(maxsize=CACHED_LINES)
def _pieces(line: str) -> tuple[str, ...]:
    if _PAIRS.fullmatch(line) and not re.fullmatch(r"(?:\d++,0++;?)++", line):  # not 8,0;1,0;6,0
        line = re.sub(r"(\d++)\D{1,2}?(\d++)", r"(\1, \2)", line)
    if not _MAY_HOLD_ROWS.search(line):
        return (line,)
    pieces = []
    rows = split_rows(line)
    for row in rows:
        strings = _rows_in_a_list(row)
        pieces += [*strings, BREAK] if strings else [row]
        if not strings and _CLOSES_GROUP.search(row):
            pieces.append(BREAK)
    return tuple(pieces)


def _rows_in_a_list(line: str) -> list[str]:
    """The rows of ['.Q..', '...Q', ...], which Java, Go and C++ print without the quotes."""
    if listed := _LIST_OF_STRINGS.fullmatch(line):
        strings = [single or double for single, double in _STRING.findall(listed[2])]
        return [listed[1], *strings] if are_rows(strings) else []
    label, data, _ = labelled(line) if "Q" in line else ("", "", ())
    words = tokens_of(data) if "*" not in data else data.strip("[], ").replace(",", " ").split()
    if len(words) > 1 and all(len(word) == len(words) and "Q" in word for word in words):
        return [label, *words] if not re.search("[a-wyz2-9]", data) else []
    return []


def are_rows(strings: list[str]) -> bool:
    """Whether each of these strings is a row or a board, rather than one cell."""

    def is_cell(text: str) -> bool:
        is_number = bool(re.fullmatch(r"-?[\d.,]*\d\.?", text))
        if is_number:
            return len(text) < SHORTEST_DIGIT_BOARD or not text.isdigit()
        return len(text) < 2 or text in NO_VALUE or len(text) == 2 < len(strings)

    return not any(is_cell(text.strip()) and len(text) != len(strings) for text in strings)
