"""What is printed for `compare` and `validate`."""

from textwrap import indent

from ..results import Comparison, Row
from . import report_tables, summary
from .content import Content, drawn
from .tables import Styled


def row_by_row(report: Comparison, as_data: bool, details: bool) -> Content:
    if len(report.targets) > 1:
        table = report_tables.grading_table(report)
    elif as_data:
        table = report_tables.data_table(report, details)
    else:
        table = report_tables.rows_table(report)
    closing = [*report_tables.derivation(report), *report_tables.remarks(report), _verdict(report)]
    return Content([table], _failures(report), closing)


def at_a_glance(report: Comparison) -> Content:
    sections = summary.sections_of(report)
    tables = [summary.summary_table(section) for section in sections]
    paragraphs = [summary.legend(tables), *_failures(report)] if tables else []
    lessons = filter(None, map(summary.lesson, sections))
    closing = [*report_tables.remarks(report), *lessons, _verdict(report)]
    return Content(tables, paragraphs, closing, compact=True)


def _verdict(report: Comparison) -> Styled:
    return Styled(f"verdict: {report_tables.headline(report)}", summary.STYLES[report.verdict])


def _failures(report: Comparison) -> list[str]:
    return [_failure(row) for row in report_tables.smallest_failures(report)]


def _failure(row: Row) -> str:
    example = row.counterexample
    assert example is not None
    lines = [f"{row.solver} is wrong at n = {row.n}: {example.message}", *drawn(example.board)]
    if example.pattern:
        lines.append(f"pattern: {example.pattern}")
    if example.output:
        lines += ["output:", indent(example.output, "  | ", lambda _: True)]
    return "\n".join([*lines, f"repeat: {example.command}"])
