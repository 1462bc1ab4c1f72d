"""A queens board is named and drawn as a chessboard, with a1 at the bottom left."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import cycle, product
from typing import Any

from ..drawing import (
    DARK,
    FAULT,
    INK,
    LARGEST,
    LIGHT,
    MOOD_COLOURS,
    TEXT,
    Graphic,
    Label,
    Mood,
    Point,
    Polyline,
    Style,
    ring,
    squares,
)
from ..layout import Layout, bracketed
from ..rules import Violation
from ..terms import Cells, Clues, Shape, Square
from .notation import chess, file_name, file_number, square

COORDINATE = Style("coordinate", TEXT)
CROSS = Style("blocked", stroke=INK, width=0.05)
GRID, BORDER = Style("grid", stroke=INK, width=0.012), Style("border", stroke=INK, width=0.07)
REGION_COLOURS = (
    "#f7c6c0", "#bfe0f5", "#cdeab8", "#fbe7a1", "#dcc9f0", "#fcd3a5",
    "#b9e8dc", "#f5c8e4", "#d9d9d9", "#e4e8a8", "#c3cbf5", "#e3cdb5",
)  # fmt: skip

# A queen's outline in a square of side 10, so that no drawing depends on a chess font.
CROWN = (
    (2.6, 8.4), (2.6, 7.5), (3.0, 7.0), (1.3, 2.9), (3.4, 5.0), (3.4, 1.9), (4.4, 4.6), (5.0, 1.4),
    (5.6, 4.6), (6.6, 1.9), (6.6, 5.0), (8.7, 2.9), (7.0, 7.0), (7.4, 7.5), (7.4, 8.4),
)  # fmt: skip


class Chessboard(Layout):
    shows_values = False
    has_line_sums = False
    contents = "queens"
    parts = "queens"
    orientation = "a1 at the bottom left"

    def __init__(self, shape: Shape, marks: Mapping[int, str] | None = None) -> None:
        super().__init__(shape)
        self.n = self.rows = self.columns

    def exported(self, board: list[Any]) -> list[Any]:
        return [rank + 1 for rank in board]

    def given_rows(self, clues: Clues, blank: int) -> list[list[int]]:
        """A queen is 1, and an empty square 0."""
        queens, files = set(clues.givens), range(self.n)
        return [[int((file, rank) in queens) for file in files] for rank in reversed(files)]

    def cell_name(self, cell: int) -> str:
        return f"file {file_name(cell)}"

    def placement_name(self, cell: int, value: int) -> str:
        return square(cell, value)

    def wrong_value(self, cell: int, held: int, wanted: int) -> str:
        return f"the queen stands on {square(cell, held)}, not on {square(cell, wanted)}"

    def outside_domain(self, cell: int, value: int) -> Violation:
        said = f"{self.cell_name(cell)} has rank {value + 1}, off the board"
        return Violation("board", said, [cell])

    def one_line(self, cells: Cells) -> str:
        return chess(cells)

    def caption(self, cells: Cells) -> str:
        return chess(cells) if self.n <= LARGEST else ""

    def tables(self, boards: Sequence[Cells]) -> list[tuple[list[str], list[list[int]]]]:
        files = [file_name(file) for file in range(self.n)]
        return [(files, [self.exported(list(board)) for board in boards])]

    def cells_named(self, message: str, cells: Cells) -> Sequence[int]:
        names = re.findall(r"\b([a-z]+)[0-9]+\b", message) + re.findall(r"file ([a-z]+)\b", message)
        return [file for file in map(file_number, names) if file < self.n]

    def position(self, cell: int, value: int) -> tuple[int, int]:
        return cell, self.n - 1 - value

    def piece_name(self, cell: int, value: int) -> int:
        return cell

    def culprits(self, faulty: list[set[int]]) -> set[int]:
        return set[int]().union(*faulty)

    def written_parts(self, cells: Cells, marked: Collection[int]) -> Iterator[tuple[str, bool]]:
        for file, rank in enumerate(cells):
            is_marked = file in marked
            yield bracketed(square(file, rank), is_marked).strip() + " ", is_marked

    def as_text(self, cells: Cells, clues: Clues, marked: Collection[int]) -> str:
        """Marked queens stand in brackets, and x is a blocked square."""
        if self.n > LARGEST:
            return chess(cells)
        return self._text_board(set(enumerate(cells)), clues.blocked, marked)

    def clues_as_text(self, clues: Clues) -> str:
        if self.n > LARGEST:
            return " ".join(square(*queen) for queen in sorted(clues.givens))
        return self._text_board(set(clues.givens), clues.blocked, ())

    def stray_pieces_as_text(self, queens: Collection[Square]) -> str | None:
        """Queens that share a file stand in brackets."""
        if self.n > LARGEST:
            return None
        held = Counter(file for file, _ in queens)
        return self._text_board(set(queens), (), [file for file in held if held[file] > 1])

    def _text_board(
        self, queens: set[Square], blocked: Collection[Square], marked: Collection[int]
    ) -> str:
        def drawn(file: int, rank: int) -> str:
            if (file, rank) in queens:
                return bracketed("Q", file in marked)
            return " x " if (file, rank) in blocked else " . "

        files, lines = range(self.n), []
        for rank in reversed(range(self.n)):
            lines.append(f"{rank + 1:>2} " + "".join(drawn(file, rank) for file in files))
        lines.append("  " + "".join(f"{file_name(file):>3}" for file in files))
        return "\n".join(line.rstrip() for line in lines)

    def ground(self, clues: Clues, shaded: Collection[int] = ()) -> list[Graphic]:
        graphics: list[Graphic] = [*self._squares(clues), *self._coordinates()]
        for x, y in (self.position(*place) for place in sorted(clues.blocked)):
            graphics.append(Polyline(CROSS, ((x - 0.2, y - 0.2), (x + 0.2, y + 0.2))))
            graphics.append(Polyline(CROSS, ((x - 0.2, y + 0.2), (x + 0.2, y - 0.2))))
        if clues.regions:
            graphics += self._lines_between_regions(clues)
        return [*graphics, *self._rings_of_givens(clues)]

    def piece(self, value: int, at: Point, text_size: float, mood: Mood) -> list[Graphic]:
        crown = tuple((at[0] - 0.5 + x / 10, at[1] - 0.5 + y / 10) for x, y in CROWN)
        if mood == "attacked":  # she is hollow, as she cannot stay
            return [Polyline(Style("queen", stroke=FAULT), crown, is_closed=True)]
        queen = Polyline(Style("queen", MOOD_COLOURS[mood]), crown, is_closed=True)
        return [*ring(at, mood), queen]

    def _squares(self, clues: Clues) -> Iterator[Graphic]:
        """a1 is dark. The colours of regions replace the chequers."""
        yield squares(Style("square", LIGHT), 0, 0, self.n, self.n)
        dark = [place for place in product(range(self.n), repeat=2) if sum(place) % 2 == 0]
        for places, colour in [(dark, DARK), *zip(clues.regions, cycle(REGION_COLOURS))]:
            for place in places:
                yield squares(Style("square", colour), *self.position(*place))

    def _coordinates(self) -> Iterator[Graphic]:
        """On a large board they fill more of a square, to stay legible."""
        size, last = min(0.6, max(0.3, self.n / 24)), self.n - 1
        gap = 0.55 + 0.8 * size
        for at in range(self.n):
            yield Label(COORDINATE, (-gap, last - at), str(at + 1), size)
            yield Label(COORDINATE, (at, last + gap), file_name(at), size)

    def _lines_between_regions(self, clues: Clues) -> Iterator[Graphic]:
        """Thin lines part the squares, and thick ones the regions."""
        near, far = -0.5, self.n - 0.5
        for edge in (near + step for step in range(self.n + 1)):
            yield Polyline(GRID, ((near, edge), (far, edge)))
            yield Polyline(GRID, ((edge, near), (edge, far)))
        region_of = {place: i for i, region in enumerate(clues.regions) for place in region}
        for (file, rank), region in region_of.items():
            x, y = self.position(file, rank)
            top_right = x + 0.5, y - 0.5
            if region_of.get((file + 1, rank), region) != region:
                yield Polyline(BORDER, (top_right, (x + 0.5, y + 0.5)))
            if region_of.get((file, rank + 1), region) != region:
                yield Polyline(BORDER, (top_right, (x - 0.5, y - 0.5)))
