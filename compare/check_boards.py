"""`check`: boards against the rules."""

from dataclasses import replace
from functools import cache
from os import PathLike
from typing import Any

from ..models.board import Board, flat, with_faults_marked
from ..models.catalog import in_order
from ..models.errors import BadInput
from ..models.found import ExplainedLine, Found
from ..models.puzzle import Puzzle
from ..models.queens.definition import QUEENS
from ..models.terms import Cells
from ..models.wording import listed, plural
from ..solvers.checking import Checker
from .answers.boards import BoardsRead, read_text, read_value
from .answers.boards import explain as explain_lines
from .answers.values import plain
from .experiment.results import CheckedBoard, written_out
from .inputs.families import Described, Family, family_of
from .puzzles import with_its_script_run
from .report.report import Checked
from .text.errors import Unreadable
from .text.files import clean, opened
from .text.lines import checked_pattern

REMARKED_BOARDS = 1000  # those of a longer file get their verdict alone
LARGEST_FOR_FURTHER_RULES = 1600  # cells
LONGEST_VALUES = 200  # characters, in a remark


def check(
    puzzle: Described,
    boards: Any,
    *,
    explain: bool = False,
    match: str | None = None,
) -> Checked:
    """Check every board in `boards`: a `Path` to a file, text, or lists and arrays.

    `puzzle` is what `cross_check` takes. With `explain`, the result says how each line was read.
    `match` is a regular expression: only the lines of a text that match it are read, or only its
    first group if it has one.
    """
    family, kept = family_of(with_its_script_run(puzzle)), checked_pattern(match)
    notations = family.notations
    if ranked := _boards_of_queens(boards):  # their base is known, even with no queen on rank 1
        if family.type is not QUEENS:
            raise BadInput(f"this is a board of queens, and not of {family.type.name}")
        return _checked(family, [Found(len(each), flat(each)) for each in ranked], "Board objects")
    if family.type is QUEENS and isinstance(boards, Board):
        raise BadInput("this is not a queens board")
    if isinstance(boards, PathLike):
        with opened(boards, every_sheet=True) as text:
            reading = read_text(notations, text, family.n, kept)
            explanation = _accepted(reading, text, explain)
    elif isinstance(boards, str):
        reading = read_text(notations, text := clean(boards), family.n, kept)
        explanation = _accepted(reading, text, explain)
    else:
        reading = read_value(notations, plain(boards), family.n)
        explanation = _accepted(reading, None, explain)
    return _checked(family, reading.boards, "; ".join(reading.how), explanation)


def _accepted(reading: BoardsRead, text: str | None, explain: bool) -> list[ExplainedLine] | None:
    """Refuse a text with a line in doubt, or with no board. Returns its explanation, if wanted."""
    is_text = reading.page.lines.unit == "line"
    explanation = explain_lines(reading.page, text if is_text else None, {}) if explain else None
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
        entry = CheckedBoard(board, violations, found.line, drawing)
        if found.cells and len(boards) <= REMARKED_BOARDS:
            entry = _with_remarks(entry, puzzle, found.cells)
        checked.append(entry)
    read_as = f": {how}" if how else " as rows of numbers"
    return Checked(checked, [f"read {plural(len(checked), 'board')}{read_as}"], explanation)


def _with_remarks(entry: CheckedBoard, puzzle: Puzzle, cells: Cells) -> CheckedBoard:
    if entry.violations:
        remark = _in_its_own_values(puzzle, cells)
        return replace(entry, board=Board(puzzle, cells), remark=remark) if remark else entry
    if puzzle.size > LARGEST_FOR_FURTHER_RULES:
        return entry
    board, kept = puzzle.array(cells), []
    for rule in puzzle.type.further_rules:
        is_open = not puzzle.has(rule.name) and puzzle.n <= (rule.size_limit or puzzle.n)
        if is_open and not rule.edited_in and not rule.faults(board, puzzle.with_line_sum(board)):
            kept.append(rule.name)
    return replace(entry, also=kept)


def _in_its_own_values(puzzle: Puzzle, cells: Cells) -> str | None:
    line_sum = puzzle.type.line_sum
    if not (line_sum and puzzle.outside_domain(cells)) or puzzle.clues.givens:
        return None
    other = replace(puzzle, values=in_order(set(cells)), line_sum=None)
    if not all(rule.builtin for rule in puzzle.rules) or Checker(other).violations(cells):
        return None
    total, values = line_sum.of_board(puzzle.array(cells), puzzle.dropped), listed(other.values)
    if len(values) > LONGEST_VALUES:
        values = "with a list of them"
    option = f"--values={values}" if values.startswith("-") else f"--values {values}"
    return f"it is magic in other values, with the line sum {total}; to allow them, pass {option}"


def _boards_of_queens(thing: Any) -> list[Board]:
    items = thing if type(thing) is list else [thing]
    are_ours = all(isinstance(item, Board) and item.puzzle.type is QUEENS for item in items)
    return items if are_ours else []
