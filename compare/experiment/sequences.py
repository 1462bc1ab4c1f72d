"""`count` at several sizes, and against the terms that are expected."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...solvers.answers import Count, Interrupted
from ...solvers.api import count
from ..inputs.expected import read_expected
from ..inputs.families import Family
from ..inputs.ranges import read_numbers
from .results import Verdict


@dataclass(frozen=True)
class Term:
    counted: Count
    expected: int | None

    @property
    def verdict(self) -> Verdict | None:
        """A count that was stopped refutes a term only by being past it already."""
        if self.expected is None:
            return None
        if self.counted.complete and self.counted.count == self.expected:
            return Verdict.AGREE
        is_refuted = self.counted.complete or self.counted.count > self.expected
        return Verdict.DISAGREE if is_refuted else Verdict.INCONCLUSIVE

    def to_json(self) -> dict[str, Any]:
        return self.counted.to_json() | {"expected": self.expected, "verdict": self.verdict}


@dataclass(frozen=True)
class Counts:
    sizes: Sequence[int]  # that were asked for
    expected: Mapping[int, int] | None
    terms: Sequence[Term]

    @property
    def complete(self) -> bool:
        is_whole = len(self.terms) == len(self.sizes)
        return is_whole and all(term.counted.complete for term in self.terms)

    @property
    def verdict(self) -> Verdict | None:
        if self.expected is None:
            return None
        if any(term.verdict == Verdict.DISAGREE for term in self.terms):
            return Verdict.DISAGREE
        return Verdict.AGREE if self.complete else Verdict.INCONCLUSIVE

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for term in self.terms for note in term.counted.notes))

    def to_json(self) -> dict[str, Any]:
        counts = [term.to_json() for term in self.terms]
        return {"counts": counts, "complete": self.complete, "verdict": self.verdict}


def count_sequence(
    family: Family,
    sizes: str | None,
    expect: str | None,
    hear: Callable[[Term], None],
    journal: str | None,
    **options: Any,
) -> Counts:
    """`hear` is told of each term as it is found. `options` are those of `count`."""
    chosen = [family.sized(None).n] if sizes is None else family.sizes_in(sizes, "N")
    puzzles = list(map(family.at, chosen))
    as_typed = chosen if sizes is None else list(dict.fromkeys(read_numbers(sizes, "N")))
    expected = None if expect is None else read_expected(expect, as_typed)
    terms: list[Term] = []

    def add(counted: Count) -> None:
        terms.append(Term(counted, (expected or {}).get(counted.n)))
        hear(terms[-1])

    try:
        for puzzle in puzzles:
            own_journal = _numbered(journal, puzzle.n) if journal and len(chosen) > 1 else journal
            add(count(puzzle, journal=own_journal, **options))
    except KeyboardInterrupt as interruption:
        if isinstance(interruption, Interrupted):
            add(interruption.partial)
        raise Interrupted(Counts(chosen, expected, terms)) from None
    return Counts(chosen, expected, terms)


def _numbered(journal: str, n: int) -> Path:
    path = Path(journal)
    return path.parent / f"{path.stem}-{n}{path.suffix}"
