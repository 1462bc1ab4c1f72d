"""Runs in the child process: calls the function that has been loaded."""

import linecache
import os
import random
import re
import sys
import threading
import traceback
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout, suppress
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
from ...solvers.job import Job, Task
from ...solvers.outcome import LISTING_LIMIT, OUT_OF_TIME, Outcome, Status, Transcript
from ...solvers.proofs.findings import EveryBoard
from ...solvers.serializing import installed
from ..answers.boards import read_value
from ..answers.pages import notations_of
from ..answers.values import plain
from ..text.errors import Unreadable
from .board_forms import FORMS
from .endings import is_condition_on_the_size
from .loading import loaded, takes
from .runner import with_transcript

# A generator is cut off after ten times as many items as there are orders of its first cells.
SPARE_ITEMS, SPARE_FACTOR, ORDERED_CELLS = 1000, 10, 12
MODEL_CLASSES = ("ortools.sat.python.cp_model.CpModel", "cpmpy.model.Model")
GAVE_A_MODEL = "it returns a model and no answer; for that use --task model"
NO_ARRAY = "for shape 1, CPMpy makes a single variable and no array"
SHORTEST_PHRASE = 5  # characters
NO_ARRAY_ERRORS = (TypeError, AttributeError)
_DEFAULT_RNG = np.random.default_rng


def warm_up(task: Task, seed: int) -> None:
    """Import, off the clock and before the user's folder can shadow a module."""
    if task is Task.MODEL:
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


def call_function(job: Job) -> Outcome:
    seeds = _seed(job.seed)
    state = _random_state(seeds)
    outcome = _build_model(job) if job.task is Task.MODEL else _solve(job, job.puzzle.n)
    return with_transcript(outcome, used_random=_random_state(seeds) != state)


def call_completer(job: Job, partial_board: Any) -> Outcome:
    _seed(job.seed)
    outcome = _solve(replace(job, task=Task.ONE), partial_board, *_size_if_wanted(job))
    return with_transcript(outcome, argument=plain(partial_board))


def _size_if_wanted(job: Job) -> list[int]:
    """As an argument after the board."""
    return [job.puzzle.n] if takes(loaded.function, 1) is False else []


def _solve(job: Job, *arguments: object) -> Outcome:
    stopwatch, is_cut_off = Clock(None), False
    try:
        returned = loaded.function(*arguments)
        if isinstance(returned, Iterator):
            returned, is_cut_off = _drawn_from(returned, job.puzzle, job.task)
        seconds = stopwatch.lap()
        if _holds_a_model(returned):
            return Outcome(Status.UNREADABLE, GAVE_A_MODEL)
        transcript = Transcript(returned=plain(returned), one_list=_has_twins(returned))
    except BaseException as error:
        return replace(after_an_error(error), solve_seconds=stopwatch.lap())
    outcome = Outcome(Status.COMPLETE, solve_seconds=seconds, transcript=transcript)
    if is_cut_off:
        return replace(outcome, status=Status.OTHER_LIMIT, reason="stopped at the limit on boards")
    return outcome


def _holds_a_model(returned: Any) -> bool:
    """Of CP-SAT or CPMpy, alone or with its variables. Neither is imported to find that out."""
    parts = returned if isinstance(returned, tuple | list) and len(returned) == 2 else [returned]
    classes = (kind for part in parts for kind in type(part).__mro__)
    return any(f"{kind.__module__}.{kind.__name__}" in MODEL_CLASSES for kind in classes)


def _build_model(job: Job) -> Outcome:
    from .returned_model import NotAModel, as_cpsat, has_an_objective, read_model

    puzzle, clock, seconds = job.puzzle, Clock(job.time_limit), None
    try:
        returned = loaded.function(puzzle.n)
        model, variables = as_cpsat(returned, puzzle)
        seconds = clock.lap()
        portable = read_model(model, variables, puzzle, clock)
        portable = replace(portable, had_an_objective=has_an_objective(returned))
    except NotAModel as error:
        return Outcome(Status.UNREADABLE, str(error), build_seconds=seconds or clock.lap())
    except BaseException as error:
        if puzzle.n == 1 and "cpmpy" in sys.modules and isinstance(error, NO_ARRAY_ERRORS):
            return Outcome(Status.DECLINED, transcript=Transcript(raised=NO_ARRAY))
        return replace(after_an_error(error), build_seconds=clock.lap())
    return Outcome(Status.COMPLETE, model=portable, build_seconds=seconds)


def call_for_steps(job: Job, most: int) -> Outcome:
    """It returns what a generator yields, each item as it was at the time, however it ends.

    The generator runs in a thread, so that an endless loop does not take its steps with it.
    """
    _seed(job.seed)
    steps, endings = list[Any](), list[Outcome]()

    def draw() -> Outcome:
        try:
            items = loaded.function(job.puzzle.n)
            if not isinstance(items, Iterator):
                return Outcome(Status.UNREADABLE, f"it returns {plain(items)!r:.60}")
            steps.extend(map(plain, islice(items, most + 1)))
        except BaseException as error:
            return after_an_error(error)
        if len(steps) > most:
            return Outcome(Status.OTHER_LIMIT, f"stopped at the limit of {most:,} steps")
        return Outcome(Status.COMPLETE)

    thread = threading.Thread(target=lambda: endings.append(draw()), daemon=True)
    thread.start()
    thread.join(job.time_limit)
    if not endings:
        endings.append(Outcome(Status.TIME_LIMIT, f"{OUT_OF_TIME} of {job.time_limit:g} s"))
    return with_transcript(endings[0], returned=steps[:most])


def call_checker(job: Job, boards: Iterable[Cells], form: str) -> Outcome:
    """It returns, for each board, what the function said of it, or the Outcome of its error."""
    puzzle, stopwatch, answers = job.puzzle, Clock(None), []
    written, layout = FORMS[puzzle.type.layout][form], puzzle.layout
    size = _size_if_wanted(job)
    errors: dict[object, Outcome] = {}  # to describe one takes far longer than to check a board
    is_muted = isinstance(boards, EveryBoard)  # a line for each would pass the limit on output
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere if is_muted else sys.stdout),
    ):
        for board in boards:
            try:
                answers.append(plain(loaded.function(written(board, layout), *size)))
            except BaseException as error:
                lines = (line for _, line in traceback.walk_tb(error.__traceback__))
                if (place := (type(error), *lines)) not in errors:
                    errors[place] = after_an_error(error)
                answers.append(errors[place])
    transcript = Transcript(returned=answers)
    return Outcome(Status.COMPLETE, solve_seconds=stopwatch.lap(), transcript=transcript)


def after_an_error(error: BaseException) -> Outcome:
    if isinstance(error, SystemExit):
        if error.code in (None, 0):
            return Outcome(Status.COMPLETE)
        words = "" if isinstance(error.code, int) else str(error.code)
        return with_transcript(Outcome(Status.EXITED, f"it calls exit({error})"), raised=words)
    if isinstance(error, MemoryError):
        return Outcome(Status.OTHER_LIMIT, "stopped at the limit of the memory")
    frames = traceback.extract_tb(error.__traceback__, limit=sys.maxsize)
    own = [f.filename for f in frames if not (installed(f.filename) or _is_ours(f.filename))]
    reason = located(error, own[-1] if own else loaded.file)
    if isinstance(error, ImportError):
        return Outcome(Status.SETUP_FAILED, reason)
    if isinstance(error, EOFError):
        return Outcome(Status.WANTED_INPUT, reason)
    if not _is_on_purpose(error, frames[-1]):
        return Outcome(Status.CRASHED, reason)
    condition = (frames[-1].line or "").removeprefix("assert")
    if isinstance(error, ValueError | NotImplementedError) or is_condition_on_the_size(condition):
        words = str(error) or (condition.strip() if isinstance(error, AssertionError) else "")
        words = words or type(error).__name__
        return with_transcript(Outcome(Status.DECLINED, reason), raised=words)
    return with_transcript(Outcome(Status.CRASHED, reason), raised=str(error))


def _is_ours(file: str) -> bool:
    return file in (__file__, takes.__code__.co_filename)


def _is_on_purpose(error: BaseException, place: traceback.FrameSummary) -> bool:
    """Whether a `raise` or an `assert` in the user's code made it, and not int("x")."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    ours = str(frame.f_globals.get("__name__")).startswith("magicqueens.")
    if place.filename != loaded.file and (installed(place.filename) or ours):
        return False
    line, said = linecache.getline(place.filename, place.lineno or 0), str(error)
    if isinstance(error, AssertionError) or re.match(rb"\s*raise\b", line.encode()[place.colno :]):
        return True
    # Code that was typed in has no source. But Python's own errors are never in that code's words.
    own = [*frame.f_code.co_consts, *frame.f_locals.values(), *frame.f_globals.values()]
    phrases = tuple(each for each in own if isinstance(each, str) and len(each) >= SHORTEST_PHRASE)
    return not said or said.startswith(phrases) or said.endswith(phrases)


def _has_twins(returned: Any) -> bool:
    """Whether it holds one and the same list twice."""
    items = returned if isinstance(returned, list) else []
    lists = [id(item) for item in items if isinstance(item, list | dict)]
    return len(set(lists)) < len(lists)


def _drawn_from(items: Iterator[Any], puzzle: Puzzle, task: Task) -> tuple[list[Any], bool]:
    """What a generator yields, each item as it was at the time, and whether it was cut off."""
    most = LISTING_LIMIT // puzzle.size
    if not puzzle.own_type:  # its boards are permutations
        most = min(most, SPARE_ITEMS + SPARE_FACTOR * factorial(min(puzzle.size, ORDERED_CELLS)))
    wants_one = task is Task.ONE or (task is Task.ANY and puzzle.n > puzzle.type.sizes.listed_up_to)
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
            return board.n == puzzle.n and (bool(notations.own) or len(set(board.cells or ())) > 2)
    return False
