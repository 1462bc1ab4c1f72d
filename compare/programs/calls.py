"""Runs in the worker: calls the function that has been loaded."""

import dis
import random
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import islice
from math import factorial
from typing import Any

import numpy as np

from ...models.errors import located
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.clock import Clock
from ...solvers.job import Task
from ...solvers.outcome import LISTING_LIMIT
from ...solvers.serializing import installed
from ..answers.boards import read_value
from ..answers.notations import notations_of
from ..answers.values import plain
from ..text.errors import Unreadable
from .board_forms import FORMS
from .endings import is_condition_on_the_size
from .loading import loaded, takes
from .outputs import Ending, Output

# A generator is cut off after ten times as many items as there are orders of its first cells.
SPARE_ITEMS, SPARE_FACTOR, ORDERED_CELLS = 1000, 10, 12
MODEL_CLASSES = ("ortools.sat.python.cp_model.CpModel", "cpmpy.model.Model")
GAVE_A_MODEL = "it returns a model and no answer; for that use --task model"
NO_ARRAY = "for shape 1, CPMpy makes a single variable and no array"
NO_ARRAY_ERRORS = (TypeError, AttributeError)
_DEFAULT_RNG = np.random.default_rng


def warm_up(goal: Task | None, seed: int) -> None:
    """Import, off the clock and before the user's folder can shadow a module."""
    if goal is Task.MODEL:
        import_module(".returned_model", __package__)
    _seed(seed)


def _seed(seed: int) -> np.random.SeedSequence:
    """Also for NumPy's generators that are made without a seed. Returns where theirs come from."""
    random.seed(seed)
    np.random.seed(seed)
    seeds = np.random.SeedSequence(seed)
    np.random.default_rng = partial(_generator, seeds)
    return seeds


def _generator(seeds: np.random.SeedSequence, seed: Any = None) -> np.random.Generator:
    return _DEFAULT_RNG(seeds.spawn(1)[0] if seed is None else seed)


def _random_state(seeds: np.random.SeedSequence) -> object:
    _, key, position, *_ = np.random.get_state(legacy=True)
    return random.getstate(), list(key), position, seeds.n_children_spawned


def call_function(puzzle: Puzzle, goal: Task | None, seed: int, seconds: float) -> Output:
    seeds = _seed(seed)
    state = _random_state(seeds)
    output = _build_model(puzzle, Clock(seconds)) if goal is Task.MODEL else _solve(puzzle, goal)
    return replace(output, used_random=_random_state(seeds) != state)


def _solve(puzzle: Puzzle, goal: Task | None) -> Output:
    start, is_cut_off = time.perf_counter(), False
    try:
        returned = loaded.function(puzzle.n)
        if isinstance(returned, Iterator):
            returned, is_cut_off = _drawn_from(returned, puzzle, goal)
        seconds = time.perf_counter() - start
        if _holds_a_model(returned):
            return Output(n=puzzle.n, ending=Ending.GAVE_A_MODEL, reason=GAVE_A_MODEL)
        value = plain(returned)
    except BaseException as error:
        return replace(_raised(puzzle.n, error), seconds=time.perf_counter() - start)
    output = Output(n=puzzle.n, returned=value, seconds=seconds, one_list=_has_twins(returned))
    if is_cut_off:
        return replace(output, ending=Ending.STOPPED, reason="stopped at the limit on boards")
    return output


def _holds_a_model(returned: Any) -> bool:
    """Of CP-SAT or CPMpy, alone or with its variables. Neither is imported to find that out."""
    parts = returned if isinstance(returned, tuple | list) and len(returned) == 2 else [returned]
    classes = (kind for part in parts for kind in type(part).__mro__)
    return any(f"{kind.__module__}.{kind.__name__}" in MODEL_CLASSES for kind in classes)


def _build_model(puzzle: Puzzle, clock: Clock) -> Output:
    from .returned_model import NotAModel, as_cpsat, has_an_objective, read_model

    seconds = None
    try:
        returned = loaded.function(puzzle.n)
        model, variables = as_cpsat(returned)
        seconds = clock.lap()
        portable = read_model(model, variables, puzzle, clock)
        portable = replace(portable, had_an_objective=has_an_objective(returned))
    except NotAModel as error:
        return Output(n=puzzle.n, reason=str(error), build_seconds=seconds or clock.lap())
    except BaseException as error:
        if puzzle.n == 1 and "cpmpy" in sys.modules and isinstance(error, NO_ARRAY_ERRORS):
            return Output(n=1, ending=Ending.REFUSED, raised=NO_ARRAY)
        return replace(_raised(puzzle.n, error), build_seconds=clock.lap())
    return Output(n=puzzle.n, model=portable, build_seconds=seconds)


def call_for_steps(puzzle: Puzzle, seed: int, seconds: float, most: int) -> Output:
    """It returns what a generator yields, each item as it was at the time, however it ends.

    The generator runs in a thread, so that an endless loop does not take its steps with it.
    """
    _seed(seed)
    n, steps, endings = puzzle.n, list[Any](), list[Output]()

    def stopped_at(limit: str) -> Output:
        return Output(n=n, ending=Ending.STOPPED, reason=f"stopped at the {limit}")

    def draw() -> None:
        try:
            items = loaded.function(n)
            if not isinstance(items, Iterator):
                endings.append(Output(n=n, reason=f"it returns {plain(items)!r:.60}"))
                return
            steps.extend(map(plain, islice(items, most + 1)))
            is_cut = len(steps) > most
            endings.append(stopped_at(f"limit of {most:,} steps") if is_cut else Output(n=n))
        except BaseException as error:
            endings.append(_raised(n, error))

    thread = threading.Thread(target=draw, daemon=True)
    thread.start()
    thread.join(seconds)
    ending = endings[0] if endings else stopped_at(f"time limit of {seconds:g} s")
    return replace(ending, returned=steps[:most])


def call_checker(puzzle: Puzzle, boards: Sequence[Cells], form: str) -> Output:
    """It returns, for each board, what the function said of it, or the Output of its error."""
    written, start, answers = FORMS[puzzle.type.layout][form], time.perf_counter(), []
    size = [puzzle.n] if takes(loaded.function, 1) is False else []
    for board in boards:
        try:
            answers.append(plain(loaded.function(written(board, puzzle.layout), *size)))
        except BaseException as error:
            answers.append(_raised(puzzle.n, error))
    return Output(n=puzzle.n, returned=answers, seconds=time.perf_counter() - start)


def _raised(n: int, error: BaseException) -> Output:
    if isinstance(error, SystemExit):
        if error.code in (None, 0):
            return Output(n=n)
        words = "" if isinstance(error.code, int) else str(error.code)
        return Output(n=n, ending=Ending.EXITED, reason=f"it calls exit({error})", raised=words)
    if isinstance(error, MemoryError):
        return Output(n=n, ending=Ending.STOPPED, reason="stopped at the limit of the memory")
    frames = traceback.extract_tb(error.__traceback__)
    own = [f.filename for f in frames if not (installed(f.filename) or _is_ours(f.filename))]
    output = Output(n=n, reason=located(error, own[-1] if own else loaded.file))
    if isinstance(error, ImportError):
        return replace(output, ending=Ending.UNEQUIPPED)
    if isinstance(error, EOFError):
        return replace(output, ending=Ending.WANTED_INPUT)
    if not _is_on_purpose(error):
        return replace(output, ending=Ending.CRASHED)
    condition = (frames[-1].line or "").removeprefix("assert") if frames else ""
    if isinstance(error, ValueError | NotImplementedError) or is_condition_on_the_size(condition):
        words = str(error) or (condition.strip() if isinstance(error, AssertionError) else "")
        return replace(output, ending=Ending.REFUSED, raised=words or type(error).__name__)
    return replace(output, ending=Ending.CRASHED, raised=str(error))


def _is_ours(file: str) -> bool:
    return file in (__file__, takes.__code__.co_filename)


def _is_on_purpose(error: BaseException) -> bool:
    """Whether a `raise` or an `assert` in the user's code made it, and not int("x")."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    if not frame:
        return False
    code = frame.tb_frame.f_code
    ours = str(frame.tb_frame.f_globals.get("__name__")).startswith("magicqueens.")
    own = code.co_filename == loaded.file or not (installed(code.co_filename) or ours)
    return own and dis.opname[code.co_code[frame.tb_lasti]] == "RAISE_VARARGS"


def _has_twins(returned: Any) -> bool:
    """Whether it holds one and the same list twice."""
    items = returned if isinstance(returned, list) else []
    lists = [id(item) for item in items if isinstance(item, list | dict)]
    return len(set(lists)) < len(lists)


def _drawn_from(items: Iterator[Any], puzzle: Puzzle, goal: Task | None) -> tuple[list[Any], bool]:
    """What a generator yields, each item as it was at the time, and whether it was cut off."""
    most = LISTING_LIMIT // puzzle.size
    if not puzzle.own_type:  # its boards are permutations
        most = min(most, SPARE_ITEMS + SPARE_FACTOR * factorial(min(puzzle.size, ORDERED_CELLS)))
    wants_one = goal is Task.ONE or (goal is None and puzzle.n > puzzle.type.sizes.listed_up_to)
    taken = []
    for item in items:
        taken.append(plain(item))
        if wants_one and len(taken) == 1 and _is_whole_board(taken, puzzle):
            break
        if len(taken) > max(most, puzzle.size):
            return taken, True
    return taken, False


def _is_whole_board(value: Any, puzzle: Puzzle) -> bool:
    """Rather than its first row."""
    with suppress(Unreadable):
        notations = notations_of(puzzle)
        for board in read_value(notations, value, puzzle.n).boards[:1]:
            return board.n == puzzle.n and (notations.are_exact or len(set(board.cells or ())) > 2)
    return False
