"""Counts queens on the dark and on the light squares apart. colours.py says why that works.

A quarter is the squares whose file and rank have given parities, and a placement is some queens on
a quarter that do not attack each other. Lines are numbered within their parity, so line i of parity
p is line 2 * i + p of the board. A set of lines is a mask.

The two quarters of one colour share only diagonals. The placements on the even files are indexed
as bit sets, and each placement on the odd files is held against 1,024 of them at once.
"""

from typing import Any, NamedTuple

import numpy as np

from ..kernels import first_bit, kernel, ones
from .lanes import bit_counts, load, splat, store

EVEN, ODD = np.arange(2)  # for plain constants, Numba would compile a kernel once each
LEFT_OUT = -1
MOST_TIES = 8
MOST_LINES = 12  # of one parity
# The lines that a placement takes are the bits of one number: its ranks, and then its diagonals.
RANKS = (1 << MOST_LINES) - 1  # a mask
RISING, FALLING = 2 * MOST_LINES, 3 * MOST_LINES  # the bits of the diagonals through the corner
RANK_BITS, RANK_MASK = 4, 15  # a placement itself has so many bits for the rank of each queen
WORDS, WORD_BITS = 32, 32  # of a block of the index
BLOCK = (0,) * WORDS  # LLVM makes this fit whatever vectors the CPU has


class Placements(NamedTuple):
    """They are sorted into groups, each of which has one set of ranks."""

    files: Any  # by queen
    ranks: Any  # by placement
    starts: Any  # by group, and then the end of the last


class Index(NamedTuple):
    """A bit for each placement. The bits of one word are of one group."""

    present: Any  # by block and word
    safe: Any  # by block, square of the other quarter and word: those that do not attack the square
    group_of: Any  # by block and word
    groups: int


@kernel
def count_by_ties(n: int, even_files: int, ties: Any, stop: Any) -> Any:
    """The boards whose dark queens take these even files, by their number of ties.

    `ties[parity, lines]` is what it adds to a board's ties if its dark queens take these files, or
    these ranks. LEFT_OUT means that such a board is not counted.
    """
    evens, odds = (n + 1) // 2, n // 2
    all_even, all_odd = (1 << evens) - 1, (1 << odds) - 1
    on_even = ones(even_files)
    on_odd = odds - (evens - on_even)  # the other even files take odd ranks, and leave so many
    even_sets, dark_even, light_even = _groups(ties[EVEN], evens, on_even)
    odd_sets, dark_odd, light_odd = _groups(ties[ODD], odds, on_odd)
    dark_index = _index(_place(even_files, evens, dark_even), EVEN)
    light_index = _index(_place(all_even ^ even_files, odds, light_odd), ODD)
    totals = np.zeros(MOST_TIES + 1, np.int64)
    for odd_files in odd_sets:
        if stop[0]:
            break
        dark = _join(_place(odd_files, odds, dark_odd), dark_index)
        light = _join(_place(all_odd ^ odd_files, evens, light_even), light_index)
        of_files = ties[EVEN, even_files] + ties[ODD, odd_files]
        for even, even_ranks in enumerate(even_sets):
            for odd, odd_ranks in enumerate(odd_sets):
                tied = of_files + ties[EVEN, even_ranks] + ties[ODD, odd_ranks]
                totals[tied] += dark[odd, even] * light[even, odd]
    return totals


@kernel
def _groups(ties: Any, lines: int, queens: int) -> Any:
    """The sets of lines that so many dark queens may take. Then, for any set of ranks, its place
    among those if dark queens take it, and if light queens do. The other sets come last."""
    sets = [each for each in range(1 << lines) if ones(each) == queens and ties[each] != LEFT_OUT]
    if_dark, if_light = np.full(1 << lines, len(sets)), np.full(1 << lines, len(sets))
    for group, each in enumerate(sets):
        if_dark[each] = if_light[(1 << lines) - 1 - each] = group
    return sets, (if_dark, len(sets)), (if_light, len(sets))


@kernel
def _place(file_set: int, ranks: int, grouping: Any) -> Placements:
    """Every placement with a queen on each of these files, unless its ranks are left out."""
    u = np.uint64  # spares the test for a negative index
    files = np.zeros(ones(file_set), np.int64)
    placed, taken, size = np.zeros(1, np.int64), np.zeros(1, np.int64), 1
    for queen in range(len(files)):
        file = files[queen] = first_bit(file_set)
        file_set &= file_set - 1
        before, taken_before = placed[:size], taken[:size]
        placed, taken = np.empty(size * ranks + 1, np.int64), np.empty(size * ranks + 1, np.int64)
        size = 0
        for rank in range(ranks):
            needed = (1 | 1 << RISING - file | 1 << FALLING + file) << rank
            for at in range(len(before)):  # what is written is kept only if the end moves past it
                placed[u(size)] = before[at] | rank << RANK_BITS * queen
                taken[u(size)] = taken_before[at] | needed
                size += taken_before[at] & needed == 0

    group_of, groups = grouping
    starts, in_order = np.zeros(groups + 1, np.int64), np.empty(size, np.int64)
    for at in range(size):
        starts[u(group_of[u(taken[at] & RANKS)])] += 1
    for group in range(groups):
        starts[group + 1] += starts[group]
    for at in range(size):  # each group is filled from its end
        group = u(group_of[u(taken[at] & RANKS)])
        starts[group] -= 1
        in_order[u(starts[group])] = placed[at]
    return Placements(files, in_order, starts)


@kernel
def _index(placements: Placements, rank_parity: int) -> Index:
    """Of placements on the even files. Diagonals are numbered as the other quarter sees them."""
    files, placed, starts = placements
    groups, words = len(starts) - 1, 0
    for group in range(groups):
        words += (starts[group + 1] - starts[group] + WORD_BITS - 1) // WORD_BITS
    blocks = (words + WORDS - 1) // WORDS
    present, group_of = np.zeros((blocks, WORDS), np.uint32), np.zeros((blocks, WORDS), np.uint32)
    safe = np.zeros((blocks, MOST_LINES * MOST_LINES, WORDS), np.uint32)
    filled = 0
    for group in range(groups):
        for first in range(starts[group], starts[group + 1], WORD_BITS):
            members = min(WORD_BITS, starts[group + 1] - first)
            rising, falling = np.zeros(3 * MOST_LINES, np.int64), np.zeros(3 * MOST_LINES, np.int64)
            for bit in range(members):
                for queen, file in enumerate(files):
                    rank = placed[first + bit] >> RANK_BITS * queen & RANK_MASK
                    rising[MOST_LINES + rank + rank_parity - file] |= 1 << bit
                    falling[rank + rank_parity + file] |= 1 << bit
            block, word = divmod(filled, WORDS)
            present[block, word], group_of[block, word] = (1 << members) - 1, group
            for square in range(MOST_LINES * MOST_LINES):
                file, rank = divmod(square, MOST_LINES)
                attacking = rising[MOST_LINES + rank - file] | falling[rank + file + 1]
                safe[block, square, word] = ~attacking
            filled += 1
    return Index(present, safe, group_of, groups)


@kernel
def _join(placements: Placements, index: Index) -> Any:
    """By a group of the placements and a group of the index, the pairs that go together."""
    u = np.uint64
    files, placed, starts = placements
    pairs, counts = np.zeros((len(starts) - 1, index.groups), np.int64), np.empty(WORDS, np.uint32)
    for block, safe in enumerate(index.safe):
        present, group_of = load(BLOCK, index.present, block * WORDS), index.group_of[block]
        for group in range(len(pairs)):
            found = splat(BLOCK, 0)
            for at in range(starts[group], starts[group + 1]):
                ranks, fitting = placed[u(at)], present
                for queen in range(len(files)):
                    square = files[queen] * MOST_LINES + (ranks & RANK_MASK)
                    fitting = fitting & load(BLOCK, safe, square * WORDS)
                    ranks >>= RANK_BITS
                found = found + bit_counts(fitting)
            store(counts, 0, found)
            for word in range(WORDS):
                pairs[group, group_of[word]] += counts[word]
    return pairs


@kernel
def count_turning(n: int, stop: Any) -> int:
    """The boards that a half turn leaves as they are. One that a quarter turn does counts thrice.

    The queens of the left half are placed. Each also takes the lines of its opposite, so a line is
    known by its distance from the centre. No queen is on a line through the centre, unless on it.
    """
    half = n // 2
    board = np.full(n, half)
    taken = np.ones((half + 1, 3), np.int64)  # by file: the ranks, and both kinds of diagonal
    board[0], file, total = -1, 0, 0
    while file >= 0 and not stop[0]:
        rank = board[file] = board[file] + 1
        if rank == n:
            file -= 1
            continue
        lines = abs(2 * rank + 1 - n), abs(rank - file), abs(rank + file + 1 - n)
        clashes = 0
        for kind, line in enumerate(lines):
            clashes |= taken[file, kind] & 1 << line
            taken[file + 1, kind] = taken[file, kind] | 1 << line
        if clashes:
            continue
        board[n - 1 - file] = n - 1 - rank
        if file < half - 1:
            file += 1
            board[file] = -1
            continue
        matching = 0
        for each in range(n):
            matching += board[board[each]] == n - 1 - each
        total += 3 if matching == n else 1
    return total
