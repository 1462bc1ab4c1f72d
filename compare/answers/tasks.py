"""What a program sets out to do: find one board, list all or one of each class, or count.

It shows in how the number of its boards goes with the number of solutions. Where two tasks are
plausible, it is judged by the easier one, and cannot agree.
"""

from collections.abc import Sequence

from ...models.errors import BadInput
from ...solvers.job import Task
from ..text.labels import wording
from . import words
from .claims import Claim


def infer_task(claims: Sequence[Claim], is_random: bool = False) -> Task:
    listings = [claim for claim in claims if claim.boards and not claim.refusal]
    if not listings:
        return Task.COUNT if any(claim.total is not None for claim in claims) else Task.ONE
    finished = [c for c in listings if not c.outcome.status.is_a_limit and c.solutions != 1]
    if all(len(_boards(claim)) == claim.solutions and claim.seems_right for claim in finished):
        for claim in (claim for claim in finished if _length(claim) == 1):
            claim.hold_back("it shows one board as often as there are solutions", task="all")
    several = [claim for claim in finished if _length(claim) > 1]
    short = [claim for claim in finished if _length(claim) != claim.solutions]
    if not finished:
        if any(_length(claim) > 1 for claim in listings):
            return Task.ALL
        for claim in (claim for claim in listings if claim.outcome.status.is_a_limit):
            claim.hold_back(f"it was {claim.outcome.why_incomplete}, and may list more", task="one")
        return Task.ONE
    if not several or (is_random and short) or _stops_at_a_number(finished):
        return _one_or_count(listings, short)
    if short and all(map(_has_no_two_alike, several)):
        if len(several) > 1 or _length(several[0]) == several[0].classes:
            return Task.FUNDAMENTAL
    if short == finished[-1:] and 2 * _length(short[0]) <= (short[0].solutions or 0):
        if _one_or_count(listings, short) is Task.COUNT:
            return Task.COUNT
        said = f"it shows {_length(short[0])} of the solutions, and may or may not mean to list all"
        short[0].hold_back(said, task="one")
        return Task.ONE
    for claim in short:
        if claim.total is not None and claim.total == claim.solutions != _length(claim):
            claim.reserve("it may mean to count all, and to show only some", task="count")
    return Task.ALL


def _boards(claim: Claim) -> list[object]:
    return [shape.board.cells for shape in claim.boards if shape.n == claim.n]


def _length(claim: Claim) -> int:
    """A function may print its one board, and its caller too."""
    boards = _boards(claim)
    return 1 if len(set(boards)) == 1 and not claim.is_returned else len(boards)


def _stops_at_a_number(listings: list[Claim]) -> bool:
    """Or whether it searches the small orders, and constructs the others."""
    most, largest = max(map(_length, listings)), listings[-1]
    if _length(largest) == 1 and largest.passage.puzzle.type.sizes.has_classes_of_orders:
        return True
    is_capped = all(_length(c) == min(most, c.solutions or _length(c)) for c in listings)
    at_the_most = {claim.n for claim in listings if _length(claim) == most}
    return is_capped and len(at_the_most) > 1 and _length(largest) == most != largest.solutions


def _one_or_count(listings: list[Claim], short: list[Claim]) -> Task:
    if any((claim.total or 0) > len(claim.boards) for claim in listings):
        return Task.COUNT
    for claim in short:
        said = (wording(claim.page.lines.texts[at]) for at in claim.page.prose)
        if any(words.ALL.search(line) and "?" not in line for line in said):
            claim.hold_back("it shows only some solutions, but speaks of all", task="all")
    return Task.ONE


def _has_no_two_alike(claim: Claim) -> bool:
    puzzle = claim.passage.puzzle
    if not (puzzle.symmetric and puzzle.symmetry.generators and claim.seems_right):
        return False
    boards = [shape.board.cells for shape in claim.boards if shape.n == puzzle.n]
    try:
        return len({puzzle.symmetry.canonical(b) for b in boards if b}) == len(claim.boards)
    except BadInput:  # a user's symmetry may be meant for valid boards only
        return False
