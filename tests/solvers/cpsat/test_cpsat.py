from itertools import chain, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from magicqueens.models import BadInput, magic_square, n_queens, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.proofs import conflict
from magicqueens.solvers.proofs import symmetry as claims
from support import DURER, brute_queens, class_count, is_magic


@st.composite
def queens_puzzles(draw):
    n = draw(st.integers(1, 8))
    squares = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    names = ["toroidal", "knights", "no-touch", "no-three-in-line", "half-turn", "quarter-turn"]
    return n_queens(
        n,
        *draw(st.lists(st.sampled_from(names), max_size=1)),
        without=draw(st.sampled_from([[], [], ["diagonals"], ["ranks"]])) if n < 6 else [],
        given=draw(st.lists(squares, max_size=1)),
        blocked=draw(st.lists(squares, max_size=4)),
    )


@given(queens_puzzles())
def test_tuned_queens_match_the_model_as_written(puzzle):
    plain = sorted(solve(puzzle, all=True, solver="cpsat-plain").solutions)
    assert solve(puzzle, all=True, solver="cpsat").solutions == plain
    assert count(puzzle, solver="cpsat").count == len(plain)
    classes = count(puzzle, fundamental=True, solver="cpsat-plain").count
    assert count(puzzle, fundamental=True, solver="cpsat").count == classes


@settings(max_examples=15)
@given(
    st.dictionaries(st.tuples(st.integers(0, 2), st.integers(0, 2)), st.integers(1, 9), max_size=2),
    st.sampled_from([["diagonals"], ["rows"], ["columns"], ["distinct"]]),
    st.sampled_from([None, range(1, 11), [1, 1, 2, 3, 4, 5, 6, 7, 8, 9]]),
)
def test_tuned_squares_match_the_model_as_written(givens, without, values):
    puzzle = magic_square(3, given=givens, without=without, values=values)
    for fundamental in (False, True):
        tuned, plain = (
            count(puzzle, fundamental=fundamental, solver=s) for s in ("cpsat", "cpsat-plain")
        )
        assert tuned.count == plain.count


@pytest.mark.parametrize(
    ("puzzle", "total", "classes"),  # OEIS A000170, A002562, A006052, A271103
    [
        (n_queens(11), 2680, 341),
        (n_queens(12), 14200, 1787),
        (magic_square(4), 7040, 880),
        (magic_square(3, without="diagonals"), 72, 9),
    ],
)
def test_split_counts_are_the_published_ones(puzzle, total, classes):
    assert count(puzzle, solver="cpsat", workers=1).count == total
    assert count(puzzle, fundamental=True, solver="cpsat", workers=1).count == classes


def test_boards_count_once_whatever_the_helpers_do():
    @rule
    def slack(model, q):
        model.add(q[0] + model.new_int_var(0, 10**9, "") >= 3)
        for _ in range(40):
            model.new_bool_var("")

    assert count(n_queens(8, slack)).count == 92


def test_classes_are_taken_among_the_actual_solutions():
    low = rule(lambda model, q: model.add(q[0] + q[1] < 8))
    expected = [q for q in brute_queens(8) if q[0] + q[1] < 8]
    assert count(n_queens(8, low), fundamental=True).count == class_count(expected)
    assert len(solve(n_queens(8, low), fundamental=True).solutions) == class_count(expected)


def no_corner(model, q):
    for queen in (q[0], q[-1]):
        model.add_linear_constraint(queen, 1, len(q) - 2)


def mirror_images(q):
    return [q, q[::-1], [7 - rank for rank in q], [7 - rank for rank in q[::-1]]]


LAST_EIGHT = brute_queens(8)[-1]
CLAIMS = {
    "plainly false": (lambda m, q: m.add(q[0] < 5), lambda q: q[0] < 5, "but is not"),
    "false for one board": (lambda m, q: m.add_forbidden_assignments(q, [LAST_EIGHT]), lambda q: q != LAST_EIGHT, "but is not"),
    "false for a turn": (lambda m, q: m.add_forbidden_assignments(q, mirror_images(LAST_EIGHT)), lambda q: q not in mirror_images(LAST_EIGHT), "but is not"),
    "false of a table": (lambda m, q: m.add_allowed_assignments(q, brute_queens(8)[:-1]), lambda q: q != LAST_EIGHT, "but is not"),
    "true of a table": (lambda m, q: m.add_allowed_assignments(q, brute_queens(8)), lambda q: True, None),
    "true": (no_corner, lambda q: {q[0], q[-1]}.isdisjoint({0, 7}), None),
    "past proof": (lambda m, q: m.add_inverse(q, [m.new_int_var(0, 7, "") for _ in q]), lambda q: True, "could not be proved"),
}  # fmt: skip


@pytest.mark.parametrize("name", CLAIMS)
def test_a_claim_of_symmetry_is_relied_on_only_once_it_is_proved(name):
    posted, plain, note = CLAIMS[name]
    puzzle = n_queens(8, rule(symmetric=True)(posted))
    expected = list(filter(plain, brute_queens(8)))
    result = count(puzzle)
    assert result.count == len(expected)
    assert [note in said for said in result.notes] == ([True] if note else [])
    assert count(puzzle, fundamental=True).count == class_count(expected)


def test_a_false_claim_about_a_square_is_found_out():
    but_one = rule(symmetric=True)(
        lambda m, x: m.add_forbidden_assignments(x.flat, [list(chain(*DURER))])
    )
    result = count(magic_square(4, but_one))
    assert (result.count, "but is not" in result.notes[0]) == (7039, True)


def test_a_journal_that_relies_on_a_false_claim_is_refused(tmp_path, monkeypatch):
    puzzle = n_queens(8, rule(symmetric=True)(CLAIMS["false for one board"][0]))
    with monkeypatch.context() as credulous:
        credulous.setattr(claims, "proved", lambda *_: claims.Doubts())
        assert count(puzzle, journal=tmp_path / "journal").count != 91
    with pytest.raises(BadInput, match="relies on a false claim"):
        count(puzzle, journal=tmp_path / "journal")


def test_large_puzzles_are_solved_and_a_failed_narrowing_proves_nothing():
    assert all(is_magic(solve(magic_square(n), solver="cpsat").solutions[0]) for n in (9, 14, 15))
    (q,) = solve(n_queens(150, given="b4 d5"), solver="cpsat").solutions
    assert (q[1], q[3]) == (3, 4)
    off_centre = rule(lambda model, x: model.add(x[2, 2] == 1))
    assert solve(magic_square(5, off_centre)).solutions[0][2][2] == 1


def test_unique_shows_a_second_or_proves_that_there_is_none():
    clues = {
        (r, c): DURER[r][c] for r, c in [(0, 0), (0, 3), (1, 1), (1, 3), (2, 0), (3, 0), (3, 1)]
    }
    alone = solve(magic_square(4, given=clues), unique=True)
    assert (alone.unique, alone.solutions) == (True, [DURER])
    two = solve(n_queens(8, given="b4 d5"), unique=True)
    assert two.unique is False
    assert sorted(two.solutions) == [q for q in brute_queens(8) if (q[1], q[3]) == (3, 4)]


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
    answer = solve(magic_square(8), nearest=grid, time_limit=3)
    (square,) = answer.solutions
    assert is_magic(square)
    assert answer.objective == sum(abs(a - b) for a, b in zip(chain(*square), chain(*grid)))
    assert (answer.status, answer.optimal, answer.complete) == ("solved", False, False)
    assert "not proved optimal" in repr(answer)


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


@pytest.mark.parametrize(("n", "rules"), [(9, ["pandiagonal"]), (15, ["pandiagonal"]), (19, [])])
def test_large_odd_squares_are_found(n, rules):
    (square,) = solve(magic_square(n, *rules), solver="cpsat", time_limit=60).solutions
    shifts = range(n) if rules else [0]
    assert all(is_magic([row[shift:] + row[:shift] for row in square]) for shift in shifts)
