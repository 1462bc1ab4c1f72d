import re

import numpy as np
import pytest
from magicqueens.compare import check
from magicqueens.models import BadInput, holds, magic_square, n_queens, require, rule
from magicqueens.solvers import count, solve
from support import DURER, FIRST_EIGHT, brute_queens


def messages(puzzle, board):
    return [fault.message for fault in check(puzzle, board).boards[0].violations]


def with_plain_half(plain):
    @rule
    def mine(model, q):
        pass

    return mine.check(plain)


def test_faults_are_told_in_the_puzzles_terms():
    assert messages("queens", "a1 b5 c8 d6 e3 f7 g4 h2") == ["c8 attacks g4", "d6 attacks h2"]
    assert messages("magic", [[8, 1, 6], [3, 5, 7], [4, 9, 9]]) == [
        "9 is used 2 times",
        "row 3 sums to 22, not 15",
        "column 3 sums to 22, not 15",
        "the falling diagonal sums to 22, not 15",
    ]


def test_sums_do_not_wrap_at_64_bits():
    square = np.array(DURER, dtype=object) + 2**62
    puzzle = magic_square(4, values=square.flat)
    assert messages(puzzle, square) == []
    square[0, 0] += 2**64
    assert f"row 1 sums to {34 + 2**65}, not {34 + 2**64}" in messages(puzzle, square)


@pytest.mark.parametrize(
    ("plain", "said"),
    [
        (lambda board: None, "returns nothing"),
        (lambda board: "too high", "returns 'too high'"),
        (lambda board: [], "returns []"),
        (lambda board: 1, "returns 1"),
        (lambda board: (False for _ in board), "yields False"),
    ],
)
def test_a_plain_half_must_give_a_verdict(plain, said):
    with pytest.raises(BadInput, match=re.escape(said)):
        check(n_queens(8, with_plain_half(plain)), FIRST_EIGHT)


def test_a_generator_that_returns_false_is_a_fault():
    def plain(board):
        if board[0] == 0:
            return False
        yield "unreached"

    assert messages(n_queens(8, with_plain_half(plain)), FIRST_EIGHT) == ["does not hold"]


def test_a_rule_without_a_plain_half_is_checked_in_cpsat():
    @rule
    def off_the_corner(model, q):
        """No queen on a1."""
        model.add(q[0] != 0)

    assert messages(n_queens(8, off_the_corner), FIRST_EIGHT) == ["does not hold: No queen on a1."]
    assert messages(n_queens(8, off_the_corner), FIRST_EIGHT[::-1]) == []


@pytest.mark.parametrize(
    ("half", "said"),
    [
        (lambda model, q: q[0] == 1, "pass it to model.add"),
        (lambda model, q: model.maximize(q[0]), "objective"),
        (lambda model, q: model.add(q[99] == 0), r"test_rules.py, line \d+: IndexError"),
        (lambda model, q: model.add(2**61 * q[0] + 2**61 * q[1] > 0), "too large"),
    ],
)
def test_a_mistaken_cpsat_half_is_bad_input(half, said):
    with pytest.raises(BadInput, match=said):
        count(n_queens(8, rule(half)))


def test_the_conveniences_agree_with_brute_force():
    def apart(distance):
        @rule
        def far(model, q):
            require(model, q[:2], lambda a, b: abs(a - b) >= distance)
            model.add_bool_or(holds(model, queen, 0) for queen in q[:4])

        return far

    expected = [q for q in brute_queens(8) if abs(q[0] - q[1]) >= 4 and 0 in q[:4]]
    assert solve(n_queens(8, apart(4)), all=True).solutions == expected


def test_a_free_line_sum_reaches_both_halves():
    @rule
    def sum_is_18(model, x, puzzle):
        model.add(puzzle.line_sum == 18)

    sum_is_18.check(lambda board, puzzle: puzzle.line_sum == 18)
    free = solve(magic_square(3, sum_is_18, values=range(1, 13)), all=True)
    fixed = solve(magic_square(3, values=range(1, 13), line_sum=18), all=True)
    assert free.solutions == fixed.solutions
    assert len(free.solutions) == 24
    assert free.notes == []


def test_a_users_namesake_is_not_taken_for_a_base_rule():
    @rule
    def diagonals(model, q):
        pass

    assert count(n_queens(5, diagonals, without="diagonals")).count == 120


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: n_queens(0), "at least 1"),
        (lambda: n_queens(2.5), "whole number"),
        (lambda: magic_square(10**8), "limit"),
        (lambda: magic_square(4, "pandiagonl"), "Did you mean pandiagonal"),
        (lambda: magic_square(4, "knights"), "is for queens"),
        (lambda: n_queens(8, without="knights"), "ranks, diagonals"),
        (lambda: n_queens(8, given="j1"), "j1 is off the 8×8 board"),
        (lambda: magic_square(3, values=[1, 2]), "at least 9 values"),
        (lambda: magic_square(3, values=9), "must be whole numbers"),
        (lambda: magic_square(3, given={(0, 0): 10}), "not one of the values"),
        (lambda: solve(magic_square(3, values=range(2**62, 2**62 + 9))), "too large for CP-SAT"),
        (lambda: solve(magic_square(12, "multiplicative")), "too large for CP-SAT"),
    ],
)
def test_bad_puzzles_are_refused_with_the_cause(make, said):
    with pytest.raises(BadInput, match=said):
        make()
