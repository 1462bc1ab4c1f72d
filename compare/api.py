"""`cross_check`, `validate` and `assert_agrees`."""

from collections.abc import Callable, Iterable
from typing import Any

from ..models.errors import BadInput, whole
from ..models.puzzle import Puzzle
from ..models.registry import PUZZLE_TYPES
from ..solvers.interface import EVERY_SEARCH, Solver
from ..solvers.jobs import Goal, checked_limits
from ..solvers.registry import REFERENCE, solver_named
from . import comparing
from .families import Family, family_of
from .harness import open_harness
from .inferring.plans import Wishes
from .plan import SizeList, plan_comparison, plan_validation
from .reading.lines import checked_pattern
from .repeat import listed, repeat_command
from .reports import Report
from .results import Verdict
from .running.programs import PYTHON_ONLY
from .running.solver_runs import TIME_LIMIT, Settings
from .running.targets import Named, targets_of
from .tasks import TASKS, task_named
from .validating import Validator

Described = str | Puzzle | Callable[[int], Puzzle] | Family
REPEATS_LIMIT = 1000
TRIALS_LIMIT = 10_000


def cross_check(
    puzzle: Described | None = None,
    *,
    sizes: SizeList = None,
    task: str | None = None,
    solvers: str | Iterable[str] | None = None,
    reference: str | None = None,
    repeats: int | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
) -> Report:
    """Hold the built-in solvers against CP-SAT.

    `puzzle` is "magic", "queens", a puzzle, or a function from n to a puzzle. `sizes` is a number,
    several, or text such as "3..9:2". `task` is one, all, count or fundamental. `solvers` are the
    names of those to run, and `reference` is the name of the one to trust. Each run is timed
    `repeats` times, with `time_limit` seconds, `workers` cores and this `seed`. Whatever is left
    out is chosen so that the run finishes quickly.
    """
    settings = _settings(time_limit, workers, seed, repeats, reference)
    searches = [each for each in TASKS if each.goal in EVERY_SEARCH]
    chosen = None if task is None else task_named(task, searches)
    named = None if solvers is None else _solvers(solvers)
    if puzzle is None:
        types = PUZZLE_TYPES.values()
        families = [family_of(t.name) for t in types if not named or any(s.takes(t) for s in named)]
    else:
        families = [family_of(puzzle)]
    cases = [case for family in families for case in plan_comparison(family, sizes, chosen, named)]
    command = repeat_command(
        cases[0].puzzle if cases and puzzle else None,
        [],
        settings,
        sizes=None if sizes is None else listed(sorted({case.puzzle.n for case in cases})),
        task=chosen and chosen.name,
        solvers=named and ",".join(solver.name for solver in named),
        repeats=repeats,
    )
    report = Report(command=command, changes=_changes(case.puzzle for case in cases))
    with open_harness(report, settings, steps=sum(len(case.solvers) for case in cases)) as harness:
        comparing.compare(harness, cases)
    return report


def validate(
    puzzle: Described,
    *targets: Named,
    task: str | None = None,
    sizes: SizeList = None,
    define: str | None = None,
    reference: str | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    trials: int | None = None,
    explain: bool = False,
    match: str | None = None,
) -> Report:
    """Hold your own code against CP-SAT. This runs that code, and is no sandbox.

    A target is a function of n, a source file, "file:function", an executable, a command with {n}
    in it, or a folder. `task` is one, all, count, fundamental, model or check; without it, the
    output decides. `define` is the name of a constant that a source file sets to its size. Each
    size is run `trials` times, for a randomised algorithm. `explain` and `match` are those of
    `check`, and the other arguments those of `cross_check`.
    """
    settings = _settings(time_limit, workers, seed, 1, reference)
    chosen = None if task is None else task_named(task)
    family, found = family_of(puzzle), targets_of(targets)
    if chosen and not chosen.takes_any_reference and settings.reference not in (None, REFERENCE):
        raise BadInput(
            f"--task {chosen.name} is held against {REFERENCE.name}, "
            f"so the reference cannot be {reference}"
        )
    if trials is not None and not 1 <= whole(trials, "trials") <= TRIALS_LIMIT:
        raise BadInput(f"trials must be from 1 to the limit of {TRIALS_LIMIT:,}, not {trials}")
    if trials and chosen and chosen.goal in PYTHON_ONLY:
        raise BadInput(f"--trials is for code that searches, not for --task {chosen.name}")
    plan = plan_validation(family, sizes, chosen)
    goal = chosen.goal if chosen else None
    wishes = Wishes(goal, time_limit, seed, trials, checked_pattern(match), explain)
    report = Report(targets=[target.name for target in found], changes=_changes(plan.first))
    report.infers_tasks = chosen is None
    try:
        with open_harness(report, settings, steps=len(found)) as harness:
            Validator(harness, plan, wishes, define).validate(found)
    finally:
        tasks = {row.task for row in report.rows}
        report.command = repeat_command(
            plan.first[0],
            found,
            settings,
            task=tasks.pop() if len(tasks) == 1 else task,
            sizes=listed(each.n for each in plan.first) if plan.are_given else None,
            define=define,
            trials=trials,
            match=match,
        )
    return report


def assert_agrees(puzzle: Described, *targets: Named, **options: Any) -> Report:
    """`validate`, as an assertion: anything but agreement fails, with the counterexample."""
    __tracebackhide__ = True
    report = validate(puzzle, *targets, **options)
    compared = {row.solver for row in report.rows if row.verdict != Verdict.DECLINED}
    if report.verdict != Verdict.AGREE or not compared.issuperset(report.targets):
        raise AssertionError(f"\n{report}")
    return report


def _settings(
    limit: float | None, workers: int | None, seed: int, repeats: int | None, reference: str | None
) -> Settings:
    cores = checked_limits(limit, 1 if workers is None else workers, seed)
    if repeats is not None and not 1 <= whole(repeats, "repeats") <= REPEATS_LIMIT:
        raise BadInput(f"repeats must be from 1 to the limit of {REPEATS_LIMIT}, not {repeats}")
    trusted = None if reference is None else solver_named(reference)
    if trusted and Goal.COUNT not in trusted.goals:
        raise BadInput(
            f"{trusted.name} does not search exhaustively, so it cannot be the reference"
        )
    return Settings(TIME_LIMIT if limit is None else limit, cores, seed, repeats, trusted)


def _changes(puzzles: Iterable[Puzzle]) -> str:
    changes = {puzzle.changes for puzzle in puzzles}
    return "with rules or values that vary with n" if len(changes) > 1 else "".join(changes)


def _solvers(names: str | Iterable[str]) -> list[Solver]:
    listed_names = names.split(",") if isinstance(names, str) else names
    if solvers := list(dict.fromkeys(map(solver_named, listed_names))):
        return solvers
    raise BadInput("name at least one solver")
