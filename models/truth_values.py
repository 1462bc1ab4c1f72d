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
from types import FrameType
from typing import Any

from .errors import BadInput

REFUSAL = (
    "a condition on variables is taken for True or False here, so part of it would be lost. "
    "For `and`, call model.add once for each part. For `or` and `not`, use Boolean variables with "
    "only_enforce_if, or require(). To ask whether two are the same variable, write `is`"
)
SEARCHES_OF_A_LIST = ("index", "count", "remove")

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
            if _has_an_offset(condition) or not _is_a_test(frame.f_back):
                raise BadInput(REFUSAL)
        return truth

    strict.__wrapped__ = lenient  # pyright: ignore[reportFunctionMemberAccess]
    BoundedLinearExpression.__bool__ = strict  # pyright: ignore[reportAttributeAccessIssue]


def _has_an_offset(condition: Any) -> bool:
    """As in `a != b + 2`, which cannot be meant to ask whether the two are the same."""
    return condition.offset != 0


def _is_a_test(frame: FrameType) -> bool:
    place = inspect.getframeinfo(frame, context=0).positions
    if place is None or None in place:
        return False
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    span: Any = (place.lineno, place.col_offset), (place.end_lineno, place.end_col_offset)
    return _is_a_test_at(source, span)


@lru_cache(maxsize=256)
def _is_a_test_at(source: str, span: Span) -> bool:
    try:
        innermost, *outer = _nodes_around(ast.parse(source), span)
    except SyntaxError:
        return False
    # Python 3.11 gives the place of the whole statement or comprehension for its test.
    if hasattr(innermost, "test") or hasattr(innermost, "generators"):
        return True
    for inner, node in zip([innermost, *outer], outer):
        if inner is getattr(node, "test", None) or inner in getattr(node, "ifs", ()):
            return True
    return _searches_a_list(innermost) and not any(map(_is_posting, outer[:1]))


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
    return _method(node) in SEARCHES_OF_A_LIST


def _is_posting(node: ast.AST) -> bool:
    return _method(node) in ("add", "Add")


def _method(node: ast.AST) -> str | None:
    return getattr(node.func, "attr", None) if isinstance(node, ast.Call) else None
