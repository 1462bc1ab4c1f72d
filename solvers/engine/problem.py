"""A model that CP-SAT is asked about, where neither a crash nor a hang of CP-SAT can reach us."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

from ortools.sat.python import cp_model

from ...models.errors import BadInput, too_large
from ..child import is_expendable
from ..clock import Clock, OutOfTime
from ..errors import Failure
from ..process import borrowed
from . import SEARCHING
from .forms import in_sound_form
from .searching import Ending, Expression, Query, Values, search, search_text

GRACE_SECONDS = 0.5  # past its time limit, after which CP-SAT is no longer waited for
DEFAULTS = {
    "num_workers": 1,
    "catch_sigint_signal": False,
}

Hearer: TypeAlias = Callable[[list[Values]], object]  # is told of solutions, a batch at a time
Ban: TypeAlias = Callable[[cp_model.CpModel, Values], object]

_statistics: ContextVar[Counter[str] | None] = ContextVar("statistics", default=None)


@dataclass(frozen=True)
class Response:
    solutions: list[Values]  # each once, in the order in which they were found
    ending: Ending

    @property
    def found(self) -> Values | None:
        """The last solution, which is the best one if there is an objective."""
        return self.solutions[-1] if self.solutions else None

    @property
    def is_complete(self) -> bool:
        return self.ending.status in ("OPTIMAL", "INFEASIBLE") and not self.ending.was_stopped

    @property
    def is_infeasible(self) -> bool:
        return self.ending.status == "INFEASIBLE"


class Problem:
    """A solution is the values of the `shown` expressions. The model must not change any more.

    A search raises Failure if CP-SAT crashes. One that runs out of time keeps what it has found.
    """

    def __init__(self, model: cp_model.CpModel, shown: Iterable[Any] = ()) -> None:
        self._as_written, self._model, self._shown = model, in_sound_form(model), list(shown)

    def solve(
        self,
        clock: Clock,
        pins: Iterable[tuple[int, int]] = (),
        hear: Hearer | None = None,
        **parameters: Any,
    ) -> Response:
        """One solution, or better and better ones. A pin is a variable's index and its value."""
        return self._run(Query(parameters, list(pins)), clock, hear)

    def enumerate(
        self, query: Query, clock: Clock, hear: Hearer | None = None, forbid: Ban | None = None
    ) -> Response:
        """Every solution. It has one worker, since more lose solutions and still say OPTIMAL.

        Free helper variables repeat a solution, perhaps endlessly. When the query's patience ends,
        the solutions so far are ruled out and it starts again. Unless each shown expression has
        one variable, that needs a `forbid`, which rules one out of a copy of the model.
        """
        parameters = {**query.parameters, "enumerate_all_solutions": True, "num_workers": 1}
        query = replace(query, parameters=parameters)
        response = self._run(query, clock, hear)
        solutions, narrowed = list(response.solutions), None
        while response.ending.lost_patience:
            narrowed = narrowed or self._model.clone()
            if forbid:
                for values in response.solutions:
                    forbid(narrowed, values)
            else:
                narrowed.add_forbidden_assignments(self._shown, response.solutions)
            rest = replace(query, most=query.most - len(solutions))
            response = Problem(narrowed, self._shown)._run(rest, clock, hear)
            solutions += response.solutions
        return Response(solutions, response.ending)

    def accepts(self, values: Sequence[int]) -> bool:
        """Whether there is a solution in which the first variables have these values."""
        pins = enumerate(values)
        response = self.solve(Clock(None), pins, linearization_level=0, symmetry_level=0)
        if not response.is_complete:
            raise Failure("gave up on the board")
        return not response.is_infeasible

    def _run(self, query: Query, clock: Clock, hear: Hearer | None) -> Response:
        parameters = DEFAULTS | dict(query.parameters)
        seconds = min(clock.left, parameters.get("max_time_in_seconds", clock.left))
        query = replace(query, parameters=parameters | {"max_time_in_seconds": seconds})
        solutions, ending = [], Ending("UNKNOWN")
        patience = clock.sooner(seconds, GRACE_SECONDS)
        with suppress(OutOfTime), closing(self._answers(query, patience)) as answers:
            for answer in answers:
                if isinstance(answer, Ending):
                    ending = answer
                elif answer:
                    solutions += answer
                    if hear:
                        hear(answer)
        if ending.status == "MODEL_INVALID":
            raise _refusal(self._as_written)
        _record(self._as_written, ending)
        return Response(solutions, ending)

    def _answers(self, query: Query, clock: Clock) -> Generator[list[Values] | Ending]:
        if is_expendable():
            with closing(search(self._model.proto, self._shown, query)) as answers:
                for answer in answers:
                    yield answer
                    clock.check()
        else:
            with borrowed(SEARCHING) as process:
                yield from process.stream(clock, search_text, *self._as_data, query)

    @cached_property
    def _as_data(self) -> tuple[str, tuple[Expression, ...]]:
        return str(self._model.proto), tuple(map(_expression_as_data, self._shown))


def objection_to(parameters: Mapping[str, Any]) -> str | None:
    """CP-SAT's own, if it has one. It checks its parameters when it is given any model."""
    *_, ending = search(cp_model.CpModel().proto, (), Query(parameters))
    assert isinstance(ending, Ending)
    return ending.remark if ending.status == "MODEL_INVALID" else None


@contextmanager
def measuring() -> Iterator[Counter[str]]:
    """The size of the largest model that is solved meanwhile, and the effort of all searches."""
    token = _statistics.set(statistics := Counter[str]())
    try:
        yield statistics
    finally:
        _statistics.reset(token)


def _record(model: cp_model.CpModel, ending: Ending) -> None:
    if (statistics := _statistics.get()) is not None:
        for name in ("variables", "constraints"):
            statistics[name] = max(statistics[name], len(getattr(model.proto, name)))
        statistics.update(ending.effort)


def _expression_as_data(expression: Any) -> Expression:
    flat = cp_model.FlatIntExpr(cp_model.LinearExpr.constant(0) + expression)
    return tuple(variable.index for variable in flat.vars), tuple(flat.coeffs), flat.offset


def _refusal(model: cp_model.CpModel) -> BadInput:
    reason = " ".join(model.validate().split())[:200]
    if "overflow" in reason or not reason:  # presolve finds some overflows that validate does not
        return too_large("a number in this puzzle")
    return BadInput(f"CP-SAT refuses the model: {reason}")
