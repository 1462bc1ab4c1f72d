"""Every built-in solver. To add one, add it to SOLVERS."""

from ..models.errors import unknown
from ..models.puzzle import Puzzle
from ..models.wording import in_words
from .compiled.solvers import Counter, Propagator
from .cpsat.solver import Cpsat, CpsatPlain
from .errors import Declined
from .external.solvers import Z3, Choco, Classic, Gecode, PythonConstraint, Sat, solvers_of_cpmpy
from .hand import solvers as hand
from .job import Job
from .parallel.journal import recorded_split
from .solver import Solver

REFERENCE = Cpsat()  # it solves the model, which defines the puzzle
AS_WRITTEN = CpsatPlain()

SOLVERS: dict[str, Solver] = {
    solver.name: solver
    for solver in [
        REFERENCE,
        AS_WRITTEN,
        PythonConstraint(),
        hand.Siamese(),
        hand.Bachet(),
        hand.DoublyEven(),
        hand.SinglyEven(),
        hand.Backtracking(),
        hand.ByFormula(),
        hand.MinConflicts(),
        Counter(),
        Propagator(),
        Classic(),
        Gecode(),
        Choco(),
        Z3(),
        Sat(),
    ]
}


def every_solver() -> dict[str, Solver]:
    """With those that CPMpy finds installed, which takes it a second or two."""
    ours = {*SOLVERS, Sat.library_name}
    found = solvers_of_cpmpy().items()
    return SOLVERS | {name: each for name, each in found if each.installed and name not in ours}


def solver_named(name: str) -> Solver:
    spelled = str(name).strip().lower()
    if (solver := SOLVERS.get(spelled) or solvers_of_cpmpy().get(spelled)) is None:
        raise unknown("solver", name, every_solver())
    return solver


def choose(job: Job, name: str | None) -> Solver:
    """The named solver, or else the one that suits the job. Raises why it cannot."""
    if name is not None:
        chosen = solver_named(name)
    else:
        able = _able_to_do(job)
        willing = (solver for solver in able if solver.volunteers(job))
        chosen = _author_of_the_journal(job, able) or next(willing, REFERENCE)
    if reason := _refusal(chosen, job):
        raise cannot(chosen, job.puzzle, reason)
    return chosen


def challenger_for(job: Job) -> Solver | None:
    """The solver that should run beside the reference, if there is one."""
    return next((solver for solver in _able_to_do(job) if solver.challenges(job)), None)


def heir_to(solver: Solver, job: Job) -> Solver | None:
    """Who comes before the reference, if this solver declines the job on a closer look."""
    heirs = (other for other in _able_to_do(job) if other is not solver and other.takes_over(job))
    return next(heirs, None)


def faithful_to(puzzle: Puzzle) -> list[Solver]:
    """The solvers that answer for the model files as they stand."""
    return [s for s in SOLVERS.values() if not (s.restates_the_rules and puzzle.is_edited)]


def note_on_edits(puzzle: Puzzle) -> list[str]:
    if not puzzle.is_edited:
        return []
    files = dict.fromkeys(rule.edited_in for rule in puzzle.rules if rule.edited_in)
    where = f" in {in_words(list(files))}" if files else ""
    return [
        f"the model{where} has been edited, so it differs from what the hand algorithms and "
        "the counters restate"
    ]


def _able_to_do(job: Job) -> list[Solver]:
    """The specialists come first."""
    able = [solver for solver in faithful_to(job.puzzle) if not _refusal(solver, job)]
    return sorted(able, key=lambda solver: len(solver.tasks))


def _author_of_the_journal(job: Job, able: list[Solver]) -> Solver | None:
    begun = str(recorded_split(job.journal))
    return next((solver for solver in able if begun.startswith(solver.splits)), None)


def cannot(solver: Solver, puzzle: Puzzle, reason: str) -> Declined:
    return Declined(f"{solver.name} cannot do this ({puzzle}): {reason}")


def _refusal(solver: Solver, job: Job) -> str | None:
    if reason := solver.declines(job.puzzle, job.task):
        return reason
    if job.must_be_split and not solver.splits:
        able = in_words([name for name, other in SOLVERS.items() if other.splits])
        return f"only {able} split a count for a journal or a cluster"
    if job.other_than and not solver.finds_another:
        return "it cannot look for a second board"
    if job.objective and not solver.optimises:
        able = in_words([name for name, other in SOLVERS.items() if other.optimises])
        return f"it cannot optimise; only {able} can"
    return None
