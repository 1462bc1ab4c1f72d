"""Queens by systematic trial, and the filter for fundamental solutions."""

from collections.abc import Iterable, Iterator

from . import Tick, Watch, never_stop

Ranks = tuple[int, ...]


def backtracking(n: int, tick: Tick = never_stop, watch: Watch = None) -> Iterator[Ranks]:
    """Every board, file by file, trying the ranks in ascending order."""
    placed: list[int] = []
    rank = 0
    while placed or rank < n:
        file = len(placed)
        if rank == n or file == n:
            tick()
            rank = placed.pop()
            if watch:
                watch("retreat", file - 1, rank)
            rank += 1
            continue
        for other_file, other_rank in enumerate(placed):
            if rank == other_rank or (rank - other_rank) ** 2 == (file - other_file) ** 2:
                if watch:
                    watch("attacked", file, rank, other_file, other_rank)
                rank += 1
                break
        else:
            placed.append(rank)
            if watch:
                watch("solved" if len(placed) == n else "place", file, rank)
            if len(placed) == n:
                yield tuple(placed)
            rank = 0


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
