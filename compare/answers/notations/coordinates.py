"""Queens by their squares: pairs of numbers, the names of chess squares, or named variables."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, Self

from ....models.queens.notation import file_number, parse_square
from ....models.terms import Square
from ...text.labels import CACHED_LINES, labelled, wording
from ...text.lines import BREAK, Lines
from .notation import Fit, Match, Notation, Sample, damaged, each_start
from .placing import base_of, placed, smallest_board
from .sequences import assignments

LONGEST_SENTENCE = 200  # characters of a line about one queen

_SQUARE = r"[♛♕]?[a-zA-Z]{1,5}+[0-9]{1,9}+"
_NAMES_THE_QUEEN = re.compile(r"queen ?#?\d|q\d|^\W*+\d++\W*:$", re.IGNORECASE)
_RANK_FIRST = re.compile(r"\b(?:row|rank|y|zeile|fila|linha)\b.*\b(?:col|file|x\b|spalte)", re.I)


class Part(NamedTuple):
    """The queens that one line names."""

    queens: tuple[Square, ...]
    label: str = ""
    wording: str = ""  # the lines of one board have the same


class Gathering(Notation):
    """A notation in which a board may go on over several lines."""

    takes_several_lines = True

    @abstractmethod
    def part(self, text: str, n: int | None) -> Part | None: ...

    def gather(self, lines: Lines, at: int, n: int | None) -> tuple[int, list[Square]]:
        """The end and the queens of the board that starts here."""
        if not (first := self.part(lines.texts[at], n)):
            return at, []
        queens, files, end = list(first.queens), {file for file, _ in first.queens}, at + 1
        for index in range(at + 1, len(lines.texts)):
            text = lines.texts[index]
            if text == BREAK or (n and len(queens) >= n):
                break
            if not text.strip():
                continue
            part = self.part(text, n)
            if not part or part.wording != first.wording or part.label.strip():
                break
            if any(file in files for file, _ in part.queens):
                is_full = n is None and len(queens) >= max(map(max, [*queens, *part.queens]))
                if is_full or len(part.queens) > 1:
                    break
            queens += part.queens
            files.update(file for file, _ in part.queens)
            end = index + 1
        return end, queens


@dataclass(frozen=True)
class Pairs(Gathering):
    """(0, 1), (1, 3), or a line such as "Queen 1 is in row 2, column 1" for each queen."""

    file_base: int = 1
    rank_base: int = 1

    @property
    def description(self) -> str:
        return f"(file, rank) pairs counted from {self.rank_base}"

    def part(self, text: str, n: int | None) -> Part | None:
        return _pair_in(text)

    def adapted_to(self, samples: Sequence[Sample]) -> Self:
        boards = []
        for lines, n in samples:
            at = 0
            while at < len(lines.texts):
                end, queens = self.gather(lines, at, n)
                boards += [queens] if len(queens) > 1 else []
                at = max(end, at + 1)
        files = base_of([file for file, _ in queens] for queens in boards)
        ranks = base_of([rank for _, rank in queens] for queens in boards)
        return replace(self, file_base=files, rank_base=ranks)

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        end, pairs = self.gather(lines, at, n)
        first = _pair_in(lines.texts[at])
        if not first or len(pairs) < 2:
            return None
        queens = [(file - self.file_base, rank - self.rank_base) for file, rank in pairs]
        size = n or smallest_board(queens)
        if size > 2 * len(queens) and n is None:
            return None
        is_bracketed = bool(re.search(r"[\[(]", lines.texts[at]))
        fit = Fit.LIKELY if is_bracketed and len(queens) == size else Fit.POSSIBLE
        return placed(queens, size, lines.line_number(at), end, first.label, fit)


@lru_cache(maxsize=CACHED_LINES)
def _pair_in(text: str) -> Part | None:
    label, _, found = labelled(text)
    if len(found) == 2:
        return Part(((found[0], found[1]),), "" if _NAMES_THE_QUEEN.search(label) else label)
    if len(text) > LONGEST_SENTENCE or len(found) > 2 or re.search(r"\d\.\d|\d{10}", text):
        return None
    start = max(map(text.rfind, ":?")) + 1
    label = text[:start]
    if _NAMES_THE_QUEEN.search(label) or len(re.findall(r"\d+", text[start:])) < 2:
        label = ""
    text = text[len(label) :].strip()
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    if len(numbers) not in (2, 3):
        return None
    file, rank = numbers[-2:]
    pair = (rank, file) if _RANK_FIRST.search(text) else (file, rank)
    return Part((pair,), label, re.sub(r"#(?:st|nd|rd|th)", "#", wording(text)))


@dataclass(frozen=True)
class ChessSquares(Gathering):
    """a2 b4 c1 d3."""

    @property
    def description(self) -> str:
        return "chess squares"

    def part(self, text: str, n: int | None) -> Part | None:
        return _squares_in(text, n)

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        end, queens = self.gather(lines, at, n)
        if not (first := _squares_in(lines.texts[at], n)):
            return _damaged_squares(lines, at)
        if len(queens) < 2 and queens != [(0, 0)]:  # such as A4 in a title
            return None
        size = n or smallest_board(queens)
        return placed(queens, size, lines.line_number(at), end, first.label, Fit.LIKELY)


def chess_squares(text: str, n: int | None = None) -> list[Square] | None:
    """The squares of a text that holds nothing else. A leading Q is the piece, on small boards."""
    bare = re.sub(r"[\s,;|\"'\[\](){}/&.-]+", " ", text)
    if not re.fullmatch(f"(?: ?{_SQUARE})++ ?", bare):
        return None
    names = [name.lstrip("♛♕") for name in re.findall(_SQUARE, bare)]
    if all(re.match("[Qq][a-zA-Z]", name) for name in names) and (n or 0) <= file_number("qa"):
        names = [name[1:] for name in names]
    return [square for square in map(_square_named, names) if square]


_square_named = lru_cache(maxsize=CACHED_LINES)(parse_square)


@lru_cache(maxsize=CACHED_LINES)
def _squares_in(text: str, n: int | None) -> Part | None:
    if re.search(r"[a-zA-Z]0", text):  # Q000 is a drawing
        return None
    after_words = re.match(r"(?:\W*+(?:[^\W\d]{3,}+|\d++)\b)++\W*+", text)
    for start in (0, len(labelled(text).label), after_words.end() if after_words else 0):
        if queens := chess_squares(text[start:], n):
            return Part(tuple(queens), text[:start])
    return None


def _damaged_squares(lines: Lines, at: int) -> Match | None:
    tokens = re.findall(r"[^\s,;|]+", labelled(lines.texts[at]).data)
    others = [token for token in tokens if not chess_squares(token)]
    if len(tokens) > 3 and others and 3 * len(others) <= len(tokens):
        return damaged(lines, at, at + 1, f"{others[0]!r} is not a chess square")
    return None


@dataclass(frozen=True)
class NamedSquares(Notation):
    """x[0][1] = True, or {(0, 1): 1}: a variable for each square, or for each that is taken."""

    base: int = 0

    @property
    def description(self) -> str:
        return f"a variable for each (file, rank), counted from {self.base}"

    def adapted_to(self, samples: Sequence[Sample]) -> Self:
        keys = (key for lines, at, _ in each_start(samples) for key in assignments(lines, at, 1)[1])
        return replace(self, base=0 if any(0 in indices for _, indices in keys) else 1)

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        end, named, label = assignments(lines, at, n and n * n)
        if len(named) < 2 or not set(named.values()) <= {0, 1}:
            return None
        if any(len(indices) != 2 for _, indices in named):
            return None
        squares = {(i[0] - self.base, i[1] - self.base): taken for (_, i), taken in named.items()}
        queens = [square for square, taken in squares.items() if taken]
        size = n or smallest_board(list(squares))
        return placed(queens, size, lines.line_number(at), end, label, Fit.LIKELY)
