"""Boards drawn as text and as inline SVG."""

from collections.abc import Iterator
from html import escape

from .notation import chess, file_name
from .puzzle import Puzzle
from .terms import Cells

LARGEST = 40  # larger boards are written out, not drawn
LIGHT, DARK, INK, FAULT, GIVEN = "#f6ecd9", "#d3b48c", "#1f2430", "#c2261c", "#1857a8"
REGION_COLOURS = (
    "#f7c6c0", "#bfe0f5", "#cdeab8", "#fbe7a1", "#dcc9f0", "#fcd3a5",
    "#b9e8dc", "#f5c8e4", "#d9d9d9", "#e4e8a8", "#c3cbf5", "#e3cdb5",
)  # fmt: skip


def as_text(puzzle: Puzzle, cells: Cells, marked: frozenset[int] = frozenset()) -> str:
    """Marked cells stand in brackets, and x is a blocked square."""
    n = puzzle.n

    def cell(text: str, width: int, is_marked: bool) -> str:
        return (f"[{text}]" if is_marked else f" {text} ").rjust(width + 2)

    if puzzle.kind == "magic":
        width = max(len(str(min(cells))), len(str(max(cells))))
        texts = [cell(str(value), width, i in marked) for i, value in enumerate(cells)]
        return "\n".join("".join(texts[i : i + n]).rstrip() for i in range(0, n * n, n))
    if n > LARGEST:
        return chess(cells)
    lines = []
    for rank in reversed(range(n)):
        empty = ["x" if (file, rank) in puzzle.blocked else "." for file in range(n)]
        row = [
            cell("Q", 1, file in marked) if cells[file] == rank else cell(empty[file], 1, False)
            for file in range(n)
        ]
        lines.append(f"{rank + 1:>2} {''.join(row)}".rstrip())
    lines.append("  " + "".join(f"{file_name(file):>3}" for file in range(n)))
    return "\n".join(lines)


def square_colours(puzzle: Puzzle) -> dict[tuple[int, int], str]:
    """The colour of each (file, rank); a1 is dark."""
    n = puzzle.n
    colours = {(f, r): LIGHT if (f + r) % 2 else DARK for f in range(n) for r in range(n)}
    for index, region in enumerate(puzzle.regions):
        colours |= dict.fromkeys(region, REGION_COLOURS[index % len(REGION_COLOURS)])
    return colours


def region_edges(puzzle: Puzzle) -> Iterator[tuple[int, int, int, int]]:
    """The borders between regions, as x1, y1, x2, y2 in squares from the top left corner."""
    region_of = {square: i for i, region in enumerate(puzzle.regions) for square in region}
    for (file, rank), region in region_of.items():
        top = puzzle.n - 1 - rank
        if region_of.get((file + 1, rank), region) != region:
            yield file + 1, top, file + 1, top + 1
        if region_of.get((file, rank + 1), region) != region:
            yield file, top, file + 1, top


# A queen's outline in a square of side 10, so that no drawing depends on a chess font.
CROWN = (
    (2.6, 8.4), (2.6, 7.5), (3.0, 7.0), (1.3, 2.9), (3.4, 5.0), (3.4, 1.9), (4.4, 4.6), (5.0, 1.4),
    (5.6, 4.6), (6.6, 1.9), (6.6, 5.0), (8.7, 2.9), (7.0, 7.0), (7.4, 7.5), (7.4, 8.4),
)  # fmt: skip


def as_html(puzzle: Puzzle, cells: Cells, marked: frozenset[int] = frozenset()) -> str:
    n = puzzle.n
    if n > LARGEST:
        return f"<pre>{escape(as_text(puzzle, cells, marked)[:5000])}</pre>"
    shapes = (_magic if puzzle.kind == "magic" else _queens)(puzzle, cells, marked)
    margin = 6 if puzzle.kind == "queens" else 1
    side = 10 * n + margin + 1
    label = chess(cells) if puzzle.kind == "queens" else " ".join(map(str, cells))
    return (
        f'<svg class="board" role="img" aria-label="{label}" viewBox="{-margin} -1 {side} {side}" '
        f'width="{min(40 * n + 20, 560)}" style="max-width:100%" text-anchor="middle" '
        f'font-family="sans-serif">{"".join(shapes)}</svg>'
    )


def _ring(x: int, y: int, colour: str, dashes: str = "none") -> str:
    return (
        f'<rect x="{x + 0.6}" y="{y + 0.6}" width="8.8" height="8.8" rx="1.2" fill="none" '
        f'stroke="{colour}" stroke-width=".7" stroke-dasharray="{dashes}"/>'
    )


def _magic(puzzle: Puzzle, cells: Cells, marked: frozenset[int]) -> Iterator[str]:
    size = min(5, 13 / max(len(str(value)) for value in cells))
    given = dict(puzzle.givens)
    for index, value in enumerate(cells):
        y, x = (10 * part for part in divmod(index, puzzle.n))
        yield f'<path d="M{x} {y}h10v10h-10z" fill="{LIGHT}" stroke="{DARK}" stroke-width=".3"/>'
        yield f'<text x="{x + 5}" y="{y + 5 + size * 0.35:.1f}" font-size="{size:.1f}" fill="{INK}"'
        yield f">{value}</text>"
        if index in marked or index in given:
            yield _ring(x, y, FAULT) if index in marked else _ring(x, y, GIVEN, "1.5 1")


def _queens(puzzle: Puzzle, cells: Cells, marked: frozenset[int]) -> Iterator[str]:
    n = puzzle.n
    yield from chessboard(puzzle)
    for file, rank in enumerate(cells):
        x, y = 10 * file, 10 * (n - 1 - rank)
        if 0 <= rank < n:
            points = " ".join(f"{x + dx:g},{y + dy:g}" for dx, dy in CROWN)
            yield f'<polygon points="{points}" fill="{FAULT if file in marked else INK}"/>'
            yield _ring(x, y, FAULT) if file in marked else ""


def chessboard(puzzle: Puzzle) -> Iterator[str]:
    """The empty board in SVG, with its labels and clues. A square is 10 units wide."""
    n = puzzle.n
    for (file, rank), colour in square_colours(puzzle).items():
        x, y = 10 * file, 10 * (n - 1 - rank)
        yield f'<path d="M{x} {y}h10v10h-10z" fill="{colour}"/>'
        if (file, rank) in puzzle.blocked:
            yield f'<path d="M{x + 3} {y + 3}l4 4m0-4l-4 4" stroke="{INK}" stroke-width=".5"/>'
        if (file, rank) in puzzle.givens:
            yield _ring(x, y, GIVEN, "1.5 1")
    if puzzle.regions:  # their colours replace the chequers
        grid = "".join(f"M0 {10 * i}h{10 * n}M{10 * i} 0v{10 * n}" for i in range(n + 1))
        yield f'<path d="{grid}" stroke="{INK}" stroke-width=".15"/>'
    for edge in region_edges(puzzle):
        path = "M{} {}L{} {}".format(*(10 * part for part in edge))
        yield f'<path d="{path}" stroke="{INK}" stroke-width=".7" stroke-linecap="square"/>'
    for i in range(n):
        yield f'<g font-size="3.6" fill="currentColor"><text x="-3" y="{10 * (n - i) - 3.7}">'
        yield f'{i + 1}</text><text x="{10 * i + 5}" y="{10 * n + 4.5}">{file_name(i)}</text></g>'
