"""Two forms of a puzzle's model: integer cells as written, and Boolean cells derived from them.

The Boolean form has one variable for each open placement. An AllDifferent over cell + constant
becomes an at-most-one constraint for each number that its terms can make. Whatever else the rules
post is kept as it is, on integer variables that are tied to the Boolean ones.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel, Domain, LinearExpr

from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ..clock import Clock
from ..constraints.posted import Difference, Domains, Posted, as_difference
from ..constraints.stated import tie
from ..constraints.statement import statements_of

Literals = list[dict[int, Any]]  # by cell and value


@dataclass(frozen=True)
class Encoding:
    formulation: str
    model: CpModel
    cells: list[Any]  # an expression for the value of each cell
    literals: Literals = field(default_factory=list)  # in the Boolean form

    def pin(self, cell: int, value: int) -> tuple[int, int]:
        """The (variable index, value) that makes the cell hold this value."""
        if self.literals:
            return self.literals[cell][value].index, 1
        return self.cells[cell].index, value

    def forbid(self, model: CpModel, board: Cells) -> None:
        """Rule one board out of the model, or of a copy of it."""
        if not self.literals:
            model.add_forbidden_assignments(self.cells, [board])
        elif all(value in options for options, value in zip(self.literals, board)):
            model.add_bool_or(~options[value] for options, value in zip(self.literals, board))


def integer_cells(puzzle: Puzzle, domains: Domains) -> Encoding:
    # CP-SAT refuses an empty domain, so a false constraint stands for it.
    model, x = puzzle.build(domains=[values or puzzle.values[:1] for values in domains])
    model.add(all(map(len, domains)))
    return Encoding(puzzle.type.formulation, model, list(x.flat))


def boolean_cells(base: Posted, domains: Domains, clock: Clock) -> Encoding:
    """`base` is what the base rules post. The domains must have taken in the givens and blocks."""
    puzzle, model = base.puzzle, CpModel()
    literals: Literals = []
    for values in domains:
        clock.check()
        literals.append({value: model.new_bool_var("") for value in values})
        model.add_exactly_one(literals[-1].values())
    _post_differences(model, puzzle, literals, base.differences, clock)
    for region in puzzle.clues.regions:
        model.add_exactly_one(literals[c][value] for c, value in region if value in literals[c])

    remaining = puzzle.further if base.only_differences else (*puzzle.base, *puzzle.further)
    if not remaining:
        cells = [LinearExpr.weighted_sum(list(row.values()), list(row)) for row in literals]
        return Encoding("boolean", model, cells, literals)
    cells = _channelled(model, puzzle, literals, clock)
    already_posted = len(model.proto.constraints)
    puzzle.post(model, np.array(cells, dtype=object).reshape(puzzle.shape), remaining)
    further = _take_differences(model, cells, already_posted)
    _post_differences(model, puzzle, literals, further, clock)
    return Encoding("boolean", model, cells, literals)


def _post_differences(
    model: CpModel, puzzle: Puzzle, literals: Literals, differences: list[Difference], clock: Clock
) -> None:
    # A permutation makes every number exactly once, which propagates better than at most once.
    permutations = [d for d in differences if _is_permutation(d, puzzle)]
    for offsets in permutations:
        holders: dict[int, list[Any]] = {value: [] for value in sorted(puzzle.domain)}
        for cell in offsets:
            for value, literal in literals[cell].items():
                holders[value].append(literal)
        for line in holders.values():
            model.add_exactly_one(line)
    others = [offsets for offsets in differences if not _is_permutation(offsets, puzzle)]
    for line in _lines(literals, others, clock):
        if len(line) > 1:
            model.add_at_most_one(line)


def _is_permutation(difference: Difference, puzzle: Puzzle) -> bool:
    return len(difference) == len(puzzle.domain) and len(set(difference.values())) == 1


def _lines(literals: Literals, differences: list[Difference], clock: Clock) -> Iterable[list[Any]]:
    """For each difference and number, the literals that make a term equal that number."""
    lines: dict[tuple[int, int], list[Any]] = {}
    for cell, options in enumerate(literals):
        clock.check()
        terms = [
            (index, offsets[cell]) for index, offsets in enumerate(differences) if cell in offsets
        ]
        for value, literal in options.items():
            for index, offset in terms:
                lines.setdefault((index, value + offset), []).append(literal)
    return lines.values()


def integer_variables(encoding: Encoding, puzzle: Puzzle) -> list[Any]:
    """One for each cell. They are added to the Boolean form, whose cells may be mere sums."""
    if not encoding.literals:
        return encoding.cells
    return _channelled(encoding.model, puzzle, encoding.literals, Clock(None))


def _channelled(model: CpModel, puzzle: Puzzle, literals: Literals, clock: Clock) -> list[Any]:
    """Integer variables for the cells. A rule sees their whole domain, as it would as written."""
    domain = Domain.from_values(sorted(puzzle.domain))
    cells = [model.new_int_var_from_domain(domain, "") for _ in literals]
    for cell, options in zip(cells, literals):
        clock.check()
        model.add_linear_expression_in_domain(cell, Domain.from_values(list(options)))
        tie(model, cell, options)
    return cells


def _take_differences(model: CpModel, cells: list[Any], start: int) -> list[Difference]:
    """Take the Differences out of the model's constraints, from the index `start` on."""
    cell_of = {variable.index: cell for cell, variable in enumerate(cells)}
    constraints, differences = model.proto.constraints, []
    for index in range(start, len(constraints)):
        constraint = constraints[index]
        if not constraint.has_all_diff():
            continue
        (statement,) = statements_of(constraint)
        if difference := as_difference(statement, cell_of):
            differences.append(difference)
            constraint.clear_all_diff()
    return differences
