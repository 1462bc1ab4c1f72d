"""The instance files of CSPLib, a public library of constraint problems.

- Problem 19 completes a magic square: `n k`, and then k lines of `row column value`, from 1.
- Problem 79 completes a queens board: `letting n` and `letting init`, [file, rank] pairs from 0.
- Problem 80 blocks squares: `letting n` and `letting blocks`, [file, rank] pairs from 1.
- Problem 79 also excludes diagonals: `n`, `numdiags` and `diags`, a list of [k, kind]. With squares
  counted from 0, kind 1 closes those with file + rank = k, and kind 0 those with
  file - rank = k - (n - 1).
"""

import re
from collections.abc import Iterator
from itertools import chain

from ..text.cells import split_cells
from ..text.errors import Unreadable
from ..text.labels import labelled
from ..text.titles import Line, beside_data, pass_over
from .clue_file import SQUARES_LIMIT, Clue, ClueFile

_IS = r"\s*(?:=|be\b)\s*"
_NUMBER = r"(\d{1,9})\b(?![.,]\d)"


def is_magic_completion(lines: list[Line]) -> bool:
    head, *clues = [labelled(line).numbers for _, line in lines[:2]] or [()]
    if len(head) != 2 or len(split_cells(lines[0][1].strip(" \t,;"))) != 2:
        return False
    return len(clues[0]) == 3 if clues else head[1] == 0


def read_magic_completion(lines: list[Line]) -> ClueFile:
    pass_over(((at, beside_data(line)) for at, line in lines), None)
    (start, head), *rest = lines
    (n, promised), clues = labelled(head).numbers, []
    for at, line in rest:
        if len(numbers := labelled(line).numbers) != 3:
            raise Unreadable("expected a row, a column and a value", at, line)
        row, column, value = numbers
        clues.append(Clue(at, (row - 1, column - 1), value))
    if len(clues) != promised:
        raise Unreadable(f"{promised} clues are announced, but {len(clues)} follow", start)
    return ClueFile(n, clues)


def lets(text: str, name: str = r"\w+") -> bool:
    return bool(re.search(rf"\bletting\s+{name}{_IS}", text, re.IGNORECASE))


def read_squares(text: str, queens: bool) -> ClueFile:
    name, base = ("init", 0) if queens else ("blocks", 1)
    text = re.sub(r"\$.*", "", text)
    size = _setting(text, "n", _NUMBER, keyword=r"letting\s+")
    listed = _setting(text, name, r"\[((?:(?!letting).)*)\]", keyword=r"letting\s+")
    if not size or not listed:
        raise Unreadable(f'expected "letting n = ..." and "letting {name} = [[file, rank], ...]"')
    clues = [Clue(at, (file - base, rank - base)) for at, file, rank in _pairs(text, listed)]
    _pass_over_rest(text, [size, listed])
    return ClueFile(int(size[1]), clues)


def lists_diagonals(text: str) -> bool:
    return bool(re.search(rf"\b(num)?diags{_IS}", text, re.IGNORECASE))


def read_diagonals(text: str) -> ClueFile:
    text = re.sub(r"[$#%].*", "", text)
    size, promised = _setting(text, "n", _NUMBER), _setting(text, "numdiags", _NUMBER)
    listed = _setting(text, "diags", r"\[([^=]*)\]")
    if not size or not listed:
        raise Unreadable('expected "n = ..." and "diags = [[k, kind], ...]"')
    n, pairs = int(size[1]), list(_pairs(text, listed))
    if promised and int(promised[1]) != len(pairs):
        said = f"{promised[1]} diagonals are announced, but {len(pairs)} follow"
        raise Unreadable(said, _line_at(text, promised.start()))
    if n * len(pairs) > SQUARES_LIMIT:
        raise Unreadable(f"its diagonals go past the limit of {SQUARES_LIMIT:,} squares")
    if stray := re.search(r"[\[\]]", text[listed.end() :]):
        raise Unreadable("more follows the diagonals", _line_at(text, listed.end() + stray.start()))
    _pass_over_rest(text, [size, promised, listed])
    diagonals = [_diagonal(n, *pair) for pair in pairs]
    return ClueFile(n, list(chain(*diagonals)), diagonals=diagonals)


def _diagonal(n: int, at: int, k: int, kind: int) -> list[Clue]:
    if kind not in (0, 1) or k > 2 * n - 2:
        wanted = f"k is from 0 to {2 * n - 2}, and the kind is 0 or 1"
        raise Unreadable(f"[{k}, {kind}] is no diagonal of a {n}×{n} board: {wanted}", at)
    files = range(max(0, k - n + 1), min(k, n - 1) + 1)
    return [Clue(at, (file, k - file if kind == 1 else file - k + n - 1)) for file in files]


def _setting(text: str, name: str, value: str, keyword: str = "") -> re.Match[str] | None:
    """The one place where the name is given a value of this pattern."""
    start = rf"\b{keyword}{name}{_IS}"
    places = [match.start() for match in re.finditer(start, text, re.IGNORECASE)]
    if len(places) > 1:
        raise Unreadable(f"{name} is given twice", _line_at(text, places[1]))
    setting = re.compile(start + value, re.IGNORECASE | re.DOTALL)
    return setting.match(text, places[0]) if places else None


def _pairs(text: str, listed: re.Match[str]) -> Iterator[tuple[int, int, int]]:
    """The line and the two numbers of each pair in group 1, which holds a list of pairs."""
    at, position = _line_at(text, listed.start(1)), 0
    for match in re.finditer(r"\[\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\]|[^\s,]+", listed[1]):
        at += listed[1].count("\n", position, match.start())
        position = match.start()
        if not match[1]:
            said = "expected a pair such as [1, 2] here, and ] after the last"
            raise Unreadable(said, at, match[0])
        yield at, int(match[1]), int(match[2])


def _pass_over_rest(text: str, used: list[re.Match[str] | None]) -> None:
    """Refuse what stands outside these parts of the text, if it may be a clue."""
    spans = sorted(match.span() for match in used if match)
    first_clue = _line_at(text, spans[0][0])
    for start, end in reversed(spans):
        text = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    pass_over(enumerate(text.split("\n"), 1), first_clue)


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
