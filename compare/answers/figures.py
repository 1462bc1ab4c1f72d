"""The numbers in a line of words, each with what those words say that it is."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from ..text.labels import CACHED_LINES, wording
from . import words

LONGEST_STATEMENT = 500  # characters
WORDLESS = ("", "")  # the slot of a number that stands alone
NOUN_PHRASE = 3  # words after a number that may say what it counts

_NUMBER = re.compile(
    r"(?<![a-z\d_.-])(?<!\d,)(-?\d{1,3}(?:([,.'_])\d{3})(?:\2\d{3})*+|-?\d{1,40}+)"
    r"(?![a-z\d%]|[.,]\d)"
)
_MEASUREMENT = re.compile(r"\d++\.\d++(?:e[+-]?\d++)?\s?[mnµμu]?s\b|\d++(?::\d\d)++(?:\.\d++)?")
_CASE_NUMBER = re.compile(r"^\W*+(?:case|test|test ?case|query) ?#? ?\d++ ?:")  # of online judges
_SIZE = re.compile(
    r"\b(\d{1,7}) ?(?:[x×*]|by) ?\1\b"
    r"|\b(\d{1,7})[ -]?(?:queens?|damen|reinas|rainhas|reines|rows|皇后)"
    r"|\b(?:n|size|order|queens|dimension)\s{0,9}(?:[=:]|of|is)?\s{0,9}(\d{1,7})\b(?!\.\d| sol)"
    r"|\bfor (\d{1,7})\b(?!\.\d| sol)"
    r"|[a-z]\((\d{1,7})\)"
)
_TABLE_ROW = re.compile(r"\W*+(\d{1,3})(?:[\s:|=>;-]++|,\s++|,(?!\d{3}\b))(?=\d)")
_COUNTER = re.compile(  # of a line's wording, in which # stands for a number
    r"""[^\w#]*+ (?:
        # Solution 3
        (?:[^\W\d]++[ ]){0,2} [^\W\d]*[^\W\ds] (?:[ ]n[or]\.?|[ ]number)? [ ]?[\#№]?[ ]?\#
        # 3rd, 3. and #3
      | \#(?:st|nd|rd|th)\b[^\#]*+ | \#(?=[.):]) | [\#№][ ]?\#(?<![ ]\#)
        # -- 3 --
      | (?<=[-=*]{2}[ ])\#(?=[ ][-=*]{2}\S*$)
        # 3 of 92
      | (?:[^\W\d]++[ ])? \#[ ]?(?:of|/)[ ]?\#
    ) [^\w#\s]*+ (?:[ ][^\w#\s]++)?""",
    re.VERBOSE,
)
_SAYS_MORE = re.compile(r"total|count|found|answer #$|result #$|got|\bis\b|size|order|\bn\b")
_ASIDE = re.compile(r"\([^\d()]{0,80}+\)")
_CLAUSE_END = re.compile(r"[;,.!]\s|[(|)\t]")


class Meaning(Enum):
    SIZE = auto()
    SOLUTIONS = auto()  # their number, in so many words
    TOTAL = auto()  # a total, a count or a result of something
    CLASSES = auto()  # a total that may be one of fundamental solutions
    OTHER = auto()  # a time, an effort, a sum, or the answer that was expected
    UNKNOWN = auto()


class Figure(NamedTuple):
    value: int
    meaning: Meaning
    slot: tuple[str, str]  # the words before and after it, by which it is known at other sizes


def is_counter(line: str) -> bool:
    """Whether the line only numbers a board, as "Solution 3:" does."""
    return any(map(str.isdigit, line)) and is_counter_wording(wording(line[:LONGEST_STATEMENT]))


@lru_cache(maxsize=CACHED_LINES)
def is_counter_wording(said: str) -> bool:
    said = after_prompt(said)
    return bool(_COUNTER.fullmatch(said)) and not _SAYS_MORE.search(said)


def figures_in(line: str) -> list[Figure]:
    if len(line) > LONGEST_STATEMENT:
        return []
    line = _MEASUREMENT.sub(" ", _CASE_NUMBER.sub("", after_prompt(line).lower()))
    sizes = [int(next(filter(None, match.groups()))) for match in _SIZE.finditer(line)]
    line = _ASIDE.sub(" ", _SIZE.sub(" ", line))
    if not sizes and (row := _TABLE_ROW.match(line)):
        sizes, line = [int(row[1])], line[row.end() :]
    found = [Figure(size, Meaning.SIZE, ("size", "")) for size in sizes]
    found += [figure for clause in _CLAUSE_END.split(line) for figure in _in_clause(clause)]
    if any(map(str.isalpha, line)):  # only a line of numbers alone has a number without words
        return [f._replace(slot=(_stem(line), "")) if f.slot == WORDLESS else f for f in found]
    return found


def after_prompt(line: str) -> str:
    """A prompt has no line break after it, since nobody pressed Enter."""
    prompt = words.PROMPT.search(line.lower())
    end = re.search(r"[:?>=][\s:?>]*+", line[prompt.start() :]) if prompt else None
    return line[prompt.start() + end.end() :] if prompt and end else line


def _in_clause(clause: str) -> list[Figure]:
    matches = list(_NUMBER.finditer(clause))
    starts = [0, *(match.end() for match in matches)]
    ends = [*(match.start() for match in matches), len(clause)]
    gaps = [clause[start:end].strip() for start, end in zip(starts, ends)]
    figures = []
    for match, before, after in zip(matches, gaps, gaps[1:]):
        labels_the_next = after.endswith((":", "="))
        noun = "" if labels_the_next else " ".join(after.split()[:NOUN_PHRASE])
        value = int(re.sub(r"[,.'_]", "", match[1]))
        figures.append(Figure(value, _meaning(before, noun), (_stem(before), _stem(noun))))
    return figures


def _meaning(before: str, noun: str) -> Meaning:
    if words.EXPECTED.search(before) or words.EXPECTED.match(noun):
        return Meaning.OTHER
    counted = noun.split(" in ")[0].split(" after ")[0].split(" with ")[0]
    if words.MEASURE.search(counted):
        return Meaning.OTHER
    is_solutions = re.search("sol|ways", counted)
    if words.MEASURE.search(before) and not is_solutions:
        return Meaning.OTHER
    if words.CLASSES.search(f"{before} {counted}"):
        return Meaning.CLASSES
    if words.SOLUTIONS.search(f"{before} # {counted}"):
        return Meaning.SOLUTIONS
    return Meaning.TOTAL if words.TOTAL.search(f"{before} {counted}") else Meaning.UNKNOWN


def _stem(text: str) -> str:
    """Alike for "1 solution" and "2 solutions"."""
    stems = " ".join(word[:5] for word in re.findall(r"[^\W\d]{4,}", text))
    return stems or ("a short word" if any(map(str.isalpha, text)) else "")
