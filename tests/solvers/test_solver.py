"""What every solver does at its limits."""

import pytest
from magicqueens.models import BadInput, magic_square, n_queens
from magicqueens.solvers import count, solve


@pytest.mark.parametrize(
    ("puzzle", "name", "said"),
    [
        (magic_square(4), "siamese", "odd"),
        (magic_square(5, "pandiagonal"), "bachet", "classic rules"),
        (n_queens(5, without="diagonals"), "backtracking", "base rules"),
        (n_queens(3), "min-conflicts", "2 or 3"),
        (n_queens(10**5), "cpsat", "limit"),
    ],
)
def test_a_solver_declines_with_its_reason(puzzle, name, said):
    with pytest.raises(BadInput, match=said):
        solve(puzzle, solver=name)


@pytest.mark.parametrize(
    ("name", "n", "total"),  # OEIS A000170; each would take minutes
    [
        ("backtracking", 15, 2_279_184),
        ("python-constraint", 15, 2_279_184),
        ("cpsat", 14, 365_596),
        ("counter", 19, 4_968_057_848),
    ],
)
def test_a_time_limit_gives_a_lower_bound(name, n, total):
    result = count(n_queens(n), solver=name, time_limit=2 if name == "cpsat" else 1, workers=1)
    assert not result.complete
    assert 0 < result.count < total
    assert f"at least {result.count:,} solution" in repr(result)


@pytest.mark.parametrize("name", ["backtracking", "cpsat"])
def test_a_time_out_is_never_no_solution(name):
    answer = solve(n_queens(40, "toroidal"), solver=name, time_limit=0.3)
    assert (answer.status, answer.complete, answer.conflict) == ("unknown", False, None)
