"""python-constraint against CP-SAT, on seeded random models."""

import pytest
from magicqueens.models import BadInput, n_queens, rule
from magicqueens.solvers import count
from magicqueens.solvers.external.python_constraint import translate
from random_models import by_cpsat, random_model


def test_the_translation_has_the_same_boards_each_once():
    sizes = set()
    for seed in range(100):
        model, cells = random_model(seed)
        boards = list(translate(model, range(3), lambda: None))
        assert sorted(boards) == sorted(by_cpsat(model, cells)), seed
        sizes.add(len(boards))
    assert len(sizes) > 20


def test_any_other_constraint_is_declined_by_name():
    @rule
    def tour(model, q):
        model.add_circuit([(0, 1, True), (1, 0, True)])

    for solver in ("python-constraint", "ortools-cp"):
        with pytest.raises(BadInput, match="circuit constraint"):
            count(n_queens(6, tour), solver=solver)
    assert count(n_queens(6, tour)).count == 4
