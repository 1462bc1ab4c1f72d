"""How the board of a user's puzzle is named and drawn: in layers of rows, and in its own marks."""

import re
from collections.abc import Mapping, Sequence
from math import prod

import numpy as np

from ..drawing import Point
from ..errors import BadInput, whole
from ..layout import Layout, place
from ..terms import Cells

SEPARATORS = ",;|/\"'()[]{}"  # they stand between cells, so no mark may hold one
LONGEST_MARK = 12  # characters
GAP = 0.5  # squares, between layers in a drawing


class MarkedGrid(Layout):
    """A layer is the last two axes. In text, layers follow each other; drawn, they lie abreast."""

    has_line_sums = False

    def cell_name(self, cell: int) -> str:
        *layers, across = map(int, np.unravel_index(cell, self.shape))
        if not layers:
            return f"cell {across + 1}"
        within = place(layers.pop(), across)
        return f"layer {'.'.join(str(at + 1) for at in layers)}, {within}" if layers else within

    def cells_named(self, message: str, cells: Cells) -> Sequence[int]:
        if len(self.shape) == 2:
            return super().cells_named(message, cells)
        names = re.findall(r"(?:layer [\d.]+, row \d+, column|cell) \d+", message)
        return [cell for cell in range(len(cells)) if names and self.cell_name(cell) in names]

    @property
    def layer_rows(self) -> int:
        return self.shape[-2] if len(self.shape) > 1 else 1

    def drawn_at(self, cell: int, value: int) -> Point:
        row, column = divmod(cell, self.columns)
        layer, row = divmod(row, self.layer_rows)
        down, across = divmod(layer, self.shape[-3] if len(self.shape) > 2 else 1)
        return column + across * (self.columns + GAP), row + down * (self.layer_rows + GAP)

    @property
    def drawn_size(self) -> tuple[float, float]:
        x, y = self.drawn_at(prod(self.shape) - 1, 0)
        return x + 1, y + 1


def checked_marks(marks: Mapping[int, str], values: Sequence[int]) -> dict[int, str]:
    """Those of the values, if every board that is written in them can be read back."""
    if not isinstance(marks, Mapping):
        raise BadInput(f'marks maps values to text, as in {{0: ".", 1: "Q"}}, not {marks!r:.60}')
    keyed = {whole(value, "each key of marks"): mark for value, mark in marks.items()}
    used = {value: mark for value, mark in keyed.items() if value in values}
    value_of: dict[str, int] = {}
    for value, mark in used.items():
        if problem := _problem(value, mark, value_of):
            raise BadInput(f"the mark {mark!r:.40} of the value {value} {problem}")
        value_of[mark] = value
    return used


def _problem(value: int, mark: object, value_of: Mapping[str, int]) -> str | None:
    if not isinstance(mark, str) or not 0 < len(mark) <= LONGEST_MARK:
        return f'must be text of 1 to {LONGEST_MARK} characters, such as "."'
    if not mark.isprintable() or any(each.isspace() or each in SEPARATORS for each in mark):
        return f"holds a space or one of {SEPARATORS}, so it could not be read back"
    if mark in value_of:
        return f"is also that of the value {value_of[mark]}"
    if re.fullmatch(r"[+-]?[0-9]+", mark) and int(mark) != value:
        return "is another number, so a board could be read in two ways"
    return None
