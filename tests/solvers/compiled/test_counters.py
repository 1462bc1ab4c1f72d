"""The counters, against published counts and against the model."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from magicqueens.models import magic_square, n_queens
from magicqueens.solvers import count, solve
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.compiled.counters import colours, lanes, magic, partitions, queens

# A000170 and A002562, from 1 queen on.
BOARDS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104]  # fmt: skip
CLASSES = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939]


def total(split):
    return sum(split.work(part, Clock(None)).count for part in split.parts) // split.divisor


# LLVM can lower the AVX-512 path for any CPU, if slowly, so its logic is tested everywhere.
@pytest.mark.parametrize("path", sorted({"avx512", *lanes.usable_paths()}))
def test_every_path_gives_the_published_counts(path):
    for classes, published in [(False, BOARDS), (True, CLASSES)]:
        splits = [queens.split_by_rings(n_queens(n), classes, path) for n in range(1, 14)]
        assert list(map(total, splits)) == published[:13]


def test_the_count_by_colours_gives_the_published_counts():
    assert [total(colours.split(n, False)) for n in range(2, 16)] == BOARDS[1:15]
    assert [total(colours.split(n, True)) for n in range(2, 16)] == CLASSES[1:15]


def test_an_open_board_of_sixteen_or_more_queens_gives_the_published_counts():
    assert [count(n_queens(n)).count for n in (16, 17)] == BOARDS[15:]
    assert [count(n_queens(n), fundamental=True).count for n in (16, 17)] == CLASSES[15:]


@pytest.mark.parametrize("n", [18, 19, 23, 24, 32])
def test_the_widest_boards_match_cpsat(n):
    (board,) = solve(n_queens(n), solver="min-conflicts").solutions
    puzzle = n_queens(n, given=list(enumerate(board))[3 : n - 10])
    assert count(puzzle, solver="counter").count == count(puzzle, solver="cpsat").count > 0


@pytest.mark.parametrize("instructions", ["avx2", "portable"])
def test_the_kernels_that_llvm_fits_to_the_cpu_are_right_on_a_lesser_one(instructions):
    if instructions not in lanes.usable_paths():
        pytest.skip(f"this CPU has no {instructions}")
    features = {"avx2": "+avx2,+bmi,+bmi2,+popcnt,+lzcnt", "portable": ""}[instructions]
    environment = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    chosen = "by_colours or (brute_force and (tabulated or squares))"
    files = [__file__, Path(__file__).with_name("test_order_five.py")]
    command = [sys.executable, "-P", "-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", chosen]
    done = subprocess.run([*command, *files], env=environment, capture_output=True, text=True)
    assert (done.returncode, "3 passed" in done.stdout) == (0, True), done.stdout


def test_a_lesser_cpu_gets_the_portable_path():
    script = "from magicqueens.solvers.compiled.counters.lanes import usable_paths; print(*usable_paths())"
    environment = os.environ | {"NUMBA_CPU_NAME": "generic"}
    said = subprocess.check_output([sys.executable, "-P", "-c", script], env=environment, text=True)
    assert said.split() == ["portable"]


def test_queens_variants_give_the_published_counts():
    assert count(n_queens(14, "knights"), solver="counter").count == 5180  # A051223
    assert count(n_queens(13, "toroidal"), solver="counter").count == 4524  # A051906


@settings(max_examples=40)
@given(
    st.data(),
    st.integers(1, 10),
    st.sampled_from([[], [], ["knights"], ["toroidal"]]),
    st.booleans(),
)
def test_queens_under_random_clues_match_the_model(data, n, rules, fundamental):
    squares = st.tuples(st.integers(0, n - 1), st.integers(0, n - 1))
    blocked = data.draw(st.lists(squares, max_size=n))
    mirror = data.draw(
        st.sampled_from([lambda f, r: (f, r), lambda f, r: (r, f), lambda f, r: (n - 1 - f, r)])
    )
    blocked += [mirror(*square) for square in blocked]
    puzzle = n_queens(n, *rules, blocked=blocked, given=data.draw(st.lists(squares, max_size=2)))
    expected = count(puzzle, fundamental=fundamental, solver="cpsat-plain").count
    assert count(puzzle, fundamental=fundamental, solver="counter").count == expected


@pytest.mark.parametrize(
    ("puzzle", "classes"),  # OEIS A006052, A271103, A027567, A081262, A051235
    [
        (magic_square(3), 1),
        (magic_square(4), 880),
        (magic_square(4, without="diagonals"), 68688),
        (magic_square(5, "pandiagonal"), 3600),
        (magic_square(5, "associative"), 48544),
        (magic_square(4, "most-perfect"), 48),
        (magic_square(5, "most-perfect"), 0),
        (magic_square(5, given={(2, 2): 1}), 4365792),  # the part of A006052 with this centre
    ],
)
def test_squares_give_the_published_counts(puzzle, classes):
    assert count(puzzle, fundamental=True, solver="counter").count == classes


@settings(max_examples=30)
@given(
    st.data(),
    st.sampled_from([[], ["pandiagonal"], ["associative"], ["concentric"]]),
    st.booleans(),
)
def test_squares_under_random_givens_match_the_model(data, rules, fundamental):
    n = data.draw(st.sampled_from([3, 4, 5]))
    places = data.draw(st.permutations([(r, c) for r in range(n) for c in range(n)]))
    if n == 5:
        square = solve(magic_square(5, *rules)).solutions[0]
        givens = {(r, c): square[r][c] for r, c in places[:13]}
    else:
        givens = {place: data.draw(st.integers(1, n * n)) for place in places[: 2 * n - 5]}
    puzzle = magic_square(
        n, *rules, given=givens, without=data.draw(st.sampled_from([[], ["diagonals"]]))
    )
    expected = count(puzzle, fundamental=fundamental, solver="cpsat-plain").count
    assert count(puzzle, fundamental=fundamental, solver="counter").count == expected


@pytest.mark.parametrize(
    "givens",
    [
        {(2, 2): 2, (0, 0): 25, (0, 1): 1, (3, 1): 24, (1, 2): 11},
        {(2, 2): 13, (2, 0): 7, (4, 2): 20, (1, 1): 3, (0, 4): 9},
        {(0, 0): 1, (1, 1): 25, (4, 0): 2, (1, 0): 24, (3, 4): 5},
    ],
)
def test_the_two_order_five_kernels_agree_under_givens(givens):
    puzzle = magic_square(5, given=givens)
    by_partitions = partitions.split(puzzle, False, Clock(None))
    assert total(by_partitions) == total(magic._split_by_free_cells(puzzle)) > 0
