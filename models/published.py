"""Published counts. They are witnesses in a comparison; no solver reads them."""

from typing import NamedTuple

from .puzzle import Puzzle

# (puzzle, whether classes are counted): (source, count by size)
COUNTS: dict[tuple[str, bool], tuple[str, dict[int, int]]] = {
    ("queens", False): ("OEIS A000170", {
        1: 1, 2: 0, 3: 0, 4: 2, 5: 10, 6: 4, 7: 40, 8: 92, 9: 352, 10: 724, 11: 2680,
        12: 14_200, 13: 73_712, 14: 365_596, 15: 2_279_184, 16: 14_772_512, 17: 95_815_104,
        18: 666_090_624, 19: 4_968_057_848, 20: 39_029_188_884,
    }),
    ("queens", True): ("OEIS A002562", {
        1: 1, 2: 0, 3: 0, 4: 1, 5: 2, 6: 1, 7: 6, 8: 12, 9: 46, 10: 92, 11: 341, 12: 1787,
        13: 9233, 14: 45_752, 15: 285_053, 16: 1_846_955, 17: 11_977_939, 18: 83_263_591,
    }),
    ("queens with toroidal", False): ("OEIS A051906", {
        5: 10, 6: 0, 7: 28, 8: 0, 9: 0, 10: 0, 11: 88, 12: 0, 13: 4524,
    }),
    ("queens with knights", False): ("OEIS A051223", {
        10: 4, 11: 44, 12: 156, 13: 1876, 14: 5180, 15: 32_516, 16: 202_900, 17: 1_330_622,
    }),
    ("queens with half-turn", False): ("OEIS A032522", {
        1: 1, 2: 0, 3: 0, 4: 2, 5: 2, 6: 4, 7: 8, 8: 4, 9: 16, 10: 12, 11: 48, 12: 80, 13: 136,
    }),
    ("queens with quarter-turn", False): ("OEIS A033148", {
        4: 2, 5: 2, 8: 0, 9: 0, 12: 8, 13: 8, 16: 64,
    }),
    ("magic", True): ("OEIS A006052", {
        1: 1, 2: 0, 3: 1, 4: 880, 5: 275_305_224,
    }),
    ("magic with pandiagonal", True): ("OEIS A027567", {
        3: 0, 4: 48, 5: 3600,
    }),
    ("magic with associative", True): ("OEIS A081262", {
        3: 1, 4: 48, 5: 48_544,
    }),
    ("magic with most-perfect", True): ("OEIS A051235", {
        4: 48,
    }),
    ("magic without diagonals", True): ("OEIS A271103", {
        3: 9, 4: 68_688,
    }),
}  # fmt: skip


class Witness(NamedTuple):
    source: str
    number: int


def published(puzzle: Puzzle, fundamental: bool) -> Witness | None:
    if not puzzle.normal or not all(rule.builtin for rule in puzzle.extra):
        return None
    changes = [f"with {rule.name}" for rule in puzzle.extra]
    changes += [f"without {name}" for name in puzzle.dropped]
    # The tables for squares count classes. Past order 1 each has eight members: no square of
    # different values is its own image.
    squares = puzzle.kind == "magic"
    key = (" ".join([puzzle.kind, *changes]), fundamental or squares)
    source, counts = COUNTS.get(key, ("", {}))
    if puzzle.n not in counts:
        return None
    members = 8 if squares and not fundamental and puzzle.n > 1 else 1
    return Witness(source, counts[puzzle.n] * members)
