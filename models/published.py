"""Published counts. They are witnesses in a comparison; no solver reads them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from .magic.definition import MAGIC
from .puzzle import Puzzle
from .queens.definition import QUEENS

SQUARES_IN_A_CLASS = 8  # past order 1, no square of different values is its own image


class Witness(NamedTuple):
    source: str
    number: int


@dataclass(frozen=True)
class Series:
    """Of the classic puzzle, but with the rules `added` and without those `dropped`."""

    source: str
    by_size: Mapping[int, int]
    fundamental: bool = False
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()


QUEENS_COUNTS = [
    Series("OEIS A000170", {
        1: 1, 2: 0, 3: 0, 4: 2, 5: 10, 6: 4, 7: 40, 8: 92, 9: 352, 10: 724, 11: 2680,
        12: 14_200, 13: 73_712, 14: 365_596, 15: 2_279_184, 16: 14_772_512, 17: 95_815_104,
        18: 666_090_624, 19: 4_968_057_848, 20: 39_029_188_884,
    }),
    Series("OEIS A002562", fundamental=True, by_size={
        1: 1, 2: 0, 3: 0, 4: 1, 5: 2, 6: 1, 7: 6, 8: 12, 9: 46, 10: 92, 11: 341, 12: 1787,
        13: 9233, 14: 45_752, 15: 285_053, 16: 1_846_955, 17: 11_977_939, 18: 83_263_591,
    }),
    Series("OEIS A051906", added=("toroidal",), by_size={
        5: 10, 6: 0, 7: 28, 8: 0, 9: 0, 10: 0, 11: 88, 12: 0, 13: 4524,
    }),
    Series("OEIS A051223", added=("knights",), by_size={
        10: 4, 11: 44, 12: 156, 13: 1876, 14: 5180, 15: 32_516, 16: 202_900, 17: 1_330_622,
    }),
    Series("OEIS A032522", added=("half-turn",), by_size={
        1: 1, 2: 0, 3: 0, 4: 2, 5: 2, 6: 4, 7: 8, 8: 4, 9: 16, 10: 12, 11: 48, 12: 80, 13: 136,
    }),
    Series("OEIS A033148", added=("quarter-turn",), by_size={
        4: 2, 5: 2, 8: 0, 9: 0, 12: 8, 13: 8, 16: 64,
    }),
]  # fmt: skip

MAGIC_CLASSES = [
    Series("OEIS A006052", {1: 1, 2: 0, 3: 1, 4: 880, 5: 275_305_224}, fundamental=True),
    Series("OEIS A027567", {3: 0, 4: 48, 5: 3600}, fundamental=True, added=("pandiagonal",)),
    Series("OEIS A081262", {3: 1, 4: 48, 5: 48_544}, fundamental=True, added=("associative",)),
    Series("OEIS A051235", {4: 48}, fundamental=True, added=("most-perfect",)),
    Series("OEIS A271103", {3: 9, 4: 68_688}, fundamental=True, dropped=("diagonals",)),
]


def _as_squares(classes: Series) -> Series:
    by_size = {n: k if n == 1 else k * SQUARES_IN_A_CLASS for n, k in classes.by_size.items()}
    return replace(classes, by_size=by_size, fundamental=False)


# They are kept out of the puzzle types, which solvers can see.
TABLES = {MAGIC: [*MAGIC_CLASSES, *map(_as_squares, MAGIC_CLASSES)], QUEENS: QUEENS_COUNTS}


def published(puzzle: Puzzle, fundamental: bool) -> Witness | None:
    if puzzle.is_edited or not puzzle.normal or not all(rule.builtin for rule in puzzle.extra):
        return None
    wanted = (fundamental, tuple(rule.name for rule in puzzle.extra), puzzle.dropped)
    for each in TABLES.get(puzzle.type, ()):
        if (each.fundamental, each.added, each.dropped) == wanted and puzzle.n in each.by_size:
            return Witness(each.source, each.by_size[puzzle.n])
    return None
