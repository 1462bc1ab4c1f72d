"""Holding a finished board against the rules."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from ..models.puzzle import Puzzle, Violation
from ..models.rules import Rule
from ..models.terms import Cells, Model


class Checker:
    """Checks by each rule's plain half, or by fixing the board in CP-SAT where there is none."""

    def __init__(self, puzzle: Puzzle, rules: Iterable[Rule] | None = None) -> None:
        self.puzzle = puzzle
        self.rules = puzzle.rules if rules is None else tuple(rules)
        self._models: dict[Rule, Model] = {}
        self.cpsat_accepts = lru_cache(maxsize=1 << 16)(self._cpsat_accepts)

    def violations(self, cells: Cells) -> list[Violation]:
        found = self.puzzle.strays(cells)
        rules = self.rules
        if found:  # other rules may rely on the domain, say to index a list
            base = [rule for rule in rules if rule not in self.puzzle.extra]
            rules = base if self.puzzle.kind == "magic" else []
        board = self.puzzle.array(cells)
        seen = self.puzzle.with_line_sum(board)
        for rule in rules:
            if rule.plain_half:
                messages = rule.faults(board, seen)
            else:
                messages = [] if self.cpsat_accepts(rule, cells) else [rule.broken()]
            found += [Violation(rule.name, message) for message in messages]
        return found

    def accepts(self, cells: Cells) -> bool:
        """Whether a board within the domain keeps every rule; stops at the first fault."""
        board = self.puzzle.array(cells)
        seen = self.puzzle.with_line_sum(board)
        return all(
            not rule.faults(board, seen) if rule.plain_half else self.cpsat_accepts(rule, cells)
            for rule in self.rules
        )

    def _cpsat_accepts(self, rule: Rule, cells: Cells) -> bool:
        from .backends.cpsat.engine import accepts

        if rule not in self._models:
            self._models[rule] = self.puzzle.build([rule])[0]
        return accepts(self._models[rule], cells)


def by_definition(puzzle: Puzzle) -> Puzzle:
    """The puzzle without its user's plain halves: the CP-SAT half defines a rule."""
    return puzzle.under(r if r.builtin else replace(r, plain_half=None) for r in puzzle.rules)
