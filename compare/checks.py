"""`check`: boards against the rules."""

from collections.abc import Callable
from functools import cache
from os import PathLike
from typing import Any

from ..models.board import Board, flat, with_faults_marked
from ..models.errors import BadInput
from ..models.found import Found
from ..models.puzzle import Puzzle
from ..models.wording import plural
from ..solvers.checking import Checker
from .families import Family, family_of
from .reading.boards import Reading, read_text, read_value
from .reading.errors import Unreadable
from .reading.explaining import explain as explain_lines
from .reading.lines import checked_pattern
from .reading.text import clean, opened
from .reading.values import plain
from .reports import Checked
from .results import CheckedBoard, ExplainedLine, written_out


def check(
    puzzle: str | Puzzle | Callable[[int], Puzzle] | Family,
    boards: Any,
    *,
    explain: bool = False,
    match: str | None = None,
) -> Checked:
    """Check every board in `boards`: a `Path` to a file, text, or lists and arrays.

    `puzzle` is "magic", "queens", a puzzle, or a function from n to a puzzle. With `explain`, the
    result says how each line was read. `match` is a regular expression: only the lines of a text
    that match it are read, or only its first group if it has one.
    """
    family, kept = family_of(puzzle), checked_pattern(match)
    layout = family.type.layout
    if own := _own_boards(boards):  # their base is known, even if no queen is on the first rank
        if any(board._puzzle.kind != family.type.name for board in own):
            raise BadInput(f"this is not a {family.type.name} board")
        return _checked(family, [Found(len(board), flat(board)) for board in own], "Board objects")
    if isinstance(boards, PathLike):
        with opened(boards, every_sheet=True) as text:
            reading = read_text(layout, text, family.n, kept)
            explanation = _accepted(reading, text, explain)
    elif isinstance(boards, str):
        reading = read_text(layout, text := clean(boards), family.n, kept)
        explanation = _accepted(reading, text, explain)
    else:
        reading = read_value(layout, plain(boards), family.n)
        explanation = _accepted(reading, None, explain)
    return _checked(family, reading.boards, "; ".join(reading.how), explanation)


def _accepted(reading: Reading, text: str | None, explain: bool) -> list[ExplainedLine] | None:
    """Refuse a text with a line in doubt, or with no board. Returns its explanation, if wanted."""
    is_text = reading.account.lines.unit == "line"
    explanation = explain_lines(reading.account, text if is_text else None, {}) if explain else None
    if problem := reading.problem or (None if reading.boards else "no board was found"):
        raise Unreadable(f"{problem}\n\n{written_out(explanation)}" if explanation else problem)
    return explanation


def _checked(
    family: Family, boards: list[Found], how: str, explanation: list[ExplainedLine] | None = None
) -> Checked:
    checker_at = cache(lambda n: Checker(family.at(n)))
    checked = []
    for found in boards:
        try:
            checker = checker_at(found.n)
        except BadInput as error:
            where = f" (the board on line {found.line} has size {found.n})" if found.line else ""
            raise BadInput(f"{error}{where}") from None
        violations, puzzle = checker.violations_of(found), checker.puzzle
        board = with_faults_marked(puzzle, found.cells, violations) if found.cells else None
        drawing = puzzle.layout.stray_pieces_as_text(found.queens) if board is None else None
        checked.append(CheckedBoard(board, violations, found.line, drawing))
    read_as = f": {how}" if how else " as rows of numbers"
    return Checked(checked, [f"read {plural(len(checked), 'board')}{read_as}"], explanation)


def _own_boards(thing: Any) -> list[Board]:
    listed = thing if type(thing) is list else [thing]
    return listed if all(isinstance(item, Board) for item in listed) else []
