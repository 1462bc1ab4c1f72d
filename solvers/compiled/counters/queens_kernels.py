"""Counts the ways to complete a ring of border queens. `masks[file]` holds the open ranks."""

from typing import Any

import numpy as np

from ..kernels import first_bit, inlined, kernel, ones
from .lanes import load, lowest, nonzero, packed, smaller, splat, store, without

BATCH = 768  # partial boards advanced in one pass; a multiple of every path's width
EARLY = 0.7  # the share of the files whose choices decide the effort
ROOM = 2 * BATCH + 48  # for one field of one level
TAKEN, RISING, FALLING, OPEN, LEVEL = (ROOM * field for field in range(5))
RING_FIELDS, WEIGHT, RIVALS = 6, 4, 5  # a ring's row: its four queens, and then these two
# A symmetry is a set of these bits. The board is transposed first.
FILES_REVERSED, RANKS_REVERSED, TRANSPOSED = 1, 2, 4
# A partial board has four masks of the inner ranks. Storing them takes most of the time, so they
# share as few 32-bit words as they can: two words up to 16 ranks, and three up to 21.
TWO_WORDS_UP_TO, THREE_WORDS_UP_TO = 18, 23  # queens


@kernel
def count_rings(
    path: Any, rings: Any, board: Any, packings: Any, stop: Any, enough: int, listed: Any
) -> int:
    """The weighted sum over rings: rows of (rank in a, rank in the last file, file on rank 1,
    file on the last rank, weight, rivals). It ends early once the sum is `enough`.

    `board` has the allowed ranks, the attacks, and whether queens attack only as queens. If
    `listed` has rows, it gets the completions of the only ring.
    """
    allowed, attacks, plain = board
    n = len(allowed)
    masks, files, turned = np.empty(n, np.int64), np.empty(n, np.int64), np.empty(n, np.int64)
    stack = np.zeros(n * LEVEL, np.uint32)
    total = 0
    for ring in rings:
        for file in range(n):
            masks[file] = allowed[file]
        for file, rank in ((0, ring[0]), (n - 1, ring[1]), (ring[2], 0), (ring[3], n - 1)):
            for other in range(n):
                masks[other] &= ~attacks[abs(other - file), rank]
        if plain and n > 4 and not ring[RIVALS] and not len(listed):
            depth = _easiest_way_round(masks, ring, files, turned)
            found = _in_batches(path, turned, files, depth, stack, packings, stop, enough)
        else:
            found = _one_by_one(masks, allowed, attacks, ring[RIVALS], stop, enough, listed)
        total += ring[WEIGHT] * found
        if total >= enough:
            break
    return total


@kernel
def _easiest_way_round(masks: Any, ring: Any, files: Any, turned: Any) -> int:
    """Lays out the open files, in the direction that has the fewest choices early on.

    Any of the four sides may come first; the count is the same. `files` gets their positions and
    `turned` their masks, without the border ranks. Returns their number.
    """
    n = len(masks)
    sides = np.zeros((2, n), np.int64)
    for file in range(n):
        sides[0, file] = masks[file]
        for rank in range(n):
            sides[1, rank] |= (masks[file] >> rank & 1) << file
    least, depth = np.inf, 0
    for way in range(4):
        by_ranks, backwards = way >= 2, way % 2 == 1
        lines = sides[1] if by_ranks else sides[0]
        one, two = (ring[0], ring[1]) if by_ranks else (ring[2], ring[3])  # the lines with a queen
        for keep in (False, True):
            effort, depth = 0.0, 0
            for position in range(1, n - 1):
                line = n - 1 - position if backwards else position
                if line != one and line != two:
                    effort += ones(lines[line]) * max(0.0, EARLY * n - depth)
                    if keep:
                        files[depth], turned[depth] = position, lines[line] >> 1
                    depth += 1
            if effort >= least and not keep:
                break
            least = effort
    for past in (depth, depth + 1):  # looking past the end sees the end
        files[past], turned[past] = files[depth - 1], turned[depth - 1]
    return depth


@inlined
def _words_for(n: int) -> int:
    if n <= TWO_WORDS_UP_TO:
        return 2
    return 3 if n <= THREE_WORDS_UP_TO else 4


@inlined
def _get(path: Any, stack: Any, at: int, words: int) -> Any:
    one, two = load(path, stack, at + TAKEN), load(path, stack, at + RISING)
    if words == 2:
        half, low = splat(path, 16), splat(path, 0xFFFF)
        return one & low, two >> half, two & low, one >> half
    three = load(path, stack, at + FALLING)
    if words == 3:  # each of two masks has half of the untried ranks above it
        ranks, half, low = splat(path, 21), splat(path, 11), splat(path, 2**21 - 1)
        return one & low, two, three & low, one >> ranks | (three >> ranks) << half
    return one, two, three, load(path, stack, at + OPEN)


@inlined
def _put(path: Any, stack: Any, at: int, words: int, boards: Any, keep: int, table: Any) -> None:
    taken, rising, falling, untried = boards
    if words == 2:
        half = splat(path, 16)
        taken, rising = taken | untried << half, falling | rising << half
    elif words == 3:
        ranks, half = splat(path, 21), splat(path, 11)
        taken, falling = taken | untried << ranks, falling | (untried >> half) << ranks
    store(stack, at + TAKEN, packed(taken, keep, table))
    store(stack, at + RISING, packed(rising, keep, table))
    if words >= 3:
        store(stack, at + FALLING, packed(falling, keep, table))
    if words == 4:
        store(stack, at + OPEN, packed(untried, keep, table))


@inlined
def _advance(
    path: Any, stack: Any, span: Any, masks: Any, files: Any, level: int, words: int, table: Any
) -> Any:
    """Gives each board of a batch its next queen. Packs those with ranks left to try in place,
    and the children for which the next three files are not shut. Returns where each ends."""
    at, end, made = span
    kept = at
    one, two, three = files[level + 1], files[level + 2], files[level + 3]
    step, mask = splat(path, one - files[level]), splat(path, masks[level + 1])
    gap2, mask2 = splat(path, two - one), splat(path, masks[level + 2])
    gap3, mask3 = splat(path, three - one), splat(path, masks[level + 3])
    while at < end:
        taken, rising, falling, untried = _get(path, stack, at, words)
        at += len(path)
        queen = lowest(untried)
        untried = untried ^ queen
        keep = nonzero(untried)
        _put(path, stack, kept, words, (taken, rising, falling, untried), keep, table)
        kept += ones(keep)

        taken = taken | queen
        rising, falling = (rising | queen) << step, (falling | queen) >> step
        untried = without(mask, taken | rising | falling)
        second = without(mask2, taken | rising << gap2 | falling >> gap2)
        third = without(mask3, taken | rising << gap3 | falling >> gap3)
        keep = nonzero(smaller(untried, smaller(second, third)))
        _put(path, stack, made, words, (taken, rising, falling, untried), keep, table)
        made += ones(keep)
    return kept, made


@kernel
def _in_batches(
    path: Any, masks: Any, files: Any, depth: int, stack: Any, packings: Any, stop: Any, enough: int
) -> int:
    """Each level keeps an array of partial boards, and the deepest full one advances first."""
    words = _words_for(len(masks))
    sizes = np.zeros(depth + 1, np.int64)
    empty, every_rank = splat(path, 0), splat(path, (1 << len(masks) - 2) - 1)
    _put(path, stack, 0, words, (empty, empty, empty, splat(path, masks[0])), 1, packings)
    sizes[0] = 1 if masks[0] else 0
    if depth == 1:
        return sizes[0]
    total = level = top = 0  # `top` is the first level that still has boards
    while top < depth - 1 and total < enough and not stop[0]:
        here, below = level * LEVEL, (level + 1) * LEVEL
        end = here + sizes[level]
        span = (max(here, end - BATCH), end, below + sizes[level + 1])
        # The lanes past the end have every rank taken, and so no children.
        store(stack, end + TAKEN, every_rank)
        store(stack, end + FALLING, empty)
        store(stack, end + OPEN, empty)
        if words == 2:  # each call is compiled with its own constant
            kept, made = _advance(path, stack, span, masks, files, level, 2, packings)
        elif words == 3:
            kept, made = _advance(path, stack, span, masks, files, level, 3, packings)
        else:
            kept, made = _advance(path, stack, span, masks, files, level, 4, packings)
        sizes[level] = kept - here
        if level == depth - 2:  # one rank is left for the last file, and it is open
            total += made - below
        else:
            sizes[level + 1] = made - below

        if sizes[level + 1] >= BATCH:
            level += 1
            continue
        while level > top and sizes[level] < BATCH:
            level -= 1
        if level == top and sizes[top] == 0:
            level = top = top + 1
    return total


@kernel
def _one_by_one(
    masks: Any, allowed: Any, attacks: Any, rivals: int, stop: Any, enough: int, listed: Any
) -> int:
    """Forward checking, for any table of attacks, and for boards that must be looked at."""
    n = len(masks)
    rows, board = np.empty((n + 1, n), np.int64), np.empty(n, np.int64)
    image = np.empty(n, np.int64)
    for file in range(n):
        rows[0, file] = masks[file]
    total = file = 0
    while file >= 0 and total < enough and not stop[0]:
        untried = rows[file, file]
        if not untried:
            file -= 1
            continue
        rows[file, file] = untried & (untried - 1)
        rank = board[file] = first_bit(untried)
        if file == n - 1:
            for each in range(n if total < len(listed) else 0):
                listed[total, each] = board[each]
            total += 1 if _leads(board, image, allowed, rivals) else 0
            continue
        alive = True
        for later in range(file + 1, n):
            left = rows[file + 1, later] = rows[file, later] & ~attacks[later - file, rank]
            alive = alive and left != 0
        file += 1 if alive else 0
    return total


@kernel
def _leads(board: Any, image: Any, allowed: Any, rivals: int) -> bool:
    """Whether none of the rival symmetries turns the board into a smaller solution."""
    n = len(board)
    while rivals:
        symmetry = first_bit(rivals)
        rivals &= rivals - 1
        fits = True
        for file in range(n):
            x, y = (board[file], file) if symmetry & TRANSPOSED else (file, board[file])
            x = n - 1 - x if symmetry & FILES_REVERSED else x
            y = n - 1 - y if symmetry & RANKS_REVERSED else y
            image[x] = y
            fits = fits and allowed[x] >> y & 1 == 1
        file = 0
        while file < n - 1 and image[file] == board[file]:
            file += 1
        if fits and image[file] < board[file]:
            return False
    return True
