"""`validate`: a target is run at every size and its evidence gathered. Then its rows are made."""

from ..models.puzzle import Puzzle
from ..solvers.outcome import Outcome, Status, Transcript
from .evidence import Evidence
from .gathering import Gatherer
from .harness import Harness
from .judge import fault_of_reference
from .repeat import listed, repeat_command
from .running.errors import NoCompiler, NoConstant, TargetError
from .running.programs import Program, program_for
from .running.targets import Target
from .running.worker import Worker
from .tasks import Task


def validate(
    harness: Harness, puzzles: list[Puzzle], task: Task, targets: list[Target], define: str | None
) -> None:
    gatherers = [Gatherer(puzzle, harness.runs) for puzzle in puzzles]
    with_faulty_reference: list[Evidence] = []
    for target in targets:
        gathered = _validate_target(harness, target, gatherers, task, define, len(targets) == 1)
        with_faulty_reference += filter(fault_of_reference, gathered)
    harness.add_faulty_references(with_faulty_reference, task)


def _validate_target(
    harness: Harness,
    target: Target,
    gatherers: list[Gatherer],
    task: Task,
    define: str | None,
    alone: bool,
) -> list[Evidence]:
    """A target that cannot be run is bad input when it is alone, and otherwise gets a row."""
    gathered: list[Evidence] = []
    try:
        with Worker() as worker:
            program = _program(harness, target, worker, define, alone)
            define = program.define
            _run_at_each_size(harness, program, gatherers, task, gathered)
    except TargetError as error:
        if alone:
            raise
        status = Status.STOPPED if isinstance(error, NoCompiler) else Status.CRASHED
        outcome = Outcome(status, str(error), transcript=Transcript())
        gathered.append(task.examine(target.name, outcome, gatherers[len(gathered)]))
    finally:
        for evidence in gathered:
            _add_target_row(harness, evidence, task, target, define)
    return gathered


def _program(
    harness: Harness, target: Target, worker: Worker, define: str | None, alone: bool
) -> Program:
    try:
        return program_for(target, worker, define)
    except NoConstant as reason:
        if alone:
            raise
        harness.note(f"{reason}, so it is run as it stands")
        return program_for(target, worker, None)


def _run_at_each_size(
    harness: Harness,
    program: Program,
    gatherers: list[Gatherer],
    task: Task,
    gathered: list[Evidence],
) -> None:
    """Appends to `gathered` as it goes, so that an interruption loses nothing."""
    harness.note(*program.notes)
    notation: list[str] = []
    for gatherer in gatherers:
        puzzle = gatherer.puzzle
        harness.announce(f"{program.name}: n = {puzzle.n}")
        outcome = harness.runs.run(program, puzzle, task.goal)
        gathered.append(task.examine(program.name, outcome, gatherer))
        if outcome.transcript and (puzzle.n > 1 or len(gatherers) == 1):
            notation += outcome.transcript.notation
    if reread := program.reader.size_one_again():
        gathered[0] = task.examine(program.name, reread, gatherers[0])
    if notation:
        harness.note(f"{program.name} was read as: {'; '.join(dict.fromkeys(notation))}")


def _add_target_row(
    harness: Harness, evidence: Evidence, task: Task, target: Target, define: str | None
) -> None:
    puzzle, transcript = evidence.puzzle, evidence.run.outcome.transcript or Transcript()
    sizes = listed(transcript.sizes_run or [puzzle.n])  # earlier calls may have left state
    options = {"task": task.name, "sizes": sizes, "define": define}
    command = repeat_command(puzzle, [target], harness.settings, **options)
    harness.add_row(evidence, task, task.verdict_on(evidence), command)
