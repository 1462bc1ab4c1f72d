"""Any result, in any of the five formats."""

import json
from dataclasses import dataclass
from textwrap import fill, indent
from typing import Any

from ...models.board import flat
from ...models.errors import BadInput, unknown
from ...solvers.answers import Answer, Count, summary
from ..experiment.results import Check, Comparison
from ..experiment.sequences import Counts
from . import checks, sequences
from .catalogue import Catalogue
from .content import Content
from .tables import (
    FORMATS,
    RENDERERS,
    WIDTH,
    Styled,
    Table,
    as_one_message,
    compact,
    for_terminal,
    harmless,
    latex_text,
    markdown_text,
)

FOR_PROGRAMS = ("csv", "json")


@dataclass(frozen=True)
class View:
    """How a result is to be printed. Making one refuses what cannot be done."""

    format: str = "table"
    details: bool = False  # of a comparison: a row for each run
    summary: bool = False  # of a comparison: a small table for each puzzle and task
    colour: bool = False

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise unknown("format", self.format, FORMATS)
        if self.details and self.summary:
            raise BadInput("details and summary cannot be combined")


@dataclass(frozen=True)
class Printed:
    main: str  # for standard output
    aside: str = ""  # what the format has no room for


def printed(result: Any, view: View) -> Printed:
    if view.format == "json":
        return Printed(json.dumps(result.to_json()))
    content = _content(result, view)
    if view.format == "table":
        return Printed(_as_text(content, view.colour))
    tables = [RENDERERS[view.format](table) for table in content.tables]
    if view.format == "latex" and content.legend:
        tables.append(latex_text(content.legend))
    if view.format == "markdown":
        words = map(
            _as_markdown, filter(None, [content.legend, *content.paragraphs, *content.closing])
        )
        return Printed("\n\n".join([*tables, *words]))
    aside = _as_text(Content((), content.paragraphs, content.closing), colour=False)
    return Printed("\n\n".join(tables), aside)


def _content(result: Any, view: View) -> Content:
    is_text = view.format == "table"
    if isinstance(result, Comparison):
        return _comparison(result, view)
    if isinstance(result, Catalogue):
        return Content([result.table()])
    if isinstance(result, Check):
        return checks.as_drawings(result) if is_text else checks.as_rows(result)
    if isinstance(result, Count) and not is_text:
        return Content([Table(sequences.COUNT_HEADERS, [sequences.count_row(result)])])
    if isinstance(result, Counts):
        return sequences.conclusion(result) if is_text else sequences.as_rows(result)
    if isinstance(result, Answer) and not is_text:
        grids = result.puzzle.layout.tables([flat(board) for board in result.solutions])
        tables = [Table(headers, rows, right=headers) for headers, rows in grids]
        return Content(tables, [summary(result)])
    return Content(paragraphs=[repr(result)])


def _comparison(report: Comparison, view: View) -> Content:
    from . import comparisons  # with the harness, which the other commands need not load

    by_default = view.format == "table" and not (view.details or report.targets)
    if by_default or (view.summary and view.format not in FOR_PROGRAMS):
        return comparisons.at_a_glance(report)
    return comparisons.row_by_row(report, as_data=view.format == "csv", details=view.details)


def _as_text(content: Content, colour: bool) -> str:
    if content.compact:
        tables = [compact(table, colour) for table in content.tables]
        closing = [line if isinstance(line, Styled) else _wrapped(line) for line in content.closing]
    else:
        tables = map(RENDERERS["table"], content.tables)
        closing = [s if isinstance(s, Styled) else as_one_message(s) for s in content.closing]
    last = "\n".join(for_terminal(line, colour) for line in closing)
    parts = [*tables, _wrapped(content.legend), *map(harmless, content.paragraphs), last]
    return "\n\n".join(filter(None, parts))


def _wrapped(sentence: str) -> str:
    return fill(sentence, WIDTH, subsequent_indent="  ", break_on_hyphens=False)


def _as_markdown(text: str) -> str:
    """Several lines become a block of code, so that drawings keep their shape."""
    text = harmless(text)
    return indent(text, "    ") if "\n" in text else markdown_text(text)
