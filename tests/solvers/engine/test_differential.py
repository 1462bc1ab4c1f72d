"""CP-SAT against brute force. tests/benchmarks/soundness.py is the long mode."""

from math import comb, factorial

import pytest
from differential import faults
from magicqueens.compare import check, export, validate
from magicqueens.models import grid_puzzle, holds, n_queens, rule
from magicqueens.solvers import count, solve
from ortools.sat.python import cp_model
from random_rules import EVERY_KIND
from support import brute_queens

# CP-SAT 9.15 miscounts, aborts or hangs on each of these when it is given the model as written.
ONCE_WRONG = [51, 136, 255, 317, 465, 567, 655, 673, 945, 13785]


def test_every_kind_of_constraint_has_the_boards_of_brute_force():
    seeds = [*range(2 * len(EVERY_KIND)), *ONCE_WRONG]
    assert {seed: found for seed in seeds if (found := faults(seed))} == {}


def divide(model, q):
    model.add_division_equality(0, q[2] - 4, q[3] + 1).only_enforce_if(holds(model, q[1], 0))


def divided_queens(n):
    return [q for q in brute_queens(n) if q[1] != 0 or int((q[2] - 4) / (q[3] + 1)) == 0]


class Listener(cp_model.CpSolverSolutionCallback):
    def __init__(self, model, cells):
        super().__init__()
        self.cells, self.boards = cells, set()
        solver = cp_model.CpSolver()
        solver.parameters.enumerate_all_solutions = True
        solver.parameters.num_workers = 1
        solver.solve(model, self)

    def on_solution_callback(self):
        self.boards.add(tuple(map(self.value, self.cells)))


def test_cpsat_itself_still_needs_the_sound_forms_and_an_exported_model_has_them(tmp_path):
    puzzle = n_queens(4, rule(divide))
    assert len(Listener(*puzzle.build()).boards) < len(divided_queens(4))
    export(puzzle, tmp_path / "model.pbtxt")
    model = cp_model.CpModel()
    model.proto.parse_text_format((tmp_path / "model.pbtxt").read_text())
    cells = list(map(model.get_int_var_from_proto_index, range(4)))
    assert sorted(map(list, Listener(model, cells).boards)) == divided_queens(4)


def test_a_users_formulation_and_its_proof_get_the_sound_forms():
    def with_a_division(n):
        model, q = n_queens(n).build()
        divide(model, q)
        return model, q

    assert divided_queens(4) == brute_queens(4)
    assert validate("queens", with_a_division, task="model", sizes=4).verdict == "agree"
    assert check(n_queens(4, rule(divide)), brute_queens(4)).verdict == "valid"


@pytest.mark.parametrize("solver", ["cpsat", "cpsat-plain"])
@pytest.mark.parametrize("is_enforced", [False, True])
def test_a_divisor_that_can_be_zero_matters_only_where_it_is_in_force(solver, is_enforced):
    @rule
    def quotient(model, x):
        posted = model.add_division_equality(x[0], x[0] - 3, x[1] - x[2] + 3)
        if is_enforced:
            posted.only_enforce_if(holds(model, x[1], 1))

    values = range(-2, 3)
    expected = [
        [a, b, c]
        for a in values
        for b in values
        for c in values
        if (is_enforced and b != 1) or (b + 3 != c and a == int((a - 3) / (b - c + 3)))
    ]
    assert (
        sorted(solve(grid_puzzle(3, values, quotient), all=True, solver=solver).solutions)
        == expected
    )


@pytest.mark.parametrize("is_enforced", [False, True])
def test_a_circuit_is_one_round_through_the_nodes_without_a_loop(is_enforced):
    @rule
    def tour(model, x):
        posted = model.add_circuit(
            [(a, b, holds(model, x[a], b)) for a in range(5) for b in range(5)]
        )
        if is_enforced:
            posted.only_enforce_if(model.new_constant(1))

    rounds = sum(comb(5, length) * factorial(length - 1) for length in range(2, 6))
    assert count(grid_puzzle(5, range(5), tour), solver="cpsat").count == rounds + 1


def test_a_product_under_a_condition_may_have_large_factors():
    @rule
    def large(model, q):
        a, b = (model.new_int_var(0, 10**10, "") for _ in range(2))
        model.add_multiplication_equality(q[0], [a, b]).only_enforce_if(holds(model, q[0], 1))

    assert count(n_queens(4, large), solver="cpsat").count == 2


def test_a_division_whose_target_and_dividend_share_a_variable_does_not_abort():
    shared = rule(lambda model, q: model.add_division_equality(1 - 2 * q[1], q[1], -2))
    expected = [q for q in brute_queens(5) if 1 - 2 * q[1] == int(q[1] / -2)]
    result = count(n_queens(5, shared), solver="cpsat")
    assert (result.count, result.complete) == (len(expected), True)
