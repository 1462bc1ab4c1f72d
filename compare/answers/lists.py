"""Decoders of boards that are one list: of values in their order, or of places and values."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import takewhile
from math import isqrt
from typing import NamedTuple

from ...models.queens.definition import QUEENS
from ...models.queens.notation import file_number, parse_square
from ...models.terms import Square
from ..text.labels import CACHED_LINES, labelled, wording
from ..text.lines import BREAK
from .grids import drawing_of, square_of
from .own_grids import TRUTH
from .rows import FEWEST_CELLS, number_row
from .shapes import TELLING_ORDER, TELLING_SIZE, Notation, Shape, is_permutation

LONGEST_COLUMN = 100  # ranks, where n is not known
LONGEST_SENTENCE = 200  # characters of a line about one queen

_SQUARE = r"[♛♕]?[a-zA-Z]{1,5}+[1-9][0-9]{0,8}+"
_FEN = re.compile(r"(?<![\w/])(?=[\w/]*Q)\w++(?:/\w++){2,}+")
_RANK_FIRST = re.compile(r"\b(?:row|rank|y|zeile|fila|linha)\b.*\b(?:col|file|x\b|spalte)", re.I)
_ASSIGNMENT = re.compile(
    r"""[\s,;{\[]*+['"]?([^\W\d]{0,20}+)[ \[(]?(\d{1,9}+(?:[,_\]\[ ]{1,3}\d{1,9}+)?)?[\])]?['"]?
    \s*+(?:=>?|:|->)\s*+(-?\d{1,9}+|true|false)(?:\.0)?(?![\w.])[\s,;}\]]*+""",
    re.VERBOSE | re.IGNORECASE,
)

Entry = tuple[tuple[int, ...], int]  # a place, and the value there


class Part(NamedTuple):
    """The entries on one line. The lines of one board have the same template."""

    label: str
    template: str
    entries: list[Entry]


def ranks_of(values: Sequence[int | None], at: int, label: str, n: int | None) -> Shape:
    shape = Shape(Notation.RANKS, at, at + 1, label, len(values), values, rows=(at,))
    is_telling = shape.n >= TELLING_SIZE or shape.n == n
    shape.is_well_formed = is_telling and is_permutation(values, shape.n)
    return shape


def ranks(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """2 4 1 3, also as 2413 or in a column, or a bit for each square, or SAT's -1 2 -3 -4."""
    label, data, numbers = labelled(texts[at])
    if len(numbers) == 1 and (digits := data.strip(" \t'\",[]")).isdecimal():
        if len(digits) == (n or max(len(digits), TELLING_SIZE)):
            shape = ranks_of(tuple(map(int, digits)), at, label, n)
            shape.is_sure = False
            yield shape
        column = takewhile(
            str.isdecimal, (text.strip() for text in texts[at : at + (n or LONGEST_COLUMN) + 1])
        )
        values = tuple(int(number[:9]) for number in column)
        is_the_top = not (at and texts[at - 1].strip().isdecimal())
        if is_the_top and len(values) == (n or len(values)) >= TELLING_SIZE:
            shape = ranks_of(values, at, "", n)
            shape.end, shape.is_sure = at + len(values), False
            yield shape
    if not (row := number_row(texts[at])):
        return
    bits, side = row.cells, n or isqrt(len(row.cells))
    if min(numbers, default=0) < -1 and all(abs(v) in (i, 0) for i, v in enumerate(numbers, 1)):
        bits = [int(literal > 0) for literal in numbers[: side * side]]  # the rest are helpers
    if len(bits) == side * side and set(bits) <= {0, 1} and (n or side >= TELLING_SIZE):
        squares = [(cell % side, side - 1 - cell // side) for cell, bit in enumerate(bits) if bit]
        shape = drawing_of(squares, side, at, at + 1)
        shape.notation, shape.label, shape.rows = Notation.BITS, label, (at,)
        yield shape
    elif len(row.cells) >= FEWEST_CELLS or len(row.cells) == n or (len(texts) == 1 and not n):
        yield ranks_of(row.cells, at, label, n)


def flat_squares(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """The rows one after another, or a variable for each cell."""
    row = number_row(texts[at])
    label, end, entries = _gathered(texts, at, n and n * n, _assignments)
    values = row.cells if row and not entries else [value for _, value in sorted(entries)]
    side = isqrt(len(values))
    if side * side == len(values) and (side >= TELLING_ORDER or side == n):
        shape = square_of(tuple(values), side, at, end, row.label if row else label)
        shape.notation, shape.rows = Notation.FLAT, () if entries else (at,)
        # A row of a square of order 9 has nine different numbers too, but not 1 to 9.
        shape.is_well_formed &= side == n or is_permutation(values, len(values))
        shape.is_sure = end == at + 1 and (shape.is_well_formed or side == n)
        yield shape


def places(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """Chess squares, variables for the files or for the squares, or pairs of numbers."""
    for read in (partial(_chess, n=n), _assignments, _pair):
        first = read(texts[at])
        if not first:
            continue
        are_squares = len(first.entries[0][0]) == 2  # each is taken or not
        label, end, entries = _gathered(texts, at, n and n * n if are_squares else n, read)
        named = [(key[0], key[1] if are_squares else value) for key, value in entries]
        queens = [each for each, (_, bit) in zip(named, entries) if bit or not are_squares]
        files, ranks = [file for file, _ in queens], [rank for _, rank in queens]
        size = n or max(max(axis) + (0 in axis) for axis in zip(*named))
        is_chess = first.template == Notation.CHESS
        if len(entries) < 2 or not (is_chess or size <= 2 * len(entries)):
            continue
        notation = Notation.CHESS if is_chess else Notation.PAIRS
        shape = Shape(notation, at, end, label, size, ranks, files)
        shape.is_well_formed = is_permutation(files, size) and is_permutation(ranks, size)
        is_telling = bool(n) or size >= TELLING_SIZE
        shape.is_sure = is_chess or (is_telling and is_permutation(files, size))
        if size > QUEENS.size_limit:
            shape.damage = at, f"size {size} is past the limit of {QUEENS.size_limit:,}"
        yield shape
        return


def _gathered(
    texts: list[str], at: int, most: int | None, read: Callable[[str], Part | None]
) -> tuple[str, int, list[Entry]]:
    """The label, the end and the entries of a list that may go on over several lines."""
    if not (first := read(texts[at])):
        return "", at + 1, []
    entries, keys, end = list(first.entries), {key for key, _ in first.entries}, at + 1
    for index in range(at + 1, len(texts)):
        if texts[index] == BREAK or len(entries) >= (most or len(entries) + 1):
            break
        if not texts[index].strip():
            continue
        part = read(texts[index])
        if not part or part.template != first.template:
            break
        if any(key in keys for key, _ in part.entries) and (not most or len(part.entries) > 1):
            break
        entries += part.entries
        keys.update(key for key, _ in part.entries)
        end = index + 1
    return first.label, end, entries


@lru_cache(maxsize=CACHED_LINES)
def _assignments(text: str) -> Part | None:
    """q[0] = 1, q[1] = 3, or {0: 1, 1: 3}, or a = 2, b = 4."""
    in_brackets, after_a_label = text.replace("{", "[").find("["), text.split("=")[0].rfind(":") + 1
    for start in (0, max(in_brackets, 0), after_a_label):
        entries, names, position = list[Entry](), set[str](), start
        while match := _ASSIGNMENT.match(text, position):
            name, value, position = match[1].lower(), match[3].lower(), match.end()
            key = tuple(map(int, re.findall(r"\d+", match[2] or "")))
            if not key and len(name) == 1:
                name, key = "a letter", (ord(name) - ord("a"),)
            entries.append((key, TRUTH[value] if value in TRUTH else int(value)))
            names.add(f"{name} {len(key)}")
        if position == len(text) and len(names) == 1 and entries[0][0]:
            return Part(text[:start], min(names), entries)
    return None


@lru_cache(maxsize=CACHED_LINES)
def _pair(text: str) -> Part | None:
    """(0, 1), or a sentence such as "Queen 1 is in row 2, column 1"."""
    label, _, numbers = labelled(text)
    if len(numbers) == 2:
        return Part(label, "", [((numbers[0],), numbers[1])])
    if numbers[2:] or len(text) > LONGEST_SENTENCE or re.search(r"\d\.\d|\d{10}", text):
        return None
    start = text.rfind(":") + 1
    start = start if len(re.findall(r"\d+", text[start:])) > 1 else 0
    if len(found := re.findall(r"\d+", text[start:])) not in (2, 3):
        return None
    file, rank = found[:-3:-1] if _RANK_FIRST.search(text) else found[-2:]
    return Part(text[:start] or text, wording(text[start:]), [((int(file),), int(rank))])


@lru_cache(maxsize=CACHED_LINES)
def _chess(text: str, n: int | None) -> Part | None:
    after_words = re.match(r"(?:\W*+(?:[^\W\d]{3,}+|\d++)\b)++\W*+", text)
    for start in (0, len(labelled(text).label), after_words.end() if after_words else 0):
        if queens := chess_squares(text[start:], n):
            return Part(text[:start], Notation.CHESS, [((f + 1,), r + 1) for f, r in queens])
    return None


def chess_squares(text: str, n: int | None = None) -> list[Square] | None:
    """The squares of a text that holds nothing else. A leading Q is the piece, on small boards."""
    bare = re.sub(r"[\s,;|\"'\[\](){}/&.-]+", " ", text)
    if not re.fullmatch(f"(?: ?{_SQUARE})++ ?", bare):
        return None
    names = [name.lstrip("♛♕") for name in re.findall(_SQUARE, bare)]
    if all(re.match("[Qq][a-zA-Z]", name) for name in names) and (n or 0) <= file_number("qa"):
        names = [name[1:] for name in names]
    return [square for square in map(parse_square, names) if square]


def fen(texts: list[str], at: int, n: int | None) -> Iterator[Shape]:
    """The notation of chess programs: 1Q2/3Q/Q3/2Q1."""
    position = _FEN.search(texts[at].replace("q", "Q")) if "/" in texts[at] else None
    written = position[0].split("/") if position else []
    if position and 2 * sum(bool(re.fullmatch(r"[\dQ]+", row)) for row in written) >= len(written):
        rows = [re.sub(r"\d{1,4}", lambda gap: "." * int(gap[0]), row) for row in written[::-1]]
        squares = [
            (q.start(), rank) for rank, row in enumerate(rows) for q in re.finditer("Q", row)
        ]
        shape = drawing_of(squares, len(rows), at, at + 1)
        shape.notation, shape.label = Notation.FEN, texts[at][: position.start()]
        for row, text in zip(reversed(rows), written):
            if len(row) != len(rows) or row.strip(".Q"):
                said = f"the rank {text!r} of this FEN is not {len(rows)} squares and queens"
                shape.damage = at, said
        yield shape
