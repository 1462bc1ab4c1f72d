"""The counts of a sequence as plain data, each with the term that was expected of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...solvers.answers import Count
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
    terms: list[Term] = field(default_factory=list)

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
