"""The searches, step by step: backtracking for both puzzles, and min-conflicts for queens."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from ....models.drawing import Graphic, Style, squares
from ....models.magic.checks import lines_of
from ....models.puzzle import Puzzle
from ....models.queens.notation import chess, file_name, square
from ....models.terms import Square
from ....models.wording import in_words, plural
from ....solvers.checking import Checker
from .story import (
    EXHAUSTED,
    SHADE,
    VACATED,
    Recording,
    Step,
    Story,
    attack,
    attacks,
    first_fault,
    put,
    solved,
)


def _backtracking(
    recording: Recording, rule: list[str], opening: str, trials: Iterable[Step]
) -> Story:
    if names := ", ".join(each.name for each in recording.puzzle.further):
        caveat = (
            f"This search knows nothing of the further rules ({names}) until its board is full."
        )
        rule = [*rule, caveat]
    steps = [Step(opening), *trials, _ending(recording)]
    return Story(title="Backtracking", rule=rule, steps=steps, is_a_search=True)


def _ending(recording: Recording) -> Step:
    if recording.limit:
        said = f"The recording is cut here, at {recording.limit}."
        shown = "Here is the first solution again."
    elif recording.is_until_solved and recording.solutions:
        said, shown = "The search stops here.", "This is its first solution."
    else:
        said, shown = "Every trial has been made.", "Here is the first solution again."
    if not recording.solutions:
        return Step(said if recording.limit else f"{said} There is no solution.")
    return solved(recording.puzzle, recording.solutions[0], f"{said} {shown}")


def queens_backtracking(recording: Recording) -> Story:
    puzzle = recording.puzzle
    rule = [
        "Place one queen in each file, from left to right. Within a file, try the ranks from the "
        "bottom up, and stay on the first square that no queen attacks. When a file has no rank "
        "left, go back to the queen before, and move her on to her next rank."
    ]
    on_clues = {
        "The given queens are placed first.": puzzle.clues.givens,
        "A blocked square is passed over.": puzzle.clues.blocked,
        "A region may hold only one queen.": puzzle.clues.regions,
    }
    rule += filter(None, [" ".join(said for said, clues in on_clues.items() if clues)])
    opening = "The board is empty. The queens are placed file by file, lowest rank first."
    return _backtracking(recording, rule, opening, _trials_of_queens(recording))


def _trials_of_queens(recording: Recording) -> Iterator[Step]:
    puzzle = recording.puzzle
    checker, given = Checker(puzzle, puzzle.extra), set(puzzle.clues.givens)
    ranks, solutions = dict[int, int](), 0
    for what, *details in recording.events:
        if what == "exhausted":
            file, left = details
            if left is None or left in given:
                yield _dead_file(puzzle, file)
                return
            yield _retreat(puzzle, file, left)
            ranks.pop(file, None)
            ranks.pop(left[0])
            continue
        here, *more = details
        name, move = square(*here), put(puzzle, [here])
        trying = f"The queen on {name} is given" if here in given else f"Try {name}"
        if what == "blocked":
            closed = squares(EXHAUSTED, *puzzle.layout.position(*here))
            yield Step(f"{name} is blocked, so no queen goes there.", ((here[0],),), (closed,))
        elif what != "place":
            (other,) = more
            way = "rank" if other[1] == here[1] else "diagonal"
            why = f"attacks it along the {way}" if what == "attacked" else "is in the same region"
            said = f"{trying}: the queen on {square(*other)} {why}."
            yield Step(said, move, attack(puzzle, other, here), "attacked")
        else:
            ranks[here[0]] = here[1]
            if len(ranks) < puzzle.n:
                yield Step(f"{trying}: no queen attacks it, so it stays.", move, mood="trial")
                continue
            board = tuple(ranks[file] for file in range(puzzle.n))
            if fault := first_fault(checker, board):
                yield Step(
                    f"{trying}: no queen attacks it, so the board is full.", move, (), "trial"
                )
                yield Step(f"But {fault[0]}.", put(puzzle, fault[1]), mood="attacked")
            else:
                solutions += 1
                said = f"{name} fills the board: solution {solutions} is {chess(board)}."
                yield solved(puzzle, board, said)


def _retreat(puzzle: Puzzle, file: int, left: Square) -> Step:
    said = f"File {file_name(file)} has no rank left, "
    said += f"so go back and take the queen off {square(*left)}."
    graphics = (
        squares(EXHAUSTED, file, 0, 1, puzzle.n),
        squares(VACATED, *puzzle.layout.position(*left)),
    )
    return Step(said, ((file,), (left[0],)), graphics)


def _dead_file(puzzle: Puzzle, file: int) -> Step:
    """The last retreat, which has nowhere to go."""
    given = [square(*queen) for queen in puzzle.clues.givens if queen[0] == file]
    said = f"File {file_name(file)} has no rank left, and no queen is left that may move."
    if given[1:]:
        said = f"File {file_name(file)} cannot hold {in_words(given)} at once."
    elif given:
        said = f"The queen on {given[0]} is given, so there is nothing else to try."
    return Step(said, () if given else ((file,),), (squares(EXHAUSTED, file, 0, 1, puzzle.n),))


def min_conflicts(recording: Recording) -> Story:
    ending = _ending(recording)
    if recording.solutions and not recording.limit:
        board = recording.solutions[0]
        said = f"No queen is attacked, so this is a solution: {chess(board)}."
        ending = solved(recording.puzzle, board, said)
    return Story(
        title="Min-conflicts",
        rule=[
            "First put a queen in each file, on a square that the fewest queens attack. Then pick "
            "an attacked queen at random, and move her to the least attacked square of her file. "
            "Repeat this until no queen is attacked, and start afresh if that takes too long.",
            "Ties are broken at random, so another --seed gives another story. This method finds "
            "one solution quickly, but it can never show that there is none.",
        ],
        steps=[*_repairs(recording), ending],
    )


def _repairs(recording: Recording) -> Iterator[Step]:
    puzzle, ranks = recording.puzzle, dict[int, int]()
    for what, *details in recording.events:
        if what == "start":
            said = "That has taken too long, so start afresh." if ranks else "The board is empty."
            yield Step(said, tuple((file,) for file in ranks))
            ranks.clear()
            continue
        file, was = details[0], ranks.get(details[0])
        if what == "place":
            ranks[file] = details[1]
        here = file, ranks[file]
        attackers = [other for other in ranks.items() if attacks(other, here)]
        graphics = [each for other in attackers for each in attack(puzzle, other, here)]
        name, by = square(*here), plural(len(attackers), "queen") if attackers else "no queen"
        why = f"That square is attacked by {by}"
        why += f", but none in file {file_name(file)} is better." if attackers else "."
        if what == "pick":
            said = f"Pick an attacked queen at random: {name} is attacked by {by}."
        elif was is None:
            said = f"Put a queen on {name}. {why}"
        elif was == ranks[file]:
            said = f"She stays on {name}. {why}"
        else:
            said = f"She moves from {square(file, was)} to {name}. {why}"
            graphics.append(squares(VACATED, *puzzle.layout.position(file, was)))
        mood = "attacked" if what == "pick" else "trial"
        yield Step(said, put(puzzle, [here]), tuple(graphics), mood)


def square_backtracking(recording: Recording) -> Story:
    puzzle = recording.puzzle
    rule = (
        "Fill one cell at a time, always in the line that has the fewest empty cells. Try each "
        f"unused number that still lets the cell's lines add up to {puzzle.line_sum}. The last "
        "cell of a line leaves no choice. When a cell has no number left, go back to the cell "
        "before, and try its next number."
    )
    if puzzle.clues.givens:
        rule += " The given numbers are written first."
    opening = f"The square is empty. Every line must add up to {puzzle.line_sum}."
    return _backtracking(recording, [rule], opening, _trials_of_numbers(recording))


class _Line(NamedTuple):
    name: str
    cells: Sequence[int]
    lack: int  # of the line sum
    empty: int  # cells


def _trials_of_numbers(recording: Recording) -> Iterator[Step]:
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
            yield Step(said, taken_off, _boxes(puzzle, VACATED, [cell]))
            continue
        through = [_line(puzzle, name, its, filled) for name, its in lines.items() if cell in its]
        if what == "stuck":
            yield _dead_cell(puzzle, cell, through, filled)
            continue
        name, cells, lack, empty = min(through, key=lambda line: line.empty)
        value = filled[cell] = details[0]
        said = f"Try {value} in {where}. Then {name} still lacks {lack - value}."
        if cell in given:
            said = f"The {value} in {where} is given."
        elif empty == 1:
            said = f"Only {where} is empty in {name}, which lacks {lack}, so it must be {value}."
        moves = (*taken_off, *put(puzzle, [(cell, value)]))
        yield Step(said, moves, _boxes(puzzle, SHADE, cells), "trial")
        if len(filled) < puzzle.size:
            continue
        board = tuple(filled[each] for each in range(puzzle.size))
        if fault := first_fault(checker, board):
            said = f"The square is full, but {fault[0]}."
            yield Step(said, put(puzzle, fault[1]), mood="attacked")
        else:
            solutions += 1
            yield solved(puzzle, board, f"The square is full, and it is solution {solutions}.")


def _line(puzzle: Puzzle, name: str, cells: Sequence[int], filled: Mapping[int, int]) -> _Line:
    values = [filled[cell] for cell in cells if cell in filled]
    return _Line(name, cells, (puzzle.line_sum or 0) - sum(values), len(cells) - len(values))


def _dead_cell(puzzle: Puzzle, cell: int, through: list[_Line], filled: Mapping[int, int]) -> Step:
    """Each line alone may still be completed, so all those that hold a number are shown."""
    where, given = puzzle.layout.cell_name(cell), dict(puzzle.clues.givens).get(cell)
    here = _boxes(puzzle, VACATED, [cell])
    if twins := [other for other, value in filled.items() if value == given]:
        said = f"The {given} in {where} is given, but that number has been used already."
        return Step(said, (), _boxes(puzzle, EXHAUSTED, twins) + here)
    begun = [line for line in through if line.empty < len(line.cells)] or through
    lacks = (f"{line.name} lacks {line.lack} in {plural(line.empty, 'cell')}" for line in begun)
    who = "No unused number suits" if given is None else f"The given {given} does not suit"
    said = f"{who} all the lines through {where}: {'; '.join(lacks)}. Go back."
    cells = sorted({each for line in begun for each in line.cells})
    return Step(said, (), _boxes(puzzle, EXHAUSTED, cells) + here)


def _boxes(puzzle: Puzzle, style: Style, cells: Sequence[int]) -> tuple[Graphic, ...]:
    return tuple(squares(style, *puzzle.layout.position(cell, 0)) for cell in cells)
