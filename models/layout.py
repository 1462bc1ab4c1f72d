"""How a board is named, written and drawn. Unless its puzzle says otherwise, it is a grid."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

from .drawing import (
    CELL,
    LARGEST,
    NUMBERS,
    SHADED_CELL,
    Graphic,
    Label,
    Mood,
    Point,
    ring,
    squares,
    svg,
)
from .rules import Violation
from .terms import Cells, Clues, Placement, Shape, Square

WRITTEN_OUT = 20_000  # characters of a board that is too large to draw
PLACE = r"row (\d+), column (\d+)"
LINES = r"\b(row|column)(s \d+(?:, \d+)* and \d+| \d+)"


def place(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def bracketed(text: str, is_marked: bool) -> str:
    """A cell of a text drawing."""
    return f"[{text}]" if is_marked else f" {text} "


class Layout:
    """A grid of numbers. Its last axis runs across, and any others follow each other downwards."""

    shows_values = True  # whether a value is written in its cell, or says where a piece stands
    has_line_sums = True  # whether a picture shows them
    contents = "values"  # what the cells hold
    parts = "rows"  # in which a board that is too large to draw is written out
    orientation = "row 1 on top"

    def __init__(self, shape: Shape, marks: Mapping[int, str] | None = None) -> None:
        self.shape, self.marks = shape, marks or {}
        self.columns = shape[-1]
        self.rows = math.prod(shape[:-1])

    # In Python and in JSON

    def nested(self, cells: Cells) -> list[Any]:
        items = list(cells)
        for length in reversed(self.shape[1:]):
            items = [items[start : start + length] for start in range(0, len(items), length)]
        return items

    def flat(self, board: list[Any]) -> Cells:
        for _ in self.shape[1:]:
            board = [item for row in board for item in row]
        return tuple(board)

    def exported(self, board: list[Any]) -> list[Any]:
        """A nested board as text and JSON give it."""
        return list(board)

    def given_rows(self, clues: Clues, blank: int) -> list[list[int]]:
        """The givens as they are drawn, with the top row first."""
        value_in = dict(clues.givens)
        return self._rows([value_in.get(cell, blank) for cell in range(self.rows * self.columns)])

    # In words

    def mark(self, value: int) -> str:
        return self.marks.get(value) or str(value)

    def cell_name(self, cell: int) -> str:
        return place(*divmod(cell, self.columns))

    def placement_name(self, cell: int, value: int) -> str:
        return f"{self.mark(value)} at {self.cell_name(cell)}"

    def wrong_value(self, cell: int, held: int, wanted: int) -> str:
        return f"{self.cell_name(cell)} holds {self.mark(held)}, not {self.mark(wanted)}"

    def outside_domain(self, cell: int, value: int) -> Violation:
        said = f"{self.cell_name(cell)} holds {value}, which is not one of the values"
        return Violation("values", said, [cell])

    def one_line(self, cells: Cells) -> str:
        return " / ".join(" ".join(map(self.mark, row)) for row in self._rows(cells))

    def caption(self, cells: Cells) -> str:
        """What is printed below the text drawing of a solution."""
        return ""

    def tables(self, boards: Sequence[Cells]) -> list[tuple[list[str], list[list[int]]]]:
        """Solutions as the headers and the rows of tables."""
        return [([""] * self.columns, self._rows(board)) for board in boards]

    def cells_named(self, message: str, cells: Cells) -> Sequence[int]:
        """The cells that the message of a user's rule names."""
        width, size, named = self.columns, len(cells), []
        for row, column in re.findall(PLACE, message):
            named.append((int(row) - 1) * width + int(column) - 1)
        if used := re.match(r"(-?\d+) is used", message):
            named += [cell for cell, held in enumerate(cells) if held == int(used[1])]
        for line, numbers in re.findall(LINES, re.sub(PLACE, "", message)):
            for at in (int(number) - 1 for number in re.findall(r"\d+", numbers)):
                named += (
                    range(at * width, (at + 1) * width) if line == "row" else range(at, size, width)
                )
        if "falling diagonal" in message:
            named += range(0, size, width + 1)
        if "rising diagonal" in message:
            named += [row * width + width - 1 - row for row in range(self.rows)]
        return named

    # Drawn

    def position(self, cell: int, value: int) -> tuple[int, int]:
        """Where a placement is drawn: (x, y) in squares from the top left."""
        y, x = divmod(cell, self.columns)
        return x, y

    def is_on_the_board(self, cell: int, value: int) -> bool:
        x, y = self.position(cell, value)
        return 0 <= x < self.columns and 0 <= y < self.rows

    def drawn_at(self, cell: int, value: int) -> Point:
        """The same in a picture, which may set layers apart."""
        return self.position(cell, value)

    @property
    def drawn_size(self) -> tuple[float, float]:
        """The width and the height of a picture, in squares."""
        return self.columns, self.rows

    @property
    def layer_rows(self) -> int:
        """The rows after which a text has an empty line."""
        return self.rows

    def piece_name(self, cell: int, value: int) -> int:
        """What an animation calls the thing that stands there."""
        return value

    def culprits(self, faulty: list[set[int]]) -> set[int]:
        """One wrong number spoils its row and its column, and is where they cross."""
        return set.intersection(*faulty) if faulty else set()

    def as_text(self, cells: Cells, clues: Clues, marked: Collection[int]) -> str:
        """Marked cells stand in brackets."""
        return self._text_grid(list(map(self.mark, cells)), marked)

    def clues_as_text(self, clues: Clues) -> str:
        marks = {cell: self.mark(value) for cell, value in clues.givens}
        blank = "?" if "." in self.marks.values() else "."
        return self._text_grid([marks.get(c, blank) for c in range(self.rows * self.columns)], ())

    def _text_grid(self, marks: list[str], marked: Collection[int]) -> str:
        width = max(map(len, marks)) + len("[]")
        texts = [bracketed(mark, cell in marked).rjust(width) for cell, mark in enumerate(marks)]
        lines, height = ["".join(row).rstrip() for row in self._rows(texts)], self.layer_rows
        return "\n\n".join(
            "\n".join(lines[at : at + height]) for at in range(0, len(lines), height)
        )

    def stray_pieces_as_text(self, queens: Collection[Square]) -> str | None:
        """A drawing of pieces that make no board. Numbers in a grid always do."""
        return None

    def as_html(
        self, cells: Cells, clues: Clues, marked: Collection[int], shaded: Collection[int]
    ) -> str:
        if max(self.drawn_size) > LARGEST:
            return _excerpt(self.written_parts(cells, marked), self.parts)
        faulty = {placement for placement in enumerate(cells) if placement[0] in marked}
        pieces = self.pieces(enumerate(cells), self.text_size(sorted(cells)), faulty)
        return svg([*self.ground(clues, shaded), *pieces], self.one_line(cells))

    def written_parts(self, cells: Cells, marked: Collection[int]) -> Iterator[tuple[str, bool]]:
        """The pieces of text of a board that is too large to draw, and which hold a mark."""
        for number, row in enumerate(self._rows(range(len(cells))), 1):
            texts = (bracketed(self.mark(cells[c]), c in marked).strip() for c in row)
            yield f"row {number}: {' '.join(texts)}\n", any(cell in marked for cell in row)

    def text_size(self, values: Sequence[int]) -> float:
        """That lets each value fit a square. They ascend, so the longest number is at an end."""
        longest = max(len(self.mark(value)) for value in (values[0], values[-1], *self.marks))
        return min(0.5, 1.3 / longest)

    def ground(self, clues: Clues, shaded: Collection[int] = ()) -> list[Graphic]:
        """The empty board, with its clues."""
        cells = [
            squares(SHADED_CELL if cell in shaded else CELL, *self.drawn_at(cell, 0))
            for cell in range(self.rows * self.columns)
        ]
        return [*cells, *self._rings_of_givens(clues)]

    def piece(self, value: int, at: Point, text_size: float, mood: Mood) -> list[Graphic]:
        return [*ring(at, mood), Label(NUMBERS[mood], at, self.mark(value), text_size)]

    def pieces(
        self, placements: Iterable[Placement], text_size: float, faulty: Collection[Placement] = ()
    ) -> Iterator[Graphic]:
        for cell, value in placements:
            if self.is_on_the_board(cell, value):
                mood = "fault" if (cell, value) in faulty else "plain"
                yield from self.piece(value, self.drawn_at(cell, value), text_size, mood)

    def _rings_of_givens(self, clues: Clues) -> list[Graphic]:
        return [each for given in clues.givens for each in ring(self.drawn_at(*given), "given")]

    def _rows(self, items: Sequence[Any]) -> list[list[Any]]:
        width = self.columns
        return [list(items[start : start + width]) for start in range(0, len(items), width)]


def _excerpt(parts: Iterable[tuple[str, bool]], noun: str) -> str:
    """As HTML, the parts for which there is room. Those with a mark are the first to get in."""
    numbered, shown, room = list(enumerate(parts)), {}, WRITTEN_OUT
    for number, (text, _) in sorted(numbered, key=lambda each: not each[1][1]):
        shown[number] = text
        if (room := room - len(text)) < 0:
            break
    said = "This board is too large to draw."
    if len(shown) < len(numbered):
        said += f" Only {len(shown):,} of its {len(numbered):,} {noun} are written out."
    if any(is_marked for _, (_, is_marked) in numbered):
        said += " What is at fault stands in brackets."
    text = "".join(shown[number] for number in sorted(shown))
    return f'<p>{said}</p><pre style="white-space:pre-wrap">{escape(text)}</pre>'
