"""Reads the outputs of one run together, and accounts for each line: a board, a doubt or prose.

At each line the decoders offer shapes, and the one that fits best is taken. A line's template is
its text with the numbers masked. A shape that could be something else, such as 2413, counts only
where most with its template are well formed. The sizes that are large enough show the notation and
the templates round the boards, and the small sizes are read by those.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from ...models.found import Found
from ...models.layout import Layout
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ...models.queens.layout import Chessboard
from ..text.cells import EMPTY_MARKS, QUEEN_MARKS, counts_up, is_border
from ..text.errors import quoted
from ..text.labels import labelled, wording
from ..text.lines import BREAK, Lines
from . import grids, lists
from .gaps import first_gap
from .own_grids import PuzzleAt, grid_of_size
from .rows import looks_like_data, mark_row, marks_in, number_row
from .shapes import TELLING_ORDER, TELLING_SIZE, Decoder, Notation, Shape, is_permutation, placed

PATIENCE = 20  # lines with one template that start no board, after which it is known to be prose
UNREAD = "this line may be a board, but cannot be read"


@dataclass(frozen=True)
class Notations:
    decoders: tuple[Decoder, ...]
    telling_size: int  # the smallest at which they can be told apart
    own: PuzzleAt | None = None  # a user's puzzle at each size


SQUARES = Notations((grids.squares, lists.flat_squares, grids.touching), TELLING_ORDER)
QUEENS = Notations(
    (grids.drawings, lists.fen, lists.ranks, lists.places, grids.aligned), TELLING_SIZE
)


def notations_for(puzzle_type: PuzzleType, at: PuzzleAt) -> Notations:
    own = Notations((partial(grids.own_boards, at),), 2, at)
    return {Layout: SQUARES, Chessboard: QUEENS}.get(puzzle_type.layout, own)


def notations_of(*puzzles: Puzzle) -> Notations:
    """For boards that are known to be meant for one of these."""
    return notations_for(puzzles[0].type, {puzzle.n: puzzle for puzzle in puzzles}.get)


@dataclass
class Page:
    """One output. Each of its lines is blank, or is in one of the three lists, by its index."""

    lines: Lines
    n: int | None
    shapes: list[Shape] = field(default_factory=list)
    doubts: dict[int, str] = field(default_factory=dict)  # why each may be a board, and is none
    prose: list[int] = field(default_factory=list)
    how: list[str] = field(default_factory=list)  # phrases that tell the user how it was read

    def problem(self, at: int, why: str) -> str:
        return f"{self.lines.place(at)}: {why}: {quoted(self.lines.texts[at])}"


def read_pages(
    notations: Notations, pages: Sequence[Page], are_boards: bool = False, counts: bool = False
) -> None:
    """Fill them in. If they `are_boards`, whatever may be one is taken, for want of better.

    If the program `counts`, a small number is no board unless the larger sizes have boards too.
    """
    telling = [page for page in pages if not page.n or page.n >= notations.telling_size]
    for page in telling:
        _scan(notations, page)
    _confirm(telling, are_boards)
    model = next((page for page in telling if page.shapes), None)
    used = {shape.notation for page in telling for shape in page.shapes}
    has_numbers = any(re.search(r"\d", text) for page in telling for text in page.lines.texts[-9:])
    small = [page for page in pages if page.n and page.n < notations.telling_size]
    for page in small if model or not (has_numbers or counts) else ():
        frame = _frame(page, model) if model else set()
        _scan(notations, page, used, frame)
        _confirm([page], are_boards=bool(model))
        if page.n == 1 and not page.shapes:
            page.shapes = _lone_cells(notations, page, model, frame)
    how = _count_from(pages)
    marks = {shape.mark for page in pages for shape in page.shapes[:1]}
    for page in pages:
        page.how = how
        _account_for_the_rest(notations, page, marks)


def _scan(
    notations: Notations, page: Page, used: Iterable[Notation] = (), frame: Iterable[int] = ()
) -> None:
    texts, decoders, misses, at = page.lines.texts, list(notations.decoders), Counter[str](), 0
    while at < len(texts):
        template = wording(texts[at]) if texts[at][:3].isalpha() else ""
        is_open = texts[at].strip() and at not in frame and misses[template] < PATIENCE
        if is_open and (shape := _best(decoders, texts, at, page.n, used)):
            page.shapes.append(shape)
            at = shape.end
        else:
            misses[template] += bool(template)
            at += 1


def _best(
    decoders: list[Decoder], texts: list[str], at: int, n: int | None, used: Iterable[Notation]
) -> Shape | None:
    """The decoder that finds a well-formed board moves to the front, for a listing's sake."""
    found = []
    for decoder in decoders:
        for shape in decoder(texts, at, n):
            if (used and shape.notation not in used) or (
                n == 1 and (shape.n == 1 or not shape.is_well_formed)
            ):
                continue
            found.append(shape)
            if all(_fit(shape, n)[:4]) and not counts_up(shape.values):  # unlike a header
                decoders.sort(key=lambda each: each is not decoder)
                return shape
    return max(found, key=lambda shape: _fit(shape, n), default=None)


def _fit(shape: Shape, n: int | None) -> tuple[bool, ...]:
    is_normal = is_permutation(shape.values, len(shape.values)) and shape.is_well_formed
    has_several_lines = shape.end > shape.at + 1
    return (
        shape.n == (n or shape.n),
        shape.is_well_formed,
        is_normal,
        shape.is_sure,
        has_several_lines,
    )


def _confirm(pages: Sequence[Page], are_boards: bool) -> None:
    """Drop the shapes that may be something else, unless most like them are well formed."""
    if all(shape.is_sure for page in pages for shape in page.shapes):
        return
    votes = Counter[str]()
    templates = [[wording(page.lines.texts[s.end - 1]) for s in page.shapes] for page in pages]
    for page, its_templates in zip(pages, templates):
        for shape, template in zip(page.shapes, its_templates):
            votes[template] += 1 if shape.is_well_formed else -1
    for page, its_templates in zip(pages, templates):
        kept = [s for s, each in zip(page.shapes, its_templates) if s.is_sure or votes[each] >= 0]
        page.shapes = kept or [shape for shape in page.shapes if are_boards and not shape.label]


def _frame(page: Page, model: Page) -> set[int]:
    """The lines that stand where a larger size has a header or a total, and look like it."""
    texts, theirs, frame = page.lines.texts, model.lines.texts, set[int]()
    written = [at for at, text in enumerate(texts) if text.strip()]
    before, after = theirs[: model.shapes[0].at], theirs[model.shapes[-1].end :]
    for indices, lines in ((written, before), (written[::-1], after[::-1])):
        expected = map(wording, lines)
        for at in indices:
            if at in frame or wording(texts[at]) not in expected:
                break
            frame.add(at)
    return frame


def _lone_cells(
    notations: Notations, page: Page, model: Page | None, frame: set[int]
) -> list[Shape]:
    """The board of size 1 is a line with the label of a larger one, and with no other words."""
    like = max(model.shapes[::-1], key=lambda s: s.is_well_formed) if model else None
    theirs = " ".join(model.lines.texts[like.at : like.end]) if model and like else "a x true"
    needed, allowed = _words(like.label if like else ""), _words(theirs) | {"q"}
    grid, shapes = notations.own and grid_of_size(notations.own, 1), []
    for at, text in enumerate(page.lines.texts):
        if at in frame or text == BREAK or is_border(text):
            continue
        if not needed <= _words(text) <= allowed:
            continue
        numbers = [
            int(digits) for digits in re.findall(r"-?\d{1,9}", re.sub(r"\.\d+(?:e\+00)?", "", text))
        ]
        marks = {*marks_in(labelled(text).data), *map(str, numbers[-1:])} - EMPTY_MARKS
        if grid:
            cell = row.cells[0] if grid.is_a_lone_cell and (row := grid.row(text)) else None
        elif notations is not QUEENS:
            cell = numbers[-1] if numbers else None
        elif marks & QUEEN_MARKS or (like and like.mark):
            cell = 0 if marks & {*QUEEN_MARKS, like and like.mark} else None
        elif numbers:  # both 0 and 1 are the first rank
            cell = max(numbers[-1] - 1, 0) if numbers[-1] >= 0 else None
        else:
            cell = 0 if not like and len(marks) == 1 == len(min(marks)) else None
        if cell is not None:
            notation = like.notation if like else Notation.GRID
            shapes.append(Shape(notation, at, at + 1, "", 1, (), is_well_formed=True))
            shapes[-1].board = Found(1, (cell,), page.lines.line_number(at))
    # A second one is a repeat only where the larger sizes list their boards and nothing else.
    larger = model.shapes if model else []
    is_plain = all(
        s.is_well_formed and s.notation is larger[0].notation and s.rows == (s.at,) for s in larger
    )
    return shapes if is_plain and len(larger) > 1 else shapes[-1:]


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def _count_from(pages: Sequence[Page]) -> list[str]:
    """Make the boards. The majority decides on 0 or 1, so one that is off by one stays wrong."""
    _drop_a_spare_column(pages)
    groups: dict[Notation, list[tuple[Page, Shape]]] = defaultdict(list)
    for page in pages:
        for shape in page.shapes:
            groups[shape.notation] += [(page, shape)] if shape.values or shape.n > 1 else []
    how = []
    for notation, group in groups.items():
        is_counted = notation in (Notation.RANKS, Notation.PAIRS)
        voters = [s for _, s in group if s.is_well_formed] or [s for _, s in group]
        base = file_base = int(notation is Notation.CHESS)
        if is_counted:
            base = _base([(s.values, s.n) for s in voters])
            file_base = _base([(s.files or (0,), s.n) for s in voters])
        how += [f"{notation} counted from {base}" if is_counted else notation] if group else []
        for page, shape in group:
            shape.board = _board(shape, base, file_base, page.lines.line_number(shape.at))
    return [said for said in how if said is not Notation.ROWS]  # which goes without saying


def _base(lists: list[tuple[Sequence[int | None], int]]) -> int:
    from_zero = sum(0 in numbers for numbers, _ in lists)
    return 0 if from_zero and from_zero >= sum(n in numbers for numbers, n in lists) else 1


def _board(shape: Shape, base: int, file_base: int, line: int | None) -> Found:
    values = tuple([value - base for value in shape.values if value is not None])
    if shape.files is None and len(values) == len(shape.values):
        return Found(shape.n, values, line)
    if shape.notation in (Notation.ROWS, Notation.FLAT):
        return Found(shape.n, None, line, ("a cell holds no number",), rule="values")
    files = shape.files or [file for file, rank in enumerate(shape.values) if rank is not None]
    queens = [(file - file_base, rank) for file, rank in zip(files, values)]
    return Found(shape.n, None) if shape.damage else placed(queens, shape.n, line)


def _drop_a_spare_column(pages: Sequence[Page]) -> None:
    """Every list of ranks may start with a counter, with n, or with an array's unused slot 0."""
    pairs = []
    for page in pages:
        listed = [s for s in page.shapes if s.notation is Notation.RANKS and s.values]
        firsts = [shape.values[0] for shape in listed]
        if not (counts_up(firsts) or set(firsts) <= ({0, -1, None, page.n} if page.n else {0})):
            return
        if page.n and any(shape.n != page.n + 1 for shape in listed):
            return
        pairs += [(s, lists.ranks_of(s.values[1:], s.at, s.label, page.n)) for s in listed]
    # Where n is not known, a few lists that are boards as they stand are left alone.
    are_few = len(pairs) <= TELLING_SIZE and all(shape.is_well_formed for shape, _ in pairs)
    is_evident = all(page.n for page in pages) or (len(pairs) > 1 and not are_few)
    if is_evident and 2 * sum(shorter.is_well_formed for _, shorter in pairs) >= len(pairs):
        for shape, shorter in pairs:
            shape.n, shape.values = shorter.n, shorter.values
            shape.is_well_formed = shorter.is_well_formed


def _account_for_the_rest(notations: Notations, page: Page, marks: set[str]) -> None:
    texts, shapes, heading, start = page.lines.texts, page.shapes, "", 0
    page.shapes, above = [], shapes[0] if shapes else None
    for shape in [*shapes, None]:
        between = range(start, shape.at if shape else len(texts))
        for is_data, run in groupby(between, lambda at: _is_data(page, at, marks, above)):  # noqa: B023
            indices = [at for at in run if texts[at].strip() and texts[at] != BREAK]
            if is_data:
                indices = [at for at in indices if not _are_sums(texts[at], above)]
                page.doubts |= _damage(page, indices)
                continue
            page.prose += indices
            said = (texts[at] for at in reversed(indices) if any(map(str.isalnum, texts[at])))
            heading = wording(next(said, heading))
        if shape:
            shape.heading, start, above = heading, shape.end, shape
            if damage := shape.damage or _gap(notations, page, shape):
                page.doubts[damage[0]] = damage[1]
            else:
                page.shapes.append(shape)


def _is_data(page: Page, at: int, marks: set[str], above: Shape | None) -> bool:
    """Also a row that has this run's queen, and one that goes on like the list above it."""
    text = page.lines.texts[at]
    if not text or (page.n == 1 and above):
        return False
    if above and at == above.end > above.at + 1 and not above.rows and not above.mark:
        start = wording(page.lines.texts[at - 1]).rpartition("#")[0]
        if "#" in start and start != "# " and wording(text).startswith(start.rstrip()):
            return True
    if above and above.notation is Notation.GRID and not page.n:  # a user's rows may be short
        if (at == above.end and number_row(text)) or (len(above.rows) == 1 and text.isdecimal()):
            return True
    if page.lines.unit == "item" and text.startswith("[") and text != "[]":
        return True
    may_be_drawn = marks - {""} and not text[:3].isalpha()
    cells = row.cells if may_be_drawn and (row := mark_row(text)) else ()
    is_drawn = len(cells) >= TELLING_SIZE and len(set(cells)) > 1 and (marks - {""}) & set(cells)
    return bool(is_drawn) or looks_like_data(text)


def _are_sums(text: str, shape: Shape | None) -> bool:
    """Whether it has only sums of the square's rows, columns and diagonals."""
    if not (shape and shape.notation is Notation.ROWS and (cells := shape.board.cells)):
        return False
    n, row = shape.n, number_row(text)
    lines = [cells[i * n : i * n + n] for i in range(n)] + [cells[i::n] for i in range(n)]
    lines += [cells, cells[:: n + 1], cells[n - 1 : -1 : max(n - 1, 1)]]
    return bool(row) and set(map(sum, lines)).issuperset(row.cells if row else ())


def _damage(page: Page, indices: list[int]) -> dict[int, str]:
    """Lines of data that make no board. A row that is unlike its neighbours comes first."""
    if not indices:
        return {}
    texts, doubts = page.lines.texts, {}
    near = range(max(indices[0] - 1, 0), min(indices[-1] + 3, len(texts)))
    kinds = {
        at: _kind_of_row(texts[at])
        for at in near
        if at in indices[:1] or re.search(r"[\dQ.]", texts[at])
    }
    ((usual, times),) = Counter(kinds.values()).most_common(1)
    for at in (at for at, kind in kinds.items() if kind != usual and times > 1):
        if at >= indices[0] or kinds[at][0]:
            doubts[at] = "this row is unlike the others, so they make no board"
    return dict(list(doubts.items())[:1]) | {at: doubts.get(at, UNREAD) for at in indices}


def _kind_of_row(text: str) -> tuple[int, bool]:
    row = number_row(text) or mark_row(text)
    return len(row.cells) if row else 0, bool(number_row(text))


def _gap(notations: Notations, page: Page, shape: Shape) -> tuple[int, str] | None:
    larger = notations.own and grid_of_size(notations.own, shape.n + 1)
    height = len(shape.rows)
    is_square = height > 1 and (not larger or larger.layout.rows > height)
    return first_gap(page.lines.texts, shape.rows, is_square, height > 1 and not page.n)
