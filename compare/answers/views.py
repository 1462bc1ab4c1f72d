"""A program may show a board twice, say as ranks and then drawn. That is one board."""

from collections import Counter

from ...models.found import Found
from ...models.terms import Square
from .account import Shown


def second_views(boards: list[Shown]) -> list[Shown]:
    """The boards outside the main notation, if each is one in it, perhaps turned or mirrored."""
    uses = Counter(id(shown.notation) for shown in boards)
    if len(uses) < 2:
        return []
    main = max(boards, key=lambda shown: (uses[id(shown.notation)], shown.at - shown.end)).notation
    known = {_outline(shown.board) for shown in boards if shown.notation is main}
    others = [shown for shown in boards if shown.notation is not main]
    return others if all(_outline(shown.board) in known for shown in others) else []


def _outline(board: Found) -> object:
    """Alike for a board and its images."""
    if board.cells and len(board.cells) > board.n:
        return board.cells
    queens: list[Square] = list(enumerate(board.cells)) if board.cells else list(board.queens)
    last, images = board.n - 1, []
    for _ in range(4):
        queens = [(rank, last - file) for file, rank in queens]
        images += [sorted(queens), sorted((rank, file) for file, rank in queens)]
    return tuple(min(images))
