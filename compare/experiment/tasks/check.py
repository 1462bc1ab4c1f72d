"""A function that checks a board. It is right when it accepts the valid ones and no near miss."""

from dataclasses import replace

from ....models.board import Board
from ....models.wording import plural
from ....solvers.job import Task
from ....solvers.proofs.findings import TestBoards
from ..evidence import Evidence
from ..examiner import Gatherer
from ..judge import PLAIN_RULES, Judgement, judge_alone, wrong
from ..results import Counterexample, Row, Verdict
from .task import Referee


class CheckReferee(Referee):
    """The boards of its outcome are those that the function accepts."""

    name = "check"
    goal = Task.CHECK
    title = "checking a board"
    meaning = "The function must accept valid boards, and reject boards that are nearly valid."
    takes_any_reference = False

    def gather(self, evidence: Evidence, gatherer: Gatherer) -> Evidence:
        accepted, boards = set(evidence.run.outcome.boards), gatherer.test_boards
        rejected = (board for board in boards.valid if board not in accepted)
        return replace(evidence, missing=next(rejected, None), test_boards=boards)

    def judge(self, evidence: Evidence) -> Judgement:
        if settled := judge_alone(evidence):
            example = settled.counterexample
            if example and example.kind == "invalid":
                said = example.message.replace("this board", "it accepts this board, which", 1)
                return wrong(PLAIN_RULES, replace(example, message=said, pattern=None))
            return settled
        if evidence.missing:
            board = Board(evidence.puzzle, evidence.missing)
            return wrong(
                PLAIN_RULES, Counterexample("missing", "it rejects this valid board", board)
            )
        boards = evidence.test_boards or TestBoards()
        if boards.untested:
            return Judgement(Verdict.INCONCLUSIVE, PLAIN_RULES, note=boards.untested)
        note = "the time ran out before every near miss was found" if boards.is_cut_off else None
        return Judgement(Verdict.AGREE, PLAIN_RULES, note=note)

    def found(self, row: Row) -> str:
        return "" if row.count is None else f"{plural(row.count, 'board')} tried"
