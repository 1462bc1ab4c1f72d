"""Carries out a planned experiment. Users' code comes first, since it may turn out not to load."""

from dataclasses import replace

from ...models.errors import BadInput
from ...models.wording import plural
from ...solvers.registry import REFERENCE
from ..programs.plans import Wishes
from ..programs.programs import program_for
from ..programs.questions import on_an_objective
from ..programs.targets import Target
from ..programs.worker import Worker
from . import comparing, probes
from .baseline import Baseline
from .experiments import Experiment
from .harness import Harness, open_harness
from .parameters import written
from .results import Comparison
from .runs import TIME_LIMIT, Settings
from .user_models import build_models
from .validating import Validator


def conduct(
    experiment: Experiment, results: Comparison, settings: Settings, baseline: Baseline | None
) -> None:
    cases, variations = experiment.cases, experiment.variations
    steps = sum(case.runs for case in cases) + len(experiment.targets) * len(
        variations.seeds or [0]
    )
    with open_harness(results, settings, steps, baseline) as harness:
        _try_parameters(harness, experiment)
        own = [model for model in variations.models if isinstance(model, Target)]
        puzzles = [case.puzzle for case in cases]
        built = {model: build_models(model, puzzles, settings, harness.show) for model in own}
        for model, by_size in built.items():
            for outcome in by_size.values():
                harness.note(*on_an_objective(model.name, outcome))
        _run_algorithms(harness, experiment)
        comparing.compare(harness, cases, built)
    if baseline and baseline.changes not in (None, results.changes):
        puzzle = f"the puzzle {baseline.changes}" if baseline.changes else "the classic puzzle"
        results.notes.append(f"{baseline.name} is of {puzzle}, and this run is not")
    if baseline and baseline.unmatched:
        rows = plural(baseline.unmatched, "row")
        results.notes.append(f"{baseline.name} has {rows} that this run does not have")


def _try_parameters(harness: Harness, experiment: Experiment) -> None:
    for name, values in experiment.variations.sweeps.items():
        harness.runs.load(REFERENCE)
        for value in values:
            reply = harness.runs.call(probes.objection_to, {name: value})
            if objection := reply.value or reply.crash:
                raise BadInput(f"CP-SAT refuses --param {written(name, value)}: {objection}")


def _run_algorithms(harness: Harness, experiment: Experiment) -> None:
    """They are run and judged as by `validate`."""
    plan, settings = experiment.target_sizes, harness.settings
    if plan is None:
        return
    seconds = None if settings.time_limit == TIME_LIMIT else settings.time_limit
    wishes = Wishes(experiment.task and experiment.task.goal, seconds)
    with Worker() as idle:
        for target in experiment.targets:
            program_for(target, idle, None, wishes.goal)  # a name that leads nowhere is bad input
    for seed in experiment.variations.seeds or [settings.seed]:
        Validator(harness, plan, replace(wishes, seed=seed), None).validate(experiment.targets)
