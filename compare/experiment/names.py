"""What the names after --task, --solvers, --reference and --models stand for."""

from collections.abc import Iterable, Mapping

from ...models.errors import BadInput, unknown
from ...models.formulation import Formulation
from ...models.puzzle_type import PuzzleType
from ...solvers.job import Task
from ...solvers.registry import SOLVERS, solver_named
from ...solvers.solver import Solver
from ..inputs.options import Named, Names
from ..programs.targets import Target, is_a_target, targets_of


def task_named(name: str | None, among: Iterable[Task]) -> Task:
    if name is None:
        return Task.ANY
    by_name = {str(task): task for task in among}
    if (task := by_name.get(str(name).lower())) is None:
        raise unknown("task", name, by_name)
    return task


def reference_named(name: str | None) -> Solver | None:
    if name is None:
        return None
    solver = solver_named(name)
    if Task.COUNT not in solver.tasks:
        raise BadInput(f"{solver.name} does not search exhaustively, so it cannot be the reference")
    if not solver.installed:
        raise _not_installed(solver)
    return solver


def solvers_named(names: Names, read_a_board: bool) -> tuple[list[Solver], list[Target]]:
    """The built-in ones, and the user's own."""
    solvers, own = [], []
    for name in _as_a_list(names):
        if str(name).lower() not in SOLVERS and is_a_target(name):
            own.append(name)
        else:
            solvers.append(solver_named(str(name)))
    if not (solvers or own):
        raise BadInput("name at least one solver")
    if not own and not any(solver.installed for solver in solvers):
        raise _not_installed(solvers[0])
    return list(dict.fromkeys(solvers)), targets_of(own, SOLVERS, read_a_board) if own else []


def models_named(puzzle_type: PuzzleType, names: Names) -> list[Formulation | Target]:
    """The built-in ones come first."""
    known, built_in, own = puzzle_type.formulations, [], []
    for name in _as_a_list(names):
        if formulation := known.get(str(name).strip().lower()):
            built_in.append(formulation)
        elif is_a_target(name):
            own.append(name)
        else:
            raise unknown(f"model of {puzzle_type.name}", name, [*known, "FILE.py:function"])
    if not (built_in or own):
        raise BadInput("name at least one model")
    return [*dict.fromkeys(built_in), *(targets_of(own, taken=known) if own else ())]


def _as_a_list(names: Names) -> list[Named]:
    if isinstance(names, str):
        return [name.strip() for name in names.split(",") if name.strip()]
    if isinstance(names, Mapping):  # its keys might pass for built-in names
        raise BadInput("give models and solvers as a list, not as a dictionary")
    return list(names) if isinstance(names, Iterable) else [names]


def _not_installed(solver: Solver) -> BadInput:
    return BadInput(f"{solver.name} is not installed; {solver.how_to_install}")
