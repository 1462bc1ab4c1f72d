"""The one door to the reading of a program's output.

A run's transcript is cut into a `Passage` for each size that it is about. The passages of all the
runs are read together, and each gives a `Claim`: its boards, its total, and what its silence means.
Where a second reading is plausible, the claim has a doubt, which keeps it from agreeing, or a
reservation, which keeps it from disagreeing. Then it becomes an `Outcome`, like any solver's.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ...solvers.outcome import Interpretation, Outcome, Status
from ..text.lines import Lines, checked_pattern, lines_of
from .boards import explain
from .claims import Claim, Doubt, Passage
from .contexts import find_answers
from .pages import Page, notations_of, read_pages
from .silences import weigh_silences
from .tasks import infer_task
from .totals import find_totals
from .values import lines_of_value

__all__ = ["Claim", "Doubt", "Passage", "Reader", "by_its_ending", "glance", "infer_task"]

GLANCE = 2000  # lines at each end of an output, in which an answer is looked for
UNFINISHED_LINES = 20_000  # that are read of an output that was stopped at a limit


class Reader:
    def __init__(self, match: str | None = None, task: Task = Task.ANY) -> None:
        self._kept, self._counts = checked_pattern(match), task is Task.COUNT
        self._latest: list[Claim] = []  # as they were read, before anything was made of them

    def passage(self, puzzle: Puzzle, outcome: Outcome) -> Passage:
        """All of a run's output, taken to be about this puzzle."""
        text = outcome.transcript.printed
        if outcome.status.is_a_limit:  # its last line may be cut off
            text = "".join(f"{line}\n" for line in text.split("\n", UNFINISHED_LINES)[:-1])
        return Passage(puzzle, outcome, lines_of(text, self._kept))

    def whole(self, passage: Passage) -> Passage:
        """With its first prompt, which is output if it ignores n and then waits for a key."""
        said = passage.outcome.transcript
        joined = replace(said, printed="\n".join([*said.prompts[:1], said.printed]))
        outcome = replace(passage.outcome, transcript=joined)
        return self.passage(passage.puzzle, outcome) if said.prompts else passage

    def claims(self, passages: Sequence[Passage]) -> list[Claim]:
        """What they say when they are read together. The caller may add its own doubts."""
        if not passages:
            return []
        if [id(claim.passage) for claim in self._latest] != list(map(id, passages)):
            self._latest = read_together(passages, self._counts)
        claims = [Claim(each.passage, each.page, each.is_returned) for each in self._latest]
        find_answers(claims)
        find_totals(claims)
        weigh_silences(claims, notations_of(passages[0].puzzle).telling_size)
        return claims

    def outcomes(self, claims: Sequence[Claim], task: Task, is_explained: bool) -> list[Outcome]:
        """Their notes are clauses, which lack the program's name."""
        doubted = [(c, at) for c in claims if (at := _to_settle(c).get("match")) is not None]
        can_match = doubted and not self._kept and not claims[0].is_returned
        patterns = _patterns(claims, doubted) if can_match else ()
        match = next((pattern for pattern in patterns if _settles(pattern, claims)), None)
        return [outcome_of(claim, task, match, is_explained) for claim in claims]


def glance(passage: Passage) -> Claim:
    """What the two ends of a passage say when it is read alone."""
    ends = replace(passage, lines=passage.lines.ends(GLANCE + passage.puzzle.size))
    return Reader().claims([ends])[0]


def read_together(passages: Sequence[Passage], counts: bool = False) -> list[Claim]:
    """What a function returns outranks what it prints."""
    notations = notations_of(*(passage.puzzle for passage in passages))
    values = [passage.outcome.transcript.returned for passage in passages]
    if any(isinstance(value, list | tuple | dict | str) for value in values):
        returned = [Lines(unit="item") if v is None else lines_of_value(v) for v in values]
        pages = [Page(lines, each.puzzle.n) for lines, each in zip(returned, passages)]
        read_pages(notations, pages)
        if any(page.shapes or page.doubts for page in pages) or not any(
            p.lines.texts for p in passages
        ):
            return [Claim(*pair, is_returned=True) for pair in zip(passages, pages)]
    read_pages(
        notations, pages := [Page(each.lines, each.puzzle.n) for each in passages], counts=counts
    )
    return [Claim(*pair, is_returned=False) for pair in zip(passages, pages)]


def _to_settle(claim: Claim) -> Mapping[str, Any]:
    """The options that lift what keeps it open, if one set of them does."""
    doubts = [claim.doubt, None if claim.seems_right and claim.doubt else claim.reservation]
    options = [doubt.options for doubt in doubts if doubt]
    return options[0] if options and options[0].keys() == options[-1].keys() else {}


def _patterns(claims: Sequence[Claim], doubted: list[tuple[Claim, int]]) -> Iterator[str]:
    """The label of its answers, all below their heading, and all but the lines in doubt."""

    def like(text: str) -> str:
        return re.sub(r"\d+", r"\\d+", re.escape(text.strip()).replace("\\ ", " "))

    claim = max(claims, key=lambda claim: (claim.seems_right and claim.has_answer, claim.n))
    texts = claim.page.lines.texts
    for board in claim.boards[-1:]:
        if board.label.strip() and board.end == board.at + 1:
            yield f"{like(board.label)}(.*)"
        above = [at for at in claim.page.prose if at < board.at and re.search(r"\w", texts[at])]
        if above and len(claim.boards) == 1:
            yield rf"(?s)\A.*{like(texts[above[-1]])}(.*)"
    starts = {re.sub(r"\d.*", "", each.page.lines.texts[at]).strip() for each, at in doubted}
    if all(re.search(r"\w\w", start) for start in starts):
        yield rf"^(?!\s*(?:{'|'.join(sorted(map(like, starts)))}))"


def _settles(pattern: str, claims: Sequence[Claim]) -> bool:
    """Whether under this pattern it keeps each of its answers, and no doubt is left."""
    reader = Reader(pattern)
    again = reader.claims([reader.passage(c.passage.puzzle, c.outcome) for c in claims])
    is_clear = all(not c.doubt and (c.seems_right or not c.reservation) for c in again)
    return is_clear and all(new.has_answer for new, old in zip(again, claims) if old.has_answer)


def outcome_of(claim: Claim, task: Task, match: str | None, is_explained: bool) -> Outcome:
    explanation = None
    if is_explained:
        readings = claim.readings | {b.at: f"board {i}" for i, b in enumerate(claim.boards, 1)}
        text = None if claim.is_returned else claim.outcome.transcript.printed
        explanation = explain(claim.page, text, readings)
    if claim.refusal:
        read = Interpretation(explanation=explanation)
        return Outcome(Status.DECLINED, claim.refusal, interpretation=read)
    status, reason = _status(claim, task)
    to_settle, entries = _to_settle(claim), [shape.board for shape in claim.boards]
    if "match" in to_settle:
        to_settle = {"match": match} if match else {}
    has_a_total = task is Task.ALL or (task is Task.FUNDAMENTAL and claim.total != claim.solutions)
    read = Interpretation(
        says_none=claim.says_none,
        total=claim.total if has_a_total else None,
        reservation=claim.reservation and claim.reservation.reason,
        to_settle=to_settle,
        is_out_of_reach=claim.is_out_of_reach,
        explanation=explanation,
    )
    count = claim.total if task is Task.COUNT and claim.total is not None else len(entries)
    is_unknown = status is Status.CRASHED or (task is Task.COUNT and status is not Status.COMPLETE)
    ends_badly = status is Status.COMPLETE and not claim.outcome.complete and claim.has_answer
    return replace(
        claim.outcome,
        status=status,
        reason=reason,
        boards=[entry.cells for entry in entries if entry.cells and entry.n == claim.n],
        entries=entries,
        count=None if is_unknown else count,
        notes=[f"answers, but then: {claim.outcome.why_incomplete}"] if ends_badly else [],
        interpretation=read,
    )


def _status(claim: Claim, task: Task) -> tuple[Status, str | None]:
    outcome, has_spoken = claim.outcome, claim.has_answer or claim.says_none
    if outcome.status.is_a_limit and (task is not Task.ONE or not claim.boards or claim.doubt):
        return outcome.status, outcome.reason
    if outcome.status is Status.CRASHED and not (outcome.transcript.raised and claim.says_none):
        return Status.CRASHED, outcome.reason
    if outcome.status is Status.UNREADABLE:  # it has returned a model
        claim.doubt, claim.reservation = Doubt(outcome.why_incomplete, {"task": "model"}), None
    if outcome.status is Status.ABORTED and not has_spoken:
        return outcome.status, outcome.reason
    if outcome.status is Status.SETUP_FAILED and not has_spoken:
        return Status.UNREADABLE, f"it cannot run here ({outcome.reason})"
    if task is Task.COUNT and claim.total is None and len(claim.boards) == 1 and claim.n > 1:
        claim.hold_back("it gives a board and no count", task="one")
    if task is not Task.COUNT and claim.total and not claim.boards:
        claim.hold_back("it gives a count and no board", task="count")
    return (Status.UNREADABLE, claim.doubt.reason) if claim.doubt else (Status.COMPLETE, None)


def by_its_ending(outcome: Outcome) -> Outcome:
    """For a function whose answer is not read from text, such as a model."""
    if outcome.status is Status.DECLINED:
        return Outcome(Status.DECLINED, outcome.transcript.raised)
    if outcome.status is Status.EXITED:
        return replace(outcome, status=Status.CRASHED)
    if outcome.status in (Status.WANTED_INPUT, Status.SETUP_FAILED):
        return replace(outcome, status=Status.UNREADABLE)
    return outcome
