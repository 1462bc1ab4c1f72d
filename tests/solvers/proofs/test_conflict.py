"""Why there is no solution."""

import pytest
from magicqueens.models import magic_square, n_queens
from magicqueens.solvers import solve
from magicqueens.solvers.proofs import conflict


@pytest.mark.parametrize(
    ("puzzle", "expected"),
    [
        (n_queens(8, given="a1 c5 f6"), ["given a1", "given f6", "diagonals"]),
        (n_queens(8, given="a1 a2"), ["given a1", "given a2"]),
        (n_queens(4, blocked="a1 b1 c1 d1"), ["blocked squares", "ranks"]),
        (
            magic_square(4, given={(0, 0): 3, (1, 1): 9, (2, 3): 3}),
            ["given 3 at row 1, column 1", "given 3 at row 3, column 4", "distinct"],
        ),
    ],
)
def test_no_solution_comes_with_a_minimal_conflict(puzzle, expected):
    answer = solve(puzzle)
    assert (answer.status, answer.conflict, answer.conflict_minimal) == (
        "infeasible",
        expected,
        True,
    )


def test_a_conflict_that_could_not_be_shrunk_says_so(monkeypatch):
    monkeypatch.setattr(conflict, "SHRINK_SECONDS", 1e-9)
    answer = solve(n_queens(8, given="a1 c5 f6"))
    assert (answer.status, answer.conflict_minimal) == ("infeasible", False)
    assert "not enough time to shrink" in repr(answer)
