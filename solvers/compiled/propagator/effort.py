"""Estimates how many steps a search would take, without doing it.

The tree is walked level by level. Where a level is too wide, a random sample stands for it.
"""

import random

import numpy as np

from ...clock import Clock
from .arrays import Arrays
from .kernel import DEPTH, NONE, Stack, search


def takes_more_than(limit: float, arrays: Arrays, sample: int, clock: Clock) -> bool:
    """`limit` is in steps, and `sample` is the most nodes of one level that are looked at."""
    dice, stack = random.Random(0), Stack.of(arrays)
    counts, no_boards = np.zeros(1, np.int64), np.empty((0, len(arrays.order)), np.int8)
    level, weight, steps = [arrays.domains], 1.0, 0.0
    while level:
        clock.check()
        steps += weight * len(level)
        if steps > limit:
            return True
        if len(level) > sample:
            level, weight = dice.sample(level, sample), weight * len(level) / sample
        children = []
        for node in level:
            stack.position[:] = NONE, 0
            search(arrays, stack, node[None], counts, no_boards, 1)
            cell = stack.variable[0]
            if stack.position[DEPTH] == NONE or cell >= len(arrays.order):  # or only helpers remain
                continue
            values = int(stack.untried[0])
            masks = [1 << bit for bit in range(values.bit_length()) if values >> bit & 1]
            alike = np.tile(stack.states[0, : len(node)], (len(masks), 1))
            alike[:, cell] = masks
            children += list(alike)
        level = children
    return False
