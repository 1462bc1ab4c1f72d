"""Runs in the child process: takes the model from a script of CP-SAT or CPMpy where it solves.

CP-SAT is made to solve an empty model instead, and we answer when the script asks for a value.
CPMpy is sent to CP-SAT, whichever solver it names. In a first run every value is the least that it
can be, which shows what the script reads. In a second each is a mark, to see where that is printed.
"""

import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any
from unittest.mock import patch

from ortools.sat.python import cp_model
from ortools.sat.python.cp_model import CpSolver, CpSolverSolutionCallback

from ....models.terms import Shape
from ....solvers.clock import Clock
from ....solvers.constraints.stated import expression_of, sum_of
from ....solvers.constraints.statement import Sum, domains_of, objective_in, reach
from ....solvers.job import NEEDED_BY_A_LISTING, ParameterValue
from ..returned_model import NotAModel, for_cpsat
from .captured import Captured
from .script import NOT_SOLVED, Script

FIRST_MARK, MARK_STEP = 70_000_000, 10  # a script may add to a value, or take from it, up to 4
MOST_SOLVES = 3  # of one and the same model
SEVERAL = "it solves several models, and which is meant cannot be told"

_SOLVE = CpSolver.solve
_WORD_OR_MARK = re.compile(r"([^\W\d]\w*+)|(?<![\d.])(\d{8})(?!\d)|([\]\n])")
_PARAMETER = re.compile(r"(?m)^(?!log_|max_time|random_seed)(\w+): ([\w.+-]+)$")


class _Enough(BaseException):
    """Ends a script that goes on solving."""


def capture(script: Script) -> Captured:
    """Raises NotAModel, or the script's own error if that comes before it solves."""
    plain, marked = _Run(script, hands_out_marks=False), _Run(script, hands_out_marks=True)
    plain.carry_out()
    text = marked.carry_out()
    run = marked if marked.has_ended else plain
    sums = {key: run.as_sum(expression) for key, expression in run.asked.items()}
    printed, shape = _places(text, list(sums.values())) if run is marked else ({}, ())
    read = [sums[key] for key in plain.read if key in sums] or [sums[key] for key in run.read]
    others = [read, run.variables()]
    return Captured(run.model, printed, shape, others, run.parameters, marked.seconds)


def hand(script: Script, values: Mapping[Sum, int]) -> None:
    """Run it as it is, but for a solution in which these sums have these values."""

    def solve(solver: CpSolver, model: cp_model.CpModel, solution_callback: Any = None) -> Any:
        pinned = model.clone()
        for total, value in values.items():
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

    def __init__(self, script: Script, hands_out_marks: bool) -> None:
        self.script, self.hands_out_marks = script, hands_out_marks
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
        from cpmpy.expressions.core import BoolVal, Expression
        from cpmpy.solvers import CPM_ortools

        def in_cpmpy(is_in_cpmpy: bool, method: Callable[..., Any]) -> Callable[..., Any]:
            def call(interface: Any, *arguments: Any, **options: Any) -> Any:
                self._cpmpy = interface
                with patch.object(self, "_is_in_cpmpy", is_in_cpmpy):
                    return method(interface, *arguments, **options)

            return call

        def value(expression: Any) -> int | None:
            return self._value(repr(expression), expression) if self._solved else None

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
        self._solved.append(re.sub(r'name: ".*"', "", str(model.proto)))
        if len(set(self._solved)) > 1 or len(self._solved) > MOST_SOLVES:
            raise _Enough

    def _value(self, key: object, expression: Any) -> int:
        if key not in self.asked:
            is_a_sum = isinstance(expression, Sum)
            least = (reach(expression, self._domains) if is_a_sum else expression.get_bounds())[0]
            mark = FIRST_MARK + MARK_STEP * len(self.asked)
            self._values[key] = mark if self.hands_out_marks else int(least)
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


def _places(text: str, marked: Sequence[Sum]) -> tuple[dict[str, Sum], Shape]:
    """Rows end at the end of a line or of a list."""
    places, word, tally, rows = {}, "", Counter[str](), [0]
    for a_word, number, _ in _WORD_OR_MARK.findall(text):
        index, offset = divmod(int(number or 0) - FIRST_MARK + MARK_STEP // 2, MARK_STEP)
        if 0 <= index < len(marked):
            total, added = marked[index], offset - MARK_STEP // 2
            places[f"{word} {tally[word]}"] = Sum(total.terms, total.offset + added)
            tally[word] += 1
            rows[-1] += 1
        elif a_word and not a_word.startswith(("np", "int", "array")):
            word = a_word
        elif not number and rows[-1]:
            rows.append(0)
    rows = list(filter(None, rows))
    is_a_grid = len(tally) == len(set(rows)) == 1 < min(len(rows), rows[0])
    return places, (len(rows), rows[0]) if is_a_grid else (len(places),)
