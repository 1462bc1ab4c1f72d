import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from magicqueens.models import Board, magic_square, n_queens
from magicqueens.models.catalog import make_puzzle
from magicqueens.models.published import TABLES, published
from magicqueens.models.queens.notation import file_name, parse_square, square
from support import brute_queens


@given(st.integers(1, 9).flatmap(lambda n: st.permutations(range(n))))
def test_queens_turn_as_their_drawing_does(ranks):
    def drawing(board):
        return tuple(np.eye(len(board), dtype=int)[list(board)].T[::-1].flat)

    turned = n_queens(len(ranks)).symmetry.images(tuple(ranks))
    assert list(map(drawing, turned)) == magic_square(len(ranks)).symmetry.images(drawing(ranks))


def test_the_92_boards_fall_into_12_classes():
    assert len(list(n_queens(8).symmetry.first_of_each_class(map(tuple, brute_queens(8))))) == 12


def test_files_go_on_past_z():
    assert [file_name(f) for f in (0, 25, 26, 701, 702)] == ["a", "z", "aa", "zz", "aaa"]
    assert all(parse_square(square(f, f)) == (f, f) for f in range(0, 2_000_000, 997))


def test_a_published_count_is_for_its_own_puzzle_only():
    assert published(magic_square(4), fundamental=False) == ("OEIS A006052", 7040)
    assert published(n_queens(8, given="a1"), fundamental=False) is None
    assert published(magic_square(3, values=range(2, 11)), fundamental=True) is None


def test_every_published_table_is_found_for_its_variant():
    for puzzle_type, tables in TABLES.items():
        for series in tables:
            puzzle = make_puzzle(puzzle_type, max(series.by_size), series.added, series.dropped)
            expected = (series.source, series.by_size[puzzle.n])
            assert published(puzzle, series.fundamental) == expected


def test_a1_is_drawn_at_the_bottom_left():
    drawn = str(Board(n_queens(3, blocked="c1"), (0, 2, 1), marked=[1]))
    assert drawn == " 3  . [Q] .\n 2  .  .  Q\n 1  Q  .  x\n    a  b  c"
