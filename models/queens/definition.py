"""The puzzle type of N-queens."""

from collections.abc import Collection
from functools import cached_property

from ..model_files import rules_of
from ..puzzle_type import DefaultSizes, PuzzleType
from ..symmetry import SquareSymmetry
from ..terms import Cells
from . import model, variants
from .formulations import FORMULATIONS
from .layout import Chessboard


class ChessboardSymmetry(SquareSymmetry):
    @cached_property
    def permutations(self) -> tuple[Cells, ...] | None:
        return None

    def images(self, board: Cells) -> list[Cells | None]:
        last = len(board) - 1
        flipped = tuple([last - rank for rank in board])
        if len(set(board)) < len(board):  # turned by a quarter, two queens would share a file
            return [board, None, flipped[::-1], None, board[::-1], None, flipped, None]
        files = tuple(sorted(range(len(board)), key=board.__getitem__))  # by rank
        back = tuple([last - file for file in files])
        return [board, files[::-1], flipped[::-1], back, board[::-1], back[::-1], flipped, files]

    def survives(self, dropped: Collection[str]) -> bool:
        """A quarter turn makes files of the ranks, and a file always has one queen."""
        return "ranks" not in dropped


QUEENS = PuzzleType(
    name="queens",
    description="n queens on an n×n board, one in each file, so that none attacks another.",
    title="{n}-queens",
    that_has=lambda n: "1 queen has" if n == 1 else f"{n} queens have",
    formulation="alldiff",
    other_formulations=FORMULATIONS,
    variables=model.variables,
    base_rules=rules_of(model, released="9c70003bdb94f0a0", are_base=True),
    further_rules=rules_of(variants, released="24ca8faea6e6f447"),
    size_limit=2_000_000,
    classic_values=range,
    layout=Chessboard,
    symmetry=ChessboardSymmetry,
    options=("given", "blocked", "regions"),
    sizes=DefaultSizes(
        example=8,
        compare_one=(8, 100, 10_000),
        compare_all=range(1, 11),
        models_one=(8, 16, 24),
        models_all=range(4, 9),
        validate_one=range(1, 9),
        validate_all=range(1, 9),
        larger_one=(9, 10, 11, 12),
        larger_all=(9, 10),
        larger_complete=(10, 12),
        searched_up_to=8,
        variants=range(4, 9),
        listed_up_to=11,
        counted_up_to=13,
        timed_up_to=100,
    ),
)
