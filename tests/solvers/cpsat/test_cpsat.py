"""The tuned model, against the model as written, brute force and published counts."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from magicqueens.models import magic_square, n_queens, rule
from magicqueens.models.rules import Rule
from magicqueens.solvers import count, dispatch, solve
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


@settings(max_examples=40)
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
        (n_queens(10), 724, 92),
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


@pytest.mark.parametrize(("n", "rules"), [(9, ["pandiagonal"]), (15, ["pandiagonal"]), (19, [])])
def test_large_odd_squares_are_found(n, rules):
    (square,) = solve(magic_square(n, *rules), solver="cpsat", time_limit=60).solutions
    shifts = range(n) if rules else [0]
    assert all(is_magic([row[shift:] + row[:shift] for row in square]) for shift in shifts)


def test_a_count_posts_each_rule_once(monkeypatch):
    puzzle = n_queens(6, rule(name="low")(lambda m, q: m.add(q[0] < 4)))
    puzzle.build()  # a new rule is also tried out twice, to see that it uses up no iterator
    posted, post = [], Rule.post
    monkeypatch.setattr(
        Rule, "post", lambda self, *rest: (posted.append(self.name), post(self, *rest))
    )
    monkeypatch.setattr(dispatch, "REFERENCES_HEAD_START", 60)
    assert (count(puzzle).count, posted) == (3, ["ranks", "diagonals", "low"])
