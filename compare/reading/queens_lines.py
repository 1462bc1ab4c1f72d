"""What one line of text says about queens."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from ...models.queens.notation import file_number, parse_square
from ...models.terms import Square
from .drawn import (
    QUEEN_MARKS,
    Marks,
    is_border,
    is_file_header,
    marks_of,
    split_cells,
)
from .lines import Parsed, parse, split_rows, states_figures

_FEN = re.compile(r"(?<![\w/])[0-9a-zA-Z]+(?:/[0-9a-zA-Z]+){2,}")
_SQUARE = r"[♛♕]?[a-zA-Z]{1,5}[0-9]{1,9}"
_NAMED_PAIR = re.compile(
    r"\b(row|rank|y|zeile|col|column|file|x|spalte)\W{1,3}(\d{1,9})\D{1,20}?"
    r"\b(row|rank|y|zeile|col|column|file|x|spalte)\W{1,3}(\d{1,9})",
    re.IGNORECASE,
)
_COUNTER = re.compile(r"[-= ]*(?:solution|board|lösung)[ #]+\d+[-=: ]*", re.IGNORECASE)
_USUAL = re.compile(
    r"""(?:(?P<label>[A-Za-z]+[ #]*\d*|\d+):[ ]|\d+[.)][ ](?=\D))? [ ]*
    (?: [\[(]?[ ]*(?P<ranks>\d{1,9}(?:(?:[ ]+\d{1,9}){4,}+|(?:,[ ]*\d{1,9}){4,}+))[\])]?
      | (?P<squares>[a-z][1-9]\d?(?:,?[ ][a-z][1-9]\d?){4,}+)
      | \[?(?P<pairs>(?:\(\d{1,9},[ ]?\d{1,9}\),?[ ]?){5,}+)\]?
    ) \s*""",
    re.VERBOSE | re.ASCII,
)
_SPACES = str.maketrans("(),", "   ")
_RANK_WORDS = ("row", "rank", "y", "zeile")


@dataclass(frozen=True, slots=True)
class Queens:
    """Some or all of a board's queens."""

    style: str
    squares: tuple[Square, ...]
    n: int | None = None
    bare: bool = False  # two numbers on a line, which may just be figures


@dataclass(frozen=True, slots=True)
class Damage:
    problem: str


BLANK, WORDS, BORDER = "blank", "words", "border"
Item = Queens | Marks | Parsed | Damage | str


def chess_squares(text: str, n: int | None = None) -> list[Square] | None:
    """The squares of a text that holds nothing else. A leading Q is the piece, on small boards."""
    bare = re.sub(r"[\s,;|\"'\[\](){}/&.-]+", " ", text)
    if not re.fullmatch(f"(?: ?{_SQUARE})++ ?", bare):
        return None
    names = [name.lstrip("♛♕") for name in re.findall(_SQUARE, bare)]
    if all(re.match("[Qq][a-zA-Z]", name) for name in names) and (n or 0) <= file_number("qa"):
        names = [name[1:] for name in names]
    return [square for square in map(parse_square, names) if square]


def fen(line: str) -> Queens | Damage | None:
    match = _FEN.search(line)
    if not match or not re.search("[Qq]", match[0]) or not re.search(r"\d", match[0]):
        return None
    rows = match[0].split("/")
    foreign = [row for row in rows if not re.fullmatch("[0-9Qq]+", row)]
    if len(foreign) > len(rows) / 2:
        return None  # a path
    queens = []
    for index, row in enumerate(rows):
        file = 0
        for token in re.findall(r"\d{1,9}|.", row):
            if token in "Qq":
                queens.append((file, len(rows) - 1 - index))
            elif not token.isdigit():
                return Damage(f"{token!r} in this FEN is not a queen")
            file += int(token) if token.isdigit() else 1
        if file != len(rows):
            return Damage(f"the rank {row!r} of this FEN has {file} squares, not {len(rows)}")
    return Queens("FEN", tuple(queens), len(rows))


def _usual(line: str) -> Item | None:
    """The commonest lines of long listings, read ten times faster than `items_of` would."""
    if _COUNTER.fullmatch(line):
        return WORDS
    if not (match := _USUAL.fullmatch(line)):
        return None
    if match["squares"]:
        return Queens("chess squares", tuple(map(_square, match["squares"].split(" "))))
    numbers = tuple(map(int, (match["ranks"] or match["pairs"]).translate(_SPACES).split()))
    if match["pairs"]:
        return Queens("pairs", tuple(zip(numbers[::2], numbers[1::2])))
    return Parsed(match["label"] or "", "", numbers) if len(set(numbers)) > 3 else None


@lru_cache(maxsize=4096)
def _square(name: str) -> Square:
    return file_number(name[0]), int(name[1:].rstrip(",")) - 1


def items_of(line: str, n: int | None, numbered: bool) -> list[Item]:
    if not line.strip():
        return [BLANK]
    if item := _usual(line):
        return [item]
    if is_border(line) or is_file_header(split_cells(line)):
        return [BORDER]
    if position := fen(line):
        return [position]
    if not re.search(r"[a-zA-Z]0", line) and (squares := chess_squares(line, n)):  # not Q000
        return [_listed(squares)]
    if named := _NAMED_PAIR.findall(line):
        turned = [(b, d) if a.lower() not in _RANK_WORDS else (d, b) for a, b, _, d in named]
        return [Queens("pairs", tuple((int(file), int(rank)) for file, rank in turned))]
    pairs = re.sub(r"[\"']", "", line)
    if re.search(r"\{\s*\d+\s*:", pairs) or re.fullmatch(
        r"(\s*\d+(,|-|->|:)\d+[\s;]){3,}\s*", pairs + " "
    ):
        # {0: 1, 1: 3} and 0,1 1,3 become (0, 1), (1, 3).
        line = re.sub(r"(\d+)(?:\s*:\s*|->|[,-])(\d+)", r"(\1, \2)", pairs)
    pieces = split_rows(line)
    if len(pieces) > 1 and n != 2 and all(len(parse(piece).numbers) == 2 for piece in pieces):
        boards = re.split(r"(?<=[\])][\])}])\s*,", line)
        rows = [[parse(piece).numbers for piece in split_rows(board)] for board in boards]
        return [Queens("pairs", tuple((r[0], r[1]) for r in row if len(r) == 2)) for row in rows]
    return [item for piece in pieces for item in _piece(piece, n, numbered)]


def _listed(squares: list[Square]) -> Queens:
    return Queens("chess squares", tuple(squares), bare=len(squares) == 1 and squares != [(0, 0)])


def _piece(line: str, n: int | None, numbered: bool) -> Iterator[Item]:
    parsed = parse(line)
    quoted = re.findall(r"([\"'])([^\"']+)\1", line)
    if len(quoted) > 1 and all(len(text) > 1 and marks_of(text, False) for _, text in quoted):
        yield from (row for _, text in quoted if (row := marks_of(text, False)))  # [".Q..", ...]
        return
    digits = len(parsed.numbers) == 1 and parsed.rest.strip()
    counter = digits and len(digits) != n and (n or len(digits) < 4)
    row = (
        None
        if counter
        else marks_of(line, numbered) or (parsed.label and marks_of(parsed.rest, False))
    )
    body = re.sub(r"^\s*\d+[\s,;|&]+(?=\D)", "", parsed.rest.strip(" |"))  # after a bare counter
    pair = len(parsed.numbers) == 2 and n != 2 and (not row or len(row.cells) == 2)
    if n == 1 and QUEEN_MARKS & {*split_cells(parsed.rest)}:
        yield Queens("drawn", ((0, 0),), 1)
    elif row and not pair:
        yield row
    elif pair and not states_figures(parsed.label):
        bare = not re.search(r"[\[(]", line)
        yield Queens("pairs", tuple(zip(parsed.numbers[:1], parsed.numbers[1:])), bare=bare)
    elif parsed.numbers:
        yield parsed
    elif squares := chess_squares(body, n):
        yield _listed(squares)
    elif parsed.damaged:
        yield Damage("this board holds something that is not a whole number")
    else:
        yield _among_words(body, n) or (WORDS if re.search(r"\w", line) else BORDER)


def _among_words(text: str, n: int | None) -> Item | None:
    """Chess squares that follow a few words, or among which something else stands."""
    tokens = re.findall(r"[^\s,;|]+", text)
    is_square = [bool(re.fullmatch(r"\W*Q?[a-zA-Z]{1,2}[0-9]+\W*", token)) for token in tokens]
    squares = is_square.count(True)
    if squares <= 2:
        return None
    first = is_square.index(True)
    if all(is_square[first:]) and all(len(word) > 2 or word.isdigit() for word in tokens[:first]):
        return Queens("chess squares", tuple(chess_squares(" ".join(tokens[first:]), n) or ()))
    if 3 * squares >= 2 * len(tokens):
        return Damage(f"{tokens[is_square.index(False)]!r} is not a chess square")
    return None
