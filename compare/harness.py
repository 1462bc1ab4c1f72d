"""Runs solvers and targets, has them judged, and collects the rows."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any

from ..models.board import Board
from ..models.puzzle import Puzzle
from ..models.wording import plural
from ..solvers.answers import Interrupted
from ..solvers.audit import Audit, audit, rules_with_checker
from ..solvers.jobs import Goal
from ..solvers.progress import Progress, listener
from ..solvers.registry import SOLVERS
from .judge import PLAIN_RULES, Judge, Judgement
from .plan import Case
from .repeat import listed, repeat_command
from .results import Counterexample, Report, Row, Verdict
from .running.errors import ALL, MODEL, ONE, Attempt, NoCompiler, NoConstant, TargetError
from .running.programs import Session
from .running.solver_runs import Settings, SolverRuns
from .running.targets import Target
from .running.worker import Worker

TIME_LIMIT = 60.0
AUDIT_SECONDS = 3.0


@contextmanager
def harness(report: Report, settings: Settings, reference: str | None) -> Iterator["Harness"]:
    """On Ctrl-C the workers are killed, and the finished rows travel with the exception."""
    try:
        with Worker() as worker:
            yield Harness(report, SolverRuns(worker, settings), reference)
    except KeyboardInterrupt:
        report.interrupted = True
        raise Interrupted(report) from None


@dataclass
class Harness:
    report: Report
    runs: SolverRuns
    reference: str | None
    steps: int = 0
    done: int = 0

    def options(self) -> dict[str, Any]:
        """The settings that a repeat needs, where they are not the defaults."""
        settings = self.runs.settings
        return {
            "reference": self.reference,
            "time_limit": None if settings.time_limit == TIME_LIMIT else settings.time_limit,
            "workers": None if settings.workers == 1 else settings.workers,
            "seed": settings.seed or None,
        }

    def compare(self, cases: list[Case]) -> None:
        self.steps = sum(len(case.solvers) for case in cases)
        for puzzle, here in groupby(cases, key=lambda case: case.puzzle):
            judge, start = Judge(puzzle, self.runs, self.reference), len(self.report.rows)
            for case in here:
                self._compare_at(judge, case)
            rows = self.report.rows[start:]
            if rules_with_checker(puzzle) and not any(
                r.counterexample and r.counterexample.rule for r in rows
            ):
                self._audit(puzzle)
            self.runs.forget()

    def _compare_at(self, judge: Judge, case: Case) -> None:
        puzzle, task, rows = case.puzzle, case.task, self.report.rows
        start = len(rows)
        quick = puzzle.classic and puzzle.n <= (100 if puzzle.kind == "queens" else 16)
        if (
            task == ONE
            and quick
            and any(not SOLVERS[s].declines(puzzle, Goal.ONE) for s in case.solvers)
        ):
            self.runs.attempt("cpsat", puzzle, task)  # for its time, which the rows are set against
        for name in sorted(
            case.solvers, key=lambda name: (name != "cpsat", name != self.reference)
        ):
            self._announce(f"{name}: {puzzle.kind} {puzzle.n}, {task}")
            attempt = self.runs.attempt(name, puzzle, task)
            rows.append(
                self._solver_row(puzzle, task, name, attempt, judge.judge(name, attempt, task))
            )
            self._note(*attempt.how)
        for index, row in enumerate(rows[start:], start):
            # The reference has nothing of its own to be held against; one that agrees with it does.
            agreeing = [
                r.solver
                for r in rows[start:]
                if (r.verdict, r.reference) == (Verdict.AGREE, row.solver)
            ]
            if (
                row.verdict == Verdict.INCONCLUSIVE
                and row.complete
                and not row.reference
                and agreeing
            ):
                rows[index] = replace(row, verdict=Verdict.AGREE, reference=agreeing[0], note=None)
        self._add_faulty_references(judge, task, case.solvers)

    def _add_faulty_references(self, judge: Judge, task: str, shown: list[str]) -> None:
        for (name, at), judgement in judge.faulty_references.items():
            if at == task and name not in shown:
                attempt = self.runs.known(name, judge.puzzle, task) or Attempt()
                self.report.rows.append(
                    self._solver_row(judge.puzzle, task, name, attempt, judgement)
                )

    def _audit(self, puzzle: Puzzle) -> None:
        if SOLVERS["cpsat"].declines(puzzle, Goal.ONE):
            return
        seconds = min(AUDIT_SECONDS, self.runs.settings.time_limit)
        allowance = 10 + 4 * seconds * (1 + len(rules_with_checker(puzzle)))
        found: Audit | None = self.runs.call(audit, puzzle, seconds, seconds=allowance).value
        if found and found.board:
            said = "accepts this board, but its CP-SAT half rules it out"
            if found.objection:
                said = f"rejects this board ({found.objection}), but its CP-SAT half allows it"
            said = f"the two halves of rule {found.rule} differ: its plain half {said}"
            kind = "invalid" if found.objection else "extra"
            example = Counterexample(kind, said, Board(puzzle, found.board), found.rule)
            judgement = Judgement(Verdict.DISAGREE, PLAIN_RULES, example)
            self.report.rows.append(
                self._solver_row(puzzle, ALL, "cpsat", Attempt(complete=True), judgement)
            )
        elif not (found and found.complete):
            tried = plural(found.tried if found else 0, "board")
            self._note(f"at n = {puzzle.n} the halves of your rules were compared on {tried} only")

    def validate(
        self, puzzles: list[Puzzle], task: str, targets: list[Target], define: str | None
    ) -> None:
        self.steps = len(puzzles) * len(targets)
        judges = {puzzle.n: Judge(puzzle, self.runs, self.reference) for puzzle in puzzles}
        for target in targets:
            finished = len(self.report.rows)
            try:
                with Worker() as worker:
                    session = self._session(target, worker, define, alone=len(targets) == 1)
                    self._validate_one(session, judges, task)
            except TargetError as error:
                if len(targets) == 1:
                    raise
                puzzle = puzzles[len(self.report.rows) - finished]
                attempt = Attempt(failure=("crash", str(error)))
                if isinstance(error, NoCompiler):
                    attempt = Attempt(stopped=str(error))
                self.report.rows.append(
                    self._target_row(target, judges[puzzle.n], task, attempt, define)
                )
        for judge in judges.values():
            self._add_faulty_references(judge, task, [])

    def _session(self, target: Target, worker: Worker, define: str | None, alone: bool) -> Session:
        try:
            return Session(target, worker, self.runs.settings.time_limit, define)
        except NoConstant as reason:
            if alone:
                raise
            self._note(f"{reason}, so it is run as it stands")
            return Session(target, worker, self.runs.settings.time_limit, None)

    def _validate_one(self, session: Session, judges: dict[int, Judge], task: str) -> None:
        target, define, rows = session.target, session.define, self.report.rows
        start, readings = len(rows), {}
        self._note(*session.notes)
        for n, judge in judges.items():
            self._announce(f"{target.name}: n = {n}")
            attempt = session.attempt(judge.puzzle, task)
            rows.append(self._target_row(target, judge, task, attempt, define))
            readings |= dict.fromkeys(attempt.how if n > 1 or len(judges) == 1 else ())
        if again := session.size_one_again():
            rows[start] = self._target_row(target, judges[1], task, again, define)
        if readings:
            self._note(f"{target.name} was read as: {'; '.join(readings)}")

    def _target_row(
        self, target: Target, judge: Judge, task: str, attempt: Attempt, define: str | None
    ) -> Row:
        puzzle = judge.puzzle
        sizes = listed(attempt.sizes_run or [puzzle.n])
        options = {"task": task, "sizes": sizes, "define": define, **self.options()}
        command = repeat_command(puzzle, [target.name], bool(target.function), **options)
        return self._row(
            puzzle, task, target.name, attempt, judge.judge(None, attempt, task), command
        )

    def _solver_row(
        self, puzzle: Puzzle, task: str, name: str, attempt: Attempt, judgement: Judgement
    ) -> Row:
        options = {"task": task, "sizes": str(puzzle.n), "solvers": name, **self.options()}
        return self._row(
            puzzle, task, name, attempt, judgement, repeat_command(puzzle, [], False, **options)
        )

    def _row(
        self,
        puzzle: Puzzle,
        task: str,
        name: str,
        attempt: Attempt,
        judgement: Judgement,
        command: str,
    ) -> Row:
        example, finding = judgement.counterexample, attempt.finding
        if example:
            output = None if attempt.boards else attempt.output or None
            example = replace(example, command=command, output=output)
        cpsat = None if task == MODEL else self.runs.known("cpsat", puzzle, task)
        comparable = cpsat and cpsat.complete and attempt.complete and attempt.seconds
        ran = not attempt.declined
        left_open = "left open" if task == MODEL and attempt.stopped else None
        return Row(
            puzzle=puzzle.kind,
            n=puzzle.n,
            task=task,
            solver=name,
            verdict=judgement.verdict,
            reference=judgement.reference,
            published=judgement.published,
            count=finding.count if finding else attempt.count,
            complete=(finding.result != "open" if finding else attempt.complete) if ran else None,
            method=finding.method if finding else left_open,
            build_seconds=attempt.build_seconds,
            solve_seconds=attempt.solve_seconds,
            spread_seconds=attempt.spread,
            speed=cpsat.seconds / attempt.seconds if cpsat and comparable else None,
            stopped=ran and (not attempt.complete or bool(finding and finding.result == "open")),
            note=judgement.note,
            counterexample=example,
        )

    def _announce(self, doing: str) -> None:
        listener.get()(Progress(self.done, self.steps, doing=doing))
        self.done += 1

    def _note(self, *notes: str) -> None:
        self.report.notes += [note for note in notes if note not in self.report.notes]
