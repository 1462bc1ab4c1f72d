"""What --input names: the form in which a program is given a board, whole or partial."""

import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...models.errors import BadInput, blame, defined_at, located, unknown
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from .python_files import load_function

Writer = Callable[[Puzzle], str]
KINDS_OF_CLUE = {"givens": "givens", "blocked": "blocked squares", "regions": "regions"}


@dataclass(frozen=True)
class InputForm:
    name: str
    text: Writer
    holds: Iterable[str] = ("givens",)  # the kinds of clue, as `Clues` names them
    is_for_queens: bool = False
    tells_n: bool = True
    is_own: bool = False  # whether a user's function writes it

    def refuse_unless_it_holds(self, puzzle: Puzzle) -> None:
        """No program is to be judged on clues that it does not get."""
        for kind, in_words in KINDS_OF_CLUE.items():
            if getattr(puzzle.clues, kind) and kind not in self.holds:
                fitting = [form.name for form in INPUT_FORMS.values() if kind in form.holds][:1]
                ways = " or ".join(f"--input {name}" for name in [*fitting, "FILE.py:function"])
                raise BadInput(f"--input {self.name} has no place for {in_words}; give {ways}")
        self.text(puzzle)

    def as_options(self, n: int) -> dict[str, str]:
        """For a program that takes this form at this size."""
        return {"input": self.name} | ({} if self.tells_n else {"sizes": str(n)})

    def suits(self, puzzle_type: PuzzleType) -> bool:
        return not (self.is_for_queens and puzzle_type.layout.shows_values)

    def argument(self, puzzle: Puzzle) -> Any:
        """For a Python function: the partial board, unless that cannot hold the clues."""
        if not (puzzle.clues.blocked or puzzle.clues.regions):
            return puzzle.partial_board
        return self.text(puzzle) if self.is_own else _region_numbers(puzzle)


def _lines(rows: Iterable[Iterable[int]]) -> str:
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)


def _rows(puzzle: Puzzle) -> str:
    return _lines(puzzle.layout.given_rows(puzzle.clues, puzzle.blank))


def _grid(puzzle: Puzzle) -> str:
    return f"{puzzle.n}\n{_rows(puzzle)}"


def _pairs(first: int, puzzle: Puzzle) -> str:
    queens = sorted((file + first, rank + first) for file, rank in set(puzzle.clues.givens))
    return _lines([(puzzle.n, len(queens)), *queens])


def _region_numbers(puzzle: Puzzle) -> list[list[int]]:
    regions, files = puzzle.clues.regions, range(puzzle.n)
    number_at = {square: number for number, region in enumerate(regions) for square in region}
    return [[number_at[file, rank] for file in files] for rank in reversed(files)]


def _regions(puzzle: Puzzle) -> str:
    if not puzzle.clues.regions:
        raise BadInput("--input regions needs --regions FILE, or --instances with such files")
    return _lines([[puzzle.n], *_region_numbers(puzzle)])


INPUT_FORMS = {
    form.name: form
    for form in [
        InputForm("grid", _grid),
        InputForm("rows", _rows, tells_n=False),
        InputForm("pairs", partial(_pairs, 1), is_for_queens=True),
        InputForm("pairs0", partial(_pairs, 0), is_for_queens=True),
        InputForm("regions", _regions, holds=("regions",), is_for_queens=True),
    ]
}
GRID = INPUT_FORMS["grid"]


def forms_beside_the_grid(puzzle_type: PuzzleType) -> list[InputForm]:
    others = (form for form in INPUT_FORMS.values() if form is not GRID)
    return [form for form in others if form.holds == GRID.holds and form.suits(puzzle_type)]


def input_form(named: str | Writer, puzzle_type: PuzzleType) -> InputForm:
    if callable(named):
        return _of_a_function(named, getattr(named, "__name__", "function"))
    if any(mark in str(named) for mark in ".:"):
        return _of_a_function(load_function(str(named), "a program's input"), str(named))
    if not (form := INPUT_FORMS.get(str(named).lower())):
        raise unknown("form of input", named, [*INPUT_FORMS, "FILE.py:function"])
    if not form.suits(puzzle_type):
        raise BadInput(f"--input {form.name} is for queens, not {puzzle_type.name}")
    return form


def _of_a_function(function: Writer, name: str) -> InputForm:
    def text(puzzle: Puzzle) -> str:
        try:
            with redirect_stdout(sys.stderr):
                written = function(puzzle)
        except (Exception, SystemExit) as error:
            place = located(error, defined_at(function)[0])
            raise BadInput(f"--input {name} fails on {puzzle}: {place}") from None
        if not (isinstance(written, str) and written.strip()):
            raise blame(function, f"--input {name} returns {written!r:.60}, and not a text")
        return written if written.endswith("\n") else f"{written}\n"

    return InputForm(name, text, holds=KINDS_OF_CLUE, is_own=True)
