"""Counts magic squares of order 5 as pairs of partitions.

Choose the centre and the sets of the two diagonals, which leaves 16 values. Each outer row holds
one value of either diagonal, so a matching of the two sets fixes what its other three values add
up to. A partition is a choice of four such triples with no value in common. The same partitions
serve as columns, and a square is a partition for the rows and one for the columns in which every
row triple meets exactly the columns that it should. That test runs on bit sets, for 256 column
partitions at once. Each hit stands for 32 squares, and for their 32 complements. Under further
rules, one of them is written out, and sieve.py finds out which of its images keep them.
"""

from typing import Any

import numpy as np

from ..kernels import first_bit, inlined, kernel, reversed_bits
from .lanes import load, nonzero, splat, store, without
from .sieve import BATCH, Sieve, count_passing

LINE_SUM, CENTRE_CELL = 65, 12
VALUES, TRIPLE_SUMS = 26, 73  # the lengths of arrays by value, and by the sum of three values
EVERY_VALUE = (1 << VALUES) - 2
AS_A_SET = 3  # where a triple has its values as a mask, after the three themselves
OWN_IMAGES = 2**32 - 1  # as bits; those of the complement follow
BLOCK = (0,) * 8  # 256 bits; LLVM makes this fit whatever vectors the CPU has
BLOCK_BITS = 256
# Among k different numbers, an arithmetic progression has the most triples of one sum (Lindström):
# 28, 18, 10 and 5 for the 16, 13, 10 and 7 values left at each row. Their product is 25,200.
MOST_TRIPLES, MOST_PARTITIONS = 32, 25_600
MIDDLE = 4  # the slot of the middle row or column; slots 0 to 3 follow the falling diagonal's set
# By turn and slot: lines for the slots, such that slots s and s ^ turn are opposite. No turn is 0.
LINE_OF_SLOT = np.array([[0] * 5, [0, 4, 1, 3, 2], [0, 1, 4, 3, 2], [0, 1, 3, 4, 2]])


@kernel
def count_pairs(
    centre: int, sets: Any, first: int, step: int, cosets: Any, sieve: Sieve, images: int, stop: Any
) -> int:
    """The squares whose diagonals are sets[first::step] and any later set.

    `cosets[k]` holds four matchings, of which every two can serve as rows and columns.
    `images` are those of each hit that count, as bits.
    """
    triples = np.zeros((TRIPLE_SUMS, MOST_TRIPLES, 4), np.uint32)
    sizes = np.zeros(TRIPLE_SUMS, np.int64)
    # By sum and value: the triples that hold the value.
    holding = np.zeros((TRIPLE_SUMS, VALUES), np.uint32)
    partitions, found = np.zeros((4, MOST_PARTITIONS), np.uint32), np.zeros(4, np.int64)
    scratch = np.zeros((2, MOST_PARTITIONS), np.uint64)
    sums, diagonals = np.zeros((4, 4), np.int64), np.zeros((2, 4), np.int64)
    by_triple, by_value = np.zeros(4 * 32 * 8, np.uint32), np.zeros(5 * VALUES * 8, np.uint32)
    meets, words = np.zeros(4 * 32 * 8, np.uint32), np.zeros(8, np.uint32)
    apart = np.zeros((3, 32), np.uint64)
    values = np.zeros((sieve.rows, BATCH + BLOCK_BITS), np.int32)  # of the squares that wait
    total = batched = np.int64(0)  # for a plain 0, Numba would compile what takes it twice
    for one in range(first, len(sets), step):
        for two in range(one + 1, len(sets)):
            used = sets[one] | sets[two]
            if sets[one] & sets[two] or stop[0]:
                continue
            complement = VALUES - centre, reversed_bits(used, VALUES + 1)
            complement_may_fit = images != OWN_IMAGES and may_fit(sieve.open_values, *complement)
            if not (complement_may_fit or may_fit(sieve.open_values, centre, used)):
                continue
            _members(sets[one], diagonals[0])
            _members(sets[two], diagonals[1])
            _list_triples(EVERY_VALUE - used - (1 << centre), triples, sizes, holding)
            for matchings in cosets:
                for m in range(4):
                    for slot in range(4):
                        sums[m, slot] = (
                            LINE_SUM - diagonals[0, slot] - diagonals[1, matchings[m, slot]]
                        )
                    found[m] = _partition(
                        sums[m], triples, sizes, holding, apart, scratch, partitions[m]
                    )
                for columns in range(1, 4):
                    for start in range(0, found[columns], BLOCK_BITS):
                        block = partitions[columns, start : min(start + BLOCK_BITS, found[columns])]
                        _index(block, sums[columns], triples, sizes, by_triple, by_value)
                        for rows in range(columns):
                            # Row i meets the rising diagonal in column i ^ turn.
                            turn = rows ^ columns
                            _match(sums[rows], turn, triples, sizes, by_value, meets)
                            for row in partitions[rows, : found[rows]]:
                                hits = (
                                    load(BLOCK, meets, 8 * (row & 255))
                                    & load(BLOCK, meets, 8 * (row >> 8 & 255))
                                    & load(BLOCK, meets, 8 * (row >> 16 & 255))
                                    & load(BLOCK, meets, 8 * (row >> 24))
                                )
                                if not nonzero(hits):
                                    continue
                                store(words, 0, hits)
                                batched = _write_squares(
                                    row, rows, block, words, columns, sums, triples, diagonals,
                                    matchings, values, batched,
                                )  # fmt: skip
                                if batched >= BATCH:
                                    total += count_passing(sieve, values, batched, images)
                                    batched = 0
    return total + count_passing(sieve, values, batched, images)


@kernel
def _members(mask: int, values: Any) -> None:
    for index in range(len(values)):
        values[index] = first_bit(mask)
        mask &= mask - 1


@kernel
def may_fit(open_values: Any, centre: int, on_diagonals: int) -> bool:
    """Whether each cell has an open value in its kind of place, and each value a cell there."""
    at_the_centre, have_a_cell = 1 << centre, 0
    for cell in range(25):
        row, column = divmod(cell, 5)
        there = EVERY_VALUE - at_the_centre - on_diagonals
        if row == column or row + column == 4:
            there = at_the_centre if cell == CENTRE_CELL else on_diagonals
        if not open_values[cell] & there:
            return False
        have_a_cell |= open_values[cell] & there
    return have_a_cell == EVERY_VALUE


@kernel
def _list_triples(free: int, triples: Any, sizes: Any, holding: Any) -> None:
    values = np.empty(16, np.int64)
    _members(free, values)
    sizes[:] = 0
    holding[:] = 0
    for i in range(14):
        for j in range(i + 1, 15):
            for k in range(j + 1, 16):
                a, b, c = values[i], values[j], values[k]
                total = a + b + c
                index = sizes[total]
                sizes[total] += 1
                triples[total, index, 0], triples[total, index, 1] = a, b
                triples[total, index, 2] = c
                triples[total, index, AS_A_SET] = 1 << a | 1 << b | 1 << c
                holding[total, a] |= 1 << index
                holding[total, b] |= 1 << index
                holding[total, c] |= 1 << index


@kernel
def _partition(
    sums: Any, triples: Any, sizes: Any, holding: Any, apart: Any, scratch: Any, out: Any
) -> int:
    """Writes each partition as four bytes, 32 * slot + triple, and returns their number.

    The loops append without branching: what is written is kept only if the end moves past it.
    """
    u = np.uint64
    s0, s1, s2, s3 = sums[0], sums[1], sums[2], sums[3]
    every = (1 << sizes[s2]) - 1 | (1 << sizes[s3]) - 1 << 32
    for slot in range(3):  # the triples of slots 2 and 3 that share no value with this one
        for t in range(sizes[sums[slot]]):
            shared = 0
            for v in range(3):
                value = triples[sums[slot], t, v]
                shared |= np.int64(holding[s2, value]) | np.int64(holding[s3, value]) << 32
            apart[slot, t] = every & ~shared
    pairs = 0
    for t0 in range(sizes[s0]):
        a, b, c = triples[s0, t0, 0], triples[s0, t0, 1], triples[s0, t0, 2]
        seconds = (1 << sizes[s1]) - 1 & ~np.int64(holding[s1, a] | holding[s1, b] | holding[s1, c])
        while seconds:
            t1 = first_bit(seconds)
            seconds &= seconds - 1
            both = apart[0, t0] & apart[1, u(t1)]
            scratch[0, u(pairs)], scratch[0, u(pairs + 1)] = both, t0 | t1 << 8
            pairs += 2 if min(both >> u(32), both << u(32)) else 0  # both halves have a triple
    trios = 0
    while pairs:
        kept = 0
        for at in range(0, pairs, 2):
            both, chosen = scratch[0, u(at)], scratch[0, u(at + 1)]
            t2 = u(first_bit(both))
            lasts = (both & apart[2, t2]) >> u(32)
            scratch[1, u(trios)] = lasts | (chosen | t2 << u(16)) << u(32)
            trios += 1 if lasts else 0
            both &= both - u(1)
            scratch[0, u(kept)], scratch[0, u(kept + 1)] = both, chosen
            kept += 2 if both << u(32) else 0
        pairs = kept
    count = 0
    while trios:
        kept = 0
        for at in range(trios):
            trio = scratch[1, u(at)]
            out[u(count + at)] = trio >> u(32) | u(first_bit(trio) << 24 | 0x60402000)
            trio &= trio - u(1)
            scratch[1, u(kept)] = trio
            kept += 1 if trio << u(32) else 0
        count += trios
        trios = kept
    return count


@kernel
def _index(block: Any, sums: Any, triples: Any, sizes: Any, by_triple: Any, by_value: Any) -> None:
    """For each slot and value, the set of the block's partitions that have the value there."""
    u = np.uint64
    by_triple[:] = 0
    by_value[:] = 0
    for index in range(len(block)):
        for slot in range(4):
            by_triple[u(8 * (block[index] >> 8 * slot & 255) + (index >> 5))] |= 1 << (index & 31)
    everywhere = splat(BLOCK, 0)
    for slot in range(4):
        for t in range(sizes[sums[slot]]):
            having = load(BLOCK, by_triple, 8 * (32 * slot + t))
            everywhere = everywhere | having
            for v in range(3):
                at = 8 * (VALUES * slot + triples[sums[slot], t, v])
                store(by_value, at, load(BLOCK, by_value, at) | having)
    for value in range(VALUES):
        middle = everywhere
        for slot in range(4):
            middle = without(middle, load(BLOCK, by_value, 8 * (VALUES * slot + value)))
        store(by_value, 8 * (VALUES * MIDDLE + value), middle)


@kernel
def _match(sums: Any, turn: int, triples: Any, sizes: Any, by_value: Any, meets: Any) -> None:
    """For each row triple, the column partitions in which it meets its three open columns."""
    for slot in range(4):
        other = slot ^ (2 if turn == 1 else 1)
        for t in range(sizes[sums[slot]]):
            a, b, c = (
                triples[sums[slot], t, 0],
                triples[sums[slot], t, 1],
                triples[sums[slot], t, 2],
            )
            fitting = splat(BLOCK, -1)
            for column in (other, other ^ turn, MIDDLE):
                fitting = fitting & (
                    load(BLOCK, by_value, 8 * (VALUES * column + a))
                    | load(BLOCK, by_value, 8 * (VALUES * column + b))
                    | load(BLOCK, by_value, 8 * (VALUES * column + c))
                )
            store(meets, 8 * (32 * slot + t), fitting)


@kernel
def _write_squares(
    row: int, rows: int, block: Any, hits: Any, columns: int, sums: Any, triples: Any,
    diagonals: Any, matchings: Any, values: Any, batched: int,
) -> int:  # fmt: skip
    """Adds a square to the batch for each of the block's hits, and returns the batch's new size.

    `row` is the partition of the rows. `rows` and `columns` say which matching each has.
    """
    lines = LINE_OF_SLOT[rows ^ columns]
    across = _sets_of_lines(row, sums[rows], triples, diagonals, matchings[rows])
    for word in range(len(hits)):
        bits = np.int64(hits[word])
        while bits:
            column = block[32 * word + first_bit(bits)]
            bits &= bits - 1
            down = _sets_of_lines(column, sums[columns], triples, diagonals, matchings[columns])
            for r in range(5):
                for c in range(5):
                    values[5 * lines[r] + lines[c], batched] = first_bit(across[r] & down[c])
            batched += 1
    return batched


@inlined
def _sets_of_lines(partition: int, sums: Any, triples: Any, diagonals: Any, matching: Any) -> Any:
    """By slot, the values of each row or of each column."""

    def line(slot: int) -> int:
        triple = triples[sums[slot], partition >> 8 * slot & 31, AS_A_SET]
        return triple | 1 << diagonals[0, slot] | 1 << diagonals[1, matching[slot]]

    a, b, c, d = line(0), line(1), line(2), line(3)
    return a, b, c, d, EVERY_VALUE - a - b - c - d
