"""Any result, in any format."""

import json
from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

from ...models.board import flat
from ...models.errors import BadInput, unknown
from ...solvers.answers import Answer, Count, summary
from ..experiment.results import Check, Comparison
from ..experiment.sequences import Term, Terms
from . import checks, sequences
from .catalogue import Catalogue
from .tables import (
    FOR_PROGRAMS,
    FORMATS,
    FORMATS_OF_MARKS,
    RENDERERS,
    Content,
    Styled,
    Table,
    as_one_message,
    compact,
    for_terminal,
    harmless,
    markdown_text,
    wrapped,
)


@dataclass(frozen=True)
class View:
    """How a result is to be printed. Making one refuses what cannot be done."""

    format: str = "table"
    details: bool = False  # of a comparison: a row for each run
    summary: bool = False  # of a comparison: a small table for each puzzle and task
    has_marks: bool = False  # whether it is of a validation
    colour: bool = False

    def __post_init__(self) -> None:
        if self.format in FORMATS_OF_MARKS and not self.has_marks:
            raise BadInput(f"the format {self.format} is for validate")
        formats = FORMATS + FORMATS_OF_MARKS if self.has_marks else FORMATS
        if self.format not in formats:
            raise unknown("format", self.format, formats)
        if self.details and self.summary:
            raise BadInput("details and summary cannot be combined")


@dataclass(frozen=True)
class Printed:
    main: str  # for standard output
    aside: str = ""  # what the format has no room for


def printed(result: Any, view: View) -> Printed:
    if view.format == "json":
        return Printed(json.dumps(result.to_json()))
    if view.format in FORMATS_OF_MARKS:
        from .marks import WRITERS

        return Printed(WRITERS[view.format](result))
    content = _content(result, view)
    if view.format == "table":
        return Printed(_as_text(content, view.colour))
    tables = list(map(RENDERERS[view.format], content.tables))
    if view.format == "markdown":
        words = map(_as_markdown, [*content.paragraphs, *content.closing])
        return Printed("\n\n".join([*map(_as_markdown, content.opening), *tables, *words]))
    return Printed("\n\n".join(tables), _as_text(replace(content, tables=()), colour=False))


def _content(result: Any, view: View) -> Content:
    is_text, as_data = view.format == "table", view.format in FOR_PROGRAMS
    if isinstance(result, Comparison):
        from . import comparisons  # with the referees, which the other commands need not load

        if as_data or view.details or (result.targets and not view.summary):
            return comparisons.row_by_row(result, as_data)
        return comparisons.at_a_glance(result)
    if isinstance(result, Catalogue):
        return Content([result.table()])
    if isinstance(result, Check):
        return checks.as_drawings(result) if is_text else checks.as_rows(result)
    if isinstance(result, Terms):
        return sequences.conclusion(result) if is_text else sequences.as_rows(result, as_data)
    if isinstance(result, Count) and not is_text:
        return sequences.as_rows(Terms([result.n], None, [Term(result, None)]), as_data)
    if isinstance(result, Answer) and not is_text:
        grids = result.puzzle.layout.tables([flat(board) for board in result.solutions])
        tables = [Table(headers, rows, right=headers) for headers, rows in grids]
        return Content(tables, [summary(result)])
    return Content(paragraphs=[repr(result)])


def _as_text(content: Content, colour: bool) -> str:
    if content.compact:
        tables, fitted = [compact(table, colour) for table in content.tables], wrapped
    else:
        tables, fitted = map(RENDERERS["table"], content.tables), as_one_message
    closing = [line if isinstance(line, Styled) else fitted(line) for line in content.closing]
    last = "\n".join(for_terminal(line, colour) for line in closing)
    parts = [*content.opening, *tables, *map(harmless, content.paragraphs), last]
    return "\n\n".join(filter(None, parts))


def _as_markdown(text: str) -> str:
    """Several lines become a block of code, so that drawings keep their shape."""
    text = harmless(text)
    return indent(text, "    ") if "\n" in text else markdown_text(text)
