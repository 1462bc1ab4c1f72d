"""Runs in the child process: the calls by which a script's model is taken.

CP-SAT is imported inside the functions, so that the process that asks need not load it.
"""

import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ....models.puzzle import Puzzle
from ....solvers.clock import Clock
from ....solvers.constraints.statement import Sum
from ....solvers.outcome import Interpretation, Outcome, Status
from ..calls import after_an_error
from ..loading import loaded
from .script import NOT_SOLVED, Script

SHOWN_ERROR = 400  # characters of MiniZinc's
OUTPUT_MODEL = "output.ozn"


def warm_up(with_cpmpy: bool) -> None:
    """Import off the clock. A script that needs CPMpy will itself say if that is missing."""
    for module in (".python", ".flatzinc"):
        import_module(module, __package__)
    if with_cpmpy and find_spec("cpmpy"):
        import_module("cpmpy")


def model_of_a_script(script: Script, puzzle: Puzzle | None, seconds: float | None) -> Outcome:
    from .python import capture

    loaded.file = script.file
    try:
        return _model(partial(capture, script, not puzzle or puzzle.type.is_own), puzzle, seconds)
    except SyntaxError as error:
        return replace(after_an_error(error), status=Status.SETUP_FAILED)
    except (Exception, SystemExit) as error:
        outcome = after_an_error(error)
        return Outcome(Status.UNREADABLE, NOT_SOLVED) if outcome.complete else outcome


def model_of_minizinc(
    words: Sequence[str],
    folder: Path,
    has_output: bool,
    puzzle: Puzzle | None,
    seconds: float | None,
) -> Outcome:
    from .flatzinc import read_flatzinc

    run = partial(subprocess.run, cwd=folder, capture_output=True, text=True, errors="replace")

    def output_of(solution: str) -> str:
        shown = run([words[0], "--ozn-file", OUTPUT_MODEL], input=solution)
        return "" if shown.returncode else shown.stdout

    done = run([*words, "--output-ozn-to-file", OUTPUT_MODEL])
    if done.returncode:
        return Outcome(Status.CRASHED, " ".join(done.stderr.split())[:SHOWN_ERROR])
    return _model(
        partial(read_flatzinc, done.stdout, output_of if has_output else None), puzzle, seconds
    )


def hand_to_a_script(script: Script, values: Mapping[Sum, int]) -> Outcome:
    from .python import hand

    try:
        hand(script, values)
    except (Exception, SystemExit) as error:
        return after_an_error(error)
    return Outcome(Status.COMPLETE)


def _model(capture: Callable[[], Any], puzzle: Puzzle | None, seconds: float | None) -> Outcome:
    """Without a puzzle, the script is one."""
    from ..returned_model import NotAModel
    from .captured import OtherSize

    try:
        captured = capture()
        model = captured.fitted_to(puzzle, Clock(seconds)) if puzzle else captured.as_it_stands()
    except OtherSize as other:
        return Outcome(Status.DECLINED, str(other), interpretation=Interpretation(own_size=other.n))
    except NotAModel as error:
        return Outcome(Status.UNREADABLE, str(error))
    return Outcome(Status.COMPLETE, model=model, build_seconds=captured.seconds)
