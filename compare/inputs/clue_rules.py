"""From the files of --given and --blocked to rules, for each layout."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...models import clues
from ...models.errors import BadInput
from ...models.layout import Layout, place
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ...models.queens.layout import Chessboard
from ...models.queens.notation import square
from ...models.rules import Rule
from ..answers.own_grids import OwnGrid
from ..text.errors import Unreadable, in_file
from .clues import ClueFile, magic_givens, marked_squares
from .own_givens import entries_of, own_givens


@dataclass(frozen=True)
class ClueReader:
    """A file is read once, and then fitted to each size."""

    read: Callable[[str, int | None, str], ClueFile]  # from the text, the size if known, the flag
    rules: Callable[[Puzzle, ClueFile, str, str], list[Rule]]  # with the flag and the file's name

    def rules_from(self, puzzle: Puzzle, read: ClueFile, flag: str, file: str) -> list[Rule]:
        """Each remembers its options, for the command that repeats a run."""
        origin = (flag, file) if read.first is None else (flag, file, "--first", str(read.first))
        return [replace(rule, origin=origin) for rule in self.rules(puzzle, read, flag, file)]


def _given_values(puzzle: Puzzle, read: ClueFile, flag: str, file: str) -> list[Rule]:
    n, givens = puzzle.n, []
    for entry in read.entries:
        where, (row, column) = f"{file}, line {entry.line}", entry.place
        if not (0 <= row < n and 0 <= column < n):
            raise BadInput(f"{where}: {place(row, column)} is off the {n}×{n} board")
        if entry.value in puzzle.domain:
            givens.append((row * n + column, entry.value))
        elif not (entry.value == 0 and read.zero_is_blank):
            raise BadInput(f"{where}: the given {entry.value} is not one of the square's values")
    return [clues.given(puzzle, cell, value) for cell, value in dict.fromkeys(givens)]


def _given_on_own_grid(puzzle: Puzzle, read: ClueFile, flag: str, file: str) -> list[Rule]:
    try:
        entries = entries_of(OwnGrid(puzzle), read.text)
    except Unreadable as error:
        raise in_file(file, error) from None
    columns = puzzle.layout.columns
    return [clues.given(puzzle, e.place[0] * columns + e.place[1], e.value) for e in entries]


def _chess_squares(puzzle: Puzzle, read: ClueFile, flag: str, file: str) -> list[Rule]:
    n = puzzle.n
    for entry in read.entries:
        if not all(0 <= part < n for part in entry.place):
            name = square(*entry.place) if entry.place[0] >= 0 else "file 0"
            raise BadInput(f"{file}, line {entry.line}: {name} is off the {n}×{n} board")
    squares = dict.fromkeys(entry.place for entry in read.entries)
    if flag == "--given":
        return [clues.given(puzzle, *queen) for queen in squares]
    return [clues.blocked(puzzle, squares)] if squares else []


CLUE_READERS: dict[type[Layout], ClueReader] = {
    Layout: ClueReader(lambda text, n, _: magic_givens(text, n), _given_values),
    Chessboard: ClueReader(
        lambda text, n, flag: marked_squares(text, n, queens=flag == "--given"), _chess_squares
    ),
}


def clue_reader(puzzle_type: PuzzleType, at: Callable[[int], Puzzle | None]) -> ClueReader:
    """That of a user's puzzle needs to know the puzzle `at` each size."""
    if puzzle_type.layout in CLUE_READERS:
        return CLUE_READERS[puzzle_type.layout]
    return ClueReader(lambda text, n, _: own_givens(at, text, n), _given_on_own_grid)
