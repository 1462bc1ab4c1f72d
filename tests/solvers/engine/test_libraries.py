"""What the solvers assume about their libraries. A failure here means that one has changed."""

import pickle
from itertools import groupby

import pytest
from constraint import OptimizedBacktrackingSolver
from constraint import Problem as Constraints
from magicqueens.models import n_queens
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.engine.problem import DEFAULTS, Problem
from magicqueens.solvers.engine.searching import Query
from ortools.sat.python import cp_model


def test_enumeration_has_one_worker_whatever_is_asked_for():
    """With more, CP-SAT loses solutions and still says OPTIMAL."""
    response = Problem(*n_queens(9).build()).enumerate(Query({"num_workers": 8}), Clock(None))
    assert (len(response.solutions), response.is_complete) == (352, True)


def test_a_stopped_search_is_feasible_or_unknown():
    problem = Problem(*n_queens(10).build())
    assert problem.enumerate(Query({}, most=1), Clock(None)).status == "FEASIBLE"
    assert problem.solve(Clock(1e-9)).status == "UNKNOWN"


def test_a_free_helper_repeats_boards_and_an_objective_hides_them():
    def heard(model):
        query = Query({}, only_counts=True)
        return len(Problem(model).enumerate(query, Clock(None)).solutions)

    model, q = n_queens(6).build()
    model.new_bool_var("free")
    assert heard(model) == 8
    model.minimize(q[0])
    assert heard(model) < 8


def test_an_invalid_model_is_returned_not_raised():
    model = cp_model.CpModel()
    model.new_int_var(0, 2**62 - 1, "")
    assert not model.validate()
    model.new_int_var(0, 2**62, "")
    assert cp_model.CpSolver().solve(model) == cp_model.MODEL_INVALID


def test_cpsat_takes_ctrl_c_unless_told_not_to():
    assert cp_model.CpSolver().parameters.catch_sigint_signal
    assert not DEFAULTS["catch_sigint_signal"]


def test_division_truncates_and_floats_raise():
    model = cp_model.CpModel()
    quotient, rest = (model.new_int_var(-9, 9, "") for _ in range(2))
    model.add_division_equality(quotient, -7, 2)
    model.add_modulo_equality(rest, -7, 2)
    assert Problem(model, [quotient, rest]).solve(Clock(None)).found == (-3, -1)
    with pytest.raises(TypeError):
        model.add(0.5 * rest == 1)


def test_the_proto_is_a_pybind_object_with_traps():
    model = n_queens(4).build()[0]
    with pytest.raises(Exception, match="pickle"):
        pickle.dumps(model)
    constraint = model.proto.constraints[0]
    assert constraint.has_all_diff()
    assert len(constraint.linear.vars) == 0
    assert not constraint.has_all_diff()


def test_python_constraint_takes_an_empty_scope_for_all_variables():
    problem, scopes = Constraints(), []
    problem.addVariables("ab", [1])
    problem.addConstraint(lambda *values: not scopes.append(values), [])
    problem.getSolutions()
    assert scopes[-1] == (1, 1)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_python_constraint_searches_in_the_order_of_its_sorted_variables(order):
    class Ordered(OptimizedBacktrackingSolver):
        def getSortedVariables(self, domains, vconstraints):
            return list(order)

    problem = Constraints(Ordered())
    problem.addVariables("ab", [1, 2, 3])
    outermost = [solution[order[0]] for solution in problem.getSolutionIter()]
    assert [len(list(run)) for _, run in groupby(outermost)] == [3, 3, 3]
