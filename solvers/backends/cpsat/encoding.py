"""The tuned form of a puzzle's model: pruned domains, and Boolean cells for queens."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

from ....models.conveniences import register
from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ...clock import Clock
from ...statements.elimination import solved
from ...statements.statement import read

Domains = list[Sequence[int]]


@dataclass
class Encoding:
    model: CpModel
    cells: list[Any]  # an expression for the value of each cell
    literals: list[dict[int, Any]] = field(default_factory=list)  # queens: [file][rank]

    def read(self, solution: Any) -> Cells:
        return tuple(map(solution.value, self.cells))

    def pin(self, cell: int, value: int) -> tuple[int, int]:
        """The (variable index, value) that makes the cell hold this value."""
        if self.literals:
            return self.literals[cell][value].index, 1
        return self.cells[cell].index, value

    def forbid(self, model: CpModel, board: Cells) -> None:
        """Rule one board out of the model, or of a copy of it."""
        if self.literals:
            if all(rank in file for file, rank in zip(self.literals, board)):
                model.add_bool_or(~file[rank] for file, rank in zip(self.literals, board))
        else:
            model.add_forbidden_assignments(self.cells, [board])


def _all_different(puzzle: Puzzle) -> bool:
    return puzzle.has("ranks") or (
        puzzle.has("distinct") and len(puzzle.domain) == len(puzzle.values)
    )


def narrowed(puzzle: Puzzle, domains: Domains, cell: int, value: int) -> Domains:
    """What the base rules leave open once the cell holds the value."""
    ranks, diagonals = _all_different(puzzle), puzzle.kind == "queens" and puzzle.has("diagonals")
    result: Domains = []
    for other, values in enumerate(domains):
        if other == cell:
            result.append([value] if value in values else [])
            continue
        closed = {value} if ranks else set()
        if diagonals:
            closed |= {value - (other - cell), value + (other - cell)}
        result.append([v for v in values if v not in closed])
    return result


def candidates(puzzle: Puzzle) -> Domains:
    """The values that the clues leave open for each cell. An empty list means no solution."""
    if puzzle.kind == "queens":
        return [np.flatnonzero(file).tolist() for file in open_squares(puzzle)]
    values = puzzle.values if isinstance(puzzle.values, range) else sorted(puzzle.domain)
    used = [value for _, value in puzzle.clues.givens] if _all_different(puzzle) else []
    domains: Domains = [sorted(set(values) - set(used)) if used else values] * puzzle.size
    for cell, value in puzzle.clues.givens:
        domains[cell] = [] if used.count(value) > 1 else [value]
    return domains


def open_squares(puzzle: Puzzle) -> Any:
    """Booleans by [file, rank]: the squares that are not blocked or attacked by a given."""
    n = puzzle.n
    free, files = np.ones((n, n), bool), np.arange(n)
    for square in puzzle.clues.blocked:
        free[square] = False
    slopes = [0] * puzzle.has("ranks") + [1, -1] * puzzle.has("diagonals")
    for file, rank in puzzle.clues.givens:
        free[file, files != rank] = False
        for slope in slopes:
            ranks = rank + slope * (files - file)
            hit = (ranks >= 0) & (ranks < n) & (files != file)
            free[files[hit], ranks[hit]] = False
    return free


def eliminated(puzzle: Puzzle) -> list[tuple[int, list[int] | None]]:
    """The built-in equations of a small square, solved. Empty where that is of no use."""
    if puzzle.kind == "queens" or puzzle.n > 7 or max(-puzzle.values[0], puzzle.values[-1]) > 2**40:
        return []
    _, statements = read(puzzle.build(rule for rule in puzzle.rules if rule.builtin)[0])
    system = [
        (dict(s.arguments[0].terms), s.bounds[0] - s.arguments[0].offset)
        for s in statements
        if s.equation and all(variable < puzzle.size for variable in s.variables)
    ]
    return solved(system, puzzle.size) or []


def encode(puzzle: Puzzle, domains: Domains, clock: Clock) -> Encoding:
    """`domains` must lie within the candidates."""
    if puzzle.kind == "queens":
        return _boolean_queens(puzzle, domains, clock)
    model, x = puzzle.build(domains=[values or puzzle.values[:1] for values in domains])
    model.add(all(map(len, domains)))
    exact = puzzle.has("distinct") and len(puzzle.values) == puzzle.size
    if exact and (puzzle.has("rows") or puzzle.has("columns")):
        # Implied, but a search would take ages to find out that a wrong line sum is wrong.
        model.add(puzzle.n * puzzle.with_line_sum(x).line_sum == sum(puzzle.values))
    return Encoding(model, list(x.flat))


def _boolean_queens(puzzle: Puzzle, domains: Domains, clock: Clock) -> Encoding:
    model, n = CpModel(), puzzle.n
    literals: list[dict[int, Any]] = []
    on_rank: list[list[Any]] = [[] for _ in range(n)]
    on_diagonal: dict[int, list[Any]] = defaultdict(list)
    for file, ranks in enumerate(domains):
        clock.check()
        literals.append({rank: model.new_bool_var("") for rank in ranks})
        model.add_exactly_one(literals[file].values())
        for rank, literal in literals[file].items():
            on_rank[rank].append(literal)
            on_diagonal[rank + file].append(literal)
            on_diagonal[rank - file - n].append(literal)
    for line in on_rank if puzzle.has("ranks") else ():
        model.add_exactly_one(line)
    for line in on_diagonal.values() if puzzle.has("diagonals") else ():
        if len(line) > 1:
            model.add_at_most_one(line)
    for region in puzzle.clues.regions:
        model.add_exactly_one(literals[f][r] for f, r in region if r in literals[f])

    further = [rule for rule in puzzle.extra if not rule.clues]
    if not further:
        sums = [LinearExpr.weighted_sum(list(file.values()), list(file)) for file in literals]
        return Encoding(model, sums, literals)
    # A rule sees the whole domain, as it would in the model as written.
    q = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for queen, file in zip(q, literals):
        clock.check()
        register(model, queen, file)
        model.add_linear_expression_in_domain(queen, Domain.from_values(list(file)))
        for rank, literal in file.items():
            model.add(queen == rank).only_enforce_if(literal)
            model.add(queen != rank).only_enforce_if(~literal)
    puzzle.post(model, np.array(q, dtype=object), further)
    return Encoding(model, q, literals)
