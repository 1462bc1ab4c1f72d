"""`grid_puzzle`, which makes a puzzle type of its arguments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import prod

from ..catalog import checked_values, in_order
from ..errors import BadInput, whole
from ..puzzle import Puzzle
from ..puzzle_type import DefaultSizes, PuzzleType
from ..rules import Rule
from ..terms import IntVars, Shape
from ..wording import dimensions
from .layout import MarkedGrid, checked_marks
from .symmetry import Transformation, symmetry_of

CELLS_LIMIT = 100_000
AXES_LIMIT = 20
SIZES = DefaultSizes(variants=(2, 3, 4), most_cells=30)


def grid_puzzle(
    shape: int | Sequence[int],
    values: Iterable[int],
    *rules: Rule,
    symmetry: str | Sequence[Transformation] | None = None,
    marks: Mapping[int, str] | None = None,
) -> Puzzle:
    """A puzzle of your own, whose cells take any of the `values` as often as the `rules` allow.

    `shape` is the length of each axis, as in NumPy. `symmetry` says which boards are alike, and so
    which are fundamental: it is "square", "rectangle", or functions from board to board that
    generate the group. `marks` maps values to the text that is drawn and read for them.
    """
    variables = IntVars(_checked_shape(shape), in_order(set(checked_values(values))))
    base_rules = tuple(map(_as_base_rule, rules))
    group = symmetry_of(symmetry, variables)
    puzzle_type = PuzzleType(
        name="grid",
        is_own=True,
        title=f"grid of {dimensions(variables.shape)} cells",
        variables=lambda n: variables,
        base_rules=base_rules,
        size_limit=CELLS_LIMIT,
        layout=MarkedGrid,
        marks=checked_marks(marks or {}, variables.values),
        symmetry=lambda shape: group,
        sizes=SIZES,
    )
    return Puzzle(puzzle_type, variables.shape[0], base_rules, variables.values)


def _checked_shape(shape: int | Sequence[int]) -> Shape:
    axes = islice(shape, AXES_LIMIT + 1) if isinstance(shape, Iterable) else [shape]
    lengths = tuple(whole(length, "each length of the shape") for length in axes)
    if not 0 < len(lengths) <= AXES_LIMIT:
        raise BadInput(f"the shape must have from one axis to the limit of {AXES_LIMIT}")
    if min(lengths) < 1:
        raise BadInput(f"the shape {lengths} has no cells")
    if (cells := prod(lengths)) > CELLS_LIMIT:
        raise BadInput(
            f"the shape {lengths} has {cells:,} cells, past the limit of {CELLS_LIMIT:,}"
        )
    return lengths


def _as_base_rule(rule: Rule) -> Rule:
    if not isinstance(rule, Rule):
        is_a_list = isinstance(rule, list | tuple)
        advice = "write * before a list of rules" if is_a_list else "decorate it with @rule"
        raise BadInput(f"{getattr(rule, '__name__', rule)!r:.80} is not a rule; {advice}")
    if rule.kind:
        raise BadInput(f"rule {rule.name} is for {rule.kind}, not for a puzzle of your own")
    return replace(rule, is_base=True)
