"""One search by CP-SAT.

It imports only CP-SAT's native part, and nothing else of ours, so that a process that is started
for it is soon ready. `cp_model` itself would load pandas.
"""

import math
import threading
from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeAlias

from ortools.sat.python import cp_model_helper as cpsat

BATCH_SECONDS = 0.03  # solutions are passed on this often
KEPT_MODELS = 4  # a listing solves one model many times, and checks boards in others meanwhile

Values: TypeAlias = tuple[int, ...]  # of the shown expressions, in one solution
PlainSum: TypeAlias = tuple[tuple[tuple[int, int], ...], int]  # a Sum's terms, and its offset


@dataclass(frozen=True)
class Query:
    parameters: Mapping[str, Any]
    pins: Sequence[tuple[int, int]] = ()  # a variable's index, and the value that it must have
    most: float = math.inf  # different solutions, after which the search stops
    # It also stops once it has repeated solutions so often, and so often more for each new one.
    patience: tuple[int, int] = (10_000, 100)
    only_counts: bool = False  # reading takes time, so a serial number stands for each solution


@dataclass(frozen=True)
class Response:
    status: str  # CP-SAT's name for it
    solutions: Sequence[Values] = ()  # each once, in the order in which they were found
    was_stopped: bool = False  # by the query's `most` or `patience`
    lost_patience: bool = False
    objective_bound: int = 0  # without the objective's offset
    effort: Mapping[str, float] = field(default_factory=dict)
    remark: str = ""  # why the model or the parameters are invalid, if they are
    log: str = ""  # if the parameters ask for it

    @property
    def found(self) -> Values | None:
        """The last solution, which is the best one if there is an objective."""
        return self.solutions[-1] if self.solutions else None

    @property
    def is_complete(self) -> bool:
        return self.status in ("OPTIMAL", "INFEASIBLE") and not self.was_stopped

    @property
    def is_infeasible(self) -> bool:
        return self.status == "INFEASIBLE"


def search(model: Any, shown: Sequence[Any], query: Query) -> Generator[list[Values] | Response]:
    """Batches of new solutions, which may be empty, and then the response without them.

    To close the generator stops the search.
    """
    solver, collector = cpsat.SolveWrapper(), _Collector(shown, query)
    solver.set_parameters(_parameters(query.parameters))
    solver.add_solution_callback(collector)
    pinned, responses = _pinned(model, query.pins), []
    thread = threading.Thread(target=lambda: responses.append(solver.solve(pinned)), daemon=True)
    thread.start()
    try:
        while thread.is_alive():
            thread.join(BATCH_SECONDS)
            yield [collector.new.popleft() for _ in range(len(collector.new))]
        yield list(collector.new)
    finally:
        while thread.is_alive():  # again and again, in case the search had not begun
            solver.stop_search()
            thread.join(BATCH_SECONDS)
    if not responses:
        raise RuntimeError("CP-SAT gave no response")
    yield _response(responses[0], collector)


def search_text(
    text: str, shown: tuple[PlainSum, ...], query: Query
) -> Iterator[list[Values] | Response]:
    """The same for a model that has been sent here. Its proto can only be sent as text."""
    return search(*_parsed(text, shown), query)


@lru_cache(maxsize=KEPT_MODELS)
def _parsed(text: str, shown: tuple[PlainSum, ...]) -> tuple[Any, list[Any]]:
    model = cpsat.CpModelProto()
    if not model.parse_text_format(text):
        raise RuntimeError("CP-SAT cannot read its own model")
    expressions = []
    for terms, offset in shown:
        variables, factors = [cpsat.IntVar(model, v) for v, _ in terms], [f for _, f in terms]
        expressions.append(cpsat.LinearExpr.weighted_sum(variables, factors) + offset)
    return model, expressions


class _Collector(cpsat.SolutionCallback):
    def __init__(self, shown: Sequence[Any], query: Query) -> None:
        super().__init__()
        self.shown, self.query = shown, query
        self.seen: set[Values] = set()
        self.new: deque[Values] = deque()
        self.repeats = 0
        self.has_enough = self.lost_patience = False

    def OnSolutionCallback(self) -> None:
        if self.has_enough or self.lost_patience:
            return
        values = (len(self.seen),) if self.query.only_counts else tuple(map(self.Value, self.shown))
        if values in self.seen:
            self.repeats += 1
        else:
            self.seen.add(values)
            self.new.append(values)
        at_first, for_each = self.query.patience
        self.has_enough = len(self.seen) >= self.query.most
        self.lost_patience = self.repeats >= at_first + for_each * len(self.seen)
        if self.has_enough or self.lost_patience:
            self.StopSearch()


def _parameters(given: Mapping[str, Any]) -> Any:
    parameters = cpsat.SatParameters()
    for name, value in given.items():
        if isinstance(value, list):
            getattr(parameters, name).extend(value)
        elif isinstance(value, str):  # the name of an enum's value
            setattr(parameters, name, getattr(type(getattr(parameters, name)), value))
        else:
            setattr(parameters, name, value)
    return parameters


def _pinned(model: Any, pins: Sequence[tuple[int, int]]) -> Any:
    if not pins:
        return model
    copy = cpsat.CpModelProto()
    copy.copy_from(model)
    for index, value in pins:
        linear = copy.constraints.add().linear
        linear.vars.append(index)
        linear.coeffs.append(1)
        linear.domain.extend([value, value])
    return copy


def _response(response: Any, collector: _Collector) -> Response:
    return Response(
        status=response.status.name,
        was_stopped=collector.has_enough or collector.lost_patience,
        lost_patience=collector.lost_patience,
        objective_bound=response.inner_objective_lower_bound,
        effort={
            "branches": response.num_branches,
            "conflicts": response.num_conflicts,
            "deterministic_seconds": response.deterministic_time,
            "propagations": response.num_binary_propagations + response.num_integer_propagations,
        },
        remark=response.solution_info,
        log=response.solve_log,
    )
