"""A table in each text format. Users' text stays text in all of them."""

import csv
import io
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tabulate import tabulate

Cell = str | int | float | None
WIDTH = 100  # columns of a terminal
GUTTER = "  "  # between the columns of tabulate's plain format
LATEX_NAMES = {
    "\\": "backslash",
    "~": "asciitilde",
    "^": "asciicircum",
    "<": "less",
    ">": "greater",
    "|": "bar",
}


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    right: Sequence[str] = ()  # the headers of the columns that are aligned to the right
    title: str = ""
    keys: int = 1  # its first columns, which name a row and are repeated if the table is cut


class Styled(str):
    """Text that has a colour on a terminal. Its words must say the same without one."""

    style: str  # as Rich names them

    def __new__(cls, text: str, style: str) -> "Styled":
        styled = super().__new__(cls, text)
        styled.style = style
        return styled


def harmless(text: str) -> str:
    """With control characters spelled out, so that no output can move a terminal's cursor."""
    controls = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
    return re.sub(controls, lambda match: ascii(match[0])[1:-1], text)


def as_one_message(text: str) -> str:
    """Its later lines are set off, so that a line break in a file's name can forge none."""
    return text.replace("\n", "\n  | ")


def for_terminal(text: str, colour: bool) -> str:
    if colour and isinstance(text, Styled):
        from rich.style import Style

        return Style.parse(text.style).render(harmless(text))
    return harmless(text)


def _one_line(cell: Cell) -> str:
    return "" if cell is None else " ".join(harmless(str(cell)).split())


def markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)


def latex_text(text: str) -> str:
    def escaped(match: re.Match[str]) -> str:
        mark = match[0]
        if mark in LATEX_NAMES:
            return f"\\text{LATEX_NAMES[mark]}{{}}"
        return f"{{{mark}}}" if mark in "[*" else f"\\{mark}"

    # A bracket or a star at the start of a row would be read as an argument of the line break.
    return re.sub(r"[\\~^<>|&%$#_{}]|^[\[*]", escaped, text)


def _tabulated(style: str, escape: Callable[[str], str]) -> Callable[[Table], str]:
    def render(table: Table) -> str:
        rows = [[escape(_one_line(cell)) for cell in row] for row in table.rows]
        sides = ["right" if header in table.right else "left" for header in table.headers]
        headers = [escape(header) for header in table.headers]
        text = tabulate(
            rows, headers, style, disable_numparse=True, colalign=sides if rows else None
        )
        title = [escape(_one_line(table.title)), ""] if table.title else []
        return "\n".join([*title, *(line.rstrip() for line in text.split("\n"))])

    return render


def in_blocks(table: Table, width: int = WIDTH, keys_wrap_at: int = sys.maxsize) -> list[Table]:
    """Cut into blocks of columns that fit so many characters. Each repeats the keys."""
    columns = list(zip(*([_text(cell) for cell in row] for row in [table.headers, *table.rows])))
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


def compact(table: Table, colour: bool) -> str:
    """For a terminal: without rules, and cut to fit its usual width."""
    texts = []
    for block in in_blocks(table):
        lines = [block.headers, *block.rows]
        rows = [[for_terminal(_text(cell), colour) for cell in line] for line in lines]
        sides = ["right" if header in table.right else "left" for header in block.headers]
        text = tabulate(rows, tablefmt="plain", disable_numparse=True, colalign=sides)
        texts.append("\n".join(line.rstrip() for line in text.split("\n")))
    return for_terminal(Styled(table.title, "bold"), colour) + "\n" + "\n\n".join(texts)


def _width(column: Sequence[str]) -> int:
    return len(GUTTER) + max(map(len, column))


def _text(cell: Cell) -> str:
    return cell if isinstance(cell, Styled) else _one_line(cell)


def _csv(table: Table) -> str:
    def inert(cell: Cell) -> Cell:  # a spreadsheet would run it as a formula
        if not isinstance(cell, str):
            return cell
        return re.sub(r"^(?=[=+\-@])", "'", _one_line(cell))

    text = io.StringIO()
    rows = [table.headers] if any(table.headers) else []
    csv.writer(text, lineterminator="\n").writerows(
        [*rows, *(map(inert, row) for row in table.rows)]
    )
    return text.getvalue().removesuffix("\n")


RENDERERS: dict[str, Callable[[Table], str]] = {
    "table": _tabulated("simple", str),
    "markdown": _tabulated("pipe", markdown_text),
    "csv": _csv,
    "latex": _tabulated("latex_raw", latex_text),
}
FORMATS = (*RENDERERS, "json")
