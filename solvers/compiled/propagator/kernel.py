"""Depth-first search on bit masks, compiled by Numba.

Each step gives a value to the cell with the fewest left, and then narrows the domains until no
constraint can narrow them further. Of a board and its images under the symmetries, only the
smallest is found, and it counts for them all. Helpers get their values last, and in one way only,
so that no board is found twice.

The search pauses after a number of steps, and goes on from its Stack when it is called again.
"""

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..kernels import first_bit, kernel, kernel_step, ones
from .arrays import Arrays
from .narrowing import by_distinct_cells, by_pairs, by_sums, by_symmetry, is_fixed, lowest

DEPTH, NEXT_START = range(2)  # the fields of Stack.position
NONE = -1


class Stack(NamedTuple):
    states: Any  # by depth: the domains, the set of unsettled sums, and that of tied symmetries
    variable: Any  # by depth: the one that is being tried
    untried: Any  # by depth: its other values
    seen: Any  # the domains that the constraints have been told of
    woken: Any  # the set of sums that have yet to react to them
    position: Any

    @staticmethod
    def of(arrays: Arrays) -> "Stack":
        _, variables, words = arrays.wakes.shape
        depths = variables + 1
        shapes = (depths, variables + words + 1), depths, depths, variables, words
        position = np.array([NONE, 0], np.int64)
        return Stack(*(np.zeros(shape, np.int64) for shape in shapes), position=position)

    def is_finished(self, starts: Any) -> bool:
        return self.position[DEPTH] == NONE and self.position[NEXT_START] == len(starts)


@partial(kernel, _nrt=False)
def search(arrays: Arrays, stack: Stack, starts: Any, counts: Any, boards: Any, steps: int) -> int:
    """Searches within each row of domains in `starts`, and adds to its entry in `counts`.

    Returns the number of boards that it has put in `boards`, which may have no rows at all.
    """
    _, pairs, sums, terms, allowed, wakes, distinct, order, sources, reverses, width = arrays
    states, variable_at, untried, seen, woken, position = stack
    depth, next_start, listed = position[DEPTH], position[NEXT_START], 0
    for _step in range(steps):
        while depth != NONE and not untried[depth]:
            depth -= 1
        state = states[depth + 1]
        domains, unsettled, tied = state[: len(seen)], state[len(seen) : -1], state[-1:]
        if depth != NONE:
            _copy(states[depth], state)
            _copy(domains, seen)
            domains[variable_at[depth]] = lowest(untried[depth])
            untried[depth] &= untried[depth] - 1
        elif next_start < len(starts):
            _fill(state, -1)
            _fill(seen, -1)
            _copy(starts[next_start], domains)
            tied[0] = ~(-1 << len(sources))
            next_start += 1
        else:
            break

        _fill(woken, 0)
        is_alive = True
        while is_alive and _differ(domains, seen):  # the cheaper constraints go first
            is_alive = (
                by_pairs(domains, seen, pairs, wakes, woken)
                and by_distinct_cells(domains, distinct)
                and by_symmetry(domains, tied, order, sources, reverses, width)
                and by_sums(domains, woken, unsettled, sums, terms, allowed)
            )
        if not is_alive:
            continue

        variable = _next_variable(domains, order)
        if variable != NONE:
            depth += 1
            variable_at[depth], untried[depth] = variable, domains[variable]
            continue
        counts[next_start - 1] += (1 + len(sources)) // (1 + ones(tied[0]))  # its different images
        if listed < len(boards):
            for cell in range(len(order)):
                boards[listed, cell] = first_bit(domains[cell])
            listed += 1
        while depth != NONE and variable_at[depth] >= len(order):
            depth -= 1
    position[DEPTH], position[NEXT_START] = depth, next_start
    return listed


@kernel_step
def _copy(source: Any, target: Any) -> None:
    for index in range(len(source)):
        target[index] = source[index]


@kernel_step
def _fill(target: Any, number: int) -> None:
    for index in range(len(target)):
        target[index] = number


@kernel_step
def _differ(masks: Any, others: Any) -> bool:
    changes = 0
    for index in range(len(masks)):
        changes |= masks[index] ^ others[index]
    return changes != 0


@kernel_step
def _next_variable(domains: Any, order: Any) -> int:
    best, fewest = NONE, 64
    for place in range(len(order)):
        values = ones(domains[order[place]])
        if 1 < values < fewest:
            best, fewest = order[place], values
    if best != NONE:
        return best
    for helper in range(len(order), len(domains)):
        if not is_fixed(domains[helper]):
            return helper
    return NONE
