"""Puts each kind of fault into words, with the board that shows it."""

import io
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from ...models.board import Board, with_faults_marked
from ...models.puzzle import Puzzle
from ...models.rules import Violation
from ...models.terms import Cells
from ...models.wording import plural
from ...solvers.job import Task
from ...solvers.outcome import Transcript
from ...solvers.proofs.findings import Finding, ModelClaim
from . import patterns
from .evidence import Evidence, Extra, Invalid, Overlooked, Repeat
from .results import Counterexample

LONGEST_CITATION = 300  # characters of a line of output
NAMED_FAULTS = 3  # of one rule, in a message


def own_fault(evidence: Evidence) -> Counterexample | None:
    """An invalid, a repeated or an overlooked board, which needs no reference to be seen."""
    if evidence.invalid:
        return _invalid_entry(evidence, evidence.invalid)
    if evidence.repeat:
        return _repeated(evidence, evidence.repeat)
    return _overlooked(evidence, evidence.lacks) if evidence.lacks else None


def crash(reason: str) -> Counterexample:
    """Below its first line, the reason may quote the code."""
    error, line_break, code = reason.partition("\n")
    return Counterexample("crash", error, sequel=line_break + code)


def invalid(
    puzzle: Puzzle, cells: Cells | None, violations: Sequence[Violation], subject: str
) -> Counterexample:
    """`subject` begins the sentence, as in "this board"."""
    rule = violations[0].rule
    messages = [violation.message for violation in violations if violation.rule == rule]
    said = f"{subject} breaks rule {rule}: {'; '.join(messages[:NAMED_FAULTS])}"
    board = with_faults_marked(puzzle, cells, violations, rule) if cells else None
    return Counterexample("invalid", said, board, rule)


def _invalid_entry(evidence: Evidence, fault: Invalid) -> Counterexample:
    puzzle, entry, subject, cited = evidence.puzzle, fault.entry, "this board", None
    pattern = patterns.in_invalid(evidence)
    if evidence.task is Task.CHECK:
        subject, pattern = "it accepts this board, which", None
    elif entry.line and len(evidence.outcome.entries) > 1:
        subject = f"line {entry.line} of the output: this board"
        cited = _line_of(evidence.outcome.transcript, entry.line)
    if entry.n == puzzle.n:
        example = invalid(puzzle, entry.cells, fault.violations, subject)
    else:
        puzzle = replace(puzzle.without_clues(), n=entry.n)
        said = f"{subject} has size {entry.n}, not {evidence.puzzle.n}"
        example = Counterexample(
            "invalid", said, Board(puzzle, entry.cells) if entry.cells else None
        )
    if entry.cells is None:
        example = replace(example, drawing=puzzle.layout.stray_pieces_as_text(entry.queens))
    if fault.halves_differ:
        sequel = ". The rule's CP-SAT half allows it, so its two halves differ"
        example = replace(example, sequel=sequel)
    return replace(example, pattern=pattern, output=cited)


def _line_of(transcript: Transcript, number: int) -> str | None:
    """Of what it printed, unless its boards may have been returned."""
    if isinstance(transcript.returned, list | tuple | dict | str):
        return None
    line = next(islice(io.StringIO(transcript.printed), number - 1, None), "")
    return line[:LONGEST_CITATION].rstrip() or None


def _repeated(evidence: Evidence, repeat: Repeat) -> Counterexample:
    puzzle, said = evidence.puzzle, "this board is listed twice"
    if repeat.first != repeat.again:
        twin = puzzle.layout.one_line(repeat.first)
        said = f"this board is an image of another that is listed: {twin}"
    pattern = patterns.in_repeats(evidence)
    return Counterexample("repeated", said, Board(puzzle, repeat.again), pattern=pattern)


def _overlooked(evidence: Evidence, fault: Overlooked) -> Counterexample:
    board = Board(evidence.puzzle, fault.board) if fault.board else None
    if evidence.task.counts or board is None:
        said = f"it counts {plural(evidence.count, 'solution')}, but {fault.finder} lists "
        return Counterexample("count", f"{said}{fault.at_least:,} that keep the rules", board)
    said = f"it lacks this board, which {fault.finder} finds, and which keeps the rules"
    return Counterexample("missing", said, board)


def missing(evidence: Evidence, reference: Evidence) -> Counterexample:
    outcome = evidence.outcome
    board = Board(evidence.puzzle, evidence.missing) if evidence.missing else None
    if not outcome.boards:
        kind, said = "missing", "it gives no board"
        if outcome.interpretation.says_none:
            said = "it says that there is no solution"
        elif outcome.transcript.excerpt:
            kind, said = "unreadable", "no board is in its output"
        return Counterexample(kind, said, board, sequel=", but this is one")
    what = "this solution is missing"
    if evidence.task.classes:
        what = "no board of this one's class is listed"
    if not reference.outcome.complete:
        said = f"{what} ({evidence.count:,} listed, of at least {reference.count:,})"
        return Counterexample("missing", said, board)
    said = f"{what} ({evidence.count:,} listed, of {reference.count:,})"
    pattern = patterns.in_missing(evidence, reference.count)
    return Counterexample("missing", said, board, pattern=pattern)


def worse(evidence: Evidence, reference: Evidence) -> Counterexample:
    best = reference.outcome.optimum
    own = evidence.puzzle.layout.one_line(evidence.outcome.boards[-1])
    assert best
    said = f"its board {own} has the objective {evidence.value}, but this one has {best.value}"
    return Counterexample("worse", said, Board(evidence.puzzle, reference.outcome.boards[0]))


def of_a_model(evidence: Evidence, finding: Finding, claim: ModelClaim) -> Counterexample:
    """For a user's model that is too loose or too tight."""
    puzzle, board, result = evidence.puzzle, finding.board, finding.result
    if board is None:
        return Counterexample("invalid", f"{result}: {finding.message}", rule="files")
    if result == "too tight":
        said = f"{result}: the model rejects this valid board"
        if claim.up_to_symmetry:
            said += " and all its rotations and reflections, so its class is lost"
        return Counterexample("missing", said, Board(puzzle, board))
    if evidence.extra:
        example = extra(puzzle, evidence.extra)
        return replace(example, fault=f"{result}: {example.fault}")
    return invalid(puzzle, board, evidence.model_violations, f"{result}: this board")


def extra(puzzle: Puzzle, fault: Extra) -> Counterexample:
    return halves_differ(puzzle, fault.rule, fault.board)


def halves_differ(
    puzzle: Puzzle, rule: str, cells: Cells, objection: str | None = None
) -> Counterexample:
    """`objection` is the plain half's. Without one, it is the CP-SAT half that objects."""
    said, board = f"the two halves of rule {rule} differ: its plain half", Board(puzzle, cells)
    if objection is None:
        said += " accepts this board, but its CP-SAT half rules it out"
        return Counterexample("extra", said, board, rule)
    said += f" rejects this board ({objection}), but its CP-SAT half allows it"
    return Counterexample("invalid", said, board, rule)


def miscount(
    evidence: Evidence, source: str, total: int, is_a_bound: bool = False
) -> Counterexample:
    puzzle, count = evidence.puzzle, evidence.count
    noun = "fundamental solution" if evidence.task.classes else "solution"
    number = f"at least {plural(total, noun)}" if is_a_bound else plural(total, noun)
    said = f"it counts {count:,}, but {puzzle.that_has} {number}"
    pattern = patterns.in_count(puzzle, count, total)
    return Counterexample("count", said, pattern=pattern, source=source)
