"""`cross_check`, `validate` and `assert_agrees`."""

from typing import Any

from ..models.errors import BadInput, whole
from ..solvers.job import Task, checked_limits
from ..solvers.registry import REFERENCE, solver_named
from ..solvers.solver import EVERY_SEARCH
from .experiment.baseline import Baseline
from .experiment.commands import listed, repeat_command
from .experiment.conducting import conduct
from .experiment.experiments import Names, Request, plan_experiment
from .experiment.harness import open_harness
from .experiment.parameters import Parameters
from .experiment.plan import SizeList, plan_validation
from .experiment.results import Design, Verdict
from .experiment.runs import TIME_LIMIT, Settings
from .experiment.tasks import TASKS, task_named
from .experiment.validating import Validator
from .inputs.families import Described, File, family_of
from .programs.plans import Wishes
from .programs.programs import PYTHON_ONLY
from .programs.targets import Named, Target, targets_of
from .report.files import PLOT_FORMATS, checked_path
from .report.report import Report
from .text.lines import checked_pattern

REPEATS_LIMIT = 1000
TRIALS_LIMIT = 10_000


def cross_check(
    puzzle: Described | None = None,
    *,
    sizes: SizeList = None,
    task: str | None = None,
    solvers: Names | None = None,
    reference: str | None = None,
    repeats: int | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    models: Names | None = None,
    param: Parameters | None = None,
    seeds: SizeList = None,
    instances: File | None = None,
    up_to_symmetry: bool = False,
    stats: bool = False,
    baseline: File | Report | None = None,
    plot: File | None = None,
    first: int | None = None,
) -> Report:
    """Hold solvers and formulations against CP-SAT.

    `puzzle` is "magic", "queens", a puzzle, a function from n to a puzzle, or "file.py:function".
    `sizes` is a number, several, or text such as "3..9:2". `task` is one, all, count or
    fundamental. `solvers` are the names of those to run, or targets as `validate` takes them, and
    `reference` is the name of the one to trust. Each run is timed `repeats` times, with
    `time_limit` seconds, `workers` cores and this `seed`. Whatever is left out is chosen so that
    the run finishes quickly.

    `models` are formulations: built-in names, "file.py:function", or functions from n to a model
    and its variables. `param` maps parameters of CP-SAT to their values, `seeds` are several seeds,
    and `instances` is a folder of givens or blocked squares. Every combination is run. With
    `up_to_symmetry`, a model need only keep one board of each class. `stats` adds the models' sizes
    and the search effort to the tables. `baseline` is an earlier report, or the file of its JSON.
    `plot` is a .png, .svg or .pdf file to write. Of an instance that lists excluded diagonals, the
    `first` so many are taken.
    """
    settings = _settings(time_limit, workers, seed, repeats, reference, up_to_symmetry)
    searches = [each for each in TASKS if each.goal in EVERY_SEARCH]
    request = Request(
        family=None if puzzle is None else family_of(puzzle),
        sizes=sizes,
        task=None if task is None else task_named(task, searches),
        solvers=solvers,
        models=models,
        param=param,
        seeds=seeds,
        instances=instances,
        first=first,
        stats=stats,
        baseline=None if isinstance(baseline, Report) else baseline,
    )
    if plot is not None:
        checked_path(plot, PLOT_FORMATS)
    earlier = None if baseline is None else Baseline(baseline)
    experiment = plan_experiment(request, settings)
    report = Report(command=experiment.command, changes=_described(experiment.changes))
    report.design = Design(experiment.varied, stats, earlier and earlier.name)
    report.time_limit, report.notes = settings.time_limit, experiment.notes
    conduct(experiment, report, settings, earlier)
    if plot is not None:
        report.plot(plot)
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
    up_to_symmetry: bool = False,
) -> Report:
    """Hold your own code against CP-SAT. This runs that code, and is no sandbox.

    A target is a function of n, a source file, "file:function", an executable, a command with {n}
    in it, or a folder. `task` is one, all, count, fundamental, model or check; without it, the
    output decides. `define` is the name of a constant that a source file sets to its size. Each
    size is run `trials` times, for a randomised algorithm. `explain` and `match` are those of
    `check`, and the other arguments those of `cross_check`.
    """
    settings = _settings(time_limit, workers, seed, 1, reference, up_to_symmetry)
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
    plan = plan_validation(family, sizes, chosen, up_to_symmetry)
    goal = chosen.goal if chosen else None
    wishes = Wishes(goal, time_limit, seed, trials, checked_pattern(match), explain)
    changes = _described({each.changes for each in plan.first})
    report = Report(targets=[target.name for target in found], changes=changes)
    report.infers_tasks = chosen is None
    try:
        with open_harness(report, settings, steps=len(found)) as harness:
            Validator(harness, plan, wishes, define).validate(found)
    finally:
        tasks = {row.task for row in report.rows}
        all_do_one_task = len(tasks) == 1 and not report.interrupted  # the rest may do another
        report.command = repeat_command(
            plan.first[0],
            found if any(map(callable, targets)) else [Target(str(each)) for each in targets],
            settings,
            task=tasks.pop() if all_do_one_task else task,
            sizes=listed(each.n for each in plan.first) if plan.are_given else None,
            define=define,
            trials=trials,
            match=match,
            explain=explain or None,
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
    limit: float | None,
    workers: int | None,
    seed: int,
    repeats: int | None,
    reference: str | None,
    up_to_symmetry: bool,
) -> Settings:
    cores = checked_limits(limit, 1 if workers is None else workers, seed)
    if repeats is not None and not 1 <= whole(repeats, "repeats") <= REPEATS_LIMIT:
        raise BadInput(f"repeats must be from 1 to the limit of {REPEATS_LIMIT}, not {repeats}")
    trusted = None if reference is None else solver_named(reference)
    if trusted and Task.COUNT not in trusted.tasks:
        raise BadInput(
            f"{trusted.name} does not search exhaustively, so it cannot be the reference"
        )
    if trusted and not trusted.installed:
        raise BadInput(f"{trusted.name} is not installed; {trusted.how_to_install}")
    seconds = TIME_LIMIT if limit is None else limit
    return Settings(seconds, cores, seed, repeats, trusted, bool(up_to_symmetry))


def _described(changes: set[str]) -> str:
    return "with rules or values that vary with n" if len(changes) > 1 else "".join(changes)
