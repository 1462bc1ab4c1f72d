"""A model that CP-SAT is asked about, where neither a crash nor a hang of CP-SAT can reach us."""

import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeAlias

from ortools.sat.python import cp_model

from ...models.errors import BadInput, too_large
from ..child import is_expendable
from ..clock import Clock, OutOfTime
from ..constraints.stated import sum_of
from ..errors import Failure
from ..process import borrowed
from . import SEARCHING
from .forms import in_sound_form
from .searching import PlainSum, Query, Response, Values, search, search_text

GRACE_SECONDS = 0.5  # past its time limit, after which CP-SAT is no longer waited for
DEFAULTS = {"num_workers": 1, "catch_sigint_signal": False}
# No presolve, LP or inprocessing: on small searches they cost more than they save.
LEAN: dict[str, Any] = {
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "linearization_level": 0,
    "symmetry_level": 0,
    "use_sat_inprocessing": False,
}

Hearer: TypeAlias = Callable[[list[Values]], object]  # is told of solutions, a batch at a time
Ban: TypeAlias = Callable[[cp_model.CpModel, Values], object]

_statistics: ContextVar[Counter[str] | None] = ContextVar("statistics", default=None)


class Problem:
    """A solution is the values of the `shown` expressions. The model must not change any more.

    A search raises Failure if CP-SAT crashes. One that runs out of time keeps what it has found.
    """

    def __init__(self, model: cp_model.CpModel, shown: Iterable[Any] = ()) -> None:
        self.as_written, self._model, self.shown = model, in_sound_form(model), list(shown)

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
        while response.lost_patience:
            narrowed = narrowed or self._model.clone()
            if forbid:
                for values in response.solutions:
                    forbid(narrowed, values)
            else:
                narrowed.add_forbidden_assignments(self.shown, response.solutions)
            rest = replace(query, most=query.most - len(solutions))
            response = Problem(narrowed, self.shown)._run(rest, clock, hear)
            solutions += response.solutions
        return replace(response, solutions=solutions)

    def presolved_size(self, clock: Clock, **parameters: Any) -> dict[str, int]:
        """From the log of a further run. There is none if presolve settles the model by itself."""
        logging = {"log_search_progress": True, "log_to_stdout": False, "log_to_response": True}
        logging["stop_after_presolve"] = True
        with measuring():  # which is no part of any other measurement
            log = self._run(Query(parameters | logging), clock, None).log
        summary = log.replace("'", "").partition("\nPresolved ")[2].partition("\n\n")[0]
        variables = re.search(r"#Variables: (\d+)", summary)
        constraints = sum(map(int, re.findall(r"(?m)^#k\w+: (\d+)", summary)))
        size = {"presolved_variables": int(variables[1])} if variables else {}
        return size and size | {"presolved_constraints": constraints}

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
        solutions, response = [], Response("UNKNOWN")
        patience = clock.sooner(seconds, GRACE_SECONDS)
        with suppress(OutOfTime), closing(self._answers(query, patience)) as answers:
            for answer in answers:
                if isinstance(answer, Response):
                    response = answer
                elif answer:
                    solutions += answer
                    if hear:
                        hear(answer)
        if response.status == "MODEL_INVALID":
            raise _refusal(self.as_written)
        _record(self.as_written, response)
        return replace(response, solutions=solutions)

    def _answers(self, query: Query, clock: Clock) -> Generator[list[Values] | Response]:
        if is_expendable():
            with closing(search(self._model.proto, self.shown, query)) as answers:
                for answer in answers:
                    yield answer
                    clock.check()
        else:
            with borrowed(SEARCHING) as process:
                yield from process.stream(clock, search_text, *self._as_data, query)

    @cached_property
    def _as_data(self) -> tuple[str, tuple[PlainSum, ...]]:
        sums = map(sum_of, self.shown)
        return str(self._model.proto), tuple((total.terms, total.offset) for total in sums)


def find_outside(
    model: cp_model.CpModel,
    shown: list[Any],
    domain: Any,
    clock: Clock,
    further: Iterable[Any] = (),
    **parameters: Any,
) -> Response:
    """Looks for a solution in which one of the shown expressions lies outside the domain.

    The values of `further` ones follow theirs.
    """
    copy = model.clone()
    strays = [copy.new_bool_var("") for _ in shown]
    for expression, stray in zip(shown, strays):
        copy.add_linear_expression_in_domain(expression, domain.complement()).only_enforce_if(stray)
    copy.add_bool_or(strays)
    return Problem(copy, [*shown, *further]).solve(clock, **parameters)


def objection_to(parameters: Mapping[str, Any]) -> str | None:
    """CP-SAT's own, if it has one. It checks its parameters when it is given any model."""
    *_, response = search(cp_model.CpModel().proto, (), Query(parameters))
    assert isinstance(response, Response)
    return response.remark if response.status == "MODEL_INVALID" else None


@contextmanager
def measuring() -> Iterator[Counter[str]]:
    """The size of the largest model that is solved meanwhile, and the effort of all searches."""
    token = _statistics.set(statistics := Counter[str]())
    try:
        yield statistics
    finally:
        _statistics.reset(token)


def _record(model: cp_model.CpModel, response: Response) -> None:
    if (statistics := _statistics.get()) is not None:
        for name in ("variables", "constraints"):
            statistics[name] = max(statistics[name], len(getattr(model.proto, name)))
        statistics.update(response.effort)


def _refusal(model: cp_model.CpModel) -> BadInput:
    reason = " ".join(model.validate().split())[:200]
    if "overflow" in reason or not reason:  # presolve finds some overflows that validate does not
        return too_large("a number in this puzzle")
    return BadInput(f"CP-SAT refuses the model: {reason}")
