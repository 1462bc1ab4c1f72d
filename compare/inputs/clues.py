"""The files of --given, --blocked, --regions, --nearest and --weights."""

import re
from collections import Counter
from itertools import product

from ...models.queens.notation import file_number, square
from ...models.terms import Square
from ..answers.boards import BoardsRead, read_text
from ..answers.lists import chess_squares, fen
from ..answers.pages import SQUARES
from ..text.cells import EMPTY_MARKS, QUEEN_MARKS, split_cells
from ..text.errors import Unreadable
from ..text.labels import labelled
from ..text.lines import logical_lines
from ..text.titles import COMMENT, Line, apart_from_words, beside_data, is_words, pass_over
from . import csplib
from .clue_file import SQUARES_LIMIT, Clue, ClueFile
from .grids import BLANKS, GridRow, numbers_in, read_grid

BLOCK_MARKS = frozenset("xX#■█")

_BLOCKED = re.compile("(?<!un)block|forbid|exclud", re.IGNORECASE)
_GIVEN = re.compile("given|complet|placed", re.IGNORECASE)
_ROW_LABEL = re.compile(r"\W*+(?:row ?|[a-z])\d++\W*+", re.IGNORECASE)
# A cell such as (3), which is how a spreadsheet in accounting format writes -3.
_IN_BRACKETS = re.compile(r'(?m)(?:^|[,;\t"\x01])(\(\d++(?:[,.]\d{3})*+\))(?=[,;\t"]|$)')
_RANGE = re.compile(r"\b([a-zA-Z]{1,3}\d{1,9}) ?(?::|\.\.\.?) ?([a-zA-Z]{1,3}\d{1,9})\b")
_DASHED = re.compile(r"(?<![\w-])([a-zA-Z]{1,3}\d{1,9}) ?- ?([a-zA-Z]{1,3}\d{1,9})(?![\w-]| -)")


def magic_givens(text: str, n: int | None) -> ClueFile:
    lines, words = apart_from_words(_written_lines(text))
    if csplib.is_magic_completion(lines):
        pass_over(words, lines[0][0])
        return csplib.read_magic_completion(lines)
    grid = read_grid(text, n, blanks=True)
    clues = [
        Clue(row.line, (r, c), value)
        for r, (row, values) in enumerate(zip(grid, numbers_in(grid)))
        for c, value in enumerate(values)
        if value is not None
    ]
    return ClueFile(len(grid), clues, zero_is_blank=True)


def _written_lines(text: str) -> list[Line]:
    return [(at, line) for at, line in logical_lines(text) if line.strip(" \t,;")]


def marked_squares(text: str, n: int | None, queens: bool) -> ClueFile:
    """Given queens or blocked squares: in a form of CSPLib's, listed, or marked in a grid."""
    if csplib.lists_diagonals(text):
        if queens:
            raise Unreadable("it lists excluded diagonals, so it belongs with --blocked")
        return csplib.read_diagonals(text)
    if csplib.lets(text):
        return csplib.read_squares(text, queens)
    lines = _written_lines(text)
    if listed := _listed(lines, n, queens):
        return listed
    lines, words = apart_from_words(lines)
    if queens and len(lines) == 1:
        pass_over(words, lines[0][0])
        return _ranks(*lines[0])
    return _marked_grid(read_grid(text, n, blanks=True, letters=True), queens)


def _ranks(at: int, line: str) -> ClueFile:
    """With a blank for each open file."""
    (ranks,) = numbers_in([GridRow(at, split_cells(line), line)])
    if 0 in ranks:
        raise Unreadable("0 could be a blank or the first rank; use chess squares", at)
    clues = [Clue(at, (file, rank - 1)) for file, rank in enumerate(ranks) if rank]
    return ClueFile(len(ranks), clues)


def holds_blocked_squares(text: str, names: list[str]) -> bool:
    """Rather than given queens. Words decide first, those of the text and then of its `names`."""
    if csplib.lists_diagonals(text):
        return True
    if csplib.lets(text):
        return not csplib.lets(text, "init")
    marks = _marks_of_a_grid(text)
    for clue, is_marked in [(text, marks & QUEEN_MARKS), *((name, False) for name in names)]:
        says_blocked, says_given = _BLOCKED.search(clue), _GIVEN.search(clue) or is_marked
        if says_blocked and says_given:
            raise Unreadable("it speaks of both blocked squares and given queens; keep to one")
        if says_blocked or says_given:
            return bool(says_blocked)
    return bool(marks & BLOCK_MARKS or _RANGE.search(text))  # a range's queens would share a line


def holds_regions(text: str) -> bool:
    """Whether it is a grid with about a label for each row, unlike one of givens or blocks."""
    labels = _marks_of_a_grid(text)
    is_marked = len(labels - BLANKS - EMPTY_MARKS - QUEEN_MARKS - BLOCK_MARKS) < 2
    return not is_marked and 2 < len(labels) <= len(_written_lines(text)) + 1


def _marks_of_a_grid(text: str) -> set[str]:
    """There are none if the text is no grid."""
    try:
        grid = read_grid(text, None, blanks=True, letters=True)
    except Unreadable:
        return set()
    return {cell for row in grid for cell in row.cells}


def _listed(lines: list[Line], n: int | None, queens: bool) -> ClueFile | None:
    """Chess squares, ranges of them and, for queens, FENs. Every other line must be words."""
    clues, others, size = [], [], None
    for at, line in lines:
        body = COMMENT.sub("", line)
        if queens and (position := _position(at, body)):
            size, squares = position
        elif squares := _squares(at, body, n, queens, SQUARES_LIMIT - len(clues)):
            pass_over([(at, beside_data(_RANGE.sub(r"\1", body)))], None)
        clues += [Clue(at, place) for place in squares]
        if body.strip() and not squares:
            others.append((at, body))
    for at, body in others:
        # A title is words. Anything else might be a mistyped square, and must not be passed over.
        tokens = re.findall(r"[^\s,;]+", body)
        has_square = re.search(r"\b[a-zA-Z]\d+\b", body)
        if has_square or (clues and not is_words(body)):
            bad = next((token for token in tokens if not _squares(at, token, n, True, 0)), body)
            raise Unreadable(f"{bad!r} is not a chess square", at, body)
    if not clues:
        return None
    pass_over(others, clues[0].line)
    return ClueFile(size, clues)


def _position(at: int, line: str) -> tuple[int, list[Square]] | None:
    """The size and the queens of a FEN."""
    if not (shape := next(fen([line], 0, None), None)):
        return None
    if shape.damage:
        raise Unreadable(shape.damage[1], at, line)
    *_, rest = re.split(r"/\w+(?: [wb] \S+ \S+(?: \d+ \d+)?| [wb]\b)?", line)
    if rest.strip(" \t,;\"'"):
        raise Unreadable(f"{rest.strip()!r} follows the FEN; give it a line of its own", at, line)
    pass_over([(at, shape.label)], None)
    return shape.n, sorted((f, r) for f, r in zip(shape.files or (), shape.values) if r is not None)


def _squares(at: int, line: str, n: int | None, queens: bool, room: int) -> list[Square]:
    """Those of a line that holds nothing else but a label. A range such as a1:b8 is a rectangle."""
    if not queens and (dashed := _DASHED.search(line)):
        advice = f"write {dashed[1]}:{dashed[2]} for a range, or {dashed[1]} {dashed[2]}"
        raise Unreadable(f"{dashed[0]!r} could be a range or two squares; {advice}", at)
    squares = []
    for ends in _RANGE.finditer(line):
        (left, low), (right, high) = chess_squares(f"{ends[1]} {ends[2]}", n) or []
        files = range(min(left, right), max(left, right) + 1)
        ranks = range(min(low, high), max(low, high) + 1)
        if len(squares) + len(files) * len(ranks) > room:
            raise Unreadable(f"{ends[0]} goes past the limit of {SQUARES_LIMIT:,} squares", at)
        squares += product(files, ranks)
    label, data, _ = labelled(_RANGE.sub(r"\1", line))
    has_long_files = (n or 0) > file_number("aaa")
    if re.search(r"[a-zA-Z]\d", label) or (
        re.search(r"[a-zA-Z]{3}\d", data) and not has_long_files
    ):
        return []
    singles = chess_squares(data, n)
    return list(dict.fromkeys([*singles, *squares])) if singles else []


def _marked_grid(grid: list[GridRow], queens: bool) -> ClueFile:
    n, empty = len(grid), BLANKS | EMPTY_MARKS
    marked = [
        (row, f, r)
        for r, row in enumerate(reversed(grid))
        for f, cell in enumerate(row.cells)
        if cell not in empty
    ]
    marks = Counter(row.cells[file].lower() for row, file, _ in marked)
    if len(marks) > 1 or (not queens and set(marks) & QUEEN_MARKS):
        rarest = marks.most_common()[-1][0]
        row, file, rank = next(m for m in marked if m[0].cells[m[1]].lower() == rarest)
        what = "a given queen" if queens else "blocked"
        asked = f"is {square(file, rank)}, marked {row.cells[file]!r}, {what}?"
        raise row.refusal(f"{asked} Use one mark, and dots")
    return ClueFile(n, [Clue(row.line, (file, rank)) for row, file, rank in marked])


def region_labels(text: str, n: int | None) -> list[list[str]]:
    grid = read_grid(text, n, blanks=False, letters=True)
    for row in grid:
        if "" in row.cells:
            raise row.refusal("a square of this row has no region")
    labels = {cell for row in grid for cell in row.cells}
    fold = len(labels) > len(grid)  # a and A differ only if that gives one region for each queen
    regions = [[cell.upper() if fold else cell for cell in row.cells] for row in grid]
    if (count := len({cell for row in regions for cell in row})) != len(grid):
        raise Unreadable(f"{count} regions do not match a board of size {len(grid)}")
    return regions


def number_grid(text: str, n: int | None, blanks: bool = True) -> list[list[int | None]]:
    """A grid of whole numbers: a full one in any form that `check` reads, or one with blanks."""
    if bracketed := _IN_BRACKETS.search(text):
        said = f"{bracketed[1]} could be a negative number; write a minus, or drop the brackets"
        raise Unreadable(said, text.count("\n", 0, bracketed.end()) + 1)
    reading = read_text(SQUARES, text, n)
    boards = [] if reading.problem else reading.boards
    if len(boards) > 1:
        raise Unreadable(f"it holds {len(boards)} grids where one is expected", boards[1].line)
    if boards and boards[0].cells and not re.search(r"(?<!\S)[._?](?!\S)", text):
        cells, side = boards[0].cells, boards[0].n
        _pass_over_words(reading)
        return [list(cells[start : start + side]) for start in range(0, side * side, side)]
    rows = read_grid(text, n, blanks=blanks)
    grid = numbers_in(rows)
    for row, values in zip(rows, grid):
        if None in values and not blanks:
            raise row.refusal("a number is missing; write 0 if it is meant")
    return grid


def _pass_over_words(reading: BoardsRead) -> None:
    """Those round the one board, and those beside its rows."""
    page, lines, shown = reading.page, reading.page.lines, reading.page.shapes[0]
    words = [(lines.origins[at], lines.texts[at]) for at in [*page.prose, *page.doubts]]
    pass_over(words, lines.origins[shown.at])
    beside = (
        (lines.origins[at], beside_data(lines.texts[at])) for at in range(shown.at, shown.end)
    )
    pass_over(((at, text) for at, text in beside if not _ROW_LABEL.fullmatch(text)), None)
