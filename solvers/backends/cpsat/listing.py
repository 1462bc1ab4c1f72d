"""Every solution, or their number.

A short trial comes first, which finishes a small puzzle. A larger one is split into parts, each
of which fixes the first few cells, and the parts run here, on other cores or on a cluster.
"""

from dataclasses import replace

from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ...checking import Checker, by_definition
from ...clock import Clock
from ...jobs import Goal, Job
from ...outcome import Outcome, Status
from ...parallel.parts import Plan, run_parts
from .enumerator import Enumerator
from .tunings import tuning_for

TRIAL_BOARDS = 40  # a puzzle with fewer is finished before it is split
TRIAL_EFFORT = 1.0  # in CP-SAT's deterministic time, so that the same puzzles are always split
TESTED_SHARE = 3  # a claim of symmetry is tested on every third board of the trial


def list_all(job: Job, clock: Clock) -> Outcome:
    puzzle = by_definition(job.puzzle)
    tuning = tuning_for(puzzle)
    encoding = tuning.encode(tuning.domains, clock)
    trial = Enumerator(tuning, encoding, job.goal, use_symmetry=False)
    build_seconds = clock.lap()

    sample, finished = trial.leaf((), clock, TRIAL_BOARDS, max_deterministic_time=TRIAL_EFFORT)
    if finished and not job.must_be_split:
        boards, count = trial.tally(sample)
        outcome = Outcome(Status.COMPLETE, boards=boards, count=count)
    else:
        doubts = _doubted_symmetry(puzzle, sample)
        enumerator = Enumerator(tuning, encoding, job.goal, use_symmetry=not doubts)
        plan = Plan(f"cpsat-1/{enumerator.symmetry.group_size}", enumerator.parts(), enumerator)
        outcome = run_parts(plan, job, clock)
        outcome = replace(outcome, notes=[*outcome.notes, *doubts])
    boards = sorted(outcome.boards)
    if job.goal is Goal.CLASSES:
        boards = list(puzzle.symmetry.first_of_each_class(boards))
    return replace(
        outcome,
        boards=boards,
        count=outcome.count if job.goal.counts else len(boards),
        build_seconds=build_seconds,
        solve_seconds=clock.lap(),
        formulation=trial.encoding.formulation,
        narrowed=False,
    )


def _doubted_symmetry(puzzle: Puzzle, sample: list[Cells]) -> list[str]:
    """A user's `symmetric=True` is relied on only if it stands a test on the boards at hand."""
    doubts = []
    claims = [rule for rule in puzzle.extra if rule.symmetric and not rule.builtin]
    tested = sample[::TESTED_SHARE] if claims else []
    images = [image for board in tested for image in puzzle.symmetry.orbit(board)]
    for rule in claims:
        if not images:
            doubts.append(f"symmetry is not used: no board was at hand to test rule {rule.name} on")
        elif not all(map(Checker(puzzle, [rule]).accepts, images)):
            doubts.append(f"rule {rule.name} says symmetric=True but is not; symmetry is not used")
    return doubts
