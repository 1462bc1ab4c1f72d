"""Refuses a condition on variables that Python is about to take for True or False.

OR-Tools refuses that for `a < b`. But it lets `a == b` and `a != b` say whether the two are the
same variable, so that `cell in cells` works. `model.add(a != b and c)` would then post `c` alone.
We let it pass only where the source shows such a test: after `if`, or as the search of a list.
"""

import ast
import inspect
import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from itertools import pairwise
from types import FrameType
from typing import Any

from .errors import BadInput

REFUSAL = (
    "a condition on variables is taken for True or False here, so part of it would be lost. "
    "For `and`, call model.add once for each part. For `or` and `not`, use Boolean variables with "
    "only_enforce_if, or require(). To ask whether two are the same variable, write `is`"
)
LOOKUPS = ("index", "remove", "get")  # methods that compare, and give no truth value

Span = tuple[tuple[int, int], tuple[int, int]]  # its first and its last (line, column)

_is_strict = ContextVar("is_strict", default=False)


@contextmanager
def strict_conditions() -> Iterator[None]:
    """For this thread, while it runs a user's function on variables."""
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
