"""Costas arrays: one dot in each row and column, and no two pairs of dots equally displaced.

A board is a list, in which p[column] is the row of that column's dot.

magicqueens count costas_arrays.py:costas 1..7 --expect 1,2,4,12,40,116,200
"""

import numpy as np
from magicqueens.models import grid_puzzle, rule
from magicqueens.solvers import count


@rule
def one_in_each_row(model, p):
    """No two dots share a row."""
    model.add_all_different(p)


@rule
def different_displacements(model, p):
    """Pairs of dots that are equally far apart across are differently far apart down."""
    for gap in range(1, len(p)):
        model.add_all_different(p[gap:] - p[:-gap])


def costas(n):
    mirror, transpose = np.flip, np.argsort  # to transpose the dots is to invert the permutation
    rules = one_in_each_row, different_displacements
    return grid_puzzle(n, range(n), *rules, symmetry=[mirror, transpose])


if __name__ == "__main__":
    arrays = [count(costas(n)).count for n in range(1, 8)]
    classes = [count(costas(n), fundamental=True).count for n in range(1, 8)]
    print("arrays for n = 1 to 7:", arrays)
    print("classes:", classes)
    assert arrays == [1, 2, 4, 12, 40, 116, 200]  # OEIS A008404
    assert classes == [1, 1, 1, 2, 6, 17, 30]  # OEIS A001441
