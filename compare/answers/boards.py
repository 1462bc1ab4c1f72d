"""Boards in a file or a value, for `check` and the option files."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...models.found import ExplainedLine, Found
from ..text.errors import Unreadable, quoted
from ..text.labels import labelled
from ..text.lines import BREAK, Lines, lines_of
from . import words
from .gaps import first_gap
from .pages import Notations, Page, read_pages
from .shapes import is_a_view
from .values import lines_of_value

EXPLAINED_LINES = 5000


@dataclass(frozen=True)
class BoardsRead:
    page: Page
    boards: list[Found]
    how: list[str]  # phrases that tell the user how it was read
    problem: str | None  # the first line in doubt, with its place


def read_text(
    notations: Notations, text: str, n: int | None = None, kept: re.Pattern[str] | None = None
) -> BoardsRead:
    """`n` is the size expected, if one is. Only lines that match `kept` are read."""
    document = None
    if text[:100].lstrip().startswith(("[", "{")) and not kept:
        with suppress(ValueError, RecursionError):
            document = json.loads(text)
    if document is None:
        return _read(notations, lines_of(text, kept), n, [])
    reading = read_value(notations, document, n, how=["JSON"])
    if isinstance(document, list) and reading.problem:
        as_text = _read(notations, lines_of(text), n, [])  # which can name the line
        return as_text if as_text.problem else reading
    return reading


def read_value(
    notations: Notations, thing: Any, n: int | None = None, how: list[str] | None = None
) -> BoardsRead:
    """`thing` is made of lists, dicts, numbers and strings."""
    try:
        return _read(notations, lines_of_value(thing, with_totals=False), n, how or [])
    except RecursionError:
        raise Unreadable("this is nested too deeply to be boards") from None


def _read(notations: Notations, lines: Lines, n: int | None, how: list[str]) -> BoardsRead:
    read_pages(notations, [page := Page(lines, n)], are_boards=True)
    if n is None and not page.shapes and len(" ".join(lines.texts).strip(f" {BREAK}").split()) == 1:
        read_pages(notations, [single := Page(lines, 1)])  # a lone number or mark
        page = single if single.shapes else page
    shapes, how = page.shapes, how + page.how
    first = [shape for shape in shapes if shape.notation is shapes[0].notation]
    others = [shape for shape in shapes if shape.notation is not shapes[0].notation]
    if len(others) == len(first) > 0 and is_a_view(others, first):
        shapes, how = first, [*how, "each board is shown twice and counts once"]
    return BoardsRead(page, [shape.board for shape in shapes], how, _problem(page))


def _problem(page: Page) -> str | None:
    """In a list, whatever is no board is one. "Sums: 3 9 ?" is none."""
    texts = page.lines.texts
    for at, why in page.doubts.items():
        if not words.SUM.search(labelled(texts[at]).label.lower()):
            return page.problem(at, why)
    for at in page.prose if page.lines.unit == "item" else ():
        if not texts[at].endswith(":") and texts[at] != "[]":
            return f"{page.lines.place(at)} is not a board: {quoted(texts[at])}"
    in_lines = [shape.at for shape in page.shapes if len(shape.rows) == 1 and not page.n]
    gap = first_gap(texts, in_lines, is_square=False, heeds_margins=True)
    return gap and page.problem(*gap)


def explain(page: Page, text: str | None, readings: Mapping[int, str]) -> list[ExplainedLine]:
    """`text` is None for a value, which is shown a row at a time. `readings` replace the usual
    ones of the shapes and lines that start at their indices."""
    lines = page.lines
    read_as = dict.fromkeys(page.prose, "prose") | dict.fromkeys(page.doubts, "not understood")
    read_as |= readings
    for number, shape in enumerate(page.shapes[:EXPLAINED_LINES], 1):
        said = readings.get(shape.at, f"board {number}")
        read_as |= dict.fromkeys(range(shape.at, shape.end), said)
    if text is None:
        rows = enumerate(lines.texts[:EXPLAINED_LINES])
        return [
            ExplainedLine(lines.origins[i], r, read_as.get(i, "")) for i, r in rows if r != BREAK
        ]
    on_line = {number: read_as.get(at, "") for at, number in reversed([*enumerate(lines.origins)])}
    unread = "left out by --match" if lines.kept else ""
    written = text.rstrip("\n").split("\n", EXPLAINED_LINES)[:EXPLAINED_LINES]
    return [ExplainedLine(i, line, on_line.get(i, unread)) for i, line in enumerate(written, 1)]
