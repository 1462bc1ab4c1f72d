"""A user's rule means what it says, or is refused: truth values, arrays and iterators."""

import itertools
import random
from functools import partial
from itertools import pairwise, permutations
from types import SimpleNamespace

import numpy as np
import pytest
from magicqueens.compare import check, cross_check, read_puzzle
from magicqueens.models import BadInput, holds, n_queens, rule
from magicqueens.solvers import count, solve
from support import brute_queens

RULE = "from magicqueens.models import rule\n@rule\ndef r(model, q):\n    a, b, c = q[:3]\n    {}\n"


@pytest.mark.parametrize(
    "line",
    [
        "model.add(a != b and c < 2)",
        "model.add(a == b or c < 2)",
        "model.add(a != b + 2 and c < 2)",
        "model.add(not a == b)",
        "model.add(a != b != c)",
        "model.add(all(a != other for other in (b, c)))",
        "model.add(a in [b, c])",
        "model.add(a not in (b, c) and c != 0)",
        "model.add_bool_or([a in (b, c), model.new_bool_var('')])",
        "model.add([b, c].count(a) == 1)",
        "both = a != b and c < 2; model.add(both)",
        "[model.add(x != a and x < 5) for x in (b, c) if x is not a]",
        "if a == b + 1: model.add(c < 2)",
        "for same in q[:2] == q[2:4]: model.add(same)",
    ],
)
def test_a_condition_that_is_taken_for_a_truth_value_is_refused(write, line):
    with pytest.raises(BadInput, match=r"r\.py, line 5: .*True or False"):
        count(read_puzzle("queens", 6, rule_files=[write("r.py", RULE.format(line))]))


@pytest.mark.parametrize(
    "line",
    [
        "if a != b: model.add(a < b)",
        "if a != b and not b == c: model.add(a < b)",
        "[model.add(a < x) for x in (a, b) if x != a]",
        "if c in [a + 1, b, c]: model.add(a < b)",
        "is_there = c in [a, c]; model.add(a < b) if is_there else None",
        "model.add(a < [a, b][[a, b].index(b)])",
        "model.add(len(q) > 2 and a < b)",
    ],
)
def test_a_rule_may_ask_whether_two_variables_are_the_same(write, line):
    puzzle = read_puzzle("queens", 7, rule_files=[write("r.py", RULE.format(line))])
    assert solve(puzzle, all=True).solutions == [q for q in brute_queens(7) if q[0] < q[1]]


def test_a_worker_has_the_source_even_if_it_is_in_no_file(write):
    file = write("r.py", RULE.format("if a != b: model.add(a < b)"))
    puzzle = read_puzzle("queens", 6, rule_files=[file])
    file.unlink()
    assert cross_check(puzzle, task="count", solvers="cpsat-plain", repeats=1).verdict == "agree"


def test_an_objective_is_held_to_the_same_and_other_code_is_not():
    with pytest.raises(BadInput, match="True or False"):
        solve(n_queens(4), minimize=lambda q: (q[0] != q[1] and q[2]) + 0)
    a, b, *_ = n_queens(4).build()[1]
    assert (a != b and 7) == 7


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
        with pytest.raises(
            BadInput, match=r"test_safeguards.py, line \d+: rule .* uses up an iterator"
        ):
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
