"""The solution nearest to a grid, or of the greatest weight."""

from dataclasses import replace
from typing import Any

from ortools.sat.python import cp_model

from ... import engine
from ...clock import Clock
from ...jobs import Job
from ...objectives import Objective
from ...outcome import Outcome, Status
from .encoding import Encoding
from .first import find_one
from .tunings import tuning_for

# A gap of zero, because the default calls a solution optimal within a tolerance.
PARAMETERS = {"absolute_gap_limit": 0, "linearization_level": 2}


def optimise(job: Job, objective: Objective, clock: Clock) -> Outcome:
    """Complete only if the optimum, or the lack of any solution, is proved."""
    first = find_one(job, clock)  # so that a search cut short still has something to show
    if not first.boards:
        return first
    (best,) = first.boards
    tuning = tuning_for(job.puzzle)
    encoding = tuning.encode(tuning.domains, Clock(None))
    total = _expression(objective, encoding)
    encoding.model.minimize(total if objective.nearest else -total)

    def hear(solution: Any) -> bool:
        nonlocal best
        best = objective.better(best, encoding.read(solution))
        return True

    try:
        result, _ = engine.solve(
            encoding.model, clock, hear, **PARAMETERS, num_workers=job.workers, random_seed=job.seed
        )
        status = Status.of_search(result == cp_model.OPTIMAL)
    except KeyboardInterrupt:
        status = Status.INTERRUPTED
    seconds = (first.solve_seconds or 0) + clock.lap()
    return replace(first, status=status, boards=[best], solve_seconds=seconds)


def _expression(objective: Objective, encoding: Encoding) -> Any:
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
