"""From the arguments of `cross_check` to its cases. All is checked here, before anything runs."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from os import PathLike
from typing import Any

from ...models.errors import BadInput
from ...models.registry import PUZZLE_TYPES
from ...solvers.job import checked_limits
from ...solvers.registry import SOLVERS, solver_named
from ...solvers.solver import Solver
from ..inputs.families import Family, family_of
from ..inputs.instances import files_in, read_instances
from ..inputs.ranges import read_numbers
from ..programs.plans import SizePlan
from ..programs.targets import Named, Target, is_a_target, targets_of
from .commands import listed, named, repeat_command
from .parameters import Parameters, read_sweeps, refuse_for_a_listing, written
from .plan import (
    RUNS_LIMIT,
    SIZES_LIMIT,
    Case,
    SizeList,
    plan_comparison,
    plan_instances,
    plan_validation,
    refuse_too_many,
    sizes_in,
)
from .runs import Settings
from .setups import Variations
from .tasks import ONE, Referee
from .user_models import models_named

Names = Named | Iterable[Named]


@dataclass(frozen=True, kw_only=True)
class Request:
    """The arguments that choose the runs, as the user gave them."""

    family: Family | None  # None stands for both puzzles
    sizes: SizeList
    task: Referee | None
    solvers: Names | None
    models: Names | None
    param: Parameters | None
    seeds: SizeList
    instances: str | PathLike[str] | None
    first: int | None = None  # of the diagonals in each of those files
    # These two choose no run, but belong in the command that repeats them.
    stats: bool = False
    baseline: str | PathLike[str] | None = None


@dataclass
class Experiment:
    task: Referee | None
    variations: Variations
    targets: list[Target]  # users' algorithms among the solvers
    cases: list[Case] = field(default_factory=list)
    target_sizes: SizePlan | None = None
    notes: list[str] = field(default_factory=list)
    command: str = ""
    changes: set[str] = field(default_factory=set)  # to the classic puzzle, without the instances

    @property
    def varied(self) -> tuple[str, ...]:
        """The fields of a row that it varies."""
        axes = {
            "model": self.variations.models,
            "parameters": self.variations.sweeps,
            "seed": self.variations.seeds,
            "instance": any(case.instance for case in self.cases),
        }
        return tuple(name for name, values in axes.items() if values)


def plan_experiment(request: Request, settings: Settings) -> Experiment:
    family = request.family
    if isinstance(request.sizes, Iterator):  # they are needed more than once
        request = replace(request, sizes=list(islice(request.sizes, SIZES_LIMIT + 1)))
    solvers, targets = _solvers(request.solvers)
    if family is None and (targets or request.models or request.param or request.instances):
        raise BadInput(
            "models, parameters, instances and your own algorithms need a puzzle: "
            "compare magic, or compare queens"
        )
    if request.first is not None and request.instances is None:
        raise BadInput("first is for instances; read_puzzle takes it for a single file")
    if targets and request.instances is not None:
        raise BadInput(f"{targets[0].name} is given only n, so it cannot run on --instances")
    experiment = Experiment(request.task, _variations(request, solvers, settings), targets)
    if solvers or not targets:
        experiment.cases += _cases(request, solvers, experiment)
    if family and targets:
        sizes, task = request.sizes, request.task
        experiment.target_sizes = plan_validation(family, sizes, task, settings.up_to_symmetry)
    _check(experiment, settings)
    for solver in solvers if solvers and request.models is not None else ():
        if not solver.takes_formulations:
            experiment.notes.append(f"{solver.name} takes none of --models, and goes its own way")

    puzzles = [case.puzzle for case in experiment.cases]
    puzzles += experiment.target_sizes.first if experiment.target_sizes else []
    sizes = sorted({puzzle.n for puzzle in puzzles})
    if family and request.instances is not None:
        puzzles = list(map(family.at, sizes))
    experiment.changes = {puzzle.changes for puzzle in puzzles}
    options = _options(request, experiment.variations, [*(solvers or ()), *targets], sizes)
    options |= {"stats": request.stats or None, "baseline": request.baseline}
    first = puzzles[0] if puzzles and family else None
    experiment.command = repeat_command(first, [], settings, **options, repeats=settings.repeats)
    return experiment


def _cases(
    request: Request, solvers: list[Solver] | None, experiment: Experiment
) -> Iterator[Case]:
    family, task, variations = request.family, request.task, experiment.variations
    if family is None:
        for kind in PUZZLE_TYPES.values():
            if not solvers or any(solver.takes(kind) for solver in solvers):
                each = family_of(kind.name)
                yield from plan_comparison(each, request.sizes, task, solvers, variations)
    elif request.instances is None:
        yield from plan_comparison(family, request.sizes, task, solvers, variations)
    else:
        files = files_in(request.instances, experiment.notes)
        sizes = sizes_in(family, request.sizes)
        refuse_too_many(len(files))
        instances = read_instances(family, files, sizes, request.first, experiment.notes)
        yield from plan_instances(instances, task, solvers, variations)


def _listed_names(names: Names) -> list[Named]:
    if isinstance(names, str):
        return [name.strip() for name in names.split(",") if name.strip()]
    if isinstance(names, Mapping):  # its keys might pass for built-in names
        raise BadInput("give models and solvers as a list, not as a dictionary")
    return list(names) if isinstance(names, Iterable) else [names]


def _solvers(names: Names | None) -> tuple[list[Solver] | None, list[Target]]:
    """The built-in ones, unless they are left to us, and the user's own."""
    if names is None:
        return None, []
    solvers, own = [], []
    for name in _listed_names(names):
        if str(name).lower() not in SOLVERS and is_a_target(name):
            own.append(name)
        else:
            solvers.append(solver_named(str(name)))
    if not (solvers or own):
        raise BadInput("name at least one solver")
    if not own and not any(solver.installed for solver in solvers):
        raise BadInput(f"{solvers[0].name} is not installed; {solvers[0].how_to_install}")
    return list(dict.fromkeys(solvers)), targets_of(own, taken=SOLVERS) if own else []


def _variations(request: Request, solvers: list[Solver] | None, settings: Settings) -> Variations:
    sweeps = read_sweeps(request.param or {})
    if sweeps and solvers is not None and not any(s.takes_parameters for s in solvers):
        raise BadInput("--param sets parameters of CP-SAT, so cpsat must be among the solvers")
    models = []
    if request.family and (request.models is not None or sweeps):
        kind = request.family.type  # parameters are tried on the model as written, without tuning
        names = kind.formulation if request.models is None else request.models
        models = models_named(kind, _listed_names(names))
    if models and solvers is not None and not any(s.takes_formulations for s in solvers):
        raise BadInput("--models needs a solver that is given a model, such as cpsat")
    if request.seeds is not None and settings.seed:
        raise BadInput("--seed and --seeds cannot be combined")
    return Variations(models, sweeps, [] if request.seeds is None else _seeds(request.seeds))


def _seeds(seeds: int | str | Iterable[int]) -> list[int]:
    if isinstance(seeds, str):
        seeds = read_numbers(seeds, "--seeds", RUNS_LIMIT)
    chosen = list(islice(seeds, RUNS_LIMIT + 1)) if isinstance(seeds, Iterable) else [seeds]
    if not 0 < len(chosen) <= RUNS_LIMIT:
        raise BadInput(f"give from one seed to the limit of {RUNS_LIMIT:,} seeds")
    for seed in chosen:
        checked_limits(None, 1, seed)
    return list(dict.fromkeys(map(int, chosen)))


def _check(experiment: Experiment, settings: Settings) -> None:
    cases, variations = experiment.cases, experiment.variations
    if experiment.varied:
        runs = sum(case.runs for case in cases) * (settings.repeats or 1)
        if plan := experiment.target_sizes:
            runs += len(experiment.targets) * len(plan.first) * len(variations.seeds or [0])
        refuse_too_many(runs)
    if any(case.task is not ONE for case in cases):
        refuse_for_a_listing(variations.sweeps)


def _options(
    request: Request, variations: Variations, solvers: list[Any], sizes: list[int]
) -> dict[str, Any]:
    """Those that repeat it."""
    sweeps = []
    for name, values in variations.sweeps.items():
        each = (written(name, value).partition("=")[2] for value in values)
        sweeps.append(f"{name}={','.join(each)}")
    return {
        "sizes": None if request.sizes is None else listed(sizes),
        "task": request.task and request.task.name,
        "solvers": named(solvers) or None,
        "models": named(variations.models) or None,
        "param": sweeps or None,
        "seeds": listed(variations.seeds) or None,
        "instances": request.instances and str(request.instances),
        "first": request.first,
    }
