"""A text with the reading of each of its lines, for --explain."""

from collections.abc import Mapping
from itertools import islice

from ...models.found import ExplainedLine
from ..text.lines import BREAK
from .account import Account

EXPLAINED_LINES = 5000


def explain(account: Account, text: str | None, readings: Mapping[int, str]) -> list[ExplainedLine]:
    """`text` is None for a value, which is shown a row at a time. `readings` replace the usual
    ones of the boards and remarks that start at their indices."""
    lines = account.lines
    read_as: dict[int, str] = {}
    for number, shown in enumerate(account.boards[:EXPLAINED_LINES], 1):
        said = readings.get(shown.at, f"board {number}")
        read_as |= dict.fromkeys(range(shown.at, shown.end), said)
    for remark in account.remarks[:EXPLAINED_LINES]:
        read_as |= dict.fromkeys(range(remark.at, remark.end), readings.get(remark.at, remark.role))
    if text is None:
        rows = ((at, row) for at, row in enumerate(lines.texts) if row not in ("", BREAK))
        first = islice(rows, EXPLAINED_LINES)
        return [ExplainedLine(lines.origins[at], row, read_as.get(at, "")) for at, row in first]

    on_line: dict[int, list[str]] = {}
    for at, said in sorted(read_as.items()):
        on_line.setdefault(lines.origins[at], []).append(said)
    explained, last = [], ""
    written = text.rstrip("\n").split("\n", EXPLAINED_LINES)[:EXPLAINED_LINES]
    for number, line in enumerate(written, 1):
        said = list(dict.fromkeys(on_line.get(number, [])))
        if said:
            last = ", ".join(said) if len(said) < 3 else f"{said[0]} to {said[-1]}"
        elif not line.strip():
            last = ""
        elif lines.kept and not lines.kept.search(line):
            last = "left out by --match"
        explained.append(ExplainedLine(number, line, last))  # else it continues a wrapped list
    return explained
