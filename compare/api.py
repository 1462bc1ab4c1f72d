"""`cross_check`, `validate` and `assert_agrees`."""

from os import PathLike
from typing import Any

from ..solvers.job import Task
from ..solvers.solver import EVERY_SEARCH
from .experiment.advice import command_of_a_comparison, command_of_a_validation
from .experiment.baseline import Baseline
from .experiment.loop import carry_out
from .experiment.marks import tests_set
from .experiment.names import reference_named, task_named, with_its_objective
from .experiment.plan import plan_comparison, plan_validation
from .experiment.referees import REFEREES
from .experiment.results import Verdict
from .inputs.families import Described, File, family_of
from .inputs.input_forms import Writer, input_form
from .inputs.options import Named, Names, Options, Parameters
from .inputs.ranges import Numbers
from .programs.confinement import notes_on_confinement
from .programs.targets import Target, targets_of
from .puzzles import with_its_script_run
from .report.files import PLOT_FORMATS, checked_path
from .report.report import Report


def cross_check(
    puzzle: Described | None = None,
    *,
    sizes: Numbers | None = None,
    task: str | None = None,
    solvers: Names | None = None,
    reference: str | None = None,
    repeats: int | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    models: Names | None = None,
    param: Parameters | None = None,
    seeds: Numbers | None = None,
    instances: File | None = None,
    up_to_symmetry: bool = False,
    stats: bool = False,
    baseline: File | Report | None = None,
    plot: File | None = None,
    first: int | None = None,
    unconfined: bool = False,
    input: str | Writer | None = None,
    minimize: Named | None = None,
    maximize: Named | None = None,
    define: str | None = None,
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
    `first` so many are taken. Programs among the solvers, and models in files, are confined as by
    `validate`, unless `unconfined`. They get each instance in the form that `input` names there,
    and `define` is as there. `minimize` and `maximize` are functions as for `solve`, or
    "file.py:function". They make the task best.
    """
    family = None if puzzle is None else family_of(with_its_script_run(puzzle, sizes, unconfined))
    options = Options(
        sizes=sizes,
        task=task_named(task, (each for each in REFEREES if each in {*EVERY_SEARCH, Task.BEST})),
        reference=reference_named(reference),
        up_to_symmetry=bool(up_to_symmetry),
        time_limit=time_limit,
        workers=1 if workers is None else workers,
        seed=seed,
        unconfined=bool(unconfined),
        solvers=solvers,
        models=models,
        param=param,
        seeds=seeds,
        instances=instances,
        first=first,
        repeats=repeats,
        stats=stats,
        baseline=None if isinstance(baseline, Report) else baseline,
        input=input_form(input, family.type) if input and family else None,
        define=define,
    )
    options = with_its_objective(options, minimize, maximize, family and family.type)
    if plot is not None:
        checked_path(plot, PLOT_FORMATS)
    earlier = None if baseline is None else Baseline(baseline)
    plan = plan_comparison(family, options)
    targets = [model for model in plan.variations.models if isinstance(model, Target)]
    targets += [program.target for program in plan.programs]
    plan.notes += notes_on_confinement(targets, options)
    report = Report(
        command=command_of_a_comparison(plan),
        changes=plan.changes,
        varied=plan.varied,
        shows_stats=stats,
        baseline_name=earlier and earlier.name,
        time_limit=options.seconds,
        up_to_symmetry=options.up_to_symmetry,
    )
    carry_out(plan, report, earlier)
    if plot is not None:
        report.plot(plot)
    return report


def validate(
    puzzle: Described,
    *targets: Named,
    task: str | None = None,
    sizes: Numbers | None = None,
    define: str | None = None,
    reference: str | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    trials: int | None = None,
    explain: bool = False,
    match: str | None = None,
    up_to_symmetry: bool = False,
    unconfined: bool = False,
    input: str | Writer | None = None,
    instances: int | File | None = None,
    first: int | None = None,
    marking: bool = False,
    minimize: Named | None = None,
    maximize: Named | None = None,
) -> Report:
    """Hold your own code against CP-SAT. This runs that code.

    A target is a function of n, a source file, "file:function", an executable, a command with {n}
    in it, or a folder. `task` is one, all, count, fundamental, model, check or complete; without
    it, the output decides. `define` is the name of a constant that a source file sets to its size.
    Each size is run `trials` times, for a randomised algorithm. `explain` and `match` are those of
    `check`, and the other arguments those of `cross_check`.

    `input` is the form in which a program reads a board: grid, rows, pairs, pairs0, regions, or a
    function from a puzzle to text. `instances` is the number of partial boards of each size, or a
    folder of your own. A single target that cannot be run is bad input, unless you are `marking`.

    Files and commands are confined: they work in a scratch folder with few environment variables,
    and on Linux can reach neither your other files nor the network. With `unconfined` they have
    all your rights, as a function that is passed itself always has.
    """
    family = family_of(with_its_script_run(puzzle, sizes, unconfined))
    is_a_folder = isinstance(instances, str | PathLike)
    options = Options(
        sizes=sizes,
        task=task_named(task, REFEREES),
        reference=reference_named(reference),
        up_to_symmetry=bool(up_to_symmetry),
        time_limit=time_limit,
        workers=1 if workers is None else workers,
        seed=seed,
        unconfined=bool(unconfined),
        repeats=1,
        define=define,
        trials=trials,
        match=match,
        explain=explain,
        input=None if input is None else input_form(input, family.type),
        instances=instances if is_a_folder else None,
        generated=None if is_a_folder else instances,
        first=first,
        is_marking=bool(marking),
    )
    options = with_its_objective(options, minimize, maximize, family.type)
    found = targets_of(targets, read_a_board=options.task.takes_a_board)
    plan = plan_validation(family, found, options)
    plan.notes += notes_on_confinement(found, options)
    names = [target.name for target in found]
    report = Report(
        targets=names,
        changes=plan.changes,
        varied=plan.varied,
        up_to_symmetry=options.up_to_symmetry,
    )
    as_given = found if any(map(callable, targets)) else [Target(str(each)) for each in targets]
    try:
        carry_out(plan, report)
    finally:
        report.command = command_of_a_validation(plan, as_given, report)
        report.tests = tests_set(plan, report)
    return report


def assert_agrees(puzzle: Described, *targets: Named, **options: Any) -> Report:
    """`validate`, as an assertion: anything but agreement fails, with the counterexample."""
    __tracebackhide__ = True
    report = validate(puzzle, *targets, **options)
    compared = {row.solver for row in report.rows if row.verdict != Verdict.DECLINED}
    if report.verdict != Verdict.AGREE or not compared.issuperset(report.targets):
        raise AssertionError(f"\n{report}")
    return report
