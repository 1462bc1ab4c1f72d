"""Marks: a test is one size, and every submission is set the same ones."""

from dataclasses import dataclass

from ...solvers.job import Task
from .defaults import sizes_to_mark
from .plan import Plan
from .results import Comparison, Row, Verdict, first_failing

# Of the rows of a test, the first with the earliest of these verdicts decides it.
DECIDING_ORDER = (Verdict.DISAGREE, Verdict.INCONCLUSIVE, Verdict.DECLINED, Verdict.AGREE)


@dataclass(frozen=True)
class Test:
    n: int
    row: Row | None  # that decides it; None if the submission was not run at this size
    seconds: float

    @property
    def is_passed(self) -> bool:
        return self.row is not None and self.row.verdict == Verdict.AGREE


def task_of(rows: list[Row]) -> Task | None:
    """Of one target. None if it has given no answer from which to tell."""
    has_answered = any(row.count is not None or row.method for row in rows)
    return rows[0].task if has_answered or (rows and rows[0].task.takes_a_board) else None


def tests_set(plan: Plan, results: Comparison) -> list[int]:
    """Where the tasks that were inferred differ, they are the sizes that these have in common."""
    assert plan.family
    tasks = {task_of(results.rows_of(name)) for name in results.targets} - {None}
    if not tasks or plan.options.task is not Task.ANY:
        tasks = {Task.ONE if plan.options.task is Task.ANY else plan.options.task}
    first = plan.first_puzzles
    each = [sizes_to_mark(plan.family, plan.options, first, task) for task in tasks if task]
    return sorted(set.intersection(*each))


def tests_of(report: Comparison, target: str) -> list[Test]:
    """A fault at a size that is no test fails the last one, so that none gets full marks."""
    rows, tests = report.rows_of(target), []
    beyond = first_failing([row for row in rows if row.n not in report.tests])
    for n in report.tests:
        own = [row for row in rows if row.n == n]
        counted = [*own, beyond] if beyond and n == report.tests[-1] else own
        deciding = min(counted, key=lambda row: DECIDING_ORDER.index(row.verdict), default=None)
        tests.append(Test(n, deciding, sum(row.seconds for row in own)))
    return tests
