"""The rules of the benchmarks. extensions.mzn states the first three for Gecode."""

import random

from magicqueens.models import holds, rule


@rule
def costas(model, q):
    for files_apart in range(1, len(q) - 1):
        model.add_all_different(q[f + files_apart] - q[f] for f in range(len(q) - files_apart))


@rule
def semi(model, q):
    model.add_all_different(q[file] - file for file in range(len(q)))


@rule
def apart(model, q):
    for file in range(len(q) - 1):
        distance = model.new_int_var(3, len(q), "")
        model.add_abs_equality(distance, q[file] - q[file + 1])


@rule
def corners(model, x):
    model.add(x[0, 0] + x[0, len(x) - 1] <= 16)


@rule
def heavy_corners(model, x):
    model.add(x[0, 0] + x[0, len(x) - 1] > 16)


@rule
def mirrored(model, x):
    model.add(x[0, 1] < x[1, 0])


@rule
def products(model, x):
    left, right = model.new_int_var(0, 625, ""), model.new_int_var(0, 625, "")
    model.add_multiplication_equality(left, x[0, 1], x[1, 2])
    model.add_multiplication_equality(right, x[3, 0], x[2, 4])
    model.add(left < right)


@rule
def either(model, x):
    conditions = [x[0, 1] + x[1, 2] < 20, x[3, 1] > x[4, 2] + 3, x[2, 0] == x[1, 3] + 1]
    flags = [model.new_bool_var("") for _ in conditions]
    for condition, flag in zip(conditions, flags):
        model.add(condition).only_enforce_if(flag)
    model.add_bool_or(flags)


@rule
def primes(model, x):
    small_primes = (2, 3, 5, 7, 11, 13, 17, 19, 23)
    model.add(sum(holds(model, cell, prime) for cell in x[1] for prime in small_primes) >= 2)


@rule
def neighbours(model, x):
    for line in (*x, *x.T):
        for step in line[1:] - line[:-1]:
            model.add_abs_equality(model.new_int_var(2, x.size, ""), step)


@rule
def scattered(model, x):
    dice = random.Random(1)
    for _ in range(100):
        a, b, c = dice.sample(list(x.flat), 3)
        model.add(a + 2 * b - c != dice.randint(5, 40))


@rule
def opposites(model, x):
    for cell, opposite in zip(x.flat, x[::-1, ::-1].flat):
        model.add(cell + opposite == x.size + 1)
