"""Queens boards in text: ranks, pairs, chess squares, FEN and drawings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from ...models.notation import file_number, parse_square
from ...models.symmetry import orbit
from ...models.terms import Square
from .drawn import (
    QUEEN_MARKS,
    Marks,
    Paragraph,
    drawings,
    is_border,
    is_file_header,
    marks_of,
    rows_are_numbered,
    split_cells,
)
from .found import Reading, Unreadable
from .lines import Parsed, counts_up, logical_lines, parse, sole_cells, split_rows, states_figures
from .placements import Placement, placed, settle

_FEN = re.compile(r"(?<![\w/])[0-9a-zA-Z]+(?:/[0-9a-zA-Z]+){2,}")
_SQUARE = r"[♛♕]?[a-zA-Z]{1,5}[0-9]{1,9}"
_NAMED_PAIR = re.compile(
    r"\b(row|rank|y|zeile|col|column|file|x|spalte)\W{1,3}(\d{1,9})\D{1,20}?"
    r"\b(row|rank|y|zeile|col|column|file|x|spalte)\W{1,3}(\d{1,9})",
    re.IGNORECASE,
)
_COUNTER = re.compile(r"[-= ]*(?:solution|board|lösung)[ #]+\d+[-=: ]*", re.IGNORECASE)
_USUAL = re.compile(
    r"""(?:(?P<label>[A-Za-z]+[ #]*\d*|\d+):[ ]|\d+[.)][ ](?=\D))? [ ]*
    (?: [\[(]?[ ]*(?P<ranks>\d{1,9}(?:(?:[ ]+\d{1,9}){4,}+|(?:,[ ]*\d{1,9}){4,}+))[\])]?
      | (?P<squares>[a-z][1-9]\d?(?:,?[ ][a-z][1-9]\d?){4,}+)
      | \[?(?P<pairs>(?:\(\d{1,9},[ ]?\d{1,9}\),?[ ]?){5,}+)\]?
    ) \s*""",
    re.VERBOSE | re.ASCII,
)
_SPACES = str.maketrans("(),", "   ")
_RANK_WORDS = ("row", "rank", "y", "zeile")


@dataclass(frozen=True, slots=True)
class Queens:
    """Some or all of a board's queens."""

    style: str
    squares: tuple[Square, ...]
    n: int | None = None
    bare: bool = False  # two numbers on a line, which may just be figures


@dataclass(frozen=True, slots=True)
class Damage:
    problem: str


BLANK, WORDS, BORDER = "blank", "words", "border"
Item = Queens | Marks | Parsed | Damage | str


def chess_squares(text: str, n: int | None = None) -> list[Square] | None:
    """The squares of a text that holds nothing else. A leading Q is the piece, on small boards."""
    bare = re.sub(r"[\s,;|\"'\[\](){}/&.-]+", " ", text)
    if not re.fullmatch(f"(?: ?{_SQUARE})++ ?", bare):
        return None
    names = [name.lstrip("♛♕") for name in re.findall(_SQUARE, bare)]
    if all(re.match("[Qq][a-zA-Z]", name) for name in names) and (n or 0) < 443:  # file qa
        names = [name[1:] for name in names]
    return [square for square in map(parse_square, names) if square]


def fen(line: str) -> Queens | Damage | None:
    match = _FEN.search(line)
    if not match or not re.search("[Qq]", match[0]) or not re.search(r"\d", match[0]):
        return None
    rows = match[0].split("/")
    if sum(not re.fullmatch("[0-9Qq]+", row) for row in rows) * 2 > len(rows):
        return None  # a path
    queens = []
    for index, row in enumerate(rows):
        file = 0
        for token in re.findall(r"\d{1,9}|.", row):
            if token in "Qq":
                queens.append((file, len(rows) - 1 - index))
            elif not token.isdigit():
                return Damage(f"{token!r} in this FEN is not a queen")
            file += int(token) if token.isdigit() else 1
        if file != len(rows):
            return Damage(f"the rank {row!r} of this FEN has {file} squares, not {len(rows)}")
    return Queens("FEN", tuple(queens), len(rows))


def _usual(line: str) -> Item | None:
    """The commonest lines of long listings, read ten times faster than `_items` would."""
    if _COUNTER.fullmatch(line):
        return WORDS
    if not (match := _USUAL.fullmatch(line)):
        return None
    if match["squares"]:
        return Queens("chess squares", tuple(map(_square, match["squares"].split(" "))))
    numbers = tuple(map(int, (match["ranks"] or match["pairs"]).translate(_SPACES).split()))
    if match["pairs"]:
        return Queens("pairs", tuple(zip(numbers[::2], numbers[1::2])))
    return Parsed(match["label"] or "", "", numbers) if len(set(numbers)) > 3 else None


@lru_cache(maxsize=4096)
def _square(name: str) -> Square:
    return file_number(name[0]), int(name[1:].rstrip(",")) - 1


def _items(line: str, n: int | None, numbered: bool) -> list[Item]:
    if not line.strip():
        return [BLANK]
    if item := _usual(line):
        return [item]
    if is_border(line) or is_file_header(split_cells(line)):
        return [BORDER]
    if position := fen(line):
        return [position]
    if not re.search(r"[a-zA-Z]0", line) and (squares := chess_squares(line, n)):  # not Q000
        return [_listed(squares)]
    if named := _NAMED_PAIR.findall(line):
        turned = [(b, d) if a.lower() not in _RANK_WORDS else (d, b) for a, b, _, d in named]
        return [Queens("pairs", tuple((int(file), int(rank)) for file, rank in turned))]
    pairs = re.sub(r"[\"']", "", line)
    if re.search(r"\{\s*\d+\s*:", pairs) or re.fullmatch(
        r"(\s*\d+(,|-|->|:)\d+[\s;]){3,}\s*", pairs + " "
    ):
        # {0: 1, 1: 3} and 0,1 1,3 become (0, 1), (1, 3).
        line = re.sub(r"(\d+)(?:\s*:\s*|->|[,-])(\d+)", r"(\1, \2)", pairs)
    pieces = split_rows(line)
    if len(pieces) > 1 and n != 2 and all(len(parse(piece).numbers) == 2 for piece in pieces):
        boards = re.split(r"(?<=[\])][\])}])\s*,", line)
        rows = [[parse(piece).numbers for piece in split_rows(board)] for board in boards]
        return [Queens("pairs", tuple((r[0], r[1]) for r in row if len(r) == 2)) for row in rows]
    return [item for piece in pieces for item in _piece(piece, n, numbered)]


def _listed(squares: list[Square]) -> Queens:
    return Queens("chess squares", tuple(squares), bare=len(squares) == 1 and squares != [(0, 0)])


def _piece(line: str, n: int | None, numbered: bool) -> Iterator[Item]:
    parsed = parse(line)
    quoted = re.findall(r"([\"'])([^\"']+)\1", line)
    if len(quoted) > 1 and all(len(text) > 1 and marks_of(text, False) for _, text in quoted):
        yield from (row for _, text in quoted if (row := marks_of(text, False)))  # [".Q..", ...]
        return
    digits = len(parsed.numbers) == 1 and parsed.rest.strip()
    counter = digits and len(digits) != n and (n or len(digits) < 4)
    row = (
        None
        if counter
        else marks_of(line, numbered) or (parsed.label and marks_of(parsed.rest, False))
    )
    body = re.sub(r"^\s*\d+[\s,;|&]+(?=\D)", "", parsed.rest.strip(" |"))  # after a bare counter
    if n == 1 and QUEEN_MARKS & {*split_cells(parsed.rest)}:
        yield Queens("drawn", ((0, 0),), 1)
    elif row:
        yield row
    elif len(parsed.numbers) == 2 and n != 2 and not states_figures(parsed.label):
        bare = not re.search(r"[\[(]", line)
        yield Queens("pairs", ((parsed.numbers[0], parsed.numbers[1]),), bare=bare)
    elif parsed.numbers:
        yield parsed
    elif squares := chess_squares(body, n):
        yield _listed(squares)
    elif parsed.damaged:
        yield Damage("this board holds something that is not a whole number")
    else:
        tokens = re.findall(r"[^\s,;|]+", body)
        kinds = [bool(re.fullmatch(r"\W*Q?[a-zA-Z]{1,2}[0-9]+\W*", token)) for token in tokens]
        lead = kinds.index(True) if any(kinds) else 0
        if (
            sum(kinds) > 2
            and all(kinds[lead:])
            and all(len(t) > 2 or t.isdigit() for t in tokens[:lead])
        ):
            yield Queens("chess squares", tuple(chess_squares(" ".join(tokens[lead:]), n) or ()))
        elif sum(kinds) > 2 and 3 * sum(kinds) >= 2 * len(kinds):
            yield Damage(f"{tokens[kinds.index(False)]!r} is not a chess square")
        else:
            yield WORDS if re.search(r"\w", line) else BORDER


@dataclass
class _Gathered:
    placements: list[Placement] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    singles: list[tuple[int, Parsed]] = field(default_factory=list)
    doubtful: dict[str, list[Placement]] = field(default_factory=dict)  # by label, such as "rows"


def read_queens(text: str, n: int | None = None, bare_totals: bool = False) -> Reading:
    """Every board in the text. `n` is the size expected, where one is."""
    got = _gather(text, n)
    reading = Reading(bare_numbers=any(not parsed.label for _, parsed in got.singles))
    _reclaim_ranks(got)
    ranks = [p for p in got.placements if p.style == "ranks"]
    drawn = [placed("drawn", line, queens, size) for line, size, queens in drawings(got.paragraphs)]
    if drawn:  # 1 2 3 4 above or below a drawing names its files
        headers = {id(p) for p in ranks if counts_up(list(p.ranks)) and len(p.ranks) == drawn[0].n}
        got.placements = [p for p in got.placements if id(p) not in headers]
    _drop_counters([p for p in got.placements if p.style == "ranks"], n, reading)
    found = got.placements + drawn + _from_singles(got.singles, n)
    for alike in got.doubtful.values():  # if one list under a label is a board, all of them are
        if any(len(p.ranks) == n or _permutation(p.ranks) for p in alike):
            found += alike
    if not found and n in (1, None):
        usable = [s for s in got.singles if n or (len(got.singles) == 1 and not s[1].label)]
        found = [Placement("ranks", line, [rank]) for line, rank in sole_cells(usable, bare_totals)]
    found.sort(key=lambda placement: placement.line or 0)
    settle(found, n, reading)
    _drop_second_notation(found, reading)
    return reading


def _gather(text: str, n: int | None) -> _Gathered:
    got = _Gathered()
    numbered = rows_are_numbered([line for _, line in logical_lines(text[:20_000])][:200])
    items = lru_cache(maxsize=20_000)(lambda line: _items(line, n, numbered))
    paragraph: Paragraph | None = None
    partial: list[tuple[int, Queens]] = []
    files: set[int] = set()

    def finish() -> None:
        # A lone pair or square is part of a title, unless it lies right below a board.
        lone = len(partial) == 1 and partial[0][1].bare and n != 1
        below = lone and got.placements and got.placements[-1].line == partial[0][0] - 1
        if partial and (below or not lone):
            (line, first), squares = partial[0], [s for _, part in partial for s in part.squares]
            got.placements.append(placed(first.style, line, squares, first.n))
        partial.clear()
        files.clear()

    for number, line in logical_lines(text):
        for item in items(line):
            if isinstance(item, Marks):
                if paragraph is None:
                    got.paragraphs.append(paragraph := Paragraph())
                paragraph.lines.append(number)
                paragraph.rows.append(item)
                continue
            if item == BORDER:
                continue
            paragraph = None
            if isinstance(item, Queens):  # lines with other files continue the board
                new = {file for file, _ in item.squares}
                if partial and (files & new or item.style != partial[0][1].style or item.n):
                    finish()
                partial.append((number, item))
                files |= new
                continue
            if item != BLANK:
                finish()
            if isinstance(item, Damage):
                raise Unreadable(item.problem, number, line)
            if isinstance(item, Parsed) and len(item.numbers) == 1:
                got.singles.append((number, item))
            elif isinstance(item, Parsed):
                ranks = Placement("ranks", number, item.numbers)
                if item.label and states_figures(item.label):
                    got.doubtful.setdefault(re.sub(r"\d", "", item.label), []).append(ranks)
                else:
                    got.placements.append(ranks)
    finish()
    return got


def _reclaim_ranks(got: _Gathered) -> None:
    """0 0 0 0 looks like a row of a drawing, but among lists of ranks it is a wrong board."""
    listed = any(p.style == "ranks" and not counts_up(p.ranks) for p in got.placements)
    drawn = any(not row.uniform for paragraph in got.paragraphs for row in paragraph.rows)
    if drawn and not listed:
        return
    for paragraph in got.paragraphs:
        width = len(paragraph.rows[0].cells)
        whole = (len(paragraph.rows) % width == 0 and drawn) or len(paragraph.rows) == width
        if whole and not (listed and all(row.uniform for row in paragraph.rows)):
            continue
        numbers = {row: parse(row.text).numbers for row in set(paragraph.rows)}
        if all(len(ranks) == width for ranks in numbers.values()):
            rows = zip(paragraph.lines, paragraph.rows)
            got.placements += [Placement("ranks", line, numbers[row]) for line, row in rows]
            paragraph.rows = []


def _permutation(numbers: Sequence[int]) -> bool:
    return len(numbers) > 3 and counts_up(sorted(numbers))


def _drop_counters(rows: list[Placement], n: int | None, reading: Reading) -> None:
    """A first column that counts the boards is no rank."""
    if not rows or not counts_up([row.ranks[0] for row in rows]):
        return
    if all(_permutation(row.ranks) for row in rows) and (
        len(rows) == 1 or n != len(rows[0].ranks) - 1
    ):
        return
    if all(len(row.ranks) - 1 == n if n else _permutation(row.ranks[1:]) for row in rows):
        if n or len(rows) > 1:
            reading.note("a counter skipped")
            for row in rows:
                row.ranks = row.ranks[1:]


def _from_singles(singles: list[tuple[int, Parsed]], n: int | None) -> list[Placement]:
    """Boards among the lone numbers: 15863724, or one rank to a line."""
    runs = [(line, p.rest.strip()) for line, p in singles if not states_figures(p.label)]
    digits = [(line, list(map(int, run))) for line, run in runs if run.isdigit() and len(run) > 3]
    sizes = {
        len(ranks) for _, ranks in digits if len(ranks) == n or (not n and _permutation(ranks))
    }
    if sizes:
        return [Placement("ranks", line, ranks) for line, ranks in digits if len(ranks) in sizes]
    column = [p.numbers[0] for _, p in singles if not states_figures(p.label)]
    together = len(column) > 3 and runs[-1][0] - runs[0][0] == len(column) - 1
    if together and len(column) == (n or len(column)) and not counts_up(column):
        return [Placement("ranks", runs[0][0], column)]
    return []


def _drop_second_notation(placements: list[Placement], reading: Reading) -> None:
    """A program may show each board twice, say as ranks and then drawn. That is one board."""
    styles, boards = [p.style for p in placements], reading.boards
    if len(styles) % 2 or not styles or styles != styles[:2] * (len(styles) // 2):
        return
    if styles[0] == styles[1]:
        return
    for one, other in zip(boards[::2], boards[1::2]):
        if not (one.cells and other.cells and one.n == other.n):
            return
        if not all(0 <= rank < one.n for rank in one.cells):
            return
        if other.cells not in orbit("queens", one.n, one.cells):
            return
    reading.boards = boards[1::2] if styles[0] == "drawn" else boards[::2]
    reading.note("each board is shown twice and counts once")
