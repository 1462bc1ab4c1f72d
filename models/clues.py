"""Givens, blocked squares and regions, as rules."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from .conveniences import holds
from .notation import place, square
from .rules import Clue, Faults, Rule
from .terms import Kind, Model, Numbers, Square, Variables


def given(kind: Kind, n: int, cell: int, value: int) -> Rule:
    where = place(*divmod(cell, n))
    label = square(cell, value) if kind == "queens" else f"{value} at {where}"

    def post(model: Model, x: Variables) -> None:
        model.add(x.flat[cell] == value)

    def faults(board: Numbers) -> Faults:
        held = board.flat[cell]
        if held != value and kind == "queens":
            yield f"the queen stands on {square(cell, held)}, not on {label}"
        elif held != value:
            yield f"{where} holds {held}, not {value}"

    return Rule(f"given {label}", "", post, kind, clue=Clue(given=(cell, value))).check(faults)


def blocked(squares: Iterable[Square]) -> Rule:
    closed = frozenset(squares)

    def post(model: Model, q: Variables) -> None:
        for file, rank in sorted(closed):
            model.add(q[file] != rank)

    def faults(board: Numbers) -> Faults:
        for queen in enumerate(board):
            if queen in closed:
                yield f"{square(*queen)} is blocked"

    return Rule("blocked squares", "", post, "queens", clue=Clue(blocked=closed)).check(faults)


def regions(squares_of: Mapping[Hashable, Sequence[Square]]) -> Rule:
    def post(model: Model, q: Variables) -> None:
        for squares in squares_of.values():
            model.add_exactly_one(holds(model, q[file], rank) for file, rank in squares)

    def faults(board: Numbers) -> Faults:
        for label, squares in squares_of.items():
            inside = [square(file, rank) for file, rank in squares if board[file] == rank]
            if len(inside) != 1:
                yield f"region {label} holds {' and '.join(inside) or 'no queen'}"

    clue = Clue(regions=tuple(map(tuple, squares_of.values())))
    return Rule("regions", "", post, "queens", clue=clue).check(faults)
