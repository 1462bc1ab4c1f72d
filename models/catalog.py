"""The built-in puzzles: their types by name, and the functions that make them of arguments."""

import copyreg
import pickle
import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import islice
from typing import Any

from . import clues
from .errors import BadInput, unknown, whole
from .layout import place
from .magic.definition import MAGIC
from .puzzle import Puzzle
from .puzzle_type import PuzzleType
from .queens.definition import QUEENS
from .queens.notation import parse_square, square
from .rules import Rule
from .terms import Square

PUZZLE_TYPES = {puzzle_type.name: puzzle_type for puzzle_type in (MAGIC, QUEENS)}
VALUES_LIMIT = 4_000_000


def type_named(name: object) -> PuzzleType:
    if (puzzle_type := PUZZLE_TYPES.get(str(name).lower())) is None:
        raise unknown("puzzle", name, [*PUZZLE_TYPES, "and your own as FILE.py:function"])
    return puzzle_type


def _pickled(puzzle_type: PuzzleType) -> Any:
    """A built-in type goes by its name: solvers know it by identity, in every process."""
    if puzzle_type.is_own:
        return puzzle_type.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
    return type_named, (puzzle_type.name,)


copyreg.pickle(PuzzleType, _pickled)


def magic_square(
    n: int,
    *rules: Rule | str,
    without: str | Iterable[str] = (),
    given: Mapping[Square, int] | Sequence[Sequence[int | None]] | None = None,
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
) -> Puzzle:
    """The magic square of order n, under further rules (objects, or the names of built-in ones).

    `without` names base rules to drop. `given` is a grid with None for blanks, or
    {(row, column): value} counted from 0. `values` has n² entries, or more for a pool to pick
    from, or any number without `distinct`. `line_sum` is what the lines add up to, which is
    otherwise free unless there are n² values.
    """
    puzzle = make_puzzle(MAGIC, n, rules, without, values, line_sum)
    n = puzzle.n
    givens = []
    for (row, column), value in _filled({} if given is None else given, n).items():
        if not (0 <= row < n and 0 <= column < n):
            raise BadInput(f"the given at {place(row, column)} is off the {n}×{n} board")
        if whole(value, f"the given at {place(row, column)}") not in puzzle.domain:
            raise BadInput(f"the given {value} at {place(row, column)} is not one of the values")
        givens.append(clues.given(puzzle, int(row * n + column), int(value)))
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

    `without` names base rules to drop. `given` and `blocked` are squares: "b4 d5", or
    (file, rank) pairs counted from 0. `regions` is a grid of labels as it is drawn, top rank first.
    """
    puzzle = make_puzzle(QUEENS, n, rules, without)
    found = [clues.given(puzzle, *queen) for queen in _squares(given, puzzle.n, "given")]
    if closed := _squares(blocked, puzzle.n, "blocked square"):
        found.append(clues.blocked(puzzle, closed))
    if regions is not None:
        found.append(regions_rule(puzzle, regions))
    return puzzle.under([*found, *puzzle.rules])


def make_puzzle(
    puzzle_type: PuzzleType,
    n: int,
    rules: Iterable[Rule | str] = (),
    without: str | Iterable[str] = (),
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
) -> Puzzle:
    """A puzzle of a built-in type, without clues."""
    n = checked_size(puzzle_type, n)
    chosen = _chosen_rules(puzzle_type, puzzle_type.base_rules, rules, without)
    may_repeat = all(rule.name != "distinct" or not rule.is_ours for rule in chosen)
    listed = puzzle_type.variables(n).values if values is None else _values(values, n, may_repeat)
    if listed != puzzle_type.usual_values(n) and "values" not in puzzle_type.options:
        raise BadInput(
            f"the variables of {puzzle_type.name} must take {puzzle_type.usual_values(n)}, by "
            f"which its boards are drawn and turned, not {listed}; use a constraint instead"
        )
    if line_sum is not None:
        line_sum = whole(line_sum, "the line sum")
    elif puzzle_type.line_sum:
        line_sum = puzzle_type.line_sum.implied(n, listed)
    return Puzzle(puzzle_type, n, chosen, listed, line_sum)


def varied(puzzle: Puzzle, added: Iterable[Rule | str], without: str | Iterable[str]) -> Puzzle:
    return puzzle.under(_chosen_rules(puzzle.type, puzzle.rules, added, without))


def regions_rule(puzzle: Puzzle, labels: Sequence[Sequence[Hashable]]) -> Rule:
    """`labels` is a grid as it is drawn, top rank first."""
    squares_of: dict[Hashable, list[Square]] = {}
    for (row, file), label in _filled(labels, puzzle.n).items():
        squares_of.setdefault(label, []).append((file, puzzle.n - 1 - row))
    return clues.regions(puzzle, squares_of)


def checked_size(puzzle_type: PuzzleType, n: int) -> int:
    n, limit = whole(n, "the size"), puzzle_type.size_limit
    if n < 1:
        raise BadInput(f"the size must be at least 1, not {n}")
    if n > limit:
        raise BadInput(f"size {n} is past the limit of {limit:,} for {puzzle_type.name}")
    return n


def _spelled(name: object) -> str:
    return str(name).lower().replace("_", "-")


def _chosen_rules(
    puzzle_type: PuzzleType,
    start: Iterable[Rule],
    added: Iterable[Rule | str],
    without: str | Iterable[str],
) -> tuple[Rule, ...]:
    kind, names = puzzle_type.name, [without] if isinstance(without, str) else list(without)
    for name in names:
        if _spelled(name) not in map(_spelled, puzzle_type.base_names):
            raise unknown(f"base rule of {kind}", name, puzzle_type.base_names)
    dropped = list(map(_spelled, names))
    chosen = [rule for rule in start if _spelled(rule.name) not in dropped]
    for item in added:
        if isinstance(item, str) and _spelled(item) in dropped:
            raise BadInput(f"rule {item} is both added and dropped")
        rule = _rule_named(puzzle_type, item) if isinstance(item, str) else item
        if not isinstance(rule, Rule):
            raise BadInput(f"{item!r:.80} is not a rule; decorate the function with @rule")
        if rule.kind and PUZZLE_TYPES.get(rule.kind) is not puzzle_type:
            known = ", ".join(puzzle_type.rules)
            raise BadInput(
                f"rule {rule.name} is for {rule.kind}, not {kind}, whose rules are {known}"
            )
        if rule not in chosen:
            chosen.append(rule)
    return tuple(chosen)


def _rule_named(puzzle_type: PuzzleType, name: str) -> Rule:
    """Another puzzle's rule is found too, so that the message can say whose it is."""
    for owner in (puzzle_type, *PUZZLE_TYPES.values()):
        for rule in owner.rules.values():
            if _spelled(rule.name) == _spelled(name):
                return rule
    raise unknown("rule", name, puzzle_type.rules)


def _values(values: Iterable[int], n: int, may_repeat: bool) -> Sequence[int]:
    listed = checked_values(values)
    if len(listed) < n * n and not may_repeat:
        raise BadInput(
            f"a square of order {n} needs at least {n * n} values, not {len(listed)}; "
            "to let them repeat, drop the rule distinct"
        )
    return in_order(listed)


def checked_values(values: Iterable[int]) -> list[int]:
    if not isinstance(values, Iterable):
        raise BadInput(f"the values must be whole numbers, as in range(1, 10), not {values!r:.60}")
    listed = list(islice(values, VALUES_LIMIT + 1))
    if not listed:
        raise BadInput(f"the values are empty: {values!r:.60}")
    if len(listed) > VALUES_LIMIT:
        raise BadInput(f"the values are past the limit of {VALUES_LIMIT:,}")
    return [whole(value, "each value") for value in listed]


def in_order(values: Iterable[int]) -> Sequence[int]:
    """As a range, where they are one."""
    listed = sorted(values)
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
