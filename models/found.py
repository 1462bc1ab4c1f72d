"""A board as it was read from a file or a program, which may not fit the puzzle at all."""

from dataclasses import dataclass

from .terms import Cells, Square


@dataclass(frozen=True, slots=True)
class Found:
    n: int
    cells: Cells | None  # None where it is not one value to a cell; `faults` says why
    line: int | None = None
    faults: tuple[str, ...] = ()
    queens: tuple[Square, ...] = ()  # where they stand, if `cells` is None
    rule: str = "files"  # that the faults break


@dataclass(frozen=True)
class ExplainedLine:
    """How a line of a file or a program's output was read, for --explain."""

    line: int
    text: str
    reading: str
