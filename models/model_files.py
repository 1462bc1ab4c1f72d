"""The rules of a model file, as the file stands.

The hand algorithms, the counters and the published counts are for the files as they were released.
A digest of a file's code tells whether it has been edited, which takes no import of CP-SAT. The
rules of an edited file are trusted no more than a user's: they go by what they post.
"""

import ast
import hashlib
import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from symtable import SymbolTable, symtable
from types import ModuleType
from typing import Any

from .errors import blame, defined_at
from .rules import Rule


def rules_of(module: ModuleType, released: str, are_base: bool = False) -> tuple[Rule, ...]:
    """Every rule that it defines. `released` is the digest of the code that others restate."""
    rules = list(dict.fromkeys(each for each in vars(module).values() if isinstance(each, Rule)))
    if digest(ast.parse(inspect.getsource(module))) == released:
        return tuple(rules)
    edited = [_as_edited(rule, module, are_base) for rule in rules]
    return (*map(_refusing, _forgotten_functions(module)), *edited)


def _as_edited(rule: Rule, module: ModuleType, is_base: bool) -> Rule:
    """The plain half of a built-in rule restates it as it was released, and so must go."""
    plain_half = None if rule.builtin else rule.plain_half
    traits = {"builtin": False, "may_overflow": True, "is_base": is_base}
    return replace(rule, plain_half=plain_half, edited_in=module.__file__, **traits)


def digest(code: ast.AST) -> str:
    """Comments, docstrings and layout do not change it, and nor does the version of Python."""
    return hashlib.sha256(repr(_as_data(code)).encode()).hexdigest()[:16]


def _as_data(thing: Any) -> Any:
    if isinstance(thing, list):
        return [_as_data(item) for item in thing if not _is_a_docstring(item)]
    if not isinstance(thing, ast.AST):
        return thing
    fields = [(name, value) for name, value in ast.iter_fields(thing) if value not in (None, [])]
    return [type(thing).__name__, *((name, _as_data(value)) for name, value in fields)]


def _is_a_docstring(node: Any) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _forgotten_functions(module: ModuleType) -> list[Callable[..., Any]]:
    """Those that are no rules, and that no rule calls."""
    used = set(_globals_used(symtable(inspect.getsource(module), str(module.__file__), "exec")))
    return [
        function
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and name not in {*used, "variables"}
    ]


def _globals_used(scope: SymbolTable) -> Iterator[str]:
    symbols = scope.get_symbols()
    yield from (each.get_name() for each in symbols if each.is_global() and each.is_referenced())
    for inner in scope.get_children():
        yield from _globals_used(inner)


def _refusing(function: Callable[..., Any]) -> Rule:
    """A rule that says what to do once it is posted. An error on import would end any command."""

    def refuse(model: Any, x: Any) -> None:
        raise blame(
            function,
            f"the function {function.__name__} is never used. To make it a rule, write @rule "
            "above it, after `from ..rules import rule`; or else delete it",
        )

    return Rule(function.__name__, "", refuse, builtin=True, edited_in=defined_at(function)[0])
