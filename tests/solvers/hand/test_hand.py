"""The hand algorithms, against their write-ups and brute force."""

import pytest
from magicqueens.models import magic_square, n_queens
from magicqueens.solvers import solve
from support import FIRST_EIGHT, brute_queens, is_magic, queens_images


def square(name, n):
    return solve(magic_square(n), solver=name).solutions[0]


def test_the_odd_constructions_give_the_squares_of_the_write_ups():
    assert square("siamese", 5) == [
        [17, 24, 1, 8, 15], [23, 5, 7, 14, 16], [4, 6, 13, 20, 22],
        [10, 12, 19, 21, 3], [11, 18, 25, 2, 9],
    ]  # fmt: skip
    assert square("bachet", 5) == [
        [3, 20, 7, 24, 11], [16, 8, 25, 12, 4], [9, 21, 13, 5, 17],
        [22, 14, 1, 18, 10], [15, 2, 19, 6, 23],
    ]  # fmt: skip


def test_every_order_but_two_has_a_construction():
    for n in [1, *range(3, 40), 101, 102]:
        names = ["siamese", "bachet"] if n % 2 else ["singly-even" if n % 4 else "doubly-even"]
        assert all(is_magic(square(name, n)) for name in names), n


@pytest.mark.parametrize("name", ["formula", "min-conflicts"])
def test_every_size_but_two_and_three_has_a_direct_board(name):
    for n in [1, *range(4, 70), 1001]:
        (q,) = solve(n_queens(n), solver=name).solutions
        assert sorted(q) == list(range(n))
        assert all(len({rank + slope * f for f, rank in enumerate(q)}) == n for slope in (1, -1))


def test_min_conflicts_follows_its_seed():
    one, same, other = (solve(n_queens(30), solver="min-conflicts", seed=s) for s in (1, 1, 2))
    assert one.solutions == same.solutions != other.solutions


def test_backtracking_goes_in_ascending_order_and_keeps_the_first_of_each_class():
    boards = brute_queens(8)
    assert solve(n_queens(8), all=True, solver="backtracking").solutions == boards
    firsts = solve(n_queens(8), fundamental=True, solver="backtracking").solutions
    assert firsts == [board for board in boards if board == min(queens_images(board))]
    assert firsts[0] == FIRST_EIGHT
