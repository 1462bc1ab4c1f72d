"""Reads the boards or the count from what a user's code printed or returned."""

from dataclasses import replace

from ...models.found import Found
from ...solvers.jobs import Goal, Job
from ...solvers.outcome import Outcome, Status, Transcript
from ..reading.boards import read_boards
from ..reading.counts import read_count
from ..reading.found import Unreadable
from ..reading.objects import read_object


class AnswerReader:
    """For one target, at one size after another: what it shows at one size helps at the others."""

    def __init__(self) -> None:
        self._size_one: tuple[Outcome, Job, str] | None = None
        self._bare_totals = False  # whether it has printed a lone number beside its boards

    def read(self, outcome: Outcome, job: Job, text: str | None, value: object = None) -> Outcome:
        """The outcome with its answer filled in, from the text or else from the value."""
        if outcome.status is Status.CRASHED:
            return outcome
        if job.puzzle.n == 1 and text:
            self._size_one = (outcome, job, text)
        if text and not outcome.complete:  # it was cut off anywhere; the end may be half a board
            text = text[: text.rfind("\n") + 1]
        try:
            if job.goal is not Goal.COUNT:
                return self._with_boards(outcome, job, text, value)
            if outcome.complete:
                return replace(outcome, count=_count(job.puzzle.n, text, value))
        except Unreadable as error:
            if outcome.complete:
                return replace(outcome, status=Status.UNREADABLE, reason=str(error))
        return outcome

    def size_one_again(self) -> Outcome | None:
        """At n = 1 a total looks like a board; the other sizes show whether totals are printed."""
        return self.read(*self._size_one) if self._size_one and self._bare_totals else None

    def _with_boards(self, outcome: Outcome, job: Job, text: str | None, value: object) -> Outcome:
        puzzle_type, n = job.puzzle.type, job.puzzle.n
        if text is None:
            reading = read_object(puzzle_type, value, n)
        else:
            reading = read_boards(puzzle_type, text, n, self._bare_totals)
        if reading.bare_numbers and n > 1:
            self._bare_totals = True
        entries = reading.boards
        if not outcome.complete:
            entries = entries[:-1]
        elif job.goal is Goal.ONE and len(entries) == 1 and _is_untouched(entries[0]):
            entries = []
        transcript = outcome.transcript or Transcript()
        return replace(
            outcome,
            boards=[entry.cells for entry in entries if entry.cells and entry.n == n],
            count=len(entries),
            transcript=replace(transcript, entries=entries, notation=reading.how),
        )


def _count(n: int, text: str | None, value: object) -> int:
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)
    if text is None:
        advice = "; for boards use --task all" if isinstance(value, list) else ""
        raise Unreadable(f"{value!r:.60} is not a count{advice}")
    if (count := read_count(text, n)) is None:
        raise Unreadable("the output holds no count")
    return count


def _is_untouched(entry: Found) -> bool:
    """Asked for one board, many programs hand back an empty one where there is none."""
    return entry.queens == 0 or bool(entry.n > 1 and entry.cells and max(entry.cells) < -1)
