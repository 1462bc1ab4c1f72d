"""One solution. Large puzzles are first tried in narrowed forms, whose failure proves nothing."""

import random
from collections.abc import Iterator
from typing import Any

from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ...clock import Clock
from ...jobs import Job
from ...outcome import Outcome, Status
from . import engine
from .encoding import Domains, Encoding, candidates, encode

SAMPLED_RANKS = 100  # for each file of a large queens board
LOCAL_SEARCH = engine.LEAN | {"use_ls_only": True, "feasibility_jump_restart_factor": 100}


def find_one(job: Job, clock: Clock, other_than: Cells | None = None) -> Outcome:
    build_seconds = solve_seconds = 0.0
    boards, finished = [], False
    for encoding, parameters, exact in _attempts(job, clock):
        if other_than:
            encoding.forbid(encoding.model, other_than)
        build_seconds += clock.lap()
        status, solver = engine.solve(encoding.model, clock, **parameters, random_seed=job.seed)
        solve_seconds += clock.lap()
        if status in engine.FOUND:
            boards = [encoding.read(solver)]
        finished = bool(boards) or (exact and status in engine.COMPLETE)
        if finished or not clock.left:
            break
    status = Status.of_search(finished)
    return Outcome(status, None, boards, len(boards), build_seconds, solve_seconds)


def portfolio(workers: int) -> dict[str, Any]:
    """Plain clause learning: on these families the LP, probing and quick restarts only slow it."""
    tuning = engine.LEAN | {"cp_model_presolve": True, "max_presolve_iterations": 1}
    if workers == 1:
        return tuning
    return tuning | {
        "num_workers": workers,
        "num_full_subsolvers": workers,
        "subsolvers": ["no_lp"] if workers < 4 else ["no_lp", "max_lp"],  # each with its own seed
        "use_feasibility_jump": False,
        "use_lns": False,
    }


def _attempts(job: Job, clock: Clock) -> Iterator[tuple[Encoding, dict[str, Any], bool]]:
    """Models to try, with their parameters, and whether each is the whole puzzle."""
    puzzle, n = job.puzzle, job.puzzle.n
    domains = candidates(puzzle)
    if not all(map(len, domains)):
        yield encode(puzzle, [values[:1] for values in domains], clock), engine.LEAN, True
        return

    def briefly(seconds: float) -> dict[str, Any]:
        return {"max_time_in_seconds": min(seconds, clock.left / 2)}

    if puzzle.kind == "queens" and sum(map(len, domains)) > max(2000, n * n // 2):
        dice = random.Random(job.seed)
        for _ in range(1 + n // 250):  # a fresh sample does more than a longer search
            sampled: Domains = [sorted(dice.sample(d, min(len(d), SAMPLED_RANKS))) for d in domains]
            yield encode(puzzle, sampled, clock), LOCAL_SEARCH | briefly(1 + n * n / 100_000), False
    if puzzle.kind == "magic" and n > 4 and puzzle.normal and not puzzle.clues.givens:
        tuning = portfolio(1) | briefly(1 + n * n / 20)
        yield _streamlined(puzzle, clock), tuning, False
    # The tuning is for the classic rules; under others, the LP and full presolve may be needed.
    tuning = portfolio(job.workers)
    if not puzzle.normal:
        tuning = {"num_workers": job.workers}
    elif puzzle.without_clues().extra and job.workers > 1:
        tuning = tuning | {"subsolvers": ["no_lp", "default_lp"]}
    yield encode(puzzle, domains, clock), tuning, True


def _streamlined(puzzle: Puzzle, clock: Clock) -> Encoding:
    n = puzzle.n
    places = [(row, column) for row in range(n) for column in range(n)]
    if n % 2 == 0:
        # A cell takes one of the values that its mirror images have when 1..n² is written in order.
        mirrors = [
            {a * n + b + 1 for a in (r, n - 1 - r) for b in (c, n - 1 - c)} for r, c in places
        ]
        return encode(puzzle, [sorted(values) for values in mirrors], clock)
    # The high base-n digit follows a cyclic pattern, and opposite cells are complementary.
    lows = [n * ((row + column + 1 + n // 2) % n) + 1 for row, column in places]
    encoding = encode(puzzle, [range(low, low + n) for low in lows], clock)
    for cell, opposite in zip(encoding.cells, reversed(encoding.cells)):
        encoding.model.add(cell + opposite == n * n + 1)
    return encoding
