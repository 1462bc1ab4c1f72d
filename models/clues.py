"""Givens, blocked squares and regions, as rules."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import cycle, islice

from .conveniences import holds
from .puzzle import Puzzle
from .rules import Fault, Faults, Half, Rule
from .terms import Clues, Model, Numbers, Placement, Variables


def given(puzzle: Puzzle, cell: int, value: int) -> Rule:
    layout = puzzle.layout

    def post(model: Model, x: Variables) -> None:
        model.add(x.flat[cell] == value)

    def check(board: Numbers) -> Faults:
        if (held := board.flat[cell]) != value:
            yield Fault(layout.wrong_value(cell, held, value), [cell])

    name = f"given {layout.placement_name(cell, value)}"
    return _clue(puzzle, name, post, check, Clues(givens=((cell, value),)))


def with_givens(puzzle: Puzzle, givens: Iterable[Placement]) -> Puzzle:
    return puzzle.under([*(given(puzzle, *placement) for placement in givens), *puzzle.rules])


def blocked(puzzle: Puzzle, placements: Iterable[Placement]) -> Rule:
    layout, closed = puzzle.layout, frozenset(placements)

    def post(model: Model, x: Variables) -> None:
        for cell, value in sorted(closed):
            model.add(x.flat[cell] != value)

    def check(board: Numbers) -> Faults:
        for cell, value in enumerate(board.flat):
            if (cell, value) in closed:
                yield Fault(f"{layout.placement_name(cell, value)} is blocked", [cell])

    return _clue(puzzle, "blocked squares", post, check, Clues(blocked=closed))


def regions(puzzle: Puzzle, squares_of: Mapping[Hashable, Sequence[Placement]]) -> Rule:
    layout = puzzle.layout

    def post(model: Model, q: Variables) -> None:
        for squares in squares_of.values():
            model.add_exactly_one(holds(model, q[file], rank) for file, rank in squares)

    def check(board: Numbers) -> Faults:
        for label, squares in squares_of.items():
            inside = [(file, rank) for file, rank in squares if board[file] == rank]
            if len(inside) != 1:
                queens = " and ".join(layout.placement_name(*queen) for queen in inside)
                files = [file for file, _ in inside]
                yield Fault(f"region {label} holds {queens or 'no queen'}", files)

    clues = Clues(regions=tuple(map(tuple, squares_of.values())))
    return _clue(puzzle, "regions", post, check, clues)


def _clue(puzzle: Puzzle, name: str, post: Half, check: Half, clues: Clues) -> Rule:
    return Rule(
        name, "", post, puzzle.kind, plain_half=check, builtin=True, may_overflow=False, clues=clues
    )


def with_every_cell_given(puzzle: Puzzle) -> Puzzle:
    """The values follow in turn, so the board is full and need not be valid."""
    return with_givens(puzzle, enumerate(islice(cycle(puzzle.values), puzzle.size)))
