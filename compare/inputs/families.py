"""A puzzle as the command line describes it: everything but, perhaps, its size."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from os import PathLike
from typing import Any

from ...models.catalog import PUZZLE_TYPES, checked_size, make_puzzle, type_named
from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ..answers.notations import Notations, notations_for
from .clue_rules import ClueReader, clue_reader
from .puzzle_functions import PuzzleFunction
from .ranges import Numbers, numbers_in

File = str | PathLike[str]
# At these a function is tried until it gives a puzzle; its givens may not fit the small ones.
SAMPLE_SIZES = (4, 3, 2, 1, *range(5, 65))
SIZES_LIMIT = 1000
CLASSIC_PROBE = 8  # the size at which a family is asked whether it is the classic puzzle


@dataclass(frozen=True)
class Family:
    type: PuzzleType  # of one of its puzzles; a user's own has another at each size
    at: Callable[[int], Puzzle]
    n: int | None = None  # where something fixes the size
    usual_n: int | None = None  # where a user's function has a default
    origin: str | None = None  # FILE.py:function

    def sized(self, n: int | None) -> Puzzle:
        n = (self.n or self.usual_n) if n is None else n
        if n is None:
            example = f"{self.origin or self.type.name} {self.type.sizes.example}"
            raise BadInput(f"give the size, as in: {example}")
        return self.at(n)

    def fitting(self, n: int) -> Puzzle | None:
        """None if there is none of this size."""
        try:
            return self.at(n)
        except BadInput:
            return None

    def sizes_in(self, sizes: Numbers | None, option: str = "--sizes") -> list[int]:
        """In ascending order. There are none if neither the user nor the family names any."""
        sizes = self.n if sizes is None else sizes
        if sizes is None:
            return []
        chosen = {checked_size(self.type, n) for n in numbers_in(sizes, option, SIZES_LIMIT)}
        if not 0 < len(chosen) <= SIZES_LIMIT:
            raise BadInput(f"give from one size to the limit of {SIZES_LIMIT:,} sizes")
        return sorted(chosen)

    @cached_property
    def is_classic(self) -> bool:
        is_built_in = self.type in PUZZLE_TYPES.values()
        probe = self.fitting(CLASSIC_PROBE) if is_built_in else None
        return probe is not None and probe.classic

    @cached_property
    def notations(self) -> Notations:
        return notations_for(self.type, self.fitting)

    @cached_property
    def clue_reader(self) -> ClueReader:
        return clue_reader(self.type, self.fitting)


Described = str | Puzzle | Callable[..., Puzzle] | Family


def family_of(
    puzzle: Described, n: int | None = None, settings: Mapping[str, Any] | None = None
) -> Family:
    """`n` is a size at which it is wanted, and `settings` are the arguments of a function."""
    is_in_a_file = isinstance(puzzle, str) and any(mark in puzzle for mark in ".:")
    if callable(puzzle) or (isinstance(puzzle, str) and is_in_a_file):
        return _of_a_function(PuzzleFunction(puzzle, settings or {}), n)
    if settings:
        raise BadInput(f"--set is for a puzzle that is given as FILE.py:function, not for {puzzle}")
    if isinstance(puzzle, Family):
        return puzzle
    if isinstance(puzzle, Puzzle):
        return _of_one(puzzle, "; pass a function of n")
    if not isinstance(puzzle, str):
        raise BadInput(f"expected a puzzle, its name, or a function from n to one, not {puzzle!r}")
    puzzle_type = type_named(puzzle)
    return Family(puzzle_type, lambda n: make_puzzle(puzzle_type, n))


def _of_one(puzzle: Puzzle, advice: str) -> Family:
    def same(n: int) -> Puzzle:
        if n != puzzle.n:
            raise BadInput(f"the puzzle has size {puzzle.n}, not {n}{advice}")
        return puzzle

    return Family(puzzle.type, same, puzzle.n, origin=puzzle.origin)


def _of_a_function(function: PuzzleFunction, n: int | None) -> Family:
    @cache
    def at(n: int) -> Puzzle:
        if n < 1:
            raise BadInput(f"the size must be at least 1, not {n}")
        return function(n)

    if not function.takes_n:
        return _of_one(function(None), f"; {function.name} takes no size")
    if function.fixed_n is not None:
        return _of_one(at(function.fixed_n), "; that is what --set gives it")
    if n is None:
        n = function.usual_n
    refusals = []
    for size in SAMPLE_SIZES if n is None else [n]:
        try:
            return Family(at(size).type, at, None, function.usual_n, function.origin)
        except BadInput as error:
            refusals.append(error)
    raise refusals[0]
