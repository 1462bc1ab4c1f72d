"""`compare`: on each case, every setup is run and its evidence gathered. Then rows are made."""

from dataclasses import dataclass, replace
from itertools import groupby

from ...models.wording import plural
from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status, Stop
from ...solvers.proofs.findings import Audit, ModelClaim
from ...solvers.proofs.halves import audit, rules_with_checker
from ...solvers.registry import REFERENCE
from ..programs.targets import Target
from . import counterexamples
from .commands import repeat_command
from .evidence import Evidence
from .examiner import Gatherer
from .harness import Harness
from .judge import PLAIN_RULES, Judgement, with_proof_of_the_model, wrong
from .plan import Case
from .results import Verdict
from .setups import Setup
from .tasks import ALL, COUNT, ONE, Referee, task_for
from .tasks.model import ModelReferee

AUDIT_SECONDS = 3.0  # for each listing of the audit
AUDIT_START_SECONDS, AUDIT_STEPS = 10, 4  # its allowance: to start, and listings' worth per rule
# One valid board does not show that a user's model is right, so a proof is tried beside it.
PROOF = ModelReferee(ModelClaim(up_to_symmetry=True, leaves_out_extra_rules=True), most_seconds=9.0)

BuiltModels = dict[Target, dict[int, Outcome]]  # users' formulations, by size


@dataclass(frozen=True)
class Examined:
    setup: Setup
    task: Referee  # by which it is judged
    evidence: Evidence
    proof: Judgement | None  # on a user's model


def compare(harness: Harness, cases: list[Case], built: BuiltModels) -> None:
    for puzzle, its_cases in groupby(cases, key=lambda case: case.puzzle):
        gatherer, start = Gatherer(puzzle, harness.runs), len(harness.results.rows)
        for case in its_cases:
            _Contest(harness, case, gatherer, built).hold()
        examples = [row.counterexample for row in harness.results.rows[start:]]
        rule_is_blamed = any(example.rule for example in examples if example)
        if rules_with_checker(puzzle) and not rule_is_blamed:
            _audit(harness, gatherer)
        harness.runs.forget()


class _Contest:
    """The setups on one case."""

    def __init__(
        self, harness: Harness, case: Case, gatherer: Gatherer, built: BuiltModels
    ) -> None:
        self.harness, self.case, self.gatherer, self.built = harness, case, gatherer, built
        self._proofs: dict[Target, Judgement] = {}

    def hold(self) -> None:
        harness, setups = self.harness, self.case.setups
        puzzle, task = self.case.puzzle, self.case.task
        if task is ONE and puzzle.classic and puzzle.n <= puzzle.type.sizes.timed_up_to:
            if not all(setup.solver.declines(puzzle, task.goal) for setup in setups):
                harness.runs.run(REFERENCE, puzzle, task.goal)  # for its time, as the yardstick
        references = [Setup(s) for s in (REFERENCE, harness.settings.reference) if s]
        first = [setup for setup in references if setup in setups]
        examined: list[Examined] = []
        try:
            for setup in {setup.name: setup for setup in [*first, *setups]}.values():
                where = self.case.instance or f"{puzzle.kind} {puzzle.n}"
                harness.announce(f"{setup.name}: {where}, {task.name}")
                examined.append(self._examined(setup))
        finally:
            in_hindsight = self.gatherer.with_overlooked
            examined = [replace(each, evidence=in_hindsight(each.evidence)) for each in examined]
            for each in examined:
                self._add_row(each, examined)
        harness.add_faulty_references([each.evidence for each in examined], task)

    def _examined(self, setup: Setup) -> Examined:
        task = self.case.task
        if setup.model:  # its boards are listed even for a count, so that a fault has a witness
            goal = Task.ALL if task is COUNT else task.goal
            task = task_for(goal, self.harness.settings.up_to_symmetry)
        outcome = self._outcome(setup, task.goal)
        self.harness.note(*outcome.notes)
        evidence = task.examine(setup.name, outcome, self.gatherer)
        if task is ONE and isinstance(setup.model, Target) and outcome.complete:
            return Examined(setup, task, evidence, self._proof(setup.model))
        return Examined(setup, task, evidence, None)

    def _outcome(self, setup: Setup, goal: Task) -> Outcome:
        runs, puzzle, model = self.harness.runs, self.case.puzzle, setup.model
        if setup == Setup(setup.solver):
            return runs.run(setup.solver, puzzle, goal)
        if isinstance(model, Target):
            built = self.built[model][puzzle.n]
            if (model := built.model) is None:
                return built
        job = replace(runs.settings.job(puzzle, goal), seed=self._seed(setup))
        return runs.timed(
            setup.solver, replace(job, formulation=model, parameters=setup.parameters)
        )

    def _seed(self, setup: Setup) -> int:
        if setup.seed is not None:
            return setup.seed
        return self.harness.settings.seed or (setup.solver.own_seed if setup.model else 0)

    def _proof(self, model: Target) -> Judgement:
        if model not in self._proofs:
            built = self.built[model][self.case.puzzle.n]
            self._proofs[model] = PROOF.judge(PROOF.examine(model.name, built, self.gatherer))
        return self._proofs[model]

    def _add_row(self, examined: Examined, peers: list[Examined]) -> None:
        setup, puzzle, asked = examined.setup, self.case.puzzle, self.case.task
        evidence = replace(examined.evidence, confirmed_by=_confirmer(examined.evidence, peers))
        judgement = with_proof_of_the_model(examined.task.verdict_on(evidence), examined.proof)
        options = {"task": asked.name, "sizes": str(puzzle.n), **setup.options}
        settings, to_settle = self.harness.settings, None
        stops = [run.outcome.stopped_by for run in (evidence.run, evidence.reference) if run]
        if judgement.verdict == Verdict.INCONCLUSIVE and Stop.TIME_LIMIT in stops:
            to_settle = repeat_command(puzzle, [], settings.with_more_time(), **options)
        self.harness.add_row(
            evidence,
            asked,
            judgement,
            repeat_command(puzzle, [], settings, **options),
            to_settle=to_settle,
            solver=setup.solver.name,
            label=setup.label,
            model=setup.model.name if setup.model else evidence.run.outcome.formulation,
            parameters=setup.parameters,
            seed=self._seed(setup),
            instance=self.case.instance,
        )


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


def _confirmer(evidence: Evidence, peers: list[Examined]) -> str | None:
    """The first setup that was held against this very run, and agrees with it."""
    run = evidence.run
    for peer in peers:
        reference = peer.evidence.reference
        held_against_it = reference and (reference.solver, reference.goal) == (run.solver, run.goal)
        if held_against_it and peer.task.judge(peer.evidence).verdict == Verdict.AGREE:
            return peer.setup.name
    return None
