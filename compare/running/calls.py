"""Runs in the worker: loads and calls a user's function, or starts their program."""

import dis
import inspect
import os
import pickle
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from math import factorial
from pathlib import Path
from types import ModuleType
from typing import Any

from ...models.errors import located, unknown
from ...models.puzzle import Puzzle
from ...solvers.outcome import LISTING_LIMIT
from ...solvers.parallel.serializing import installed
from ..reading.found import Unreadable
from ..reading.objects import plain, read_object
from ..reading.text import unicode
from .errors import MODEL, ONE, TargetError
from .serve import kill_descendants

_target: list[Callable[[int], Any]] = []  # one for the life of the process, state and all
_file: list[str] = []


@dataclass
class Called:
    seconds: float = 0.0
    value: Any = None
    declined: str | None = None
    crash: str | None = None
    unreadable: str | None = None
    endless: bool = False
    out_of_memory: bool = False
    one_list: bool = False
    check_seconds: float | None = None


def warm_up(task: str) -> None:
    """Import, off the clock and before the user's folder can shadow a module."""
    if task == MODEL:
        import_module("...solvers.backends.cpsat.equivalence", __package__)


def load_object(pickled: bytes) -> None:
    _target[:] = [pickle.loads(pickled)]
    _file[:] = [getattr(getattr(_target[0], "__code__", None), "co_filename", "")]


def load_named(path: Path, name: str) -> None:
    file = str(path.resolve())
    sys.path.insert(0, str(Path(file).parent))
    sys.dont_write_bytecode = True
    sys.argv[:] = [file]
    module = ModuleType(path.stem if path.stem not in sys.modules else "__target__")
    module.__file__, sys.modules[module.__name__] = file, module
    try:
        source = unicode(path.read_bytes()).replace("\xa0", " ")
        exec(compile(source, file, "exec"), vars(module))
    except BaseException as error:
        raise TargetError(f"cannot import {located(error, file)}") from None
    owner, _, member = name.rpartition(".")
    holder = getattr(module, owner, None) if owner else module
    function = getattr(holder, member, None)
    if not callable(function):
        raise TargetError(f"{path}: {unknown('function', name, _callables(module))}")
    if inspect.isclass(holder):
        function = _method(holder, member)
    else:
        try:
            inspect.signature(function).bind(1)
        except TypeError:
            raise TargetError(f"{path}: {name} must take the size n as its one argument") from None
        except ValueError:
            pass  # it does not say what it takes
    _target[:], _file[:] = [function], [file]


def _callables(module: ModuleType) -> Iterator[str]:
    for name, item in vars(module).items():
        if getattr(item, "__module__", None) == module.__name__ and callable(item):
            members = [m for m in vars(item) if m[0] != "_"] if inspect.isclass(item) else None
            yield from [name] if members is None else [f"{name}.{member}" for member in members]


def _method(holder: type, member: str) -> Callable[[int], Any]:
    """A new instance for each size, which gets n if its constructor or its method wants it."""

    def takes(function: Any, *arguments: int) -> bool:
        with suppress(TypeError):
            return bool(inspect.signature(function).bind(*arguments))
        return False

    def call(n: int) -> Any:
        if isinstance(inspect.getattr_static(holder, member), staticmethod | classmethod):
            return getattr(holder, member)(n)
        sized = bool(inspect.signature(holder).parameters) and takes(holder, n)
        method = getattr(holder(n) if sized else holder(), member)
        return method() if sized and takes(method) else method(n)

    return call


def call_function(puzzle: Puzzle, task: str, time_limit: float) -> Called:
    called, start = Called(), time.perf_counter()
    try:
        returned = _target[0](puzzle.n)
        if isinstance(returned, Iterator) and task != MODEL:
            returned, called.endless = _drawn_from(returned, puzzle, task)
        called.seconds = time.perf_counter() - start
        if task != MODEL:
            if isinstance(returned, list):
                lists = [id(item) for item in returned if isinstance(item, list | dict)]
                called.one_list = len(set(lists)) < len(lists)
            called.value = plain(returned)
    except BaseException as error:
        called.seconds = time.perf_counter() - start
        if _declines(error):
            called.declined = str(error) or type(error).__name__
        elif isinstance(error, MemoryError):
            called.out_of_memory = True
        else:
            frames = [f.filename for f in traceback.extract_tb(error.__traceback__)]
            own = [file for file in frames if not installed(file) and file != __file__]
            called.crash = located(error, own[-1] if own else _file[0])
        return called
    if task == MODEL:
        _compare(called, puzzle, returned, time_limit)
    return called


def _compare(called: Called, puzzle: Puzzle, returned: Any, time_limit: float) -> None:
    from ...solvers.backends.cpsat.equivalence import NotAModel, compare_model

    start = time.perf_counter()
    try:
        called.value = compare_model(puzzle, returned, max(time_limit - called.seconds, 0.01))
    except NotAModel as error:
        called.unreadable = str(error)
    called.check_seconds = time.perf_counter() - start


def _declines(error: BaseException) -> bool:
    """Only a `raise` statement in the user's own code declines; int("x") there is a crash."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    if not frame or not isinstance(error, ValueError | NotImplementedError):
        return False
    code = frame.tb_frame.f_code
    ours = str(frame.tb_frame.f_globals.get("__name__")).startswith("magicqueens.")
    own = code.co_filename == _file[0] or not (installed(code.co_filename) or ours)
    return own and dis.opname[code.co_code[frame.tb_lasti]] == "RAISE_VARARGS"


def _drawn_from(items: Iterator[Any], puzzle: Puzzle, task: str) -> tuple[list[Any], bool]:
    """What a generator yields, each item as it was at the time, and whether it was cut off."""
    most = min(LISTING_LIMIT // puzzle.size, 1000 + 10 * factorial(min(puzzle.size, 12)))
    taken = []
    for item in items:
        taken.append(plain(item))
        if task == ONE and len(taken) == 1:  # a whole board, rather than its first row?
            with suppress(Unreadable):
                boards = read_object(puzzle.type, taken, puzzle.n).boards
                if boards and boards[0].n == puzzle.n and len(set(boards[0].cells or ())) > 2:
                    break
        if len(taken) > max(most, puzzle.size):
            return taken, True
    return taken, False


def run_program(
    command: list[str], stdin: str, folder: Path | None, environment: dict[str, str]
) -> tuple[int, float]:
    """Its exit status and its time. What it prints goes where the worker's output goes."""
    start = time.perf_counter()
    try:
        done = subprocess.run(
            command, input=stdin.encode(), cwd=folder, env=os.environ | environment
        )
    except OSError as error:
        raise TargetError(f"cannot run {command[0]}: {error.strerror}") from None
    seconds = time.perf_counter() - start
    kill_descendants(os.getpid())
    return done.returncode, seconds
