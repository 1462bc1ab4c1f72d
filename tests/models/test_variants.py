"""Both halves of every further rule, against published counts and brute force."""

from itertools import combinations, pairwise, permutations, product
from math import prod

import pytest
from magicqueens.compare import check
from magicqueens.models import magic_square, n_queens
from magicqueens.solvers import count, solve
from support import DURER, LO_SHU, brute_queens, is_magic, lines


@pytest.mark.parametrize("solver", ["cpsat", "backtracking"])  # the one half, and the other
@pytest.mark.parametrize(
    ("name", "n", "expected"),
    [  # OEIS A051906, A051223, A032522, A033148
        *[("toroidal", n, total) for n, total in {5: 10, 6: 0, 7: 28, 9: 0}.items()],
        ("knights", 10, 4),
        *[("half-turn", n, total) for n, total in {1: 1, 5: 2, 8: 4, 9: 16}.items()],
        *[("quarter-turn", n, total) for n, total in {4: 2, 5: 2, 8: 0}.items()],
    ],
)
def test_queens_variants_have_the_published_counts(solver, name, n, expected):
    assert count(n_queens(n, name), solver=solver).count == expected


def accepted(puzzle, boards):
    return [entry.board for entry in check(puzzle, boards).boards if not entry.violations]


def test_no_touch_and_no_three_in_line_match_brute_force():
    orders = [list(q) for q in permutations(range(6))]
    apart = [q for q in orders if all(abs(a - b) > 1 for a, b in pairwise(q))]
    puzzle = n_queens(6, "no-touch", without="diagonals")
    assert solve(puzzle, all=True).solutions == accepted(puzzle, orders) == apart

    def area(a, b, c):
        return a[0] * (b[1] - c[1]) + b[0] * (c[1] - a[1]) + c[0] * (a[1] - b[1])

    boards, puzzle = brute_queens(8), n_queens(8, "no-three-in-line")
    bent = [q for q in boards if all(area(*trio) for trio in combinations(enumerate(q), 3))]
    assert solve(puzzle, all=True).solutions == accepted(puzzle, boards) == bent != []


@pytest.fixture(scope="module")
def order_four():
    return solve(magic_square(4), all=True).solutions


@pytest.mark.parametrize(
    ("name", "classes"),  # OEIS A027567, A081262, A051235
    [("pandiagonal", 48), ("associative", 48), ("most-perfect", 48)],
)
def test_order_four_variants_have_the_published_counts(order_four, name, classes):
    puzzle = magic_square(4, name)
    (further,) = puzzle.further
    kept = [square for square in order_four if not further.faults(puzzle.array(square), puzzle)]
    assert solve(puzzle, all=True).solutions == kept
    assert count(puzzle, fundamental=True).count == classes


def test_order_four_has_no_border_to_peel(order_four):
    puzzle = magic_square(4, "concentric", given={(0, 0): 16, (0, 1): 3})
    expected = [square for square in order_four if square[0][:2] == [16, 3]]
    assert solve(puzzle, all=True).solutions == accepted(puzzle, expected) == expected != []


def test_no_odd_order_is_most_perfect():
    assert [solve(magic_square(n, "most-perfect")).status for n in (1, 3, 5)] == ["infeasible"] * 3


@pytest.mark.parametrize("n", [5, 6])
def test_a_concentric_square_has_a_magic_core(n):
    puzzle = magic_square(n, "concentric")
    (square,) = solve(puzzle).solutions
    assert is_magic(square)
    assert len(set(map(sum, lines([row[1:-1] for row in square[1:-1]])))) == 1
    assert check(puzzle, solve(magic_square(n)).solutions).verdict == "invalid"


@pytest.mark.parametrize(
    ("name", "values", "measure"),
    [
        ("multiplicative", [1, 2, 3, 4, 6, 9, 12, 18, 36], prod),
        ("multiplicative", [-1, -1, -1, 0, 0, 0, 2, 2, 3], prod),
        ("bimagic", [-1, 1, 1, -5, 5, 5, 7, 7, -7], lambda line: sum(v * v for v in line)),
    ],
)
def test_products_and_squares_match_brute_force(name, values, measure):
    cells = {p for p in permutations(values) if measure(p[:3]) == measure(p[3:6]) == measure(p[6:])}
    likely = [[list(p[:3]), list(p[3:6]), list(p[6:])] for p in sorted(cells)]
    expected = [square for square in likely if len(set(map(measure, lines(square)))) == 1]
    puzzle = magic_square(3, name, values=values, without=["rows", "columns", "diagonals"])
    assert solve(puzzle, all=True).solutions == accepted(puzzle, likely) == expected != []


@pytest.mark.parametrize(
    ("values", "line_sum"),
    [([5, 17, 29, 47, 59, 71, 89, 101, 113], None), ([1, 1, 1, 2, 2, 2, 3, 3, 3], None),
     (range(-4, 5), None), (range(1, 13), 18), (range(1, 13), None), (range(1, 10), 16)],
)  # fmt: skip
def test_other_values_match_the_general_form_of_order_three(values, line_sum):
    pool, expected = list(values), []
    for c, a, b in ((c, x - c, y - c) for c in set(pool) for x in set(pool) for y in set(pool)):
        square = [[c + a, c - a - b, c + b], [c - a + b, c, c + a - b], [c - b, c + a + b, c - a]]
        cells = [value for row in square for value in row]
        if all(cells.count(v) <= pool.count(v) for v in cells) and line_sum in (None, 3 * c):
            expected.append(square)
    puzzle = magic_square(3, values=values, line_sum=line_sum)
    assert solve(puzzle, all=True).solutions == sorted(expected)


def test_without_distinct_a_few_values_repeat_freely():
    squares = ([cells[:3], cells[3:6], cells[6:]] for cells in product((1, 2, 3), repeat=9))
    expected = sum(len(set(map(sum, lines(square)))) == 1 for square in squares)
    puzzle = magic_square(3, without="distinct", values=range(1, 4))
    assert count(puzzle).count == expected
    assert repr(puzzle) == "magic square of order 3 with the values 1 to 3, but without distinct"


def test_check_names_the_further_rules_that_hold_and_the_values_that_would_do():
    assert check("magic", DURER).boards[0].also == ["associative", "concentric"]
    (doubled,) = check("magic", [[2 * value for value in row] for row in LO_SHU]).boards
    assert doubled.violations
    assert doubled.remark.endswith("--values 2,4,6,8,10,12,14,16,18")
