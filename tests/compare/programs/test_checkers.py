"""--task check must catch a checker that overlooks any one thing."""

from itertools import combinations

import numpy as np
import pytest
from magicqueens.compare import validate
from magicqueens.models import n_queens
from support import is_magic, lines

pytestmark = pytest.mark.usefixtures("warm_function_process")


def without_line(index):
    def checker(square):
        kept = [line for at, line in enumerate(lines(square)) if at not in index]
        values = sorted(value for row in square for value in row)
        return values == list(range(1, len(values) + 1)) and len(set(map(sum, kept))) == 1

    return checker


def sums_only(square):
    return len(set(map(sum, lines(square)))) == 1


def any_different_values(square):
    return sums_only(square) and len({value for row in square for value in row}) == len(square) ** 2


def test_a_square_checker_is_caught_whatever_it_leaves_out():
    # One row alone follows from the other lines, so a checker may rightly leave it out.
    right = [is_magic, without_line([0]), lambda square: is_magic(square.tolist())]
    left_out = ([0, 1], [2, 3], [5, 7], [8], [9])
    wrong = [*map(without_line, left_out), sums_only, any_different_values]
    report = validate("magic", *right, *wrong, lambda square: False, task="check", sizes=[4])
    kinds = [row.counterexample and row.counterexample.kind for row in report.rows]
    assert kinds == [None] * len(right) + ["invalid"] * len(wrong) + ["missing"]
    assert not any(is_magic(row.counterexample.board) for row in report.rows[3:-1])
    assert any("as a NumPy array" in note for note in report.notes)


def without_pair(pair):
    def checker(q):
        pairs = set(combinations(range(len(q)), 2)) - {pair}
        return all(abs(q[a] - q[b]) not in (0, b - a) for a, b in pairs)

    return checker


def on_a_grid(grid, n):
    return without_pair(None)(list(np.array(grid).argmax(axis=1))) and len(grid[0]) == n


def test_a_queens_checker_is_caught_whichever_pair_it_leaves_out():
    wrong = map(without_pair, [(0, 1), (0, 7), (2, 5), (6, 7)])
    report = validate("queens", without_pair(None), on_a_grid, *wrong, task="check", sizes=[8])
    assert [row.verdict for row in report.rows] == ["agree"] * 2 + ["disagree"] * 4
    assert "it accepts this board, which breaks" in report.counterexample.message


def test_further_rules_are_part_of_the_check():
    report = validate(n_queens(8, "knights"), without_pair(None), task="check")
    assert report.counterexample.rule == "knights"


def test_a_checker_for_one_size_is_told_so():
    report = validate("queens", lambda q: len(q) == 4 and without_pair(None)(q), task="check")
    assert (report.first_failing_n, report.counterexample.kind) == (5, "missing")
    assert report.counterexample.pattern.endswith("pass --sizes 4")


def test_what_is_no_answer_is_inconclusive():
    report = validate("queens", lambda q: "fine", lambda q: q.size_of(), task="check", sizes=[5])
    assert [row.verdict for row in report.rows] == ["inconclusive"] * 2
