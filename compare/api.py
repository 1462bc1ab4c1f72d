"""`cross_check`, `validate` and `assert_agrees`."""

from collections.abc import Callable, Iterable
from typing import Any

from ..models.errors import BadInput, whole
from ..models.puzzle import Puzzle
from ..solvers.jobs import Goal, checked_limits
from ..solvers.registry import solver_named
from .families import Family, family_of
from .harness import TIME_LIMIT, harness
from .plan import TASKS, Sizes, checked_task, plan, puzzles_at, sizes_to_validate
from .repeat import listed, repeat_command
from .results import Report, Verdict
from .running.errors import MODEL, ONE
from .running.solver_runs import Settings
from .running.targets import Named, targets_of

Described = str | Puzzle | Callable[[int], Puzzle] | Family
REPEATS_LIMIT = 1000


def cross_check(
    puzzle: Described | None = None,
    *,
    sizes: Sizes = None,
    task: str | None = None,
    solvers: str | Iterable[str] | None = None,
    reference: str | None = None,
    repeats: int | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
) -> Report:
    """Hold the built-in solvers against CP-SAT.

    `puzzle` is "magic", "queens", a puzzle, or a function from n to a puzzle. Whatever is left
    out is chosen so that the run finishes quickly.
    """
    settings = _settings(time_limit, workers, seed, repeats)
    if repeats is not None and not 1 <= whole(repeats, "repeats") <= REPEATS_LIMIT:
        raise BadInput(f"repeats must be from 1 to the limit of {REPEATS_LIMIT}, not {repeats}")
    task = None if task is None else checked_task(task, TASKS)
    names = solvers.split(",") if isinstance(solvers, str) else solvers
    named = None if names is None else list(dict.fromkeys(map(solver_named, names)))
    if named == []:
        raise BadInput("name at least one solver")
    families = [family_of(one) for one in (["magic", "queens"] if puzzle is None else [puzzle])]
    if puzzle is None and named:
        families = [f for f in families if any(solver.takes(f.type) for solver in named)]
    cases = [case for family in families for case in plan(family, sizes, task, named)]
    report = Report()
    with harness(report, settings, _reference(reference)) as running:
        report.command = repeat_command(
            cases[0].puzzle if cases and puzzle else None,
            [],
            False,
            sizes=None if sizes is None else listed(sorted({case.puzzle.n for case in cases})),
            task=task,
            solvers=named and ",".join(solver.name for solver in named),
            repeats=repeats,
            **running.options(),
        )
        running.compare(cases)
    return report


def validate(
    puzzle: Described,
    *targets: Named,
    task: str = ONE,
    sizes: Sizes = None,
    define: str | None = None,
    reference: str | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
) -> Report:
    """Hold your own code against CP-SAT. This runs that code, and is no sandbox.

    A target is a function of n, "file.py:function", a source file, a command with {n} in it, or
    a folder. `task` is one, all, count, fundamental or model.
    """
    settings = _settings(time_limit, workers, seed, repeats=1)
    task, family, found = (
        checked_task(task, (*TASKS, MODEL)),
        family_of(puzzle),
        targets_of(targets),
    )
    if task == MODEL and reference not in (None, "cpsat"):
        raise BadInput(f"a model is compared with cpsat's, so the reference cannot be {reference}")
    puzzles = puzzles_at(family, sizes, sizes_to_validate(family, task))
    report = Report(targets=[target.name for target in found])
    with harness(report, settings, _reference(reference)) as running:
        report.command = repeat_command(
            puzzles[0],
            report.targets,
            any(target.function for target in found),
            task=task,
            sizes=listed(puzzle.n for puzzle in puzzles),
            define=define,
            **running.options(),
        )
        running.validate(puzzles, task, found, define)
    return report


def assert_agrees(puzzle: Described, *targets: Named, **options: Any) -> Report:
    """`validate`, as an assertion: anything but agreement fails, with the counterexample."""
    __tracebackhide__ = True
    report = validate(puzzle, *targets, **options)
    compared = {row.solver for row in report.rows if row.verdict != Verdict.DECLINED}
    if report.verdict != Verdict.AGREE or not compared.issuperset(report.targets):
        raise AssertionError(f"\n{report}")
    return report


def _settings(limit: float | None, workers: int | None, seed: int, repeats: int | None) -> Settings:
    cores = checked_limits(limit, 1 if workers is None else workers, seed)
    return Settings(TIME_LIMIT if limit is None else limit, cores, seed, repeats)


def _reference(name: str | None) -> str | None:
    if name is None:
        return None
    solver = solver_named(name)
    if Goal.COUNT not in solver.goals:
        raise BadInput(f"{solver.name} does not search exhaustively, so it cannot be the reference")
    return solver.name
