"""Tells the boards that a run gives as its answer from those that it shows on the way.

A board's context is its notation, with the templates of its label and its heading. The answers are
in the last context that ever holds a well-formed board. Another context joins them if its boards
are valid, and is passed over if it only shows them again. Any other is a rival, under which the
verdict might differ. Words can only say that a rival is none, so they never pick the answers.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from ..text.cells import counts_up
from ..text.errors import quoted
from ..text.labels import labelled, wording
from . import words
from .claims import Claim
from .shapes import Notation, Shape, is_a_view

TRACE = "a trace"
FIRST_STEP = 3  # pieces; the first board of a trace has no more, as shorter lists are not read

Context = tuple[Notation, str, str]


def find_answers(claims: Sequence[Claim]) -> None:
    shows_steps = any(_grows(claim) for claim in claims if not claim.is_returned)
    has_a_start = any(
        _is_a_start(c.page.shapes[:1]) > _is_a_start(c.page.shapes[-1:]) for c in claims
    )
    grouped = [_by_context(c, _without_steps(c, shows_steps, has_a_start)) for c in claims]
    sound = {c for each in grouped for c in each if any(s.is_well_formed for s in each[c])}
    rivals: set[Context] = set()
    for claim, groups in sorted(zip(claims, grouped), key=lambda pair: -pair[0].n):
        contexts = sorted(groups, key=lambda c: (c in sound, groups[c][-1].at), reverse=True)
        main = next((c for c in contexts if c not in rivals or _are_valid(claim, groups[c])), None)
        claim.boards = list(groups.pop(main)) if main else []
        for context in sorted(groups, key=lambda c: not main or c[0] is not main[0]):
            if not _join(claim, groups[context]):
                rivals.add(context)
                _weigh_rival(claim, groups[context])
        _weigh_a_search(claim)
        _weigh_unread_lines(claim)


def _by_context(claim: Claim, shapes: list[Shape]) -> dict[Context, list[Shape]]:
    groups = defaultdict(list)
    for shape in shapes:
        around = ("", "") if claim.is_returned else (wording(shape.label), shape.heading)
        groups[shape.notation, *around].append(shape)
    return groups


def _pieces(shape: Shape, n: int) -> int | None:
    """How many queens or numbers it has, if that is fewer than it needs."""
    if shape.notation is Notation.GRID or (shape.is_well_formed and shape.n >= n):
        return None
    if shape.notation in (Notation.ROWS, Notation.FLAT):
        held, needed = [value for value in shape.values if value and value > 0], n * n
    else:
        held = [
            rank for rank in shape.board.cells or shape.values if rank is not None and rank >= 0
        ]
        needed = n
    return len(held) if len(held) < needed else None


def _grows(claim: Claim) -> bool:
    """Whether its boards fill up one piece at a time."""
    steps = [k for shape in claim.page.shapes if (k := _pieces(shape, claim.n)) is not None]
    is_gradual = all(later <= earlier + 1 for earlier, later in pairwise(steps))
    return len(set(steps) - {0}) > 1 and steps[0] <= FIRST_STEP and is_gradual


def _without_steps(claim: Claim, shows_steps: bool, has_a_start: bool) -> list[Shape]:
    """Nor the board that it starts from: an empty one, or one with nothing yet moved."""
    shapes, n = claim.page.shapes, claim.n
    claim.readings = {shape.at: TRACE for shape in shapes}
    if claim.outcome.status.is_a_limit and shapes and _pieces(shapes[-1], n) is not None:
        shapes = shapes[:-1]  # it was cut off
    if shows_steps:
        whole = [shape for shape in shapes if _pieces(shape, n) is None]
        claim.reserve("it shows steps on the way, which are hard to tell from its answers")
        return [next(same) for _, same in groupby(whole, lambda shape: shape.board.cells)]
    if len(shapes) == 1 and _pieces(shapes[0], n) == 0:
        claim.says_none = True
        said = shapes[0].said
        if words.ANSWER.search(said) and not words.NEGATION.search(said):
            claim.hold_back(f"it gives an empty board, under the words {quoted(said)}")
        return []
    if shapes and _pieces(shapes[0], n) == 0:
        return shapes[1:]
    if not (has_a_start and _is_a_start(shapes[:1])) or claim.is_returned:
        return shapes
    if not shapes[0].is_well_formed and not words.STEP.search(shapes[0].said):
        said = claim.page.problem(shapes[0].at, "this board may or may not be among its answers")
        claim.hold_back(said, match=shapes[0].at)
    return shapes[1:]


def _is_a_start(first: list[Shape]) -> bool:
    """Whether its queens are all in one line, or its numbers all alike or in order."""
    return any(
        1 in (len(set(s.values)), len(set(s.files or ())))
        or (len(s.values) > s.n and counts_up(s.values))
        for s in first
        if s.n > 1
    )


def _are_valid(claim: Claim, shapes: list[Shape]) -> bool:
    return all(map(claim.seems_valid, shapes))


def _join(claim: Claim, shapes: list[Shape]) -> bool:
    """Whether these are the answers over again, or further answers."""
    if not (answers := claim.boards):
        return False
    if is_a_view(shapes, answers):
        claim.readings |= {shape.at: "a board that is shown again" for shape in shapes}
    elif not (claim.seems_valid(answers[0]) and _are_valid(claim, shapes)):
        return False
    elif is_a_view(answers, shapes):
        claim.readings |= {shape.at: "a board that is shown again" for shape in answers}
        claim.boards = shapes
    elif shapes[0].notation is answers[0].notation:
        claim.boards = sorted(answers + shapes, key=lambda shape: shape.at)
    else:
        return False
    return True


def _weigh_rival(claim: Claim, shapes: list[Shape]) -> None:
    first = shapes[0]
    said = wording(first.label) if any(map(str.isalpha, first.label)) else first.said
    if words.MEASURE.search(said):
        return
    claim.readings |= {shape.at: "a board that may be no answer" for shape in shapes}
    reason = claim.page.problem(first.at, "this board may or may not be among its answers")
    claim.hold_back(reason, match=first.at)
    if not claim.boards or _are_valid(claim, shapes):
        claim.reserve(reason, match=first.at)


def _weigh_a_search(claim: Claim) -> None:
    """Its boards may be tries, if they end with the first valid one, or if their words say so."""
    if claim.is_returned or not (boards := claim.boards):
        return
    last, found = boards[-1], next(filter(claim.seems_valid, boards), None)
    below = " ".join(claim.page.lines.texts[last.at : last.end + 2]).lower()
    others = [s for s in boards if (s.is_well_formed and s.n != claim.n) or _pieces(s, claim.n)]
    if found and found is not boards[0] and found.board.cells == last.board.cells:
        claim.reserve("its invalid boards may be tries on the way to the last one")
        if words.STEP.search(boards[0].said) and words.STEP.search(last.said):
            claim.boards = [last]
    if words.STEP.search(last.said):
        claim.reserve(f"the boards under {quoted(last.said)} may be steps on the way")
    elif found and (len(others) > 1 or any(shape.is_well_formed for shape in others)):
        claim.reserve("its partial boards, or those of other sizes, may be no answers")
    elif not found and words.SCORE.search(f"{last.heading} {below}"):
        claim.reserve("it may only be showing the best board that it found")
    elif not found and last.notation is Notation.RANKS and _may_be_one_grid(boards, claim.n):
        claim.reserve("its lines may be the rows of one drawing, in marks that we do not know")


def _may_be_one_grid(boards: list[Shape], n: int) -> bool:
    rows = boards[-n:]
    is_a_block = len(rows) == n > 2 and rows[-1].end - rows[0].at == n
    return is_a_block and len({row.values for row in rows}) > 1 and not rows[-1].is_well_formed


def _weigh_unread_lines(claim: Claim) -> None:
    page, texts = claim.page, claim.page.lines.texts
    for at, why in page.doubts.items():
        is_cut_off = claim.outcome.status.is_a_limit and at >= len(texts) - claim.n
        if is_cut_off or words.MEASURE.search(labelled(texts[at]).label.lower()):
            claim.readings[at] = TRACE
        elif not claim.doubt:
            claim.hold_back(page.problem(at, why), match=at)
            claim.reserve(page.problem(at, why), match=at)
