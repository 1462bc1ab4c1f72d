"""Runs in the child process: reads FlatZinc, to which MiniZinc compiles a model, into CP-SAT.

Its constraints are the builtins of MiniZinc's standard library, and AllDifferent. A Boolean is an
integer of 0 or 1, so most of them say that a sum lies in a domain, perhaps under a condition.
"""

import re
from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import count, islice
from typing import Any, NamedTuple

from ortools.sat.python.cp_model import INT_MAX, INT_MIN, CpModel, Domain, LinearExpr

from ....solvers.clock import Clock
from ....solvers.constraints.stated import sum_of
from ....solvers.constraints.statement import Strategy, Sum
from ..returned_model import NotAModel
from .captured import Captured
from .marks import mark, places_in

UNBOUNDED = 2**31 - 2  # the range of a variable that has none, as in Gecode
TYPES = {"bool": Domain(0, 1), "int": Domain(-UNBOUNDED, UNBOUNDED)}
ZERO, AT_MOST_ZERO = Domain(0, 0), Domain(INT_MIN, 0)
NOT_ZERO, BELOW_ZERO, ABOVE_ZERO = ZERO.complement(), Domain(INT_MIN, -1), Domain(1, INT_MAX)
RELATIONS = {"eq": ZERO, "ne": NOT_ZERO, "le": AT_MOST_ZERO, "lt": BELOW_ZERO}

_TOKEN = re.compile(r'"(?:\\.|[^"\\])*"|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|\w+|\.\.|::|\S')


class Call(NamedTuple):
    name: str
    arguments: list[Any]


class _Output(NamedTuple):
    name: str
    sums: list[Sum]
    axes: list[Domain]  # of an array
    is_boolean: bool


def _all_true(bits: list[Any]) -> tuple[Any, Domain]:
    return sum(bits) - len(bits), ZERO


def _compared(domain: Domain, a: Any, b: Any) -> tuple[Any, Domain]:
    return a - b, domain


def _linear(domain: Domain, factors: list[int], xs: list[Any], total: Any) -> tuple[Any, Domain]:
    return LinearExpr.weighted_sum(xs, factors) - total, domain


def _remainder(model: CpModel, a: Any, b: Any, c: Any) -> None:
    """CP-SAT needs a positive modulus, and the sign of that makes no difference in MiniZinc."""
    ends = [b] if isinstance(b, int) else [b.domain.min(), b.domain.max()]
    modulus = b if min(ends) > 0 else model.new_int_var(0, max(map(abs, ends)), "")
    if modulus is not b:
        model.add_abs_equality(modulus, b)
    model.add_modulo_equality(c, a, modulus)


# By name: the number of arguments, and from those the sum and its domain. One more argument says
# whether it holds.
CONDITIONS: dict[str, tuple[int, Callable[..., tuple[Any, Domain]]]] = {
    **{
        f"{kind}_{form}{name}": (arity, partial(condition, domain))
        for kind in ("int", "bool")
        for form, arity, condition in (("", 2, _compared), ("lin_", 3, _linear))
        for name, domain in RELATIONS.items()
    },
    "bool2int": (2, partial(_compared, ZERO)),
    "bool_not": (2, partial(_compared, NOT_ZERO)),
    "bool_xor": (2, partial(_compared, NOT_ZERO)),
    "bool_and": (2, lambda a, b: _all_true([a, b])),
    "bool_or": (2, lambda a, b: (a + b, ABOVE_ZERO)),
    "array_bool_and": (1, _all_true),
    "array_bool_or": (1, lambda bits: (sum(bits), ABOVE_ZERO)),
    "array_bool_xor": (
        1,
        lambda bits: (sum(bits), Domain.from_values([*range(1, len(bits) + 1, 2)])),
    ),
    "bool_clause": (2, lambda true, false: (sum(true) + len(false) - sum(false), ABOVE_ZERO)),
    "int_plus": (3, lambda a, b, c: (a + b - c, ZERO)),
    "set_in": (2, lambda x, domain: (x, domain)),
}
FUNCTIONS: dict[str, Callable[..., object]] = {
    "fzn_all_different_int": lambda model, xs: model.add_all_different(xs),
    "int_abs": lambda model, a, b: model.add_abs_equality(b, a),
    "int_times": lambda model, a, b, c: model.add_multiplication_equality(c, [a, b]),
    "int_div": lambda model, a, b, c: model.add_division_equality(c, a, b),
    "int_mod": _remainder,
    "int_max": lambda model, a, b, c: model.add_max_equality(c, [a, b]),
    "int_min": lambda model, a, b, c: model.add_min_equality(c, [a, b]),
    "array_int_maximum": lambda model, most, xs: model.add_max_equality(most, xs),
    "array_int_minimum": lambda model, least, xs: model.add_min_equality(least, xs),
    **{
        f"array_{kind}_element": lambda model, i, xs, x: model.add_element(i - 1, xs, x)
        for kind in ("int", "bool", "var_int", "var_bool")
    },
}


def read_flatzinc(text: str, output_of: Callable[[str], str] | None = None) -> Captured:
    """Raises NotAModel. `output_of` gives what its output item prints for a solution in .dzn form.

    Without such an item, MiniZinc prints each output variable under its name.
    """
    stopwatch, reader = Clock(None), _Reader()
    for line in text.splitlines():
        if line.strip() and not line.startswith(("predicate", "%")):
            reader.read_item(line)
    seconds, outputs = stopwatch.lap(), reader.outputs
    names = {f"{each.name} {k}": s for each in outputs for k, s in enumerate(each.sums)}
    if output_of:
        printed, shape = places_in(output_of(_with_marks(outputs)), list(names.values()))
    elif len(outputs) == 1 and outputs[0].axes:
        printed, shape = names, tuple(axis.size() for axis in outputs[0].axes)
    else:
        printed, shape = names, (len(names),)
    read, strategies = [each.sums for each in outputs], reader.strategies
    return Captured(
        reader.model, printed, shape, read, reader.arrays, {}, seconds, strategies, names
    )


def _with_marks(outputs: list[_Output]) -> str:
    marks, lines = map(mark, count()), []
    for name, sums, axes, is_boolean in outputs:
        values = ["true" if is_boolean else str(number) for number in islice(marks, len(sums))]
        ranges = "".join(f"{axis.min()}..{axis.max()}, " for axis in axes)
        value = f"array{len(axes)}d({ranges}[{', '.join(values)}])" if axes else values[0]
        lines.append(f"{name} = {value};\n")
    return "".join(lines) + "----------\n"


class _Reader:
    def __init__(self) -> None:
        self.model, self.strategies = CpModel(), list[Strategy]()
        self.names: dict[str, Any] = {"true": 1, "false": 0}
        self.outputs: list[_Output] = []
        self.arrays: list[list[Sum]] = []

    def read_item(self, line: str) -> None:
        """MiniZinc writes each on a line of its own."""
        self._tokens = deque(_TOKEN.findall(line))
        if self._takes("constraint"):
            self._post(*self._expression())
        elif self._takes("solve"):
            for annotation in self._annotations():
                self._follow(annotation)
            if (goal := self._tokens.popleft()) != "satisfy":
                getattr(self.model, goal)(self._expression())
        else:
            self._declare(line)

    def _declare(self, line: str) -> None:
        kind = line.partition(":")[0]
        if re.search(r"\bfloat\b|\d\.\d|var set", kind):
            raise NotAModel("it has real numbers or set variables, which CP-SAT lacks")
        is_a_variable = self._takes("var")
        domain: Any = self._expression() if is_a_variable else None
        while not self._takes(":"):
            self._tokens.popleft()
        name, annotations = self._tokens.popleft(), self._annotations()
        value: Any = self._expression() if self._takes("=") else None
        if is_a_variable:
            variable = self.model.new_int_var_from_domain(TYPES.get(str(domain)) or domain, name)
            if value is not None:
                self.model.add(variable == value)
            self.names[name] = variable
        else:
            self.names[name] = value
            self.arrays += [list(map(sum_of, value))] if "var" in kind else []
        for annotation in annotations:
            if annotation == "output_var":
                self.outputs.append(_Output(name, [sum_of(self.names[name])], [], "bool" in kind))
            elif isinstance(annotation, Call) and annotation.name == "output_array" and value:
                sums, axes = list(map(sum_of, value)), annotation.arguments[0]
                self.outputs.append(_Output(name, sums, axes, "bool" in kind))

    def _post(self, name: str, arguments: list[Any]) -> None:
        model, plain = self.model, name.removesuffix("_reif").removesuffix("_imp")
        if name in FUNCTIONS:
            FUNCTIONS[name](model, *arguments)
            return
        if plain not in CONDITIONS:
            raise NotAModel(f"it needs {name}, which cannot be translated for CP-SAT")
        arity, condition = CONDITIONS[plain]
        total, domain = condition(*arguments[:arity])
        total, holds = LinearExpr.constant(0) + total, [*arguments[arity:], 1][0]
        ways = [(domain, 1)] if name.endswith("_imp") else [(domain, 1), (domain.complement(), 0)]
        for where, truth in ways:
            if not isinstance(holds, int):
                literal = holds if truth else ~holds
                model.add_linear_expression_in_domain(total, where).only_enforce_if(literal)
            elif holds == truth:
                model.add_linear_expression_in_domain(total, where)

    def _follow(self, annotation: Any) -> None:
        name, arguments = annotation if isinstance(annotation, Call) else (annotation, [])
        if name == "seq_search":
            for part in arguments[0]:
                self._follow(part)
        elif name in ("int_search", "bool_search"):
            items, variable_choice, value_choice = arguments[:3]
            sums = tuple(total for total in map(sum_of, items) if total.terms)
            self.strategies.append(Strategy(sums, str(variable_choice), str(value_choice)))

    def _takes(self, token: str) -> bool:
        is_next = self._tokens[0] == token
        if is_next:
            self._tokens.popleft()
        return is_next

    def _annotations(self) -> list[Any]:
        found = []
        while self._takes("::"):
            found.append(self._expression())
        return found

    def _expression(self) -> Any:
        """A number, a variable, a list, a domain, a call, or a word that names nothing."""
        token = self._tokens.popleft()
        if token == "[":
            return self._items("]")
        if token == "{":
            return Domain.from_values(self._items("}"))
        if re.fullmatch(r"-?\d+", token):
            number = int(token)
            return Domain(number, int(self._tokens.popleft())) if self._takes("..") else number
        return Call(token, self._items(")")) if self._takes("(") else self.names.get(token, token)

    def _items(self, closing: str) -> list[Any]:
        items = []
        while not self._takes(closing):
            items.append(self._expression())
            self._takes(",")
        return items
