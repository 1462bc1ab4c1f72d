"""Which puzzles, tasks and solvers are run. What the user leaves open is chosen to be quick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from ..models.catalog import checked_size
from ..models.errors import BadInput
from ..models.puzzle import Puzzle
from ..solvers.interface import COUNTS, Solver
from ..solvers.registry import REFERENCE, SOLVERS
from .families import Family
from .inferring.plans import SizePlan
from .reading.ranges import read_numbers
from .tasks import ALL, CHECK, COUNT, FUNDAMENTAL, ONE, Task

SizeList = int | str | Iterable[int] | None
SIZES_LIMIT = 1000
CLASSIC_PROBE = 8  # the size at which a family is asked whether it is the classic puzzle


@dataclass(frozen=True)
class Case:
    """One puzzle and one task, for solvers to be compared on."""

    puzzle: Puzzle
    task: Task
    solvers: list[Solver]


def plan_comparison(
    family: Family, sizes: SizeList, task: Task | None, named: list[Solver] | None
) -> list[Case]:
    """With no sizes, the classic puzzle gets a tour, in which each task has sizes of its own."""
    defaults = family.type.sizes
    classic = _is_classic(family)
    touring = classic and sizes is None and family.n is None

    def tour_of(task: Task) -> Sequence[int]:
        return defaults.compare_one if task is ONE else defaults.compare_all

    toured = sorted({n for each in ([task] if task else [ONE, ALL]) for n in tour_of(each)})
    cases = []
    for puzzle in _puzzles_at(family, sizes, toured if classic else defaults.variants):
        for chosen in [task] if task else _suitable_tasks(puzzle, named or []):
            if touring and puzzle.n not in tour_of(chosen):
                continue
            if named is None:
                solvers = _quick_solvers(puzzle, chosen)
            else:  # one that cannot do a task that was asked for gets a row that says so
                solvers = [solver for solver in named if task or chosen.goal in solver.goals]
            if named and touring:
                solvers = [solver for solver in solvers if solver.is_quick(puzzle, chosen.goal)]
            if solvers:
                cases.append(Case(puzzle, chosen, solvers))
    return cases


def plan_validation(family: Family, sizes: SizeList, task: Task | None) -> SizePlan:
    """Until the task is known, the sizes are those at which all solutions can be listed."""
    defaults, is_classic = family.type.sizes, _is_classic(family)
    usual = defaults.validate_one if task is ONE else defaults.validate_all
    has_trivial_sizes = is_classic and task is not CHECK
    first = _puzzles_at(family, sizes, usual if has_trivial_sizes else defaults.variants)
    return SizePlan(first, family.at, sizes is not None or family.n is not None, is_classic)


def _is_classic(family: Family) -> bool:
    try:
        return family.at(CLASSIC_PROBE).classic
    except BadInput:
        return False


def _puzzles_at(family: Family, sizes: SizeList, default: Iterable[int]) -> list[Puzzle]:
    """In ascending order."""
    if sizes is None:
        sizes = family.n
    if sizes is None:
        return _fitting_puzzles(family, default)
    if isinstance(sizes, str):
        sizes = read_numbers(sizes, "--sizes", SIZES_LIMIT)
    elif not isinstance(sizes, Iterable):
        sizes = [sizes]
    chosen = {checked_size(family.type, n) for n in islice(sizes, SIZES_LIMIT + 1)}
    if not 0 < len(chosen) <= SIZES_LIMIT:
        raise BadInput(f"give from one size to the limit of {SIZES_LIMIT:,} sizes")
    return [family.at(n) for n in sorted(chosen)]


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
    return fitting


def _suitable_tasks(puzzle: Puzzle, named: list[Solver]) -> list[Task]:
    defaults = puzzle.type.sizes
    counters = [solver for solver in named if solver.goals == COUNTS]
    if counters and counters == named:
        return [COUNT]
    listable = puzzle.n <= defaults.listed_up_to
    tasks: list[Task] = [ONE, ALL, FUNDAMENTAL] if listable else [ONE]
    if counters or (not listable and puzzle.n <= defaults.counted_up_to):
        tasks.append(COUNT)
    return tasks


def _quick_solvers(puzzle: Puzzle, task: Task) -> list[Solver]:
    quick = [
        solver
        for solver in SOLVERS.values()
        if not solver.declines(puzzle, task.goal)
        and solver.is_quick(puzzle, task.goal)
        and puzzle.n >= solver.sizes_for(puzzle).pays_from
    ]
    return quick or [REFERENCE]
