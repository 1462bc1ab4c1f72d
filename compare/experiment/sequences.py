"""Counts or optima at several sizes, and against the terms that are expected."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...solvers.answers import Answer, Count, Interrupted
from ...solvers.api import count, solve
from ..inputs.expected import read_expected
from ..inputs.families import Family
from ..inputs.ranges import read_numbers
from .results import Verdict


@dataclass(frozen=True)
class Term:
    result: Count | Answer
    expected: int | None

    @property
    def value(self) -> int | None:
        """The count, or the objective. It is a bound unless the result is complete."""
        return self.result.count if isinstance(self.result, Count) else self.result.objective

    @property
    def verdict(self) -> Verdict | None:
        """A search that was stopped refutes a term only if that lies beyond what is still open."""
        result, value, expected = self.result, self.value, self.expected
        if expected is None:
            return None
        if result.complete:
            return Verdict.AGREE if value == expected else Verdict.DISAGREE
        bound = math.inf if isinstance(result, Count) else result.bound
        if value is None or bound is None or min(value, bound) <= expected <= max(value, bound):
            return Verdict.INCONCLUSIVE
        return Verdict.DISAGREE

    def to_json(self) -> dict[str, Any]:
        return self.result.to_json() | {"expected": self.expected, "verdict": self.verdict}


@dataclass(frozen=True)
class Terms:
    sizes: Sequence[int]  # that were asked for
    expected: Mapping[int, int] | None
    terms: Sequence[Term]
    key: str = "counts"  # of the terms, in its JSON

    @property
    def complete(self) -> bool:
        is_whole = len(self.terms) == len(self.sizes)
        return is_whole and all(term.result.complete for term in self.terms)

    @property
    def verdict(self) -> Verdict | None:
        if self.expected is None:
            return None
        if any(term.verdict == Verdict.DISAGREE for term in self.terms):
            return Verdict.DISAGREE
        return Verdict.AGREE if self.complete else Verdict.INCONCLUSIVE

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for term in self.terms for note in term.result.notes))

    def to_json(self) -> dict[str, Any]:
        terms = [term.to_json() for term in self.terms]
        return {self.key: terms, "complete": self.complete, "verdict": self.verdict}


Hearer = Callable[[Term], None]


def count_sequence(
    family: Family,
    sizes: str | None,
    expect: str | None,
    hear: Hearer,
    journal: str | None,
    **options: Any,
) -> Terms:
    """`hear` is told of each term as it is found. `options` are those of `count`."""
    is_single = len(family.sizes_in(sizes, "N")) < 2

    def counted(puzzle: Puzzle) -> Count:
        own_journal = journal if is_single or not journal else _numbered(journal, puzzle.n)
        return count(puzzle, journal=own_journal, **options)

    return _sequence(family, sizes, expect, hear, counted, "counts")


def sequence_of_optima(
    family: Family, sizes: str | None, expect: str | None, hear: Hearer, **options: Any
) -> Terms:
    """The same for `solve`."""
    if not (
        options.keys() & {"minimize", "maximize", "nearest", "weights"} or family.type.objective
    ):
        raise BadInput("several sizes and --expect need --minimize or --maximize")
    return _sequence(family, sizes, expect, hear, partial(solve, **options), "answers")


def _sequence(
    family: Family,
    sizes: str | None,
    expect: str | None,
    hear: Hearer,
    find: Callable[[Puzzle], Count | Answer],
    key: str,
) -> Terms:
    chosen = [family.sized(None).n] if sizes is None else family.sizes_in(sizes, "N")
    puzzles = list(map(family.at, chosen))
    as_typed = chosen if sizes is None else list(dict.fromkeys(read_numbers(sizes, "N")))
    expected = None if expect is None else read_expected(expect, as_typed)
    terms: list[Term] = []

    def add(result: Count | Answer) -> None:
        terms.append(Term(result, (expected or {}).get(result.n)))
        hear(terms[-1])

    try:
        for puzzle in puzzles:
            add(find(puzzle))
    except KeyboardInterrupt as interruption:
        if isinstance(interruption, Interrupted):
            add(interruption.partial)
        raise Interrupted(Terms(chosen, expected, terms, key)) from None
    return Terms(chosen, expected, terms, key)


def _numbered(journal: str, n: int) -> Path:
    path = Path(journal)
    return path.parent / f"{path.stem}-{n}{path.suffix}"
