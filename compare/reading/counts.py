"""The count in a program's output. The right answer plays no part in choosing it."""

import re

from .found import Unreadable

TAIL = 20_000  # the characters at the end of an output, in which the count is looked for
LONGEST_STATEMENT = 500

_NUMBER = r"(?<![\w.,-])(-?\d{1,3}(?:([,.' _])\d{3})(?:\2\d{3})*|-?\d{1,40})(?!\w|[.,]\d)"
_NOUN = r"solutions?|boards?|squares|ways|placements|arrangements|configurations|l[oö]e?sungen"
_CLASSES = r"unique|fundamental|essentially|classes|symmetr|echte"
_MEASURES = r"\d[\d.,e+-]*\s*(?:[mµμun]?s|secs?|(?:milli|micro)?seconds?|min|[kmg]b|%)(?!\w)"


def read_count(text: str, n: int) -> int | None:
    """None where the output states no number. Two different candidates are refused."""
    worded: list[tuple[int, str]] = []
    bare: list[tuple[int, str]] = []
    sizes = rf"\b{n}\s*[x×*]\s*{n}\b|\b{n}[\s-]*(?:queens?|damen)\b|\(\s*{n}\s*\)"
    sizes += rf"|\b(?:n|size|order|for)\s*=?\s*{n}\b|\b(?:n|size|order)\s*:\s*{n}\b(?=\s*\S)"
    lines = text[-TAIL:].lower().split("\n")
    if len(text) > TAIL:
        del lines[0]  # it was cut
    for line in lines:
        if len(line) > LONGEST_STATEMENT:  # a listing, not a statement of the count
            continue
        for clause in re.split(r"[;(]|,\s", re.sub(f"{_MEASURES}|{sizes}", " ", line)):
            if re.search(
                r"\b(?:time|elapsed|nodes|steps|calls|threads)\b", clause
            ) and not re.search(_NOUN, clause):
                continue
            clause = re.sub(r"\bno (?=solution)", "0 ", clause)
            match = re.search(rf"{_NUMBER}\s+(?:[a-z]+\s+){{0,2}}?(?:{_NOUN})\b", clause)
            match = match or re.search(
                rf"\b(?:solutions|boards|squares|count|total|answer|result|found|anzahl|lösungen)\D*?{_NUMBER}",
                clause,
            )
            if match:
                worded.append((_value(match[1]), clause))
            elif not re.match(r"\s*(?:solution|board)\s*#?\d", clause):
                # A space between bare numbers separates them.
                found = [
                    _value(m[1]) for word in clause.split() for m in re.finditer(_NUMBER, word)
                ]
                if len(found) == 2 and found[0] == n:
                    del found[0]
                bare += [(number, line) for number in found]
    candidates = [c for c in worded if not re.search(_CLASSES, c[1])] or worded
    if not candidates:
        alone = [c for c in bare if not re.search(r"[a-z]", c[1])]
        echoed = len(bare) == 2 and bare[0][0] == n
        candidates = bare[1:] if echoed else (alone or bare)
    numbers = list(dict.fromkeys(number for number, _ in candidates))
    if len(numbers) > 1:
        shown = ", ".join(map(str, numbers[:5]))
        raise Unreadable(f'any of {shown} could be the count; print it as "N solutions" or alone')
    return numbers[0] if numbers else None


def _value(digits: str) -> int:
    return int(re.sub(r"[,.' _]", "", digits))
