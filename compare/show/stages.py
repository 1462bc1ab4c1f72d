"""An empty board as a Matplotlib figure, and what can be drawn on it. One stage for each layout."""

import textwrap
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Polygon, Rectangle

from ...models.drawing import DARK, FAULT, GIVEN, INK, LIGHT
from ...models.grids.layout import MarkedGrid
from ...models.layout import Layout
from ...models.magic.checks import lines_of
from ...models.puzzle import Puzzle
from ...models.queens.layout import CROWN, Chessboard
from ...models.queens.notation import chess, file_name
from ...models.terms import Cells
from .stories.story import Margins, Shape

SIDE, CAPTION_HEIGHT = 4.6, 0.7  # inches
CAPTIONED_QUEENS = 30  # the squares of more would not fit below the board
AREAS: dict[str, Any] = {
    "outline": {"color": GIVEN, "fill": False, "linestyle": "--"},
    "shade": {"color": GIVEN, "alpha": 0.18, "linewidth": 0},
    "block": {"color": INK, "fill": False},
    "cell": {"facecolor": LIGHT, "edgecolor": DARK},
    "exhausted": {"color": FAULT, "alpha": 0.25, "linewidth": 0},
    "vacated": {"color": FAULT, "fill": False, "linestyle": "--", "linewidth": 1.5},
    "outside": {"facecolor": "#f8c9c4", "edgecolor": FAULT, "linewidth": 0.5},
}
LINES: dict[str, Any] = {
    "arrow": {"color": GIVEN, "arrowstyle": "-|>"},
    "wrap": {"color": GIVEN, "arrowstyle": "-|>", "linestyle": ":"},
    "barred": {"color": FAULT, "arrowstyle": "-["},
    "attack": {"color": FAULT, "arrowstyle": "-|>"},
    "line": {"color": GIVEN, "arrowstyle": "-", "alpha": 0.3, "shrinkA": 0, "shrinkB": 0},
}


class Stage(ABC):
    """A square's centre is at its whole (x, y). The margins are counted in squares."""

    annotation_margin = 0  # the room that `annotate` needs

    def __init__(self, puzzle: Puzzle, margins: Margins, dpi: int) -> None:
        self.puzzle, (columns, rows) = puzzle, puzzle.layout.drawn_size
        reach = 0.5 + max(0.6, max(columns, rows) / 16)
        left, top, right, bottom = (margin + reach for margin in margins)
        across, down = left + columns - 1 + right, top + rows - 1 + bottom
        board_height = SIDE * min(1, down / across)
        height = board_height + CAPTION_HEIGHT
        self.figure = Figure(figsize=(SIDE, height), dpi=dpi)
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes: Axes = self.figure.add_axes(
            (0, CAPTION_HEIGHT / height, 1, board_height / height)
        )
        self.axes.set(xlim=(-left, across - left), ylim=(down - top, -top), aspect="equal")
        self.axes.axis("off")
        self.points = 72 * SIDE / max(across, down)  # the side of a square
        self.background()
        for given in puzzle.clues.givens:
            x, y = puzzle.layout.drawn_at(*given)
            ring = Rectangle((x - 0.44, y - 0.44), 0.88, 0.88, fill=False, ec=GIVEN, ls="--")
            self.axes.add_patch(ring)

    @abstractmethod
    def background(self) -> None: ...

    @abstractmethod
    def piece(self, value: int, x: float, y: float, colour: str) -> Any: ...

    @abstractmethod
    def annotate(self, board: Cells) -> None:
        """Add what a still picture says about its board."""

    def grid(self, colour: str, width: float) -> None:
        edges = [i - 0.5 for i in range(self.puzzle.n + 1)]
        self.axes.hlines(edges, -0.5, edges[-1], colour, linewidth=width)
        self.axes.vlines(edges, -0.5, edges[-1], colour, linewidth=width)

    def label(self, x: float, y: float, text: str, size: float, colour: str = INK) -> Any:
        return self.axes.text(
            x, y, text, size=size, color=colour, ha="center", va="center_baseline"
        )

    def caption(self, text: str) -> Any:
        lines = "\n".join(textwrap.wrap(text, 62, max_lines=3))
        middle = 0.56 * CAPTION_HEIGHT / self.figure.get_figheight()
        return self.figure.text(0.5, middle, lines, size=9.5, color=INK, ha="center", va="center")

    def shape(self, shape: Shape) -> Any:
        kind, points, text = shape
        if kind in AREAS:
            return self.axes.add_artist(Polygon(points, **AREAS[kind]))
        if kind in LINES:
            gap = 0.33 * self.points
            style = {"linewidth": 1.5, "mutation_scale": 10, "shrinkA": gap, "shrinkB": gap}
            return self.axes.add_artist(FancyArrowPatch(*points, **(style | LINES[kind])))
        (x, y), size = points[0], self.points * min(0.4, 1.2 / len(text))
        label = self.label(x, y, text, size, GIVEN)
        if kind == "letter":
            label.set_bbox({"boxstyle": "circle,pad=0.12", "color": "white"})
        return label


class GridStage(Stage):
    @cached_property
    def digits(self) -> int:
        return self.puzzle.layout.longest_mark(self.puzzle.values)

    def background(self) -> None:
        corners = (self.puzzle.layout.drawn_at(cell, 0) for cell in range(self.puzzle.size))
        squares = [Rectangle((x - 0.5, y - 0.5), 1, 1) for x, y in corners]
        self.axes.add_collection(PatchCollection(squares, facecolor=LIGHT, edgecolor=DARK))

    def piece(self, value: int, x: float, y: float, colour: str) -> Any:
        size = self.points * min(0.5, 1.3 / self.digits)
        return self.label(x, y, self.puzzle.layout.mark(value), size, colour)

    def annotate(self, board: Cells) -> None:
        self.caption(repr(self.puzzle))


class SquareStage(GridStage):
    annotation_margin = 1

    def annotate(self, board: Cells) -> None:
        n, size = self.puzzle.n, self.points * min(0.32, 1 / (self.digits + 1.5))
        labels = [(n, row, "") for row in range(n)] + [(column, n, "") for column in range(n)]
        labels += [(n, n, "↘"), (n, -1, "↗")]
        for (x, y, arrow), line in zip(labels, lines_of(n).values()):
            self.label(x, y, f"{arrow}{sum(board[cell] for cell in line)}", size, GIVEN)
        self.caption(f"{self.puzzle}, with its line sums")


class ChessStage(Stage):
    def background(self) -> None:
        n, axes, clues = self.puzzle.n, self.axes, self.puzzle.clues
        layout = Chessboard(self.puzzle.shape)
        for place, colour in layout.square_colours(clues).items():
            x, y = layout.position(*place)
            axes.add_artist(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=colour))
        if blocked := [layout.position(*place) for place in clues.blocked]:
            cross: dict[str, Any] = {"markersize": 0.35 * self.points, "mew": 0.04 * self.points}
            axes.plot(*zip(*blocked), "x", color=INK, **cross)
        if clues.regions:
            self.grid(INK, 0.3)
        for edge in layout.region_edges(clues):
            x1, y1, x2, y2 = (part - 0.5 for part in edge)
            axes.plot([x1, x2], [y1, y2], color=INK, linewidth=0.06 * self.points)
        gap, size = 0.5 + max(0.3, n / 32), min(11, 0.6 * self.points)
        for i in range(n):
            self.label(-gap, n - 1 - i, str(i + 1), size)
            self.label(i, n - 1 + gap, file_name(i), size)

    def piece(self, value: int, x: float, y: float, colour: str) -> Any:
        outline = [(x - 0.5 + dx / 10, y - 0.5 + dy / 10) for dx, dy in CROWN]
        return self.axes.add_artist(Polygon(outline, facecolor=colour))

    def annotate(self, board: Cells) -> None:
        self.caption(chess(board) if self.puzzle.n <= CAPTIONED_QUEENS else repr(self.puzzle))


STAGES: dict[type[Layout], type[Stage]] = {
    Layout: SquareStage,
    MarkedGrid: GridStage,
    Chessboard: ChessStage,
}
