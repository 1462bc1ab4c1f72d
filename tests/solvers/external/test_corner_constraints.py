"""Constraints at the edges of their meaning, on each solver that translates, against brute force."""

from itertools import product
from math import fmod, trunc

import pytest
from magicqueens.models import grid_puzzle, rule
from magicqueens.solvers import solve
from magicqueens.solvers.constraints.flat import flatten
from magicqueens.solvers.constraints.statement import read
from magicqueens.solvers.external.classic import prepare
from magicqueens.solvers.process import kill_all
from ortools.sat.python import cp_model
from support import need_solver

TRANSLATING = ["ortools-cp", "gecode", "choco", "z3", "sat", "python-constraint", "propagator"]
SMALL, HUGE = range(-1, 3), 10**11


@pytest.fixture(params=TRANSLATING, scope="module")
def solver(request):
    need_solver(request.param)
    yield request.param
    kill_all()


def assert_same_boards(solver, values, post, keeps):
    """`post(model, a, b, c)` and `keeps(a, b, c)` state one rule about three cells."""
    puzzle = grid_puzzle(3, values, rule(name="corner")(lambda model, x: post(model, *x)))
    answer = solve(puzzle, all=True, solver=solver)
    expected = [list(board) for board in product(values, repeat=3) if keeps(*board)]
    assert (answer.complete, sorted(answer.solutions)) == (True, expected), answer.notes


def is_positive(model, cell):
    literal = model.new_bool_var("")
    model.add(cell > 0).only_enforce_if(literal)
    model.add(cell <= 0).only_enforce_if(~literal)
    return literal


def test_a_boolean_may_be_an_index(solver):
    def post(model, a, b, c):
        model.add_element(is_positive(model, a), [b, c], 1)

    assert_same_boards(solver, SMALL, post, lambda a, b, c: [b, c][a > 0] == 1)


def test_an_inverse_may_be_of_zeros_and_ones(solver):
    def post(model, a, b, c):
        model.add_inverse([a, b], [c, model.new_bool_var("")])

    assert_same_boards(solver, range(2), post, lambda *board: board in [(0, 1, 0), (1, 0, 1)])


def test_no_number_is_the_maximum_of_nothing(solver):
    def always(model, a, b, c):
        model.add_max_equality(b, [])

    def if_a_is_positive(model, a, b, c):
        model.add_min_equality(b, []).only_enforce_if(is_positive(model, a))

    assert_same_boards(solver, SMALL, always, lambda a, b, c: False)
    assert_same_boards(solver, SMALL, if_a_is_positive, lambda a, b, c: a <= 0)


def is_quotient(number, a, b):
    return b != 0 and trunc(a / b) == number


def test_a_division_needs_a_divisor_that_is_not_zero(solver):
    """CP-SAT's validation looks at the divisor's first variable only, and `b + 2` is never 0."""

    def post(model, a, b, c):
        quotient = model.new_int_var(-5, 5, "")
        model.add_division_equality(quotient, a, b - c + 2)
        model.add(quotient == 0)

    assert_same_boards(solver, SMALL, post, lambda a, b, c: is_quotient(0, a, b - c + 2))


def test_a_division_that_is_not_in_force_allows_any_divisor(solver):
    def post(model, a, b, c):
        model.add_division_equality(0, a, b - c + 2).only_enforce_if(is_positive(model, a))

    assert_same_boards(solver, SMALL, post, lambda a, b, c: a <= 0 or is_quotient(0, a, b - c + 2))


def test_a_modulus_must_be_positive_only_where_it_is_in_force():
    """On a model itself, since CP-SAT's validation keeps this one from being a rule."""
    model = cp_model.CpModel()
    a, b = model.new_int_var(-3, 3, ""), model.new_int_var(-3, 3, "")
    in_force = model.new_bool_var("")
    model.add_modulo_equality(1, a, b).only_enforce_if(in_force)
    boards = list(product(range(-3, 4), range(-3, 4), range(2)))
    expected = [(a, b, on) for a, b, on in boards if not on or (b > 0 and fmod(a, b) == 1)]

    (statement,) = read(model)[1]
    assert [board for board in boards if statement.holds(board.__getitem__)] == expected
    search = prepare(flatten(model, range(3)), "", wants_all=True, seed=0)
    assert sorted(search.assignments) == expected


def test_a_table_may_have_values_that_are_far_apart():
    rows = [(0, 1), (HUGE + 1, 0), (HUGE + 2, 2), (2 * HUGE, -1), (2 * HUGE + 1, 5)]

    def post(model, a, b, c):
        total = model.new_int_var(-3 * HUGE, 3 * HUGE, "")
        model.add(total == HUGE * a + b)
        model.add_allowed_assignments([total, c], rows)
        model.add_allowed_assignments([model.new_int_var(0, 3 * HUGE, ""), b], rows)

    assert_same_boards("ortools-cp", SMALL, post, lambda a, b, c: (HUGE * a + b, c) in rows)


def test_an_element_may_have_items_that_are_far_apart():
    items = [HUGE + 1, -HUGE, 2]

    def post(model, a, b, c):
        model.add_element(a, items, HUGE * b + c)

    assert_same_boards(
        "ortools-cp", SMALL, post, lambda a, b, c: a >= 0 and items[a] == HUGE * b + c
    )
