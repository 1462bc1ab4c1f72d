"""The users' formulations in a comparison. Each is built and proved once for a size."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ...models.puzzle import Puzzle
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome
from ...solvers.proofs.findings import ModelClaim
from ..programs.solver import models_of
from ..programs.targets import Target
from .examiner import Examiner
from .plan import Plan
from .referees import ModelReferee
from .results import Row
from .runs import Run

# One valid board does not show that a user's model is right, so a proof is tried beside it.
BESIDE_A_RUN = ModelClaim(up_to_symmetry=True, leaves_out_extra_rules=True)
PROOF_SECONDS = 2.0  # for a proof that is not the point of the command, besides the run's own time
# Against a script, whether the two mean the same is the point.
AGAINST_A_SCRIPT = ModelClaim(leaves_out_extra_rules=True)


class Formulations:
    def __init__(self) -> None:
        self._built: dict[Target, dict[int, Outcome]] = {}  # by size
        self._proofs: dict[tuple[Target, Puzzle], Row] = {}

    def build(self, plan: Plan, announce: Callable[[str], None]) -> Iterator[str]:
        """Yields the notes on them. Raises TargetError."""
        puzzles = [case.puzzle for case in plan.cases]
        for model in plan.variations.models:
            if isinstance(model, Target):
                self._built[model] = models_of(model, puzzles, plan.options, announce)
                for outcome in self._built[model].values():
                    yield from outcome.notes

    def job_of(self, run: Run) -> Job | Outcome:
        """With its formulation; or else why a user's has not been built."""
        model = run.model
        if isinstance(model, Target):
            built = self._built[model][run.job.puzzle.n]
            if built.model is None:
                return built
            model = built.model
        task = Task.ALL if model and run.job.task is Task.COUNT else run.job.task
        return replace(run.job, task=task, formulation=model)

    def proof_for(self, run: Run, examiner: Examiner, run_seconds: float) -> Row | None:
        """None if the run has no user's model, or shows all that a proof would."""
        model, puzzle = run.model, run.job.puzzle
        if not (isinstance(model, Target) and (built := self._built[model][puzzle.n]).model):
            return None
        if puzzle.type.script:
            referee = ModelReferee(AGAINST_A_SCRIPT)
        elif run.job.task is Task.ONE:
            referee = ModelReferee(BESIDE_A_RUN, PROOF_SECONDS + run_seconds)
        else:
            return None
        if (model, puzzle) not in self._proofs:
            evidence = referee.examine(model.name, built, examiner)
            self._proofs[model, puzzle] = referee.judge(evidence)
        return self._proofs[model, puzzle]
