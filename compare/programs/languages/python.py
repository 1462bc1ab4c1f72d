"""Python, in a file or a notebook. Its own parser stands in for the patterns of the table."""

import ast
import collections
import json
import re
import sys
import typing
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..errors import TargetError
from .braces import Function
from .language import Build, Language, Source

# What LeetCode imports for a solution, and what a notebook has without an import.
_MODULES = ("bisect", "collections", "copy", "functools", "heapq", "itertools", "math", "random")
_ITERATORS = ("combinations", "permutations", "product")
_SUPPLIED = {
    **{name: f"import {name}" for name in _MODULES},
    **{name: f"from typing import {name}" for name in typing.__all__},
    **{name: f"from collections import {name}" for name in collections.__all__},
    **{name: f"from functools import {name}" for name in ("cache", "lru_cache", "reduce")},
    **{name: f"from itertools import {name}" for name in _ITERATORS},
    "deepcopy": "from copy import deepcopy",
    "inf": "from math import inf",
}  # fmt: skip
_DISPLAY = """
def _magicqueens_display(*values, print=print):
    for value in values:
        if value is not None:
            print(value)
display = _magicqueens_display"""
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


@dataclass(frozen=True, eq=False, kw_only=True)
class Python(Language):
    tools: Sequence[str] = (sys.executable,)

    def has_main(self, source: Source) -> bool:
        """Whether it does anything but define names. One that cannot be parsed is run to say so."""
        tree = _parsed(source.text)
        return tree is None or not all(map(_is_inert, tree.body))

    def functions(self, source: Source) -> Iterator[Function]:
        tree = _parsed(source.text) or ast.Module([], [])
        uses = _uses(tree)

        def described(node: ast.FunctionDef, owner: str = "", sized: bool = False) -> Function:
            is_called = uses[node.name] > _uses(node)[node.name]
            function = Function(node.name, owner, is_called, owner_takes_n=sized)
            return replace(function, may_return_a_model=_may_return_a_model(node))

        for node in tree.body:
            if isinstance(node, ast.FunctionDef) and _takes_one(node):
                yield described(node)
            elif isinstance(node, ast.ClassDef):
                methods = [item for item in node.body if isinstance(item, ast.FunctionDef)]
                sized = any(method.name == "__init__" and _takes_one(method) for method in methods)
                for method in methods:
                    takes_none = sized and not _needed(method)
                    if (takes_none or _takes_one(method)) and not method.name.startswith("_"):
                        yield described(method, node.name, takes_none)

    def values(self, build: Build) -> dict[str, str]:
        values, own = super().values(build), (build.source, *build.helpers)
        seeds_numpy = any("numpy" in each.code for each in own)
        prelude = self.prelude(build.source, is_called=False)
        return values | {"settings": repr((values["file"], values["folder"], prelude, seeds_numpy))}

    def mended(self, source: Source) -> Source:
        lacking = _lacking(source) if _is_from_leetcode(source) else []
        note = f"{source.path} does not import {', '.join(lacking)}, so that is done for it"
        return replace(source, notes=(*source.notes, note)) if lacking else source

    def prelude(self, source: Source, is_called: bool) -> str:
        """Imports of the names that a LeetCode solution or a bare function uses and lacks."""
        is_supplied = is_called or _is_from_leetcode(source)
        return "\n".join(_SUPPLIED[name] for name in _lacking(source)) if is_supplied else ""


class Notebook(Python):
    """Its code cells are run in order, and each shows the value of its last expression."""

    def mended(self, source: Source) -> Source:
        try:
            cells = json.loads(source.text)["cells"]
            texts = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
        except (ValueError, KeyError, TypeError):
            raise TargetError(f"{source.path} is not a Jupyter notebook of format 4") from None
        return replace(source, text="\n".join(map(_as_script, texts)) + "\n")

    def prelude(self, source: Source, is_called: bool) -> str:
        return f"{_DISPLAY}\n{super().prelude(source, is_called)}"


def _is_from_leetcode(source: Source) -> bool:
    return bool(re.search(r"\bclass\s+Solution\b", source.code))


def _lacking(source: Source) -> list[str]:
    """The names that could be supplied, of those that it reads and nowhere binds."""
    read, bound = set(), set()
    for node in ast.walk(_parsed(source.text) or ast.Module([], [])):
        if isinstance(node, ast.Name):
            (read if isinstance(node.ctx, ast.Load) else bound).add(node.id)
        elif isinstance(node, ast.alias):
            bound.add(node.asname or node.name)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            bound.add(node.name)
    return sorted((read - bound).intersection(_SUPPLIED))


def _as_script(cell: str) -> str:
    cell = re.sub(r"(?m)^(\s*)%time(?:it)? +", r"\1", cell)
    cell = re.sub(
        r"(?m)^([ \t]*)(?:(?:%%?|!)[a-z]|pip install ).*", r"\1", cell
    )  # IPython's own commands
    tree = _parsed(cell)
    last = tree.body[-1] if tree and tree.body else None
    if not isinstance(last, ast.Expr) or last.col_offset or cell.rstrip().endswith(";"):
        return cell
    if isinstance(last.value, ast.Constant):  # a docstring
        return cell
    before = cell.split("\n")[: last.lineno - 1]
    return "\n".join([*before, f"_magicqueens_display(({ast.get_source_segment(cell, last)}))"])


def _parsed(text: str) -> ast.Module | None:
    with suppress(SyntaxError, ValueError, RecursionError):
        return ast.parse(text)
    return None


def _is_inert(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return not any(isinstance(part, ast.Call) for part in ast.walk(node))
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, _DEFINITIONS)


def _uses(tree: ast.AST) -> collections.Counter[str]:
    """How often each name or attribute is read."""
    names = (getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(tree))
    return collections.Counter(filter(None, names))


def _may_return_a_model(function: ast.FunctionDef) -> bool:
    """With its variables, and unsolved."""
    returned = [node.value for node in ast.walk(function) if isinstance(node, ast.Return)]
    solves = any(name.lower().startswith(("solve", "search")) for name in _uses(function))
    makes_one = any(name.endswith("Model") for name in _uses(function))
    return makes_one and not solves and any(isinstance(value, ast.Tuple) for value in returned)


def _parameters(function: ast.FunctionDef) -> list[str]:
    return [each.arg for each in function.args.args if each.arg not in ("self", "cls")]


def _needed(function: ast.FunctionDef) -> int:
    return len(_parameters(function)) - len(function.args.defaults)


def _takes_one(function: ast.FunctionDef) -> bool:
    return bool(_parameters(function)) and _needed(function) <= 1
