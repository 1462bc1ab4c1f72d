"""From what a solver or a target produced to a verdict."""

import re
from dataclasses import dataclass, replace

from ..models.board import Board, with_faults_marked
from ..models.published import published
from ..models.puzzle import Puzzle
from ..models.rules import Violation
from ..models.terms import Cells
from ..models.wording import plural
from ..solvers.checking import Checker
from . import patterns
from .checks import faults_of
from .reading.found import Found
from .references import reference_for
from .results import Counterexample, Verdict
from .running.errors import COUNT, FUNDAMENTAL, MODEL, ONE, Attempt
from .running.solver_runs import SolverRuns, accepts_fixed, find_missing

PLAIN_RULES = "plain rules"
FIXING_LIMIT = 10_201  # variables: a square of order 101


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reference: str | None = None
    counterexample: Counterexample | None = None
    note: str | None = None
    published: str | None = None


def _wrong(reference: str, example: Counterexample) -> Judgement:
    return Judgement(Verdict.DISAGREE, reference, example)


class Judge:
    """For one puzzle. Boards are checked here, after the clock has stopped."""

    def __init__(self, puzzle: Puzzle, runs: SolverRuns, reference: str | None) -> None:
        self.puzzle, self.runs, self.named_reference = puzzle, runs, reference
        self.checker = Checker(puzzle)
        self.valid: set[Cells] = set()
        self.faulty_references: dict[tuple[str, str], Judgement] = {}

    def judge(self, name: str | None, attempt: Attempt, task: str) -> Judgement:
        """`name` is that of a built-in solver; a user's code has none."""
        judgement = self._judge(name, attempt, task)
        example = judgement.counterexample
        if example and name is None and not self.puzzle.symmetric:
            if reading := self._other_reading(attempt, task):
                hint = f"it would be right with its boards {reading}; ours have "
                hint += "a1 at the bottom left" if self.puzzle.kind == "queens" else "row 1 on top"
                return replace(judgement, counterexample=replace(example, pattern=hint))
        return judgement

    def _judge(self, name: str | None, attempt: Attempt, task: str) -> Judgement:
        usual = self.named_reference or "cpsat"
        if attempt.declined:
            return Judgement(Verdict.DECLINED, note=attempt.declined)
        if attempt.failure:
            return _wrong(usual, Counterexample(*attempt.failure))
        if task == MODEL:
            return self._model(attempt)
        if example := self._own_fault(name, attempt, task):
            return _wrong(PLAIN_RULES, example)
        witness = None if task == ONE else published(self.puzzle, task == FUNDAMENTAL)
        count = attempt.count or 0
        if not attempt.complete and not (witness and count > witness.number):
            return Judgement(Verdict.INCONCLUSIVE, usual, note=attempt.stopped)
        if task == ONE and attempt.boards:
            return self._accepted(name, attempt.boards[0].cells or ())

        judgement = self._against_reference(name, attempt, task)
        if witness is None:
            return judgement
        if count != witness.number and judgement.verdict != Verdict.DISAGREE:
            return _wrong(witness.source, self._miscount(count, witness.number, witness.source))
        if count == witness.number and judgement.reference is None:  # it is the reference itself
            return Judgement(Verdict.AGREE, witness.source, published=witness.source)
        return replace(judgement, published=witness.source)

    def _own_fault(self, name: str | None, attempt: Attempt, task: str) -> Counterexample | None:
        """An invalid or a repeated board, which needs no reference to be seen."""
        puzzle = self.puzzle
        for found in attempt.boards:
            if found.cells in self.valid and found.n == puzzle.n:
                continue
            if found.n != puzzle.n:
                said = f"this board has size {found.n}, not {puzzle.n}"
                other = replace(puzzle.without_clues(), n=found.n)
                example = Counterexample(
                    "invalid", said, Board(other, found.cells) if found.cells else None
                )
            elif violations := faults_of(self.checker, found):
                example = self._invalid(found.cells, violations, name is not None)
            else:
                self.valid.add(found.cells or ())
                continue
            where = (
                f"line {found.line} of the output: "
                if len(attempt.boards) > 1 and found.line
                else ""
            )
            pattern = patterns.in_invalid(attempt, puzzle)
            return replace(example, message=where + example.message, pattern=pattern)
        listed = _cells(attempt)
        first: dict[Cells, Cells] = {}
        for board in listed if task != ONE else ():
            if (key := self._key(board, task)) in first:
                said = "this board is listed twice"
                if first[key] != board:
                    twin = puzzle.layout.one_line(first[key])
                    said = f"this board is an image of another that is listed: {twin}"
                pattern = patterns.in_repeats(attempt, puzzle, task, listed)
                return Counterexample("repeated", said, Board(puzzle, board), pattern=pattern)
            first[key] = board
        return None

    def _invalid(
        self, cells: Cells | None, violations: list[Violation], builtin: bool
    ) -> Counterexample:
        first = violations[0]
        messages = [violation.message for violation in violations if violation.rule == first.rule]
        said = f"this board breaks rule {first.rule}: {'; '.join(messages[:3])}"
        if builtin and any(r.name == first.rule and not r.builtin for r in self.puzzle.rules):
            said += ". The rule's CP-SAT half allows it, so its two halves differ"
        board = with_faults_marked(self.puzzle, cells, violations) if cells else None
        return Counterexample("invalid", said, board, first.rule)

    def _key(self, board: Cells, task: str) -> Cells:
        return self.puzzle.symmetry.canonical(board) if task == FUNDAMENTAL else board

    def _accepted(self, name: str | None, board: Cells) -> Judgement:
        """One valid board. CP-SAT must accept it too, which is quick with its cells fixed."""
        puzzle = self.puzzle
        if name == "cpsat":
            return Judgement(Verdict.AGREE, PLAIN_RULES)
        # Further rules may bring a Boolean variable for each square.
        if (puzzle.n**2 if puzzle.without_clues().extra else puzzle.size) > FIXING_LIMIT:
            return Judgement(Verdict.AGREE, PLAIN_RULES, note="too large to be fixed in CP-SAT")
        accepted = self.runs.call(accepts_fixed, puzzle, board).value
        if accepted is None:
            return Judgement(
                Verdict.INCONCLUSIVE, "cpsat", note="CP-SAT gave no answer on the board"
            )
        return (
            Judgement(Verdict.AGREE, "cpsat")
            if accepted
            else _wrong("cpsat", self._extra(board, "cpsat"))
        )

    def _against_reference(self, name: str | None, attempt: Attempt, task: str) -> Judgement:
        if (
            found := reference_for(self.runs, self.puzzle, task, name, self.named_reference)
        ) is None:
            return Judgement(Verdict.INCONCLUSIVE, note="there is nothing to compare it with")
        other, reference = found
        if not self._sound(other, reference, task):
            return Judgement(
                Verdict.INCONCLUSIVE, other, note=f"the reference {other} is itself wrong"
            )
        stands_in = other == "counter" and self.named_reference is None
        note = "beyond CP-SAT, so the counter stands in" if stands_in else None
        count, total = attempt.count or 0, reference.count or 0
        listed = _cells(attempt)
        theirs = {self._key(board, task) for board in listed}
        ours = {self._key(board, task): board for board in _cells(reference)}
        example = None
        if (
            attempt.complete
            and task != COUNT
            and (lost := [b for key, b in ours.items() if key not in theirs])
        ):
            example = self._missing(attempt, task, min(lost), total, reference.complete)
        elif not reference.complete:
            if not (attempt.complete and count < total):
                why = reference.declined or reference.stopped
                return Judgement(Verdict.INCONCLUSIVE, other, note=f"the reference {other}: {why}")
            example = self._miscount(count, total, f"{other}, stopped early,")
        elif other != "counter" and (
            extras := [b for b in listed if self._key(b, task) not in ours]
        ):
            example = self._extra(extras[0], other)
        elif count < total and task != COUNT:  # valid, different, and too few
            example = self._missing(attempt, task, self._unlisted(listed, task), total, True)
        elif count != total:
            example = self._miscount(count, total, other)
        verdict = Verdict.DISAGREE if example else Verdict.AGREE
        return Judgement(
            verdict if example or attempt.complete else Verdict.INCONCLUSIVE, other, example, note
        )

    def _sound(self, name: str, reference: Attempt, task: str) -> bool:
        """The reference answers to the plain rules and the published counts like anyone else."""
        if (name, task) not in self.faulty_references:
            witness = None if task == ONE else published(self.puzzle, task == FUNDAMENTAL)
            if example := self._own_fault(name, reference, task):
                self.faulty_references[name, task] = _wrong(PLAIN_RULES, example)
            elif witness and reference.complete and reference.count != witness.number:
                example = self._miscount(reference.count or 0, witness.number, witness.source)
                self.faulty_references[name, task] = _wrong(witness.source, example)
        return (name, task) not in self.faulty_references

    def _unlisted(self, listed: list[Cells], task: str) -> Cells | None:
        puzzle = self.puzzle
        if task == FUNDAMENTAL:
            turned = (image for board in listed for image in puzzle.symmetry.orbit(board))
            listed = list(turned if puzzle.symmetric else filter(self.checker.accepts, turned))
        seconds = 60 + self.runs.settings.time_limit
        return self.runs.call(
            find_missing, puzzle, listed, self.runs.settings, seconds=seconds
        ).value

    def _missing(
        self, attempt: Attempt, task: str, cells: Cells | None, total: int, exact: bool
    ) -> Counterexample:
        board, listed = Board(self.puzzle, cells) if cells else None, _cells(attempt)
        if not listed:
            silent = re.search(
                r"\bno\b|\bnot\b|\bnone\b|\b0\b|\bkeine|^returned \W*$|\A\Z",
                attempt.output,
                re.I | re.M,
            )
            said = (
                "it gives no board, but this is one"
                if silent
                else "no board is in its output, but this is one"
            )
            return Counterexample("missing" if silent else "unreadable", said, board)
        what = (
            "no board of this one's class is listed"
            if task == FUNDAMENTAL
            else "this solution is missing"
        )
        said = f"{what} ({len(listed):,} listed, of {'' if exact else 'at least '}{total:,})"
        pattern = patterns.in_missing(self.puzzle, task, listed, total) if exact else None
        return Counterexample("missing", said, board, pattern=pattern)

    def _extra(self, board: Cells, reference: str) -> Counterexample:
        """A board that the plain rules accept and the reference lacks."""
        for rule in self.puzzle.rules:
            if not self.checker.cpsat_accepts(rule, board):
                said = f"the two halves of rule {rule.name} differ: its plain half accepts this "
                said += "board, but its CP-SAT half rules it out"
                return Counterexample("extra", said, Board(self.puzzle, board), rule.name)
        said = f"this board keeps the rules, but {reference} does not find it"
        return Counterexample("extra", said, Board(self.puzzle, board))

    def _miscount(self, count: int, total: int, source: str) -> Counterexample:
        said = f"it counts {plural(count, 'solution')}, but {source} has {total:,}"
        return Counterexample("count", said, pattern=patterns.in_count(self.puzzle, count, total))

    def _model(self, attempt: Attempt) -> Judgement:
        finding = attempt.finding
        if finding is None or finding.result == "open":
            why = attempt.stopped or "neither proved nor enumerated within the time limit"
            return Judgement(Verdict.INCONCLUSIVE, "cpsat", note=f"left open: {why}")
        if finding.result == "equal":
            return Judgement(Verdict.AGREE, "cpsat")
        if finding.board is None:
            example = Counterexample("invalid", finding.message, rule="files")
        elif finding.result == "too tight":
            said = "the model rejects this valid board"
            example = Counterexample("missing", said, Board(self.puzzle, finding.board))
        elif violations := self.checker.violations(finding.board):
            example = self._invalid(finding.board, violations, builtin=False)
        else:
            example = self._extra(finding.board, "cpsat")
        return _wrong("cpsat", replace(example, message=f"{finding.result}: {example.message}"))

    def _other_reading(self, attempt: Attempt, task: str) -> str | None:
        """The symmetry under which a rejected answer would be right."""
        if attempt.finding:
            return attempt.finding.other_reading
        puzzle, listed = self.puzzle, _cells(attempt)
        whole = all(
            b.n == puzzle.n and b.cells and not puzzle.outside_domain(b.cells)
            for b in attempt.boards
        )
        if not (listed and whole and attempt.complete):
            return None
        turned = zip(*(puzzle.symmetry.images(board) for board in listed))
        for name, boards in list(zip(puzzle.symmetry.names, turned))[1:]:
            if None not in boards:
                trial = replace(attempt, boards=[Found(puzzle.n, board) for board in boards])
                if self._judge(None, trial, task).verdict == Verdict.AGREE:
                    return name
        return None


def _cells(attempt: Attempt) -> list[Cells]:
    return [board.cells for board in attempt.boards if board.cells]
