"""Boards as .svg and .png, and stories as .gif. Each is a drawing on paper, with a caption."""

import io
import textwrap
from collections.abc import Iterable, Iterator

import numpy as np
from matplotlib.colors import to_rgb
from PIL import Image

from ...models.board import flat
from ...models.drawing import (
    DARK,
    INK,
    LIGHT,
    MOOD_COLOURS,
    WHITE,
    Box,
    Graphic,
    Label,
    Mood,
    Style,
    bounds,
    svg,
)
from ...models.puzzle import Puzzle
from ...models.queens.layout import REGION_COLOURS
from ...models.terms import Cells
from ...solvers.answers import Answer, summary
from ...solvers.clock import Clock
from .canvas import Canvas
from .scenes import clues_alone, line_sums
from .stories.story import Move, Step, Story

STILL_WIDTH, FRAME_WIDTH = 736, 414  # pixels
LARGE_BOARD = 20  # squares along a side, from which a still picture has twice that width
# These are shares of the width of the paper.
MARGIN, CAPTION_HEIGHT, CAPTION_SIZE = 0.04, 0.14, 0.029
CAPTION = Style("caption", INK)
CAPTIONED_QUEENS = 30  # the squares of more would not fit below the board

FRAME_LIMIT = 1_200
PAUSE, SHORT_PAUSE, LAST_PAUSE = 600, 120, 4000  # milliseconds
LONG_STORY = 150  # steps, from which the pauses are short


def still(answer: Answer, extension: str, failure: str | None) -> bytes:
    """Its first solution; or else the clues, with those that conflict in red.

    With a `failure`, the solution is not that of the algorithm asked for, so it is not drawn.
    """
    puzzle, layout = answer.puzzle, answer.puzzle.layout
    if answer.solutions and not failure:
        board = flat(answer.solutions[0])
        pieces = layout.pieces(enumerate(board), layout.text_size(puzzle.values))
        graphics = [*layout.ground(puzzle.clues), *pieces, *line_sums(puzzle, board)]
        said = _title(puzzle, board)
    else:
        graphics, said = clues_alone(answer), failure or summary(answer)
    paper = _paper_for(graphics)
    graphics = [paper, *graphics, *_caption(said, paper)]
    if extension == ".svg":
        return svg(graphics, said, paper=paper).encode()
    width = STILL_WIDTH if max(layout.drawn_size) < LARGE_BOARD else 2 * STILL_WIDTH
    Canvas(paper, width, graphics).image().save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _title(puzzle: Puzzle, board: Cells) -> str:
    if puzzle.layout.has_line_sums:
        return f"{puzzle}, with its line sums"
    if not puzzle.layout.shows_values and puzzle.n <= CAPTIONED_QUEENS:
        return puzzle.layout.one_line(board)
    return repr(puzzle)


def _paper_for(graphics: Iterable[Graphic]) -> Box:
    """It has room for a caption, so it is at least as wide as the drawing is high."""
    drawn = bounds(graphics, margin=0)
    width = max(drawn.width, drawn.height) / (1 - 2 * MARGIN)
    left, top = drawn.left - (width - drawn.width) / 2, drawn.top - MARGIN * width
    return Box(drawn.style, left, top, width, drawn.height + (2 * MARGIN + CAPTION_HEIGHT) * width)


def _caption(text: str, paper: Box) -> Iterator[Graphic]:
    lines, size = textwrap.wrap(text, 62, max_lines=3), CAPTION_SIZE * paper.width
    x = paper.left + paper.width / 2
    middle = paper.top + paper.height - 0.6 * CAPTION_HEIGHT * paper.width
    for number, line in enumerate(lines):
        y = middle + 1.25 * size * (number - (len(lines) - 1) / 2)
        yield Label(CAPTION, (x, y), line, size)


def animation(puzzle: Puzzle, story: Story, seconds: float | None) -> tuple[bytes, list[str]]:
    """The GIF, and a note if it had to be cut. Past a limit, it leaps to the end of the story."""
    layout, notes = puzzle.layout, []
    ground = [*layout.ground(puzzle.clues), *story.guide]
    text_size = layout.text_size(puzzle.values)
    paper = _paper_for([*ground, *story.passing_graphics()])
    canvas, palette = Canvas(paper, FRAME_WIDTH, [paper, *ground]), _palette(puzzle)
    last_moves: dict[float, Move] = {}  # of each piece

    def frame(step: Step, pause: int) -> Image.Image:
        moving = {move[0]: move for move in step.moves}
        last_moves.update(moving)
        graphics = [*step.graphics, *_caption(step.say, paper)]
        for name, x, y, value in (move for move in last_moves.values() if move[1:]):
            mood: Mood = step.mood if name in moving else "plain"
            graphics += layout.piece(int(value), (x, y), text_size, mood)
        image = canvas.image(graphics).quantize(palette=palette, dither=Image.Dither.NONE)
        image.info["duration"] = pause
        return image

    def frames() -> Iterator[Image.Image]:
        clock, (*steps, last) = Clock(seconds), story.steps
        for number, step in enumerate(steps, 1):
            if number == FRAME_LIMIT or not clock.left:
                limit = f"its limit of {number:,} frames" if clock.left else "the time limit"
                notes.append(f"the animation is cut at {limit}")
                moves = tuple(move for each in story.steps for move in each.moves)
                last = Step(f"The animation is cut at {limit}. {last.say}", moves, (), last.mood)
                break
            yield frame(step, PAUSE if len(story.steps) < LONG_STORY else SHORT_PAUSE)
        yield frame(last, LAST_PAUSE)

    images = frames()
    next(images).save(file := io.BytesIO(), "GIF", save_all=True, append_images=images, loop=0)
    return file.getvalue(), notes


def _palette(puzzle: Puzzle) -> Image.Image:
    """One for all frames, so that the file stores only what changes: each ink on each ground."""
    regions = REGION_COLOURS[: len(puzzle.clues.regions)]
    grounds = np.array([to_rgb(colour) for colour in (WHITE, LIGHT, DARK, *regions)])
    inks = np.array([to_rgb(colour) for colour in MOOD_COLOURS.values()])
    shares = np.linspace(0, 1, 4 if regions else 7)[:, None, None, None]
    blends = 255 * (shares * inks[:, None] + (1 - shares) * grounds)
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.unique(blends.reshape(-1, 3).round().astype(np.uint8), axis=0).tobytes())
    return palette
