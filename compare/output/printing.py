"""Any result, in any of the five formats."""

import json
from dataclasses import dataclass
from textwrap import indent
from typing import Any

from ...models.board import Board, flat
from ...models.drawing import LARGEST
from ...models.errors import unknown
from ...models.registry import PUZZLE_TYPES
from ...models.wording import plural
from ...solvers.answers import Answer, Count, summary
from ...solvers.registry import SOLVERS
from ..results import Check, CheckedBoard, Comparison, Row
from . import report_tables
from .tables import FORMATS, RENDERERS, Table, harmless, markdown_text

SHOWN = 20  # violations of one board, and boards of one file


@dataclass(frozen=True)
class Printed:
    main: str  # for standard output
    aside: str = ""  # what the format has no room for


class Catalogue:
    """What `list` prints."""

    def to_json(self) -> dict[str, list[dict[str, Any]]]:
        return {
            "puzzles": [
                {"name": name, "description": puzzle_type.description}
                for name, puzzle_type in PUZZLE_TYPES.items()
            ],
            "rules": [
                {
                    "name": name,
                    "puzzle": puzzle_type.name,
                    "base": rule in puzzle_type.base_rules,
                    "description": rule.description,
                }
                for puzzle_type in PUZZLE_TYPES.values()
                for name, rule in puzzle_type.rules.items()
            ],
            "solvers": [
                {
                    "name": solver.name,
                    "puzzles": [
                        name for name, taken in PUZZLE_TYPES.items() if solver.takes(taken)
                    ],
                    "description": solver.description,
                }
                for solver in SOLVERS.values()
            ],
        }


def checked_format(name: str) -> str:
    if name.lower() not in FORMATS:
        raise unknown("format", name, FORMATS)
    return name.lower()


def printed(result: Any, format: str) -> Printed:
    format = checked_format(format)
    if format == "json":
        return Printed(json.dumps(result.to_json()))
    if isinstance(result, Comparison):
        tables, words = _report(result, format)
    elif isinstance(result, Catalogue):
        tables, words = _catalogue(result), ""
    elif isinstance(result, Check):
        tables, words = _checked(result, format)
    elif format == "table":
        tables, words = [], repr(result)
    elif isinstance(result, Count):
        row = [
            result.puzzle.kind,
            result.puzzle.n,
            result.solver,
            result.count,
            result.complete,
            round(result.seconds, 6),
        ]
        tables, words = (
            [Table(["puzzle", "n", "solver", "count", "complete", "seconds"], [row])],
            "",
        )
    elif isinstance(result, Answer):
        tables, words = _solutions(result), summary(result)
    else:
        tables, words = [], repr(result)
    parts, words = [RENDERERS[format](table) for table in tables], harmless(words)
    if format in ("csv", "latex"):
        return Printed("\n\n".join(parts), words)
    if format == "markdown" and words:
        words = indent(words, "    ") if "\n" in words else markdown_text(words)
    return Printed("\n\n".join(filter(None, [*parts, words])))


def _report(report: Comparison, format: str) -> tuple[list[Table], str]:
    if len(report.targets) > 1:
        table = report_tables.grading_table(report)
    else:
        table = (
            report_tables.data_table(report, False)
            if format == "csv"
            else report_tables.rows_table(report)
        )
    paragraphs = [_failure(row) for row in report_tables.smallest_failures(report)]
    paragraphs.append(
        "\n".join(
            [
                *report_tables.derivation(report),
                *report_tables.remarks(report),
                f"verdict: {report_tables.headline(report)}",
            ]
        )
    )
    return [table], "\n\n".join(paragraphs)


def _drawn(board: Board | None) -> list[str]:
    return ["", indent(str(board), "  "), ""] if board and len(board) <= LARGEST else []


def _failure(row: Row) -> str:
    example = row.counterexample
    assert example is not None
    lines = [f"{row.solver} is wrong at n = {row.n}: {example.message}", *_drawn(example.board)]
    if example.pattern:
        lines.append(f"pattern: {example.pattern}")
    if example.output:
        lines += ["output:", indent(example.output, "  | ", lambda _: True)]
    return "\n".join([*lines, f"repeat: {example.command}"])


def _checked(checked: Check, format: str) -> tuple[list[Table], str]:
    bad = sum(bool(entry.violations) for entry in checked.boards)
    of = f"{bad} of " if bad else ""
    verdict = f"verdict: {checked.verdict} ({of}{plural(len(checked.boards), 'board')})"
    numbered = list(enumerate(checked.boards, 1))
    if format != "table":
        rows = [
            [number, entry.line, "invalid" if entry.violations else "valid", *fault]
            for number, entry in numbered
            for fault in [(v.rule, v.message) for v in entry.violations] or [(None, None)]
        ]
        return [Table(["board", "line", "verdict", "rule", "message"], rows)], verdict
    if len(numbered) > 3:
        numbered = [(number, entry) for number, entry in numbered if entry.violations]
    paragraphs = [_board_verdict(number, entry) for number, entry in numbered[:SHOWN]]
    if len(numbered) > SHOWN:
        paragraphs.append(f"and {len(numbered) - SHOWN:,} more; --format csv lists them all")
    return [], "\n\n".join([*paragraphs, verdict])


def _board_verdict(number: int, entry: CheckedBoard) -> str:
    where = f", line {entry.line}" if entry.line else ""
    lines = [
        f"board {number}{where}: {'invalid' if entry.violations else 'valid'}",
        *_drawn(entry.board),
    ]
    lines += [f"  {fault.rule}: {fault.message}" for fault in entry.violations[:SHOWN]]
    if len(entry.violations) > SHOWN:
        lines.append(f"  and {len(entry.violations) - SHOWN:,} more")
    return "\n".join(lines).rstrip()


def _solutions(answer: Answer) -> list[Table]:
    tables = answer.puzzle.layout.tables([flat(board) for board in answer.solutions])
    return [Table(headers, rows, right=headers) for headers, rows in tables]


def _catalogue(catalogue: Catalogue) -> list[Table]:
    entries = catalogue.to_json()
    rows = [["puzzle", entry["name"], "", entry["description"]] for entry in entries["puzzles"]]
    rows += [
        [
            "base rule" if entry["base"] else "rule",
            entry["name"],
            entry["puzzle"],
            entry["description"],
        ]
        for entry in entries["rules"]
    ]
    rows += [
        [
            "solver",
            entry["name"],
            entry["puzzles"][0] if len(entry["puzzles"]) == 1 else "both",
            entry["description"],
        ]
        for entry in entries["solvers"]
    ]
    return [Table(["kind", "name", "for", "description"], rows)]
