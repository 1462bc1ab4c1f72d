"""The excluded-diagonals files of CSPLib's problem 79.

One has `n`, `numdiags` and `diags`, a list of [k, kind]. With squares counted from 0, kind 1 closes
those with file + rank = k, and kind 0 those with file - rank = k - (n - 1).
"""

import re
from collections.abc import Iterator

from ...models.terms import Square
from ..text.errors import Unreadable
from ..text.titles import pass_over

SQUARES_LIMIT = 4_000_000
_ASSIGNMENT = r"\b{}\s*(?:=|be\b)\s*"


def lists_diagonals(text: str) -> bool:
    return bool(re.search(_ASSIGNMENT.format("(num)?diags"), text, re.IGNORECASE))


def read_diagonals(text: str) -> tuple[int, list[tuple[int, list[Square]]]]:
    """The size, and the line and the squares of each diagonal."""
    text = re.sub(r"[$#%].*", "", text)
    size, promised = (_only(name, r"(\d{1,9})\b(?![.,]\d)", text) for name in ("n", "numdiags"))
    listed = _only("diags", r"\[([^=]*)\]", text)
    if not size or not listed:
        raise Unreadable('expected "n = ..." and "diags = [[k, kind], ...]"')
    n, diagonals = int(size[1]), []
    pairs = list(pairs_in(text, listed))
    if promised and int(promised[1]) != len(pairs):
        said = f"{promised[1]} diagonals are announced, but {len(pairs)} follow"
        raise Unreadable(said, _line_at(text, promised.start()))
    if n * len(pairs) > SQUARES_LIMIT:
        raise Unreadable(f"its diagonals go past the limit of {SQUARES_LIMIT:,} squares")
    if stray := re.search(r"[\[\]]", text[listed.end() :]):
        raise Unreadable("more follows the diagonals", _line_at(text, listed.end() + stray.start()))
    pass_over_rest(text, [size, promised, listed])
    for line, k, kind in pairs:
        if kind not in (0, 1) or k > 2 * n - 2:
            wanted = f"k is from 0 to {2 * n - 2}, and the kind is 0 or 1"
            raise Unreadable(f"[{k}, {kind}] is no diagonal of a {n}×{n} board: {wanted}", line)
        files = range(max(0, k - n + 1), min(k, n - 1) + 1)
        diagonals.append((line, [(f, k - f if kind == 1 else f - k + n - 1) for f in files]))
    return n, diagonals


def pairs_in(text: str, listed: re.Match[str]) -> Iterator[tuple[int, int, int]]:
    """The line and the two numbers of each pair in group 1, which holds a list of pairs."""
    line, position = _line_at(text, listed.start(1)), 0
    for match in re.finditer(r"\[\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\]|[^\s,]+", listed[1]):
        line += listed[1].count("\n", position, match.start())
        position = match.start()
        if not match[1]:
            said = "expected a pair such as [1, 2] here, and ] after the last"
            raise Unreadable(said, line, match[0])
        yield line, int(match[1]), int(match[2])


def pass_over_rest(text: str, used: list[re.Match[str] | None]) -> None:
    """Refuse what stands outside these parts of the text, if it may be a clue."""
    spans = sorted(match.span() for match in used if match)
    first_clue = _line_at(text, spans[0][0])
    for start, end in reversed(spans):
        text = text[:start] + "\n" * text.count("\n", start, end) + text[end:]
    pass_over(enumerate(text.split("\n"), 1), first_clue)


def _only(name: str, value: str, text: str) -> re.Match[str] | None:
    starts = list(re.finditer(_ASSIGNMENT.format(name), text, re.IGNORECASE))
    if len(starts) > 1:
        raise Unreadable(f"{name} is given twice", _line_at(text, starts[1].start()))
    assignment = re.compile(_ASSIGNMENT.format(name) + value, re.IGNORECASE)
    return assignment.match(text, starts[0].start()) if starts else None


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1
