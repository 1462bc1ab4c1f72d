"""What the solvers assume about their libraries. A failure here means that one has changed."""

import pickle
from itertools import groupby

import pytest
from constraint import OptimizedBacktrackingSolver, Problem
from magicqueens.models import n_queens
from magicqueens.solvers import engine
from magicqueens.solvers.clock import Clock
from ortools.sat.python import cp_model


def test_enumeration_has_one_worker_whatever_is_asked_for(monkeypatch):
    """With more, CP-SAT loses solutions and still says OPTIMAL."""
    workers, solve = [], cp_model.CpSolver.solve

    def watched(solver, *arguments):
        workers.append(solver.parameters.num_workers)
        return solve(solver, *arguments)

    monkeypatch.setattr(cp_model.CpSolver, "solve", watched)
    model, heard = n_queens(8).build()[0], []
    assert engine.enumerate_all(model, Clock(None), lambda _: not heard.append(1), num_workers=8)
    assert (len(heard), workers) == (92, [1])


def test_a_stopped_search_is_feasible_or_unknown():
    model = n_queens(10).build()[0]
    stopped = engine.solve(model, Clock(None), lambda _: False, enumerate_all_solutions=True)
    assert stopped[0] == cp_model.FEASIBLE
    assert engine.solve(model, Clock(1e-9))[0] == cp_model.UNKNOWN


def test_a_free_helper_repeats_boards_and_an_objective_hides_them():
    def heard(model):
        times = []
        engine.enumerate_all(model, Clock(None), lambda _: not times.append(1))
        return len(times)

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
    assert not engine.solve(cp_model.CpModel(), Clock(None))[1].parameters.catch_sigint_signal


def test_division_truncates_and_floats_raise():
    model = cp_model.CpModel()
    quotient, rest = (model.new_int_var(-9, 9, "") for _ in range(2))
    model.add_division_equality(quotient, -7, 2)
    model.add_modulo_equality(rest, -7, 2)
    solver = engine.solve(model, Clock(None))[1]
    assert (solver.value(quotient), solver.value(rest)) == (-3, -1)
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
    problem, scopes = Problem(), []
    problem.addVariables("ab", [1])
    problem.addConstraint(lambda *values: not scopes.append(values), [])
    problem.getSolutions()
    assert scopes[-1] == (1, 1)


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_python_constraint_searches_in_the_order_of_its_sorted_variables(order):
    class Ordered(OptimizedBacktrackingSolver):
        def getSortedVariables(self, domains, vconstraints):
            return list(order)

    problem = Problem(Ordered())
    problem.addVariables("ab", [1, 2, 3])
    outermost = [solution[order[0]] for solution in problem.getSolutionIter()]
    assert [len(list(run)) for _, run in groupby(outermost)] == [3, 3, 3]
