"""An entry is one cell of a table, or one point of a plot: the rows that differ only in seed."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import median, median_low

from ..experiment.results import Row, Verdict, worst


@dataclass(frozen=True)
class Entry:
    rows: list[Row]  # with any that were derived from them

    @property
    def first(self) -> Row:
        return self.rows[0]

    @property
    def runs(self) -> list[Row]:
        return [row for row in self.rows if not row.derived]

    @property
    def verdict(self) -> Verdict:
        is_declined = all(row.verdict == Verdict.DECLINED for row in self.rows)
        return Verdict.DECLINED if is_declined else worst(self.rows)

    @property
    def times(self) -> list[float]:
        """A run that was stopped counts as longer than any other."""
        return [math.inf if row.stopped else row.seconds for row in self.runs]

    @property
    def seconds(self) -> float:
        return median(self.times)

    @property
    def spread(self) -> tuple[float, float] | None:
        """Over the seeds, or else over the repeats."""
        if len(self.runs) > 1:
            return min(self.times), max(self.times)
        return self.first.spread_seconds

    def statistic(self, name: str) -> int | None:
        """Its median, if every run reports it."""
        values = [(row.stats or {}).get(name) for row in self.runs]
        known = [value for value in values if value is not None]
        return median_low(known) if known and len(known) == len(values) else None


def entries_of(rows: Iterable[Row]) -> list[Entry]:
    """The rows must be of one puzzle and one task."""
    grouped: dict[tuple[int, str | None, str], list[Row]] = defaultdict(list)
    for row in rows:
        grouped[row.n, row.instance, row.label].append(row)
    return list(map(Entry, grouped.values()))
