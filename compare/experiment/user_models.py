"""Users' formulations. Each is built in a process of its own, and travels on as data."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from statistics import median

from ...models.errors import BadInput, unknown
from ...models.formulation import Formulation
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ...solvers.job import Task
from ...solvers.outcome import Outcome
from ..programs.plans import Wishes
from ..programs.programs import program_for
from ..programs.questions import take_model_of
from ..programs.targets import Named, Target, is_a_target, targets_of
from ..programs.worker import Worker
from .runs import Settings


def models_named(puzzle_type: PuzzleType, names: Iterable[Named]) -> list[Formulation | Target]:
    """The built-in ones come first."""
    known, built_in, own = puzzle_type.formulations, [], []
    for name in names:
        if formulation := known.get(str(name).strip().lower()):
            built_in.append(formulation)
        elif is_a_target(name):
            own.append(name)
        else:
            raise unknown(f"model of {puzzle_type.name}", name, [*known, "FILE.py:function"])
    if not (built_in or own):
        raise BadInput("name at least one model")
    return [*dict.fromkeys(built_in), *(targets_of(own, taken=known) if own else ())]


def build_models(
    target: Target, puzzles: Iterable[Puzzle], settings: Settings, show: Callable[[str], None]
) -> dict[int, Outcome]:
    """By size. An outcome without a model says why. Raises TargetError if nothing can be called."""
    built: dict[int, Outcome] = {}
    with Worker() as worker:
        program = program_for(target, worker, None, Task.MODEL)
        wishes = Wishes(Task.MODEL, settings.time_limit, settings.seed)

        def build(puzzle: Puzzle) -> Outcome:
            return take_model_of(program, puzzle, wishes).answers[0].outcome

        is_warm = False
        for puzzle in {puzzle.n: puzzle for puzzle in puzzles}.values():
            show(f"{target.name}: building n = {puzzle.n}")
            outcome = build(puzzle)
            if outcome.model and not is_warm:  # its first call may have imported a library
                outcome, is_warm = build(puzzle), True
            if outcome.model:
                again = [build(puzzle) for _ in range(settings.repeats_for(outcome.seconds) - 1)]
                seconds = median(each.seconds for each in [outcome, *again])
                model = replace(outcome.model, name=target.name, build_seconds=seconds)
                outcome = replace(outcome, model=model)
            built[puzzle.n] = outcome
    return built
