from itertools import combinations

import numpy as np
import pytest
from magicqueens.compare import cross_check, validate
from magicqueens.models import n_queens
from ortools.sat.python import cp_model
from support import brute_queens, is_magic

pytestmark = pytest.mark.usefixtures("warm_function_process")


def ranks(n, base=0):
    model = cp_model.CpModel()
    q = [model.new_int_var(base, n - 1 + base, "") for _ in range(n)]
    model.add_all_different(q)
    return model, q


def with_named_diagonals(n):
    model, q = ranks(n, base=1)
    for slope in (1, -1):
        lines = [model.new_int_var(-2 * n, 2 * n, "") for _ in q]
        for file, line in enumerate(lines):
            model.add(line == q[file] + slope * file)
        model.add_all_different(lines)
    return model, q


def with_absolute_values(n, reach=99):
    model, q = ranks(n)
    for a, b in combinations(range(n), 2):
        gap = model.new_int_var(0, n, "")
        model.add_abs_equality(gap, q[a] - q[b])
        model.add(gap != b - a if b - a <= reach else True)
    return model, q


def with_boolean_cells(n, strict=True):
    model = cp_model.CpModel()
    cells = np.array([[model.new_bool_var("") for _ in range(n)] for _ in range(n)])
    for line in [*cells, *cells.T]:
        (model.add_exactly_one if strict else model.add_at_most_one)(line)
    for offset in range(1 - n, n):
        model.add_at_most_one(cells.diagonal(offset))
        model.add(sum(cells[::-1].diagonal(offset)) <= 1)
    return model, cells


def with_a_circuit(n):
    model, q = with_named_diagonals(n)
    model.add_circuit([(0, 1, True), (1, 0, True)])
    return model, q


def rows_of(puzzle, *models, **options):
    return validate(puzzle, *models, task="model", **options).rows


def test_right_models_are_proved_equal_far_past_enumeration():
    rows = rows_of("queens", with_named_diagonals, with_boolean_cells, sizes=[1, 2, 3, 4, 20])
    rows += rows_of("queens", with_absolute_values, sizes=[10])
    assert {(row.verdict, row.method) for row in rows} == {("agree", "proved")}


def test_what_cannot_be_proved_is_enumerated_or_left_open():
    (small,) = rows_of("queens", with_a_circuit, sizes=[6])
    (large,) = rows_of("queens", with_a_circuit, sizes=[20], time_limit=0.5)
    assert (small.verdict, small.method, small.count) == ("agree", "enumerated", 4)
    assert (large.verdict, large.method) == ("inconclusive", "left open")


def test_a_model_that_relies_on_its_objective_is_told_that_it_is_ignored():
    def most_queens(n):
        model, squares = with_boolean_cells(n, False)
        model.maximize(sum(map(sum, squares)))
        return model, squares

    for report in (
        validate("queens", most_queens, task="model", sizes=5),
        cross_check("queens", models=most_queens, task="all", sizes=5),
    ):
        assert report.verdict == "disagree"
        assert "the objective of most_queens is ignored" in report.notes[0]


def test_loose_and_tight_models_get_a_board():
    def tight(n):
        model, q = with_named_diagonals(n)
        model.add(q[0] < q[-1])
        return model, q

    models = lambda n: with_absolute_values(n, 3), tight, lambda n: with_boolean_cells(n, False)
    loose, narrow, empty = (row.counterexample for row in rows_of("queens", *models, sizes=[7]))
    assert (loose.message[:9], loose.rule, loose.board in brute_queens(7)) == (
        "too loose",
        "diagonals",
        False,
    )
    assert (narrow.message[:9], narrow.board in brute_queens(7)) == ("too tight", True)
    assert narrow.board[0] > narrow.board[-1]
    assert "0 queens in file" in empty.message


def test_a_square_model_without_an_implied_row_is_equal_and_without_a_diagonal_is_not():
    def square(n, left_out):
        model, x = ranks(n * n, base=1)
        x = np.reshape(x, (n, n))
        for index, line in enumerate([x.diagonal(), x[::-1].diagonal(), *x, *x.T]):
            model.add(index == left_out or sum(line) == n * (n * n + 1) // 2)
        return model, x

    equal, loose = rows_of("magic", lambda n: square(n, 2), lambda n: square(n, 1), sizes=[5])
    assert (equal.verdict, equal.method) == ("agree", "proved")
    assert "rising diagonal" in loose.counterexample.message
    assert not is_magic(loose.counterexample.board)


def test_a_model_in_another_orientation_is_told_so_and_a_non_model_is_inconclusive():
    def transposed(n):
        model, q = with_named_diagonals(n)
        model.add(q[3] == 2)
        return model, q

    turned, junk = rows_of(n_queens(8, given="b4"), transposed, lambda n: [1, 2])
    assert "would be right" in turned.counterexample.pattern
    assert (junk.verdict, "must return (model, variables)" in junk.note) == ("inconclusive", True)
