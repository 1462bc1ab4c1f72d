"""The two searches for queens, step by step."""

from collections.abc import Iterator

from ....models.puzzle import Puzzle
from ....models.queens.notation import chess, file_name, square
from ....models.terms import Square
from ....models.wording import in_words, plural
from ....solvers.checking import Checker
from .story import (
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


def attack(puzzle: Puzzle, attacker: Square, victim: Square) -> Shape:
    return Shape("attack", (puzzle.layout.position(*attacker), puzzle.layout.position(*victim)))


def attacks(one: Square, other: Square) -> bool:
    files, ranks = abs(one[0] - other[0]), abs(one[1] - other[1])
    return one != other and (files == ranks or 0 in (files, ranks))


def backtracking(recording: Recording) -> Story:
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
    opening = Step("The board is empty. The queens are placed file by file, lowest rank first.")
    return Story(
        title="Backtracking",
        rule=[*rule, *on_further_rules(puzzle)],
        steps=[opening, *_trials(recording), ending_of_a_search(recording)],
        is_a_search=True,
    )


def _trials(recording: Recording) -> Iterator[Step]:
    puzzle = recording.puzzle
    checker, given = Checker(puzzle, puzzle.extra), set(puzzle.clues.givens)
    ranks, solutions = dict[int, int](), 0
    for what, *details in recording.events:
        if what == "exhausted":
            file, left = details
            if left is None or left in given:
                yield _dead_end(puzzle, file)
                return
            yield _retreat(puzzle, file, left)
            ranks.pop(file, None)
            ranks.pop(left[0])
            continue
        here, *more = details
        name, move = square(*here), put_all(puzzle, [here])
        trying = f"The queen on {name} is given" if here in given else f"Try {name}"
        if what == "blocked":
            closed = box("exhausted", *puzzle.layout.position(*here))
            yield Step(f"{name} is blocked, so no queen goes there.", ((here[0],),), (closed,))
        elif what != "place":
            (other,) = more
            way = "rank" if other[1] == here[1] else "diagonal"
            why = f"attacks it along the {way}" if what == "attacked" else "is in the same region"
            said = f"{trying}: the queen on {square(*other)} {why}."
            yield Step(said, move, (attack(puzzle, other, here),), "attacked")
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
                yield Step(f"But {fault[0]}.", put_all(puzzle, fault[1]), mood="attacked")
            else:
                solutions += 1
                said = f"{name} fills the board: solution {solutions} is {chess(board)}."
                yield Step(said, put_all(puzzle, enumerate(board)), mood="solved")


def _retreat(puzzle: Puzzle, file: int, left: Square) -> Step:
    said = f"File {file_name(file)} has no rank left, "
    said += f"so go back and take the queen off {square(*left)}."
    shapes = box("exhausted", file, 0, 1, puzzle.n), box("vacated", *puzzle.layout.position(*left))
    return Step(said, ((file,), (left[0],)), shapes)


def _dead_end(puzzle: Puzzle, file: int) -> Step:
    """The last retreat, which has nowhere to go."""
    given = [square(*queen) for queen in puzzle.clues.givens if queen[0] == file]
    said = f"File {file_name(file)} has no rank left, and no queen is left that may move."
    if given[1:]:
        said = f"File {file_name(file)} cannot hold {in_words(given)} at once."
    elif given:
        said = f"The queen on {given[0]} is given, so there is nothing else to try."
    return Step(said, () if given else ((file,),), (box("exhausted", file, 0, 1, puzzle.n),))


def min_conflicts(recording: Recording) -> Story:
    puzzle, board = recording.puzzle, recording.board
    ending = Step(
        f"No queen is attacked, so this is a solution: {chess(board)}.",
        put_all(puzzle, enumerate(board)),
        mood="solved",
    )
    return Story(
        title="Min-conflicts",
        rule=[
            "First put a queen in each file, on a square that the fewest queens attack. Then pick "
            "an attacked queen at random, and move her to the least attacked square of her file. "
            "Repeat this until no queen is attacked, and start afresh if that takes too long.",
            "Ties are broken at random, so another --seed gives another story. This method finds "
            "one solution quickly, but it can never show that there is none.",
        ],
        steps=[*_repairs(recording), ending_of_a_search(recording) if recording.limit else ending],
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
        shapes = [attack(puzzle, other, here) for other in attackers]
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
            shapes.append(box("vacated", *puzzle.layout.position(file, was)))
        mood = "attacked" if what == "pick" else "trial"
        yield Step(said, put_all(puzzle, [here]), tuple(shapes), mood)
