"""`compare`: on each case, every solver is run and its evidence gathered. Then rows are made."""

from dataclasses import replace
from itertools import groupby

from ..models.wording import plural
from ..solvers.audit import audit, rules_with_checker
from ..solvers.findings import Audit
from ..solvers.outcome import Outcome, Status
from ..solvers.registry import REFERENCE
from . import counterexamples
from .evidence import Evidence
from .gathering import Gatherer
from .harness import Harness
from .judge import PLAIN_RULES, wrong
from .plan import Case
from .results import Verdict
from .tasks import ALL, ONE, Task

AUDIT_SECONDS = 3.0  # for each listing of the audit
AUDIT_START_SECONDS, AUDIT_STEPS = 10, 4  # its allowance: to start, and listings' worth per rule


def compare(harness: Harness, cases: list[Case]) -> None:
    for puzzle, its_cases in groupby(cases, key=lambda case: case.puzzle):
        gatherer, start = Gatherer(puzzle, harness.runs), len(harness.results.rows)
        for case in its_cases:
            _compare_on(harness, case, gatherer)
        examples = [row.counterexample for row in harness.results.rows[start:]]
        rule_is_blamed = any(example.rule for example in examples if example)
        if rules_with_checker(puzzle) and not rule_is_blamed:
            _audit(harness, gatherer)
        harness.runs.forget()


def _compare_on(harness: Harness, case: Case, gatherer: Gatherer) -> None:
    puzzle, task = case.puzzle, case.task
    if task is ONE and puzzle.classic and puzzle.n <= puzzle.type.sizes.timed_up_to:
        if not all(solver.declines(puzzle, task.goal) for solver in case.solvers):
            harness.runs.run(REFERENCE, puzzle, task.goal)  # for its time, as the baseline
    references = [s for s in (REFERENCE, harness.settings.reference) if s and s in case.solvers]
    gathered: list[Evidence] = []
    try:
        for solver in dict.fromkeys([*references, *case.solvers]):
            harness.announce(f"{solver.name}: {puzzle.kind} {puzzle.n}, {task.name}")
            outcome = harness.runs.run(solver, puzzle, task.goal)
            gathered.append(task.examine(solver.name, outcome, gatherer))
            harness.note(*outcome.notes)
    finally:
        for evidence in gathered:
            confirmed = replace(evidence, confirmed_by=_confirmer(evidence, gathered, task))
            harness.add_solver_row(confirmed, task, task.verdict_on(confirmed))
    harness.add_faulty_references(gathered, task)


def _audit(harness: Harness, gatherer: Gatherer) -> None:
    """Look for a board on which the two halves of a user's rule differ."""
    puzzle = gatherer.puzzle
    if REFERENCE.declines(puzzle, ONE.goal):
        return
    seconds = min(AUDIT_SECONDS, harness.settings.time_limit)
    listings = AUDIT_STEPS * (1 + len(rules_with_checker(puzzle)))
    reply = harness.runs.call(
        audit, puzzle, seconds, seconds=AUDIT_START_SECONDS + listings * seconds
    )
    found: Audit = reply.value or Audit(tried=0, complete=False)
    if found.rule and found.board:
        example = counterexamples.halves_differ(puzzle, found.rule, found.board, found.objection)
        evidence = gatherer.first_look(REFERENCE.name, ALL.goal, Outcome(Status.COMPLETE))
        harness.add_solver_row(evidence, ALL, wrong(PLAIN_RULES, example))
    elif not found.complete:
        tried = plural(found.tried, "board")
        harness.note(f"at n = {puzzle.n} the halves of your rules were compared on {tried} only")


def _confirmer(evidence: Evidence, peers: list[Evidence], task: Task) -> str | None:
    """The first solver that was held against this run and agrees with it."""
    for peer in peers:
        held_against_it = peer.reference and peer.reference.solver == evidence.run.solver
        if held_against_it and task.judge(peer).verdict == Verdict.AGREE:
            return peer.run.solver
    return None
