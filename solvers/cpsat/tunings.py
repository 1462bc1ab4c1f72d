"""The tuning for each type of puzzle. A type that is not listed gets the defaults."""

from ...models.magic.definition import MAGIC
from ...models.puzzle import Puzzle
from ...models.queens.definition import QUEENS
from .magic import MagicTuning
from .queens import QueensTuning
from .tuning import Tuning

TUNINGS = {MAGIC: MagicTuning, QUEENS: QueensTuning}


def tuning_for(puzzle: Puzzle) -> Tuning:
    return TUNINGS.get(puzzle.type, Tuning)(puzzle)
