"""Queens as a list with the rank of each file's queen, or with a bit for each square."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import isqrt
from typing import Self

from ....models.found import Found
from ...text.cells import counts_up
from ...text.labels import Labelled
from ...text.lines import Lines
from . import sequences
from .notation import Fit, Match, Notation, Sample, each_start
from .placing import TELLING_SIZE, base_of, placed

UNUSED = (0, -1, None)  # what an array holds in a slot that is never set


@dataclass(frozen=True)
class Ranks(Notation):
    written: sequences.Sequence
    base: int = 1
    skipped: int = 0  # 1 where a counter, or an array's unused slot 0, stands before the ranks

    @property
    def description(self) -> str:
        return f"ranks counted from {self.base}" + ("; a counter skipped" if self.skipped else "")

    def counted_row(self, text: str, n: int) -> Labelled | None:
        return sequences.counted_row(self.written, text)

    def adapted_to(self, samples: Sequence[Sample]) -> Self:
        lists = [
            (listed.values, n)
            for lines, at, n in each_start(samples)
            if (listed := self.written(lines, at, n))
        ]
        lists = [(values, n) for values, n in lists if len(values) > 2 or n == 2] or lists
        skipped = 1 if _have_a_spare_column(lists) else 0
        rows = [values[skipped:] for values, _ in lists]
        base = base_of(list(filter(_is_permutation, rows)) or rows)
        return replace(self, base=base, skipped=skipped)

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        if not (listed := self.written(lines, at, n)):
            return None
        end, values, label, fit = listed
        values, base, line = values[self.skipped :], self.base, lines.line_number(at)
        size = len(values)
        is_a_whole_list = lines.unit == "item" and len(lines.texts) == 1
        if size < 3 and size != n and not is_a_whole_list:
            return None
        ranks = tuple([value - base for value in values if value is not None])
        if len(ranks) < size:
            queens = [(file, v - base) for file, v in enumerate(values) if v is not None]
            return placed(queens, size, line, end, label, Fit.POSSIBLE)
        if _is_permutation(values) and not counts_up(values):
            fit = Fit.TYPICAL
        elif size != (n or size):
            fit = Fit.POSSIBLE
        filled = size if min(ranks) >= 0 else len([rank for rank in ranks if rank >= 0])
        is_short = filled < (n or size) and fit is not Fit.TYPICAL
        return Match(end, fit, Found(size, ranks, line), label, filled if is_short else None)


def _is_permutation(values: Sequence[int | None]) -> bool:
    held = set(values)
    if len(held) < max(len(values), TELLING_SIZE) or None in held:
        return False
    numbers = [value for value in held if value is not None]
    return min(numbers) in (0, 1) and max(numbers) - min(numbers) == len(values) - 1


def _have_a_spare_column(lists: list[tuple[tuple[int | None, ...], int | None]]) -> bool:
    if not lists or not all(len(values) - 1 == (n or len(values) - 1) for values, n in lists):
        return False
    by_size: dict[int, list[int | None]] = {}
    for values, _ in lists:
        by_size.setdefault(len(values), []).append(values[0])
    if not all(counts_up(firsts) or set(firsts) <= set(UNUSED) for firsts in by_size.values()):
        return False
    if all(n for _, n in lists):
        return len(lists) > 1 or not _is_permutation(lists[0][0]) or lists[0][0][0] == 0
    # Only the rest of the lists can tell. One list shows no column, and None or -1 may be a hole.
    if len(lists) == 1 or any(values[0] in (None, -1) for values, _ in lists):
        return False
    are_boards_without = all(_is_permutation(values[1:]) for values, _ in lists)
    are_boards_with = all(_is_permutation(values) for values, _ in lists)
    return are_boards_without and (not are_boards_with or len(lists) > TELLING_SIZE)


@dataclass(frozen=True)
class Bits(Notation):
    """One list with 0 or 1 for each square, the top row first."""

    written: sequences.Sequence

    @property
    def description(self) -> str:
        return "a bit for each square, with a1 at the bottom left"

    def counted_row(self, text: str, n: int) -> Labelled | None:
        return sequences.counted_row(self.written, text)

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        if not (listed := self.written(lines, at, n and n * n)):
            return None
        end, bits, label, _ = listed
        side = isqrt(len(bits))
        if side * side != len(bits) or side != (n or side) or not set(bits) <= {0, 1}:
            return None
        if n is None and (side < TELLING_SIZE or bits.count(1) < 2):
            return None
        queens = [(cell % side, side - 1 - cell // side) for cell, bit in enumerate(bits) if bit]
        return placed(queens, side, lines.line_number(at), end, label, Fit.LIKELY)
