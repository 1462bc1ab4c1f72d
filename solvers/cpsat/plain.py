"""A model as it is written, with default parameters and no splitting."""

from ..clock import Clock
from ..constraints.stated import state
from ..engine.problem import Problem, measuring
from ..engine.searching import Query
from ..job import Job, Task
from ..outcome import LISTING_IS_FULL, Outcome, Status, listing_is_full, most_boards

STOPPED_BY_A_PARAMETER = "stopped by one of its parameters"
LAST_SECONDS = 0.1  # CP-SAT may give up this long before its time limit


def solve_as_written(job: Job, clock: Clock) -> Outcome:
    """The time is that of a script which calls CP-SAT itself: boards are made after the clock."""
    stated = state(job.puzzle, job.formulation)
    model, parameters = stated.model, {"random_seed": job.seed, **job.parameters}
    problem = Problem(model, map(model.get_int_var_from_proto_index, stated.shown))
    clock.lap()
    with measuring() as stats:
        if job.task is Task.ONE:
            workers = 0 if "num_search_workers" in parameters else job.workers  # its older name
            parameters = {"num_workers": workers, **parameters, "enumerate_all_solutions": False}
            response = problem.solve(clock, **parameters)
            found = response.solutions[:1]
            finished = bool(found) or response.is_infeasible
        else:
            response = problem.enumerate(Query(parameters, most=most_boards(job) + 1), clock)
            found, finished = response.solutions, response.is_complete
    solve_seconds, reason = clock.lap(), None
    if listing_is_full(job, found):
        reason = LISTING_IS_FULL
    elif job.parameters and not finished and clock.left > LAST_SECONDS:
        reason = STOPPED_BY_A_PARAMETER

    boards = list(map(stated.board, found))
    if job.task.classes:
        boards = list(job.puzzle.symmetry.first_of_each_class(boards))
    return Outcome(
        Status.of_search(finished),
        reason,
        boards=[] if job.task.counts else boards,
        count=len(boards),
        build_seconds=stated.seconds,
        solve_seconds=solve_seconds,
        formulation=stated.name,
        narrowed=False,
        stats=dict(stats),
    )
