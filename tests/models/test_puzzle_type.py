"""A type that says only its variables and its rules works in all the shared code."""

from itertools import permutations

import pytest
from magicqueens.compare import check, cross_check, validate
from magicqueens.models import BadInput
from magicqueens.models.catalog import make_puzzle
from magicqueens.models.puzzle_type import PuzzleType
from magicqueens.models.rules import Fault, built_in
from magicqueens.models.terms import IntVars
from magicqueens.solvers import count, solve


def repeats(board):
    for row, line in enumerate(board):
        if len(set(line)) < len(line):
            yield Fault(
                f"row {row + 1} repeats a value", range(row * len(line), (row + 1) * len(line))
            )
    if any(len(set(column)) < len(column) for column in board.T):
        yield Fault("a column repeats a value")


@built_in("latin", repeats)
def no_repeats(model, x):
    for index in range(len(x)):
        model.add_all_different(x[index, :])
        model.add_all_different(x[:, index])


LATIN = PuzzleType(
    name="latin", variables=lambda n: IntVars((n, n), range(1, n + 1)), base_rules=(no_repeats,)
)


def latin(n):
    return make_puzzle(LATIN, n)


def brute_latin(n):
    squares = permutations(permutations(range(1, n + 1)), n)
    return [[*map(list, s)] for s in squares if all(len(set(column)) == n for column in zip(*s))]


def test_it_is_solved_counted_and_drawn(tmp_path):
    assert solve(latin(3), all=True).solutions == brute_latin(3)
    assert count(latin(4), journal=tmp_path / "journal").count == 576  # OEIS A002860
    assert count(latin(4), fundamental=True).count == 576  # it declares no symmetry
    answer = solve(latin(2), weights=[[5, 0], [0, 0]])
    assert repr(answer).startswith("latin of size 2: 1 solution")
    assert str(answer.solutions[0]) == " 2  1\n 1  2"


def test_it_is_checked_with_its_faults_marked():
    (entry,) = check(latin, "1 1\n2 1").boards
    assert str(entry.board) == "[1][1]\n 2  1"


def test_the_general_solvers_compare_on_it_and_the_others_decline():
    report = cross_check(latin, sizes=[3], task="all", repeats=1)
    found = {row.solver: (row.verdict, row.count) for row in report.rows}
    assert found == dict.fromkeys(["cpsat", "cpsat-plain", "python-constraint"], ("agree", 12))
    with pytest.raises(BadInput, match="for magic and queens only"):
        solve(latin(3), solver="backtracking")


def test_a_users_algorithm_for_it_is_validated():
    right, wrong = validate(
        latin, brute_latin, lambda n: brute_latin(n)[1:], task="all", sizes=[3]
    ).rows
    assert (right.verdict, wrong.counterexample.board) == ("agree", brute_latin(3)[0])
