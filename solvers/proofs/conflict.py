"""Why there is no solution: rules that cannot all hold, shrunk by deletion."""

import math
from dataclasses import dataclass, replace

from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ..clock import Clock, OutOfTime
from ..constraints.posted import Posted, open_values
from ..cpsat.one_board import find_one
from ..cpsat.solver import Cpsat
from ..errors import Failure
from ..job import Job, Task

SHRINK_SECONDS = 5.0
SHARES = (0.15, 0.6)  # of the time that is left, for each test of the first and the second pass
BULK = 8  # givens that are dropped together, where there are more than twice as many
HOPELESS = 20  # it gives up if a test for each rule would take this many times as long as it has


@dataclass(frozen=True)
class Conflict:
    rules: list[Rule]
    minimal: bool  # whether dropping any one of them is known to allow a solution


def shrink(job: Job) -> Conflict:
    """The puzzle is known to have no solution."""
    puzzle = job.puzzle
    seconds = min(SHRINK_SECONDS, job.time_limit or SHRINK_SECONDS)
    budget, kept = Clock(seconds), dict.fromkeys(_suspects(puzzle))
    quickest_test = math.inf

    def solvable_without(dropped: list[Rule], share: float) -> bool | None:
        nonlocal quickest_test
        rest = puzzle.under(rule for rule in kept if rule not in dropped)
        if Cpsat().declines(rest, Task.ONE):
            return None
        budget.lap()
        try:
            outcome = find_one(replace(job, puzzle=rest), Clock(budget.left * share))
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
                return Conflict(list(kept), minimal=False)
            solvable = solvable_without(group, share)
            if solvable is False:
                kept = {rule: None for rule in kept if rule not in group}
            elif solvable is None and len(group) == 1:
                undecided.append(group)
        groups = undecided
    return Conflict(list(kept), minimal=not groups)


def _suspects(puzzle: Puzzle) -> list[Rule]:
    """If some givens clash directly, the other givens are not needed."""
    domains = open_values(puzzle, Posted(puzzle, puzzle.base).differences)
    clashing = {cell for cell, _ in puzzle.clues.givens if not domains[cell]}

    if not clashing:
        return list(puzzle.rules)
    cell_of = {
        rule: rule.clues.givens[0][0] for rule in puzzle.rules if rule.clues and rule.is_given
    }
    return [rule for rule in puzzle.rules if not rule.is_given or cell_of[rule] in clashing]
