"""Boards as .svg and .png, and stories as .gif."""

import io
import textwrap
from collections.abc import Iterator
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Polygon, Rectangle
from PIL import Image

from ...models.drawing import (
    CROWN,
    DARK,
    FAULT,
    GIVEN,
    INK,
    LIGHT,
    REGION_COLOURS,
    region_edges,
    square_colours,
)
from ...models.magic.lines import lines_of
from ...models.notation import chess, file_name
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from .stories import Step, Story, pieces_of

FRAME_LIMIT = 1_200
SIDE = 4.6  # inches
MOODS = {"attacked": FAULT, "trial": GIVEN, "solved": "#1c6b3a", "": INK}
AREAS: dict[str, Any] = {"outline": {"fill": False, "ls": "--"}, "shade": {"alpha": 0.18, "lw": 0}}
PLAIN_TEXT: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "magicqueens"}


class _Stage:
    """A figure with the empty board on it. A square's centre is at its whole (x, y)."""

    def __init__(self, puzzle: Puzzle, margin: int, dpi: int) -> None:
        n = puzzle.n
        self.puzzle = puzzle
        self.figure = Figure(figsize=(SIDE, SIDE + 0.6), dpi=dpi)
        self.canvas = FigureCanvasAgg(self.figure)
        self.axes: Axes = self.figure.add_axes((0, 0.6 / (SIDE + 0.6), 1, SIDE / (SIDE + 0.6)))
        reach = margin + 0.5 + max(0.6, n / 16)
        self.axes.set(xlim=(-reach, n - 1 + reach), ylim=(n - 1 + reach, -reach))
        self.axes.axis("off")
        self.points = 72 * SIDE / (n - 1 + 2 * reach)  # the side of a square
        self.digits = max(len(str(puzzle.values[0])), len(str(puzzle.values[-1])))
        if puzzle.kind == "queens":
            self._chessboard()
        else:
            self.axes.add_patch(Rectangle((-0.5, -0.5), n, n, facecolor=LIGHT))
            self._grid(DARK, 1)
        for cell, value in puzzle.givens:
            x, y = (cell, n - 1 - value) if puzzle.kind == "queens" else (cell % n, cell // n)
            self.axes.add_patch(
                Rectangle((x - 0.44, y - 0.44), 0.88, 0.88, fill=False, ec=GIVEN, ls="--")
            )

    def _grid(self, colour: str, width: float) -> None:
        edges = [i - 0.5 for i in range(self.puzzle.n + 1)]
        self.axes.hlines(edges, -0.5, edges[-1], colour, linewidth=width)
        self.axes.vlines(edges, -0.5, edges[-1], colour, linewidth=width)

    def sums(self, board: Cells) -> None:
        n, size = self.puzzle.n, self.points * min(0.32, 1 / (self.digits + 1.5))
        places = [*((n, i) for i in range(n)), *((i, n) for i in range(n)), (n, n), (n, -1)]
        for (x, y), line in zip(places, lines_of(self.puzzle.array(board)).values()):
            self.label(
                x, y, {(n, n): "↘", (n, -1): "↗"}.get((x, y), "") + str(sum(line)), size, GIVEN
            )

    def _chessboard(self) -> None:
        n, axes = self.puzzle.n, self.axes
        for (file, rank), colour in square_colours(self.puzzle).items():
            axes.add_artist(Rectangle((file - 0.5, n - 1.5 - rank), 1, 1, facecolor=colour))
        if blocked := [(file, n - 1 - rank) for file, rank in self.puzzle.blocked]:
            axes.plot(
                *zip(*blocked),
                "x",
                color=INK,
                markersize=0.35 * self.points,
                mew=0.04 * self.points,
            )
        if self.puzzle.regions:
            self._grid(INK, 0.3)
        for x1, y1, x2, y2 in region_edges(self.puzzle):
            axes.plot(
                [x1 - 0.5, x2 - 0.5], [y1 - 0.5, y2 - 0.5], color=INK, linewidth=0.06 * self.points
            )
        for i in range(n):
            self.label(-0.5 - max(0.3, n / 32), n - 1 - i, str(i + 1), min(11, 0.6 * self.points))
            self.label(i, n - 0.5 + max(0.3, n / 32), file_name(i), min(11, 0.6 * self.points))

    def label(self, x: float, y: float, text: str, size: float, colour: str = INK) -> Any:
        return self.axes.text(
            x, y, text, size=size, color=colour, ha="center", va="center_baseline"
        )

    def piece(self, piece: int, x: int, y: int, colour: str) -> Any:
        if self.puzzle.kind == "magic":
            return self.label(x, y, str(piece), self.points * min(0.5, 1.3 / self.digits), colour)
        outline = [(x - 0.5 + dx / 10, y - 0.5 + dy / 10) for dx, dy in CROWN]
        return self.axes.add_artist(Polygon(outline, facecolor=colour))

    def caption(self, text: str) -> Any:
        lines = "\n".join(textwrap.wrap(text, 62, max_lines=3))
        return self.figure.text(0.5, 0.065, lines, size=9.5, color=INK, ha="center", va="center")

    def shapes(self, step: Step) -> Iterator[Any]:
        for kind, points in step.shapes:
            if kind in AREAS:
                yield self.axes.add_artist(Polygon(points, color=GIVEN, **AREAS[kind]))
                continue
            style: dict[str, Any] = {"color": FAULT if kind in ("attack", "blocked") else GIVEN}
            style |= {"arrowstyle": "-[" if kind == "blocked" else "-|>", "linewidth": 1.5}
            style |= {"linestyle": ":" if kind == "wrap" else "-", "mutation_scale": 10}
            gap = 0.33 * self.points
            yield self.axes.add_artist(FancyArrowPatch(*points, shrinkA=gap, shrinkB=gap, **style))


def still(puzzle: Puzzle, board: Cells | None, summary: str, extension: str) -> bytes:
    with matplotlib.rc_context(PLAIN_TEXT):
        stage = _Stage(puzzle, int(puzzle.kind == "magic"), dpi=160 if puzzle.n < 20 else 320)
        for move in pieces_of(puzzle, board or ()):
            stage.piece(move[0], move[1], move[2], INK)
        if board is None:
            stage.caption(summary)
        elif puzzle.kind == "queens":
            stage.caption(chess(board) if puzzle.n <= 30 else repr(puzzle))
        else:
            stage.sums(board)
            stage.caption(f"{puzzle}, with its line sums")
        stage.figure.savefig(file := io.BytesIO(), format=extension[1:], metadata={"Date": None})
    return file.getvalue()


def animation(puzzle: Puzzle, story: Story, notes: list[str]) -> bytes:
    steps = story.steps
    if len(steps) > FRAME_LIMIT:
        said = f"The animation is cut at its limit of {FRAME_LIMIT:,} frames"
        steps = [*steps[: FRAME_LIMIT - 1], steps[-1]._replace(say=f"{said}; this is the result.")]
        notes.append(said[0].lower() + said[1:])
    with matplotlib.rc_context(PLAIN_TEXT):
        frames = _frames(_Stage(puzzle, story.margin, dpi=90), steps)
        pause = 600 if len(steps) < 150 else 120
        pauses = [pause] * (len(steps) - 1) + [4000]
        first, file = next(frames), io.BytesIO()
        first.save(
            file,
            "GIF",
            save_all=True,
            append_images=frames,
            duration=pauses,
            loop=0,
        )
    return file.getvalue()


def _palette(puzzle: Puzzle) -> Image.Image:
    """One for all frames, so that the file stores only what changes: each ink on each ground."""
    grounds = np.array(
        [to_rgb(c) for c in ("white", LIGHT, DARK, *REGION_COLOURS[: len(puzzle.regions)])]
    )
    inks = np.array([to_rgb(colour) for colour in MOODS.values()])
    shares = np.linspace(0, 1, 4 if puzzle.regions else 7)[:, None, None, None]
    blends = 255 * (shares * inks[:, None] + (1 - shares) * grounds)
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(blends.reshape(-1, 3).round().astype(np.uint8), axis=0).tobytes())
    return palette


def _frames(stage: _Stage, steps: list[Step]) -> Iterator[Image.Image]:
    """Drawn over a copy of the empty board, which is much quicker than drawing it all again."""
    stage.canvas.draw()
    empty = stage.canvas.copy_from_bbox(stage.figure.bbox)
    standing: dict[int, Any] = {}
    palette = _palette(stage.puzzle)
    for step in steps:
        for piece, *_ in step.moves:
            if piece in standing:
                standing.pop(piece).remove()
        arriving = [move for move in step.moves if len(move) == 3]
        moved = {piece: stage.piece(piece, x, y, MOODS[step.mood]) for piece, x, y in arriving}
        standing |= moved
        passing = [*stage.shapes(step), stage.caption(step.say)]
        stage.canvas.restore_region(empty)
        for artist in [*standing.values(), *passing]:
            stage.figure.draw_artist(artist)
        size = stage.canvas.get_width_height()
        frame = Image.frombytes("RGBA", size, bytes(stage.canvas.buffer_rgba())).convert("RGB")
        yield frame.quantize(palette=palette, dither=Image.Dither.NONE)
        for artist in passing:
            artist.remove()
        for artist in moved.values():
            artist.set_color(INK)
