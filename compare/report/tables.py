"""A table, and how each text format writes it. Users' text stays text in all of them.

To add a format, write a function from a table to its text, and name it in RENDERERS.
"""

import io
import re
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import fill, indent
from typing import Any

from ...models.board import Board
from ...models.drawing import LARGEST

Cell = str | int | float | None
WIDTH = 100  # columns of a terminal
GUTTER = "  "  # between the columns of tabulate's plain format


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    right: Sequence[str] = ()  # the headers of the columns that are aligned to the right
    title: str = ""
    keys: int = 1  # its first columns, which name a row and are repeated if the table is cut
    legend: str = ""  # which stays below it in every format

    @staticmethod
    def of(records: Iterable[Mapping[str, Cell]], headers: Sequence[str], **rest: Any) -> "Table":
        """With the cells that these headers name."""
        return Table(headers, [[record[name] for name in headers] for record in records], **rest)

    def without_empty_columns(self) -> "Table":
        cells = [dict(zip(self.headers, row)) for row in self.rows]
        kept = [name for name in self.headers if any(row[name] not in (None, "") for row in cells)]
        return replace(self, headers=kept, rows=Table.of(cells, kept).rows) if kept else self


@dataclass(frozen=True)
class Content:
    """What there is to say about a result, before it is put into a format."""

    tables: Sequence[Table] = ()
    paragraphs: Sequence[str] = ()  # their lines and spaces are kept
    closing: Sequence[str] = ()  # sentences, one to a line
    opening: Sequence[str] = ()  # sentences that must be read before the tables
    compact: bool = False  # whether a terminal gets it cut to fit its width


@dataclass(frozen=True)
class Mark:
    """A sign or a word in a cell, which a legend explains."""

    sign: str
    meaning: str  # as the rest of a sentence, for the report page
    brief: str = ""  # for a terminal, if it does not speak for itself
    name: str = ""  # with which that sentence begins, if the sign would be lost there


class Styled(str):
    """Text that has a colour on a terminal. Its words must say the same without one."""

    style: str  # as Rich names them
    marks: tuple[Mark, ...]  # that it holds

    def __new__(cls, text: str, style: str, *marks: Mark) -> "Styled":
        styled = super().__new__(cls, text)
        styled.style, styled.marks = style, marks
        return styled


# Text


def harmless(text: str) -> str:
    """With control characters spelled out, so that no output can move a terminal's cursor."""
    controls = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(controls, lambda match: ascii(match[0])[1:-1], text)


def as_one_message(text: str) -> str:
    """Its later lines are set off, so that a line break in a file's name can forge none."""
    return text.replace("\n", "\n  | ")


def wrapped(sentence: str) -> str:
    return fill(sentence, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def drawn(board: Board | None, otherwise: str | None = None) -> list[str]:
    """The lines of a drawing within a paragraph."""
    drawing = str(board) if board and len(board) <= LARGEST else otherwise
    return ["", indent(drawing, "  "), ""] if drawing else []


def for_terminal(text: str, colour: bool) -> str:
    if colour and isinstance(text, Styled):
        from rich.style import Style

        return Style.parse(text.style).render(harmless(text))
    return harmless(text)


def _one_line(cell: Cell) -> str:
    if isinstance(cell, Styled):  # which is our own
        return cell
    return "" if cell is None else " ".join(harmless(str(cell)).split())


# Tables that are cut to fit


def in_blocks(table: Table, width: int = WIDTH, keys_wrap_at: int = sys.maxsize) -> list[Table]:
    """Cut into blocks of columns that fit so many characters. Each repeats the keys."""
    columns = list(zip(*(map(_one_line, row) for row in [table.headers, *table.rows])))
    keys = columns[: table.keys]
    blocks, room = [], 0
    for column in columns[table.keys :]:
        if _width(column) > room:
            blocks.append(keys[:])
            room = width + len(GUTTER) - min(sum(map(_width, keys)), keys_wrap_at)
        blocks[-1].append(column)
        room -= _width(column)
    tables = []
    for block in blocks:
        headers, *rows = zip(*block)
        filled = [row for row in rows if any(row[table.keys :])]
        tables.append(replace(table, headers=headers, rows=filled))
    return tables


def _width(column: Sequence[str]) -> int:
    return len(GUTTER) + max(map(len, column))


def compact(table: Table, colour: bool) -> str:
    """For a terminal: without rules, and cut to fit its usual width."""
    texts = []
    for block in in_blocks(table):
        lines = [block.headers, *block.rows]
        rows = [[for_terminal(_one_line(cell), colour) for cell in line] for line in lines]
        texts.append(_laid_out(block, rows, [], "plain"))
    title = for_terminal(Styled(table.title, "bold"), colour)
    return title + "\n" + "\n\n".join(filter(None, [*texts, wrapped(table.legend)]))


# The formats


def _laid_out(table: Table, rows: list[list[str]], headers: list[str], style: str) -> str:
    from tabulate import tabulate  # a count prints no table

    sides = ["right" if header in table.right else "left" for header in table.headers]
    text = tabulate(rows, headers, style, disable_numparse=True, colalign=sides if rows else None)
    return "\n".join(line.rstrip() for line in text.split("\n"))


def _tabulated(style: str, escape: Callable[[str], str]) -> Callable[[Table], str]:
    """`style` is tabulate's name for the format."""

    def safe(cell: Cell) -> str:
        return escape(_one_line(cell)) if isinstance(cell, str) else _one_line(cell)

    def render(table: Table) -> str:
        headers, *rows = (list(map(safe, line)) for line in [table.headers, *table.rows])
        parts = [safe(table.title), _laid_out(table, rows, headers, style), safe(table.legend)]
        return "\n\n".join(filter(None, parts))

    return render


def markdown_text(text: str) -> str:
    """Tabulate escapes nothing in Markdown, not even the bar that ends a cell."""
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)


def _latex_text(text: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    latex = unicode_to_latex(
        text, replacement_latex_protection="braces-after-macro", unknown_char_warning=False
    )
    # A bracket or a star at the start of a row would be read as an argument of the line break,
    # and LaTeX's default font has a dash in the place of the bar.
    return re.sub(r"^[\[*]", r"{\g<0>}", latex).replace("|", r"\textbar{}")


def _csv(table: Table) -> str:
    from defusedcsv import csv  # which keeps a spreadsheet from running a cell as a formula

    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    for line in [table.headers, *table.rows] if any(table.headers) else table.rows:
        writer.writerow([_one_line(cell) if isinstance(cell, str) else cell for cell in line])
    return text.getvalue().removesuffix("\n")


RENDERERS: dict[str, Callable[[Table], str]] = {
    "table": _tabulated("simple", str),
    "markdown": _tabulated("pipe", markdown_text),
    "csv": _csv,
    "latex": _tabulated("latex_raw", _latex_text),
}
FORMATS = (*RENDERERS, "json")
FORMATS_OF_MARKS = ("junit", "gradescope")
FOR_PROGRAMS = ("csv", "json")  # whose columns are fixed, and whose numbers are not rounded
