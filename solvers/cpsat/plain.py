"""A model as it is written, with default parameters and no splitting."""

from operator import itemgetter

from ..clock import Clock
from ..constraints.stated import Stated, state, with_its_search, with_objective
from ..constraints.statement import domains_of
from ..constraints.strategies import OF_CPSAT, followed, remark_on
from ..engine.problem import Problem, measuring
from ..engine.searching import Query
from ..job import Job, ParameterValue, Task
from ..outcome import LISTING_IS_FULL, Optimum, Outcome, Status, listing_is_full, most_boards

STOPPED_BY_A_PARAMETER = "stopped by one of its parameters"
LAST_SECONDS = 0.1  # CP-SAT may give up this long before its time limit


def solve_as_written(job: Job, clock: Clock) -> Outcome:
    """The time is that of a script which calls CP-SAT itself: boards are made after the clock."""
    stated = with_objective(state(job.puzzle, job.formulation), job.objective)
    strategies, parameters = stated.strategies, _parameters(stated, job)
    model = with_its_search(stated)
    problem = Problem(model, map(model.get_int_var_from_proto_index, stated.reported))
    clock.lap()
    with measuring() as stats:
        if job.task is Task.ONE:
            workers = 0 if "num_search_workers" in parameters else job.workers  # its older name
            parameters = {"num_workers": workers, **parameters, "enumerate_all_solutions": False}
            response = problem.solve(clock, **parameters)
            found = sorted(response.solutions, key=itemgetter(-1))[:1]  # by their cost
            finished = response.is_complete or bool(found and not job.objective)
        else:
            response = problem.enumerate(Query(parameters, most=most_boards(job) + 1), clock)
            found, finished = response.solutions, response.is_complete
    solve_seconds, reason = clock.lap(), None
    if listing_is_full(job, found):
        reason = LISTING_IS_FULL
    elif job.parameters and not finished and clock.left > LAST_SECONDS:
        reason = STOPPED_BY_A_PARAMETER

    optimum = None
    if job.objective and stated.cost is not None and found:
        cost = found[0][-1]
        least = cost if finished else domains_of(model)[stated.cost][0]
        optimum = Optimum.of_costs(cost, least, job.objective.maximises)
    if job.wants_presolved_size:
        listing = {} if job.task is Task.ONE else {"enumerate_all_solutions": True}
        stats.update(problem.presolved_size(clock, **parameters | listing))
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
        optimum=optimum,
        remark=remark_on(strategies, OF_CPSAT),
        stats=dict(stats),
    )


def _parameters(stated: Stated, job: Job) -> dict[str, ParameterValue]:
    """On one core, CP-SAT follows a strategy only in a fixed search."""
    fixed = {"search_branching": "FIXED_SEARCH"} if followed(stated.strategies, OF_CPSAT) else {}
    own = stated.portable.parameters if stated.portable else {}
    return {**fixed, **own, "random_seed": job.seed, **job.parameters}
