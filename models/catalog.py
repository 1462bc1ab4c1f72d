"""The two puzzles and their rules by name; the place where arguments are checked."""

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any

from . import clues
from .errors import BadInput, unknown, whole
from .magic import model as magic
from .magic import variants as magic_variants
from .notation import parse_square, place, square
from .puzzle import BASE_RULES, Puzzle
from .queens import model as queens
from .queens import variants as queens_variants
from .rules import Rule
from .terms import Kind, Square

SIZE_LIMITS: dict[Kind, int] = {"magic": 2_000, "queens": 2_000_000}
VALUES_LIMIT = 4_000_000
DESCRIPTIONS: dict[Kind, str] = {
    "magic": "An n×n square of the numbers 1 to n² whose rows, columns and diagonals have one sum.",
    "queens": "n queens on an n×n board, one in each file, so that none attacks another.",
}


def _rules_in(*modules: ModuleType) -> dict[str, Rule]:
    found = [item for m in modules for name, item in vars(m).items() if name != "_"]
    return {item.name: item for item in found if isinstance(item, Rule)}


RULES: dict[Kind, dict[str, Rule]] = {
    "magic": _rules_in(magic, magic_variants),
    "queens": _rules_in(queens, queens_variants),
}


def magic_square(
    n: int,
    *rules: Rule | str,
    without: str | Iterable[str] = (),
    given: Mapping[Square, int] | Sequence[Sequence[int | None]] | None = None,
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
) -> Puzzle:
    """The magic square of order n, under further rules (objects, or the names of built-in ones).

    `given` is a grid with None for blanks, or {(row, column): value} counted from 0. `values`
    has n² entries, or more for a pool to pick from, whose line sum is free unless given.
    """
    n = checked_size("magic", n)
    listed = range(1, n * n + 1) if values is None else _values(values, n)
    if line_sum is not None:
        line_sum = whole(line_sum, "the line sum")
    elif len(listed) == n * n and sum(listed) % n == 0:
        line_sum = sum(listed) // n
    puzzle = Puzzle("magic", n, _chosen("magic", rules, without), listed, line_sum)
    givens = []
    for (row, column), value in _filled({} if given is None else given, n).items():
        if not (0 <= row < n and 0 <= column < n):
            raise BadInput(f"the given at {place(row, column)} is off the {n}×{n} board")
        if whole(value, f"the given at {place(row, column)}") not in puzzle.domain:
            raise BadInput(f"the given {value} at {place(row, column)} is not one of the values")
        givens.append(clues.given("magic", n, int(row * n + column), int(value)))
    return puzzle.under([*givens, *puzzle.rules])


def n_queens(
    n: int,
    *rules: Rule | str,
    without: str | Iterable[str] = (),
    given: str | Iterable[str | Square] = (),
    blocked: str | Iterable[str | Square] = (),
    regions: Sequence[Sequence[Hashable]] | None = None,
) -> Puzzle:
    """N-queens, under further rules (objects, or the names of built-in ones).

    `given` and `blocked` are squares: "b4 d5", or (file, rank) pairs counted from 0.
    `regions` is a grid of labels as it is drawn, top rank first.
    """
    n = checked_size("queens", n)
    found = [clues.given("queens", n, *queen) for queen in _squares(given, n, "given")]
    if closed := _squares(blocked, n, "blocked square"):
        found.append(clues.blocked(closed))
    if regions is not None:
        squares_of: dict[Hashable, list[Square]] = {}
        for (row, file), label in _filled(regions, n).items():
            squares_of.setdefault(label, []).append((file, n - 1 - row))
        found.append(clues.regions(squares_of))
    return Puzzle("queens", n, (*found, *_chosen("queens", rules, without)), range(n))


def checked_kind(name: object) -> Kind:
    for kind in RULES:
        if str(name).lower() == kind:
            return kind
    raise unknown("puzzle", name, RULES)


def checked_size(kind: Kind, n: int) -> int:
    n = whole(n, "the size")
    if n < 1:
        raise BadInput(f"the size must be at least 1, not {n}")
    if n > SIZE_LIMITS[kind]:
        raise BadInput(f"size {n} is past the limit of {SIZE_LIMITS[kind]:,} for {kind}")
    return n


def _spelled(name: object) -> str:
    return str(name).lower().replace("_", "-")


def _chosen(
    kind: Kind, added: Iterable[Rule | str], without: str | Iterable[str]
) -> tuple[Rule, ...]:
    dropped = [_spelled(name) for name in ([without] if isinstance(without, str) else without)]
    for name in dropped:
        if name not in BASE_RULES[kind]:
            raise unknown(f"base rule of {kind}", name, BASE_RULES[kind])
    chosen = [RULES[kind][name] for name in BASE_RULES[kind] if name not in dropped]
    other: Kind = "queens" if kind == "magic" else "magic"
    for item in added:
        if isinstance(item, str):
            if _spelled(item) in dropped:
                raise BadInput(f"rule {item} is both added and dropped")
            rule = RULES[kind].get(_spelled(item)) or RULES[other].get(_spelled(item))
            if rule is None:
                raise unknown("rule", item, RULES[kind])
        elif isinstance(item, Rule):
            rule = item
        else:
            raise BadInput(f"{item!r:.80} is not a rule; decorate the function with @rule")
        if rule.kind == other:
            known = ", ".join(RULES[kind])
            raise BadInput(f"rule {rule.name} is for {other}, not {kind}, whose rules are {known}")
        if rule not in chosen:
            chosen.append(rule)
    return tuple(chosen)


def _values(values: Iterable[int], n: int) -> Sequence[int]:
    if isinstance(values, range) and values[VALUES_LIMIT:]:
        raise BadInput(f"{values} is past the limit of {VALUES_LIMIT:,} values")
    listed = sorted(whole(value, "each value") for value in values)
    if len(listed) < n * n:
        raise BadInput(f"a square of order {n} needs at least {n * n} values, not {len(listed)}")
    if listed[-1] - listed[0] + 1 == len(listed) == len(set(listed)):
        return range(listed[0], listed[-1] + 1)
    return tuple(listed)


def _filled(grid: Mapping[Square, Any] | Sequence[Sequence[Any]], n: int) -> dict[Square, Any]:
    if isinstance(grid, Mapping):
        return dict(grid)
    if len(grid) != n or any(len(row) != n for row in grid):
        widths = "/".join(map(str, sorted({len(row) for row in grid})))
        raise BadInput(f"the grid has {len(grid)} rows of {widths} cells, but the size is {n}")
    cells = ((r, c, item) for r, row in enumerate(grid) for c, item in enumerate(row))
    return {(r, c): item for r, c, item in cells if item is not None}


def _squares(items: str | Iterable[str | Square], n: int, what: str) -> list[Square]:
    found: dict[Square, None] = {}
    for item in re.findall(r"[^\s,;]+", items) if isinstance(items, str) else items:
        pair = parse_square(item) if isinstance(item, str) else item
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise BadInput(f"the {what} {item!r} is neither a chess square nor a (file, rank) pair")
        file, rank = (whole(number, f"each half of the {what} {item!r}") for number in pair)
        if not (0 <= file < n and 0 <= rank < n):
            name = square(file, rank) if file >= 0 else item
            raise BadInput(f"the {what} {name} is off the {n}×{n} board")
        found[file, rank] = None
    return list(found)
