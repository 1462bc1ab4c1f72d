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
from .reading.boards import read_boards
from .reading.found import Reading, Unreadable
from .reading.objects import plain, read_object
from .reading.text import opened
from .reports import Checked
from .results import CheckedBoard


def check(puzzle: str | Puzzle | Callable[[int], Puzzle] | Family, boards: Any) -> Checked:
    """Check every board in `boards`: a `Path` to a file, text, or lists and arrays.

    `puzzle` is "magic", "queens", a puzzle, or a function from n to a puzzle.
    """
    family = family_of(puzzle)
    if any(board._puzzle.kind != family.type.name for board in _own_boards(boards)):
        raise BadInput(f"this is not a {family.type.name} board")
    if isinstance(boards, PathLike):
        with opened(boards, every_sheet=True) as text:
            reading = _with_boards(read_boards(family.type, text, family.n))
    elif own := _own_boards(boards):  # their base is known, even if no queen is on the first rank
        reading = Reading([Found(len(board), flat(board)) for board in own], ["Board objects"])
    else:
        reading = _with_boards(read_object(family.type, plain(boards), family.n))
    checker_at = cache(lambda n: Checker(family.at(n)))
    checked = []
    for found in reading.boards:
        try:
            checker = checker_at(found.n)
        except BadInput as error:
            where = f" (the board on line {found.line} has size {found.n})" if found.line else ""
            raise BadInput(f"{error}{where}") from None
        violations = checker.violations_of(found)
        board = with_faults_marked(checker.puzzle, found.cells, violations) if found.cells else None
        checked.append(CheckedBoard(board, violations, found.line))
    how = f": {'; '.join(reading.how)}" if reading.how else " as rows of numbers"
    return Checked(checked, [f"read {plural(len(checked), 'board')}{how}"])


def _own_boards(thing: Any) -> list[Board]:
    listed = thing if type(thing) is list else [thing]
    return listed if all(isinstance(item, Board) for item in listed) else []


def _with_boards(reading: Reading) -> Reading:
    if not reading.boards:
        raise Unreadable("no board was found")
    return reading
