"""A search among the leaders loses no optimum and no last solution."""

import random
import runpy
from itertools import permutations

import numpy as np
import pytest
from magicqueens.models import grid_puzzle, magic_square, n_queens, rule
from magicqueens.solvers import solve
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.cpsat import leaders
from magicqueens.solvers.engine.problem import Problem
from magicqueens.solvers.engine.searching import Query
from magicqueens.solvers.proofs import model_graph
from random_rules import random_rule
from support import ROOT

PEACEABLE = runpy.run_path(str(ROOT / "docs" / "examples" / "gallery" / "peaceable_queens.py"))
ORDERS = [[(0, 1, 2)], [(0, 1, 2), (1, 0, 2)], [(0, 1, 2), (1, 2, 0)], list(permutations(range(3)))]


def leading_boards(model, x):
    """Under the symmetries that keep the objective, which is then taken out."""
    copy = leaders.with_leaders_only(model, Clock(None)).clone()
    copy.clear_objective()
    cells = [copy.get_int_var_from_proto_index(cell.index) for cell in x.flat]
    return set(Problem(copy, cells).enumerate(Query({}, patience=(20, 2)), Clock(None)).solutions)


def random_case(seed):
    """A random rule that holds of the cells in several orders, with an objective or without."""
    drawn, dice = random_rule(seed), random.Random(seed)
    orders = dice.choice(ORDERS)
    weights = dice.choice([(0, 0, 0), (1, 1, 1), (1, 1, -2), drawn.weights])

    @rule
    def in_each_order(model, x):
        for order in orders:
            drawn.post(model, x.take(order))

    model, x = grid_puzzle(3, drawn.domains[0], in_each_order).build()
    model.minimize(np.dot(x, weights))
    allowed = drawn.boards()
    boards = {tuple(b) for b in allowed if all([b[at] for at in o] in allowed for o in orders)}
    return model, x, boards, lambda board: np.dot(board, weights)


@pytest.mark.parametrize(
    "limits",
    [{}, {"FEW_COMBINATIONS": 0}, {"FEW_VALUES": 2}],
    ids=["case by case", "by structure", "with wide variables"],
)
def test_every_value_of_the_objective_keeps_a_board_under_random_rules(monkeypatch, limits):
    for name, limit in limits.items():
        monkeypatch.setattr(model_graph, name, limit)
    monkeypatch.setattr(leaders, "MOST_SYMMETRIES", 6)
    narrowed = 0
    for seed in range(60):
        model, x, boards, cost = random_case(seed)
        left = leading_boards(model, x)
        assert left <= boards, seed
        assert set(map(cost, left)) == set(map(cost, boards)), seed
        narrowed += left < boards
    assert narrowed > 0


def test_one_board_of_each_class_is_left():
    assert len(leading_boards(*magic_square(3).build())) == 1  # of 8
    model, q = n_queens(6).build()
    assert len(leading_boards(model, q)) == 2  # of 4; integer cells do not show a quarter turn


def test_only_the_symmetries_that_keep_the_objective_are_used():
    model, x = magic_square(3).build()
    model.maximize(x[0, 0])
    assert sorted(board[0] for board in leading_boards(model, x)) == [2, 4, 6, 8]


def test_a_symmetry_may_keep_the_objective_only_by_way_of_an_equation():
    """The colours are exchanged, since the armies are equal, though only the white one counts."""
    model, x = PEACEABLE["peaceable"](3).build()
    model.maximize(PEACEABLE["army"](model, x))
    assert len(leading_boards(model, x) - {(0,) * 9}) == 1  # of the 16 with a queen of each colour


def test_optima_and_refutations_among_leaders_are_the_published_ones(monkeypatch):
    monkeypatch.setattr(leaders, "TRIAL_EFFORT", 0.0)
    answers = [solve(PEACEABLE["peaceable"](n), maximize=PEACEABLE["army"]) for n in (4, 5, 6)]
    assert [(each.objective, each.optimal) for each in answers] == [(2, True), (4, True), (5, True)]
    statuses = [solve(n_queens(n, "toroidal"), solver="cpsat").status for n in (7, 8, 9, 11)]
    assert statuses == ["solved", "infeasible", "infeasible", "solved"]  # Pólya: n is prime to 6
