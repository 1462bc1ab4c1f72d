"""Each solver that translates the model, against brute force, also at the edges of a constraint."""

import os
from itertools import product
from math import fmod, trunc

import pytest
from magicqueens.models import grid_puzzle, magic_square, n_queens, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.constraints.flat import flatten
from magicqueens.solvers.constraints.statement import read
from magicqueens.solvers.external.classic import prepare
from magicqueens.solvers.job import Job, Task
from magicqueens.solvers.process import kill_all
from magicqueens.solvers.registry import SOLVERS
from ortools.sat.python import cp_model
from random_rules import random_rule
from support import brute_queens, is_magic, need_solver

TRANSLATING = ["ortools-cp", "gecode", "choco", "z3", "sat", "python-constraint", "propagator"]
SEEDS = range(int(os.environ.get("MAGICQUEENS_EXAMPLES", "38")))  # two turns of each constraint
SMALL, HUGE = range(-1, 3), 10**11


@pytest.fixture(params=TRANSLATING, scope="module")
def solver(request):
    need_solver(request.param)
    yield request.param
    kill_all()


def test_it_has_the_boards_of_brute_force(solver):
    sizes = set()
    for seed in SEEDS:
        random = random_rule(seed)
        answer = solve(random.puzzle, all=True, solver=solver)
        assert (answer.complete, sorted(answer.solutions)) == (True, random.boards()), seed
        sizes.add(len(answer.solutions))
    assert 0 in sizes and len(sizes) > 6

    assert sorted(solve(n_queens(6), all=True, solver=solver).solutions) == brute_queens(6)
    assert count(n_queens(5), fundamental=True, solver=solver).count == 2
    assert is_magic(solve(magic_square(3), solver=solver).solutions[0])
    assert solve(n_queens(3), solver=solver).status == "infeasible"


def test_a_search_tree_has_a_branch_for_each_board_at_least(solver):
    if solver in ("ortools-cp", "gecode", "choco"):  # the others have no such tree, or do not say
        branches = SOLVERS[solver].run(Job(n_queens(8), Task.ALL)).stats["branches"]
        assert isinstance(branches, int) and branches >= 92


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


def test_a_time_out_is_never_no_solution(solver):
    """It comes last, since the solver's process is lost and would be started again."""
    stopped = solve(n_queens(22, "toroidal"), solver=solver, time_limit=0.5)  # it has no solution
    assert (stopped.status, stopped.complete) == ("unknown", False)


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
