"""A puzzle: cells, their domain and named rules, as an immutable value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from .errors import BadInput
from .notation import file_name, place
from .rules import Rule
from .terms import Cells, Kind, Model, Numbers, Square, Variables

CPSAT_LIMIT = 2**62 - 1
BASE_RULES: dict[Kind, tuple[str, ...]] = {
    "magic": ("distinct", "rows", "columns", "diagonals"),
    "queens": ("ranks", "diagonals"),
}


@dataclass(frozen=True)
class Violation:
    rule: str
    message: str


@dataclass(frozen=True, repr=False)
class Puzzle:
    """Made by `magic_square` or `n_queens`. Its five fields are public."""

    kind: Kind
    n: int
    rules: tuple[Rule, ...]
    values: Sequence[int]  # what a cell may hold; for queens, the ranks
    line_sum: Any = None  # None where it is free; a rule's halves then get a stand-in

    def __repr__(self) -> str:
        parts = [f"{self.n}-queens" if self.kind == "queens" else f"magic square of order {self.n}"]
        givens = [rule for rule in self.extra if rule.clue and rule.clue.given]
        added = [rule.name for rule in self.extra if rule not in givens]
        added += [f"{len(givens)} given{'s' * (len(givens) > 1)}"] if givens else []
        added += [] if self.normal else ["its own values or line sum"]
        parts += [f"with {', '.join(added)}"] if added else []
        parts += [f"without {', '.join(self.dropped)}"] if self.dropped else []
        return " ".join(parts)

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.n, self.n) if self.kind == "magic" else (self.n,)

    @property
    def size(self) -> int:
        return self.n ** len(self.shape)

    @cached_property
    def domain(self) -> range | frozenset[int]:
        return self.values if isinstance(self.values, range) else frozenset(self.values)

    def has(self, name: str) -> bool:
        """Whether the built-in rule of this name applies; a user's namesake does not count."""
        return any(rule.name == name and rule.builtin for rule in self.rules)

    @cached_property
    def extra(self) -> tuple[Rule, ...]:
        base = BASE_RULES[self.kind]
        return tuple(rule for rule in self.rules if not (rule.builtin and rule.name in base))

    @cached_property
    def dropped(self) -> tuple[str, ...]:
        return tuple(name for name in BASE_RULES[self.kind] if not self.has(name))

    @property
    def normal(self) -> bool:
        """Whether the values and the line sum are the usual ones."""
        n = self.n
        usual = (range(1, n * n + 1), n * (n * n + 1) // 2)
        return self.kind == "queens" or (self.values, self.line_sum) == usual

    @property
    def classic(self) -> bool:
        return self.normal and not self.extra and not self.dropped

    @property
    def all_different(self) -> bool:
        """Whether no two cells can hold the same value."""
        return self.has("ranks") or (self.has("distinct") and len(self.domain) == len(self.values))

    @property
    def symmetric(self) -> bool:
        """Whether the eight images of a solution are known to be solutions."""
        turns = self.has("ranks") or (
            self.kind == "magic" and self.has("rows") == self.has("columns")
        )
        return turns and all(rule.symmetric for rule in self.extra)

    @cached_property
    def givens(self) -> tuple[tuple[int, int], ...]:
        return tuple(rule.clue.given for rule in self.rules if rule.clue and rule.clue.given)

    @cached_property
    def blocked(self) -> frozenset[Square]:
        return frozenset().union(*(rule.clue.blocked for rule in self.rules if rule.clue))

    @cached_property
    def regions(self) -> tuple[tuple[Square, ...], ...]:
        return tuple(region for rule in self.rules if rule.clue for region in rule.clue.regions)

    def under(self, rules: Iterable[Rule]) -> Puzzle:
        return replace(self, rules=tuple(rules))

    def without_clues(self) -> Puzzle:
        return self.under(rule for rule in self.rules if not rule.clue)

    def array(self, cells: Cells) -> Numbers:
        board = np.array(cells, dtype=object).reshape(self.shape)
        board.flags.writeable = False
        return board

    def with_line_sum(self, board: Numbers) -> Puzzle:
        """The puzzle as a rule's half gets it: a free line sum becomes that of the first line."""
        if self.kind == "queens" or self.line_sum is not None:
            return self
        lines = {"rows": board[0], "columns": board[:, 0]}
        first = next((line for name, line in lines.items() if self.has(name)), board.diagonal())
        return replace(self, line_sum=sum(first))

    def strays(self, cells: Cells) -> list[Violation]:
        """The cells that hold something outside the domain."""
        domain = self.domain
        if isinstance(domain, range) and domain[0] <= min(cells) and max(cells) <= domain[-1]:
            return []
        outside = [(cell, value) for cell, value in enumerate(cells) if value not in domain]
        if self.kind == "queens":
            said = [f"file {file_name(f)} has rank {r + 1}, off the board" for f, r in outside]
            return [Violation("board", message) for message in said]
        said = [f"{place(*divmod(cell, self.n))} holds {value}" for cell, value in outside]
        return [Violation("values", f"{where}, which is not one of the values") for where in said]

    def build(
        self, rules: Iterable[Rule] | None = None, domains: Sequence[Sequence[int]] | None = None
    ) -> tuple[Model, Variables]:
        """The model as written. `rules` picks some to post; `domains` narrows the cells."""
        from ortools.sat.python.cp_model import CpModel, Domain

        largest = max(abs(self.values[0]), abs(self.values[-1]), abs(self.line_sum or 0) // self.n)
        if largest * 4 * max(self.size, 4) > CPSAT_LIMIT:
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
        seen = self.with_line_sum(x)
        for rule in rules:
            rule.post(model, x, seen)
            if rule.builtin and rule.name not in ("bimagic", "multiplicative"):
                continue
            if reason := model.validate():
                reason = " ".join(reason.split())[:200]
                if rule.builtin or "overflow" in reason or "kint64" in reason:
                    raise too_large(f"a number in rule {rule.name} at n = {self.n}")
                raise BadInput(f"CP-SAT refuses rule {rule.name} at n = {self.n}: {reason}")


def too_large(what: str) -> BadInput:
    return BadInput(
        f"{what} is too large for CP-SAT, where every sum and product has a limit of 2^62 - 1"
    )
