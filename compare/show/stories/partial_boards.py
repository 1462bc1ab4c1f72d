"""The partial boards that a user's algorithm yields, one for each of its steps.

Each step is first read as it is written. What one step cannot tell is then decided once for the
whole run: whether ranks count from 0 or from 1, and whether a 0 stands for an empty cell.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile
from math import prod
from typing import Any

from ....models.puzzle import Puzzle
from ....models.terms import Placement
from ...text.errors import Unreadable

QUEEN_MARKS, EMPTY_MARKS = (1, "Q", "q", "♛", "♕"), (None, 0, ".", "-", "_", " ", "")
NO_RANK = (None, -1)
NO_VALUE = (0, -1)  # unless they are values of the puzzle
FORMS_OF_QUEENS = "a list of ranks, (file, rank) pairs, or a grid with 1 or Q for a queen"
REACH = 4  # squares beyond the edge, within which a queen can be drawn


@dataclass(frozen=True)
class PartialBoard:
    placements: list[Placement]
    caption: str | None
    is_numbered: bool  # whether it gives the ranks of queens as numbers, and not as a grid


@dataclass(frozen=True)
class StepsRead:
    boards: list[PartialBoard]
    unreadable: str | None = None  # why the step after the last board cannot be read
    how: str | None = None  # what had to be assumed
    doubt: str | None = None  # an assumption that may have hidden a fault
    # Values of the puzzle that the algorithm may also write in cells that it has yet to fill.
    fillers: list[int] = field(default_factory=list)


def read_steps(puzzle: Puzzle, items: Iterable[Any]) -> StepsRead:
    """The boards up to the first that cannot be read. An item may pair a board with a sentence."""
    boards, unreadable, has_values = [], None, puzzle.layout.shows_values
    for number, item in enumerate(items, 1):
        board, caption = item if _has_a_caption(item) else (item, None)
        try:
            placements = list(_numbers(puzzle, board) if has_values else _queens(puzzle, board))
        except Unreadable as error:
            unreadable = f"step {number} is {board!r:.80}, but {error}"
            break
        is_numbered = not (has_values or _is_a_grid(board, puzzle.n))
        boards.append(PartialBoard(placements, caption, is_numbered))
    reading = StepsRead(boards, unreadable)
    return _with_blanks(reading, puzzle) if has_values else _counted_from_0(reading, puzzle.n)


def _has_a_caption(item: Any) -> bool:
    is_a_pair = isinstance(item, tuple) and len(item) == 2
    return is_a_pair and isinstance(item[1], str) and not isinstance(item[0], str)


def _is_a_list(thing: Any) -> bool:
    return isinstance(thing, list | tuple)


def _is_whole(number: Any) -> bool:
    return isinstance(number, int | float) and number % 1 == 0


def _numbers(puzzle: Puzzle, board: Any) -> Iterator[Placement]:
    """Rows and cells may be missing at the end."""
    value_of = {mark: value for value, mark in puzzle.layout.marks.items()}
    for cell, item in _cells(board, puzzle.shape):
        value: Any = value_of.get(item, item) if isinstance(item, str) else item
        if value is None or (value in NO_VALUE and int(value) not in puzzle.domain):
            continue
        if not _is_whole(value):
            raise Unreadable(f"{item!r:.20} is no whole number; write None for an empty cell")
        yield cell, int(value)


def _cells(part: Any, shape: tuple[int, ...]) -> Iterator[tuple[int, Any]]:
    if not _is_a_list(part):
        raise Unreadable("a board is a list of rows, or one list of all its cells")
    size, is_flat = prod(shape), not any(map(_is_a_list, part))
    if len(part) > (size if is_flat else shape[0]) or not (is_flat or shape[1:]):
        raise Unreadable("that does not fit the board")
    if is_flat:
        yield from enumerate(part)
        return
    for index, inner in enumerate(part):
        for cell, item in _cells(inner, shape[1:]):
            yield index * size // shape[0] + cell, item


def _is_a_grid(board: Any, n: int) -> bool:
    """Its last rows may be missing."""
    if not (_is_a_list(board) and 0 < len(board) <= n):
        return False
    row_types = (list, str) if n == 2 else (list, tuple, str)  # two numbers in a tuple are a square
    return all(isinstance(row, row_types) and len(row) == n for row in board)


def _is_a_list_of_ranks(board: Any) -> bool:
    return _is_a_list(board) and not any(isinstance(item, list | tuple | str) for item in board)


def _queens(puzzle: Puzzle, board: Any) -> Iterator[Placement]:
    """Files and ranks are as they are written, except in a grid, whose first row is the top."""
    n = puzzle.n
    if _is_a_grid(board, n):
        for row, marks in enumerate(board):
            if strange := [mark for mark in marks if mark not in (*QUEEN_MARKS, *EMPTY_MARKS)]:
                raise Unreadable(f"{strange[0]!r:.20} is neither a queen nor an empty square")
            yield from ((f, n - 1 - row) for f, mark in enumerate(marks) if mark in QUEEN_MARKS)
        return
    if not isinstance(board, list | tuple | dict):
        raise Unreadable(f"a board is {FORMS_OF_QUEENS}")
    pairs = board.items() if isinstance(board, dict) else board
    for pair in enumerate(board) if _is_a_list_of_ranks(board) else pairs:
        is_a_pair = _is_a_list(pair) and len(pair) == 2
        if is_a_pair and pair[1] in NO_RANK:
            continue
        if not (is_a_pair and all(map(_is_whole, pair))):
            raise Unreadable(f"a board is {FORMS_OF_QUEENS}")
        if not all(-REACH <= number < n + REACH for number in pair):
            raise Unreadable("it has a queen so far off the board that she cannot be drawn")
        yield int(pair[0]), int(pair[1])


def _with_blanks(reading: StepsRead, puzzle: Puzzle) -> StepsRead:
    """An algorithm that never leaves a cell empty may be using a value for that."""
    blanks = [value for value in NO_VALUE if value not in puzzle.domain]
    said = []
    if blanks:
        said.append(f"A cell that holds {' or '.join(map(str, blanks))} is read as empty.")
    marked_as_empty = [value for value, mark in puzzle.layout.marks.items() if mark in EMPTY_MARKS]
    fillers = sorted({*NO_VALUE, *marked_as_empty}.difference(blanks))
    if not fillers or any(0 < len(board.placements) < puzzle.size for board in reading.boards):
        return replace(reading, how=" ".join(said))
    marks = " or ".join(f"“{puzzle.layout.mark(value)}”" for value in fillers)
    said.append(
        f"A cell that holds {marks} may be one that the algorithm has yet to fill, so a board "
        "with such a cell is not blamed for breaking a rule. To have every full board judged, "
        "write None in the cells that are still empty."
    )
    return replace(reading, how=" ".join(said), fillers=fillers)


def _counted_from_0(reading: StepsRead, n: int) -> StepsRead:
    """A queen that is off the board stays there."""
    numbered = [board.placements for board in reading.boards if board.is_numbered]
    lists = [[rank for _, rank in queens] for queens in numbered]
    if not any(lists):
        return reading
    has_zeros = any(0 in ranks for ranks in lists)
    is_padded = has_zeros and _zero_is_an_empty_file(lists, n)
    first_rank = 0 if has_zeros and not is_padded else 1
    first_file = first_rank if all(file for queens in numbered for file, _ in queens) else 0

    def shifted(board: PartialBoard) -> PartialBoard:
        queens = [(file, rank) for file, rank in board.placements if rank or not is_padded]
        return replace(board, placements=[(f - first_file, r - first_rank) for f, r in queens])

    how = (
        f"Its boards are read as a rank for each file, with {first_rank} for the bottom rank. If "
        "the code means a column for each row, the picture is turned, which changes no attack."
    )
    doubt = f"0 is read as an empty file, and the ranks as 1 to {n}" if is_padded else None
    boards = [shifted(board) if board.is_numbered else board for board in reading.boards]
    return replace(reading, boards=boards, how=how, doubt=doubt)


def _zero_is_an_empty_file(lists: list[list[int]], n: int) -> bool:
    """Rank n alone does not show that, as a search from 0 may go one rank too far.

    The zeros must also look like padding: the run starts from them, or no queen ever follows one.
    """
    first = lists[0]
    looks_empty = first[-2:] == [0, 0] or first.count(0) > max(1, n // 2)
    starts_from_zeros = looks_empty and all(len(ranks) == n for ranks in lists)
    if any(n in ranks for ranks in lists):
        unpadded = (dropwhile(lambda rank: rank == 0, reversed(ranks)) for ranks in lists)
        return starts_from_zeros or not any(0 in ranks for ranks in unpadded)
    if starts_from_zeros:
        raise Unreadable(
            f"step 1 is {first!r:.80}, where 0 may be the bottom rank or an empty file. Write "
            "None or -1 for an empty file, or yield only the queens that are placed; if it does "
            "start with full files, first yield []"
        )
    return False
