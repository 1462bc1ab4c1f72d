"""A comparison, cut into a section for each puzzle and task."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from ...solvers.job import Task
from ..experiment.referees import REFEREES, Referee
from ..experiment.results import Comparison, Row, wrong_labels
from .entries import Entry, entries_of


@dataclass(frozen=True)
class Section:
    """The rows of one puzzle and one task, with those that were derived from them."""

    title: str
    task: Referee
    rows: list[Row]
    wrong: set[str]  # the labels that are wrong on this puzzle, in any task

    @property
    def has_instances(self) -> bool:
        return any(row.instance for row in self.rows)

    @property
    def labels(self) -> list[str]:
        return list(dict.fromkeys(row.label for row in self.rows))

    @cached_property
    def entries(self) -> list[Entry]:
        return entries_of(self.rows)

    @cached_property
    def by_case(self) -> dict[str, dict[str, Entry]]:
        """By the size or the instance, and then by label."""
        sizes: dict[str | None, set[int]] = defaultdict(set)
        for row in self.rows:
            sizes[row.instance].add(row.n)
        cases: dict[str, dict[str, Entry]] = defaultdict(dict)
        for entry in self.entries:
            row = entry.first
            name = row.instance or str(row.n)
            if row.instance and len(sizes[row.instance]) > 1:
                name += f", n = {row.n}"
            cases[name][row.label] = entry
        return cases


def sections_of(report: Comparison) -> list[Section]:
    grouped: dict[tuple[str, Referee], list[Row]] = defaultdict(list)
    for row in sorted(report.rows, key=lambda row: row.n):
        grouped[row.puzzle, REFEREES[Task.ALL if row.derived else row.task]].append(row)
    puzzles = list(dict.fromkeys(row.puzzle for row in report.rows))
    sections = []
    for puzzle, task in sorted(
        grouped, key=lambda key: (puzzles.index(key[0]), list(REFEREES).index(key[1].task))
    ):
        name = f"{puzzle} ({report.changes})" if report.changes else puzzle
        rows, title = grouped[puzzle, task], f"{name}, {task.title}"
        if any(row.classes is not None for row in rows):
            title += " up to symmetry"
        wrong = wrong_labels([row for row in report.rows if row.puzzle == puzzle])
        sections.append(Section(title, task, rows, wrong))
    return sections
