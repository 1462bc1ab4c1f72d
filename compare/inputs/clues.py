"""The files of --given, --blocked, --regions, --nearest and --weights."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import chain, product

from ...models.errors import whole
from ...models.layout import Layout
from ...models.queens.notation import file_number, square
from ...models.terms import Square
from ..answers.boards import Reading, read_text
from ..answers.notations import NOTATIONS
from ..answers.notations.coordinates import chess_squares
from ..answers.notations.fen import Fen
from ..answers.remarks import Role
from ..text.cells import EMPTY_MARKS, QUEEN_MARKS, split_cells
from ..text.errors import Unreadable
from ..text.labels import Labelled, labelled
from ..text.lines import lines_of, logical_lines
from ..text.titles import COMMENT, Line, apart_from_words, is_words, pass_over
from .diagonals import lists_diagonals, pairs_in, pass_over_rest, read_diagonals
from .grids import BLANKS, GridRow, numbers_in, read_grid

RANGE_LIMIT = 4_000_000  # squares in the ranges of one file
BLOCK_MARKS = frozenset("xX#■█")

_BLOCKED = re.compile("(?<!un)block|forbid|exclud", re.IGNORECASE)
_GIVEN = re.compile("given|complet|placed", re.IGNORECASE)
_ROW_LABEL = re.compile(r"\W*+(?:row ?|[a-z])\d++\W*+", re.IGNORECASE)
_RANGE = re.compile(r"\b([a-zA-Z]{1,3}\d{1,9}) ?(?::|\.\.\.?) ?([a-zA-Z]{1,3}\d{1,9})\b")
_DASHED = re.compile(r"(?<![\w-])([a-zA-Z]{1,3}\d{1,9}) ?- ?([a-zA-Z]{1,3}\d{1,9})(?![\w-]| -)")


@dataclass(frozen=True)
class Entry:
    line: int | None
    place: Square  # (row, column) in a square, (file, rank) for queens
    value: int = 0


@dataclass(frozen=True)
class ClueFile:
    n: int | None  # where the file tells the size
    entries: list[Entry]
    zero_is_blank: bool = False
    text: str = ""  # in place of the entries, where they cannot be read before the size is known
    diagonals: list[list[Entry]] | None = None  # the entries, where it lists whole diagonals
    first: int | None = None  # how many of those are taken, if that was chosen

    def first_diagonals(self, number: int) -> "ClueFile":
        if self.diagonals is None:
            raise Unreadable("--first takes the first of a list of diagonals, and it has none")
        if not 0 <= whole(number, "--first") <= len(self.diagonals):
            raise Unreadable(f"--first must be from 0 to {len(self.diagonals)}, not {number}")
        return replace(self, entries=list(chain(*self.diagonals[:number])), first=number)


def magic_givens(text: str, n: int | None) -> ClueFile:
    lines, words = apart_from_words(_written_lines(text))
    rows = [(at, line, labelled(line)) for at, line in lines]
    widths = [len(parsed.numbers) for _, _, parsed in rows]
    if widths[:1] == [2] and (
        widths[1:2] == [3] or (rows[0][2].numbers[1] == 0 and len(rows) == 1)
    ):
        if len(split_cells(rows[0][1].strip(" \t,;"))) == 2:
            pass_over(words, lines[0][0])
            pass_over(((at, _beside_data(line)) for at, line in lines), None)
            return _completion(rows)
    grid = read_grid(text, n, blanks=True)
    entries = [
        Entry(row.line, (r, c), value)
        for r, (row, values) in enumerate(zip(grid, numbers_in(grid)))
        for c, value in enumerate(values)
        if value is not None
    ]
    return ClueFile(len(grid), entries, zero_is_blank=True)


def _written_lines(text: str) -> list[Line]:
    return [(at, line) for at, line in logical_lines(text) if line.strip(" \t,;")]


def _beside_data(line: str) -> str:
    """The label of a line, and any remark after its data."""
    return line.replace(labelled(line).data, " ", 1)


def _completion(rows: list[tuple[int, str, Labelled]]) -> ClueFile:
    """CSPLib problem 19: "n k", then k lines of "row column value"."""
    (start, _, head), *clues = rows
    n, promised = head.numbers
    for at, line, parsed in clues:
        if len(parsed.numbers) != 3:
            raise Unreadable("expected a row, a column and a value", at, line)
    if len(clues) != promised:
        raise Unreadable(f"{promised} clues are announced, but {len(clues)} follow", start)
    triples = [(at, parsed.numbers) for at, _, parsed in clues]
    return ClueFile(
        n, [Entry(at, (row - 1, column - 1), value) for at, (row, column, value) in triples]
    )


def marked_squares(text: str, n: int | None, queens: bool) -> ClueFile:
    """Given queens or blocked squares: listed, in CSPLib's .param format, or marked in a grid."""
    if lists_diagonals(text):
        if queens:
            raise Unreadable("it lists excluded diagonals, so it belongs with --blocked")
        n, read = read_diagonals(text)
        diagonals = [[Entry(line, place) for place in squares] for line, squares in read]
        return ClueFile(n, list(chain(*diagonals)), diagonals=diagonals)
    if re.search(r"\bletting\s+\w+\s*(=|be\b)", text, re.IGNORECASE):
        return _param(text, "init" if queens else "blocks")
    lines = _written_lines(text)
    if listed := _listed(lines, n, queens):
        return listed
    lines, words = apart_from_words(lines)
    if queens and len(lines) == 1:  # ranks, with a blank for each open file
        pass_over(words, lines[0][0])
        row = GridRow(lines[0][0], split_cells(lines[0][1]), lines[0][1])
        ranks = numbers_in([row])[0]
        if 0 in ranks:
            raise Unreadable("0 could be a blank or the first rank; use chess squares", row.line)
        return ClueFile(len(ranks), [Entry(row.line, (f, r - 1)) for f, r in enumerate(ranks) if r])
    return _marked_grid(read_grid(text, n, blanks=True, letters=True), queens)


def holds_blocked_squares(text: str, names: list[str]) -> bool:
    """Rather than given queens. Words decide first, those of the text and then of its `names`."""
    if lists_diagonals(text):
        return True
    if re.search(r"\bletting\s", text, re.IGNORECASE):
        return not re.search(r"\bletting\s+init\b", text, re.IGNORECASE)
    marks = _marks_of_a_grid(text)
    for clue, is_marked in [(text, marks & QUEEN_MARKS), *((name, False) for name in names)]:
        says_blocked, says_given = _BLOCKED.search(clue), _GIVEN.search(clue) or is_marked
        if says_blocked and says_given:
            raise Unreadable("it speaks of both blocked squares and given queens; keep to one")
        if says_blocked or says_given:
            return bool(says_blocked)
    return bool(marks & BLOCK_MARKS or _RANGE.search(text))  # a range's queens would share a line


def _marks_of_a_grid(text: str) -> set[str]:
    """There are none if the text is no grid."""
    try:
        grid = read_grid(text, None, blanks=True, letters=True)
    except Unreadable:
        return set()
    return {cell for row in grid for cell in row.cells}


def _listed(lines: list[Line], n: int | None, queens: bool) -> ClueFile | None:
    """Chess squares, ranges of them and, for queens, FENs. Every other line must be words."""
    entries, others, size = [], [], None
    for at, line in lines:
        body = COMMENT.sub("", line)
        if queens and (position := _position(at, body)):
            size, squares = position
        elif squares := _squares(at, body, n, queens, RANGE_LIMIT - len(entries)):
            pass_over([(at, _beside_data(_RANGE.sub(r"\1", body)))], None)
        entries += [Entry(at, place) for place in squares]
        if body.strip() and not squares:
            others.append((at, body))
    for at, body in others:
        # A title is words. Anything else might be a mistyped square, and must not be passed over.
        tokens = re.findall(r"[^\s,;]+", body)
        has_square = re.search(r"\b[a-zA-Z]\d+\b", body)
        if has_square or (entries and not is_words(body)):
            bad = next((token for token in tokens if not _squares(at, token, n, True, 0)), body)
            raise Unreadable(f"{bad!r} is not a chess square", at, body)
    if not entries:
        return None
    pass_over(others, entries[0].line)
    return ClueFile(size, entries)


def _position(at: int, line: str) -> tuple[int, list[Square]] | None:
    """The size and the queens of a FEN."""
    lines = lines_of(line)
    if not lines.texts:
        return None
    lines.origins[0] = at
    if not (match := Fen().read(lines, 0, None)):
        return None
    if not (board := match.board):
        raise Unreadable(match.problem)
    *_, rest = re.split(r"/\w+(?: [wb] \S+ \S+(?: \d+ \d+)?| [wb]\b)?", line)
    if rest.strip(" \t,;\"'"):
        raise Unreadable(f"{rest.strip()!r} follows the FEN; give it a line of its own", at, line)
    pass_over([(at, match.label)], None)
    return board.n, list(enumerate(board.cells)) if board.cells else list(board.queens)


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
            raise Unreadable(f"{ends[0]} goes past the limit of {RANGE_LIMIT:,} squares", at)
        squares += product(files, ranks)
    label, data, _ = labelled(_RANGE.sub(r"\1", line))
    has_long_files = (n or 0) > file_number("aaa")
    if re.search(r"[a-zA-Z]\d", label) or (
        re.search(r"[a-zA-Z]{3}\d", data) and not has_long_files
    ):
        return []
    singles = chess_squares(data, n)
    return list(dict.fromkeys([*singles, *squares])) if singles else []


def _param(text: str, name: str) -> ClueFile:
    text = re.sub(r"\$.*", "", text)
    size = re.search(r"letting\s+n\s*(?:=|be)\s*(\d{1,9})\b", text, re.IGNORECASE)
    listed = re.search(rf"letting\s+{name}\s*(?:=|be)\s*\[((?:(?!letting).)*)\]", text, re.I | re.S)
    if not size or not listed:
        raise Unreadable(f'expected "letting n = ..." and "letting {name} = [[file, rank], ...]"')
    base = 0 if name == "init" else 1  # as CSPLib's problems 79 and 80 count
    entries = [Entry(line, (f - base, r - base)) for line, f, r in pairs_in(text, listed)]
    pass_over_rest(text, [size, listed])
    return ClueFile(int(size[1]), entries)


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
        said = (
            f"is {square(file, rank)}, marked {row.cells[file]!r}, {what}? Use one mark, and dots"
        )
        raise Unreadable(said, row.line, row.text)
    return ClueFile(n, [Entry(row.line, (file, rank)) for row, file, rank in marked])


def region_labels(text: str, n: int | None) -> list[list[str]]:
    grid = read_grid(text, n, blanks=False, letters=True)
    for row in grid:
        if "" in row.cells:
            raise Unreadable("a square of this row has no region", row.line, row.text)
    labels = {cell for row in grid for cell in row.cells}
    fold = len(labels) > len(grid)  # a and A differ only if that gives one region for each queen
    regions = [[cell.upper() if fold else cell for cell in row.cells] for row in grid]
    if (count := len({cell for row in regions for cell in row})) != len(grid):
        raise Unreadable(f"{count} regions do not match a board of size {len(grid)}")
    return regions


def number_grid(text: str, n: int | None, blanks: bool = True) -> list[list[int | None]]:
    """A grid of whole numbers, perhaps with blanks."""
    reading = read_text(NOTATIONS[Layout], text, n)
    boards = [] if reading.problem else reading.boards
    if len(boards) > 1:
        raise Unreadable(f"it holds {len(boards)} grids where one is expected", boards[1].line)
    if boards and boards[0].cells and not re.search(r"(?<!\S)[._?](?!\S)", text):
        cells, side = boards[0].cells, boards[0].n
        _pass_over_words(reading)
        return [list(cells[start : start + side]) for start in range(0, side * side, side)]
    rows = read_grid(text, n, blanks=blanks)
    grid = numbers_in(rows)
    for row in (row for row, values in zip(rows, grid) if None in values and not blanks):
        raise Unreadable("a number is missing; write 0 if it is meant", row.line, row.text)
    return grid


def _pass_over_words(reading: Reading) -> None:
    """Those round the one board, and those beside its rows."""
    lines, (shown,) = reading.account.lines, reading.shown
    remarks = (remark for remark in reading.account.remarks if remark.role is not Role.SUMS)
    words = [(lines.origins[remark.at], lines.texts[remark.at]) for remark in remarks]
    pass_over(words, lines.origins[shown.at])
    beside = (
        (lines.origins[at], _beside_data(lines.texts[at])) for at in range(shown.at, shown.end)
    )
    pass_over(((at, text) for at, text in beside if not _ROW_LABEL.fullmatch(text)), None)
