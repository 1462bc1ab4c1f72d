"""How each kind of constraint narrows the domains, as steps of the kernel.

Each of the public functions says whether there may still be a solution.
"""

from typing import Any

from ..kernels import first_bit, kernel_step, last_bit, ones, reversed_bits
from .arrays import IF_FIXED, IF_NARROWED, NO_LOOKUP, SUMS_IN_A_WORD

FAILED, OPEN, SETTLED = range(3)  # a settled constraint holds whatever else is chosen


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
