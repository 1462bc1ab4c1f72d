"""Users' algorithms for queens, right and wrong."""

from itertools import permutations


def boards(n):
    for q in permutations(range(n)):
        if all(len({rank + slope * file for file, rank in enumerate(q)}) == n for slope in (1, -1)):
            yield q


def total(n):
    return len(list(boards(n)))


def loses_one(n):
    return list(boards(n))[1:]


def repeats_one(n):
    return [*boards(n), *list(boards(n))[:1]]


def counts_half(n):
    return total(n) // 2


def on_a_diagonal(n):
    return list(range(n))


def even_only(n):
    if n % 2:
        raise ValueError("even sizes only")
    return next(boards(n))


def crashes(n):
    return n // 0


def model(n):
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    q = [model.new_int_var(0, n - 1, "") for _ in range(n)]
    for slope in (0, 1, -1):
        model.add_all_different(rank + slope * file for file, rank in enumerate(q))
    return model, q
