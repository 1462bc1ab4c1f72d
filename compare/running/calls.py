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
from dataclasses import replace
from importlib import import_module
from math import factorial
from pathlib import Path
from types import ModuleType
from typing import Any

from ...models.errors import located, unknown
from ...models.puzzle import Puzzle
from ...solvers.jobs import Goal
from ...solvers.outcome import LISTING_LIMIT, Outcome, Status, Transcript
from ...solvers.parallel.serializing import installed
from ..reading.found import Unreadable
from ..reading.objects import plain, read_object
from ..reading.text import unicode
from .errors import TargetError
from .serve import kill_descendants

# A generator is cut off after ten times as many items as there are orders of its first cells.
SPARE_ITEMS, SPARE_FACTOR, ORDERED_CELLS = 1000, 10, 12


class _Loaded:
    """One function for the life of the process, state and all."""

    function: Callable[[int], Any]
    file: str


_loaded = _Loaded()


def warm_up(goal: Goal) -> None:
    """Import, off the clock and before the user's folder can shadow a module."""
    if goal is Goal.MODEL:
        import_module("...solvers.backends.cpsat.user_models", __package__)


def load_object(pickled: bytes) -> None:
    _loaded.function = pickle.loads(pickled)
    _loaded.file = getattr(getattr(_loaded.function, "__code__", None), "co_filename", "")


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
    _loaded.function, _loaded.file = function, file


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


def call_function(puzzle: Puzzle, goal: Goal) -> tuple[Outcome, Any]:
    """How the call ended, and what it returned as plain data. Its boards are still to be read."""
    start, endless = time.perf_counter(), False
    try:
        returned = _loaded.function(puzzle.n)
        if isinstance(returned, Iterator) and goal is not Goal.MODEL:
            returned, endless = _drawn_from(returned, puzzle, goal)
        seconds = time.perf_counter() - start
        value = None if goal is Goal.MODEL else plain(returned)
    except BaseException as error:
        return _raised(error, goal, time.perf_counter() - start), None
    if goal is Goal.MODEL:
        return replace(_model_outcome(returned, puzzle), build_seconds=seconds), None
    transcript = Transcript(one_list=_holds_one_list_twice(returned))
    outcome = Outcome(Status.COMPLETE, solve_seconds=seconds, transcript=transcript)
    if endless:
        outcome = replace(outcome, status=Status.STOPPED, reason="stopped at the limit on boards")
    return outcome, value


def _raised(error: BaseException, goal: Goal, seconds: float) -> Outcome:
    if _declines(error):
        return Outcome(Status.DECLINED, str(error) or type(error).__name__)
    if isinstance(error, MemoryError):
        outcome = Outcome(Status.STOPPED, "stopped at the limit of the memory")
    else:
        files = [frame.filename for frame in traceback.extract_tb(error.__traceback__)]
        own = [file for file in files if not installed(file) and file != __file__]
        outcome = Outcome(Status.CRASHED, located(error, own[-1] if own else _loaded.file))
    if goal is Goal.MODEL:
        return replace(outcome, build_seconds=seconds)
    return replace(outcome, solve_seconds=seconds)


def _model_outcome(returned: Any, puzzle: Puzzle) -> Outcome:
    from ...solvers.backends.cpsat.user_models import NotAModel, read_model

    try:
        return Outcome(Status.COMPLETE, model=read_model(returned, puzzle))
    except NotAModel as error:
        return Outcome(Status.UNREADABLE, str(error))


def _holds_one_list_twice(returned: Any) -> bool:
    items = returned if isinstance(returned, list) else []
    lists = [id(item) for item in items if isinstance(item, list | dict)]
    return len(set(lists)) < len(lists)


def _declines(error: BaseException) -> bool:
    """Only a `raise` statement in the user's own code declines; int("x") there is a crash."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    if not frame or not isinstance(error, ValueError | NotImplementedError):
        return False
    code = frame.tb_frame.f_code
    ours = str(frame.tb_frame.f_globals.get("__name__")).startswith("magicqueens.")
    own = code.co_filename == _loaded.file or not (installed(code.co_filename) or ours)
    return own and dis.opname[code.co_code[frame.tb_lasti]] == "RAISE_VARARGS"


def _drawn_from(items: Iterator[Any], puzzle: Puzzle, goal: Goal) -> tuple[list[Any], bool]:
    """What a generator yields, each item as it was at the time, and whether it was cut off."""
    plausible = SPARE_ITEMS + SPARE_FACTOR * factorial(min(puzzle.size, ORDERED_CELLS))
    most = min(LISTING_LIMIT // puzzle.size, plausible)
    taken = []
    for item in items:
        taken.append(plain(item))
        if goal is Goal.ONE and len(taken) == 1:  # a whole board, rather than its first row?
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
