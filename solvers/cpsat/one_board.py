"""One solution, or the best one under an objective.

A large puzzle is first tried in narrowed forms, whose failure proves nothing. A maximum is found as
the minimum of its negative.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ..clock import Clock
from ..constraints.stated import sum_of
from ..constraints.statement import domains_of, reach
from ..engine.problem import LEAN, Problem
from ..errors import Failure
from ..job import Job
from ..objectives import FunctionObjective, GridObjective, Objective
from ..outcome import Optimum, Outcome, Status
from .encoding import Encoding, integer_variables
from .leaders import solve_among_leaders
from .tuning import SatParameters, optimising
from .tunings import tuning_for

SCORING_SECONDS = 1.0  # for the objective of the first board, even if the time is up


def optimise(job: Job, objective: Objective, clock: Clock) -> Outcome:
    """Complete only if the optimum, or the lack of any solution, is proved."""
    if isinstance(objective, FunctionObjective):  # a faulty one is refused before any search
        objective.expression(*job.puzzle.build([]))
    first = find_one(job, clock)  # so that a search cut short still has something to show
    if not first.boards:
        return first
    tuning, sign = tuning_for(job.base), -1 if objective.maximises else 1
    encoding = tuning.encode(tuning.domains, Clock(None))
    cost = cp_model.FlatIntExpr(sign * _expression(objective, encoding, job.puzzle))
    encoding.model.minimize(cost - cost.offset)
    problem = Problem(encoding.model, [*encoding.cells, cost])
    found: dict[Cells, int] = {}  # with their costs

    def hear(batch: list[Cells]) -> None:
        for *cells, value in batch:
            board = tuple(cells)
            found[board] = min(value, found.get(board, value))

    pins = map(encoding.pin, range(job.puzzle.size), first.boards[0])
    least, reason = reach(sum_of(cost), domains_of(encoding.model))[0], None
    try:
        problem.solve(Clock(max(clock.left, SCORING_SECONDS)), pins, hear, **LEAN)
        parameters = optimising(job.workers) | {"random_seed": job.seed}
        response = solve_among_leaders(problem, clock, hear, **parameters)
        status = Status.of_search(response.is_complete)
        if response.status == "FEASIBLE":  # otherwise CP-SAT may not have set its bound
            least = max(least, response.objective_bound + cost.offset)
    except Failure as failure:
        status, reason = Status.after(failure), str(failure)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    seconds = (first.solve_seconds or 0) + clock.lap()
    outcome = replace(first, status=status, reason=reason, solve_seconds=seconds)
    if not found:  # the objective has posted constraints of its own
        return replace(outcome, boards=[], count=0)
    best = min(found, key=found.__getitem__)
    bound = found[best] if outcome.complete else least
    return replace(
        outcome, boards=[best], optimum=Optimum.of_costs(found[best], bound, objective.maximises)
    )


def _expression(objective: Objective, encoding: Encoding, puzzle: Puzzle) -> Any:
    if isinstance(objective, GridObjective):
        return _of_a_grid(objective, encoding) + cp_model.LinearExpr.constant(0)
    x = np.array(integer_variables(encoding, puzzle)).reshape(puzzle.shape)
    return objective.expression(encoding.model, x)


def _of_a_grid(objective: GridObjective, encoding: Encoding) -> Any:
    if encoding.literals:
        return sum(
            objective.score(cell, value) * literal
            for cell, literals in enumerate(encoding.literals)
            for value, literal in literals.items()
        )
    model, values, terms = encoding.model, objective.puzzle.values, []
    for cell, variable in enumerate(encoding.cells):
        entry = objective.entry(cell, values[0])  # in a grid of numbers, the same for any value
        if entry is None:
            continue
        if objective.nearest:
            distance = model.new_int_var(0, max(entry - values[0], values[-1] - entry), "")
            model.add_abs_equality(distance, variable - entry)
            terms.append(distance)
        else:
            terms.append(entry * variable)
    return sum(terms)


def find_one(job: Job, clock: Clock) -> Outcome:
    build_seconds = solve_seconds = 0.0
    for encoding, parameters, narrowed in _searches(job, clock):
        if job.other_than:
            encoding.forbid(encoding.model, job.other_than)
        problem = Problem(encoding.model, encoding.cells)
        build_seconds += clock.lap()
        solve = Problem.solve if narrowed else solve_among_leaders
        response = solve(problem, clock, **parameters, random_seed=job.seed)
        solve_seconds += clock.lap()
        boards = response.solutions[:1]
        settled = bool(boards) or (response.is_infeasible and not narrowed)
        if settled or not narrowed or not clock.left:
            return Outcome(
                Status.of_search(settled),
                boards=boards,
                count=len(boards),
                build_seconds=build_seconds,
                solve_seconds=solve_seconds,
                formulation=encoding.formulation,
                narrowed=narrowed and bool(boards),
            )
    raise AssertionError("the last search is never a narrowed one")


def _searches(job: Job, clock: Clock) -> Iterator[tuple[Encoding, SatParameters, bool]]:
    """Each with whether it is narrowed."""
    tuning = tuning_for(job.base)
    if not all(map(len, tuning.domains)):  # a small model shows this as well as a large one
        yield tuning.encode([values[:1] for values in tuning.domains], clock), LEAN, False
        return
    for encoding, parameters in tuning.narrowed_searches(job, clock):
        yield encoding, parameters, True
    yield tuning.encode(tuning.domains, clock), tuning.parameters(job.workers), False
