"""Why there is no solution: rules that cannot all hold, shrunk by deletion."""

from dataclasses import dataclass, replace

from ....models.rules import Rule
from ...clock import Clock, OutOfTime
from ...jobs import Job
from .first import find_one

SHRINK_SECONDS = 5.0
SHARES = (0.15, 0.6)  # of the time that is left, for each test of the first and the second pass
BULK = 8  # givens that are dropped together, where there are more than twice as many


@dataclass(frozen=True)
class Conflict:
    rules: list[Rule]
    minimal: bool  # whether dropping any one of them is known to allow a solution


def shrink(job: Job) -> Conflict:
    """The puzzle is known to have no solution."""
    puzzle = job.puzzle
    budget = Clock(min(SHRINK_SECONDS, job.time_limit or SHRINK_SECONDS))
    kept = list(puzzle.rules)

    def solvable_without(dropped: list[Rule], share: float) -> bool | None:
        rest = puzzle.under(rule for rule in kept if rule not in dropped)
        try:
            budget.check()
            outcome = find_one(replace(job, puzzle=rest), Clock(budget.left * share))
        except OutOfTime:
            return None
        return bool(outcome.boards) if outcome.complete else None

    # The big rules go first, since each that goes makes the other tests cheaper; then the givens
    # in bulk. What one pass leaves open gets a second try, with fewer rules and more time.
    givens = [rule for rule in kept if rule.is_given]
    groups = [[rule] for rule in reversed(kept) if rule not in givens]
    if len(givens) > 2 * BULK:
        groups += [givens[start : start + BULK] for start in range(0, len(givens), BULK)]
    groups += [[rule] for rule in givens]
    for share in SHARES:
        undecided = []
        for group in (group for group in groups if group[0] in kept):
            solvable = solvable_without(group, share)
            if solvable is False:
                kept = [rule for rule in kept if rule not in group]
            elif solvable is None and len(group) == 1:
                undecided.append(group)
        groups = undecided
    return Conflict(kept, minimal=not groups)
