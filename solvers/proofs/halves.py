"""Looks for a board on which the two halves of a user's rule differ."""

from functools import partial

from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.terms import Cells
from ..checking import Checker
from ..clock import Clock, OutOfTime
from ..job import Job, Task
from ..registry import REFERENCE
from ..watchdog import Watchdog
from .findings import Audit


def rules_with_checker(puzzle: Puzzle) -> list[Rule]:
    return [rule for rule in puzzle.rules if rule.plain_half and not rule.builtin]


def audit(puzzle: Puzzle, seconds: float) -> Audit:
    """Each rule is tested on its own, so that none can hide another's fault."""
    audited = rules_with_checker(puzzle)
    base = [r for r in puzzle.rules if r.builtin or (r in puzzle.base and r not in audited)]

    def listed(rules: list[Rule]) -> tuple[list[Cells], bool]:
        task = Task.ALL if REFERENCE.is_quick(puzzle, Task.ALL) else Task.ONE
        outcome = REFERENCE.run(Job(puzzle.under(rules), task, seconds))
        return list(outcome.boards), outcome.complete and (task is Task.ALL or not outcome.boards)

    boards, complete = listed(base)
    tried = len(boards)
    for rule in audited:
        clock = Clock(2 * seconds)
        halves = _Halves(puzzle, rule, *listed([*base, rule]))
        try:
            found = Watchdog(clock).run(partial(halves.first_difference, boards, clock))
        except OutOfTime:
            tried, complete, found = min(tried, halves.tried), False, None
        if found:
            return Audit(tried, complete, rule.name, *found)
    return Audit(tried, complete)


class _Halves:
    """`allowed` are boards that the rule's CP-SAT half allows, and perhaps all of them."""

    def __init__(self, puzzle: Puzzle, rule: Rule, allowed: list[Cells], are_all: bool) -> None:
        self.checker, self.rule = Checker(puzzle, [rule]), rule
        self.allowed, self.are_all, self.tried = dict.fromkeys(allowed), are_all, 0

    def first_difference(
        self, boards: list[Cells], clock: Clock
    ) -> tuple[Cells, str | None] | None:
        """The board, with the plain half's objection to it if it has one."""
        for board in dict.fromkeys([*self.allowed, *boards]):
            clock.check()
            faults = self.checker.violations(board)
            if self._is_allowed(board) == bool(faults):
                return board, faults[0].message if faults else None
            self.tried += 1
        return None

    def _is_allowed(self, board: Cells) -> bool:
        if board in self.allowed:
            return True
        return not self.are_all and self.checker.cpsat_accepts(self.rule, board)
