"""A search for one solution, or for the best, that leaves out images of what it has tried.

Of a solution and its images under the proved symmetries, one comes first in the order of a
dictionary, and is called their leader. A search among leaders finds the same optimum, and finds no
solution only if there is none. Easy puzzles are solved before any symmetry is looked for.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from ortools.sat.python.cp_model import CpModel

from ...models.conveniences import holds, share_literals
from ..clock import Clock, OutOfTime
from ..constraints.statement import Sum, domains_of, objective_in, read, width
from ..engine.problem import Hearer, Problem
from ..engine.searching import Response
from ..errors import Declined
from ..proofs.automorphisms import Permutation
from ..proofs.model_graph import FEW_VALUES, ModelGraph

TRIAL_EFFORT = 0.3  # in CP-SAT's deterministic time, which is the same on any machine
PROOF_SECONDS, PROOF_SHARE = 2.0, 0.25  # at most, and of the time that is left
MOST_VALUES, MOST_CONSTRAINTS = 10_000, 20_000  # of a model whose symmetries are looked for
MOST_SYMMETRIES = 64
MOST_COMPARED = 100  # places of a solution and of an image; later ones seldom decide


def solve_among_leaders(
    problem: Problem, clock: Clock, hear: Hearer | None = None, **parameters: Any
) -> Response:
    """As `Problem.solve` does."""
    model, shown = problem.as_written, problem.shown
    if not _is_small(model):
        return problem.solve(clock, (), hear, **parameters)
    trial = problem.solve(clock, (), hear, **parameters, max_deterministic_time=TRIAL_EFFORT)
    if trial.is_complete or not clock.left:
        return trial
    budget = clock.sooner(min(PROOF_SECONDS, PROOF_SHARE * clock.left))
    response = Problem(with_leaders_only(model, budget), shown).solve(clock, (), hear, **parameters)
    if trial.status == response.status == "FEASIBLE":  # both have a bound
        return replace(
            response, objective_bound=max(trial.objective_bound, response.objective_bound)
        )
    return response if response.is_complete or response.solutions else trial


def _is_small(model: CpModel) -> bool:
    proto = model.proto
    if len(proto.variables) > MOST_VALUES or len(proto.constraints) > MOST_CONSTRAINTS:
        return False
    widths = map(width, domains_of(model))
    return sum(each if each <= FEW_VALUES else 1 for each in widths) <= MOST_VALUES


def with_leaders_only(model: CpModel, clock: Clock) -> CpModel:
    """A copy, under the symmetries that can be proved in the time."""
    try:
        graph = ModelGraph(*read(model), objective_in(model)[0] or Sum(()), clock)
    except (Declined, OutOfTime):
        return model
    order, generators = _order(graph), []
    with suppress(OutOfTime):
        for generator in graph.graph.generators(order, clock):
            generators.append(generator[: graph.leaves])

    copy = model.clone()
    share_literals(model, copy)
    meaning = {n: (v, value) for v, nodes in graph.values.items() for value, n in nodes.items()}

    def literal(node: int) -> Any:
        index, value = meaning[node]
        variable = copy.get_int_var_from_proto_index(index)
        if graph.domains[index] == (0, 1):
            return variable if value else ~variable
        return holds(copy, variable, value)

    for symmetry in _products(generators):
        moved = [node for node in order if symmetry[node] != node][:MOST_COMPARED]
        _no_later(copy, [(literal(node), literal(int(symmetry[node]))) for node in moved])
    return copy


def _order(graph: ModelGraph) -> list[int]:
    """The nodes of the values, from those of the variable that the constraints read most.

    Large values come first, since on a sparse board they decide sooner. The least follows from the
    others.
    """
    readers = np.bincount(graph.graph.edges[:, 2], minlength=graph.leaves)
    by_variable = [list(reversed(nodes.values())) for nodes in graph.values.values()]
    by_variable.sort(key=lambda nodes: -readers[nodes].mean())
    return [node for nodes in by_variable for node in nodes[:-1]]


def _products(generators: list[Permutation]) -> list[Permutation]:
    """Some members of their group, from the generators on."""
    members = list(reversed(generators))  # the later ones move the earlier places
    for member in members:  # which grows meanwhile
        for product in (member[generator] for generator in generators):
            if len(members) >= MOST_SYMMETRIES:
                return members[:MOST_SYMMETRIES]
            if not any(np.array_equal(product, each) for each in members):
                members.append(product)
    return members


def _no_later(model: CpModel, pairs: Iterable[tuple[Any, Any]]) -> None:
    """At the first pair of literals that differ, the first is the true one.

    `is_tied` must be true while all pairs so far are equal. After that it may be false, which
    switches off the later clauses.
    """
    has_differed = []  # before the first pair, no literal can say so
    for own, image in pairs:
        is_tied = model.new_bool_var("")
        model.add_bool_or([*has_differed, own, ~image])
        model.add_bool_or([*has_differed, ~image, is_tied])
        model.add_bool_or([*has_differed, own, is_tied])
        has_differed = [~is_tied]
