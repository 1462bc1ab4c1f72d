"""Why there is no solution: rules that cannot all hold, shrunk by deletion."""

from dataclasses import dataclass, replace

from ....models.rules import Rule
from ...clock import Clock, OutOfTime
from ...jobs import Job
from .first import find_one

SHRINK_SECONDS = 5.0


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
    groups += [givens[i : i + 8] for i in range(0, len(givens), 8) if len(givens) > 16]
    groups += [[rule] for rule in givens]
    for share in (0.15, 0.6):
        undecided = []
        for group in (group for group in groups if group[0] in kept):
            solvable = solvable_without(group, share)
            if solvable is False:
                kept = [rule for rule in kept if rule not in group]
            elif solvable is None and len(group) == 1:
                undecided.append(group)
        groups = undecided
    return Conflict(kept, minimal=not groups)
