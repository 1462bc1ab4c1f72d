"""Runs in the child process: takes the model from a script of CP-SAT or CPMpy where it solves.

CP-SAT is made to solve an empty model instead, and we answer when the script asks for a value.
CPMpy is sent to CP-SAT, whichever solver it names. In a first run every value is the least that it
can be, which shows what the script reads. In a second each is a mark, to see where that is printed.
A third, with the greatest values, shows whether it reads the same whatever the solution.
"""

import io
import json
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import replace
from enum import Enum, auto
from typing import Any
from unittest.mock import patch

import numpy as np
from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback

from ....solvers.clock import Clock
from ....solvers.constraints.stated import expression_of, sum_of, without_names
from ....solvers.constraints.statement import Sum, domains_of, objective_in, reach
from ....solvers.job import NEEDED_BY_A_LISTING, ParameterValue
from ..returned_model import NotAModel, for_cpsat
from .captured import Captured
from .marks import mark, places_in
from .script import NOT_SOLVED, Script

MOST_SOLVES = 3  # of one and the same model
SEVERAL = "it solves several models, and which is meant cannot be told"

_SOLVE = CpSolver.solve
_UNNAMED = re.compile(r"\b([IB]V)(\d+)\b")  # CPMpy numbers such variables on from run to run
_PARAMETER = re.compile(r"(?m)^(?!log_|max_time|random_seed)(\w+): ([\w.+-]+)$")


class _Enough(BaseException):
    """Ends a script that goes on solving."""


class _Values(Enum):
    LEAST, MARKS, GREATEST = auto(), auto(), auto()


def capture(script: Script, is_of_any_problem: bool) -> Captured:
    """Raises NotAModel, or the script's own error if that comes before it solves."""
    plain, marked = _Run(script, _Values.LEAST), _Run(script, _Values.MARKS)
    plain.carry_out()
    text = marked.carry_out()
    run = marked if marked.has_ended else plain
    sums = {key: run.as_sum(expression) for key, expression in run.asked.items()}
    printed, shape = places_in(text, list(sums.values())) if run is marked else ({}, ())
    read = [sums[key] for key in plain.read if key in sums] or [sums[key] for key in run.read]
    captured = Captured(
        run.model, printed, shape, [read], [run.variables()], run.parameters, marked.seconds
    )
    if is_of_any_problem:
        (greatest := _Run(script, _Values.GREATEST)).carry_out()
        return replace(captured, reads_the_same=_read_the_same([plain, marked, greatest]))
    return captured


def _read_the_same(runs: Sequence["_Run"]) -> bool:
    """One that has failed may have read only a part."""
    whole = [run.read.keys() for run in runs if run.has_ended]
    return bool(whole) and all(run.read.keys() <= each for run in runs for each in whole)


def hand(script: Script, values: Mapping[Sum, int]) -> None:
    """Run it as it is, but for a solution in which these sums have these values."""

    def solve(solver: CpSolver, model: cp_model.CpModel, solution_callback: Any = None) -> Any:
        pinned = model.clone()
        for total, value in values.items():
            # An expression of CPMpy's got its variable from us, and cannot be pinned here.
            if all(variable < len(model.proto.variables) for variable, _ in total.terms):
                pinned.add(expression_of(pinned, total) == value)
        return _SOLVE(solver, pinned, solution_callback)

    with patch.object(CpSolver, "solve", solve), _cpmpy_on_cpsat(script):
        script.run()


@contextmanager
def _cpmpy_on_cpsat(script: Script) -> Iterator[None]:
    if not script.uses_cpmpy:
        yield
        return
    from cpmpy.solvers import CPM_ortools, SolverLookup

    with patch.object(SolverLookup, "get", lambda name=None, model=None, **_: CPM_ortools(model)):
        yield


class _Run:
    model: cp_model.CpModel

    def __init__(self, script: Script, values: _Values) -> None:
        self.script, self.hands_out = script, values
        self.asked: dict[object, Any] = {}  # the expressions, in the order of their marks
        self.read: dict[object, None] = {}  # the keys of those that the script itself asked for
        self.parameters: dict[str, ParameterValue] = {}
        self.seconds, self.has_ended = 0.0, False
        self._values: dict[object, int] = {}
        self._solved: list[str] = []  # the text of each model
        self._cpmpy: Any = None  # its interface to CP-SAT
        self._is_in_cpmpy = False

    def carry_out(self) -> str:
        """What it prints. Our values may well make it fail."""
        self._stopwatch = Clock(None)
        with self._patches(), _cpmpy_on_cpsat(self.script), redirect_stdout(io.StringIO()) as out:
            try:
                self.script.run()
                self.has_ended = True
            except (Exception, SystemExit, _Enough) as error:
                if not self._solved:
                    raise
                self.has_ended = isinstance(error, SystemExit | _Enough)
        if len(set(self._solved)) != 1:
            raise NotAModel(SEVERAL if self._solved else NOT_SOLVED)
        return out.getvalue()

    def as_sum(self, expression: Any) -> Sum:
        if isinstance(expression, Sum):
            return expression
        return sum_of(for_cpsat(self._cpmpy, expression))

    def variables(self) -> list[Sum]:
        """In the order in which they were made."""
        if not self._cpmpy:
            return list(map(Sum.of, range(len(self.model.proto.variables))))
        named = sorted(self._cpmpy.user_vars, key=lambda each: _with_padded_numbers(each.name))
        return list(map(self.as_sum, named))

    def _patches(self) -> ExitStack:
        def value(_: object, expression: Any) -> int:
            return 0 if self._cpmpy else self._value(total := sum_of(expression), total)

        def values(solver: CpSolver, variables: Any) -> Any:
            series = variables if hasattr(variables, "iloc") else variables.to_series()
            return series.map(solver.value)

        def objective_value(solver: object) -> float:
            objective, _ = objective_in(self.model)
            return float(self._value(objective, objective)) if objective else 0.0

        def solve(solver: CpSolver, model: cp_model.CpModel, solution_callback: Any = None) -> Any:
            self._take(model, str(solver.parameters))
            solver.parameters.num_workers, solver.parameters.num_search_workers = 1, 0
            return _SOLVE(solver, _with_one_solution(), solution_callback)

        stack = ExitStack()
        stack.enter_context(np.printoptions(linewidth=sys.maxsize, threshold=sys.maxsize))
        of_a_solver: dict[str, Any] = {"value": value, "boolean_value": value, "solve": solve}
        of_a_solver |= {"values": values, "boolean_values": values}
        of_a_solver["objective_value"] = property(objective_value)
        stack.enter_context(patch.multiple(CpSolver, **of_a_solver))
        of_a_callback = {"Value": value, "BooleanValue": value, "ObjectiveValue": objective_value}
        stack.enter_context(patch.multiple(CpSolverSolutionCallback, **of_a_callback))
        for owner, name, method in self._methods_of_cpmpy() if self.script.uses_cpmpy else ():
            stack.enter_context(patch.object(owner, name, method))
        return stack

    def _methods_of_cpmpy(self) -> Iterator[tuple[type, str, Callable[..., Any]]]:
        from cpmpy import boolvar, intvar
        from cpmpy.expressions.core import BoolVal, Expression
        from cpmpy.solvers import CPM_ortools

        def in_cpmpy(is_in_cpmpy: bool, method: Callable[..., Any]) -> Callable[..., Any]:
            def call(interface: Any, *arguments: Any, **options: Any) -> Any:
                self._cpmpy = interface
                with patch.object(self, "_is_in_cpmpy", is_in_cpmpy):
                    return method(interface, *arguments, **options)

            return call

        def value(expression: Any) -> int | None:
            key = _UNNAMED.sub(from_this_run, repr(expression))
            return self._value(key, expression) if self._solved else None

        def from_this_run(name: re.Match[str]) -> str:
            return f"{name[1]}{int(name[2]) - first_numbers[name[1]]}"

        probes = _UNNAMED.findall(f"{intvar(0, 2)} {boolvar()}")
        first_numbers = {kind: int(number) for kind, number in probes}

        yield CPM_ortools, "solve", in_cpmpy(True, CPM_ortools.solve)
        yield CPM_ortools, "print_display", in_cpmpy(False, CPM_ortools.print_display)
        kinds = [Expression]
        for kind in kinds:
            kinds += kind.__subclasses__()
            if "value" in vars(kind) and kind is not BoolVal:
                yield kind, "value", value

    def _take(self, model: cp_model.CpModel, parameters: str) -> None:
        if not self._solved:
            self.seconds = self._stopwatch.lap()
            self.model = model if self._cpmpy else model.clone()  # CPMpy is yet to add to it
            self._domains, self.parameters = domains_of(model), _own_parameters(parameters)
        self._solved.append(without_names(str(model.proto)))
        if len(set(self._solved)) > 1 or len(self._solved) > MOST_SOLVES:
            raise _Enough

    def _value(self, key: object, expression: Any) -> int:
        if key not in self.asked:
            is_a_sum = isinstance(expression, Sum)
            low, high = reach(expression, self._domains) if is_a_sum else expression.get_bounds()
            by_kind = {
                _Values.LEAST: low,
                _Values.MARKS: mark(len(self.asked)),
                _Values.GREATEST: high,
            }
            self._values[key] = int(by_kind[self.hands_out])
            self.asked[key] = expression
        if not self._is_in_cpmpy:
            self.read[key] = None
        return self._values[key]


def _with_one_solution() -> cp_model.CpModel:
    model = cp_model.CpModel()
    model.new_constant(0)
    return model


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def _own_parameters(text: str) -> dict[str, ParameterValue]:
    """Those that steer the search. Its limits, its cores and its seed are ours to set."""
    found = {}
    for name, value in _PARAMETER.findall(text):
        with suppress(ValueError):
            value = json.loads(value)
        if name not in NEEDED_BY_A_LISTING:
            found[name] = value
    return found
