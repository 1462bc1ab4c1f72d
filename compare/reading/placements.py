"""Queens as they were written down, and the one decision on how they are numbered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...models.found import Found
from ...models.queens.definition import QUEENS
from ...models.queens.notation import file_name, square
from ...models.terms import Square
from .found import Reading, Unreadable


@dataclass(slots=True)
class Placement:
    style: str  # "ranks" and "pairs" count from 0 or from 1; the others are counted from 0 already
    line: int | None
    ranks: Sequence[int]
    files: Sequence[int] | None = None  # None where the ranks are in the order of the files
    n: int | None = None  # where the notation shows the size


def placed(
    style: str, line: int | None, queens: Sequence[Square], n: int | None = None
) -> Placement:
    files, ranks = zip(*sorted(queens)) if queens else ((), ())
    in_order = style != "pairs" and files == tuple(range(len(files))) and n in (None, len(files))
    return Placement(style, line, ranks, None if in_order else files, n)


def settle(placements: list[Placement], n: int | None, reading: Reading) -> Reading:
    """The base is decided once for all, so that a board that is off by one stays wrong."""
    numbered = [p for p in placements if p.style in ("ranks", "pairs")]
    rank_base = _base([p.ranks for p in numbered])
    file_base = _base([p.files for p in numbered if p.files is not None])
    for p in placements:
        ranks, files = p.ranks, p.files
        if p.style in ("ranks", "pairs"):
            ranks = [rank - 1 for rank in ranks] if rank_base else ranks
            files = files and [file - file_base for file in files]
        if files is None:
            reading.boards.append(Found(len(ranks), tuple(ranks), p.line))
        else:
            reading.boards.append(_from_squares(files, ranks, p.n or n, p.line))
    phrases = {
        "ranks": f"ranks counted from {rank_base}",
        "pairs": f"(file, rank) pairs counted from {rank_base}",
        "drawn": "drawn, with a1 at the bottom left",
    }
    for style in dict.fromkeys(p.style for p in placements):
        reading.note(phrases.get(style, style))
    return reading


def _base(lists: list[Sequence[int]]) -> int:
    from_zero = [numbers for numbers in lists if 0 in numbers]
    from_one = [numbers for numbers in lists if len(numbers) in numbers]
    return 0 if from_zero and len(from_zero) >= len(from_one) else 1


def _from_squares(
    files: Sequence[int], ranks: Sequence[int], n: int | None, line: int | None
) -> Found:
    n = n or max(*files, *ranks, len(set(files)) - 1) + 1
    if n > QUEENS.size_limit:
        raise Unreadable(f"size {n} is past the limit of {QUEENS.size_limit:,}", line)
    if list(files) == list(range(n)):
        return Found(n, tuple(ranks), line)
    held = Counter(files)
    faults = [
        f"a queen stands in file number {f + 1}, off the board" for f in held if not 0 <= f < n
    ]
    for file in (file for file in range(n) if held[file] != 1 and len(faults) < 100):
        queens = [square(f, r) for f, r in zip(files, ranks) if f == file] if held[file] else []
        faults.append(f"file {file_name(file)} holds {' and '.join(queens) or 'no queen'}")
    return Found(n, None, line, tuple(faults), len(files))
