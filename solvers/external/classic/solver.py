"""OR-Tools' classic solver as a solver."""

from ....models.magic.definition import MAGIC
from ....models.queens.definition import QUEENS
from ...solver import Sizes
from ..solver import TranslatedSolver


class Classic(TranslatedSolver):
    name = "ortools-cp"
    description = "The model on the classic solver of OR-Tools, which learns no clauses."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=4),
        QUEENS: Sizes(largest=1000, quick_one=50, quick_listing=12),
    }
    requires = ("ortools",)
    back_end = ".external.classic.translation"
    largest_number = 2**62
