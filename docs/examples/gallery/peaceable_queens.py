"""Peaceable queens: the largest two armies of one size in which no queen attacks an enemy.

magicqueens solve peaceable_queens.py:peaceable 5 --maximize peaceable_queens.py:army
"""

from magicqueens.models import grid_puzzle, holds, rule
from magicqueens.solvers import solve

EMPTY, WHITE, BLACK = 0, 1, 2


def army(model, x, colour=WHITE):
    return sum(holds(model, cell, colour) for cell in x.flat)


@rule
def equal_armies(model, x):
    """There are as many white queens as black ones."""
    model.add(army(model, x, WHITE) == army(model, x, BLACK))


@rule
def peace(model, x):
    """No row, column or diagonal holds both colours."""
    diagonals = [side.diagonal(k) for side in (x, x[::-1]) for k in range(1 - len(x), len(x))]
    for line in (*x, *x.T, *diagonals):
        is_white = model.new_bool_var("")
        model.add_bool_and(~holds(model, cell, BLACK) for cell in line).only_enforce_if(is_white)
        model.add_bool_and(~holds(model, cell, WHITE) for cell in line).only_enforce_if(~is_white)


def peaceable(n):
    marks = {EMPTY: ".", WHITE: "W", BLACK: "B"}
    return grid_puzzle((n, n), marks.keys(), equal_armies, peace, symmetry="square", marks=marks)


if __name__ == "__main__":
    answers = [solve(peaceable(n), maximize=army) for n in range(1, 7)]
    print("the largest armies for n = 1 to 6:", [answer.objective for answer in answers])
    print(answers[-1])
    assert all(answer.optimal for answer in answers)
    assert [answer.objective for answer in answers] == [0, 0, 1, 2, 4, 5]  # OEIS A250000
