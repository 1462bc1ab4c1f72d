"""From the options to the runs. All is checked here, before anything runs."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ...models.catalog import PUZZLE_TYPES
from ...models.clues import with_every_cell_given
from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...models.terms import Clues
from ...solvers.job import Task, checked_limits
from ...solvers.registry import AS_WRITTEN, REFERENCE
from ...solvers.solver import Solver
from ..inputs.families import SIZES_LIMIT, Family, family_of
from ..inputs.instances import Instance, files_in, read_instances
from ..inputs.options import Options
from ..inputs.ranges import Numbers, numbers_in
from ..programs.solver import Program, own_sizes_of
from ..programs.targets import Target
from .defaults import cases_for, puzzles_for_programs
from .names import models_named, solvers_named
from .parameters import read_sweeps, refuse_for_a_listing
from .referees import REFEREES
from .runs import Case, Variations

RUNS_LIMIT = 10_000  # of an experiment


@dataclass
class Plan:
    """Built-in solvers have their cases. A program's jobs are known only once it has been tried."""

    family: Family | None  # None stands for both puzzles
    options: Options
    solvers: list[Solver] | None = None  # the built-in ones, where the user names any solver
    variations: Variations = field(default_factory=Variations)
    cases: list[Case] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)  # one for each target and seed
    first_puzzles: list[Puzzle] = field(default_factory=list)  # on which each program is tried
    instances: list[Instance] = field(default_factory=list)  # the user's own
    notes: list[str] = field(default_factory=list)

    @property
    def sizes_are_given(self) -> bool:
        return bool(self.family and self.options.sizes_are_given(self.family))

    @property
    def puzzles(self) -> list[Puzzle]:
        """Without the clues of the instances."""
        puzzles = [*(case.puzzle for case in self.cases), *self.first_puzzles]
        if self.family and self.options.instances is not None:
            return list(map(self.family.at, sorted({puzzle.n for puzzle in puzzles})))
        return puzzles

    @property
    def changes(self) -> str:
        """To the classic puzzle."""
        changes = {puzzle.changes for puzzle in self.puzzles}
        return "with rules or values that vary with n" if len(changes) > 1 else "".join(changes)

    @property
    def varied(self) -> tuple[str, ...]:
        """The fields of a row that it varies."""
        axes = {
            "model": self.variations.models,
            "parameters": self.variations.sweeps,
            "seed": self.variations.seeds,
            "instance": any(instance.name for instance in self.instances),
        }
        return tuple(name for name, values in axes.items() if values)


def plan_validation(family: Family, targets: list[Target], options: Options) -> Plan:
    task, reference = options.task, options.reference or REFERENCE
    if task in REFEREES and not REFEREES[task].takes_any_reference and reference is not REFERENCE:
        raise BadInput(
            f"--task {task} is held against {REFERENCE.name}, "
            f"so the reference cannot be {reference.name}"
        )
    if options.trials and (task is Task.MODEL or task.takes_a_board):
        raise BadInput(f"--trials is for code that is given n, not for --task {task}")
    if options.input and not task.takes_a_board:
        raise BadInput("--input is for --task complete and --task check")
    if (options.instances is not None or options.generated) and task is not Task.COMPLETE:
        raise BadInput("--instances needs --task complete")
    plan = Plan(family, options)
    _read_instances(plan)
    _add_programs(plan, family, targets)
    return plan


def plan_comparison(family: Family | None, options: Options) -> Plan:
    if isinstance(options.sizes, Iterator):  # they are needed more than once
        options = replace(options, sizes=numbers_in(options.sizes, "--sizes", SIZES_LIMIT))
    has_instances, solvers, targets = options.instances is not None, None, []
    if options.solvers is not None:
        solvers, targets = solvers_named(options.solvers, read_a_board=has_instances)
    if family is None and (targets or options.models or options.param or options.instances):
        raise BadInput(
            "models, parameters, instances and your own algorithms need a puzzle: "
            "compare magic, or compare queens"
        )
    if options.input and not (targets and has_instances):
        raise BadInput("--input is for your own programs among --solvers, with --instances")
    if targets and has_instances and options.task not in (Task.ANY, Task.ONE):
        raise BadInput(f"{targets[0].name} completes one board, so the task must be one")
    plan = Plan(family, options, solvers, _variations(family, options, solvers))
    _read_instances(plan)
    plan.options = options = _at_the_sizes_of_its_scripts(plan)
    if solvers or not targets:
        plan.cases += _cases(plan)
    if family and targets:
        _add_programs(plan, family, targets)
    if plan.varied:
        timed_runs = sum(case.size for case in plan.cases) * (options.repeats or 1)
        _refuse_too_many(timed_runs + len(plan.programs) * len(plan.first_puzzles))
    if any(case.task is not Task.ONE for case in plan.cases):
        refuse_for_a_listing(plan.variations.sweeps)
    for program in plan.programs[: len(targets)]:
        _ = program.code  # here, even one among several is bad input if it leads nowhere
    for solver in solvers if solvers and options.models is not None else ():
        if not solver.takes_formulations:
            plan.notes.append(f"{solver.name} takes none of --models, and goes its own way")
    for solver in solvers if solvers and options.seeds is not None else ():
        if not solver.takes_a_seed:
            plan.notes.append(f"{solver.name} takes no seed, so --seeds only repeats its runs")
    return plan


def _at_the_sizes_of_its_scripts(plan: Plan) -> Options:
    """Unless sizes are given. A script that ignores n can be compared at its own size only."""
    family, options, sizes = plan.family, plan.options, set[int]()
    if not family or plan.sizes_are_given or plan.instances or family.type.is_own:
        return options
    for model in plan.variations.models:
        if isinstance(model, Target) and model.path and not model.member:
            sizes.update(own_sizes_of(model, family.at(family.type.sizes.example), options))
    return replace(options, sizes=sorted(sizes)) if sizes else options


def _add_programs(plan: Plan, family: Family, targets: list[Target]) -> None:
    options = replace(plan.options, task=Task.COMPLETE) if plan.instances else plan.options
    puzzles = [each.puzzle for each in plan.instances] or puzzles_for_programs(family, options)
    if options.task is Task.COMPLETE and not (plan.instances or options.generated):
        plan.instances = [Instance(None, each) for each in puzzles if each.clues != Clues()]
    if options.generated and puzzles[0].clues.givens:
        raise BadInput("--instances N makes the givens itself, so the puzzle must have none")
    if options.task.takes_a_board:
        _try_the_form(options, puzzles, adds_givens=not plan.instances)
    plan.first_puzzles, is_alone = puzzles, len(targets) == 1 and not options.is_marking
    for seed in plan.variations.seeds or [options.seed]:
        seeded = replace(options, seed=seed)
        plan.programs += [Program(target, seeded, is_alone) for target in targets]


def _try_the_form(options: Options, puzzles: list[Puzzle], adds_givens: bool) -> None:
    if not options.form.tells_n and options.sizes is None and len({p.n for p in puzzles}) > 1:
        raise BadInput(f"--input {options.form.name} does not tell n, so give that with --sizes")
    for puzzle in puzzles:
        given = puzzle.without_clues() if options.task is Task.CHECK else puzzle
        if adds_givens:
            if options.task is Task.COMPLETE:
                options.form.refuse_unless_it_holds(given)
            given = with_every_cell_given(given)
        options.form.refuse_unless_it_holds(given)


def _read_instances(plan: Plan) -> None:
    family, options = plan.family, plan.options
    if family and options.instances is not None:
        files, sizes = files_in(options.instances, plan.notes), family.sizes_in(options.sizes)
        _refuse_too_many(len(files))
        plan.instances = read_instances(family, files, sizes, options.first, plan.notes)
    elif options.first is not None:
        raise BadInput("first is for instances; read_puzzle takes it for a single file")


def _cases(plan: Plan) -> Iterator[Case]:
    family, options, solvers, variations = plan.family, plan.options, plan.solvers, plan.variations
    if family is None:
        for kind in PUZZLE_TYPES.values():
            if not solvers or any(solver.takes(kind) for solver in solvers):
                yield from cases_for(family_of(kind.name), options, solvers, variations)
    elif options.instances is None:
        yield from cases_for(family, options, solvers, variations)
    else:
        task = Task.ONE if options.task is Task.ANY else options.task
        # Alone, the reference would have nothing to confirm that an instance has no solution.
        usual = [REFERENCE] if variations.models else [REFERENCE, AS_WRITTEN]
        for instance in plan.instances:
            yield Case(instance.puzzle, task, solvers or usual, variations, instance.name)


def _variations(
    family: Family | None, options: Options, solvers: list[Solver] | None
) -> Variations:
    sweeps = read_sweeps(options.param or {})
    if sweeps and solvers is not None and not any(s.takes_parameters for s in solvers):
        raise BadInput("--param sets parameters of CP-SAT, so cpsat must be among the solvers")
    models = []
    if family and (options.models is not None or sweeps):
        as_written = family.type.formulation  # on which parameters are tried, without our tuning
        models = models_named(family.type, as_written if options.models is None else options.models)
    if family and family.type.script and models:  # the script is timed beside the others
        models = list(dict.fromkeys([family.type.formulations[family.type.formulation], *models]))
    if models and solvers is not None and not any(s.takes_formulations for s in solvers):
        raise BadInput("--models needs a solver that is given a model, such as cpsat")
    if options.seeds is not None and options.seed:
        raise BadInput("--seed and --seeds cannot be combined")
    return Variations(models, sweeps, [] if options.seeds is None else _seeds(options.seeds))


def _seeds(given: Numbers) -> list[int]:
    seeds = numbers_in(given, "--seeds", RUNS_LIMIT)
    if not 0 < len(seeds) <= RUNS_LIMIT:
        raise BadInput(f"give from one seed to the limit of {RUNS_LIMIT:,} seeds")
    for seed in seeds:
        checked_limits(None, 1, seed)
    return list(dict.fromkeys(map(int, seeds)))


def _refuse_too_many(runs: int) -> None:
    if runs > RUNS_LIMIT:
        raise BadInput(
            f"this experiment has {runs:,} runs, which is past the limit of {RUNS_LIMIT:,}; "
            "give fewer sizes, instances, models, parameters, seeds or repeats"
        )
