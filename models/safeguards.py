"""What users' functions are run under, so that a slip in one is refused and changes no count."""

import ast
import inspect
import linecache
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, lru_cache, partial
from io import IOBase
from itertools import islice, pairwise
from types import CodeType, FrameType, FunctionType
from typing import Any

import numpy as np

from .errors import BadInput, defined_at
from .terms import Model, Variables

REFUSAL = (
    "a condition on variables is taken for True or False here, so part of it would be lost. "
    "For `and`, call model.add once for each part. For `or` and `not`, use Boolean variables with "
    "only_enforce_if, or require(). To ask whether two are the same variable, write `is`"
)
LOOKUPS = ("index", "remove", "get")  # methods that compare, and give no truth value
ITEMS_LOOKED_AT = 20  # of a list or a dictionary, for iterators

Span = tuple[tuple[int, int], tuple[int, int]]  # its first and its last (line, column)

_is_strict = ContextVar("is_strict", default=False)
_NOTHING = object()


# The array of variables


def for_a_user(x: Variables) -> Variables:
    """A copy, so that no change reaches another rule. OR-Tools takes it as it takes a list."""
    return x.copy().view(VariableArray)


class VariableArray(np.ndarray):
    """`add_element`, `add_inverse` and the tables ask `if not variables`, which NumPy refuses."""

    @property
    def __array_priority__(self) -> float:
        """Above that of a plain array, so that np.concatenate gives one of these too."""
        return 1.0

    def __bool__(self) -> bool:
        return self.size > 0 if self.dtype == object else super().__bool__()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Without this, `x.sum()` would be an array of no dimensions, and no expression."""
        return array[()] if array.ndim == 0 else array.view(VariableArray)

    @property
    def flat(self) -> Any:  # pyright: ignore[reportIncompatibleMethodOverride]
        return _Flat(super().flat)


class _Flat:
    """NumPy's flat iterator as a sequence, which is what those constraints insist on."""

    def __init__(self, cells: Any) -> None:
        self._cells = cells

    def __len__(self) -> int:
        return len(self._cells)

    def __getitem__(self, index: Any) -> Any:
        return self._cells[index]

    def __setitem__(self, index: Any, value: Any) -> None:
        self._cells[index] = value

    def __iter__(self) -> Any:
        return self._cells

    def __next__(self) -> Any:
        return next(self._cells)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._cells, name)


# Conditions that are taken for True or False


@contextmanager
def strict_conditions() -> Iterator[None]:
    """In this thread, refuse a condition on variables that Python takes for True or False.

    OR-Tools refuses that for `a < b`. But it lets `a == b` and `a != b` say whether the two are the
    same variable, so that `cell in cells` works. `model.add(a != b and c)` would then post `c`
    alone. It passes only where the source shows such a test: after `if`, or in a list's search.
    """
    _install()
    token = _is_strict.set(True)
    try:
        yield
    finally:
        _is_strict.reset(token)


@cache
def _install() -> None:
    from ortools.sat.python.cp_model import BoundedLinearExpression

    lenient = inspect.unwrap(BoundedLinearExpression.__bool__)

    def strict(condition: Any) -> bool:
        truth, frame = lenient(condition), inspect.currentframe()
        if _is_strict.get() and frame and frame.f_back:
            if not _asks_for_sameness(frame.f_back, has_an_offset=condition.offset != 0):
                raise BadInput(REFUSAL)
        return truth

    strict.__wrapped__ = lenient  # pyright: ignore[reportFunctionMemberAccess]
    BoundedLinearExpression.__bool__ = strict  # pyright: ignore[reportAttributeAccessIssue]


def _asks_for_sameness(frame: FrameType, has_an_offset: bool) -> bool:
    place = inspect.getframeinfo(frame, context=0).positions
    if place is None or None in place:
        return False
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    span: Any = (place.lineno, place.col_offset), (place.end_lineno, place.end_col_offset)
    return _is_such_a_place(source, span, has_an_offset)


@lru_cache(maxsize=256)
def _is_such_a_place(source: str, span: Span, has_an_offset: bool) -> bool:
    try:
        innermost, *outer = nodes = _nodes_around(ast.parse(source), span)
    except SyntaxError:
        return False
    if isinstance(innermost, ast.Subscript) or _method(innermost) in LOOKUPS:
        return True
    if _searches_a_list(innermost):
        return _is_a_test(nodes) or not any(map(_is_posting, outer))
    return _is_a_test(nodes) and not has_an_offset  # `if a != b + 2` must be about their values


def _is_a_test(nodes: list[ast.AST]) -> bool:
    # Python 3.11 gives the place of the whole statement or comprehension for its test.
    if hasattr(nodes[0], "test") or hasattr(nodes[0], "generators"):
        return True
    return any(
        inner is getattr(node, "test", None) or inner in getattr(node, "ifs", ())
        for inner, node in pairwise(nodes)
    )


def _nodes_around(node: ast.AST, span: Span) -> list[ast.AST]:
    """From the innermost outwards, and ending with this one."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt | ast.expr):
            end = (child.end_lineno or 0, child.end_col_offset or 0)
            if (child.lineno, child.col_offset) <= span[0] and span[1] <= end:
                return [*_nodes_around(child, span), node]
        elif len(inside := _nodes_around(child, span)) > 1:  # a part without a place of its own
            return [*inside, node]
    return [node]


def _searches_a_list(node: ast.AST) -> bool:
    if isinstance(node, ast.Compare):
        return all(isinstance(operator, ast.In | ast.NotIn) for operator in node.ops)
    return _method(node) == "count"


def _is_posting(node: ast.AST) -> bool:
    return (_method(node) or "").lower().startswith(("add", "only"))


def _method(node: ast.AST) -> str | None:
    return getattr(node.func, "attr", None) if isinstance(node, ast.Call) else None


# Iterators. A rule that loops over a `zip` that was made outside it finds that empty in every call
# but the first, and then allows every board.


def posts_alike(post: Callable[[Model, Variables], None], x: Variables) -> bool:
    """Whether it posts as much the second time, each in a new model with cells like those of `x`.

    Only the amount counts, since names may come from a counter and the order from a set.
    """
    from ortools.sat.python.cp_model import CpModel

    def amount() -> int:
        model = CpModel()
        cells = [model.new_int_var_from_domain(cell.domain, "") for cell in x.flat]
        post(model, np.array(cells, dtype=object).reshape(x.shape))
        model.remove_all_names()
        return str(model.proto).count("\n")  # there is a line for each number

    return amount() == amount()


def empty_iterator_of(function: Callable[..., Any]) -> str | None:
    """The name of one that it refers to. An endless one, say of names, loses an item.

    This shows what a second call cannot: an iterator that was empty before the first, and one that
    a plain half used up on a valid board, of which it says True both times.
    """
    if not isinstance(function, FunctionType | partial):
        return None
    empty = (name for name, each in _iterators_of(function) if next(each, _NOTHING) is _NOTHING)
    return next(empty, None)


@lru_cache(maxsize=256)
def _iterators_of(function: Callable[..., Any]) -> list[tuple[str, Iterator[Any]]]:
    """With those of the functions of its file that it refers to."""
    file, _ = defined_at(function)
    found, seen = [], set()
    waiting: list[tuple[str, Any]] = [("", function)]
    while waiting:
        name, thing = waiting.pop()
        if id(thing) in seen:
            continue
        seen.add(id(thing))
        if isinstance(thing, Iterator) and not isinstance(thing, IOBase):
            found.append((name, thing))
        elif isinstance(thing, list | tuple | dict):
            items = thing.values() if isinstance(thing, dict) else thing
            waiting += [(name, item) for item in islice(items, ITEMS_LOOKED_AT)]
        elif isinstance(thing, partial):
            waiting += [("an argument", each) for each in (thing.func, *thing.args)]
            waiting += thing.keywords.items()
        elif isinstance(thing, FunctionType) and thing.__code__.co_filename == file:
            waiting += _outer_variables(thing)
    return found


def _outer_variables(function: FunctionType) -> Iterator[tuple[str, Any]]:
    """Its defaults, and what it takes from the enclosing function or from its module."""
    for parameter in inspect.signature(function).parameters.values():
        yield parameter.name, parameter.default
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
        with suppress(ValueError):  # it has no value yet
            yield name, cell.cell_contents
    for name in _names_in(function.__code__):
        yield name, function.__globals__.get(name)


def _names_in(code: CodeType) -> list[str]:
    """With those of its comprehensions and lambdas, which `inspect.getclosurevars` would miss."""
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names_in(each))]
