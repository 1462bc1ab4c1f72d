"""A comparison, cut into a contest for each puzzle and task, which has a table and a chart."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median, median_low

from ...solvers.job import Task
from ..experiment.noise import is_faster, times
from ..experiment.referees import REFEREES, Referee
from ..experiment.results import Comparison, Row, Verdict, worst, wrong_labels


@dataclass(frozen=True)
class Timing:
    """One cell of a table, or one point of a chart: the rows that differ only in seed."""

    rows: list[Row]  # with any that were derived from them

    @property
    def label(self) -> str:
        return self.rows[0].label

    @property
    def n(self) -> int:
        return self.rows[0].n

    @property
    def runs(self) -> list[Row]:
        return [row for row in self.rows if not row.derived]

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.rows)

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
        return self.rows[0].spread_seconds

    @property
    def samples(self) -> Sequence[float]:
        """Over the seeds, or else over the repeats."""
        return self.times if len(self.runs) != 1 else times(self.runs[0].outcome)

    @property
    def solved(self) -> int:
        """The number of its runs that are confirmed."""
        return sum(row.verdict == Verdict.AGREE for row in self.runs)

    @property
    def is_confirmed(self) -> bool:
        """Some of its seeds may have run out of time, but not so many that it has no median."""
        others = (row for row in self.rows if row.verdict != Verdict.AGREE)
        return all(row.outcome.status.is_a_limit for row in others) and self.seconds < math.inf

    @property
    def includes_its_start(self) -> bool:
        return any(row.outcome.includes_its_start for row in self.rows)

    @property
    def ignores_the_seed(self) -> bool:
        """Whether all its seeds led to one and the same search."""
        stats = [row.stats or {} for row in self.runs]
        efforts = {(each.get("branches"), each.get("conflicts")) for each in stats}
        return len(stats) > 1 == len(efforts) and "branches" in stats[0]

    def statistic(self, name: str) -> float | None:
        """Its median, if every run reports it."""
        values = [(row.stats or {}).get(name) for row in self.runs]
        known = [value for value in values if value is not None]
        return median_low(known) if known and len(known) == len(values) else None


def verdict_of(rows: list[Row]) -> Verdict:
    return Verdict.DECLINED if all(row.verdict == Verdict.DECLINED for row in rows) else worst(rows)


Heat = dict[str, Timing]  # the timings at one size or on one instance, by label


def rows_in(heat: Heat) -> list[Row]:
    return [row for timing in heat.values() for row in timing.rows]


@dataclass(frozen=True)
class Contest:
    """The rows of one puzzle and one task, with those that were derived from them."""

    report: Comparison
    referee: Referee
    rows: list[Row]  # by size

    @property
    def title(self) -> str:
        puzzle, changes = self.rows[0].puzzle, self.report.changes
        name = f"{puzzle} ({changes})" if changes else puzzle
        return f"{name}, {self.referee.title}{' up to symmetry' if self.has_classes else ''}"

    @property
    def has_classes(self) -> bool:
        return any(row.classes is not None for row in self.rows)

    @property
    def has_instances(self) -> bool:
        return any(row.instance for row in self.rows)

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(row.label for row in self.rows))

    @cached_property
    def wrong(self) -> set[str]:
        """The labels that are wrong on this puzzle, in any task."""
        return wrong_labels([row for row in self.report.rows if row.puzzle == self.rows[0].puzzle])

    @cached_property
    def heats(self) -> dict[str, Heat]:
        """By the size, or the name of the instance."""
        sizes: dict[str | None, set[int]] = defaultdict(set)
        for row in self.rows:
            sizes[row.instance].add(row.n)
        grouped: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
        for row in self.rows:
            name = row.instance or str(row.n)
            if row.instance and len(sizes[row.instance]) > 1:
                name += f", n = {row.n}"
            grouped[name][row.label].append(row)
        return {
            name: {label: Timing(rows) for label, rows in by_label.items()}
            for name, by_label in grouped.items()
        }

    @property
    def timings(self) -> list[Timing]:
        return [timing for heat in self.heats.values() for timing in heat.values()]

    def ranking(self, heat: Heat) -> list[Timing]:
        """The confirmed answers, fastest first. What ran alone has won nothing.

        Submissions are not ranked, since each is timed only once. Nor is a time that includes the
        start of a program, beside one that does not.
        """
        if self.report.is_graded:
            return []
        ran = [timing for timing in heat.values() if timing.verdict != Verdict.DECLINED]
        ran = [timing for timing in ran if not timing.includes_its_start] or ran
        right = [t for t in ran if t.is_confirmed and t.label not in self.wrong]
        timed = [timing for timing in right if timing.seconds]
        return sorted(timed, key=lambda timing: timing.seconds) if len(ran) > 1 else []

    def winner(self, heat: Heat) -> Timing | None:
        """The fastest, if that is clear of the noise."""
        first, *others = self.ranking(heat) or [None]
        is_clear = first and all(is_faster(first.samples, o.samples) for o in others if o)
        return first if is_clear else None

    def statistics(self, names: tuple[str, ...]) -> list[str]:
        """Those of the names that some run reports."""
        return [name for name in names if any(name in (row.stats or ()) for row in self.rows)]


def contests_of(report: Comparison) -> list[Contest]:
    grouped: dict[tuple[str, Task], list[Row]] = defaultdict(list)
    for row in sorted(report.rows, key=lambda row: row.n):
        grouped[row.puzzle, Task.ALL if row.derived else row.task].append(row)
    return [
        Contest(report, referee, grouped[puzzle, task])
        for puzzle in dict.fromkeys(row.puzzle for row in report.rows)
        for task, referee in REFEREES.items()
        if (puzzle, task) in grouped
    ]
