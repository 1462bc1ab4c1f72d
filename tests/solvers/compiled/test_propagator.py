"""The propagator, held against brute force and published counts."""

import os
import random
from itertools import permutations, product

import numpy as np
import pytest
from magicqueens.models import BadInput, grid_puzzle, holds, magic_square, n_queens, require, rule
from magicqueens.solvers import count, solve
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.compiled.propagator import listing, symmetries, translation
from magicqueens.solvers.job import Job, Task
from own_puzzles import latin
from random_rules import random_rule
from support import brute_queens, class_count

SEEDS = int(os.environ.get("MAGICQUEENS_SEEDS", "38"))
ALONE = {"solver": "propagator", "workers": 1}


def group_size(puzzle):
    return int(listing.split(Job(puzzle, Task.COUNT), Clock(None)).name.split("/")[1])


def test_constraints_that_are_taken_apart_match_brute_force(monkeypatch):
    """With no table counted as small, helpers stay variables. test_translations.py has the rest."""
    monkeypatch.setattr(translation, "SMALL_TABLE", 1)
    for seed in range(SEEDS):
        made = random_rule(seed)
        assert solve(made.puzzle, all=True, **ALONE).solutions == made.boards(), seed


def random_grid(seed):
    """Random constraints with some of their images, so that there are symmetries to find or miss."""
    dice = random.Random(seed)
    shape, values = dice.choice(
        [((3, 3), (0, 1)), ((2, 3), (-1, 0, 4)), ((2, 2), range(1, 7)), ((2, 2, 2), (0, 1))]
    )
    cells, low, high = np.arange(np.prod(shape)).reshape(shape), min(values), max(values)
    turns = [np.flip, np.flipud, np.fliplr, lambda b: np.roll(b, 1, 0)]
    turns += [np.transpose] if len(set(shape)) == 1 else []
    grids = [cells]
    for turn in dice.sample(turns, dice.randint(0, 3)):
        grids += [turn(grid) for grid in grids]

    def at_most_if(m, v, k):
        m.add(v[1] + v[2] - v[3] <= k).only_enforce_if(holds(m, v[0], low))

    def unequal_if(m, v, k):
        m.add(v[1] + v[2] + v[3] != k).only_enforce_if(~holds(m, v[0], high))

    def distances(m, v, k):
        one, other = (m.new_int_var(0, high - low, "") for _ in "ab")
        m.add_abs_equality(one, v[0] - v[1])
        m.add_abs_equality(other, v[2] - v[3])
        m.add(one + other != k)

    def either(m, v, k):
        flag = m.new_bool_var("")
        m.add(v[0] + v[1] + v[2] >= k).only_enforce_if(flag)
        m.add(v[3] <= v[0]).only_enforce_if(~flag)

    kinds = [
        (at_most_if, lambda v, k: v[0] != low or v[1] + v[2] - v[3] <= k),
        (unequal_if, lambda v, k: v[0] == high or v[1] + v[2] + v[3] != k),
        (distances, lambda v, k: abs(v[0] - v[1]) + abs(v[2] - v[3]) != k),
        (either, lambda v, k: v[0] + v[1] + v[2] >= k or v[3] <= v[0]),
        (lambda m, v, k: m.add(v[0] + v[1] == v[2] + v[3]), lambda v, k: v[0] + v[1] == v[2] + v[3]),
        (lambda m, v, k: m.add(v[0] - v[1] + v[2] - v[3] <= k), lambda v, k: v[0] - v[1] + v[2] - v[3] <= k),
        (lambda m, v, k: m.add(v[0] != v[1]), lambda v, k: v[0] != v[1]),
        (lambda m, v, k: m.add_all_different(v[: len(values)]), lambda v, k: len(set(v[: len(values)])) == len(v[: len(values)])),
        (lambda m, v, k: require(m, v[:3], lambda a, b, c: a * b + c != k), lambda v, k: v[0] * v[1] + v[2] != k),
        (lambda m, v, k: m.add(sum(holds(m, x, values[1]) for x in v) <= 2), lambda v, k: v.count(values[1]) <= 2),
    ]  # fmt: skip
    constraints = []
    for post, keeps in dice.sample(kinds, dice.randint(1, 2)):
        places, k = dice.sample(range(cells.size), 4), dice.randint(low, 2 * high)
        for grid in grids[: dice.choice([len(grids)] * 5 + [1])]:
            constraints.append((post, keeps, grid.ravel()[places].tolist(), k))

    @rule
    def made(model, x):
        for post, _, places, k in constraints:
            post(model, [x.flat[place] for place in places], k)

    boards = [
        board
        for board in product(values, repeat=cells.size)
        if all(keeps([board[p] for p in places], k) for _, keeps, places, k in constraints)
    ]
    return grid_puzzle(shape, values, made, symmetry=[np.flipud, np.fliplr]), boards, cells


def test_proved_symmetries_lose_no_board_and_count_none_twice():
    sizes = set()
    for seed in range(SEEDS):
        puzzle, boards, cells = random_grid(seed)
        mirrors = [each.ravel() for each in (cells, cells[::-1], cells[:, ::-1], cells[::-1, ::-1])]
        classes = {min(tuple(board[cell] for cell in each) for each in mirrors) for board in boards}
        listed = solve(puzzle, all=True, **ALONE).solutions if boards else []
        assert [tuple(np.ravel(board)) for board in listed] == boards, seed
        assert count(puzzle, **ALONE).count == len(boards), seed
        assert count(puzzle, fundamental=True, **ALONE).count == len(classes), seed
        sizes.add(group_size(puzzle))
    assert {1, 2, 4, 8, 16} <= sizes


@rule
def rising(model, q):
    model.add_all_different(rank - file for file, rank in enumerate(q))


@rule
def displacements(model, q):
    for gap in range(1, len(q)):
        model.add_all_different(q[gap:] - q[:-gap])


def test_a_symmetry_that_is_not_proved_would_be_noticed(monkeypatch):
    puzzle = n_queens(7, rising, without="diagonals")
    semi_queens = [p for p in permutations(range(7)) if len({r - f for f, r in enumerate(p)}) == 7]
    assert (count(puzzle, **ALONE).count, group_size(puzzle)) == (len(semi_queens), 2)
    monkeypatch.setattr(symmetries, "_keeps", lambda *_: True)
    assert count(puzzle, **ALONE).count != len(semi_queens)


@pytest.mark.parametrize(
    ("make", "boards", "classes"),
    [
        (lambda: n_queens(11), 2680, 341),  # OEIS A000170 and A002562
        (lambda: n_queens(9, displacements, without="diagonals"), 760, 100),  # A008404, A001441
        (lambda: magic_square(4), 7040, 880),  # A006052
        (lambda: magic_square(4, "pandiagonal"), 384, 48),  # A027567
        (lambda: magic_square(3, line_sum=16), 0, 0),
        (lambda: n_queens(1), 1, 1),
    ],
)
def test_published_counts(make, boards, classes):
    assert count(make(), solver="propagator").count == boards
    assert count(make(), solver="propagator", fundamental=True).count == classes


def test_clues_are_constants_and_classes_are_taken_among_the_solutions():
    kept = [b for b in brute_queens(8) if b[3] != 0 and b[0] != 0 and b[1] != 4]
    puzzle = n_queens(8, blocked="d1 a1 b5")
    assert solve(puzzle, all=True, **ALONE).solutions == kept
    assert count(puzzle, fundamental=True, **ALONE).count == class_count(kept)
    given = [board for board in brute_queens(8) if board[3] == 0]
    assert count(n_queens(8, given="d1"), fundamental=True, **ALONE).count == class_count(given)
    assert solve(n_queens(8, given="a1 b2"), **ALONE).status == "infeasible"
    assert solve(n_queens(8, given="a1 b5"), unique=True, **ALONE).unique is True
    assert solve(n_queens(8, given="a1"), unique=True, **ALONE).unique is False


def test_a_stopped_count_is_a_lower_bound_with_the_boards_of_unfinished_parts():
    stopped = count(latin(9), time_limit=1, **ALONE)
    assert not stopped.complete
    assert stopped.count > 0


def test_what_it_cannot_hold_is_declined_by_name_and_left_to_cpsat():
    @rule
    def tour(model, q):
        n = len(q)
        model.add_circuit(
            [(a, b, holds(model, q[a], b)) for a in range(n) for b in range(n) if a != b]
        )

    puzzle = n_queens(10, tour, given="a3")
    with pytest.raises(BadInput, match="circuit"):
        count(puzzle, **ALONE)
    with pytest.raises(BadInput, match="62 values"):
        count(magic_square(3, values=range(100)), **ALONE)
    chosen = count(n_queens(9, tour, blocked="a1"))
    assert (chosen.solver, chosen.complete) == ("cpsat", True)
