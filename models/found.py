"""A board as it was read from a file or a program, which may not fit the puzzle at all."""

from dataclasses import dataclass

from .terms import Cells


@dataclass(frozen=True, slots=True)
class Found:
    n: int
    cells: Cells | None  # None for queens without exactly one in each file; `faults` says why
    line: int | None = None
    faults: tuple[str, ...] = ()
    queens: int | None = None  # how many there are, where `cells` is None
