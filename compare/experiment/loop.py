"""The one loop from a plan to its results.

Runs are made in rounds. A round is the runs of one case, or all the runs of one program. Each run
is made and examined in turn, and when the round is over, its evidence is judged and becomes rows.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...models.wording import plural
from ...solvers.answers import Interrupted
from ...solvers.clock import OutOfTime
from ...solvers.errors import Crash
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome, Status, Transcript
from ...solvers.progress import Progress, listener
from ...solvers.proofs.findings import Audit
from ...solvers.proofs.probes import audit, objection_to, rules_with_checker, value_of
from ...solvers.registry import REFERENCE, note_on_edits, solver_named
from ...solvers.watched import WatchedProcess
from ..programs.solver import Program
from . import counterexamples
from .advice import Adviser, with_commands
from .baseline import Baseline
from .completions import Completions
from .evidence import Evidence
from .examiner import Examiner
from .formulations import PROOF_SECONDS, Formulations
from .judge import PLAIN_RULES, disagree, fault_of_reference
from .parameters import written
from .plan import Plan
from .referees import Referee, referee_for
from .results import Comparison, Note, Row, Verdict
from .runs import Case, Run
from .scripts import look_into_its_model
from .timing import Timer

AUDIT_SECONDS = 3.0  # for each listing of the audit
AUDIT_START_SECONDS, AUDIT_STEPS = 10, 4  # its allowance: to start, and listings' worth per rule


def carry_out(plan: Plan, results: Comparison, baseline: Baseline | None = None) -> None:
    """Fill the results. On Ctrl-C, the finished rows travel with the exception."""
    try:
        with WatchedProcess() as process:
            Loop(plan, results, Timer(process, plan.options), baseline).run()
    except KeyboardInterrupt:
        results.interrupted = True
        raise Interrupted(results) from None


class Loop:
    def __init__(
        self, plan: Plan, results: Comparison, timer: Timer, baseline: Baseline | None = None
    ) -> None:
        self.plan, self.options, self.results = plan, plan.options, results
        self.timer, self.baseline = timer, baseline
        self.steps, self.done = len(plan.programs) + sum(case.size for case in plan.cases), 0
        self._examiners: dict[Puzzle, Examiner] = {}
        self._formulations = Formulations()
        self._confirmed: dict[Puzzle, str] = {}  # by a program, to have no solution
        self._has_a_row: set[tuple[str, Puzzle, Task]] = set()

    def run(self) -> None:
        """Users' code comes first, since it may turn out not to load."""
        self._note(self.plan.notes)
        self._try_parameters()
        self._try_the_objective()
        self._note(self._formulations.build(self.plan, self._show))
        for program in self.plan.programs:
            with program:
                self._try_program(program)
            self.done += 1
        for puzzle, cases in groupby(self.plan.cases, key=lambda case: case.puzzle):
            start = len(self.results.rows)
            for case in cases:
                self._hold_round(self._runs_of(case))
            examples = [row.counterexample for row in self.results.rows[start:]]
            if rules_with_checker(puzzle) and not any(each.rule for each in examples if each):
                self._audit(puzzle)
            self._examiners.pop(puzzle, None)
        if self.baseline:
            self._note(self.baseline.notes_on(self.results))

    # A round

    def _hold_round(self, runs: list[Run]) -> None:
        examined: list[Evidence] = []
        try:
            for run in runs:
                examined.append(self._examine(run))
            is_a_race = runs and not isinstance(runs[0].solver, Program)
            if is_a_race and not (self.options.repeats or self.plan.variations.seeds):
                examined = self._with_close_calls_repeated(runs, examined)
        finally:
            if examined:
                self._judge(runs[: len(examined)], examined)

    def _examine(self, run: Run) -> Evidence:
        puzzle, referee = run.job.puzzle, self._referee(run)
        examiner = self._examiner(puzzle)
        self._show(f"{run.name}: {run.instance or f'{puzzle.kind} {puzzle.n}'}, {run.job.task}")
        outcome = self._outcome(run)
        self._note(outcome.notes, run.solver.name)
        evidence = referee.examine(run.name, outcome, examiner)
        return replace(evidence, proof=self._formulations.proof_for(run, examiner, outcome.seconds))

    def _outcome(self, run: Run) -> Outcome:
        if not isinstance(run.solver, Program):
            self.done += 1
            if run.name == run.solver.name:  # the same run may be needed as a reference
                return self._examiner(run.job.puzzle).outcome_of(run.solver, run.job.task)
        job = self._formulations.job_of(run)
        return job if isinstance(job, Outcome) else self.timer.run(run.solver, job)

    def _with_close_calls_repeated(
        self, runs: list[Run], examined: list[Evidence]
    ) -> list[Evidence]:
        """Only built-in solvers can be run again at will."""
        entrants = {}
        for index, (run, evidence) in enumerate(zip(runs, examined)):
            job, outcome = self._formulations.job_of(run), evidence.outcome
            if isinstance(job, Job) and outcome.complete and not outcome.derived:
                entrants[index] = run.solver, job, outcome
        timed = dict(zip(entrants, self.timer.decide(list(entrants.values()))))
        return [replace(e, outcome=timed.get(i, e.outcome)) for i, e in enumerate(examined)]

    def _judge(self, runs: list[Run], examined: list[Evidence]) -> None:
        """Only now, since a later run may convict an earlier one, or confirm it."""
        examined = [self._examiner(each.puzzle).with_overlooked(each) for each in examined]
        confirmers = self._confirmers(runs, examined)
        rows = []
        for run, evidence in zip(runs, examined):
            by_a_program = self._confirmed.get(evidence.puzzle)
            confirmer = confirmers.get((evidence.solver, evidence.task), by_a_program)
            judged = self._referee(run).verdict_on(replace(evidence, confirmed_by=confirmer))
            rows.append(self._row(run, judged))
            self._has_a_row.add((run.name, evidence.puzzle, run.job.task))
        if isinstance(program := runs[0].solver, Program):
            self._add_with_advice(program, rows)
        else:
            self._add([with_commands(*each, self.options) for each in zip(rows, runs, examined)])
        for run, evidence in zip(runs, examined):
            row = fault_of_reference(evidence)
            if row and (row.solver, evidence.puzzle, run.job.task) not in self._has_a_row:
                self._add_unasked(row, evidence, run.job.task)

    def _confirmers(self, runs: list[Run], examined: list[Evidence]) -> dict[tuple[str, Task], str]:
        """For each run that was the reference of others: the first of those that agrees with it."""
        made, confirmers = {(each.solver, each.task) for each in examined}, {}
        for run, evidence in zip(runs, examined):
            key = evidence.reference and (evidence.reference.solver, evidence.reference.task)
            if key in made and key not in confirmers:
                if self._referee(run).judge(evidence).verdict == Verdict.AGREE:
                    confirmers[key] = run.name
        return confirmers

    def _referee(self, run: Run) -> Referee:
        """A model's boards are listed even for a count, so that a fault has a witness."""
        task = Task.ALL if run.model and run.job.task is Task.COUNT else self._asked(run.job)
        may_break_symmetry = bool(run.model) or isinstance(run.solver, Program)
        return referee_for(task, self.options.up_to_symmetry and may_break_symmetry)

    def _asked(self, job: Job) -> Task:
        return Task.BEST if job.task is Task.ONE and self.options.objective else job.task

    def _examiner(self, puzzle: Puzzle) -> Examiner:
        if puzzle not in self._examiners:
            self._examiners[puzzle] = Examiner(puzzle, self.timer)
        return self._examiners[puzzle]

    # Where the runs of a round come from

    def _runs_of(self, case: Case) -> list[Run]:
        """The references come first."""
        puzzle, task = case.puzzle, case.task
        if task is Task.ONE and puzzle.classic and puzzle.n <= puzzle.type.sizes.timed_up_to:
            if not all(solver.declines(puzzle, task) for solver in case.solvers):
                self._examiner(puzzle).outcome_of(REFERENCE, task)  # for its time, as the yardstick
        runs = {run.name: run for run in case.runs(self.options)}
        references = [solver.name for solver in (REFERENCE, self.options.reference) if solver]
        return list(({name: runs[name] for name in references if name in runs} | runs).values())

    def _try_program(self, program: Program) -> None:
        def hold_its_round() -> None:
            self._note(program.notes, program.name)
            self._hold_round([Run(program, job) for job in program.jobs])

        assert self.plan.family
        try:
            program.survey(
                self.plan.family,
                self.plan.first_puzzles,
                lambda puzzle: self._examiner(puzzle).test_boards,
                self._show,
            )
            look_into_its_model(program, self._examiner, PROOF_SECONDS)
        except KeyboardInterrupt:  # so that the finished runs are not lost
            doing = self.results.doing
            hold_its_round()
            self.results.doing = doing
            raise
        hold_its_round()
        if program.options.task is Task.COMPLETE and program.is_runnable:
            self._try_on_instances(program)

    def _try_on_instances(self, program: Program) -> None:
        plan, rows = self.plan, list[Row]()
        completions = Completions(program, self._row_on_an_instance)
        try:
            if plan.instances:
                rows += completions.on_own(plan.instances, shrinks=bool(self.results.targets))
            else:
                self._show("making instances")
                boards = {each: self._examiner(each).test_instances for each in plan.first_puzzles}
                rows += completions.on_generated(boards, plan.sizes_are_given)
        finally:
            self._note([f"{program.name} {n}" for n in program.completer.notes], program.name)
            self._add_with_advice(program, rows)

    def _row_on_an_instance(self, run: Run, reference: Outcome | None) -> Row:
        """A round of one run. Its examiner is kept only if a case is yet to need it."""
        puzzle, is_kept = run.job.puzzle, bool(self.plan.cases) or run.job.puzzle in self._examiners
        if reference:
            self._examiner(puzzle).outcomes[REFERENCE, Task.ONE] = reference
        row = self._row(run, self._referee(run).verdict_on(self._examine(run)))
        if row.verdict == Verdict.AGREE and not row.count and self.plan.cases:
            self._confirmed[puzzle] = run.name
        if not is_kept:
            del self._examiners[puzzle]
        return row

    # Users' parameters, objective and rules

    def _try_parameters(self) -> None:
        for name, values in self.plan.variations.sweeps.items():
            self.timer.load(REFERENCE)
            for value in values:
                try:
                    objection = self.timer.call(objection_to, {name: value})
                except Crash as crash:
                    objection = crash.cause
                except OutOfTime:  # its runs will meet the same
                    objection = None
                if objection:
                    raise BadInput(f"CP-SAT refuses --param {written(name, value)}: {objection}")

    def _try_the_objective(self) -> None:
        """A faulty one is refused before any search."""
        if objective := self.options.objective:
            self.timer.load(REFERENCE)
            for puzzle in self.plan.puzzles[:1]:
                self.timer.ask(value_of, puzzle, (puzzle.values[0],) * puzzle.size, objective)

    def _audit(self, puzzle: Puzzle) -> None:
        """Look for a board on which the two halves of a user's rule differ."""
        if REFERENCE.declines(puzzle, Task.ONE):
            return
        seconds = min(AUDIT_SECONDS, self.options.seconds)
        listings = AUDIT_STEPS * (1 + len(rules_with_checker(puzzle)))
        allowance = AUDIT_START_SECONDS + listings * seconds
        found = self.timer.ask(audit, REFERENCE, puzzle, seconds, seconds=allowance)
        found = found or Audit(tried=0, complete=False)
        if found.rule and found.board:
            example = counterexamples.halves_differ(
                puzzle, found.rule, found.board, found.objection
            )
            examiner = self._examiner(puzzle)
            evidence = examiner.first_look(REFERENCE.name, Task.ALL, Outcome(Status.COMPLETE))
            self._add_unasked(disagree(evidence, PLAIN_RULES, example), evidence, Task.ALL)
        elif not found.complete:
            tried = plural(found.tried, "board")
            self._note(
                [f"at n = {puzzle.n} the halves of your rules were compared on {tried} only"]
            )

    # The results

    def _row(self, run: Run, judged: Row) -> Row:
        """With all that tells this run from the others, and with its speed."""
        job = run.job
        self.results.rules.setdefault(job.puzzle.kind, {}).update(_in_words(job.puzzle))
        self._note(note_on_edits(job.puzzle))
        yardstick, speed = self._examiner(job.puzzle).outcomes.get((REFERENCE, job.task)), None
        is_timed_alike = not (judged.stopped or judged.outcome.includes_its_start)
        if yardstick and yardstick.complete and is_timed_alike and judged.seconds:
            speed = yardstick.seconds / judged.seconds
        return replace(
            judged,
            task=self._asked(job),
            solver=run.solver.name,
            label=run.label,
            model=run.model.name if run.model else judged.model,
            parameters=dict(job.parameters),
            seed=job.seed,
            instance=run.instance,
            speed=speed,
        )

    def _add_unasked(self, judged: Row, evidence: Evidence, task: Task) -> None:
        """A reference that is wrong gets a row even if it was not asked to take part."""
        self._has_a_row.add((judged.solver, evidence.puzzle, task))
        run = Run(solver_named(judged.solver), self.options.job(evidence.puzzle, task))
        row = replace(self._row(run, judged), seed=None)
        self._add([with_commands(row, run, evidence, self.options)])

    def _add_with_advice(self, program: Program, rows: list[Row]) -> None:
        rows, notes = Adviser(program, self.plan).revised(rows)
        self.results.noted += notes
        if program.options.task is Task.COMPLETE and not self.results.targets:
            rows = [replace(row, task=Task.ONE) for row in rows]  # to be timed beside ours
        self._add(rows)

    def _add(self, rows: list[Row]) -> None:
        for row in rows:
            said, is_open = row.outcome.transcript, row.verdict == Verdict.INCONCLUSIVE
            kept = Transcript(input=said.input, printed=said.excerpt) if is_open else Transcript()
            bare = replace(row.outcome, boards=(), entries=(), model=None, transcript=kept)
            earlier = self.baseline and self.baseline.beside(row)
            self.results.rows.append(replace(row, outcome=bare, baseline=earlier))

    def _note(self, texts: Iterable[str], solver: str | None = None) -> None:
        target = solver if solver in self.results.targets else None
        notes = dict.fromkeys(Note(text, target) for text in texts)
        self.results.noted += [note for note in notes if note not in self.results.noted]

    def _show(self, doing: str) -> None:
        self.results.doing = doing
        listener.get()(Progress(self.done, self.steps, doing=doing))


def _in_words(puzzle: Puzzle) -> dict[str, str]:
    """What its rules say, by name. One sentence stands for the base rules of a classic puzzle."""
    if puzzle.own_type or puzzle.dropped or not puzzle.normal:
        return {rule.name: rule.description for rule in puzzle.without_clues().rules}
    further = {rule.name: rule.description for rule in puzzle.further}
    return {puzzle.kind: puzzle.type.description} | further
