"""The rules of magic squares stated a second time, in plain Python, for a finished square."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import TypeAlias

from ..layout import place
from ..rules import Fault, Faults
from ..terms import Numbers, Parameters, Square

Lines: TypeAlias = Mapping[str, Sequence[int]]  # their flat cells, by the names in messages


def distinct(board: Numbers, puzzle: Parameters) -> Faults:
    if len(set(board.flat)) == board.size:
        return
    cells_with: dict[int, list[int]] = defaultdict(list)
    for cell, value in enumerate(board.flat):
        cells_with[value].append(cell)
    for value, cells in cells_with.items():
        if len(cells) > 1 and len(cells) > puzzle.values.count(value):
            yield Fault(f"{value} is used {len(cells)} times", cells)


def rows(board: Numbers, puzzle: Parameters) -> Faults:
    return _wrong_sums(board, rows_of(len(board)), puzzle.line_sum)


def columns(board: Numbers, puzzle: Parameters) -> Faults:
    return _wrong_sums(board, columns_of(len(board)), puzzle.line_sum)


def diagonals(board: Numbers, puzzle: Parameters) -> Faults:
    return _wrong_sums(board, diagonals_of(len(board)), puzzle.line_sum)


def pandiagonal(board: Numbers, puzzle: Parameters) -> Faults:
    n, lines = len(board), {}
    for start, (way, step) in product(range(n), [("right", 1), ("left", -1)]):
        name = f"the diagonal down to the {way} from {place(0, start)}"
        lines[name] = [row * n + (start + step * row) % n for row in range(n)]
    return _wrong_sums(board, lines, puzzle.line_sum)


def associative(board: Numbers, puzzle: Parameters) -> Faults:
    last = len(board) - 1
    return _not_complementary(board, puzzle, lambda row, column: (last - row, last - column))


def most_perfect(board: Numbers, puzzle: Parameters) -> Faults:
    n = len(board)
    if n % 2:
        yield Fault(f"order {n} is odd, so no cells are n/2 apart")
        return
    blocks = {}
    for top, left in product(range(n), repeat=2):
        corners = product((top, (top + 1) % n), (left, (left + 1) % n))
        blocks[f"the 2×2 block at {place(top, left)}"] = [r * n + c for r, c in corners]
    yield from _wrong_sums(board, blocks, board[:2, :2].sum())
    half = n // 2
    yield from _not_complementary(board, puzzle, lambda r, c: ((r + half) % n, (c + half) % n))


def concentric(board: Numbers) -> Faults:
    n = len(board)
    for peeled in range(1, (n - 1) // 2):
        order, inside = n - 2 * peeled, range(peeled, n - peeled)
        inner_cells = [row * n + column for row, column in product(inside, repeat=2)]
        lines = {
            f"in the inner square of order {order}, {name}": [inner_cells[cell] for cell in line]
            for name, line in lines_of(order).items()
        }
        yield from _wrong_sums(board, lines, board[peeled, peeled:-peeled].sum())


def bimagic(board: Numbers) -> Faults:
    return _unequal(board, "sum of squares", lambda line: sum(value**2 for value in line))


def multiplicative(board: Numbers) -> Faults:
    return _unequal(board, "product", prod)


@lru_cache(maxsize=16)
def rows_of(n: int) -> Lines:
    return {f"row {row + 1}": range(row * n, row * n + n) for row in range(n)}


@lru_cache(maxsize=16)
def columns_of(n: int) -> Lines:
    return {f"column {column + 1}": range(column, n * n, n) for column in range(n)}


@lru_cache(maxsize=16)
def diagonals_of(n: int) -> Lines:
    return {
        "the falling diagonal": [row * n + row for row in range(n)],
        "the rising diagonal": [row * n + n - 1 - row for row in range(n)],
    }


def lines_of(n: int) -> Lines:
    return {**rows_of(n), **columns_of(n), **diagonals_of(n)}


def _wrong_sums(board: Numbers, lines: Lines, wanted: int) -> Faults:
    value_at = board.ravel().tolist().__getitem__
    for name, cells in lines.items():
        if (total := sum(map(value_at, cells))) != wanted:
            yield Fault(f"{name} sums to {total}, not {wanted}", cells)


def _unequal(board: Numbers, what: str, measure: Callable[[list[int]], int]) -> Faults:
    wanted = measure(board[0].tolist())
    for name, cells in lines_of(len(board)).items():
        if (found := measure(board.take(cells).tolist())) != wanted:
            yield Fault(f"{name} has the {what} {found}, where row 1 has {wanted}", cells)


def _not_complementary(
    board: Numbers, puzzle: Parameters, partner: Callable[[int, int], Square]
) -> Faults:
    n = len(board)
    wanted, rest = divmod(2 * puzzle.line_sum, n)
    share = f"2/{n} of {puzzle.line_sum}" if rest else wanted
    for row, column in product(range(n), repeat=2):
        here, there = (row, column), partner(row, column)
        total = board[here] + board[there]
        if here <= there and n * total != 2 * puzzle.line_sum:
            said = f"{place(*here)} and {place(*there)} add up to {total}, not {share}"
            yield Fault(said, [r * n + c for r, c in (here, there)])
