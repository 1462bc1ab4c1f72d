"""The terms of --expect: a list with one for each size, or a file of sizes and terms.

The OEIS calls such a file a b-file. Each of its lines has an index and a term, or starts with #.
"""

import re
from collections.abc import Sequence
from os.path import exists

from ...models.errors import BadInput
from ...models.wording import plural
from ..text.cells import LONGEST_NUMBER, fields, integers, is_border, separator_in
from ..text.errors import Unreadable
from ..text.files import clean, opened
from ..text.lines import logical_lines
from ..text.titles import COMMENT, is_words, pass_over

Line = tuple[int, list[int]]  # with its number

# A comma may only group thousands. A point may also be that of 10.0 or 1.0e+01.
_COUNT = re.compile(r"\d++(?:[,.' ]\d{3})*+|\d++\.0*+|\d(?:\.\d++)?[eE]\+?\d++")
_SIZES_LAST = re.compile(r"\W*+[^\s,;|]++\W++(?:n|size|order)\W*+", re.IGNORECASE)  # a header


def read_expected(given: str, sizes: Sequence[int]) -> dict[int, int]:
    """By size. A b-file need not have all the sizes, and may have others."""
    if re.fullmatch(r"[\d\s,;\[\].+-]*", clean(given)) and given != "-" and not exists(given):
        items = re.findall(r"[^\s,;\[\]]+", clean(given))
        for item in items:
            if not re.fullmatch(f"[0-9]{{1,{LONGEST_NUMBER}}}", item):
                raise BadInput(f"--expect: {item!r:.40} is not a count")
        return _one_for_each(list(map(int, items)), sizes, "--expect has")
    with opened(given) as text:
        lines = _lines_of_numbers(text)
        if len(lines) == 1 and len(lines[0][1]) == len(sizes) == 2:
            raise Unreadable("this could be two terms, or a size and its term", lines[0][0])
        if any(len(row) == 2 for _, row in lines[:1]):
            return _by_index(lines, sizes)
        return _one_for_each([term for _, row in lines for term in row], sizes, "it has")


def _one_for_each(terms: list[int], sizes: Sequence[int], subject: str) -> dict[int, int]:
    if len(terms) != len(sizes):
        counts = f"{plural(len(terms), 'term')} for {plural(len(sizes), 'size')}"
        raise BadInput(f"{subject} {counts}; give one for each, from n = {sizes[0]} on")
    return dict(zip(sizes, terms))


def _lines_of_numbers(text: str) -> list[Line]:
    """Without comments, a title or a header, and terms that no count could reach."""
    lines = []
    for at, line in logical_lines(text):
        data = COMMENT.sub("", line).strip()
        if is_border(data) or re.fullmatch(f"\\d+\\s+\\d{{{LONGEST_NUMBER},}}", data):
            continue
        starts_with_a_number = re.match(r"\W*+\d++(?![ -]?queens)", data, re.IGNORECASE)
        if not starts_with_a_number and (is_words(data) or not lines):
            pass_over([(at, data)], lines[0][0] if lines else None)
            if _SIZES_LAST.fullmatch(data):
                raise Unreadable("the sizes must be the first column", at, line)
        elif cells := _cells(data):
            lines.append((at, _counts(cells, at, line)))
    return lines


def _cells(data: str) -> list[str]:
    """A line has one separator, so the comma in "5 1,0" is inside a cell."""
    data = data.strip(" \t,;|[](){}")
    has_commas = re.search(r',[ "]|[ "],', data) or " " not in data
    separator = separator_in(data, ";|\t," if has_commas else ";|\t")
    cells = fields(data, separator)
    return [cell for cell in cells if cell or separator != "\t"]  # tabs may line the columns up


def _counts(cells: list[str], at: int, line: str) -> list[int]:
    counts = []
    for cell, count in zip(cells, integers(cells)):
        if count is None or not _COUNT.fullmatch(cell) or _is_rounded(cell):
            raise Unreadable(f"{cell!r:.40} is not a count", at, line)
        counts.append(count)
    return counts


def _is_rounded(cell: str) -> bool:
    """As 3.90E+10 is, where a spreadsheet has dropped the last digits."""
    written = re.fullmatch(r"\d\.?(\d*)[eE]\+?(\d+)", cell)
    return bool(written) and len(written[1]) < int(written[2])


def _by_index(lines: list[Line], sizes: Sequence[int]) -> dict[int, int]:
    terms: dict[int, int] = {}
    for at, row in lines:
        if len(row) != 2:
            raise Unreadable(f"expected a size and its term, not {plural(len(row), 'number')}", at)
        n, term = row
        if terms.setdefault(n, term) != term:
            raise Unreadable(f"size {n} has the term {term} here, and {terms[n]} above", at)
    if terms.keys().isdisjoint(sizes):
        raise Unreadable(f"its sizes are {min(terms)} to {max(terms)}, of which none is counted")
    return terms
