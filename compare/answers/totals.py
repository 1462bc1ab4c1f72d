"""Finds the number of solutions among the numbers that a program prints or returns.

A number is known from size to size by its slot: the template of its line, and its place there. A
slot is a total if it follows the length of the listing, or the published count. Where there are no
boards and no slot does, the total is what is left once n, the line sum and constants are set aside.
Words only raise doubts: about a wrong total that they do not call one, or a number that they do.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..text.cells import counts_up
from ..text.labels import CACHED_LINES
from . import words
from .claims import Claim

LONGEST_STATEMENT = 500  # characters
MOST_IN_A_SLOT = 3  # more lines with the same template are a log
RETURNED = -1  # in place of a line's index

_NUMBER = re.compile(
    r"(?<![a-z\d_./^-])(?<!\d,)([1-9]\d{0,2}(?:[,.']\d{3})++|\d{1,40}+)(?![a-z\d%]|[.,]\d)"
)
_ALL_DIGITS_ALIKE = str.maketrans("23456789", "11111111")  # so that headings share a template
_MENU_ITEM = re.compile(r"^\s*+\d[.)](?= ?[a-z])")
_CLAUSE_END = re.compile(r"[;,.!]\s|[|\t]")


class Figure(NamedTuple):
    value: int
    label: str  # the words round it, with # in its place; empty on a line without words
    is_size: bool = False  # whether they call it the size
    is_last: bool = True  # on its line
    at: int = RETURNED


Seen = list[tuple[Claim, Figure]]  # one slot, at each size


@lru_cache(maxsize=CACHED_LINES)
def figures_in(text: str) -> list[Figure]:
    text = text.lower() if len(text) <= LONGEST_STATEMENT else ""
    text = _MENU_ITEM.sub("", words.DURATION.sub(" ", text))
    parts, figures = _NUMBER.split(text), []
    for i in range(1, len(parts), 2):
        before, after = _CLAUSE_END.split(parts[i - 1])[-1], _CLAUSE_END.split(parts[i + 1])[0]
        following = after.split()
        if after.rstrip().endswith((":", "=")):  # the last words are the label of the next number
            following = following[:1] if len(following) > 2 else []
        after = " ".join(following[:3])
        label = f"{before}# {after}"
        if not any(map(str.isalpha, label)):
            label = "#".join(parts[::2]) if any(map(str.isalpha, text)) else ""
        sizes = words.SIZE.finditer("".join(parts[i - 1 : i + 2]))
        is_size = any(parts[i] in size.groups() for size in sizes)
        value = int(re.sub(r"\D", "", parts[i]))
        figures.append(Figure(value, label, is_size, is_last=i == len(parts) - 2))
    return figures


def find_totals(claims: Sequence[Claim]) -> None:
    slots: dict[tuple[str, int, int], Seen] = defaultdict(list)
    for claim in claims:
        for key, figure in _slots(claim):
            slots[key].append((claim, figure))
    has_boards = any(claim.boards for claim in claims)
    totals = [seen for seen in slots.values() if _follows(seen, has_boards)]
    if not totals and not has_boards:
        varying = [seen for seen in slots.values() if not (_is_constant(seen) or _describes(seen))]
        totals = varying or [seen for seen in slots.values() if _is_called_a_total(seen[0][1])]
    for seen in totals:
        for claim, figure in seen:
            _take(claim, figure, is_evident=sum(map(_is_exact, seen)) > 1)
    for seen in slots.values():
        if not any(seen is each for each in totals):
            for claim, figure in seen:
                _question(claim, figure, seen)


@lru_cache(maxsize=CACHED_LINES)
def _template(text: str) -> str | None:
    """None if the line has no figure. "1 solution" and "2 solutions" are alike."""
    if not (figures := figures_in(text)):
        return None
    stems = [word[:5] for word in re.findall(r"[^\W\d]{4,}", text)]
    return f"{stems} {len(figures)} {bool(figures[0].label)}"


def _slots(claim: Claim) -> Iterator[tuple[tuple[str, int, int], Figure]]:
    returned, texts = claim.outcome.transcript.returned, claim.page.lines.texts
    if type(returned) in (int, float) and returned >= 0 and returned % 1 == 0:
        yield ("returned", 0, 0), Figure(int(returned), "")
    alike = defaultdict(list)
    for at in claim.page.prose:
        if template := _template(texts[at].translate(_ALL_DIGITS_ALIKE)):
            alike[template].append(at)
    end = claim.boards[-1].end if claim.boards else 0
    for template, indices in alike.items():
        if len(indices) == len(claim.boards) > 1 and not words.SUM.search(
            texts[indices[0]].lower()
        ):
            continue  # they number the boards
        if len(indices) > MOST_IN_A_SLOT:
            is_running = counts_up([figures_in(texts[at])[-1].value for at in indices])
            is_a_total = indices[-1] >= end if end else is_running
            indices = indices[-1:] if is_a_total or "sum" in template.lower() else []
        for from_the_end, at in enumerate(reversed(indices)):
            for place, figure in enumerate(figures_in(texts[at])):
                yield (template, from_the_end, place), figure._replace(at=at)


def _targets(claim: Claim) -> set[int]:
    """What a total would be. 0 and 1 are too common to show anything."""
    return {count for count in (len(claim.boards), claim.solutions) if count and count > 1}


def _is_exact(pair: tuple[Claim, Figure]) -> bool:
    return pair[1].value in _targets(pair[0])


def _follows(seen: Seen, has_boards: bool) -> bool:
    """Whether it is right at some sizes, or mostly off by what a slip in counting explains."""
    telling = [(claim, figure) for claim, figure in seen if _targets(claim)]
    if not telling or _is_constant(seen):
        return False
    if all(map(_is_exact, telling)) or sum(map(_is_exact, telling)) > 1:
        return True
    (first, figure), near = telling[0], 0
    if _describes(seen) or all(figure.value == claim.classes for claim, figure in telling):
        return False
    if (
        has_boards
        and len(telling) == 1
        and (len(first.boards) < 2 or figure.at in range(first.boards[0].at))
    ):
        return False
    if all(figure.value == len(claim.boards) for claim, figure in telling):
        return False
    for claim, each in telling:
        slips = (
            abs(each.value - k) <= 1 or k in (2 * each.value, each.value / 2)
            for k in _targets(claim)
        )
        near += any(slips)
    return 2 * near > len(telling) or figure.value == len(first.boards) > 1


def _is_constant(seen: Seen) -> bool:
    counts = {(claim.solutions, len(claim.boards)) for claim, _ in seen}
    return len(counts) > 1 and len({figure.value for _, figure in seen}) == 1


def _facts(claim: Claim) -> set[int]:
    """n, the line sum, and the sum of all the values."""
    n, line_sum = claim.n, claim.passage.puzzle.line_sum
    return {n, *((line_sum, n * line_sum) if line_sum else ())}


def _describes(seen: Seen) -> bool:
    return all(figure.value in _facts(claim) for claim, figure in seen)


def _is_called_a_total(figure: Figure) -> bool:
    is_called_so = words.TOTAL.search(figure.label) and not words.MEASURE.search(figure.label)
    return not figure.label or bool(is_called_so and not figure.is_size)


def _take(claim: Claim, figure: Figure, is_evident: bool) -> None:
    value, label = figure.value, figure.label
    if claim.outcome.status.is_a_limit:
        return
    if claim.total not in (None, value):
        said = f"its output has {claim.total} and {value}, and does not say which is the total"
        claim.hold_back(said)
        claim.reserve(said)
        return
    claim.total, claim.readings[figure.at] = value, f"the total {value}"
    if not claim.boards and words.EXPECTED.search(label):
        claim.hold_back(f"{value} may be the total that it expects, and not its own")
    if value == claim.solutions or value == len(claim.boards) > 0:
        return
    if value == claim.classes and not (is_evident or claim.boards):
        claim.reserve("it may count only one solution of each class")
    if not all(map(claim.seems_valid, claim.boards)):
        return  # it is wrong whatever this number means
    if not _is_called_a_total(figure) and (words.MEASURE.search(label) or not is_evident):
        claim.reserve(f"{value} may not be meant as a total")


def _question(claim: Claim, figure: Figure, seen: Seen) -> None:
    """A number that is no total by its shape, and that is wrong if it is what its words say."""
    value, line_sum = figure.value, claim.passage.puzzle.line_sum
    if figure.at == RETURNED or claim.n == 1 or (_is_constant(seen) and not claim.boards):
        return
    if line_sum and claim.boards and words.SUM.search(figure.label):
        if figure.is_last and value not in _facts(claim) and not figure.label.endswith("row # "):
            claim.hold_back(claim.page.problem(figure.at, f"the line sum is {line_sum}"))
    elif _is_called_a_total(figure) and claim.has_answer:
        right = {len(claim.boards), claim.solutions, claim.classes, claim.total, *_facts(claim)}
        if len(seen) == 1 and figure.is_last and figure.label.rstrip("# ").endswith((":", "=")):
            right -= {claim.n} - {claim.total}  # at one size, "Total: 4" is no echo of n
        if value not in right and (figure.label or value > 1 or len(claim.boards) > 1):
            said = f"{value} would be wrong if it is meant as the total"
            claim.hold_back(claim.page.problem(figure.at, said), match=figure.at)
