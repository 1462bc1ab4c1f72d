"""A drawing is a list of graphics: boxes, polylines and labels, each with a style.

A layout says which graphics make up a board. This module writes them as SVG, for notebooks, pages
and .svg files, and `show` paints the same ones for .png and .gif.

A position is (x, y) in squares from the top left, and the centre of a square is at whole numbers.
"""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple, TypeAlias

LARGEST = 40  # larger boards are written out, not drawn
SMALLEST_TEXT = 11  # pixels
UNITS = 10  # of SVG in a square; browsers set text badly in sizes below 1
CHARACTER_WIDTH = 0.7  # of a bold digit, as a share of the size of the text

LIGHT, DARK, WHITE = "#f6ecd9", "#d3b48c", "#ffffff"
INK, FAULT, GIVEN, SOLVED = "#1f2430", "#c2261c", "#1857a8", "#1c6b3a"
TEXT = "currentColor"  # that of the text round the drawing

Point: TypeAlias = tuple[float, float]
# How a piece looks. It is at `fault` on a finished board, and `attacked` in a step of a search.
Mood: TypeAlias = Literal["plain", "given", "fault", "trial", "attacked", "solved"]
MOOD_COLOURS: dict[Mood, str] = {
    "plain": INK,
    "given": INK,
    "fault": FAULT,
    "trial": GIVEN,
    "attacked": FAULT,
    "solved": SOLVED,
}


class Style(NamedTuple):
    name: str  # its class in SVG
    fill: str = "none"
    stroke: str = "none"
    width: float = 0.055  # of the stroke
    dashes: tuple[float, ...] = ()  # the length of a dash and of a gap
    opacity: float = 1
    is_bold: bool = False


class Box(NamedTuple):
    style: Style
    left: float
    top: float
    width: float
    height: float
    radius: float = 0  # of its corners

    def extremes(self) -> Sequence[Point]:
        return (self.left, self.top), (self.left + self.width, self.top + self.height)

    def as_svg(self) -> str:
        x, y, width, height, radius = map(_units, self[1:])
        return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"/>'


class Polyline(NamedTuple):
    style: Style
    points: tuple[Point, ...]
    is_closed: bool = False

    def extremes(self) -> Sequence[Point]:
        return self.points

    def as_svg(self) -> str:
        points = " ".join(f"{_units(x)},{_units(y)}" for x, y in self.points)
        return f'<{"polygon" if self.is_closed else "polyline"} points="{points}"/>'


class Label(NamedTuple):
    style: Style
    centre: Point
    text: str
    size: float

    @property
    def baseline(self) -> float:
        """The y on which the text stands, so that digits and capitals are centred."""
        return self.centre[1] + 0.36 * self.size

    def extremes(self) -> Sequence[Point]:
        (x, y), reach = self.centre, len(self.text) * self.size * CHARACTER_WIDTH / 2
        return (x - reach, y - self.size / 2), (x + reach, y + self.size / 2)

    def as_svg(self) -> str:
        place = f'x="{_units(self.centre[0])}" y="{_units(self.baseline)}"'
        return f'<text {place} font-size="{UNITS * self.size:g}">{escape(self.text)}</text>'


Graphic: TypeAlias = Box | Polyline | Label

CELL = Style("cell", LIGHT, DARK, 0.03)
SHADED_CELL = CELL._replace(fill="#f8cfc7")  # in a line that a message names
PAPER = Style("paper", WHITE)
NUMBERS: dict[Mood, Style] = {
    mood: Style("number", colour, is_bold=colour in (FAULT, GIVEN))
    for mood, colour in MOOD_COLOURS.items()
}
RINGS: dict[Mood, Style] = {
    "given": Style("ring", stroke=GIVEN, dashes=(0.11, 0.14)),
    "fault": Style("ring", stroke=FAULT, width=0.07),
    "trial": Style("ring", stroke=GIVEN),
    "attacked": Style("ring", stroke=FAULT),
}


def squares(style: Style, x: float, y: float, width: float = 1, height: float = 1) -> Box:
    """A box round the squares that begin at (x, y)."""
    return Box(style, x - 0.5, y - 0.5, width, height)


def centred(style: Style, at: Point, side: float, radius: float = 0) -> Box:
    return Box(style, at[0] - side / 2, at[1] - side / 2, side, side, radius)


def circle(style: Style, at: Point, radius: float) -> Box:
    return centred(style, at, 2 * radius, radius)


def ring(at: Point, mood: Mood) -> list[Graphic]:
    """The ring round a piece, if its mood has one."""
    return [centred(RINGS[mood], at, 0.88, radius=0.13)] if mood in RINGS else []


def bounds(graphics: Iterable[Graphic], margin: float = 0.1) -> Box:
    """The paper on which they fit."""
    xs, ys = zip(*(point for graphic in graphics for point in graphic.extremes()))
    left, top = min(xs) - margin, min(ys) - margin
    return Box(PAPER, left, top, max(xs) + margin - left, max(ys) + margin - top)


def svg(
    graphics: Sequence[Graphic],
    description: str = "",
    *,
    to_come: Iterable[Graphic] = (),
    paper: Box | None = None,
) -> str:
    """An image that shrinks to fit its room, but never so far that its text is illegible.

    It also allows for the graphics `to_come`, which a script adds. It shows the `paper`, or else
    all that is drawn.
    """
    everything = [*graphics, *to_come]
    _, left, top, width, height, _ = paper or bounds(everything)
    view = " ".join(map(_units, (left, top, width, height)))
    text_size = min((each.size for each in everything if isinstance(each, Label)), default=math.inf)
    legible = math.ceil(width * SMALLEST_TEXT / text_size) + 1  # as browsers round the height
    pixels = max(legible, min(40 * width, 560))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board" role="img" '
        f'aria-label="{escape(description)}" viewBox="{view}" '
        f'width="{pixels:.0f}" height="{pixels * height / width:.0f}" '
        f'style="max-width:100%;min-width:{legible}px;height:auto;'
        f'--squares:{width:g};--aspect:{width / height:g}" '
        f'text-anchor="middle" font-family="sans-serif" '
        f'stroke-linecap="round" stroke-linejoin="round">{svg_groups(graphics)}</svg>'
    )


def svg_groups(graphics: Iterable[Graphic]) -> str:
    """One group for each run of graphics that share a style."""
    return "".join(
        f"<g {_attributes(style)}>{''.join(graphic.as_svg() for graphic in run)}</g>"
        for style, run in groupby(graphics, lambda graphic: graphic.style)
    )


@lru_cache
def _attributes(style: Style) -> str:
    """They stand in the elements, as a notebook may drop a style sheet."""
    attributes = f'class="{style.name}" fill="{style.fill}"'
    if style.stroke != "none":
        attributes += f' stroke="{style.stroke}" stroke-width="{_units(style.width)}"'
    if style.dashes:
        attributes += f' stroke-dasharray="{" ".join(map(_units, style.dashes))}"'
    if style.opacity < 1:
        attributes += f' opacity="{style.opacity}"'
    if style.is_bold:
        attributes += ' font-weight="bold"'
    return attributes


@lru_cache(maxsize=4096)  # a drawing has few different lengths
def _units(length: float) -> str:
    return f"{round(UNITS * length, 2):zg}"
