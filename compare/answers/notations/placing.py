"""From the queens that a notation has read to a board, which may not have one in each file."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ....models.found import Found
from ....models.queens.definition import QUEENS
from ....models.queens.notation import file_name, square
from ....models.terms import Square
from ...text.errors import Unreadable
from .notation import Fit, Match

NAMED_FAULTS = 100
TELLING_SIZE = 4  # smaller boards look alike in almost every notation


def base_of(lists: Iterable[Sequence[int | None]]) -> int:
    """Whether most of these count from 0 or from 1. One that is off by one then stays wrong."""
    lists = list(lists)
    from_zero = [numbers for numbers in lists if 0 in numbers]
    from_one = [numbers for numbers in lists if len(numbers) in numbers]
    return 0 if from_zero and len(from_zero) >= len(from_one) else 1


def placed(
    queens: Sequence[Square], n: int, line: int | None, end: int, label: str, fit: Fit
) -> Match:
    """The match of these (file, rank) squares. `fit` is what it has if it is not typical."""
    if n > QUEENS.size_limit:
        raise Unreadable(f"size {n} is past the limit of {QUEENS.size_limit:,}", line)
    rank_in = dict(queens)
    filled = len(queens) if len(queens) < n else None
    if len(queens) != n or rank_in.keys() != set(range(n)):
        board = Found(n, None, line, _faults(queens, n), tuple(queens))
        return Match(end, fit, board, label, filled)
    ranks = tuple([rank_in[file] for file in range(n)])
    is_typical = n >= TELLING_SIZE and len(set(ranks)) == n > max(ranks) and min(ranks) == 0
    return Match(end, Fit.TYPICAL if is_typical else fit, Found(n, ranks, line), label)


def smallest_board(queens: Sequence[Square]) -> int:
    """The size of a board that is only known by its queens."""
    return max(max(map(max, queens)) + 1, len({file for file, _ in queens}))


def _faults(queens: Sequence[Square], n: int) -> tuple[str, ...]:
    held = Counter(file for file, _ in queens)
    outside = (file for file in held if not 0 <= file < n)
    faults = [f"a queen stands in file number {file + 1}, off the board" for file in outside]
    for file in range(n):
        if held[file] != 1:
            names = [square(*queen) for queen in sorted(queens) if queen[0] == file]
            faults.append(f"file {file_name(file)} holds {' and '.join(names) or 'no queen'}")
        if len(faults) >= NAMED_FAULTS:
            break
    return tuple(faults)
