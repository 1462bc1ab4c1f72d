"""What is drawn and said of a puzzle that has no solution."""

from ...models.puzzle import Puzzle
from ...models.queens.notation import file_name
from ...models.terms import Placement
from ...solvers.answers import Answer
from .stories.story import Shape, box


def _in_conflict(answer: Answer) -> Puzzle:
    names = set(answer.conflict or ())
    return answer.puzzle.under(rule for rule in answer.puzzle.rules if rule.name in names)


def givens_in_conflict(answer: Answer) -> tuple[Placement, ...]:
    return _in_conflict(answer).clues.givens


def closed_lines(answer: Answer) -> dict[str, Shape]:
    """The files and the ranks that are wholly blocked, where that is why there is no solution."""
    puzzle, n, lines = _in_conflict(answer), answer.puzzle.n, {}
    blocked = puzzle.clues.blocked
    for at in range(n):
        if all((at, rank) in blocked for rank in range(n)):
            lines[f"file {file_name(at)}"] = box("exhausted", at, 0, 1, n)
        if puzzle.has("ranks") and all((file, at) in blocked for file in range(n)):
            lines[f"rank {at + 1}"] = box("exhausted", 0, n - 1 - at, n, 1)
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
