"""What the names after --task, --solvers, --reference and --models stand for."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import fspath

from ...models.errors import BadInput, unknown
from ...models.formulation import Formulation
from ...models.puzzle_type import PuzzleType
from ...solvers.job import Task
from ...solvers.objectives import FunctionObjective
from ...solvers.registry import SOLVERS, solver_named
from ...solvers.solver import Solver
from ..inputs.options import Named, Names, Options
from ..inputs.python_files import load_function
from ..programs.targets import Target, is_a_target, targets_of

WITH_AN_OBJECTIVE = (Task.ANY, Task.BEST)


def task_named(name: str | None, among: Iterable[Task]) -> Task:
    if name is None:
        return Task.ANY
    by_name = {str(task): task for task in among}
    if (task := by_name.get(str(name).lower())) is None:
        raise unknown("task", name, by_name)
    return task


def with_its_objective(
    options: Options, minimize: Named | None, maximize: Named | None, puzzle_type: PuzzleType | None
) -> Options:
    """That makes the task one board. A script's own objective holds for an algorithm."""
    task, named = options.task, maximize if minimize is None else minimize
    if minimize is not None and maximize is not None:
        raise BadInput("minimize and maximize cannot be combined")
    if named is not None:
        function = named if callable(named) else load_function(fspath(named), "the objective")
        origin = None if callable(named) else fspath(named)
        objective = FunctionObjective(function, maximize is not None, origin)
    elif puzzle_type and puzzle_type.objective and not options.models and task in WITH_AN_OBJECTIVE:
        objective = FunctionObjective(*puzzle_type.objective, origin="")
    elif task is Task.BEST:
        raise BadInput("--task best needs --minimize or --maximize")
    else:
        return options
    if puzzle_type is None:
        raise BadInput("an objective needs a puzzle: compare magic, or compare queens")
    if task not in (*WITH_AN_OBJECTIVE, Task.ONE):
        raise BadInput(f"an objective makes the task best, so it cannot be {task}")
    return replace(options, task=Task.ONE, objective=objective)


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
