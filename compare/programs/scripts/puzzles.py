"""A script in the place of a puzzle. Its model becomes the one rule of a grid."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ....models.errors import BadInput
from ....models.grids.definition import grid_puzzle
from ....models.puzzle import Puzzle
from ....models.rules import Rule
from ....models.terms import Model, Variables
from ....solvers.constraints.stated import expression_of, include, restored, without_names
from ....solvers.constraints.statement import PortableModel, domains_of, reach
from ....solvers.outcome import Status
from ...inputs.families import Family, family_of_one
from ...inputs.options import Options
from ..confinement import process_for
from ..denials import Denials
from ..sources import read_source
from ..targets import Target
from .runners import script_runner

WIDEST = 1_000_000  # values of a cell


def family_of_a_script(name: str, n: int | None, options: Options) -> Family:
    """`n` is a size at which it is wanted. Without one, the script is run as it stands."""
    target = Target(name, path=Path(name))
    source = read_source(Path(name))

    def models_at(*sizes: int | None) -> list[PortableModel]:
        with process_for(target, options) as process, Denials(process).named():
            runner = script_runner(source, process, None)
            outcomes = [runner.model(size, None, options.seconds) for size in sizes]
        if not outcomes[0].model:
            may_want_n = not n and outcomes[0].status is not Status.UNREADABLE
            advice = f"; if it takes a size, give that, as in: {name} 8" if may_want_n else ""
            raise BadInput(f"{name} is no puzzle: {outcomes[0].why_incomplete}{advice}")
        return [outcome.model for outcome in outcomes if outcome.model]

    first, *others = models_at(n, *([] if n is None else [n + 1]))
    if n is None or any(without_names(other.text) == without_names(first.text) for other in others):
        return family_of_one(_puzzle(name, first, takes_n=False), f"; {name} takes no size")

    @cache
    def at(size: int) -> Puzzle:
        script = first if size == n else models_at(size)[0]
        return replace(_puzzle(name, script, takes_n=True), n=size)

    return Family(at(n).type, at, origin=name)


def _puzzle(name: str, script: PortableModel, takes_n: bool) -> Puzzle:
    domains = domains_of(restored(script))
    lows, highs = zip(*(reach(total, domains) for total in script.expressions))
    if max(highs) - min(lows) >= WIDEST:
        raise BadInput(f"{name} prints a variable with more than {WIDEST:,} values; narrow that")

    def post(model: Model, x: Variables) -> int:
        first = include(model, script)
        for cell, total in zip(x.flat, script.expressions):
            model.add(cell == expression_of(model, total.moved(first)))
        return first

    def objective(model: Model, x: Variables) -> Any:
        if script.objective is None:
            raise BadInput(f"the objective of {name} has decimals; scale it to whole numbers")
        return expression_of(model, script.objective.moved(post(model, x)))

    rule = Rule(Path(name).name, "", post)
    puzzle = grid_puzzle(script.shape, range(min(lows), max(highs) + 1), rule)
    puzzle_type = replace(
        puzzle.type,
        name=name,
        title="{name} of size {n}" if takes_n else "{name}",
        places=dict(zip(script.places, lows)),
        script=replace(script, name=puzzle.type.formulation),
        takes_n=takes_n,
        objective=(objective, script.maximises) if script.had_an_objective else None,
    )
    return replace(puzzle, type=puzzle_type, origin=name)
