"""Seeded random CpModels with helper variables, and their boards according to CP-SAT."""

import random

from magicqueens.solvers.clock import Clock
from magicqueens.solvers.engine.problem import Problem
from magicqueens.solvers.engine.searching import Query
from ortools.sat.python import cp_model


def random_model(seed, constraints=3):
    dice, model = random.Random(seed), cp_model.CpModel()
    cells = [model.new_int_var(-2, 2, "") for _ in range(3)]
    numbers = cells + [model.new_int_var(-dice.randint(0, 2), dice.randint(1, 3), "") for _ in "ab"]
    flags = [model.new_bool_var("") for _ in range(2)]

    def one():
        return dice.choice(numbers)

    def affine():
        return dice.choice([1, 1, -1, 2]) * one() + dice.choice([0, 0, 1, -2])

    def literals():
        return [dice.choice([flag, ~flag]) for flag in dice.choices(flags, k=dice.randint(1, 3))]

    def reified():
        total, flag = affine() + affine(), dice.choice(flags)
        model.add(total > 0).only_enforce_if(flag)
        return model.add(total <= 0).only_enforce_if(~flag)

    def rows():
        return [(dice.randint(-2, 2), dice.randint(-2, 2)) for _ in range(10)]

    makers = [
        lambda: model.add(affine() + affine() == affine()),
        lambda: model.add(affine() != affine()),
        lambda: model.add_linear_constraint(affine() - affine(), -1, 2),
        lambda: model.add_all_different([affine() for _ in range(3)]),
        lambda: model.add_all_different(dice.sample(numbers, 3)),
        lambda: model.add_bool_or(literals()),
        lambda: model.add_bool_and(literals()),
        lambda: model.add_bool_xor(literals()),
        lambda: model.add_at_most_one(literals()),
        lambda: model.add_exactly_one(literals()),
        lambda: model.add_allowed_assignments([one(), affine()], rows()),
        lambda: model.add_forbidden_assignments([one(), one()], rows()),
        lambda: model.add_element(one(), [affine(), 1, affine()], one()),
        lambda: model.add_multiplication_equality(one(), [affine(), affine()]),
        lambda: model.add_division_equality(one(), affine(), dice.choice([2, -2, cells[0] + 3])),
        lambda: model.add_modulo_equality(one(), affine(), dice.choice([2, 3, cells[1] + 3])),
        lambda: model.add_abs_equality(one(), affine() - affine()),
        lambda: model.add_min_equality(affine(), [affine(), affine()]),
        lambda: model.add_max_equality(one(), [affine(), 0]),
        reified,
    ]
    for _ in range(constraints):
        constraint = dice.choice(makers)()
        if dice.random() < 0.25:
            constraint.only_enforce_if(literals()[0])
    return model, cells


def by_cpsat(model, cells):
    response = Problem(model, cells).enumerate(Query({}), Clock(None))
    assert response.is_complete
    return set(response.solutions)
