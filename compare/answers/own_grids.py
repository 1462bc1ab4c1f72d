"""What the readers need to know of a user's puzzle: its cells as text, and its sizes by shape."""

import re
from collections.abc import Callable
from functools import lru_cache

from ...models.grids.layout import SEPARATORS
from ...models.layout import Layout
from ...models.puzzle import Puzzle
from ...models.wording import plural
from ..text.cells import BARS, integer, is_numeral
from ..text.files import clean
from ..text.labels import labelled
from .rows import LineOfCells

PuzzleAt = Callable[[int], Puzzle | None]  # as `Family.fitting`

REMEMBERED = 256  # grids, since a reader asks for them at every line
LARGEST_GUESSED = 100  # the size up to which the shape of a board is looked for
TRUTH = {"false": 0, "true": 1}


class OwnGrid:
    """The boards of one size."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.n, self.layout, self.domain = puzzle.n, puzzle.layout, puzzle.domain
        self.is_a_lone_cell = puzzle.n == puzzle.size == 1
        self.marked = {clean(mark): value for value, mark in self.layout.marks.items()}
        folded = {mark.casefold(): value for mark, value in self.marked.items()}
        self._in_any_case = folded if len(folded) == len(self.marked) else {}
        between = set(f"{SEPARATORS}{BARS}&") - set("".join(self.marked))
        self._token = re.compile(f"[^\\s{re.escape(''.join(sorted(between)))}]+")

    def row(self, line: str) -> LineOfCells | None:
        """The values of a line that holds one row and, perhaps, a label before it."""
        label, data, numbers = labelled(line)
        columns = self.layout.columns
        if len(numbers) == columns > 1:
            return LineOfCells(label, numbers)
        for before, part in (("", line), (label, data))[: 2 if columns > 1 else 1]:
            tokens = self._token.findall(part)
            # Digits that run together are told from a number by the rows below.
            if len(tokens) == 1 < columns and (self.layout.rows > 1 or not is_numeral(tokens[0])):
                tokens = list(tokens[0])
            if len(tokens) == columns and None not in (cells := tuple(map(self.value, tokens))):
                return LineOfCells(before, cells)
        return None

    def value(self, token: str) -> int | None:
        """Of a mark or a number, which need not be one of the puzzle's values."""
        if token in self.marked:
            return self.marked[token]
        folded = token.casefold()
        return self._in_any_case.get(folded, TRUTH.get(folded, integer(token)))


@lru_cache(maxsize=REMEMBERED)
def grid_of_size(at: PuzzleAt, n: int) -> OwnGrid | None:
    return OwnGrid(puzzle) if (puzzle := at(n)) else None


@lru_cache(maxsize=REMEMBERED)
def grids_up_to_width(at: PuzzleAt, columns: int) -> list[OwnGrid]:
    """By size, up to the first that is wider than this. No larger puzzle is made."""
    grids = []
    for n in range(1, LARGEST_GUESSED + 1):
        if grid := grid_of_size(at, n):
            grids.append(grid)
            if grid.layout.columns > columns:
                break
    return grids


def rows_of_cells(rows: int, columns: int) -> str:
    return f"{plural(rows, 'row')} of {plural(columns, 'cell')}"


def shape_in_words(layout: Layout) -> str:
    layers = layout.rows // layout.layer_rows
    layer = rows_of_cells(layout.layer_rows, layout.columns)
    return layer if layers == 1 else f"{layers} layers of {layer}"
