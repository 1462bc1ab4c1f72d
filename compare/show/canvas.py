"""Paints the graphics of a drawing as pixels, with Matplotlib's renderer and its own font."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextToPath
from matplotlib.transforms import Affine2D
from PIL import Image

from ...models.drawing import INK, TEXT, Box, Graphic, Label, Point, Polyline, Style

DPI = 72  # so that a point is a pixel
WORD_GAP = 0.42  # as a share of the size of the text


class Canvas:
    """A sheet of paper, so many pixels wide. Its ground is painted once, for all its images."""

    def __init__(self, paper: Box, width: int, ground: Iterable[Graphic]) -> None:
        self.scale = width / paper.width
        height = math.floor(paper.height * self.scale)
        self.renderer = RendererAgg(width, height, DPI)
        self.to_pixels = Affine2D().translate(-paper.left, -paper.top)
        self.to_pixels.scale(self.scale, -self.scale).translate(0, height)  # its y runs upwards
        self.pixels = np.asarray(self.renderer.buffer_rgba())
        self._paint(ground)
        self.ground = self.pixels.copy()

    def image(self, graphics: Iterable[Graphic] = ()) -> Image.Image:
        """These, over the ground."""
        self.pixels[:] = self.ground
        self._paint(graphics)
        return Image.fromarray(self.pixels).convert("RGB")

    def _paint(self, graphics: Iterable[Graphic]) -> None:
        for graphic in graphics:
            match graphic:
                case Box():
                    self._path(graphic.style, list(_outline(graphic)), is_closed=True)
                case Polyline(style, points, is_closed):
                    self._path(style, list(points), is_closed)
                case Label():
                    self._text(graphic)

    def _path(self, style: Style, points: list[Point], is_closed: bool) -> None:
        pen = GraphicsContextBase()
        pen.set_foreground(to_rgba(style.stroke, style.opacity))
        pen.set_linewidth(0 if style.stroke == "none" else style.width * self.scale)
        pen.set_capstyle("round")
        pen.set_joinstyle("round")
        pen.set_dashes(0, [length * self.scale for length in style.dashes] or None)
        path = Path([*points, points[0]], closed=True) if is_closed else Path(points)
        self.renderer.draw_path(pen, path, self.to_pixels, to_rgba(style.fill, style.opacity))

    def _text(self, label: Label) -> None:
        pen = GraphicsContextBase()
        pen.set_linewidth(0)
        pen.set_snap(False)
        colour = to_rgba(INK if label.style.fill == TEXT else label.style.fill)
        words = [_word(word, label.style.is_bold) for word in label.text.split()]
        x, baseline = self.to_pixels.transform((label.centre[0], label.baseline))
        size = label.size * self.scale
        x -= size * (sum(width + WORD_GAP for _, width in words) - WORD_GAP) / 2
        for path, width in words:
            # On a whole pixel, the baseline is sharp.
            place = Affine2D.from_values(size, 0, 0, size, x, round(baseline))
            self.renderer.draw_path(pen, path, place, colour)
            x += size * (width + WORD_GAP)


@lru_cache(maxsize=4096)
def _word(text: str, is_bold: bool) -> tuple[Path, float]:
    """Its outline at size 1, and its width. To set type is slow, and frames repeat their words."""
    font = FontProperties(weight="bold" if is_bold else "normal")
    vertices, codes = TextToPath().get_text_path(font, text)
    points = np.reshape(vertices, (-1, 2)) / TextToPath.FONT_SCALE
    xs = points[np.not_equal(codes, Path.CLOSEPOLY), 0].tolist() or [0]
    return Path(points - (min(xs), 0), codes), max(xs) - min(xs)


def _outline(box: Box) -> Iterator[Point]:
    """Clockwise from the bottom right. A round corner is a few short lines."""
    _, left, top, width, height, radius = box
    xs, ys = (left + radius, left + width - radius), (top + radius, top + height - radius)
    centres = (xs[1], ys[1]), (xs[0], ys[1]), (xs[0], ys[0]), (xs[1], ys[0])
    for quarter, (x, y) in enumerate(centres):
        for degrees in range(0, 91, 10) if radius else [0]:
            angle = math.radians(90 * quarter + degrees)
            yield x + radius * math.cos(angle), y + radius * math.sin(angle)
