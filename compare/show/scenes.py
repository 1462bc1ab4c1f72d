"""What both a page and a picture show: the line sums of a square, and clues that conflict."""

from collections.abc import Sequence

from ...models.drawing import CHARACTER_WIDTH, GIVEN, Graphic, Label, Style, squares
from ...models.magic.checks import lines_of
from ...models.puzzle import Puzzle
from ...models.queens.notation import file_name
from ...models.terms import Cells, Placement
from ...solvers.answers import Answer
from .stories.story import EXHAUSTED

SUM = Style("sum", GIVEN)


def summed_lines(puzzle: Puzzle) -> list[tuple[str, Sequence[int]]]:
    """The lines whose sums are drawn, each as the sign before its sum, and its cells."""
    if not puzzle.layout.has_line_sums:
        return []
    signs = [""] * (2 * puzzle.n) + ["↘", "↗"]
    return list(zip(signs, lines_of(puzzle.n).values()))


def line_sums(puzzle: Puzzle, board: Cells) -> list[Graphic]:
    """A label for each of `summed_lines`, to the right of the square or below it."""
    texts = [f"{sign}{sum(board[cell] for cell in line)}" for sign, line in summed_lines(puzzle)]
    if not texts:
        return []
    n, longest = puzzle.n, max(map(len, texts))
    size = min(0.36, 1.3 / (longest - 1))  # the longest has a sign, and room for it
    right, below, above = n - 0.45 + longest * size * CHARACTER_WIDTH / 2, n - 0.15, -0.85
    places = [(right, row) for row in range(n)] + [(column, below) for column in range(n)]
    places += [(right, below), (right, above)]
    return [Label(SUM, at, text, size) for at, text in zip(places, texts)]


def clues_alone(answer: Answer) -> list[Graphic]:
    """The board of a puzzle without a solution. What is in conflict is red."""
    puzzle, layout = answer.puzzle, answer.puzzle.layout
    text_size = layout.text_size(puzzle.values)
    givens = layout.pieces(puzzle.clues.givens, text_size, givens_in_conflict(answer))
    return [*layout.ground(puzzle.clues), *closed_lines(answer).values(), *givens]


def _in_conflict(answer: Answer) -> Puzzle:
    names = set(answer.conflict or ())
    return answer.puzzle.under(rule for rule in answer.puzzle.rules if rule.name in names)


def givens_in_conflict(answer: Answer) -> tuple[Placement, ...]:
    return _in_conflict(answer).clues.givens


def closed_lines(answer: Answer) -> dict[str, Graphic]:
    """The files and the ranks that are wholly blocked, where that is why there is no solution."""
    puzzle, n, lines = _in_conflict(answer), answer.puzzle.n, {}
    blocked = puzzle.clues.blocked
    for at in range(n):
        if all((at, rank) in blocked for rank in range(n)):
            lines[f"file {file_name(at)}"] = squares(EXHAUSTED, at, 0, 1, n)
        if puzzle.has("ranks") and all((file, at) in blocked for file in range(n)):
            lines[f"rank {at + 1}"] = squares(EXHAUSTED, 0, n - 1 - at, n, 1)
    return lines


def conflict_in_words(answer: Answer) -> list[str]:
    """The givens together, and then each other rule with what it says."""
    rules = _in_conflict(answer).rules
    givens = "; ".join(rule.name for rule in rules if rule.is_given)
    others = [
        f"{rule.name}: {rule.description}" if rule.description else rule.name
        for rule in rules
        if not rule.is_given
    ]
    return [givens, *others] if givens else others
