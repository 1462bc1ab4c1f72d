"""The sizes, tasks and solvers that are run where the user names none. They are the quick ones."""

from collections.abc import Iterable, Iterator, Sequence

from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ...solvers.registry import REFERENCE, SOLVERS
from ...solvers.solver import COUNTS, EVERY_SEARCH, Solver
from ..inputs.families import Family
from ..inputs.options import Options
from ..inputs.ranges import Numbers
from .runs import Case, Variations


def cases_for(
    family: Family, options: Options, named: list[Solver] | None, variations: Variations
) -> Iterator[Case]:
    """With no sizes, the classic puzzle gets a tour, in which each task has sizes of its own."""
    defaults, asked = family.type.sizes, [] if options.task is Task.ANY else [options.task]
    is_classic = family.is_classic and not options.objective
    touring = is_classic and options.sizes is None and family.n is None

    def tour_of(task: Task) -> Sequence[int]:
        if variations.models:
            return defaults.models_one if task is Task.ONE else defaults.models_all
        return defaults.compare_one if task is Task.ONE else defaults.compare_all

    toured = sorted({n for task in asked or [Task.ONE, Task.ALL] for n in tour_of(task)})
    usual = toured if is_classic else defaults.variants
    for puzzle in _puzzles_at(family, options.sizes, usual):
        for task in asked or _suitable_tasks(puzzle, named or [], bool(variations)):
            if touring and puzzle.n not in tour_of(task):
                continue
            if named is None:
                solvers = (
                    [REFERENCE] if variations.models else _quick_solvers(puzzle, task, options)
                )
            else:  # one that cannot do a task that was asked for gets a row that says so
                solvers = [solver for solver in named if asked or task in solver.tasks]
            if named and touring:
                solvers = [solver for solver in solvers if solver.is_quick(puzzle, task)]
            if solvers:
                yield Case(puzzle, task, solvers, variations)


def puzzles_for_programs(family: Family, options: Options) -> list[Puzzle]:
    """Until the task is known, the sizes are those at which all solutions can be listed."""
    defaults, task = family.type.sizes, options.task
    usual = defaults.validate_one if task is Task.ONE else defaults.validate_all
    if options.objective:
        return _puzzles_at(family, options.sizes, defaults.variants)
    if task is Task.COMPLETE and family.is_classic:
        return _puzzles_at(family, options.sizes, [*defaults.variants, *defaults.larger_complete])
    # A constraint that breaks symmetry, such as q[0] < q[-1], is seldom meant for a single cell.
    has_trivial_sizes = family.is_classic and not task.takes_a_board and not options.up_to_symmetry
    return _puzzles_at(family, options.sizes, usual if has_trivial_sizes else defaults.variants)


def sizes_to_mark(family: Family, options: Options, first: list[Puzzle], task: Task) -> set[int]:
    """Those that a program is given if it does this task, and never runs out of time."""
    sizes, defaults = {puzzle.n for puzzle in first}, family.type.sizes
    if options.sizes_are_given(family) or options.objective or not family.is_classic:
        return sizes
    if task is Task.ONE:
        return sizes.union(defaults.validate_one, defaults.larger_one)
    return sizes.union(defaults.larger_all) if task in EVERY_SEARCH else sizes


def _puzzles_at(family: Family, sizes: Numbers | None, default: Iterable[int]) -> list[Puzzle]:
    chosen = family.sizes_in(family.usual_n if sizes is None and not family.n else sizes)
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


def _suitable_tasks(puzzle: Puzzle, named: list[Solver], is_experiment: bool) -> list[Task]:
    defaults = puzzle.type.sizes
    counters = [solver for solver in named if solver.tasks == COUNTS]
    if counters and counters == named:
        return [Task.COUNT]
    # A model is proved equal to a script, whose solutions may be far too many to list.
    listable = puzzle.n <= defaults.listed_up_to and not (is_experiment and puzzle.type.script)
    tasks: list[Task] = [Task.ONE, Task.ALL] if listable else [Task.ONE]
    if listable and not is_experiment and puzzle.symmetry.generators:
        tasks.append(Task.FUNDAMENTAL)
    is_past_listing = not listable and puzzle.n <= defaults.counted_up_to
    if counters or (is_past_listing and not is_experiment):
        tasks.append(Task.COUNT)
    return tasks


def _quick_solvers(puzzle: Puzzle, task: Task, options: Options) -> list[Solver]:
    quick = [
        solver
        for solver in SOLVERS.values()
        if solver.is_on_the_tour
        and task in solver.tasks
        and (solver.optimises or not options.objective)
        and not solver.declines(puzzle, task)
        and solver.is_quick(puzzle, task)
        and puzzle.n >= solver.sizes_for(puzzle).pays_from
    ]
    return quick or [REFERENCE]
