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
from ....models.puzzle_type import word_of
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

# In the place of a word before a number that is printed.
DRAWN, UNSEEN = "not as numbers", "all its variables"


class OtherSize(NotAModel):
    def __init__(self, n: int) -> None:
        super().__init__(f"it is written for n = {n}")
        self.n = n


@dataclass(frozen=True)
class Captured:
    model: cp_model.CpModel
    printed: Mapping[str, Sum]  # as numbers, by place
    shape: Shape  # in which those are laid out
    read: Sequence[Sequence[Sum]]  # whatever its output depends on, in groups
    others: Sequence[Sequence[Sum]]  # its other variables, the likeliest board first
    parameters: Mapping[str, ParameterValue] = field(default_factory=dict)
    seconds: float = 0.0  # that it took to build
    strategies: Sequence[Strategy] = ()  # beside those in the model
    names: Mapping[str, Sum] = field(default_factory=dict)  # in MiniZinc, as in "q 3"
    reads_the_same: bool = True  # whatever the solution

    def as_it_stands(self) -> PortableModel:
        """Its board is what it prints and draws. If that varies, it is all its variables."""
        places = {**self.printed, **self._drawn}
        if self._is_refuted:
            places = {f"{UNSEEN} 0": Sum(())}
        elif not self.reads_the_same:
            places = {f"{UNSEEN} {k}": total for k, total in enumerate(self.others[0])}
        if not places:
            raise NotAModel("it prints the value of no variable, so its board cannot be found")
        portable = as_portable(self.model, list(places.values()))
        shape = self.shape if places == self.printed else (len(places),)
        return replace(self._with_its_search(portable), places=tuple(places), shape=shape)

    @property
    def _drawn(self) -> dict[str, Sum]:
        """What it reads, and does not print as a number. A sum does not show its parts."""
        printed = {total.terms for total in self.printed.values()}
        printed |= {Sum(()).less(total).terms for total in self.printed.values()}
        read = [total for group in self.read for total in group]
        drawn = [total for total in read if total.terms and total.terms not in printed]
        return {f"{DRAWN} {k}": total for k, total in enumerate(drawn)}

    @property
    def _is_refuted(self) -> bool:
        """By MiniZinc, which then leaves no variable."""
        return bool(self.model.proto.constraints) and not self.model.proto.variables

    def fitted_to(self, puzzle: Puzzle, clock: Clock) -> PortableModel:
        """Raises NotAModel if it has no board of this puzzle."""
        if self._is_refuted:
            board = [Sum((), puzzle.values[0])] * puzzle.size
        else:
            board = self._by_place(puzzle) if puzzle.type.is_own else self._by_domain(puzzle)
        portable = read_model(self.model, board, puzzle, clock)
        name_of = {total.terms[0][0]: name for name, total in self.names.items() if total.terms}
        places = [name_of.get(s.terms[0][0], "") if s.terms else "" for s in portable.expressions]
        return replace(self._with_its_search(portable), places=tuple(places))

    def _with_its_search(self, portable: PortableModel) -> PortableModel:
        return replace(
            portable,
            build_seconds=self.seconds,
            strategies=tuple(self.strategies),
            parameters=dict(self.parameters),
        )

    def _by_place(self, puzzle: Puzzle) -> list[Sum]:
        """By name if it has all the puzzle's names, or in their order if one has no names."""
        wanted = list(puzzle.type.places)
        words = [word_of(place) for place in wanted]
        named = set(words)
        if UNSEEN in words or not self.reads_the_same:
            who = "the puzzle" if UNSEEN in words else "it"
            raise NotAModel(f"what {who} reads depends on the solution, so no cells can be matched")
        own = {**self.printed, **(self._drawn if DRAWN in words else {})}
        if wanted and {place for place in own if word_of(place) in named} == set(wanted):
            return [own[place] for place in wanted]
        own_words = [word_of(place) for place in own]
        is_unnamed = any(len(set(each) - {DRAWN}) < 2 for each in (words, own_words))
        if len(own) == puzzle.size and is_unnamed and own_words.count(DRAWN) == words.count(DRAWN):
            return list(own.values())
        theirs = plural(len(own), "variable") + _in_brackets(own_words)
        ours = f"{puzzle.size}{_in_brackets(words)}"
        raise NotAModel(f"it prints {theirs} and the puzzle has {ours}, so they cannot be matched")

    def _by_domain(self, puzzle: Puzzle) -> list[Sum]:
        """Variables that it does not print must have just the range of a cell, as must a few."""
        domains, by_name = domains_of(self.model), defaultdict(list)
        for place, total in self.printed.items():
            by_name[word_of(place)].append(total)
        shown = [list(self.printed.values()), *by_name.values(), *self.read]
        likely = [group for some in shown for group in _groups(some, domains)]
        every = likely + [group for some in self.others for group in _groups(some, domains)]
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


def _in_brackets(words: Sequence[str]) -> str:
    return f" ({', '.join(sorted(set(filter(None, words))))})" if any(words) else ""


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
