"""The boards of a user's puzzle: rows of numbers or of its marks, in just the shape that it has."""

from collections.abc import Iterable
from functools import lru_cache, partial
from itertools import chain

from ....models.found import Found
from ...text.cells import is_numeral, tokens_of
from ...text.labels import CACHED_LINES, Labelled, labelled
from ...text.lines import BREAK, Lines
from ..own_grids import (
    OwnGrid,
    PuzzleAt,
    grid_of_size,
    grids_up_to_width,
    rows_of_cells,
    shape_in_words,
)
from ..remarks import FEWEST_CELLS, Role, names_other_data, role_of
from .notation import Fit, Match, Notation, damaged, rows_from

Row = tuple[int, ...]


class PlainGrid(Notation):
    takes_several_lines = True
    is_exact = True

    def __init__(self, puzzle_at: PuzzleAt) -> None:
        self.puzzle_at = puzzle_at

    @property
    def description(self) -> str:
        return "a plain grid"

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        grids = self._candidates(lines.texts[at], n)
        matches = [(grid, match) for grid in grids if (match := _board(grid, lines, at))]
        if len(matches) > 1:
            return _of_the_right_size(matches, lines, at)
        if matches:
            return matches[0][1]
        if grids:
            return _damage(grids, lines, at, n)
        text = lines.texts[at]
        if any(_is_a_spoilt_row(grid, text, n) for grid in self._grids(text, n)):
            return damaged(lines, at, at + 1, "this line may be a board, but it cannot be read")
        return None

    def counted_row(self, text: str, n: int) -> Labelled | None:
        grid, parts = grid_of_size(self.puzzle_at, n), labelled(text)
        if grid is None or not _row(grid, text):
            return None
        return Labelled("", text) if parts.label and _values(grid, text) else parts

    def height_tells_size(self, n: int) -> bool:
        grid, larger = grid_of_size(self.puzzle_at, n), grid_of_size(self.puzzle_at, n + 1)
        return bool(grid and larger and larger.layout.rows > grid.layout.rows)

    def only_cell(self, line: str, notation: Notation | None) -> int | None:
        grid = grid_of_size(self.puzzle_at, 1)
        if grid is None or names_other_data(labelled(line).label):
            return None
        for part in (line, labelled(line).data):
            if len(tokens := grid.tokens(part)) == 1 and grid.value(tokens[0]) is not None:
                return grid.value(tokens[0])
        return None

    def _grids(self, text: str, n: int | None) -> Iterable[OwnGrid]:
        if n is None:
            return grids_up_to_width(self.puzzle_at, _most_cells(text))
        return filter(None, [grid_of_size(self.puzzle_at, n)])

    def _candidates(self, text: str, n: int | None) -> list[OwnGrid]:
        """Those with a row like this one. A board of one cell is left to `only_cell`."""
        grids = self._grids(text, n)
        return [grid for grid in grids if not grid.is_a_lone_cell and _row(grid, text)]


def _most_cells(text: str) -> int:
    """That this line could be a row of, whether they are set apart or run together."""
    parts, words = tokens_of(text), text.split()
    return max([len(parts), len(words), *map(len, words)])


@lru_cache(maxsize=CACHED_LINES)
def _row(grid: OwnGrid, text: str) -> Row | None:
    """The values of a line that holds nothing else but, perhaps, a label before them."""
    label, data, numbers = labelled(text)
    if len(numbers) > 1 and not label:
        return numbers
    if whole := _values(grid, text):
        return whole
    if names_other_data(label) or not label:
        return None
    if numbers:
        return numbers if len(numbers) > 1 else None
    return _values(grid, data)


def _values(grid: OwnGrid, text: str) -> Row | None:
    tokens, columns = grid.tokens(text), grid.layout.columns
    if len(tokens) == 1 < columns:
        # Digits that run together are told from a number by their length and by the rows below.
        could_be_a_row = len(tokens[0]) == columns and grid.layout.rows > 1
        tokens = list(tokens[0]) if could_be_a_row or not is_numeral(tokens[0]) else []
    values = [value for value in map(grid.value, tokens) if value is not None]
    return tuple(values) if len(values) == len(tokens) >= min(2, columns) else None


def _board(grid: OwnGrid, lines: Lines, at: int) -> Match | None:
    layout, rows, end = grid.layout, [], at
    while len(rows) < layout.rows:
        start = _next_written(lines, end) if rows else at
        layer = rows_from(lines, start, layout.layer_rows, partial(_row, grid))
        if len(layer) < layout.layer_rows or any(len(row) != layout.columns for _, row in layer):
            return None
        rows += [row for _, row in layer]
        end = layer[-1][0] + 1
    cells = tuple(chain(*rows))
    fit = Fit.TYPICAL if all(value in grid.domain for value in cells) else Fit.LIKELY
    label = "" if _values(grid, lines.texts[at]) else labelled(lines.texts[at]).label
    return Match(end, fit, Found(grid.n, cells, lines.line_number(at)), label)


def _next_written(lines: Lines, at: int) -> int:
    """Past the gap between two layers, and a heading such as "Layer 2:"."""
    texts = lines.texts
    while at < len(texts) and (not texts[at].strip(f" \t,;{BREAK}") or _names_a_layer(texts[at])):
        at += 1
    return at


def _names_a_layer(text: str) -> bool:
    return text.strip(" #-=*").lower().startswith(("layer", "plane", "level", "slice"))


def _of_the_right_size(matches: list[tuple[OwnGrid, Match]], lines: Lines, at: int) -> Match:
    """Of sizes that are equally wide, the shortest after whose board the rows stop."""

    def stops(grid: OwnGrid, match: Match) -> bool:
        return match.end == len(lines.texts) or not _row(grid, lines.texts[match.end])

    whole = [(grid, match) for grid, match in matches if stops(grid, match)] or matches
    end = min(match.end for _, match in whole)
    (grid, match), *others = [(grid, match) for grid, match in whole if match.end == end]
    if not others:
        return match
    sizes = f"{grid.n} as well as {others[0][0].n}"
    return damaged(lines, at, end, f"this board may be of size {sizes}; fix that with --set")


def _damage(grids: list[OwnGrid], lines: Lines, at: int, n: int | None) -> Match | None:
    """Rows that make no board. One short line of numbers is more likely something else."""
    first = _row(grids[0], lines.texts[at]) or ()
    grid = next((each for each in grids if each.layout.columns == len(first)), grids[0])
    rows = []
    for text in lines.texts[at : at + 2 * grid.layout.rows + 1]:
        if not (row := _row(grid, text)):
            break
        rows.append(row)
    end, tokens = at + len(rows), grid.tokens(lines.texts[at])
    is_as_wide = len(tokens) == grid.layout.columns > 1
    follows_a_row = at > 0 and _row(grid, lines.texts[at - 1]) is not None
    is_a_row = is_as_wide and (follows_a_row or all(value in grid.domain for value in first))
    if len(rows) == 1 and not is_a_row and grid.marked.keys().isdisjoint("".join(tokens)):
        return None
    if len(rows) == 1 and len(set("".join(tokens))) == 1 == len(tokens):  # a rule, or "..."
        return None
    if odd := next((index for index, row in enumerate(rows) if len(row) != len(first)), None):
        said = f"this row has {len(rows[odd])} cells where the first has {len(first)}"
        return damaged(lines, at + odd, end, said)
    if end < len(lines.texts) and role_of(lines.texts[end]) is Role.DOUBT:
        return damaged(lines, end, end + 1, "this row holds something that is no value or mark")
    found = rows_of_cells(len(rows), len(first))
    if n is None and grid.layout.columns != len(first):
        return damaged(lines, at, end, f"a board of no size has {found}")
    return damaged(
        lines, at, end, f"here are {found}, but a board has {shape_in_words(grid.layout)}"
    )


def _is_a_spoilt_row(grid: OwnGrid, text: str, n: int | None) -> bool:
    """Where a board is a single row, no other rows show that a line was meant as one."""
    tokens = grid.tokens(text)
    if grid.layout.rows > 1 or not all(map(is_numeral, tokens)):
        return False
    if n is None and len(tokens) == 1:  # in a program's output, a lone number may be its total
        tokens = list(tokens[0]) if tokens[0].isdigit() else []
    strays = [token for token in tokens if grid.value(token) not in grid.domain]
    return len(tokens) == grid.layout.columns >= FEWEST_CELLS and len(strays) <= 1
