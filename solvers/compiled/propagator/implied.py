"""What helps the search without changing its solutions: further equations, and an order."""

import numpy as np

from ...constraints.elimination import Equation, Span, solved
from ...constraints.posted import as_equation
from ...constraints.statement import Statement, merged
from .network import Network
from .translation import Translation

ELIMINATE_UP_TO = 64  # cells; elimination is slow beyond, and no such search would end
LARGEST_FACTOR = 100  # an equation with a larger one excludes next to nothing


def strengthen(translation: Translation) -> list[int]:
    """Adds the solved equations of a grid of different values. Returns the order of the open cells.

    Journals depend on that order.
    """
    network = translation.network
    variables = range(len(network.cells))
    is_distinct = tuple(variables) in network.distinct
    if not (is_distinct and (system := _equations(translation))):
        return sorted(variables, key=_conflicts(network).__getitem__, reverse=True)
    if Span(system).contradictory:
        network.refute()
        return list(variables)
    formulas = solved(system, len(network.board))
    for cell, formula in formulas.items():
        if formula:
            terms = [*formula.factors.items(), (cell, -formula.divisor)]
            if max(abs(factor) for _, factor in terms) <= LARGEST_FACTOR:
                total = merged(terms, formula.constant)
                translation.add(Statement("linear", (total,), bounds=(0, 0)))
    free_first = sorted(formulas, key=lambda cell: formulas[cell] is not None)
    return [network.cells.index(cell) for cell in free_first if cell in network.cells]


def _equations(translation: Translation) -> list[Equation]:
    network, size = translation.network, len(translation.network.board)
    posted = [
        as_equation(statement)
        for statement in translation.statements
        if statement.equation and all(variable < size for variable in statement.variables)
    ]
    if not posted or size > ELIMINATE_UP_TO:
        return []
    closed = [({c: 1}, value) for c, value in enumerate(network.board) if c not in network.cells]
    if len(network.values[0]) == len(network.cells):  # so each value is used once
        posted.append((dict.fromkeys(network.cells, 1), sum(network.values[0])))
    return closed + posted


def _conflicts(network: Network) -> list[int]:
    """For each variable, the pairs of values that it cannot have with another."""
    conflicts = [0] * len(network.values)
    for scope, allowed in network.relations.items():
        if len(scope) == 2:
            for variable in scope:
                conflicts[variable] += int(np.count_nonzero(~allowed))
    return conflicts
