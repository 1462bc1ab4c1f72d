"""Optima, against brute force."""

from itertools import chain, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from magicqueens.models import BadInput, holds, magic_square, n_queens
from magicqueens.solvers import solve
from own_puzzles import brute_kings, kings
from support import brute_queens, is_magic

CASES = {
    "queens": (n_queens(6), brute_queens(6)),
    "kings": (kings(4, k=3), brute_kings(4, k=3)),
}


@settings(max_examples=20)
@given(st.sampled_from(sorted(CASES)), st.sampled_from([min, max]), st.data())
def test_the_optimum_is_that_of_brute_force(name, best, data):
    puzzle, boards = CASES[name]
    factors = st.lists(st.integers(-9, 9), min_size=puzzle.size, max_size=puzzle.size)
    weights = np.reshape(data.draw(factors), puzzle.shape)

    def weight(x):
        return (weights * x).sum() + 5

    answer = solve(
        puzzle, **{f"{best.__name__}imize": weight}, workers=data.draw(st.integers(1, 2))
    )
    optimum = best(map(weight, boards))
    assert (answer.objective, answer.bound, answer.optimal) == (optimum, optimum, True)
    assert answer.solutions[0] in boards
    assert weight(answer.solutions[0]) == optimum


def test_an_objective_may_make_variables_of_its_own():
    def on_the_diagonal(model, q):
        return sum(holds(model, queen, file) for file, queen in enumerate(q))

    assert solve(n_queens(8), maximize=on_the_diagonal).objective == 1


def test_a_search_that_is_stopped_gives_its_best_and_a_bound():
    weights = np.random.RandomState(0).randint(100, size=(9, 9))
    answer = solve(magic_square(9), maximize=lambda x: (weights * x).sum(), time_limit=2)
    assert (answer.status, answer.optimal) == ("solved", False)
    assert (weights * answer.solutions[0]).sum() == answer.objective < answer.bound
    assert f"not proved optimal; no solution is better than {answer.bound}" in repr(answer)


def test_no_solution_has_no_objective():
    answer = solve(kings(2, k=3), minimize=np.sum)
    assert (answer.status, answer.objective, answer.bound) == ("infeasible", None, None)


@pytest.mark.parametrize(
    ("objective", "said"),
    [
        (lambda q: q, "not a linear expression"),
        (lambda q: q[0] * 0.5, "whole factors"),
        (lambda q: q[99], r"test_objectives.py, line \d+"),
        (7, "a function of x"),
    ],
)
def test_a_faulty_objective_is_refused(objective, said):
    with pytest.raises(BadInput, match=said):
        solve(n_queens(3), minimize=objective)


def test_optima_match_brute_force():
    grid = [[(7 * r * r + 3 * f * r + f) % 23 - 5 for f in range(8)] for r in range(8)]
    best = max(sum(grid[7 - r][f] for f, r in enumerate(q)) for q in brute_queens(8))
    answer = solve(n_queens(8), weights=grid)
    assert (answer.objective, answer.optimal) == (best, True)

    near = [[9, 9, 0], [1, 4, 2], [7, 3, 3]]
    cells = [value for row in near for value in row]
    squares = [
        p for p in permutations(range(1, 10)) if p[4] == 5 and is_magic([p[:3], p[3:6], p[6:]])
    ]
    least = min(sum(abs(a - b) for a, b in zip(square, cells)) for square in squares)
    most = max(sum(a * b for a, b in zip(square, cells)) for square in squares)
    assert solve(magic_square(3), nearest=near).objective == least
    assert solve(magic_square(3), weights=near).objective == most


def test_an_optimum_that_is_not_proved_says_so():
    grid = [[(r * 37 + c * c * 11) % 64 for c in range(8)] for r in range(8)]
    answer = solve(magic_square(8), nearest=grid, time_limit=2)
    (square,) = answer.solutions
    assert is_magic(square)
    assert answer.objective == sum(abs(a - b) for a, b in zip(chain(*square), chain(*grid)))
    assert (answer.status, answer.optimal, answer.complete) == ("solved", False, False)
    assert "not proved optimal" in repr(answer)
