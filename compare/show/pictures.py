"""Boards as .svg and .png, and stories as .gif."""

import io
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import matplotlib
import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image

from ...models.board import flat
from ...models.drawing import DARK, FAULT, GIVEN, INK, LIGHT
from ...models.puzzle import Puzzle
from ...models.queens.layout import REGION_COLOURS
from ...solvers.answers import Answer, summary
from ...solvers.clock import Clock
from .budget import Budget
from .scenes import closed_lines, givens_in_conflict
from .stages import STAGES, Stage
from .stories.story import Margins, Move, Step, Story, box

FRAME_LIMIT = 1_200
LAST_PAUSE = 4000  # milliseconds
MOODS = {"attacked": FAULT, "trial": GIVEN, "solved": "#1c6b3a", "": INK}
PLAIN_TEXT: Any = {"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "magicqueens"}

_drawing = threading.Lock()


@contextmanager
def drawing(settings: Mapping[str, Any] | None = None) -> Iterator[None]:
    """Figures are made and saved in here, one at a time, as Matplotlib's settings are global."""
    with _drawing, matplotlib.rc_context(PLAIN_TEXT | dict(settings or {})):
        yield


def still(answer: Answer, extension: str, failure: str | None) -> bytes:
    """Its first solution; or else the clues, with those that conflict in red.

    With a `failure`, the solution is not that of the algorithm asked for, so it is not drawn.
    """
    puzzle = answer.puzzle
    layout, stage_type = puzzle.layout, STAGES[puzzle.type.layout]
    is_small = max(layout.drawn_size) < 20
    margins = Margins(*[stage_type.annotation_margin] * 4)
    with drawing():
        stage = stage_type(puzzle, margins, dpi=160 if is_small else 320)
        board = flat(answer.solutions[0]) if answer.solutions and not failure else None
        in_conflict = givens_in_conflict(answer)
        for cell, value in enumerate(board) if board else puzzle.clues.givens:
            x, y = layout.drawn_at(cell, value)
            stage.piece(value, x, y, FAULT if (cell, value) in in_conflict else INK)
            if (cell, value) in in_conflict:
                stage.shape(box("exhausted", x, y))
        for shape in closed_lines(answer).values():
            stage.shape(shape)
        if board:
            stage.annotate(board)
        else:
            stage.caption(failure or summary(answer))
        stage.figure.savefig(file := io.BytesIO(), format=extension[1:], metadata={"Date": None})
    return file.getvalue()


def animation(puzzle: Puzzle, story: Story, budget: Budget, notes: list[str]) -> bytes:
    """It adds to the `notes` if it had to be cut."""
    with drawing():
        stage = STAGES[puzzle.type.layout](puzzle, story.margins, dpi=90)
        for shape in story.guide:
            stage.shape(shape)
        steps = _within_the_limits(story.steps, budget, notes)
        frames = _frames(stage, steps, pause=600 if len(story.steps) < 150 else 120)
        next(frames).save(file := io.BytesIO(), "GIF", save_all=True, append_images=frames, loop=0)
    return file.getvalue()


def _within_the_limits(
    steps: list[Step], budget: Budget, notes: list[str]
) -> Iterator[tuple[Step, bool]]:
    """Each step to draw, and whether it is the last. Past a limit, it leaps to the end."""
    clock = Clock(budget.left())
    for number, step in enumerate(steps[:-1], 1):
        if number == FRAME_LIMIT or not clock.left:
            limit = f"its limit of {number:,} frames" if number == FRAME_LIMIT else "the time limit"
            notes.append(f"the animation is cut at {limit}")
            mood = steps[-1].mood
            said = f"The animation is cut at {limit}. {steps[-1].say}"
            yield Step(said, _leading_to_the_end(steps), (), mood), True
            return
        yield step, False
    yield steps[-1], True


def _leading_to_the_end(steps: list[Step]) -> tuple[Move, ...]:
    """Each piece's last move."""
    return tuple({move[0]: move for step in steps for move in step.moves}.values())


def _palette(puzzle: Puzzle) -> Image.Image:
    """One for all frames, so that the file stores only what changes: each ink on each ground."""
    grounds = np.array(
        [to_rgb(c) for c in ("white", LIGHT, DARK, *REGION_COLOURS[: len(puzzle.clues.regions)])]
    )
    inks = np.array([to_rgb(colour) for colour in MOODS.values()])
    shares = np.linspace(0, 1, 4 if puzzle.clues.regions else 7)[:, None, None, None]
    blends = 255 * (shares * inks[:, None] + (1 - shares) * grounds)
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(blends.reshape(-1, 3).round().astype(np.uint8), axis=0).tobytes())
    return palette


def _frames(stage: Stage, steps: Iterator[tuple[Step, bool]], pause: int) -> Iterator[Image.Image]:
    """Drawn over a copy of the empty board, which is much quicker than drawing it all again."""
    stage.canvas.draw()
    empty = stage.canvas.copy_from_bbox(stage.figure.bbox)
    standing: dict[float, Any] = {}
    palette = _palette(stage.puzzle)
    for step, is_last in steps:
        for piece, *_ in step.moves:
            if piece in standing:
                standing.pop(piece).remove()
        arriving = [move for move in step.moves if move[1:]]
        colour = MOODS[step.mood]
        moved = {piece: stage.piece(int(value), x, y, colour) for piece, x, y, value in arriving}
        standing |= moved
        passing = [*map(stage.shape, step.shapes), stage.caption(step.say)]
        stage.canvas.restore_region(empty)
        for artist in [*standing.values(), *passing]:
            stage.figure.draw_artist(artist)
        size = stage.canvas.get_width_height()
        frame = Image.frombytes("RGBA", size, bytes(stage.canvas.buffer_rgba())).convert("RGB")
        frame = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        frame.info["duration"] = LAST_PAUSE if is_last else pause
        yield frame
        for artist in passing:
            artist.remove()
        for artist in moved.values():
            artist.set_color(INK)
