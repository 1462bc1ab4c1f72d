"""Puts each kind of fault into words, with the board that shows it."""

from collections.abc import Sequence
from dataclasses import replace

from ...models.board import Board, with_faults_marked
from ...models.puzzle import Puzzle
from ...models.rules import Violation
from ...models.terms import Cells
from ...models.wording import plural
from . import patterns
from .evidence import CheckedRun, Extra, Invalid, Overlooked, Repeat
from .results import Counterexample

NAMED_FAULTS = 3  # of one rule, in a message


def own_fault(puzzle: Puzzle, run: CheckedRun) -> Counterexample | None:
    """An invalid, a repeated or an overlooked board, which needs no reference to be seen."""
    if run.invalid:
        return _invalid_entry(puzzle, run, run.invalid)
    if run.repeat:
        return _repeated(puzzle, run, run.repeat)
    return _overlooked(puzzle, run, run.lacks) if run.lacks else None


def invalid(puzzle: Puzzle, cells: Cells | None, violations: Sequence[Violation]) -> Counterexample:
    rule = violations[0].rule
    messages = [violation.message for violation in violations if violation.rule == rule]
    said = f"this board breaks rule {rule}: {'; '.join(messages[:NAMED_FAULTS])}"
    board = with_faults_marked(puzzle, cells, violations, rule) if cells else None
    return Counterexample("invalid", said, board, rule)


def _invalid_entry(puzzle: Puzzle, run: CheckedRun, fault: Invalid) -> Counterexample:
    entry, transcript = fault.entry, run.outcome.transcript
    if entry.n == puzzle.n:
        example = invalid(puzzle, entry.cells, fault.violations)
    else:
        other = replace(puzzle.without_clues(), n=entry.n)
        board = Board(other, entry.cells) if entry.cells else None
        example = Counterexample("invalid", f"this board has size {entry.n}, not {puzzle.n}", board)
    if entry.cells is None:
        layout = replace(puzzle.without_clues(), n=entry.n).layout
        example = replace(example, drawing=layout.stray_pieces_as_text(entry.queens))
    said = example.message
    if transcript is None:
        if fault.halves_differ:
            said += ". The rule's CP-SAT half allows it, so its two halves differ"
        return replace(example, message=said)
    if entry.line and len(transcript.entries) > 1:
        said = f"line {entry.line} of the output: {said}"
    return replace(example, message=said, pattern=patterns.in_invalid(puzzle, transcript))


def _repeated(puzzle: Puzzle, run: CheckedRun, repeat: Repeat) -> Counterexample:
    said = "this board is listed twice"
    if repeat.first != repeat.again:
        twin = puzzle.layout.one_line(repeat.first)
        said = f"this board is an image of another that is listed: {twin}"
    pattern = patterns.in_repeats(puzzle, run)
    return Counterexample("repeated", said, Board(puzzle, repeat.again), pattern=pattern)


def _overlooked(puzzle: Puzzle, run: CheckedRun, fault: Overlooked) -> Counterexample:
    board = Board(puzzle, fault.board) if fault.board else None
    if run.goal.counts or board is None:
        said = f"it counts {plural(run.count, 'solution')}, but {fault.finder} lists "
        return Counterexample("count", f"{said}{fault.at_least:,} that keep the rules", board)
    said = f"it lacks this board, which {fault.finder} finds, and which keeps the rules"
    return Counterexample("missing", said, board)


def missing(
    puzzle: Puzzle, run: CheckedRun, reference: CheckedRun, cells: Cells | None
) -> Counterexample:
    board, transcript = Board(puzzle, cells) if cells else None, run.outcome.transcript
    if not run.outcome.boards:
        if transcript is None or transcript.says_none or not transcript.text:
            denies = transcript is not None and transcript.says_none
            said = "it says that there is no solution" if denies else "it gives no board"
            return Counterexample("missing", f"{said}, but this is one", board)
        return Counterexample("unreadable", "no board is in its output, but this is one", board)
    what = (
        "no board of this one's class is listed" if run.goal.classes else "this solution is missing"
    )
    if not reference.outcome.complete:
        said = f"{what} ({run.count:,} listed, of at least {reference.count:,})"
        return Counterexample("missing", said, board)
    said = f"{what} ({run.count:,} listed, of {reference.count:,})"
    pattern = patterns.in_missing(puzzle, run, reference.count)
    return Counterexample("missing", said, board, pattern=pattern)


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


def miscount(puzzle: Puzzle, count: int, source: str, total: int) -> Counterexample:
    said = f"it counts {plural(count, 'solution')}, but {source} has {total:,}"
    return Counterexample("count", said, pattern=patterns.in_count(puzzle, count, total))
