"""`grid_puzzle`: its solutions, its classes, and what it refuses."""

from itertools import count as endless
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from magicqueens.models import BadInput, Board, grid_puzzle, n_queens, rule
from magicqueens.solvers import count, solve
from own_puzzles import brute_kings, brute_latin, cube, each_once, kings, latin


def test_the_solutions_are_those_of_brute_force():
    assert solve(latin(3), all=True).solutions == brute_latin(3)
    assert solve(kings(5, k=3), all=True).solutions == brute_kings(5, k=3)
    assert count(latin(4)).count == 576  # OEIS A002860
    assert count(grid_puzzle(3, [7, -1, 7])).count == 2**3


GROUPS = {
    "none": ((2, 3), None, []),
    "square": ((3, 3), "square", [np.rot90, np.fliplr]),
    "rectangle": ((2, 4), "rectangle", [np.flipud, np.fliplr]),
    "necklace": ((7,), [lambda b: np.roll(b, 1)], None),
    "colours too": ((2, 3), [np.fliplr, lambda b: 1 - b], None),
    "cube": ((2, 2, 2), [np.flipud, lambda b: b.transpose(1, 2, 0)], None),
}


def brute_class(board, generators):
    members, waiting = set(), [board]
    while waiting:
        member = waiting.pop()
        if tuple(member.flat) not in members:
            members.add(tuple(member.flat))
            waiting += [generator(member) for generator in generators]
    return frozenset(members)


@settings(max_examples=30)
@given(st.sampled_from(sorted(GROUPS)), st.data())
def test_classes_are_taken_among_the_solutions_whether_or_not_the_rules_are_symmetric(name, data):
    shape, symmetry, generators = GROUPS[name]
    size = int(np.prod(shape))
    lopsided = st.lists(st.integers(-2, 2), min_size=size, max_size=size)
    weights = np.reshape(data.draw(st.one_of(st.just([1] * size), lopsided)), shape)
    most = data.draw(st.integers(0, 5))
    light = rule(lambda model, x: model.add((weights * x).sum() <= most))
    puzzle = grid_puzzle(shape, (0, 1), light, symmetry=symmetry)
    boards = (np.reshape(cells, shape) for cells in product((0, 1), repeat=size))
    solutions = [board for board in boards if (weights * board).sum() <= most]
    generators = symmetry if generators is None else generators
    classes = {brute_class(board, generators) for board in solutions}

    assert count(puzzle, workers=1).count == len(solutions)
    assert count(puzzle, fundamental=True, workers=1).count == len(classes)
    listed = solve(puzzle, fundamental=True, workers=1).solutions
    assert len(listed) == len(classes)
    assert {brute_class(np.array(board), generators) for board in listed} == classes


def test_a_symmetry_that_breaks_a_rule_gets_a_note():
    low = rule(name="low")(lambda model, x: model.add(x[0] == 0))
    result = count(grid_puzzle(3, (0, 1), low, symmetry=[np.flip]), fundamental=True)
    assert (result.count, "does not keep rule low" in result.notes[0]) == (4, True)


@pytest.mark.parametrize(
    ("arguments", "options", "said"),
    [
        (((2, 2), []), {}, "values are empty"),
        (((2, 2), 4), {}, "must be whole numbers"),
        (((2, 2), [0.5]), {}, "0.5"),
        (((2, 2), endless()), {}, "past the limit"),
        (((0, 2), [1]), {}, "has no cells"),
        (((10**6, 10**6), [1]), {}, "past the limit of 100,000"),
        (((2, 2), [1], len), {}, "decorate it with @rule"),
        (((2, 2), [1], [each_once]), {}, r"write \* before"),
        (((2, 2), [1]), {"symmetry": "round"}, "rectangle"),
        (((2, 3), [1]), {"symmetry": "square"}, "does not map boards"),
        (((2,), [0, 1]), {"marks": {0: "x", 1: "x"}}, "also that of the value 0"),
        (((2,), [0, 1]), {"marks": {0: "1"}}, "another number"),
        (((2,), [0, 1]), {"marks": {0: " "}}, "could not be read back"),
    ],
)  # fmt: skip
def test_what_is_no_puzzle_is_refused(arguments, options, said):
    with pytest.raises(BadInput, match=said):
        grid_puzzle(*arguments, **options)


@rule
def all_differ(model, x):
    model.add_all_different(x)


@pytest.mark.parametrize(
    ("arguments", "symmetry", "said"),
    [
        (((2, 3), [1, 2]), [np.transpose], r"returns the shape \(3, 2\)"),
        (((2, 2), [1, 2]), [lambda b: b + 1], "gives 3"),
        (((4,), range(4), all_differ), [np.sort, np.flip], "two different boards"),
        (((9,), range(9), all_differ), [lambda b: np.roll(b, 1), lambda b: b[[1, 0, *range(2, 9)]]],
         "group past the limit of 10,000"),
    ],
)  # fmt: skip
def test_a_symmetry_that_fails_on_a_solution_is_refused(arguments, symmetry, said):
    with pytest.raises(BadInput, match=said):
        solve(grid_puzzle(*arguments, symmetry=symmetry), unique=True)


@pytest.mark.parametrize("solver", ["cpsat", "propagator"])
def test_a_symmetry_need_only_work_on_solutions(solver):
    @rule
    def rising(model, x):
        model.add(x[0] == 0)
        model.add(x[0] < x[1])
        model.add(x[1] < x[2])

    puzzle = grid_puzzle(3, range(12), rising, symmetry=[lambda marks: marks[-1] - marks[::-1]])
    classes = {(min(middle, end - middle), end) for end in range(12) for middle in range(1, end)}
    assert count(puzzle, fundamental=True, solver=solver).count == len(classes)


def test_boards_are_drawn_in_their_marks_and_layers():
    assert str(solve(kings(1), all=True).solutions[0]).split() == ["K", ".", "K"]
    drawn = str(solve(cube(2), all=True).solutions[0])
    assert [layer.split() for layer in drawn.split("\n\n")] == [list("1221"), list("2112")]


def test_a_board_is_made_of_a_plain_list():
    assert str(Board([1, 3, 0, 2])) == str(solve(n_queens(4), all=True).solutions[0])
    assert str(Board([[1, 2, 3], [4, 5, 6]])).split("\n")[1].split() == ["4", "5", "6"]
    with pytest.raises(BadInput, match="rank 4 is off the board"):
        Board([2, 4, 1, 3])
