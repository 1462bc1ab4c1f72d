"""Sets of CP-SAT parameters that have proved themselves on these puzzles."""

from typing import Any

from ...models.puzzle import Puzzle
from ..clock import Clock

SatParameters = dict[str, Any]

# No presolve, LP or inprocessing: on small searches they cost more than they save.
LEAN: SatParameters = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}
LOCAL_SEARCH = LEAN | {"use_ls_only": True, "feasibility_jump_restart_factor": 100}
# On the classic rules, the LP, probing and quick restarts only slow the search.
CLAUSE_LEARNING = LEAN | {"cp_model_presolve": True, "max_presolve_iterations": 1}
WORKERS_FOR_AN_LP = 4
WORKERS_FOR_THE_WHOLE_PORTFOLIO = 8


def portfolio(puzzle: Puzzle, workers: int) -> SatParameters:
    """Clause learning on every worker, each with its own seed; and an LP where it may be needed."""
    if not puzzle.normal:
        return {"num_workers": workers}
    if workers == 1:
        return CLAUSE_LEARNING
    subsolvers = ["no_lp"]
    if puzzle.further:
        subsolvers.append("default_lp")
    elif workers >= WORKERS_FOR_AN_LP:
        subsolvers.append("max_lp")
    return CLAUSE_LEARNING | {
        "num_workers": workers,
        "num_full_subsolvers": workers,
        "subsolvers": subsolvers,
        "use_feasibility_jump": False,
        "use_lns": False,
    }


def optimising(workers: int) -> SatParameters:
    """With few workers, CP-SAT would leave out the full LP, which gives the bounds."""
    # A gap of zero, because the default calls a solution optimal within a tolerance.
    exact = {"absolute_gap_limit": 0, "linearization_level": 2, "num_workers": workers}
    if 1 < workers < WORKERS_FOR_THE_WHOLE_PORTFOLIO:
        return exact | {"subsolvers": ["max_lp", "default_lp"], "num_full_subsolvers": 2}
    return exact


def briefly(seconds: float, clock: Clock) -> SatParameters:
    """A time limit that leaves at least half of what remains for later searches."""
    return {"max_time_in_seconds": min(seconds, clock.left / 2)}
