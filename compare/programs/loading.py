"""Runs in the child process: loads a user's Python function, once for the life of the process."""

import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from ...models.errors import BadInput, unknown
from ...solvers.job import Task
from ..inputs.python_files import run_as
from .errors import TargetError


class Loaded:
    function: Callable[..., Any]
    file: str


loaded = Loaded()


def load_object(function: Callable[..., Any]) -> None:
    loaded.function = function
    loaded.file = getattr(getattr(loaded.function, "__code__", None), "co_filename", "")


def load_named(path: Path, file: str, text: str, prelude: str, name: str, task: Task) -> None:
    """`path` is as the user gave it, `file` is absolute, and `text` is its content as Python.

    The `prelude` is run before it.
    """
    module = ModuleType(path.stem if path.stem not in sys.modules else "__target__")
    exec(prelude, vars(module))
    sys.dont_write_bytecode = True
    sys.argv[:] = [file]
    try:
        run_as(module, text, file)
    except BadInput as error:
        raise TargetError(f"cannot import {error}") from None
    owner, _, member = name.rpartition(".")
    holder = getattr(module, owner, None) if owner else module
    function = getattr(holder, member, None)
    if not callable(function):
        raise TargetError(f"{path}: {unknown('function', name, _callables(module))}")
    if inspect.isclass(holder):
        function = _method(holder, member)
    elif not task.takes_a_board and takes(function, 1) is False:
        hint = "; if it takes a board and n, give --task complete" if takes(function, 2) else ""
        raise TargetError(f"{path}: {name} must take the size n as its one argument{hint}")
    loaded.function, loaded.file = function, file


def takes(function: Any, count: int) -> bool | None:
    """Whether it can be called with so many arguments. None if it does not say."""
    with suppress(ValueError):
        try:
            return inspect.signature(function).bind(*range(count)) is not None
        except TypeError:
            return False
    return None


def _callables(module: ModuleType) -> Iterator[str]:
    for name, item in vars(module).items():
        if getattr(item, "__module__", None) == module.__name__ and callable(item):
            members = [m for m in vars(item) if m[0] != "_"] if inspect.isclass(item) else None
            yield from [name] if members is None else [f"{name}.{member}" for member in members]


def _method(holder: type, member: str) -> Callable[..., Any]:
    """A new instance for each call. Its constructor or its method gets the argument."""
    if isinstance(inspect.getattr_static(holder, member), staticmethod | classmethod):
        return getattr(holder, member)

    def call(argument: Any) -> Any:
        is_made_with_it = bool(inspect.signature(holder).parameters) and takes(holder, 1)
        method = getattr(holder(argument) if is_made_with_it else holder(), member)
        return method() if is_made_with_it and takes(method, 0) else method(argument)

    return call
