import io
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from magicqueens.compare import check, read_puzzle
from magicqueens.compare.inputs import clues
from magicqueens.compare.inputs.ranges import read_numbers, read_values
from magicqueens.compare.text.files import clean
from magicqueens.models import BadInput
from magicqueens.solvers import count, solve
from support import LO_SHU, brute_queens


@pytest.mark.parametrize(
    "text",
    [
        ". . . .\n_ _ _ _\n? 7 ? ?\n0 0 0 9\n",
        ",,,\n,,,\n,7,,\n,,,9\n",
        "\ufeffMy puzzle;;;\r\n;;;\r\n;;;\r\n;;;\r\n;7;;\r\n;;;9\r\n",
        "\t\t\t\n\t\t\t\n\t7\t\t\n\t\t\t9\n\n",
        "Puzzle 3\n\n. . . .\n\n. . . .\n\n. 7 . .\n\n. . . 9\nGood luck!",
        ". . . .\n\n. 7 . .\n. . . 9\n",
        "|   |   |   |   |\n|   |   |   |   |\n|   | 7 |   |   |\n|   |   |   | 9 |\n",
        "[[null, null, null, null], [0, 0, 0, 0], [null, 7, null, null], [null, null, null, 9]]",
        "A,B,C,D\n,,,\n,,,\n,7,,\n,,,9\n",
        "4 3\n3 2 7\n4 4 9\n3 2 7\n",
    ],
)
def test_partial_squares_read_alike(write, text):
    puzzle = read_puzzle("magic", given=write("given", text.encode()))
    assert (puzzle.n, puzzle.clues.givens) == (4, ((9, 7), (15, 9)))


def test_a_sheet_lacks_its_empty_edges_so_it_needs_the_size(write):
    book = openpyxl.Workbook()
    book.active["B4"], book.active["C4"] = 15, 14
    book.save(file := io.BytesIO())
    path = write("year.xlsx", file.getvalue())
    assert read_puzzle("magic", 4, given=path).clues.givens == ((13, 15), (14, 14))
    with pytest.raises(BadInput, match="give the size"):
        read_puzzle("magic", given=path)


def test_empty_rows_are_spare_only_where_the_grid_has_one_place(write):
    full = write("full", ",,\n8,,\n,,\n,,2\n,,\n")
    assert read_puzzle("magic", 3, given=full).clues.givens == ((0, 8), (8, 2))
    with pytest.raises(BadInput, match="make no square"):
        read_puzzle("magic", 3, given=write("loose", ",,\n8,,\n,5,\n,,\n,,\n"))


def test_the_marks_of_a_file_in_windows_1252_stay_apart(write):
    path = write("blocked", "· × · ·\n· · · ·\n· · · ·\n· · × ·".encode("cp1252"))
    assert read_puzzle("queens", blocked=path).clues.blocked == {(1, 3), (2, 0)}


def test_zero_is_a_given_where_it_is_a_value(write):
    path = write("given", ". . .\n. 0 .\n. . .")
    assert read_puzzle("magic", given=path, values=range(-4, 5)).clues.givens == ((4, 0),)


@pytest.mark.parametrize(
    "text",
    ["b4 c1", "Two queens\nB4,\nC1\n", "Qb4; Qc1", ".Q..\n....\n....\n..Q.", "1Q2/4/4/2Q1", ". 4 1 .",
     "4 . x . .\n3 . . . .\n2 . . . .\n1 . . x .\n  a b c d", ",1,,\n,,,\n,,,\n,,1,",
     "letting n = 4\nletting init = [[1,3],[2,0]]"],
)  # fmt: skip
def test_given_queens_read_alike(write, text):
    assert sorted(read_puzzle("queens", 4, given=write("given", text)).clues.givens) == [
        (1, 3),
        (2, 0),
    ]


@pytest.mark.parametrize(
    "text",
    ["b4 c1", ".#..\n....\n....\n..#.", "0 1 0 0\n0 0 0 0\n0 0 0 0\n0 0 1 0", ";X;;\n;;;\n;;;\n;;x;",
     "$ two squares\nletting n = 4\nletting blocks = [[2,4],\n[3,1],\n]"],
)  # fmt: skip
def test_blocked_squares_read_alike(write, text):
    assert read_puzzle("queens", 4, blocked=write("blocked", text)).clues.blocked == {
        (1, 3),
        (2, 0),
    }


@pytest.mark.parametrize(
    "text",
    ["AABB\nAABB\nCCDD\nCCDD", "Regions of the day\n\n1 1 2 2\n1 1 2 2\n3 3 4 4\n3 3 4 4", "AaBB\nAABb\nCCDD\nCCDD",
     "red,red,blue,blue\nred,red,blue,blue\ntan,tan,pink,pink\ntan,tan,pink,pink", "Map\nAABB\nAABB\nCCDD\nCCDD"],
)  # fmt: skip
def test_regions_hold_one_queen_each(write, text):
    puzzle = read_puzzle("queens", regions=write("regions", text), without=["diagonals"])
    boards = solve(puzzle, all=True).solutions
    assert len(boards) == 16
    assert all(len({(f // 2, r // 2) for f, r in enumerate(q)}) == 4 for q in boards)


@pytest.mark.parametrize(
    ("kind", "n", "option", "text", "said"),
    [
        ("queens", 8, "given", "a1\nj9", "line 2: j9 is off the 8×8 board"),
        ("queens", 8, "given", "a1 b5 cc", "line 1: 'cc' is not a chess square"),
        ("queens", 8, "blocked", "letting n = 8\nletting blocks = [[1,1],\n[2]]", "line 3"),
        ("queens", 8, "given", "letting n = 8\nletting n = 9\nletting init = []", "given twice"),
        ("queens", 4, "blocked", "x.o.\n....\n....\nx...", "Use one mark"),
        ("queens", 4, "regions", "AABB\nAABB\nCCCC\nCCCC", "3 regions"),
        ("queens", 4, "regions", "AABB\nAAB\nCCDD\nCCDD", "line 2"),
        ("magic", 5, "given", "1 . .\n. . .\n. . .", "size 3, which does not match the size 5"),
        ("magic", 3, "given", "1 . .\n. 77 .\n. . .", "line 2: the given 77"),
        ("magic", 3, "given", "1 . .\n. x .\n. . .", "line 2"),
        ("magic", 3, "given", "1 . .\n. 5\n. . .", "line 2"),
        ("magic", 4, "given", "4 3\n1 1 1\n2 2 2\n", "3 clues are announced"),
        ("magic", 4, "given", "4 1\n5 1 1\n", "row 5, column 1 is off"),
        ("magic", 3, "given", ",,\n1,,\n,,\n,,\n", "make no square"),
        ("magic", 3, "given", "", "no grid"),
        ("magic", None, "given", ",,,,\n,,,,\n,,,,\n,15,14,,\n", "give the size"),
        ("magic", 3, "given", ",,\n,n/a,4\n,,\n", "line 2: 'n/a'"),
        ("magic", 3, "given", "#DIV/0!,1,2\n,3,4\n5,,\n", "line"),
    ],
)
def test_bad_clues_are_refused_with_the_file_and_the_cause(write, kind, n, option, text, said):
    with pytest.raises(BadInput, match=f"^clues.txt.*{said}"):
        read_puzzle(kind, n, **{option: write("clues.txt", text)})


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*'0123 \n\n\t,;._?|[]Qxab/"²', "letting n = 4 ", "title"]), max_size=30
    ),
    st.sampled_from([None, 3]),
)
def test_random_option_files_give_clues_or_a_clear_error(pieces, n):
    text = clean("".join(pieces))
    for reader in [
        clues.magic_givens,
        clues.region_labels,
        clues.number_grid,
        lambda *a: clues.marked_squares(*a, True),
    ]:
        try:
            assert reader(text, n) is not None
        except BadInput as error:
            assert str(error)


def test_ranges():
    assert read_numbers("3..9:2, 12,-2..-1", "--values") == [3, 5, 7, 9, 12, -2, -1]
    for text, said in [
        ("9..x", "9..x"),
        ("5..3", "empty"),
        ("1..99999999999", "limit"),
        ("", "cannot"),
    ]:
        with pytest.raises(BadInput, match=said):
            read_numbers(text, "--sizes")


def test_primes_are_those_of_trial_division():
    primes = [p for p in range(2, 200) if all(p % factor for factor in range(2, p))]
    assert read_values("primes:0..199") == primes
    assert read_values("1, Primes: 5..113") == [1, *(p for p in primes if 5 <= p <= 113)]
    with pytest.raises(BadInput, match="no prime in 24"):
        read_values("primes:24..28")


def test_every_rule_in_a_file_applies(write):
    source = """
        from magicqueens.models import rule

        def avoid(file):
            return rule(name=f"avoid {file}")(lambda model, q: model.add(q[file] != 0))

        first = avoid(0)
        others = [avoid(file) for file in (1, 2)]
    """
    puzzle = read_puzzle("queens", 8, rule_files=[write("mine.py", source)])
    assert count(puzzle).count == sum(0 not in q[:3] for q in brute_queens(8))
    (chosen,) = read_puzzle("queens", 8, rule_files=["mine.py:first"]).further
    assert chosen.name == "avoid 0"
    with pytest.raises(BadInput, match="first, others"):
        read_puzzle("queens", 8, rule_files=["mine.py:last"])


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = 1", "has no rules"),
        ("\ndef f(:", "mine.py, line 2: SyntaxError"),
        ("import nowhere", "mine.py, line 1: ModuleNotFoundError"),
        (
            "from magicqueens.models import rule\n@rule\ndef f(model, q):\n  oops",
            "line 4: NameError",
        ),
        ("from magicqueens.models import rule\n@rule\ndef f(q): pass", r"must take \(model, x\)"),
    ],
)
def test_a_faulty_rule_file_shows_the_users_line(write, source, said):
    with pytest.raises(BadInput, match=said):
        count(read_puzzle("queens", 8, rule_files=[write("mine.py", source)]))


def workbook(write, *sheets, change=lambda book: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return write("book.xlsx", file.getvalue())


def test_merged_cells_all_hold_their_value(write):
    path = workbook(write, [["x"]], change=lambda book: book.active.merge_cells("A1:B2"))
    assert len(read_puzzle("queens", 4, blocked=path).clues.blocked) == 4


def test_a_workbook_that_spans_too_many_cells_is_refused(write):
    path = workbook(write, [["x"]], change=lambda book: book.active.cell(400, 16_000, "x"))
    with pytest.raises(BadInput, match="past the limit of 5,000,000 cells"):
        read_puzzle("queens", 4, blocked=path)


def test_hidden_sheets_are_not_read_and_visible_ones_are_not_joined(write):
    def hide_the_second(book):
        book.worksheets[1].sheet_state = "hidden"

    wrong = [[1, 2, 3]] * 3
    assert check("magic", workbook(write, LO_SHU, wrong, change=hide_the_second)).verdict == "valid"
    assert len(check("magic", workbook(write, LO_SHU, wrong)).boards) == 2
    with pytest.raises(BadInput, match=r"sheets .* hold data"):
        read_puzzle("magic", 3, given=workbook(write, [[8, 1, 6]], [[3, 5, 7]]))


def test_a_formula_is_a_blank_only_once_it_has_been_calculated(write):
    path = workbook(write, [[8, '=IF(1,"",2)', 6], [3, 5, 7], [4, 9, 2]])
    with pytest.raises(BadInput, match="IF"):
        read_puzzle("magic", given=path)
    with ZipFile(path) as written, ZipFile("saved.xlsx", "w") as saved:  # as Excel saves it
        for name in written.namelist():
            saved.writestr(name, written.read(name).replace(b'<c r="B1">', b'<c r="B1" t="str">'))
    assert len(read_puzzle("magic", given="saved.xlsx").clues.givens) == 8


@pytest.mark.parametrize(
    ("option", "text", "squares"),
    [("blocked", "a1:a4", 4), ("blocked", "a1:b2, d4", 5), ("given", "1Q2/4/4/4\nc1", 2)],
)
def test_every_square_that_is_named_is_used(write, option, text, squares):
    clues = read_puzzle("queens", 4, **{option: write("clues", text)}).clues
    assert len(clues.blocked or clues.givens) == squares


@pytest.mark.parametrize(
    ("kind", "text", "said"),
    [
        ("queens", "a1 b5\nc8 d 6\n", "line 2"),
        ("magic", "1 . . .\n. . . .\n. . . 9\n", "3 rows"),
        ("magic", "n/a,,6\n,5,\n4,,2\n", "line 1: 'n/a'"),
    ],
)
def test_a_slip_or_a_missing_row_is_refused(write, kind, text, said):
    with pytest.raises(BadInput, match=said):
        read_puzzle(kind, 8 if kind == "queens" else None, given=write("given", text))


def test_a_separator_may_end_each_row(write):
    assert read_puzzle("magic", given=write("given", "8,1,6,\n3,5,7,\n4,9,2,\n")).n == 3
