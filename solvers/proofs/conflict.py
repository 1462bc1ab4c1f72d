"""Why there is no solution: rules that cannot all hold, shrunk by deletion."""

import math

from ...models.rules import Rule
from ..clock import Clock, OutOfTime
from ..errors import Failure
from ..job import Job, Task
from ..solver import Solver

SHRINK_SECONDS = 5.0
SHARES = (0.15, 0.6)  # of the time that is left, for each test of the first and the second pass
BULK = 8  # givens that are dropped together, where there are more than twice as many
HOPELESS = 20  # it gives up if a test for each rule would take this many times as long as it has


def shrink(solver: Solver, job: Job) -> tuple[list[Rule], bool]:
    """Rules that conflict, and whether dropping any one of them is known to allow a solution.

    The job's puzzle is known to have none.
    """
    puzzle = job.puzzle
    seconds = min(SHRINK_SECONDS, job.time_limit or SHRINK_SECONDS)
    budget, kept = Clock(seconds), dict.fromkeys(_suspects(job))
    quickest_test = math.inf

    def solvable_without(dropped: list[Rule], share: float) -> bool | None:
        nonlocal quickest_test
        rest = puzzle.under(rule for rule in kept if rule not in dropped)
        if solver.declines(rest, Task.ONE):
            return None
        test = Job(rest, Task.ONE, workers=job.workers, seed=job.seed)
        budget.lap()
        try:
            outcome = solver.search(test, Clock(budget.left * share))
        except (OutOfTime, Failure):
            return None
        quickest_test = min(quickest_test, budget.lap())
        return bool(outcome.boards) if outcome.complete else None

    # The big rules go first, since each that goes makes the other tests cheaper; then the givens
    # in bulk. What one pass leaves open gets a second try, with fewer rules and more time.
    givens = [rule for rule in kept if rule.is_given]
    groups = [[rule] for rule in reversed(kept) if not rule.is_given]
    if len(givens) > 2 * BULK:
        groups += [givens[start : start + BULK] for start in range(0, len(givens), BULK)]
    groups += [[rule] for rule in givens]
    for share in SHARES:
        undecided = []
        for group in (group for group in groups if group[0] in kept):
            is_hopeless = HOPELESS * seconds < quickest_test * len(kept) < math.inf
            if is_hopeless or not budget.left:
                return list(kept), False
            solvable = solvable_without(group, share)
            if solvable is False:
                kept = {rule: None for rule in kept if rule not in group}
            elif solvable is None and len(group) == 1:
                undecided.append(group)
        groups = undecided
    return list(kept), not groups


def _suspects(job: Job) -> list[Rule]:
    """If some givens clash directly, the other givens are not needed."""
    puzzle, domains = job.puzzle, job.base.open_values
    clashing = {cell for cell, _ in puzzle.clues.givens if not domains[cell]}
    if not clashing:
        return list(puzzle.rules)
    cell_of = {
        rule: rule.clues.givens[0][0] for rule in puzzle.rules if rule.clues and rule.is_given
    }
    return [rule for rule in puzzle.rules if not rule.is_given or cell_of[rule] in clashing]
