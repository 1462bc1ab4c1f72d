"""The backtracking search for magic squares, step by step."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ....models.magic.checks import lines_of
from ....models.puzzle import Puzzle
from ....models.wording import plural
from ....solvers.checking import Checker
from .story import (
    AreaKind,
    Recording,
    Shape,
    Step,
    Story,
    box,
    ending_of_a_search,
    first_fault,
    on_further_rules,
    put_all,
)


def backtracking(recording: Recording) -> Story:
    puzzle = recording.puzzle
    rule = (
        "Fill one cell at a time, always in the line that has the fewest empty cells. Try each "
        f"unused number that still lets the cell's lines add up to {puzzle.line_sum}. The last "
        "cell of a line leaves no choice. When a cell has no number left, go back to the cell "
        "before, and try its next number."
    )
    if puzzle.clues.givens:
        rule += " The given numbers are written first."
    opening = Step(f"The square is empty. Every line must add up to {puzzle.line_sum}.")
    return Story(
        title="Backtracking",
        rule=[rule, *on_further_rules(puzzle)],
        steps=[opening, *_trials(recording), ending_of_a_search(recording)],
        is_a_search=True,
    )


class _Line(NamedTuple):
    name: str
    cells: Sequence[int]
    lack: int  # of the line sum
    empty: int  # cells


def _trials(recording: Recording) -> Iterator[Step]:
    puzzle = recording.puzzle
    lines, given = lines_of(puzzle.n), dict(puzzle.clues.givens)
    checker, filled, solutions = Checker(puzzle, puzzle.extra), dict[int, int](), 0
    for what, cell, *details in recording.events:
        if what == "exhausted" and cell in given:  # the rest would only take the givens away
            return
        where = puzzle.layout.cell_name(cell)
        taken_off = ((filled.pop(cell),),) if cell in filled else ()
        if what == "exhausted":
            said = f"No other number is left for {where}, so empty it and go back."
            yield Step(said, taken_off, _boxes(puzzle, "vacated", [cell]))
            continue
        through = [_line(puzzle, name, its, filled) for name, its in lines.items() if cell in its]
        if what == "stuck":
            yield _dead_end(puzzle, cell, through, filled)
            continue
        name, cells, lack, empty = min(through, key=lambda line: line.empty)
        value = filled[cell] = details[0]
        said = f"Try {value} in {where}. Then {name} still lacks {lack - value}."
        if cell in given:
            said = f"The {value} in {where} is given."
        elif empty == 1:
            said = f"Only {where} is empty in {name}, which lacks {lack}, so it must be {value}."
        moves = (*taken_off, *put_all(puzzle, [(cell, value)]))
        yield Step(said, moves, _boxes(puzzle, "shade", cells), "trial")
        if len(filled) < puzzle.size:
            continue
        board = tuple(filled[each] for each in range(puzzle.size))
        if fault := first_fault(checker, board):
            said = f"The square is full, but {fault[0]}."
            yield Step(said, put_all(puzzle, fault[1]), mood="attacked")
        else:
            solutions += 1
            said = f"The square is full, and it is solution {solutions}."
            yield Step(said, put_all(puzzle, enumerate(board)), mood="solved")


def _line(puzzle: Puzzle, name: str, cells: Sequence[int], filled: Mapping[int, int]) -> _Line:
    values = [filled[cell] for cell in cells if cell in filled]
    return _Line(name, cells, (puzzle.line_sum or 0) - sum(values), len(cells) - len(values))


def _dead_end(puzzle: Puzzle, cell: int, through: list[_Line], filled: Mapping[int, int]) -> Step:
    """Each line alone may still be completed, so all those that hold a number are shown."""
    where, given = puzzle.layout.cell_name(cell), dict(puzzle.clues.givens).get(cell)
    here = _boxes(puzzle, "vacated", [cell])
    if twins := [other for other, value in filled.items() if value == given]:
        said = f"The {given} in {where} is given, but that number has been used already."
        return Step(said, (), _boxes(puzzle, "exhausted", twins) + here)
    begun = [line for line in through if line.empty < len(line.cells)] or through
    lacks = (f"{line.name} lacks {line.lack} in {plural(line.empty, 'cell')}" for line in begun)
    who = "No unused number suits" if given is None else f"The given {given} does not suit"
    said = f"{who} all the lines through {where}: {'; '.join(lacks)}. Go back."
    cells = sorted({each for line in begun for each in line.cells})
    return Step(said, (), _boxes(puzzle, "exhausted", cells) + here)


def _boxes(puzzle: Puzzle, kind: AreaKind, cells: Sequence[int]) -> tuple[Shape, ...]:
    return tuple(box(kind, *puzzle.layout.position(cell, 0)) for cell in cells)
