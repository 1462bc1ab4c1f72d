"""The axis of sizes in a chart. Its scale is the plainest that has room to label every size."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

ROOM = 34  # digits that fit along the axis, with a space after each number
PADDING = 0.05  # of the axis, at each end


def label_sizes(axes: Any, sizes: list[int]) -> None:
    """`sizes` ascend. If they are too many for any scale, only some get a label."""
    axes.set_xlabel("size n")
    evenly = range(len(sizes))
    labelled = max(_with_room(sizes, sizes), _with_room(sizes, evenly), key=len)
    if _with_room(sizes, sizes) == labelled:
        spare = PADDING * (sizes[-1] - sizes[0]) or 1
        axes.set_xlim(sizes[0] - spare, sizes[-1] + spare)
    elif _with_room(sizes, np.log(sizes).tolist()) == labelled:
        spare = (sizes[-1] / sizes[0]) ** PADDING
        axes.set(xscale="log", xlim=(sizes[0] / spare, sizes[-1] * spare))
    else:
        knots, spare = [sizes[0] - 1, *sizes, sizes[-1] + 1], PADDING * len(sizes)
        places = [-spare, *evenly, evenly[-1] + spare]
        there, back = (lambda n: np.interp(n, knots, places), lambda x: np.interp(x, places, knots))
        axes.set_xscale("function", functions=(there, back))
        axes.set(xlim=(knots[0], knots[-1]), xlabel="size n (not to scale)")
    axes.set_xticks(labelled)
    axes.set_xticks(sizes, minor=True)


def _with_room(sizes: list[int], positions: Sequence[float]) -> list[int]:
    """The sizes whose labels do not run into each other, chosen from the largest down."""
    digits_per_unit = ROOM / (positions[-1] - positions[0] or 1)
    kept, free_up_to = [], math.inf
    for n, position in zip(reversed(sizes), reversed(positions)):
        centre, half = digits_per_unit * position, len(f"{n:,} ") / 2
        if centre + half <= free_up_to:
            kept.append(n)
            free_up_to = centre - half
    return sorted(kept)
