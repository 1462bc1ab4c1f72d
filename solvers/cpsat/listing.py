"""Every solution, or their number.

A short trial comes first, which finishes a small puzzle. A larger one is split into parts, each
of which fixes the first few cells, and the parts run here, on other cores or on a cluster.
"""

from dataclasses import replace

from ...models.errors import BadInput
from ...models.terms import Cells
from ..checking import by_definition
from ..clock import Clock
from ..job import Job, Task
from ..outcome import Outcome, Status
from ..parallel.journal import recorded_split
from ..parallel.parts import Plan, run_parts
from . import symmetry
from .enumerator import Enumerator
from .tuning import Tuning
from .tunings import tuning_for

TRIAL_BOARDS = 40  # a puzzle with fewer is finished before it is split
TRIAL_EFFORT = 1.0  # in CP-SAT's deterministic time, so that the same puzzles are always split
NOTES_SECONDS = 1.0


def list_all(job: Job, clock: Clock) -> Outcome:
    puzzle = by_definition(job.puzzle)
    tuning = tuning_for(puzzle)
    encoding = tuning.encode(tuning.domains, clock)
    trial = Enumerator(tuning, encoding, job.task, use_symmetry=False)
    build_seconds = clock.lap()

    sample, finished = trial.leaf((), clock, TRIAL_BOARDS, max_deterministic_time=TRIAL_EFFORT)
    if finished and not job.must_be_split:
        boards, count = trial.tally(sample)
        notes = symmetry.refutations(puzzle, symmetry.tested(puzzle, sample))
        outcome = Outcome(Status.COMPLETE, boards=boards, count=count, notes=notes)
    else:
        use_symmetry, notes = _trusts_the_claims(job, tuning, sample, clock)
        enumerator = Enumerator(tuning, encoding, job.task, use_symmetry)
        plan = Plan(_split(enumerator.symmetry.group_size), enumerator.parts(), enumerator)
        outcome = run_parts(plan, job, clock)
        outcome = replace(outcome, notes=[*outcome.notes, *notes])
        if not outcome.complete:
            outcome = _with_the_trials_boards(outcome, *trial.tally(sample))
    if job.task.classes:
        outcome = replace(
            outcome, notes=[*outcome.notes, *symmetry.on_a_users_group(puzzle, sample)]
        )
    boards = sorted(outcome.boards)
    if job.task is Task.FUNDAMENTAL:
        boards = list(puzzle.symmetry.first_of_each_class(boards))
    return replace(
        outcome,
        boards=boards,
        count=outcome.count if job.task.counts else len(boards),
        build_seconds=build_seconds,
        solve_seconds=clock.lap(),
        formulation=trial.encoding.formulation,
        narrowed=False,
    )


def notes_on_symmetry(job: Job) -> list[str]:
    puzzle, clock = by_definition(job.puzzle), Clock(NOTES_SECONDS)
    has_own_group = job.task.classes and puzzle.own_type is not None
    if job.task is Task.ONE or not (has_own_group or symmetry.claimants(puzzle)):
        return []
    tuning = tuning_for(puzzle)
    trial = Enumerator(tuning, tuning.encode(tuning.domains, Clock(None)), job.task, False)
    sample, _ = trial.leaf((), clock, symmetry.TESTED_BOARDS)
    notes = symmetry.refutations(puzzle, symmetry.proved(puzzle, sample, Clock(job.time_limit)))
    return notes + symmetry.on_a_users_group(puzzle, sample) if has_own_group else notes


def _with_the_trials_boards(outcome: Outcome, boards: list[Cells], count: int) -> Outcome:
    either = list(dict.fromkeys([*outcome.boards, *boards]))
    return replace(outcome, boards=either, count=max(outcome.count or 0, count))


def _split(group_size: int) -> str:
    return f"cpsat-1/{group_size}"


def _trusts_the_claims(
    job: Job, tuning: Tuning, sample: list[Cells], clock: Clock
) -> tuple[bool, list[str]]:
    """Whether to rely on what users' rules say of their symmetry, and notes on why not.

    A journal goes on as it began, with or without symmetry, unless that would make it wrong.
    """
    puzzle, begun = tuning.puzzle, recorded_split(job.journal)
    if not symmetry.claimants(puzzle):
        return True, []
    group_size = tuning.symmetry_breaking(wanted=True).group_size
    if group_size == 1 or begun == _split(1):
        return False, symmetry.refutations(puzzle, symmetry.tested(puzzle, sample))
    doubts = symmetry.proved(puzzle, sample, clock)
    refutations, has_relied = symmetry.refutations(puzzle, doubts), begun == _split(group_size)
    if refutations and has_relied:
        raise BadInput(f"{job.journal} relies on a false claim, so start anew: {refutations[0]}")
    if refutations or not doubts.unproved:
        return not refutations, refutations
    result = f"{job.journal} relies on it" if has_relied else "symmetry is not used"
    return has_relied, [
        f"rule {rule.name} says symmetric=True, which could not be proved; {result}"
        for rule in doubts.unproved
    ]
