"""From the files of --given, --blocked and --regions to rules, for each layout."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ...models import clues
from ...models.catalog import regions_rule
from ...models.layout import Layout, place
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ...models.queens.layout import Chessboard
from ...models.queens.notation import square
from ...models.rules import Rule
from ..answers.own_grids import OwnGrid
from ..text.errors import Unreadable, in_file
from .clue_file import ClueFile
from .clues import magic_givens, marked_squares, region_labels
from .own_givens import clues_on, own_givens


@dataclass(frozen=True)
class ClueReader:
    """A file is read once, and then fitted to each size."""

    read: Callable[[str, int | None, str], ClueFile]  # from the text, the size if known, the flag
    rules: Callable[[Puzzle, ClueFile, str], list[Rule]]  # with the flag

    def rules_from(self, puzzle: Puzzle, read: ClueFile, flag: str, file: str) -> list[Rule]:
        """Each remembers its options, for the command that repeats a run."""
        origin = (flag, file) if read.first is None else (flag, file, "--first", str(read.first))
        try:
            return [replace(rule, origin=origin) for rule in self.rules(puzzle, read, flag)]
        except Unreadable as error:
            raise in_file(file, error) from None


def _given_values(puzzle: Puzzle, read: ClueFile, flag: str) -> list[Rule]:
    n, givens = puzzle.n, []
    for line, (row, column), value in read.clues:
        if not (0 <= row < n and 0 <= column < n):
            raise Unreadable(f"{place(row, column)} is off the {n}×{n} board", line)
        if value in puzzle.domain:
            givens.append((row * n + column, value))
        elif not (value == 0 and read.zero_is_blank):
            raise Unreadable(f"the given {value} is not one of the square's values", line)
    return [clues.given(puzzle, cell, value) for cell, value in dict.fromkeys(givens)]


def _given_on_own_grid(puzzle: Puzzle, read: ClueFile, flag: str) -> list[Rule]:
    found, width = clues_on(OwnGrid(puzzle), read.text), puzzle.layout.columns
    return [clues.given(puzzle, row * width + column, value) for _, (row, column), value in found]


def _chess_squares(puzzle: Puzzle, read: ClueFile, flag: str) -> list[Rule]:
    n = puzzle.n
    if read.labels:
        return [regions_rule(puzzle, read.labels)]
    for line, (file, rank), _ in read.clues:
        if not (0 <= file < n and 0 <= rank < n):
            name = square(file, rank) if file >= 0 else "file 0"
            raise Unreadable(f"{name} is off the {n}×{n} board", line)
    squares = dict.fromkeys(clue.place for clue in read.clues)
    if flag == "--given":
        return [clues.given(puzzle, *queen) for queen in squares]
    return [clues.blocked(puzzle, squares)] if squares else []


def _on_a_chessboard(text: str, n: int | None, flag: str) -> ClueFile:
    if flag != "--regions":
        return marked_squares(text, n, queens=flag == "--given")
    labels = region_labels(text, n)
    return ClueFile(len(labels), [], labels=labels)


CLUE_READERS: dict[type[Layout], ClueReader] = {
    Layout: ClueReader(lambda text, n, _: magic_givens(text, n), _given_values),
    Chessboard: ClueReader(_on_a_chessboard, _chess_squares),
}


def clue_reader(puzzle_type: PuzzleType, at: Callable[[int], Puzzle | None]) -> ClueReader:
    """That of a user's puzzle needs to know the puzzle `at` each size."""
    if puzzle_type.layout in CLUE_READERS:
        return CLUE_READERS[puzzle_type.layout]
    return ClueReader(lambda text, n, _: own_givens(at, text, n), _given_on_own_grid)
