"""Gecode as a solver."""

import shutil

from ....models.magic.definition import MAGIC
from ....models.queens.definition import QUEENS
from ...solver import Sizes
from ..solver import TranslatedSolver


class Gecode(TranslatedSolver):
    name = "gecode"
    description = "The model on Gecode, through MiniZinc."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=4),
        QUEENS: Sizes(largest=1000, quick_one=50, quick_listing=12),
    }
    how_to_install = "put minizinc on PATH, from minizinc.org or as in: apt install minizinc"
    back_end = ".external.gecode.running"
    largest_number = 2**31 - 2  # Gecode's Int::Limits::max

    @property
    def installed(self) -> bool:
        return shutil.which("minizinc") is not None
