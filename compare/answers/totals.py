"""Finds the number of solutions among the numbers that a program prints or returns.

A number is known from size to size by its slot: the words round it, and its place among the
numbers with those words. It is no total if the words say so, or if it is always n, the line sum,
or the same.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.cells import counts_up
from ..text.errors import quoted
from .claims import Claim
from .figures import WORDLESS, Figure, Meaning, figures_in
from .remarks import Role

MOST_IN_A_SLOT = 3  # more numbers with the same words are a log
RETURNED = -1  # in place of a line's index
# From the surest to the least sure.
MEANINGS = (Meaning.SOLUTIONS, Meaning.TOTAL, Meaning.CLASSES, Meaning.UNKNOWN)

Slot = tuple[tuple[str, str], int]


class Candidate(NamedTuple):
    figure: Figure
    at: int


def find_totals(claims: Sequence[Claim]) -> None:
    shows_boards = any(claim.boards for claim in claims)
    found = [_candidates(claim, shows_boards) for claim in claims]
    by_slot: dict[Slot, list[tuple[Claim, Figure]]] = defaultdict(list)
    for claim, candidates in zip(claims, found):
        for slot, candidate in candidates.items():
            by_slot[slot].append((claim, candidate.figure))
    slots = _possible(by_slot, shows_boards)
    certain = {slot for slot in slots if _is_certain(by_slot[slot], shows_boards)}
    slots = certain or slots
    for claim, candidates in zip(claims, found):
        _choose(claim, [candidates[slot] for slot in candidates if slot in slots], bool(certain))
        classes = (c.figure for c in candidates.values() if c.figure.meaning is Meaning.CLASSES)
        claim.classes = next((figure.value for figure in classes), None)


def _candidates(claim: Claim, shows_boards: bool) -> dict[Slot, Candidate]:
    returned = claim.transcript.returned
    if isinstance(returned, int | float) and not isinstance(returned, bool) and returned % 1 == 0:
        if not shows_boards or returned > 1:  # beside boards, 0 and 1 may say whether it succeeded
            figure = Figure(int(returned), Meaning.UNKNOWN, WORDLESS)
            return {(WORDLESS, RETURNED): Candidate(figure, RETURNED)} if returned >= 0 else {}
    alike: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    for candidate in _printed(claim, shows_boards):
        alike[candidate.figure.slot].append(candidate)
    slots: dict[Slot, Candidate] = {}
    for words, candidates in alike.items():
        is_running = len(candidates) > 1 and counts_up([each.figure.value for each in candidates])
        if is_running and len(candidates) == len(claim.boards):
            continue  # they number the boards
        if is_running and words != WORDLESS:
            slots[words, 0] = candidates[-1]
        elif len(candidates) <= MOST_IN_A_SLOT:
            slots |= {(words, place): each for place, each in enumerate(candidates)}
    return slots


def _printed(claim: Claim, shows_boards: bool) -> Iterator[Candidate]:
    account = claim.account
    roles = [Role.PROSE] if shows_boards else [Role.PROSE, Role.COUNTER, Role.DOUBT]
    for remark in account.with_role(*roles):
        figures = figures_in(account.text(remark))
        sizes = [figure.value for figure in figures if figure.meaning is Meaning.SIZE]
        if remark.role is Role.DOUBT and claim.n not in sizes:
            continue
        if not sizes or claim.n in sizes:
            possible = (each for each in figures if each.meaning in MEANINGS and each.value >= 0)
            yield from (Candidate(figure, remark.at) for figure in possible)


def _possible(by_slot: dict[Slot, list[tuple[Claim, Figure]]], shows_boards: bool) -> set[Slot]:
    """The slots that may hold the total. A doubtful one stays where nothing else is an answer."""
    likely, doubtful = set(), set()
    for slot, seen in by_slot.items():
        is_named_so = any(figure.meaning is Meaning.SOLUTIONS for _, figure in seen)
        if is_named_so or (_is_near_the_listing(seen) and not _is_always_n(seen)):
            likely.add(slot)
        elif _describes_the_puzzle(seen) or (shows_boards and _counts_effort(seen)):
            continue
        elif _is_always_n(seen) or _is_constant(seen):
            doubtful.add(slot)
        else:
            likely.add(slot)
    if likely or shows_boards:
        return likely
    return {slot for slot in doubtful if slot[0] == WORDLESS or _is_worded(by_slot[slot])}


def _describes_the_puzzle(seen: list[tuple[Claim, Figure]]) -> bool:
    """Whether it is always the line sum, the number of cells or the sum of all the values."""

    def numbers(claim: Claim) -> tuple[int, ...]:
        line_sum, n = claim.passage.puzzle.line_sum, claim.n
        return (line_sum, n * line_sum, n * n) if line_sum else (n * n,)

    telling = [(claim, figure) for claim, figure in seen if claim.n > 1]
    return bool(telling) and all(figure.value in numbers(claim) for claim, figure in telling)


def _counts_effort(seen: list[tuple[Claim, Figure]]) -> bool:
    return any(figure.value and not claim.boards for claim, figure in seen)


def _is_near_the_listing(seen: list[tuple[Claim, Figure]]) -> bool:
    """Whether it is off by no more than a slip in the counting explains."""

    def is_near(claim: Claim, figure: Figure) -> bool:
        listed, line_sum = len(claim.boards), claim.passage.puzzle.line_sum
        if figure.slot == ("total", ""):  # below a listing, this can only be its length
            return figure.value != line_sum
        if figure.meaning is Meaning.TOTAL:
            return listed // 2 <= figure.value <= 2 * listed
        return figure.slot == WORDLESS and abs(figure.value - listed) <= 1

    several = [(claim, figure) for claim, figure in seen if len(claim.boards) > 1]
    return bool(several) and all(is_near(*each) for each in several)


def _is_always_n(seen: list[tuple[Claim, Figure]]) -> bool:
    return all(figure.value == claim.n for claim, figure in seen)


def _is_constant(seen: list[tuple[Claim, Figure]]) -> bool:
    return len({claim.n for claim, _ in seen}) > 1 and len({each.value for _, each in seen}) == 1


def _is_worded(seen: list[tuple[Claim, Figure]]) -> bool:
    return any(figure.meaning is not Meaning.UNKNOWN for _, figure in seen)


def _is_certain(seen: list[tuple[Claim, Figure]], shows_boards: bool) -> bool:
    meanings = {figure.meaning for _, figure in seen}
    if not shows_boards:
        is_alone = all(figure.slot == WORDLESS for _, figure in seen)
        return is_alone or not meanings.isdisjoint({Meaning.SOLUTIONS, Meaning.TOTAL})
    counts_them = any(figure.value == len(claim.boards) > 1 for claim, figure in seen)
    return Meaning.SOLUTIONS in meanings or counts_them or _is_near_the_listing(seen)


def _choose(claim: Claim, candidates: list[Candidate], is_certain: bool) -> None:
    if claim.boards and not is_certain:  # unknown words beside a board can mean anything
        candidates = [
            c for c in candidates if c.figure.meaning is Meaning.TOTAL or c.figure.slot == WORDLESS
        ]
    if not candidates or (claim.outcome.status.is_a_limit and not claim.boards):
        return
    surest = min((each.figure.meaning for each in candidates), key=MEANINGS.index)
    candidates = [each for each in candidates if each.figure.meaning is surest]
    values = Counter(each.figure.value for each in candidates)
    if len(values) > 1 and claim.boards and len(claim.boards) in values and not is_certain:
        return
    if len(values) > 1:
        listed = " and ".join(map(str, values))
        claim.problem = f"its output has {listed}, and does not say which is the total"
        return
    claim.total, claim.total_is_certain = candidates[0].figure.value, is_certain
    for candidate in candidates:
        claim.readings[candidate.at] = f"the total {claim.total}"
        claim.doubts = [doubt for doubt in claim.doubts if doubt.at != candidate.at]
    if not (is_certain or claim.boards):
        text = claim.account.lines.texts[candidates[0].at] if candidates[0].at != RETURNED else ""
        claim.reserve(f"{quoted(text) if text else claim.total} may not be a total")
