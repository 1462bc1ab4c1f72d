"""A referee for each task: which evidence it gathers, and how it judges that.

To add a task, name it in `Task`, write its referee, and add that to REFEREES.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import replace

from ...models.board import Board
from ...models.published import published
from ...models.puzzle import Puzzle
from ...models.wording import plural
from ...solvers.clock import OutOfTime
from ...solvers.errors import Failure
from ...solvers.job import Task
from ...solvers.outcome import Interpretation, Outcome, Status
from ...solvers.proofs import probes
from ...solvers.proofs.findings import LEFT_OPEN, Finding, ModelClaim, TestBoards
from ...solvers.registry import REFERENCE
from . import counterexamples, judge
from .evidence import Evidence
from .examiner import Examiner, unchecked
from .judge import BREAKS_SYMMETRY, PLAIN_RULES, agree, disagree, inconclusive, judge_alone
from .results import Counterexample, Row, Verdict

FIXING_LIMIT = 101 * 101  # variables of a model whose cells are fixed to a board
LEAST_SECONDS = 0.01  # for the proof of a model, if building it has used up the time limit


class Referee(ABC):
    task: Task
    title: str
    meaning: str  # what it takes to agree, for a reader of the report
    counted: str | None = None  # what its rows' counts are the number of, if they are totals
    takes_any_reference = True

    @abstractmethod
    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        """Add whatever `judge` needs beyond the first look at an answer."""

    @abstractmethod
    def judge(self, evidence: Evidence) -> Row:
        """A pure function of the evidence."""

    def examine(self, solver: str, outcome: Outcome, examiner: Examiner) -> Evidence:
        """All the evidence on one answer."""
        evidence = examiner.first_look(solver, self.task, outcome)
        try:
            evidence = self.gather(evidence, examiner)
        except (OutOfTime, Failure) as error:
            return unchecked(evidence, error)
        if _may_be_turned(evidence) and self.judge(evidence).counterexample:
            return replace(evidence, right_when=self._right_when(evidence, examiner))
        return evidence

    def verdict_on(self, evidence: Evidence) -> Row:
        row = judge.with_orientation_hint(self.judge(evidence), evidence)
        return judge.with_proof_of_the_model(judge.with_reservation(row, evidence), evidence)

    def found(self, row: Row) -> str:
        """What a row of this task found, in a word or a number."""
        if row.count is None:
            return ""
        if row.complete:
            return f"{row.count:,}"
        return f"at least {row.count:,}" if row.count else "unknown"

    def _right_when(self, evidence: Evidence, examiner: Examiner) -> str | None:
        """The symmetry under which a rejected answer would be right."""
        symmetry = evidence.puzzle.symmetry
        bare = replace(evidence.outcome, entries=(), interpretation=Interpretation())
        images = zip(*map(symmetry.images, bare.boards))
        for name, boards in list(zip(symmetry.names, images))[1:]:
            if None not in boards:
                turned = self.examine(evidence.solver, replace(bare, boards=boards), examiner)
                if self.judge(turned).verdict == Verdict.AGREE:
                    return name
        return None


def _may_be_turned(evidence: Evidence) -> bool:
    """Whether these are a user's well-formed boards, for a puzzle in which orientation matters."""
    puzzle, outcome = evidence.puzzle, evidence.outcome
    if puzzle.symmetric or not (outcome.complete and outcome.boards):
        return False
    all_read = len(outcome.boards) == len(outcome.entries)
    return all_read and not any(map(puzzle.outside_domain, outcome.boards))


class OneReferee(Referee):
    """The board must keep the plain rules, and the model must accept it too.

    An answer without a board claims that there is none, and is held against the reference and
    the published count.
    """

    task = Task.ONE
    title = "one solution"
    meaning = "One valid board must be given, or none if there is no solution."

    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        puzzle, boards = evidence.puzzle, evidence.outcome.boards
        if judge_alone(evidence):
            return evidence
        if not boards:
            evidence = replace(evidence, published_solutions=published(puzzle, fundamental=False))
            return examiner.with_differences(examiner.with_reference(evidence))
        if evidence.solver == evidence.model_solver:
            return evidence
        if _variables(puzzle) > FIXING_LIMIT:
            return replace(evidence, too_large_to_fix=True)
        accepted = examiner.timer.ask(probes.model_accepts, puzzle, boards[0])
        extra = examiner.extra(boards[0]) if accepted is False else None
        if accepted is not None and not extra:
            examiner.remember_a_solution(evidence)
        return replace(evidence, model_accepts=accepted, extra=extra)

    def judge(self, evidence: Evidence) -> Row:
        against = evidence.model_solver
        if settled := judge_alone(evidence):
            return settled
        if not evidence.outcome.boards:
            return _judge_claim_of_none(evidence)
        if evidence.solver == against:
            return agree(evidence, PLAIN_RULES)
        if evidence.too_large_to_fix:
            return agree(evidence, PLAIN_RULES, note="too large for CP-SAT to check too")
        if evidence.extra:
            example = counterexamples.extra(evidence.puzzle, evidence.extra)
            return disagree(evidence, against, example)
        if evidence.model_accepts:
            return agree(evidence, against)
        if evidence.model_accepts is False:
            note = "each rule allows the board, though CP-SAT does not find that they all do"
            return agree(evidence, PLAIN_RULES, note=note)
        return inconclusive(evidence, against, "CP-SAT gave no answer on the board")

    def found(self, row: Row) -> str:
        if row.count is None or not row.complete:
            return super().found(row)
        return {0: "none", 1: "a board"}.get(row.count, plural(row.count, "board"))


class BestReferee(OneReferee):
    """The value of its board is worked out anew, and is held against the reference's optimum."""

    task = Task.BEST
    title = "the best solution"
    meaning = "One valid board must be given, and no other may have a better objective."
    counted = "objective"

    def examine(self, solver: str, outcome: Outcome, examiner: Examiner) -> Evidence:
        """Of several boards the last counts, as a search may show each that improves."""
        evidence = OneReferee().examine(solver, outcome, examiner)
        if (
            not (objective := examiner.options.objective)
            or judge_alone(evidence)
            or not outcome.boards
        ):
            return evidence
        value = examiner.timer.ask(probes.value_of, evidence.puzzle, outcome.boards[-1], objective)
        evidence = replace(examiner.with_reference(evidence), value=value)
        if value is None or not (best := evidence.reference and evidence.reference.outcome.optimum):
            return evidence
        return replace(evidence, excess=(value - best.value) * (-1 if objective.maximises else 1))

    def judge(self, evidence: Evidence) -> Row:
        row, reference, excess = super().judge(evidence), evidence.reference, evidence.excess
        row = replace(row, objective=evidence.value)
        if row.verdict != Verdict.AGREE or not evidence.outcome.boards:
            return row
        if reference is None and evidence.confirmed_by:
            return replace(row, reference=evidence.confirmed_by)
        if reference and excess and excess > 0:
            example = counterexamples.worse(evidence, reference)
            return disagree(evidence, reference.solver, example, objective=evidence.value)
        if reference and excess == 0 and reference.outcome.complete:
            return replace(row, reference=reference.solver)
        return replace(row, verdict=Verdict.INCONCLUSIVE, note=_why_not_shown_best(evidence))

    def found(self, row: Row) -> str:
        return super().found(row) if row.objective is None else f"{row.objective:,}"


def _why_not_shown_best(evidence: Evidence) -> str:
    reference = evidence.reference
    if evidence.value is None:
        return "the objective has no value on its board"
    if reference is None:
        return "there is nothing to compare it with"
    if reference.outcome.complete:
        return f"its board beats the optimum of the reference {reference.solver}, which is wrong"
    return f"the reference {reference.solver}: {reference.outcome.why_incomplete}"


def _judge_claim_of_none(evidence: Evidence) -> Row:
    """A published solution refutes it, even if the reference makes the same claim."""
    row, witness = judge.judge_comparison(evidence), evidence.published_solutions
    if witness and witness.number > 0 and row.verdict != Verdict.DISAGREE:
        number = plural(witness.number, "solution")
        said = f"it gives no board, but {evidence.puzzle.that_has} {number}"
        example = Counterexample("missing", said, source=witness.source)
        return disagree(evidence, witness.source, example)
    return row


def _variables(puzzle: Puzzle) -> int:
    """Further rules may bring a Boolean variable for each square of the drawn board."""
    return puzzle.layout.rows * puzzle.layout.columns if puzzle.further else puzzle.size


class AllReferee(Referee):
    task = Task.ALL
    title = "all solutions"
    meaning = "Every solution must be listed, and none twice."
    counted = "solutions"

    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        if judge_alone(evidence):
            return evidence
        evidence = examiner.with_differences(examiner.with_reference(evidence))
        if self.task.classes:
            return evidence
        return replace(evidence, keeps_every_class=examiner.keeps_every_class(evidence))

    def judge(self, evidence: Evidence) -> Row:
        row = judge.with_stated_total(judge.judge_comparison(evidence), evidence)
        return replace(row, note=BREAKS_SYMMETRY) if evidence.keeps_every_class else row


class FundamentalReferee(AllReferee):
    """The same, with boards compared by their class."""

    task = Task.FUNDAMENTAL
    title = "fundamental solutions"
    meaning = "Of solutions that are turned or mirrored copies of each other, one must be listed."
    counted = "fundamental"


class UpToSymmetryReferee(AllReferee):
    """The first board of each class is judged as a list of fundamental solutions."""

    def examine(self, solver: str, outcome: Outcome, examiner: Examiner) -> Evidence:
        first_look = replace(examiner.first_look(solver, self.task, outcome), published=None)
        if judge_alone(first_look):
            return first_look
        symmetry, read = examiner.puzzle.symmetry, outcome.interpretation
        firsts = list(symmetry.first_of_each_class(outcome.boards))
        if read.total is not None:  # it may well state the number that it lists, or multiply it out
            with_images = sum(len(symmetry.orbit(board)) for board in firsts)
            if read.total in (len(outcome.boards), with_images):
                read = replace(read, total=None)
        classes = replace(outcome, boards=firsts, count=len(firsts), interpretation=read)
        evidence = FundamentalReferee().examine(solver, classes, examiner)
        return replace(evidence, boards_listed=len(outcome.boards))


class CountReferee(Referee):
    task = Task.COUNT
    title = "the number of solutions"
    meaning = "The number of solutions must be right."
    counted = "solutions"

    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        if judge_alone(evidence):
            return evidence
        return examiner.with_a_witness_for_its_count(examiner.with_reference(evidence))

    def judge(self, evidence: Evidence) -> Row:
        return judge.judge_comparison(evidence)


class CountUpToSymmetryReferee(CountReferee):
    """A number below the total may be right, and nothing in it can show that."""

    def judge(self, evidence: Evidence) -> Row:
        row, reference = super().judge(evidence), evidence.reference
        if row.counterexample and reference and 0 < evidence.count < reference.count:
            note = "a count cannot show that every class is kept; a listing of the boards can"
            return inconclusive(evidence, row.reference, note)
        return row


class ModelReferee(Referee):
    """A user's CP-SAT model must have exactly the puzzle's solutions."""

    task = Task.MODEL
    title = "the model"
    meaning = "The model must allow every valid board, and no other."
    takes_any_reference = False

    def __init__(self, claim: ModelClaim, most_seconds: float = math.inf) -> None:
        self.claim, self.most_seconds = claim, most_seconds

    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        if evidence.outcome.model is None:
            return evidence
        finding, outcome = self._proof(evidence.outcome, examiner)
        evidence = replace(
            evidence, outcome=outcome, finding=finding, right_when=finding.right_when
        )
        if finding.result != "too loose" or (board := finding.board) is None:
            return evidence
        if violations := examiner.in_time(lambda: examiner.checker.violations(board)):
            return replace(evidence, model_violations=violations)
        if extra := examiner.extra(board):
            return replace(evidence, extra=extra)
        reason = "CP-SAT lacks a solution of this model that keeps the rules"
        outcome = replace(outcome, status=Status.ABORTED, reason=reason)
        return replace(evidence, outcome=outcome, finding=LEFT_OPEN)

    def _proof(self, built: Outcome, examiner: Examiner) -> tuple[Finding, Outcome]:
        """It is the run's search: its time and its ending become the outcome's."""
        examiner.timer.load(REFERENCE)
        limit = min(max(examiner.options.seconds - built.seconds, LEAST_SECONDS), self.most_seconds)
        arguments = (REFERENCE, examiner.puzzle, built.model, limit, self.claim)
        try:
            finding, seconds = examiner.timer.call(probes.compare_models, *arguments, seconds=limit)
        except Failure as failure:
            return LEFT_OPEN, replace(built, status=Status.after(failure), reason=str(failure))
        except OutOfTime:
            finding, seconds = LEFT_OPEN, None
        outcome = replace(built, count=finding.count, solve_seconds=seconds)
        if finding.result == "open":
            reason = "neither proved nor enumerated within the time limit"
            outcome = replace(outcome, status=Status.TIME_LIMIT, reason=reason)
        return finding, outcome

    def judge(self, evidence: Evidence) -> Row:
        finding, against = evidence.finding or LEFT_OPEN, evidence.model_solver
        if ended := judge.judge_ending(evidence):
            return ended
        if evidence.outcome.status is Status.UNREADABLE:
            return inconclusive(evidence, against, evidence.outcome.reason)
        if finding.result == "open":
            row = inconclusive(evidence, against, f"left open: {evidence.outcome.why_incomplete}")
        elif finding.result == "equal":
            row = agree(evidence, against)
        else:
            example = counterexamples.of_a_model(evidence, finding, self.claim)
            example = replace(example, pattern=finding.likeness)
            note = BREAKS_SYMMETRY if finding.keeps_every_class else None
            row = disagree(evidence, against, example, note=note)
        return replace(row, method=finding.method)

    def found(self, row: Row) -> str:
        return "refuted" if row.counterexample and row.method else row.method or ""


class CheckReferee(Referee):
    """For code that checks a board. The boards of its outcome are those that it accepts."""

    task = Task.CHECK
    title = "checking a board"
    meaning = "It must accept valid boards, and reject boards that are nearly valid."
    takes_any_reference = False

    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        rejected = evidence.outcome.interpretation.rejected
        return replace(evidence, missing=rejected, test_boards=examiner.test_boards)

    def judge(self, evidence: Evidence) -> Row:
        if settled := judge_alone(evidence):
            return settled
        if evidence.missing:
            board = Board(evidence.puzzle, evidence.missing)
            example = Counterexample("missing", "it rejects this valid board", board)
            return disagree(evidence, PLAIN_RULES, example)
        boards = evidence.test_boards or TestBoards()
        if boards.untested:  # one of the boards that are lacking might convict it
            stopped = replace(evidence.outcome, status=Status.TIME_LIMIT, reason=boards.untested)
            return inconclusive(replace(evidence, outcome=stopped), PLAIN_RULES, boards.untested)
        if not (boards.every and evidence.outcome.interpretation.is_exhaustive):
            return agree(evidence, PLAIN_RULES)
        which = "board" if boards.every.may_repeat else "board without a repeated value"
        return agree(evidence, PLAIN_RULES, note=f"exhaustive: it was given every {which}")

    def found(self, row: Row) -> str:
        return "" if row.count is None else f"{plural(row.count, 'board')} tried"


class CompleteReferee(OneReferee):
    """For code that is given the clues. It is judged on one solution of the puzzle with them."""

    task = Task.COMPLETE
    title = "completing a board"
    meaning = "It must give a valid board that keeps the clues, or none if there is no such board."
    takes_any_reference = False

    def examine(self, solver: str, outcome: Outcome, examiner: Examiner) -> Evidence:
        evidence = examiner.first_look(solver, Task.ONE, outcome)
        try:
            evidence = self.gather(evidence, examiner)
        except (OutOfTime, Failure) as error:
            return unchecked(evidence, error)
        # A fault is shown beside a right answer.
        return (
            examiner.with_reference(evidence) if self.judge(evidence).counterexample else evidence
        )

    def gather(self, evidence: Evidence, examiner: Examiner) -> Evidence:
        """The model is asked about a valid board only if a rule's two halves may differ."""
        if evidence.outcome.boards and not probes.rules_with_checker(evidence.puzzle):
            return replace(evidence, model_accepts=True)
        return super().gather(evidence, examiner)

    def judge(self, evidence: Evidence) -> Row:
        row, refusal = super().judge(evidence), evidence.outcome.interpretation.refusal
        if row.counterexample and refusal:
            return judge.declined(evidence, refusal)
        if not row.counterexample:
            return row
        puzzle, reference = evidence.puzzle, evidence.reference
        right = reference.outcome if reference and reference.outcome.complete else None
        return row.with_example(
            instance=puzzle,
            solution=Board(puzzle, right.boards[0]) if right and right.boards else None,
            has_no_solution=bool(right and not right.boards),
        )


REFEREES: dict[Task, Referee] = {
    referee.task: referee
    for referee in [
        OneReferee(),
        BestReferee(),
        AllReferee(),
        CountReferee(),
        FundamentalReferee(),
        ModelReferee(ModelClaim()),
        CheckReferee(),
        CompleteReferee(),
    ]
}
# Who takes over under --up-to-symmetry. The other tasks are not affected by it.
UP_TO_SYMMETRY: dict[Task, Referee] = {
    Task.ALL: UpToSymmetryReferee(),
    Task.COUNT: CountUpToSymmetryReferee(),
    Task.MODEL: ModelReferee(ModelClaim(up_to_symmetry=True)),
}


def referee_for(task: Task, up_to_symmetry: bool) -> Referee:
    return (REFEREES | UP_TO_SYMMETRY if up_to_symmetry else REFEREES)[task]
