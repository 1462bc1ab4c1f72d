"""Runs in the child process: a script's model, and which of its variables make the board."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import isqrt

from ortools.sat.python import cp_model

from ....models.catalog import make_puzzle
from ....models.errors import BadInput
from ....models.puzzle import Puzzle
from ....models.terms import Shape
from ....models.wording import plural
from ....solvers.clock import Clock
from ....solvers.constraints.statement import (
    Bounds,
    PortableModel,
    Strategy,
    Sum,
    domains_of,
    reach,
)
from ....solvers.job import ParameterValue
from ..returned_model import NotAModel, as_portable, read_model

FEW = 4  # cells, which a few helper variables may seem to be


class OtherSize(NotAModel):
    def __init__(self, n: int) -> None:
        super().__init__(f"it is written for n = {n}")
        self.n = n


@dataclass(frozen=True)
class Captured:
    model: cp_model.CpModel
    # What it prints as numbers, by place: the word before it, and a count, as in "notes 3".
    printed: Mapping[str, Sum]
    shape: Shape  # in which those are laid out
    # Where else to look for its board, the likeliest first: what it reads, and then the others.
    others: Sequence[Sequence[Sum]] = ()
    parameters: Mapping[str, ParameterValue] = field(default_factory=dict)
    seconds: float = 0.0  # that it took to build
    strategies: Sequence[Strategy] = ()  # beside those in the model

    def as_it_stands(self) -> PortableModel:
        """Its board is what it prints, and whatever else it reads, as for a drawing."""
        variables = {total.terms for total in self.printed.values()}
        read = self.others[0] if self.others else ()
        drawn = [total for total in read if total.terms not in variables]
        places = {**self.printed, **{f"(drawn) {k}": total for k, total in enumerate(drawn)}}
        if not places:
            raise NotAModel("it prints the value of no variable, so its board cannot be found")
        portable = as_portable(self.model, list(places.values()))
        shape = (len(places),) if drawn else self.shape
        return replace(portable, places=tuple(places), shape=shape)

    def fitted_to(self, puzzle: Puzzle, clock: Clock) -> PortableModel:
        """Raises NotAModel if it has no board of this puzzle."""
        if self.model.proto.constraints and not self.model.proto.variables:
            board = [Sum((), puzzle.values[0])] * puzzle.size  # MiniZinc has already refuted it
        else:
            board = self._by_place(puzzle) if puzzle.type.is_own else self._by_domain(puzzle)
        portable = read_model(self.model, board, puzzle, clock)
        place_of = {total.terms: place for place, total in self.printed.items()}
        places = tuple(place_of.get(total.terms, "") for total in portable.expressions)
        return replace(
            portable,
            build_seconds=self.seconds,
            strategies=tuple(self.strategies),
            parameters=dict(self.parameters),
            places=places,
        )

    def _by_place(self, puzzle: Puzzle) -> list[Sum]:
        """By name where both have the same names, and in their order where one has no names."""
        places, printed = list(puzzle.type.places), self.printed
        if places and printed.keys() == set(places):
            return [printed[place] for place in places]
        names = [{place.rpartition(" ")[0] for place in each} for each in (places, printed)]
        if len(printed) == puzzle.size and min(map(len, names)) < 2:
            return list(printed.values())
        ours, theirs = (f" ({', '.join(sorted(each))})" if any(each) else "" for each in names)
        said = f"it prints {plural(len(printed), 'variable')}{theirs}"
        raise NotAModel(f"{said} and the puzzle has {puzzle.size}{ours}, so they cannot be matched")

    def _by_domain(self, puzzle: Puzzle) -> list[Sum]:
        """Variables that it does not print must have just the range of a cell, as must a few."""
        domains, by_name = domains_of(self.model), defaultdict(list)
        for place, total in self.printed.items():
            by_name[place.rpartition(" ")[0]].append(total)
        shown = [list(self.printed.values()), *by_name.values(), *self.others[:1]]
        likely = [group for some in shown for group in _groups(some, domains)]
        every = likely + [group for some in self.others[1:] for group in _groups(some, domains)]
        for group in every:
            is_strict = puzzle.size <= FEW or group not in likely
            if _is_a_board(group, domains, puzzle, is_strict):
                return group
        for group in every:
            for other in _other_sizes(puzzle, len(group)):
                if _is_a_board(group, domains, other, is_strict=group not in likely):
                    raise OtherSize(other.n)
        for group in every:
            if _is_a_board(group, domains, puzzle, is_strict=False):
                return group
        raise NotAModel(f"none of its variables make a board of {puzzle}")


def _groups(sums: Sequence[Sum], domains: Sequence[Bounds]) -> Iterator[list[Sum]]:
    """All of them, and then those with the same range. What is printed twice counts once."""
    distinct = list({total.terms or k: total for k, total in enumerate(sums)}.values())
    by_range = defaultdict(list)
    for total in distinct:
        by_range[reach(total, domains)].append(total)
    yield from filter(None, [distinct, *by_range.values()])


def _is_a_board(
    group: Sequence[Sum], domains: Sequence[Bounds], puzzle: Puzzle, is_strict: bool
) -> bool:
    """By their number and their range. A queen's variable is her rank, and not her square."""
    lows, highs = zip(*(reach(total, domains) for total in group))
    low, high, values = min(lows), max(highs), len(puzzle.domain)
    if (low, high) == (0, 1) and len(group) == puzzle.size * values:
        return True
    if is_strict:
        return len(group) == puzzle.size and low in (0, 1) and high - low + 1 == values
    is_too_wide = not puzzle.layout.shows_values and (low < 0 or high > puzzle.n + 1)
    return len(group) == puzzle.size and (high > 1 or puzzle.size <= 2) and not is_too_wide


def _other_sizes(puzzle: Puzzle, variables: int) -> Iterator[Puzzle]:
    for n in {variables, isqrt(variables), isqrt(isqrt(variables))} - {1, puzzle.n}:
        with suppress(BadInput):
            yield make_puzzle(puzzle.type, n)
