"""Marks: numbers that are given to a model as its values, to see where it prints them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ....models.terms import Shape
from ....solvers.constraints.statement import Sum

FIRST_MARK, DIGITS = 700_000_000_000, 12
STEP = 1_000_000  # a script may add to a value, or take from it, up to half of this

# A minus after a digit or a letter only separates.
_TOKEN = re.compile(r"([^\W\d]\w*+)|((?<!\w)-)?(?<![\d.])(\d++)|[\]\n]")
_OF_NUMPY = ("np", "int", "array")


def mark(index: int) -> int:
    return FIRST_MARK + STEP * index


def places_in(text: str, marked: Sequence[Sum]) -> tuple[dict[str, Sum], Shape]:
    """What is printed, by its place: the word before it and a count, as in "notes 3".

    `marked` has the sum that each mark stands for. Rows end at the end of a line or of a list.
    """
    places, word, tally, rows = {}, "", Counter[str](), [0]
    for a_word, minus, digits in _TOKEN.findall(text):
        if a_word:
            word = word if a_word.startswith(_OF_NUMPY) else a_word
        elif not digits:
            rows.append(0)
        for total in _sums(digits, marked):
            places[f"{word} {tally[word]}"] = Sum(()).less(total) if minus else total
            tally[word] += 1
            rows[-1] += 1
    rows = list(filter(None, rows))
    is_a_grid = len(tally) == len(set(rows)) == 1 < min(len(rows), rows[0])
    return places, (len(rows), rows[0]) if is_a_grid else (len(places),)


def _sums(digits: str, marked: Sequence[Sum]) -> Iterator[Sum]:
    """Several marks may be printed with nothing between them."""
    for start in () if len(digits) % DIGITS else range(0, len(digits), DIGITS):
        number = int(digits[start : start + DIGITS])
        index = round((number - FIRST_MARK) / STEP)
        if 0 <= index < len(marked):
            yield Sum(marked[index].terms, marked[index].offset + number - mark(index))
