"""The interface of a notation: one way in which boards are written down."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, Self, TypeVar

from ....models.found import Found
from ...text.cells import is_border
from ...text.errors import quoted
from ...text.labels import CACHED_LINES, Labelled, labelled
from ...text.lines import BREAK, Lines

Row = TypeVar("Row")


class Sample(NamedTuple):
    """The start of one output, and the size that was asked for, if one was."""

    lines: Lines
    n: int | None


class Fit(IntEnum):
    """How much some lines look like a board in a notation. Whether it is valid plays no part."""

    DAMAGED = 0  # they start like a board, and are none
    POSSIBLE = 1  # they are a board if the notation is known from elsewhere
    LIKELY = 2  # they can hardly be anything else
    TYPICAL = 3  # they also have each value, or each file and rank, once


@dataclass(slots=True)
class Match:
    end: int  # the index of the line after it
    fit: Fit
    board: Found | None  # None where it is damaged
    label: str = ""  # what stands before it on its first line
    filled: int | None = None  # how many pieces or numbers it has, if that is fewer than it needs
    problem: str = ""  # of a damaged board, with the place


def damaged(lines: Lines, at: int, end: int, problem: str) -> Match:
    said = f"{lines.place(at)}: {problem}: {quoted(lines.texts[at])}"
    return Match(end, Fit.DAMAGED, None, problem=said)


class Notation(ABC):
    """To add one, write a subclass and list it in the table of this package."""

    takes_several_lines = False
    header_lines = 0  # above the rows of a board
    is_exact = False  # whether it is told the shape and the values, so that nothing is guessed

    @property
    @abstractmethod
    def description(self) -> str:
        """As in "read as ranks counted from 0"."""

    @abstractmethod
    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        """The board that starts at this index, if one does. `n` is the size that is expected."""

    def adapted_to(self, samples: Sequence[Sample]) -> Self:
        """A copy that has settled, for a whole run, whatever the notation leaves open."""
        return self

    def counted_row(self, text: str, n: int) -> Labelled | None:
        """A line of a board of size n, if only their order says where its values belong."""
        return None

    def height_tells_size(self, n: int) -> bool:
        """Whether a board of size n would need more rows, were its rows longer."""
        return False


def row_of_numbers(text: str) -> Labelled | None:
    return parts if (parts := labelled(text)).numbers else None


def each_start(samples: Sequence[Sample]) -> Iterator[tuple[Lines, int, int | None]]:
    """The arguments of `read`, for every line of the samples."""
    return ((lines, at, n) for lines, n in samples for at in range(len(lines.texts)))


def rows_from(
    lines: Lines, at: int, height: int, read_row: Callable[[str], Row | None]
) -> list[tuple[int, Row]]:
    """Up to `height` rows with their indices, passing over frames.

    Blank lines may lie between the rows, unless the last row is directly followed by another.
    Then the blank line ended a board that is too short.
    """
    texts, rows, gap = lines.texts, [], 0
    for index in range(at, len(texts)):
        row = read_row(texts[index])
        if row is None:
            if len(rows) == height or not _is_spacing(texts[index]):
                break
            gap = gap if texts[index].strip(' \t,;"') else len(rows)
        elif len(rows) == height:
            return rows[:gap]
        else:
            rows.append((index, row))
            if len(rows) == height and not gap:
                break
    return rows


@lru_cache(maxsize=CACHED_LINES)
def _is_spacing(text: str) -> bool:
    marks = set(text) - set(" \t|")
    return text != BREAK and (is_border(text) or marks <= set('-=_*~+,;"'))
