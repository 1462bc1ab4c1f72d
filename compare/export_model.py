"""`export`: a puzzle with all its rules, as a file for another tool."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from os import PathLike
from pathlib import Path
from typing import Any

from ..models.errors import BadInput
from ..models.puzzle import Puzzle, refuse_unless_a_puzzle
from ..solvers.clock import Clock
from ..solvers.constraints.flat import flatten
from ..solvers.constraints.minizinc import Writer, one_line
from ..solvers.constraints.stated import Stated, by_cell, state, with_its_search, with_objective
from ..solvers.constraints.statement import Sum, merged
from ..solvers.engine.forms import in_sound_form
from ..solvers.errors import Declined
from ..solvers.external.back_end import ask
from ..solvers.external.solvers import ThroughCpmpy
from ..solvers.job import Task
from ..solvers.process import ChildProcess
from ..solvers.registry import AS_WRITTEN, SOLVERS
from .experiment.names import models_named, with_its_objective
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


def export(
    puzzle: Puzzle,
    file: str | PathLike[str],
    *,
    model: Named | None = None,
    minimize: Named | None = None,
    maximize: Named | None = None,
) -> Exported:
    """Write MiniZinc (.mzn), DIMACS (.cnf) or CP-SAT's text (.pbtxt, .txtpb, .textproto or .txt).

    `model` is a formulation as `cross_check` takes it. The default is the puzzle's model.
    `minimize` and `maximize` are as there too.
    """
    refuse_unless_a_puzzle(puzzle)
    options = with_its_objective(Options(repeats=1), minimize, maximize, puzzle.type)
    path = checked_path(file, WRITERS)
    _refuse_to_replace_an_input(puzzle, path)
    chosen, *others = models_named(puzzle.type, [model or puzzle.type.formulation])
    if others:
        raise BadInput(f"export takes one model, and {model} holds several")
    try:
        if reason := AS_WRITTEN.declines(puzzle, Task.ONE):
            raise Declined(reason)
        if isinstance(chosen, Target):
            built = models_of(chosen, [puzzle], options, lambda _: None)[puzzle.n]
            if built.model is None:
                raise Declined(f"{chosen.name} gives no model: {built.why_incomplete}")
            chosen = built.model
        stated = with_objective(state(puzzle, chosen), options.objective)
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


def as_minizinc(stated: Stated) -> str:
    """Its output is a board as `check` reads it, so solutions that differ in helpers are one."""
    layout = stated.puzzle.layout
    writer = Writer(
        flatten(stated.model, stated.shown, stated.headings, stated.strategies, stated.cost)
    )
    cells = list(map(writer.sum, _cells_as_written(stated)))
    rows = [cells[start : start + layout.columns] for start in range(0, len(cells), layout.columns)]
    shows = ",\n".join(f'  show([{", ".join(row)}]), "\\n"' for row in rows)
    holds = "a 0 or 1 for each cell and value" if stated.is_boolean else "a variable for each cell"
    sections = [
        [f"% {_title(stated)}", f"% x has {holds}. The output turns it into a board."],
        writer.includes(),
        list(writer.variables()),
        ["\n".join(writer.constraints()).lstrip()],
        [writer.solve_item(), f"output [\n{shows}\n];"],
    ]
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def as_text_proto(stated: Stated) -> str:
    """The variables of the board are named after their cells, unless they have names."""
    puzzle, layout = stated.puzzle, stated.puzzle.layout
    model = in_sound_form(with_its_search(stated))
    proto = model.proto
    if stated.is_boolean:
        placements = product(range(puzzle.size), sorted(puzzle.domain))
        names = [layout.placement_name(*placement) for placement in placements]
    else:
        names = list(map(layout.cell_name, range(puzzle.size)))
    for total, name in zip(stated.expressions, names):
        variable = proto.variables[total.terms[0][0]]
        variable.name = variable.name or name
    lines = [
        "proto-file: ortools/sat/cp_model.proto",
        "proto-message: operations_research.sat.CpModelProto",
        _title(stated),
    ]
    return "".join(f"# {line}\n" for line in lines) + str(proto)


def as_dimacs(stated: Stated) -> str:
    """CPMpy writes it in a process of its own, since its solvers may clash with ours."""
    if stated.cost is not None:
        raise Declined("DIMACS has no objective")
    if not SOLVERS["sat"].installed:
        raise Declined(f"DIMACS needs CPMpy and Pindakaas; {SOLVERS['sat'].how_to_install}")
    flat = flatten(stated.model, stated.shown)
    with ChildProcess() as process:
        clauses = process.call(Clock(None), ask, ThroughCpmpy.module, "as_dimacs", flat)
    return f"c {_title(stated)}\n{clauses}"


def _title(stated: Stated) -> str:
    return one_line(f"{stated.puzzle}, in the formulation {stated.name}.")


def _cells_as_written(stated: Stated) -> list[Sum]:
    """In text, ranks count from 1."""
    puzzle, cells = stated.puzzle, list(stated.expressions)
    if stated.is_boolean:
        values = sorted(puzzle.domain)
        cells = [
            merged([(flag.terms[0][0], value) for flag, value in zip(flags, values)], 0)
            for flags in by_cell(cells, puzzle)
        ]
    shift = 0 if puzzle.layout.shows_values else 1
    return [Sum(cell.terms, cell.offset + shift) for cell in cells]


WRITERS: dict[str, Callable[[Stated], str]] = {
    ".mzn": as_minizinc,
    ".cnf": as_dimacs,
    **dict.fromkeys((".pbtxt", ".txtpb", ".textproto", ".txt"), as_text_proto),
}
