"""A puzzle: cells, their domain and named rules, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from math import prod
from typing import Any

import numpy as np

from .errors import CPSAT_LIMIT, BadInput, too_large
from .layout import Layout
from .puzzle_type import PuzzleType
from .rules import Rule, Violation
from .symmetry import Symmetry
from .terms import Cells, Clues, Model, Numbers, Shape, Variables
from .wording import in_words, plural

HEADROOM = 4  # sums of all the cells must fit CP-SAT's integers this many times over


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Made by `magic_square`, `n_queens` or `grid_puzzle`.

    Its `kind`, `n`, `rules`, `values`, `line_sum`, `clues` and `partial_board` are public.
    """

    type: PuzzleType
    n: int
    rules: tuple[Rule, ...]
    values: Sequence[int]  # what a cell may hold; for queens, the ranks
    line_sum: Any = None  # None where it is free; a rule's halves then get a stand-in
    # Where a user's function made it: FILE.py:function, and the NAME=VALUE of each argument.
    origin: str | None = field(default=None, kw_only=True)
    settings: tuple[str, ...] = field(default=(), kw_only=True)

    def __repr__(self) -> str:
        title = self.type.title.format(name=self.kind, n=self.n)
        return f"{title} {self.changes}".strip()

    @property
    def that_has(self) -> str:
        """The start of a sentence on its solutions, as in "8 queens have"."""
        return self.type.that_has(self.n) if self.classic else f"{self!r} has"

    @property
    def changes(self) -> str:
        """How it differs from the classic puzzle, as in "with knights, 2 givens"."""
        added = [*self.settings, *(rule.name for rule in self.extra if not rule.is_given)]
        if self.clues.givens:
            added.append(plural(len(self.clues.givens), "given"))
        phrases = {"with": added + self._unusual_numbers(), "without": self.dropped}
        return ", but ".join(f"{word} {in_words(each)}" for word, each in phrases.items() if each)

    def _unusual_numbers(self) -> list[str]:
        values, line_sum, said = self.values, self.type.line_sum, []
        if values != self.type.usual_values(self.n):
            which = "the values" if isinstance(values, range) else f"{len(values):,} values from"
            said.append(f"{which} {values[0]} to {values[-1]}")
        if line_sum and self.line_sum != line_sum.implied(self.n, values):
            said.append(f"the line sum {self.line_sum}")
        return said

    # What its type says

    @property
    def kind(self) -> str:
        return self.type.name

    @property
    def own_type(self) -> PuzzleType | None:
        """Its type, if that is a user's."""
        return self.type if self.type.is_own else None

    @cached_property
    def shape(self) -> Shape:
        return self.type.variables(self.n).shape

    @cached_property
    def size(self) -> int:
        """The number of cells."""
        return prod(self.shape)

    @cached_property
    def layout(self) -> Layout:
        return self.type.layout(self.shape, self.type.marks)

    @cached_property
    def symmetry(self) -> Symmetry:
        return self.type.symmetry(self.shape)

    # Its rules and values

    @cached_property
    def domain(self) -> range | frozenset[int]:
        return self.values if isinstance(self.values, range) else frozenset(self.values)

    def has(self, name: str) -> bool:
        """Whether the built-in rule of this name applies; a user's namesake does not count."""
        return any(rule.name == name and rule.is_ours for rule in self.rules)

    @cached_property
    def base(self) -> tuple[Rule, ...]:
        names = self.type.base_names
        named = (rule for rule in self.rules if rule.name in names)
        return tuple(rule for rule in named if rule.builtin or rule.is_base)

    @cached_property
    def extra(self) -> tuple[Rule, ...]:
        """The further rules and the clues."""
        return tuple(rule for rule in self.rules if rule not in self.base)

    @cached_property
    def further(self) -> tuple[Rule, ...]:
        return tuple(rule for rule in self.extra if not rule.clues)

    @cached_property
    def dropped(self) -> tuple[str, ...]:
        kept = {rule.name for rule in self.base}
        return tuple(name for name in dict.fromkeys(self.type.base_names) if name not in kept)

    @cached_property
    def clues(self) -> Clues:
        each = [rule.clues for rule in self.rules if rule.clues]
        return Clues(
            givens=tuple(given for clues in each for given in clues.givens),
            blocked=frozenset().union(*(clues.blocked for clues in each)),
            regions=tuple(region for clues in each for region in clues.regions),
        )

    @property
    def blank(self) -> int:
        """What stands for a cell without a given: 0, unless that is a value."""
        return self.values[0] - 1 if 0 in self.domain else 0

    @property
    def partial_board(self) -> list[Any]:
        """The givens in the shape of a board."""
        value_in = dict(self.clues.givens)
        return self.layout.nested(tuple(value_in.get(c, self.blank) for c in range(self.size)))

    @cached_property
    def open_cells(self) -> int:
        """The number of cells without a given."""
        return self.size - len({cell for cell, _ in self.clues.givens})

    @cached_property
    def normal(self) -> bool:
        """Whether the values and the line sum are the usual ones."""
        return not self._unusual_numbers()

    @property
    def classic(self) -> bool:
        """Whether it is a built-in puzzle with nothing changed."""
        return self.normal and not (self.type.is_own or self.extra or self.dropped)

    @property
    def is_edited(self) -> bool:
        """Whether a model file says other than what the hand algorithms and counters restate."""
        is_emptied = not (self.type.is_own or self.type.base_rules)
        return is_emptied or any(rule.edited_in for rule in self.rules)

    @property
    def symmetric(self) -> bool:
        """Whether its rules declare that every image of a solution is a solution."""
        if self.is_edited or not self.symmetry.survives(self.dropped):
            return False
        return all(rule.symmetric for rule in self.extra)

    @property
    def claimants(self) -> list[Rule]:
        """The user's rules that declare themselves symmetric, which has yet to be proved."""
        return [rule for rule in self.extra if rule.symmetric and not rule.builtin]

    def under(self, rules: Iterable[Rule]) -> Puzzle:
        return replace(self, rules=tuple(rules))

    def without_clues(self) -> Puzzle:
        return self.under(rule for rule in self.rules if not rule.clues)

    # Boards

    def array(self, cells: Cells) -> Numbers:
        board = np.array(cells, dtype=object).reshape(self.shape)
        board.flags.writeable = False
        return board

    def with_line_sum(self, board: Numbers) -> Puzzle:
        """The puzzle as a rule's half gets it: a free line sum becomes that of the first line."""
        if self.line_sum is not None or self.type.line_sum is None:
            return self
        return replace(self, line_sum=self.type.line_sum.of_board(board, self.dropped))

    def outside_domain(self, cells: Cells) -> list[Violation]:
        domain = self.domain
        if isinstance(domain, range) and domain[0] <= min(cells) and max(cells) <= domain[-1]:
            return []
        outside = [(cell, value) for cell, value in enumerate(cells) if value not in domain]
        return [self.layout.outside_domain(cell, value) for cell, value in outside]

    # The CP-SAT model

    def build(
        self, rules: Iterable[Rule] | None = None, domains: Sequence[Sequence[int]] | None = None
    ) -> tuple[Model, Variables]:
        """The model as written. `rules` picks some to post; `domains` narrows the cells."""
        from ortools.sat.python.cp_model import CpModel, Domain

        largest = max(abs(self.values[0]), abs(self.values[-1]), abs(self.line_sum or 0) // self.n)
        if largest * HEADROOM * max(self.size, HEADROOM) > CPSAT_LIMIT:
            raise too_large(f"the value {largest}")

        def domain(values: Sequence[int]) -> Domain:
            if isinstance(values, range) and values.step == 1:
                return Domain(values[0], values[-1])
            return Domain.from_values(sorted(set(values)))

        model = CpModel()
        each = map(domain, domains) if domains else [domain(self.values)] * self.size
        cells = [model.new_int_var_from_domain(values, "") for values in each]
        x = np.array(cells, dtype=object).reshape(self.shape)
        self.post(model, x, self.rules if rules is None else rules)
        return model, x

    def post(self, model: Model, x: Variables, rules: Iterable[Rule]) -> None:
        parameters = self.with_line_sum(x)
        for rule in rules:
            if not rule.builtin:
                rule.refuse_unless_steady(partial(self._post_alone, rule), x)
            rule.post(model, x, parameters)
            if rule.may_overflow and (reason := model.validate()):
                reason = " ".join(reason.split())[:200]
                if rule.builtin or "overflow" in reason or "kint64" in reason:
                    raise too_large(f"a number in rule {rule.name} at n = {self.n}")
                raise BadInput(f"CP-SAT refuses rule {rule.name} at n = {self.n}: {reason}")

    def _post_alone(self, rule: Rule, model: Model, x: Variables) -> None:
        rule.post(model, x, self.with_line_sum(x))


def refuse_unless_a_puzzle(thing: object) -> None:
    if not isinstance(thing, Puzzle):
        raise BadInput(f"expected a puzzle, such as n_queens(8) or magic_square(4), not {thing!r}")
