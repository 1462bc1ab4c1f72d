"""The search for a board that one model allows and another rejects."""

from contextlib import suppress

from magicqueens.solvers.clock import Clock
from magicqueens.solvers.errors import Declined
from magicqueens.solvers.proofs.counterexamples import Linked, find_counterexample
from random_models import by_cpsat, random_model

VALUES = list(range(-2, 3))


def test_a_proof_of_inclusion_agrees_with_enumeration():
    outcomes = []
    for seed in range(60):
        inner, outer = random_model(seed, 3), random_model(seed + seed % 2, 2)
        beyond = by_cpsat(*inner) - by_cpsat(*outer)
        try:
            board = find_counterexample(
                Linked(inner[0], [0, 1, 2]), Linked(outer[0], [0, 1, 2]), VALUES, Clock(20)
            )
        except Declined:
            continue
        assert board in beyond if beyond else board is None, seed
        outcomes.append(board is None)
    assert min(outcomes.count(True), outcomes.count(False)) > 10


def test_a_model_that_lacks_one_constraint_is_not_taken_for_its_twin():
    """Most of their constraints are alike, and are matched without a search."""
    differing = 0
    for seed in range(80):
        inner, outer = random_model(seed, 3), random_model(seed, 4)
        beyond = by_cpsat(*inner) - by_cpsat(*outer)
        with suppress(Declined):
            board = find_counterexample(
                Linked(inner[0], [0, 1, 2]), Linked(outer[0], [0, 1, 2]), VALUES, Clock(20)
            )
            assert board in beyond if beyond else board is None, seed
            differing += bool(beyond)
    assert differing > 10
