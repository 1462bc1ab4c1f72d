"""Text to logical lines, and a line to its label and numbers."""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from .sheets import FROM_A_SHEET

BARS = "|│┃║¦"
BRACKETS = "[](){}⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"
# Labels that announce figures about boards rather than a board.
FIGURES = re.compile(
    r"sum|total|count|number of|time|second|size|order|dimension|shape|constant|nodes|steps"
    r"|anzahl|columns|rows|diagonal|^\W*n\W*$",
    re.IGNORECASE,
)

_TALLY = re.compile("found|solutions|boards|squares", re.IGNORECASE)
_PROMPT = re.compile(r"enter|input|\?", re.IGNORECASE)
_WRAPPED = re.compile(r"[\[({][^\[\](){}\n]*+\n[^\[\](){}]*+[\])}]")
_NOISE = re.compile(
    r"\b(?:np|numpy)\.\w+\(([^()]*)\)"  # np.int64(8)
    r"|,?\s?\b(?:dtype=[\w.']+|shape=\([^)]*\))"
    r"|\b(?:array|matrix|tensor|dataframe)(?=\()"
    r"|\\(?:begin|end)\{\w+\*?\}(?:\{[lcr|]*\})?|\\(?:hline|\w+rule|left|right)\b|\\\\|\$"
    r"|^\s*\[\d+,\]|\[,\d+\]|^\s*\[\d+\](?=\s+-?\d)",  # R's row, column and position labels
    re.IGNORECASE,
)
# q1=2 q2=4 q3=1, and 2-4-1-3 unless it is a date or a time
_ASSIGNMENTS = re.compile(r"\s*(?:[a-zA-Z_]+[\[(]?\d[\d,_ ]*+[\])]?\s*=\s*-?\d++[\s,;]*+)++")
_JOINED = re.compile(r"\s*+(?!\d{4}-|\d\d:\d\d:\d\d\s*$)\d+([-:])\d+(?:\1\d+)++\s*")
_MAY_BE_WRAPPED = re.compile(r"[\\$.=`-]|\[,|,\]|[\])] ?[\[(]|\]\s+\d|[a-zA-Z]\(|\d:\d")  # cheap
_BOXED_CELLS = re.compile(r"(\s*+\w*+\s*+)((?:[\[(][^\[\](),]{0,6}[\])] ?){2,}+)(\s*+\d*+\s*+)")
_SEPARATORS = re.compile(f"[\\s,;&\"'*{BARS}{re.escape(BRACKETS)}─-╿]+")
_PLAIN = re.compile(r"[+-]?\d{1,400}(?:\.\d*)?(?:[eE][+-]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?", re.ASCII)


def logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Lines with their numbers. A list that wraps is joined, and wrappers are taken off."""
    text = text.removeprefix(FROM_A_SHEET)
    if any(bracket in text for bracket in "[({"):
        text = _WRAPPED.sub(_unwrapped, text)
    number, start = 1, 0
    while start < len(text):  # in slices, to hold few strings at a time
        end = text.find("\n", start + 2**20)
        end = len(text) if end < 0 else end
        for line in text[start:end].split("\n"):
            yield number, _stripped(line)
            number += 1 + line.count("\0")
        start = end + 1


def _unwrapped(match: re.Match[str]) -> str:
    inside = match[0][1:-1]
    lines = [numbers(line.replace(":", " ")) for line in inside.split("\n") if line.strip()]
    if not lines or not all(lines):
        return match[0]
    before = match.string[max(0, match.start() - 200) : match.start()].rstrip(", \n")
    widths = {len(line or ()) for line in lines}
    nested = before.endswith(("[", "]", "(", ")", "{", "}"))
    one_list = widths == {1} or ":" in inside or max(widths) > 2 * len(lines)
    return match[0].replace("\n", "\0") if nested or one_list else match[0]


@lru_cache(maxsize=4096)
def _stripped(line: str) -> str:
    line = line.replace("\0", " ")
    if not _MAY_BE_WRAPPED.search(line):
        return line
    if line.lstrip().startswith("```"):
        return ""
    line = _NOISE.sub(lambda match: match[1] or "", line)
    if _ASSIGNMENTS.fullmatch(line):
        return " ".join(re.findall(r"=\s*(-?\d+)", line))
    if _JOINED.fullmatch(line):
        return re.sub("[-:]", " ", line)
    if boxed := _BOXED_CELLS.fullmatch(line):  # [ ][Q][ ] or [ 8][ 1][ 6]
        cells = [cell.strip() for cell in re.findall(r"[\[(](.*?)[\])]", boxed[2])]
        if not any(" " in cell for cell in cells):
            return f"{boxed[1]} |{'|'.join(cells)}| {boxed[3]}"
    return line


@lru_cache(maxsize=256)
def split_rows(line: str) -> list[str]:
    """The rows of a line such as [[8, 1], [3, 5]], [8 1; 3 5] or 8 1 / 3 5."""
    rows = re.split(r"(?<=[\])}])[\s,;]*+(?=[\[({])| / ", line)
    if len(rows) == 1 and ";" in line and not _fields(line):
        pieces = [piece for piece in line.split(";") if piece.strip()]
        if all(len(parse(piece).numbers) > 1 for piece in pieces):
            return pieces or rows
    return rows


def integer(token: str, grouped: bool = False) -> int | None:
    """A whole number as programs and spreadsheets write it: 16, 16.0, 1.6e1, 16,00 or 1.024."""
    if grouped and (match := _GROUPED.fullmatch(token)):
        return int(re.split("[.,]", token.replace(match[1], ""))[0])
    token = re.sub(r",(0+)$", r".\1", token)
    if not _PLAIN.fullmatch(token):
        return None
    number = Decimal(token)
    return int(number) if number == int(number) else None


def integers(tokens: list[str]) -> list[int | None]:
    # 1.000 is a thousand unless every number beside it has three decimals too.
    grouped = not all(re.search(r"[.,]000$", token) for token in tokens)
    return [integer(token, grouped) for token in tokens]


def _whole(tokens: list[str]) -> list[int] | None:
    found = [number for number in integers(tokens) if number is not None]
    return found if len(found) == len(tokens) else None


def _fields(line: str) -> list[int] | None:
    """The line as a table row, in whose fields a comma or a space may be part of a number."""
    delimiter = next((d for d in "\t;|&" if d in line), "," if '"' in line else " ")
    if len(line) > 100_000:
        return None
    row = next(csv.reader([line.strip()], delimiter=delimiter, skipinitialspace=True), [])
    fields = [field.strip() for field in row if field.strip()]
    if len(fields) < 2 or (delimiter == ";" and all(re.search(r"\d[, ]\d{3}", f) for f in fields)):
        return None  # 101 102 103; 104 105 106 is two rows
    return _whole(fields)


def numbers(line: str) -> list[int] | None:
    """The numbers of a line that holds nothing else; [] for a line without any."""
    if "\t" in line and " " in line and (fields := _fields(line)):
        return fields
    tokens = line.split()
    if line.isascii() and all(map(str.isdigit, tokens)) and max(map(len, tokens), default=0) < 400:
        return list(map(int, tokens))
    tokens = [token for token in _SEPARATORS.split(line) if token]
    if all(token.isascii() and token.isdigit() and len(token) < 3 for token in tokens):
        if not re.search(r"\d,0+\b(?!,)", line) or ", " in line:
            return list(map(int, tokens))
    return _fields(line) or _whole(tokens)


@dataclass(frozen=True, slots=True)
class Parsed:
    label: str
    rest: str  # what follows the label
    numbers: tuple[int, ...] = ()  # if `rest` is nothing but numbers
    damaged: bool = False  # mostly numbers, but not all


@lru_cache(maxsize=256)
def parse(line: str) -> Parsed:
    if not re.match(r"\s*\d+[.)]\s+(?!-?\d+\.)\S", line) and (found := numbers(line)) is not None:
        return Parsed("", line, tuple(found))
    line = re.sub(
        r"\s(?:#|//)\s.*|\s\([^()]{0,80}[a-zA-Z]{2}[^()]{0,80}\)\W*$|(?<=[\d\])])\.\s*$", "", line
    )
    line = re.sub(r"(?<=\d \d)(\d*)[\s,;|]+(?i:sum|total)\W+(\d+)\s*$", r"\1 = \2", line)
    label, rest = "", line
    if match := re.fullmatch(r"(.*)(?::|=>|->|=|→|>)(.*)", line):
        label, rest = match.groups()
        head, tail = numbers(label), numbers(rest)
        if head and tail and len(head) > 1 and len(tail) == 1:  # 8 1 6 = 15
            return Parsed("", label, tuple(head))
    elif match := re.fullmatch(r"(\s*(?:#\d+\b|\d+[.)](?=\s)))(.*)", line):
        label, rest = match.groups()
    if (found := numbers(rest)) is not None:
        return Parsed(label, rest, tuple(found))
    # Words without a colon: "board 3 [1, 3, 0, 2] is fine", "Row 1  8 1 6", "r1,8,1,6".
    if match := re.fullmatch(r"([^\[(]*)([\[(][^a-zA-Z]*[\])])[^\[(]*", rest):
        if len(found := numbers(match[2]) or []) > 1:
            return Parsed(label + match[1], match[2], tuple(found))
    elif match := re.fullmatch(r"(.{0,200}[^\W\d]\d{0,20}[\"']?)([\s,;|].*)", rest):
        lead = _SEPARATORS.split(match[1])
        if len(found := numbers(match[2]) or []) > 1 and not any(map(_PLAIN.fullmatch, lead)):
            return Parsed(label + match[1], match[2], tuple(found))
    tokens = [token for token in _SEPARATORS.split(rest) if token]
    numeric = sum(1 for token in tokens if _PLAIN.fullmatch(token))
    damaged = numeric >= 3 and 3 * numeric >= 2 * len(tokens) and not FIGURES.search(line)
    return Parsed(label, rest, damaged=damaged)


def states_figures(label: str) -> bool:
    """Whether the label announces sums, times or the like. A prompt may precede anything."""
    return bool(FIGURES.search(label)) and not _PROMPT.search(label)


def counts_up(column: Sequence[int | None]) -> bool:
    """Whether these are the labels 0, 1, 2, ... or 1, 2, 3, ..."""
    start = 1 if column and column[0] else 0
    return bool(column) and all(label == index for index, label in enumerate(column, start))


def sole_cells(singles: list[tuple[int, Parsed]], bare_totals: bool) -> list[tuple[int, int]]:
    """The (line, number) of each board of size 1, which looks just like a counter or a total."""
    enclosed = [(at, p) for at, p in singles if re.search(f"[\\[({{{BARS}]", p.rest)]
    bare = [(at, p) for at, p in singles if not p.label]
    named = [
        (at, p) for at, p in singles if not states_figures(p.label) and not _TALLY.search(p.label)
    ]
    chosen = [(at, p.numbers[0]) for at, p in enclosed or bare or named]
    if bare_totals and not enclosed and len(chosen) > 1:
        total = max((entry for entry in chosen if entry[1] == len(chosen) - 1), default=None)
        chosen = [entry for entry in chosen if entry != total]
    return chosen
