import itertools
import random
import re
from functools import partial
from itertools import pairwise, permutations
from types import SimpleNamespace

import numpy as np
import pytest
from magicqueens.compare import check, cross_check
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


ROWS = [(1, 3), (2, 0), (2, 5)]
ON_THE_ARRAY = {
    "element": (lambda m, q: m.add_element(q[0], q, 3), lambda q: q[q[0]] == 3),
    "flat": (lambda m, q: m.add_element(q.flat[0], q.flat, 3), lambda q: q[q[0]] == 3),
    "inverse": (lambda m, q: m.add_inverse(q, q), lambda q: all(q[q[i]] == i for i in q)),
    "allowed": (lambda m, q: m.add_allowed_assignments(q[:2], ROWS), lambda q: tuple(q[:2]) in ROWS),
    "forbidden": (lambda m, q: m.add_forbidden_assignments(q[:2], ROWS), lambda q: tuple(q[:2]) not in ROWS),
    "joined": (lambda m, q: m.add_allowed_assignments(np.concatenate([q[:1], q[-1:]]), ROWS), lambda q: (q[0], q[-1]) in ROWS),
    "shifted": (lambda m, q: m.add_element(q[1], np.roll(q + 1, 1), 3), lambda q: q[q[1] - 1] == 2),
    "sums": (lambda m, q: m.add(q[:3].sum() + np.sum(q[3:5]) + q @ np.arange(7) < 78), lambda q: sum(q[:5]) + np.dot(q, range(7)) < 78),
    "automaton": (lambda m, q: m.add_automaton(q[:2], 0, [2], [(0, 1, 1), (1, 3, 2)]), lambda q: q[:2] == [1, 3]),
}  # fmt: skip


@pytest.mark.parametrize("name", ON_THE_ARRAY)
def test_or_tools_takes_the_array_where_it_takes_a_list(name):
    posted, plain = ON_THE_ARRAY[name]
    expected = [q for q in map(list, permutations(range(7))) if q[-2] == 4 and plain(q)]
    puzzle = n_queens(7, rule(posted), without="diagonals", given=[(5, 4)])
    assert solve(puzzle, all=True).solutions == expected != []


def rules_over_an_iterator():
    """Each says that neighbouring queens are at least three ranks apart."""

    def apart(model, q, a, b):
        model.add_forbidden_assignments([q[a] - q[b]], [[gap] for gap in range(-2, 3)])

    def with_pairs(pairs, model, q):
        for a, b in pairs:
            apart(model, q, a, b)

    enclosed, nested, of_a_helper = pairwise(range(7)), [pairwise(range(7))], pairwise(range(7))
    hidden = SimpleNamespace(pairs=pairwise(range(7)), files=iter(range(3)))

    def helper(model, q):
        with_pairs(of_a_helper, model, q)

    return [
        lambda model, q: with_pairs(enclosed, model, q),
        lambda model, q: with_pairs(nested[0], model, q),
        lambda model, q: helper(model, q),
        partial(with_pairs, pairwise(range(7))),
        partial(with_pairs, iter([])),  # as an earlier call has left it
        lambda model, q: with_pairs(hidden.pairs, model, q),
        lambda model, q: model.add_bool_or([holds(model, q[file], 0) for file in hidden.files]),
    ]


@pytest.mark.parametrize("half", rules_over_an_iterator())
def test_a_rule_that_uses_up_an_iterator_is_refused_rather_than_found_empty(half):
    mine = rule(half)
    for n in (7, 7, 8):  # nor does it pass at a second attempt
        with pytest.raises(BadInput, match=r"test_rules.py, line \d+: rule .* uses up an iterator"):
            count(n_queens(n, mine), solver="cpsat")


def test_a_rule_that_is_first_posted_in_a_child_process_is_refused_there():
    hidden = SimpleNamespace(files=iter([0, 1]))

    @rule
    def high(model, q):
        for file in hidden.files:
            model.add(q[file] > 0)

    with pytest.raises(BadInput, match="rule high posts something else"):
        cross_check(n_queens(5, high), task="one", solvers="cpsat", repeats=1)


def test_a_rule_may_post_in_any_order_and_is_tried_twice_only_once():
    calls = []

    @rule
    def shuffled(model, q):
        calls.append(len(q))
        for file in random.sample(range(4), 4):
            model.add_bool_or([holds(model, q[file], rank) for rank in range(file + 1)])

    for n in (4, 5, 6):
        n_queens(n, shuffled).build()
    assert calls == [4, 4, 4, 5, 6]


FILES = iter(range(4))


def test_an_endless_iterator_is_no_fault_but_one_in_a_plain_half_is():
    names = itertools.chain([""], map(str, itertools.count()))
    low = rule(lambda model, q: model.add(q[0] == model.new_int_var(0, 1, next(names))))
    assert solve(n_queens(4, low), all=True).solutions == [[1, 3, 0, 2]]
    low.check(lambda board: all(board[file] >= low for low in [0] for file in FILES))
    with pytest.raises(BadInput, match=r"uses up an iterator \(FILES\)"):
        check(n_queens(4, low), [1, 3, 0, 2])
