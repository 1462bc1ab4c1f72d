"""Queens by hand: systematic trial with its filter for fundamental solutions, and two direct ways.

The formula and min-conflicts each give one board, for every n but 2 and 3.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np

from . import Tick, Watch

Ranks = tuple[int, ...]
Square = tuple[int, int]  # (file, rank)


def backtracking(
    n: int,
    tick: Tick,
    watch: Watch = None,
    given: Sequence[Square] = (),
    blocked: Collection[Square] = (),
    regions: Sequence[Sequence[Square]] = (),
) -> Iterator[Ranks]:
    """Every board, file by file, trying the ranks in ascending order.

    The given queens are placed first. No queen goes on a blocked square, or into a region that has
    one already.
    """
    trials = _trials(n, given)
    region_of = {square: region for region, squares in enumerate(regions) for square in squares}
    queens: list[Square] = []
    untried = [iter(trials[0][1])]
    while untried:
        file, rank = trials[len(queens)][0], next(untried[-1], None)
        if rank is None:
            tick()
            untried.pop()
            left = queens.pop() if queens else None
            if watch:
                watch("exhausted", file, left)
            continue
        here = file, rank
        if blocked and here in blocked:
            if watch:
                watch("blocked", here)
            continue
        for other in queens:
            if rank == other[1] or (rank - other[1]) ** 2 == (file - other[0]) ** 2:
                if watch:
                    watch("attacked", here, other)
                break
            if regions and region_of[here] == region_of[other]:
                if watch:
                    watch("same region", here, other)
                break
        else:
            if watch:
                watch("place", here)
            if len(queens) + 1 == n:
                yield tuple(rank for _, rank in sorted([*queens, here]))
            else:
                queens.append(here)
                untried.append(iter(trials[len(queens)][1]))


def _trials(n: int, given: Sequence[Square]) -> list[tuple[int, Sequence[int]]]:
    """The files in the order of the search, each with the ranks to try."""
    ranks: dict[int, Sequence[int]] = {}
    for file, rank in sorted(given):
        ranks[file] = [rank] if rank in ranks.get(file, range(n)) else []
    return [*ranks.items(), *((file, range(n)) for file in range(n) if file not in ranks)]


def first_of_each_class(boards: Iterable[Ranks]) -> Iterator[Ranks]:
    """Take each board as an original, and strike out every later board that is an image of it."""
    struck: set[Ranks] = set()
    for board in boards:
        if board in struck:
            continue
        yield board
        last = len(board) - 1
        queens = list(enumerate(board))
        for _ in range(4):
            queens = sorted((rank, last - file) for file, rank in queens)
            image = tuple(rank for _, rank in queens)
            struck.update((image, image[::-1]))


def formula(n: int) -> list[int]:
    """The even ranks and then the odd ones, mended where n is 2 or 3 past a multiple of 6."""
    evens, odds = list(range(2, n + 1, 2)), list(range(1, n + 1, 2))
    if n % 6 == 2:
        odds = [3, 1, *odds[3:], 5]
    elif n % 6 == 3:
        evens, odds = [*evens[1:], 2], [*odds[2:], 1, 3]
    return [rank - 1 for rank in evens + odds]


def min_conflicts(n: int, seed: int, tick: Tick, watch: Watch = None) -> list[int]:
    """Move an attacked queen to the least attacked rank of its file; start afresh when stuck."""
    random, files = np.random.default_rng(seed), np.arange(n)
    ranks = np.zeros(n, int)
    on_rank, on_rising, on_falling = (np.zeros(lines, int) for lines in (n, 2 * n, 2 * n))

    def tally(file: int, change: int) -> None:
        on_rank[ranks[file]] += change
        on_rising[ranks[file] - file + n] += change
        on_falling[ranks[file] + file] += change

    def place(file: int) -> None:
        tick()
        attacks = on_rank + on_rising[n - file : 2 * n - file] + on_falling[file : file + n]
        ranks[file] = random.choice(np.flatnonzero(attacks == attacks.min()))
        tally(file, +1)
        if watch:
            watch("place", file, int(ranks[file]))

    while True:
        on_rank[:] = on_rising[:] = on_falling[:] = 0
        if watch:
            watch("start")
        for file in range(n):
            place(file)
        for _ in range(100 + 2 * n):
            sharing = on_rank[ranks] + on_rising[ranks - files + n] + on_falling[ranks + files]
            attacked = np.flatnonzero(sharing > 3)  # each queen is on her own three lines
            if not attacked.size:
                return ranks.tolist()
            file = int(random.choice(attacked))
            if watch:
                watch("pick", file)
            tally(file, -1)
            place(file)
