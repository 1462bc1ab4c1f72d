"""The built-in puzzles by name. To add one, add its type here."""

import copyreg
import pickle
from typing import Any

from .errors import unknown
from .magic.definition import MAGIC
from .puzzle_type import PuzzleType
from .queens.definition import QUEENS

PUZZLE_TYPES = {puzzle_type.name: puzzle_type for puzzle_type in (MAGIC, QUEENS)}


def type_named(name: object) -> PuzzleType:
    if (puzzle_type := PUZZLE_TYPES.get(str(name).lower())) is None:
        raise unknown("puzzle", name, [*PUZZLE_TYPES, "and your own as FILE.py:function"])
    return puzzle_type


def _pickled(puzzle_type: PuzzleType) -> Any:
    """A built-in type goes by its name: solvers know it by identity, in every process."""
    if puzzle_type.is_own:
        return puzzle_type.__reduce_ex__(pickle.DEFAULT_PROTOCOL)
    return type_named, (puzzle_type.name,)


copyreg.pickle(PuzzleType, _pickled)
