"""Published counts. They are witnesses in a comparison; no solver reads them."""

from typing import NamedTuple

from .magic import published as magic_counts
from .magic.definition import MAGIC
from .puzzle import Puzzle
from .queens import published as queens_counts
from .queens.definition import QUEENS

# They are kept out of the puzzle types, which solvers can see.
TABLES = {MAGIC: magic_counts, QUEENS: queens_counts}


class Witness(NamedTuple):
    source: str
    number: int


def published(puzzle: Puzzle, fundamental: bool) -> Witness | None:
    tables = TABLES.get(puzzle.type)
    if tables is None or puzzle.is_edited or not all(rule.builtin for rule in puzzle.extra):
        return None
    by_variant = tables.FUNDAMENTAL if fundamental else tables.ALL
    source, counts = by_variant.get(puzzle.changes, ("", {}))
    return Witness(source, counts[puzzle.n]) if puzzle.n in counts else None
