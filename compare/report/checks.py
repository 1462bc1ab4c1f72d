"""What is printed for `check`."""

from ...models.wording import in_words, plural
from ..experiment.results import Check, CheckedBoard, written_out
from .tables import Cell, Content, Table, drawn

SHOWN = 20  # violations of one board, and boards of one file
SHOWN_IF_VALID = 3  # in a file of more boards, only the invalid ones are drawn


def as_rows(check: Check) -> Content:
    rows: list[list[Cell]] = []
    for number, entry in enumerate(check.boards, 1):
        rows += [[number, entry.line, "invalid", v.rule, v.message] for v in entry.violations]
        if not entry.violations:
            rows.append([number, entry.line, "valid", None, None])
    table = Table(["board", "line", "verdict", "rule", "message"], rows)
    return Content([table], _explanation(check), closing=[_verdict(check)])


def as_drawings(check: Check) -> Content:
    numbered = list(enumerate(check.boards, 1))
    if len(numbered) > SHOWN_IF_VALID:
        numbered = [(number, entry) for number, entry in numbered if entry.violations]
    paragraphs = [_board_verdict(number, entry) for number, entry in numbered[:SHOWN]]
    if len(numbered) > SHOWN:
        paragraphs.append(f"and {len(numbered) - SHOWN:,} more; --format csv lists them all")
    return Content(paragraphs=[*_explanation(check), *paragraphs], closing=[_verdict(check)])


def _explanation(check: Check) -> list[str]:
    return [written_out(check.explanation)] if check.explanation else []


def _verdict(check: Check) -> str:
    invalid = [entry for entry in check.boards if entry.violations]
    share = f"{len(invalid)} of " if invalid else ""
    return f"verdict: {check.verdict} ({share}{plural(len(check.boards), 'board')})"


def _board_verdict(number: int, entry: CheckedBoard) -> str:
    where = f", line {entry.line}" if entry.line else ""
    lines = [
        f"board {number}{where}: {'invalid' if entry.violations else 'valid'}",
        *drawn(entry.board, entry.drawing),
    ]
    if entry.also:
        lines.append(f"  it also keeps {in_words(entry.also)}")
    if entry.remark:
        return "\n".join([*lines, f"  {entry.remark}"])
    lines += [f"  {fault.rule}: {fault.message}" for fault in entry.violations[:SHOWN]]
    if len(entry.violations) > SHOWN:
        lines.append(f"  and {len(entry.violations) - SHOWN:,} more")
    return "\n".join(lines).rstrip()
