"""One solution. It is right when it keeps the plain rules and the model accepts it too.

An answer without a board claims that there is none, and is held against the reference and
the published count.
"""

from dataclasses import replace

from ....models.published import published
from ....models.puzzle import Puzzle
from ....models.wording import plural
from ....solvers.job import Task
from .. import counterexamples, probes
from ..evidence import Evidence
from ..examiner import Gatherer
from ..judge import PLAIN_RULES, Judgement, judge_alone, judge_comparison, wrong
from ..results import Counterexample, Row, Verdict
from .task import Referee

FIXING_LIMIT = 101 * 101  # variables of a model whose cells are fixed to a board


class OneReferee(Referee):
    name = "one"
    goal = Task.ONE
    title = "one solution"
    meaning = "One valid board must be given, or none if there is no solution."

    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        puzzle, boards = evidence.puzzle, evidence.run.outcome.boards
        if judge_alone(evidence):
            return evidence
        if not boards:
            evidence = replace(evidence, published_solutions=published(puzzle, fundamental=False))
            return gatherer.with_differences(gatherer.with_reference(evidence))
        if evidence.run.solver == evidence.model_solver:
            return evidence
        if _variables(puzzle) > FIXING_LIMIT:
            return replace(evidence, too_large_to_fix=True)
        accepted = gatherer.runs.call(probes.model_accepts, puzzle, boards[0]).value
        extra = gatherer.extra(boards[0]) if accepted is False else None
        if accepted is not None and not extra:
            gatherer.remember_a_solution(evidence.run)
        return replace(evidence, model_accepts=accepted, extra=extra)

    def judge(self, evidence: Evidence) -> Judgement:
        against = evidence.model_solver
        if settled := judge_alone(evidence):
            return settled
        if not evidence.run.outcome.boards:
            return _judge_claim_of_none(evidence)
        if evidence.run.solver == against:
            return Judgement(Verdict.AGREE, PLAIN_RULES)
        if evidence.too_large_to_fix:
            return Judgement(Verdict.AGREE, PLAIN_RULES, note="too large for CP-SAT to check too")
        if evidence.extra:
            return wrong(against, counterexamples.extra(evidence.puzzle, evidence.extra))
        if evidence.model_accepts:
            return Judgement(Verdict.AGREE, against)
        if evidence.model_accepts is False:
            note = "each rule allows the board, though CP-SAT does not find that they all do"
            return Judgement(Verdict.AGREE, PLAIN_RULES, note=note)
        return Judgement(Verdict.INCONCLUSIVE, against, note="CP-SAT gave no answer on the board")

    def found(self, row: Row) -> str:
        if row.count is None or not row.complete:
            return super().found(row)
        return {0: "none", 1: "a board"}.get(row.count, plural(row.count, "board"))


def _judge_claim_of_none(evidence: Evidence) -> Judgement:
    """A published solution refutes it, even if the reference makes the same claim."""
    judgement, witness = judge_comparison(evidence), evidence.published_solutions
    if witness and witness.number > 0 and judgement.verdict != Verdict.DISAGREE:
        said = f"it gives no board, but {witness.source} has {plural(witness.number, 'solution')}"
        return wrong(witness.source, Counterexample("missing", said))
    return judgement


def _variables(puzzle: Puzzle) -> int:
    """Further rules may bring a Boolean variable for each square of the drawn board."""
    return puzzle.layout.rows * puzzle.layout.columns if puzzle.further else puzzle.size
