"""Which puzzles, tasks and setups are run. What the user leaves open is chosen to be quick."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ...models.catalog import checked_size
from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...models.registry import PUZZLE_TYPES
from ...solvers.registry import AS_WRITTEN, REFERENCE, SOLVERS
from ...solvers.solver import COUNTS, Solver
from ..inputs.families import Family
from ..inputs.instances import Instance
from ..inputs.ranges import read_numbers
from ..programs.plans import SizePlan
from .setups import Setup, Variations
from .tasks import ALL, CHECK, COUNT, FUNDAMENTAL, ONE, Referee

SizeList = int | str | Iterable[int] | None
SIZES_LIMIT = 1000
RUNS_LIMIT = 10_000  # of an experiment
CLASSIC_PROBE = 8  # the size at which a family is asked whether it is the classic puzzle


@dataclass(frozen=True)
class Case:
    """One puzzle and one task, for setups to be compared on."""

    puzzle: Puzzle
    task: Referee
    solvers: Sequence[Solver]
    variations: Variations
    instance: str | None = None

    @property
    def setups(self) -> list[Setup]:
        return [setup for solver in self.solvers for setup in self.variations.setups_for(solver)]

    @property
    def runs(self) -> int:
        return sum(map(self.variations.number_for, self.solvers))


def plan_comparison(
    family: Family,
    sizes: SizeList,
    task: Referee | None,
    named: list[Solver] | None,
    variations: Variations,
) -> Iterator[Case]:
    """With no sizes, the classic puzzle gets a tour, in which each task has sizes of its own."""
    defaults = family.type.sizes
    classic = _is_classic(family)
    touring = classic and sizes is None and family.n is None

    def tour_of(task: Referee) -> Sequence[int]:
        if variations.models:
            return defaults.models_one if task is ONE else defaults.models_all
        return defaults.compare_one if task is ONE else defaults.compare_all

    toured = sorted({n for each in ([task] if task else [ONE, ALL]) for n in tour_of(each)})
    for puzzle in _puzzles_at(family, sizes, toured if classic else defaults.variants):
        for chosen in [task] if task else _suitable_tasks(puzzle, named or [], bool(variations)):
            if touring and puzzle.n not in tour_of(chosen):
                continue
            if named is None:
                solvers = [REFERENCE] if variations.models else _quick_solvers(puzzle, chosen)
            else:  # one that cannot do a task that was asked for gets a row that says so
                solvers = [solver for solver in named if task or chosen.goal in solver.tasks]
            if named and touring:
                solvers = [solver for solver in solvers if solver.is_quick(puzzle, chosen.goal)]
            if solvers:
                yield Case(puzzle, chosen, solvers, variations)


def plan_instances(
    instances: Iterable[Instance],
    task: Referee | None,
    named: list[Solver] | None,
    variations: Variations,
) -> Iterator[Case]:
    """Alone, the reference would have nothing to confirm that an instance has no solution."""
    usual = [REFERENCE] if variations.models else [REFERENCE, AS_WRITTEN]
    for instance in instances:
        yield Case(instance.puzzle, task or ONE, named or usual, variations, instance.name)


def refuse_too_many(runs: int) -> None:
    if runs > RUNS_LIMIT:
        raise BadInput(
            f"this experiment has {runs:,} runs, which is past the limit of {RUNS_LIMIT:,}; "
            "give fewer sizes, instances, models, parameters, seeds or repeats"
        )


def plan_validation(
    family: Family, sizes: SizeList, task: Referee | None, up_to_symmetry: bool = False
) -> SizePlan:
    """Until the task is known, the sizes are those at which all solutions can be listed."""
    defaults, is_classic = family.type.sizes, _is_classic(family)
    usual = defaults.validate_one if task is ONE else defaults.validate_all
    # A constraint that breaks symmetry, such as q[0] < q[-1], is seldom meant for a single cell.
    has_trivial_sizes = is_classic and task is not CHECK and not up_to_symmetry
    first = _puzzles_at(family, sizes, usual if has_trivial_sizes else defaults.variants)
    are_given = sizes is not None or family.n is not None
    return SizePlan(first, family.at, are_given, is_classic, family.notations)


def sizes_in(family: Family, sizes: SizeList, option: str = "--sizes") -> list[int]:
    """In ascending order. There are none if neither the user nor the family names any."""
    sizes = family.n if sizes is None else sizes
    if sizes is None:
        return []
    if isinstance(sizes, str):
        sizes = read_numbers(sizes, option, SIZES_LIMIT)
    elif not isinstance(sizes, Iterable):
        sizes = [sizes]
    chosen = {checked_size(family.type, n) for n in islice(sizes, SIZES_LIMIT + 1)}
    if not 0 < len(chosen) <= SIZES_LIMIT:
        raise BadInput(f"give from one size to the limit of {SIZES_LIMIT:,} sizes")
    return sorted(chosen)


def _is_classic(family: Family) -> bool:
    is_built_in = family.type in PUZZLE_TYPES.values()
    probe = family.fitting(CLASSIC_PROBE) if is_built_in else None
    return probe is not None and probe.classic


def _puzzles_at(family: Family, sizes: SizeList, default: Iterable[int]) -> list[Puzzle]:
    chosen = sizes_in(family, family.usual_n if sizes is None and not family.n else sizes)
    return list(map(family.at, chosen)) or _fitting_puzzles(family, default)


def _fitting_puzzles(family: Family, sizes: Iterable[int]) -> list[Puzzle]:
    """Sizes that the clues or the values do not fit are left out, unless that is all of them."""
    fitting, errors = [], []
    for n in sizes:
        try:
            fitting.append(family.at(n))
        except BadInput as error:
            errors.append(error)
    if not fitting:
        raise errors[-1]
    return [each for each in fitting if each.size <= family.type.sizes.most_cells] or fitting[:1]


def _suitable_tasks(puzzle: Puzzle, named: list[Solver], is_experiment: bool) -> list[Referee]:
    defaults = puzzle.type.sizes
    counters = [solver for solver in named if solver.tasks == COUNTS]
    if counters and counters == named:
        return [COUNT]
    listable = puzzle.n <= defaults.listed_up_to
    tasks: list[Referee] = [ONE, ALL] if listable else [ONE]
    if listable and not is_experiment and puzzle.symmetry.generators:
        tasks.append(FUNDAMENTAL)
    is_past_listing = not listable and puzzle.n <= defaults.counted_up_to
    if counters or (is_past_listing and not is_experiment):
        tasks.append(COUNT)
    return tasks


def _quick_solvers(puzzle: Puzzle, task: Referee) -> list[Solver]:
    quick = [
        solver
        for solver in SOLVERS.values()
        if solver.is_on_the_tour
        and task.goal in solver.tasks
        and not solver.declines(puzzle, task.goal)
        and solver.is_quick(puzzle, task.goal)
        and puzzle.n >= solver.sizes_for(puzzle).pays_from
    ]
    return quick or [REFERENCE]
