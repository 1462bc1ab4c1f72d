"""A script that prints one valid board may still have a wrong model, so that is looked into too."""

from collections.abc import Callable

from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ...solvers.proofs.findings import LEFT_OPEN, ModelClaim
from ..programs.solver import Program
from .examiner import Examiner
from .referees import ModelReferee

SIZES = 5  # the smallest that tell something


def look_into_its_model(
    program: Program, examiner_of: Callable[[Puzzle], Examiner], seconds: float
) -> None:
    """A board too many is handed to the script, which may test it. A lost one is remarked on."""
    jobs = {job.puzzle.n: job for job in reversed(program.jobs) if job.task is Task.ONE}
    if not (jobs and program.is_runnable and (script := program.code.script)):
        return
    telling = [n for n in sorted(jobs) if n >= jobs[n].puzzle.type.sizes.variants[0]] or [*jobs]
    referee, remark = ModelReferee(ModelClaim(), seconds), None
    for job in (jobs[n] for n in telling[:SIZES]):
        if not program.run(job).entries or not (model := (built := script.run(job)).model):
            continue
        puzzle = job.puzzle
        finding = referee.examine(program.name, built, examiner_of(puzzle)).finding or LEFT_OPEN
        if finding.result == "too loose":
            values = finding.flags or finding.board or ()
            if model.is_boolean and finding.board:
                values = [int(held == value) for held in values for value in sorted(puzzle.domain)]
            program.hand(job, model, values)
        elif finding.result == "too tight" and finding.board and not remark:
            lost = f"loses boards, such as {puzzle.layout.one_line(finding.board)}"
            how = "breaks symmetry" if finding.keeps_every_class else lost
            remark = f"the model of {program.name} {how} at n = {puzzle.n}; see --task model"
        elif finding is LEFT_OPEN:
            break
    program.notes += [remark] if remark else []
