"""Holding a finished board against the rules."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from ..models.found import Found
from ..models.puzzle import Puzzle
from ..models.rules import Fault, Rule, Violation
from ..models.terms import Cells, Model
from ..models.wording import plural
from .clock import Clock, OutOfTime, Watchdog, run_within
from .constraints.definitions import as_predicate
from .constraints.statement import read
from .errors import Declined, Failure
from .outcome import OUT_OF_TIME, Outcome, Status

MOST_EVALUATED = 5000  # constraints of one rule; more are quicker solved than read


class Checker:
    """Checks by each rule's plain half, or by what its CP-SAT half posts where there is none."""

    def __init__(self, puzzle: Puzzle, rules: Iterable[Rule] | None = None) -> None:
        self.puzzle = puzzle
        self.rules = puzzle.rules if rules is None else tuple(rules)
        self._predicates: dict[Rule, Callable[[Cells], bool]] = {}
        self.cpsat_accepts = lru_cache(maxsize=1 << 16)(self._cpsat_accepts)

    def violations(self, cells: Cells) -> list[Violation]:
        puzzle, rules = self.puzzle, self.rules
        found = puzzle.outside_domain(cells)
        if found:  # other rules may rely on the domain, say to index a list
            robust = puzzle.base if puzzle.type.checks_any_value else ()
            rules = [rule for rule in rules if rule in robust and rule.builtin]
        for rule, fault in self._faults(cells, rules):
            where = fault.cells or puzzle.layout.cells_named(fault.message, cells)
            found.append(Violation(rule.name, fault.message, where))
        return found

    def violations_of(self, found: Found) -> list[Violation]:
        """The same for a board as it was read, which may not have one queen in each file."""
        if found.cells is None:
            return [Violation(found.rule, fault) for fault in found.faults]
        return self.violations(found.cells)

    def accepts(self, cells: Cells) -> bool:
        """Whether a board within the domain keeps every rule; stops at the first that it breaks."""
        return next(self._faults(cells, self.rules), None) is None

    def _faults(self, cells: Cells, rules: Iterable[Rule]) -> Iterator[tuple[Rule, Fault]]:
        board = self.puzzle.array(cells)
        parameters = self.puzzle.with_line_sum(board)
        for rule in rules:
            if rule.plain_half:
                for fault in rule.faults(board, parameters):
                    yield rule, fault
            elif not self.cpsat_accepts(rule, cells):
                yield rule, rule.broken()

    def _cpsat_accepts(self, rule: Rule, cells: Cells) -> bool:
        if rule not in self._predicates:
            self._predicates[rule] = _predicate(self.puzzle.build([rule])[0], self.puzzle.size)
        return self._predicates[rule](cells)


def _predicate(model: Model, size: int) -> Callable[[Cells], bool]:
    """Where a board settles every helper variable, there is nothing to search for."""
    if len(model.proto.constraints) <= MOST_EVALUATED:
        with suppress(Declined):
            return as_predicate(*read(model), size)
    from .engine.problem import Problem

    return Problem(model).accepts


def by_definition(puzzle: Puzzle) -> Puzzle:
    """The puzzle without its user's plain halves: the CP-SAT half defines a rule."""
    return puzzle.under(r if r.builtin else replace(r, plain_half=None) for r in puzzle.rules)


def solutions_among(
    puzzle: Puzzle, boards: Iterable[Cells], seconds: float | None, most: int | None = None
) -> list[Cells]:
    """Those that are shown to keep the rules within the time, or the first `most` of them."""
    accepted, solutions = islice(filter(Checker(puzzle).accepts, boards), most), []
    with suppress(OutOfTime, Failure):
        run_within(seconds, lambda: solutions.extend(accepted))
    return solutions


def verified(puzzle: Puzzle, outcome: Outcome, seconds: float | None) -> Outcome:
    """No board leaves unchecked: those that there is no time for are left out.

    A plain half that objects to a board gets a note. That is a fault of the rule if its CP-SAT half
    allows the board, and otherwise one of ours.
    """
    rules = {rule.name: rule for rule in puzzle.rules if rule.plain_half}
    checker = Checker(puzzle, [rule for rule in puzzle.rules if rule.plain_half])
    clock, checked, notes = Clock(seconds), [], {}

    def check_all() -> None:
        for board in outcome.boards:
            clock.check()
            for violation in checker.violations(board):
                rule = rules.get(violation.rule)
                allowed = rule and (not rule.builtin or checker.cpsat_accepts(rule, board))
                assert allowed, f"a solver returned an invalid board: {violation}"
                notes[violation.rule] = (
                    f"the plain half of rule {violation.rule} rejects a board that its CP-SAT half "
                    f"allows ({violation.message}); `magicqueens compare` shows such a board"
                )
            checked.append(board)

    with suppress(OutOfTime):
        Watchdog(clock).run(check_all)
    if unchecked := len(outcome.boards) - len(checked):
        reason = f"{OUT_OF_TIME}, with {plural(unchecked, 'more board')} found but not yet checked"
        outcome = replace(outcome, status=Status.TIME_LIMIT, reason=reason, boards=checked)
    return replace(outcome, notes=[*outcome.notes, *notes.values()])
