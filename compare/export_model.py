"""`export`: a puzzle with all its rules, as a file for another tool."""

from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ..models.errors import BadInput
from ..models.puzzle import Puzzle, refuse_unless_a_puzzle
from ..solvers.errors import Declined
from ..solvers.job import Task
from ..solvers.registry import AS_WRITTEN
from .experiment.names import models_named
from .inputs.options import Named, Options
from .programs.solver import models_of
from .programs.targets import Target
from .report.files import checked_path, write_whole


@dataclass(frozen=True, repr=False)
class Exported:
    file: Path
    model: str
    variables: int
    constraints: int

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"file": str(self.file)}

    def __repr__(self) -> str:
        size = f"{self.variables:,} variables, {self.constraints:,} constraints"
        return f"wrote {self.file} ({self.model}: {size})"


def export(puzzle: Puzzle, file: str | PathLike[str], *, model: Named | None = None) -> Exported:
    """Write MiniZinc (.mzn) or CP-SAT's text format (.pbtxt, .txtpb, .textproto or .txt).

    `model` is a formulation as `cross_check` takes it. The default is the puzzle's model.
    """
    from ..solvers.constraints.stated import state
    from .report.models import WRITERS

    refuse_unless_a_puzzle(puzzle)
    path = checked_path(file, WRITERS)
    _refuse_to_replace_an_input(puzzle, path)
    chosen, *others = models_named(puzzle.type, [model or puzzle.type.formulation])
    if others:
        raise BadInput(f"export takes one model, and {model} holds several")
    try:
        if reason := AS_WRITTEN.declines(puzzle, Task.ONE):
            raise Declined(reason)
        if isinstance(chosen, Target):
            built = models_of(chosen, [puzzle], Options(repeats=1), lambda _: None)[puzzle.n]
            if built.model is None:
                raise Declined(f"{chosen.name} gives no model: {built.why_incomplete}")
            chosen = built.model
        stated = state(puzzle, chosen)
        text = WRITERS[path.suffix.lower()](stated)
    except Declined as reason:
        raise BadInput(f"export cannot write {path}: {reason}") from None
    write_whole(path, text.encode())
    return Exported(path, stated.name, **stated.size)


def _refuse_to_replace_an_input(puzzle: Puzzle, path: Path) -> None:
    for flag, file, *_ in (rule.origin for rule in puzzle.rules if rule.origin):
        with suppress(OSError):
            if path.samefile(file):
                raise BadInput(f"cannot write {path}: it is the file of {flag}")
