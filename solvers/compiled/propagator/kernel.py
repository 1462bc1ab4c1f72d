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

from ..kernels import first_bit, kernel, kernel_step, last_bit, ones, reversed_bits
from .arrays import IF_FIXED, IF_NARROWED, NO_LOOKUP, SUMS_IN_A_WORD, Arrays

DEPTH, NEXT_START = range(2)  # the fields of Stack.position
NONE = -1

FAILED, OPEN, SETTLED = range(3)  # a settled constraint holds whatever else is chosen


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


# How each kind of constraint narrows the domains. Each says whether there may still be a solution.


@kernel_step
def lowest(mask: int) -> int:
    return mask & -mask


@kernel_step
def is_fixed(mask: int) -> bool:
    return mask & (mask - 1) == 0


@kernel_step
def by_pairs(domains: Any, seen: Any, pairs: Any, wakes: Any, woken: Any) -> bool:
    """Takes note of each change. A variable that is fixed narrows all the others."""
    again = True
    while again:
        again = False
        for variable in range(len(domains)):
            mask = domains[variable]
            if mask == seen[variable]:
                continue
            if not mask:
                return False
            seen[variable], change = mask, IF_NARROWED
            if is_fixed(mask):
                again, change = True, IF_FIXED
                left = pairs[variable, first_bit(mask)]
                for other in range(len(domains)):
                    domains[other] &= left[other]
            for word in range(len(woken)):
                woken[word] |= wakes[change, variable, word]
    return True


@kernel_step
def by_distinct_cells(domains: Any, groups: Any) -> bool:
    """If such cells need all their values, a value that only one of them can have goes there."""
    for group in range(len(groups)):
        size = groups[group, 0]
        once = twice = fixed = 0
        for member in range(1, size + 1):
            mask = domains[groups[group, member]]
            twice |= once & mask
            once |= mask
            fixed |= mask if is_fixed(mask) else 0
        if ones(once) < size:
            return False
        lone = once & ~twice & ~fixed
        if lone and ones(once) == size:
            for member in range(1, size + 1):
                own = domains[groups[group, member]] & lone
                if not is_fixed(own):
                    return False
                if own:
                    domains[groups[group, member]] = own
    return True


@kernel_step
def by_symmetry(
    domains: Any, tied: Any, order: Any, sources: Any, reverses: Any, width: int
) -> bool:
    """The board may be no larger than any of its images, cell by cell in the given order.

    A symmetry is tied until its image is known to be larger.
    """
    waiting = tied[0]
    while waiting:
        symmetry = first_bit(waiting)
        waiting &= waiting - 1
        for place in range(len(order)):
            cell, is_reversed = order[place], reverses[symmetry]
            source = sources[symmetry, cell]
            if source == cell and not is_reversed:
                continue
            image = reversed_bits(domains[source], width) if is_reversed else domains[source]
            own = domains[cell] & ((2 << last_bit(image)) - 1)
            image &= -lowest(own)
            domains[cell] = own
            domains[source] &= reversed_bits(image, width) if is_reversed else image
            if not domains[source]:
                return False
            if own < lowest(image):
                tied[0] ^= 1 << symmetry
            if own != image or not is_fixed(own):
                break
    return True


@kernel_step
def by_sums(domains: Any, woken: Any, unsettled: Any, sums: Any, terms: Any, allowed: Any) -> bool:
    for word in range(len(woken)):
        waiting = woken[word] & unsettled[word]
        woken[word] = 0
        while waiting:
            bit = first_bit(waiting)
            waiting &= waiting - 1
            total = sums[word * SUMS_IN_A_WORD + bit]
            if total.lookup == NO_LOOKUP:
                result = _by_bounds(domains, total, terms)
            else:
                result = _by_lookup(domains, total, terms, allowed)
            if result == FAILED:
                return False
            if result == SETTLED:
                unsettled[word] ^= 1 << bit
    return True


@kernel_step
def _by_bounds(domains: Any, total: Any, terms: Any) -> int:
    """Takes out each value with which the sum would be too large, or too small."""
    least = most = widest = 0
    for index in range(total.start, total.end):
        low, high = _ends(terms[index], domains[terms[index].variable])
        least, most, widest = least + low, most + high, max(widest, high - low)
    room_above, room_below = total.high - least, most - total.low
    room = min(room_above, room_below)
    if room < 0:
        return FAILED
    if total.low <= least and most <= total.high:
        return SETTLED
    if widest <= room:
        return OPEN
    for index in range(total.start, total.end):
        term = terms[index]
        left = waiting = domains[term.variable]
        low, high = _ends(term, left)
        if high - low <= room:
            continue
        while waiting:
            weight = term.weights[first_bit(waiting)]
            fits = (high - room_below <= weight) & (weight <= low + room_above)
            left ^= 0 if fits else lowest(waiting)
            waiting &= waiting - 1
        if not left:
            return FAILED
        domains[term.variable] = left
    return OPEN


@kernel_step
def _ends(term: Any, mask: int) -> tuple[int, int]:
    """The least and the greatest weight of these values."""
    first, last = term.weights[first_bit(mask)], term.weights[last_bit(mask)]
    low, high = min(first, last), max(first, last)
    if not term.is_monotone:
        while mask:
            weight = term.weights[first_bit(mask)]
            low, high = min(low, weight), max(high, weight)
            mask &= mask - 1
    return low, high


@kernel_step
def _by_lookup(domains: Any, total: Any, terms: Any, allowed: Any) -> int:
    """Waits until at most one variable is open, and then takes out the values that do not fit."""
    entry, open_terms, last_open = total.lookup, 0, total.start
    for index in range(total.start, total.end):
        mask = domains[terms[index].variable]
        entry += terms[index].weights[first_bit(mask)]
        if not is_fixed(mask):
            open_terms, last_open = open_terms + 1, index
    if open_terms > 1:
        return OPEN
    term = terms[last_open]
    left = waiting = domains[term.variable]
    entry -= term.weights[first_bit(left)]
    while waiting:
        left ^= 0 if allowed[entry + term.weights[first_bit(waiting)]] else lowest(waiting)
        waiting &= waiting - 1
    domains[term.variable] = left
    return SETTLED if left else FAILED
