"""The puzzle type of magic squares."""

from collections.abc import Collection, Sequence
from typing import Any

from ..model_files import rules_of
from ..puzzle_type import DefaultSizes, LineSum, PuzzleType
from ..symmetry import SquareSymmetry
from ..terms import Numbers
from . import model, variants
from .formulations import FORMULATIONS


class MagicSymmetry(SquareSymmetry):
    def survives(self, dropped: Collection[str]) -> bool:
        """A quarter turn makes rows of the columns."""
        return ("rows" in dropped) == ("columns" in dropped)


def _implied_line_sum(n: int, values: Sequence[int]) -> int | None:
    if len(values) != n * n:
        return None
    line_sum, rest = divmod(sum(values), n)
    return None if rest else line_sum


def _sum_of_first_line(board: Numbers, dropped: Collection[str]) -> Any:
    if "rows" not in dropped:
        return sum(board[0])
    if "columns" not in dropped:
        return sum(board[:, 0])
    return sum(board.diagonal())


MAGIC = PuzzleType(
    name="magic",
    description=(
        "An n×n square of the numbers 1 to n² whose rows, columns and diagonals have one sum."
    ),
    title="magic square of order {n}",
    that_has="order {} has".format,
    formulation="alldiff",
    other_formulations=FORMULATIONS,
    variables=model.variables,
    base_rules=rules_of(model, released="102c075b117a59ea", are_base=True),
    further_rules=rules_of(variants, released="eccf2bb2b484384d"),
    size_limit=2_000,
    classic_values=lambda n: range(1, n * n + 1),
    symmetry=MagicSymmetry,
    options=("given", "values", "sum"),
    line_sum=LineSum(_implied_line_sum, _sum_of_first_line),
    checks_any_value=True,
    sizes=DefaultSizes(
        example=4,
        compare_one=(3, 4, 5, 6, 7, 8, 101, 102),
        compare_all=(3, 4),
        models_one=(3, 4),
        models_all=(3,),
        validate_one=range(1, 10),
        validate_all=range(1, 5),
        larger_one=(10, 11, 12),
        has_classes_of_orders=True,
        variants=(3, 4),
        listed_up_to=4,
        counted_up_to=4,
        timed_up_to=16,
    ),
)
