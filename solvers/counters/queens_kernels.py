"""Counts the ways to complete a ring of border queens. `masks[file]` holds the open ranks."""

from typing import Any

import numpy as np

from .lanes import first_bit, kernel, load, lowest, nonzero, ones, packed, splat, store, without

BATCH = 192  # partial boards advanced in one pass; a multiple of every path's width
ROOM = 2 * BATCH + 48  # for one field of one level
TAKEN, RISING, FALLING, OPEN, LEVEL = (ROOM * field for field in range(5))


@kernel
def count_rings(
    path: Any, rings: Any, allowed: Any, attacks: Any, plain: bool, packings: Any, stop: Any
) -> int:
    """The weighted sum over rings: rows of (rank in a, rank in the last file, file on rank 1,
    file on the last rank, weight, rivals). `plain` says that queens attack only as queens."""
    n = len(allowed)
    masks, files = np.empty(n, np.int64), np.empty(n + 2, np.int64)
    stack = np.zeros(n * LEVEL, np.uint32)
    total = 0
    for ring in rings:
        for file in range(n):
            masks[file] = allowed[file]
        for file, rank in ((0, ring[0]), (n - 1, ring[1]), (ring[2], 0), (ring[3], n - 1)):
            for other in range(n):
                masks[other] &= ~attacks[abs(other - file), rank]
        depth = 0
        for file in range(1, n - 1):
            if file != ring[2] and file != ring[3]:
                files[depth] = file
                depth += 1
        if plain and depth and not ring[5]:
            files[depth] = files[depth + 1] = files[depth - 1]  # looking past the end sees the end
            total += ring[4] * _in_batches(path, masks, files, depth, stack, packings, stop)
        else:
            total += ring[4] * _one_by_one(masks, allowed, attacks, ring[5], stop)
    return total


@kernel
def _in_batches(
    path: Any, masks: Any, files: Any, depth: int, stack: Any, packings: Any, stop: Any
) -> int:
    """Each level keeps an array of partial boards. A pass gives a batch of them their next queen,
    and packs both those with ranks left to try and the children that have a future, unbranched."""
    width = len(path)
    sizes = np.zeros(depth + 1, np.int64)
    stack[TAKEN] = stack[RISING] = stack[FALLING] = 0
    stack[OPEN] = masks[files[0]]
    sizes[0] = masks[files[0]] != 0
    if depth == 1:
        return sizes[0]
    total = level = top = 0  # `top` is the first level that still has boards
    while top < depth - 1 and not stop[0]:
        here, below = level * LEVEL, (level + 1) * LEVEL
        end = here + sizes[level]
        kept = start = max(here, end - BATCH)
        made = below + sizes[level + 1]
        store(stack, end + TAKEN, splat(path, -1))  # the lanes past the end have no children
        store(stack, end + OPEN, splat(path, 0))
        one, two, three = files[level + 1], files[level + 2], files[level + 3]
        step, mask = splat(path, one - files[level]), splat(path, masks[one])
        gap2, mask2 = splat(path, two - one), splat(path, masks[two])
        gap3, mask3 = splat(path, three - one), splat(path, masks[three])
        at = start
        while at < end:
            taken, untried = load(path, stack, at + TAKEN), load(path, stack, at + OPEN)
            rising, falling = load(path, stack, at + RISING), load(path, stack, at + FALLING)
            at += width
            queen = lowest(untried)
            untried = untried ^ queen
            keep = nonzero(untried)
            store(stack, kept + TAKEN, packed(taken, keep, packings))
            store(stack, kept + RISING, packed(rising, keep, packings))
            store(stack, kept + FALLING, packed(falling, keep, packings))
            store(stack, kept + OPEN, packed(untried, keep, packings))
            kept += ones(keep)

            taken = taken | queen
            rising, falling = (rising | queen) << step, (falling | queen) >> step
            untried = without(mask, taken | rising | falling)
            keep = nonzero(untried)
            keep &= nonzero(without(mask2, taken | rising << gap2 | falling >> gap2))
            keep &= nonzero(without(mask3, taken | rising << gap3 | falling >> gap3))
            store(stack, made + TAKEN, packed(taken, keep, packings))
            store(stack, made + RISING, packed(rising, keep, packings))
            store(stack, made + FALLING, packed(falling, keep, packings))
            store(stack, made + OPEN, packed(untried, keep, packings))
            made += ones(keep)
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
def _one_by_one(masks: Any, allowed: Any, attacks: Any, rivals: int, stop: Any) -> int:
    """Forward checking, for any table of attacks, and for boards that must be looked at."""
    n = len(masks)
    rows, board = np.empty((n + 1, n), np.int64), np.empty(n, np.int64)
    image = np.empty(n, np.int64)
    for file in range(n):
        rows[0, file] = masks[file]
    total = file = 0
    while file >= 0 and not stop[0]:
        untried = rows[file, file]
        if not untried:
            file -= 1
            continue
        rows[file, file] = untried & (untried - 1)
        rank = board[file] = first_bit(untried)
        if file == n - 1:
            total += _leads(board, image, allowed, rivals)
            continue
        alive = True
        for later in range(file + 1, n):
            left = rows[file + 1, later] = rows[file, later] & ~attacks[later - file, rank]
            alive &= left != 0
        file += alive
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
            x, y = (board[file], file) if symmetry & 4 else (file, board[file])
            x, y = (n - 1 - x if symmetry & 1 else x), (n - 1 - y if symmetry & 2 else y)
            image[x] = y
            fits &= allowed[x] >> y & 1 == 1
        file = 0
        while file < n - 1 and image[file] == board[file]:
            file += 1
        if fits and image[file] < board[file]:
            return False
    return True
