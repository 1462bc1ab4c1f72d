"""Python's `and`, `or` and `not` must not drop a part of a rule."""

import pytest
from magicqueens.compare import cross_check, read_puzzle
from magicqueens.models import BadInput, n_queens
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
