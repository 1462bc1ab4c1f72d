import io
import json
import pprint
import subprocess
import sys

import numpy as np
import openpyxl
import pandas
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from magicqueens.compare import check
from magicqueens.compare.answers.boards import read_text, read_value
from magicqueens.compare.answers.pages import Page, read_pages
from magicqueens.compare.answers.values import plain
from magicqueens.compare.inputs.families import family_of
from magicqueens.compare.text.files import clean, decode
from magicqueens.compare.text.lines import lines_of
from magicqueens.models import BadInput, Board, n_queens
from magicqueens.models.queens.notation import chess, file_name
from support import DURER, LO_SHU
from tabulate import tabulate


def joined(between, before="", after=""):
    return lambda rows: "\n".join(before + between.join(map(str, row)) + after for row in rows)


def boxed(style):
    return lambda rows: tabulate(rows, tablefmt=style)


def matrix_in_r(rows):
    header = "     " + " ".join(f"[,{c + 1}]" for c in range(len(rows)))
    return "\n".join(
        [
            header,
            *(
                f"[{r}, ] ".replace(" ]", "]") + joined("  ")([row])
                for r, row in enumerate(rows, 1)
            ),
        ]
    )


SQUARE_STYLES = [
    *map(joined, [" ", "\t", ",", ", ", ";", " | ", "\xa0\xa0"]),
    *map(boxed, ["grid", "fancy_grid", "pipe", "rst", "latex", "html", "psql"]),
    joined(" ", "[", "]"),
    joined(",", after=","),
    joined('","', '"', '"'),
    joined(" ", "Row: "),
    str,
    json.dumps,
    matrix_in_r,
    lambda rows: json.dumps(rows, indent=1),
    lambda rows: pprint.pformat(rows, width=30),
    lambda rows: str(rows).replace("[", "{").replace("]", "}"),
    lambda rows: "[" + "; ".join(joined(" ")([row]) for row in rows) + "]",
    lambda rows: str(np.array(rows)),
    lambda rows: repr(np.array(rows, float)),
    lambda rows: str([list(row) for row in np.array(rows)]),
    lambda rows: joined(" ")(np.char.mod("%.18e", rows)),
    lambda rows: pandas.DataFrame(rows).to_string(),
    lambda rows: pandas.DataFrame(rows).to_csv(),
    lambda rows: pandas.DataFrame(rows).to_csv(index=False),
    lambda rows: pandas.DataFrame(rows).to_markdown(),
    lambda rows: "\n\n".join(joined("  ")([row]) for row in rows),
    lambda rows: "\n".join("".join(f"{v:{len(str(len(rows) ** 2))}}" for v in row) for row in rows),
    joined(",0;", after=",0"),
    lambda rows: "\n".join(f"{joined(' ')([row])} = {sum(row)}" for row in rows),
    lambda rows: joined(" ")([[*row, sum(row)] for row in rows] + [list(map(sum, zip(*rows)))]),
]


def drawn(queen, empty, between=" ", dark=None):
    def grid(q):
        n = len(q)
        return [
            [queen if q[f] == r else dark if dark and (f + r) % 2 else empty for f in range(n)]
            for r in reversed(range(n))
        ]

    return grid if between is None else lambda q: joined(between)(grid(q))


def in_fen(q):
    n = len(q)
    ranks = [f"{q.index(r) or ''}Q{n - 1 - q.index(r) or ''}" for r in reversed(range(n))]
    return "/".join(ranks) + " w - - 0 1"


QUEENS_STYLES = [
    str,
    in_fen,
    lambda q: str(np.array(q) + 1),
    lambda q: " ".join(map(str, q)),
    lambda q: "-".join(map(str, q)),
    lambda q: " ".join(f"x[{f}]={r}" for f, r in enumerate(q)),
    lambda q: ",".join(str(rank + 1) for rank in q),
    lambda q: "Solution: " + str(tuple(q)),
    lambda q: str(list(enumerate(q))),
    lambda q: str(dict(enumerate(q))),
    lambda q: "\n".join(map(str, enumerate(q))),
    lambda q: " ".join(f"({f + 1},{r + 1})" for f, r in enumerate(q)),
    lambda q: "\n".join(f"{f + 1} {r + 1}" for f, r in enumerate(q)),
    lambda q: "\n".join(f"Queen {f + 1}: row {r + 1}, column {f + 1}" for f, r in enumerate(q)),
    chess,
    lambda q: ", ".join(reversed(chess(q).upper().split())),
    lambda q: "\n".join("Q" + square for square in chess(q).split()),
    *(drawn(*marks) for marks in [
        ("Q", "."), ("Q", ".", ""), ("Q", "-", ""), ("1", "0"), ("1", "0", ""), (1, 0, ","),
        ("X", "_"), ("*", "."), ("#", "o", ""), ("♛", "·"), ("Q", "", ","), ("Q", "#", " ", "."),
        ("👑", "⬜", "", "⬛"), ("True", "False"), ("[Q]", "[ ]", ""),
    ]),
    lambda q: str(Board(n_queens(len(q)), tuple(q), [0])),
    lambda q: tabulate(drawn("Q", " ", None)(q), tablefmt="grid"),
    lambda q: tabulate(drawn("Q", ".", None)(q), list(map(file_name, range(len(q)))), "pipe", showindex=range(len(q), 0, -1)),
    lambda q: str(np.array(drawn(1, 0, None)(q))),
    lambda q: str(drawn(1, 0, None)(q)),
    lambda q: joined(" ")(np.char.mod("%.18e", drawn(1, 0, None)(q))),
    lambda q: joined(",", after=",")(drawn(1, 0, None)(q)),
    lambda q: str(drawn("Q", ".", None)(q)),
    lambda q: str(drawn("Q", ".", "")(q).split()),
    lambda q: pandas.DataFrame(drawn(1, 0, None)(q)).to_string(),
]  # fmt: skip

SURROUNDINGS = [
    lambda texts: "\n\n".join(texts),
    lambda texts: (
        "".join(f"Solution {i}:\n{text}\n" for i, text in enumerate(texts, 1)) + "Total: 2"
    ),
    lambda texts: (
        "Enter n: \n" + "\n\n==========\n".join(texts) + f"\n\n{len(texts)} found in 0.01 s"
    ),
]
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])


def boards_in(kind, saved, n=None):
    reading = read_text(family_of(kind).notations, decode(saved), n)
    if reading.problem:
        raise BadInput(reading.problem)
    return reading.boards


def read(kind, text, n=None):
    return [board.cells for board in boards_in(kind, text.encode(), n)]


def read_beside(kind, of_size_one, larger, n):
    pages = [Page(lines_of(clean(of_size_one)), 1), Page(lines_of(clean(larger)), n)]
    read_pages(family_of(kind).notations, pages)
    return [shape.board.cells for shape in pages[0].shapes]


def returned_queens(value, n):
    reading = read_value(family_of("queens").notations, plain(value), n)
    return reading.problem or [board.cells for board in reading.boards]


def read_back(kind, texts, data, n):
    text = data.draw(st.sampled_from(SURROUNDINGS))(texts)
    saved = text.replace("\n", data.draw(st.sampled_from(["\n", "\r\n"]))).encode(
        data.draw(ENCODINGS)
    )
    boards = boards_in(kind, saved, data.draw(st.sampled_from([None, n])))
    return [board.cells for board in boards], text


@pytest.mark.parametrize("style", range(len(SQUARE_STYLES)))
@settings(max_examples=20)
@given(st.data(), st.sampled_from([3, 4, 5, 9, 11]), st.randoms(use_true_random=True))
def test_any_square_in_any_style_reads_back(style, data, n, dice):
    boards = [
        tuple(dice.sample(range(1, n * n + 1), n * n)) for _ in range(data.draw(st.integers(1, 3)))
    ]
    texts = [SQUARE_STYLES[style](np.reshape(board, (n, n)).tolist()) for board in boards]
    found, text = read_back("magic", texts, data, n)
    assert found == boards, text


@pytest.mark.parametrize("style", range(len(QUEENS_STYLES)))
@settings(max_examples=20)
@given(st.data(), st.sampled_from([4, 5, 8, 12, 30]), st.randoms(use_true_random=True))
def test_any_queens_board_in_any_style_reads_back(style, data, n, dice):
    boards = [tuple(dice.sample(range(n), n)) for _ in range(data.draw(st.integers(1, 3)))]
    found, text = read_back("queens", [QUEENS_STYLES[style](list(b)) for b in boards], data, n)
    assert found == boards, text


@pytest.mark.parametrize("style", range(len(QUEENS_STYLES)))
def test_the_board_of_size_one_reads_back(style):
    texts = [f"Solution 1:\n{QUEENS_STYLES[style](q)}\nTotal: 1" for q in ([0], [1, 3, 0, 2])]
    assert read_beside("queens", *texts, 4) == [(0,)], texts[0]


@pytest.mark.parametrize(
    "returned", [[0], [1], [[0]], [[1]], [[[1]]], [["Q"]], [["X"]], [[[0, 0]]], ["a1"]]
)
def test_the_returned_board_of_size_one_reads(returned):
    assert returned_queens(returned, 1) == [(0,)]


@pytest.mark.parametrize(
    "style", range(len(SQUARE_STYLES) - 3)
)  # the last three would be two numbers
def test_the_square_of_order_one_reads_back(style):
    texts = [f"Order {len(rows)}:\n{SQUARE_STYLES[style](rows)}" for rows in ([[1]], LO_SHU)]
    assert read_beside("magic", *texts, 3) == [(1,)], texts[0]


FRAGMENTS = [
    *"0123456789",
    "12",
    *" \n\n\t,;.:-|[](){}\"'Qqxab/=+*#²٣\r\0",
    "row ",
    "1.5",
    "e9",
    "null",
]
JUNK = st.text() | st.lists(st.sampled_from(FRAGMENTS), max_size=60).map("".join)


@settings(max_examples=600)
@given(JUNK, st.sampled_from(["magic", "queens"]), st.sampled_from([None, 1, 2, 4]))
@example("[" * 5000, "queens", None)
@example("9" * 5000 + " 1", "magic", None)
def test_random_text_gives_boards_or_a_clear_error(text, kind, n):
    try:
        boards = boards_in(kind, text.encode(), n)
    except BadInput as error:
        assert str(error)
    else:
        assert all(
            b.cells is None or len(b.cells) == b.n ** (1 + (kind == "magic")) for b in boards
        )


@pytest.mark.parametrize(
    ("kind", "text", "line"),
    [
        ("magic", "8 1 6\n3 5\n4 9 2", 2),
        ("magic", "8 1\n3 5 7\n4 9 2", 1),
        ("magic", "8 1 6\n3 x 7\n4 9 2", 2),
        ("magic", "8 1 6\n3 5.5 7\n4 9 2", 2),
        ("magic", "8 1 6\n3 5 7\n4 9 2\n\n8 1 6\n3 5 7\n\n8 1 6\n3 5 7\n4 9 2", 5),
        ("magic", "[[8, 1, 6],\n [3, 5],\n [4, 9, 2]]", 2),
        ("queens", "2 4 1 3\n3 1 ? 2", 2),
        ("queens", "a2 b4 c1 d3\na3 b1 c4 dd", 2),
        ("queens", ".Q..\n...Q\nQ..\n..Q.", 3),
        ("queens", ". Q . .\n. . . Q\nQ . ? .\n. . Q .", 3),
        ("queens", ".Q..\n...Q\nQ...\n\n..Q.\nQ...\n...Q\n.Q..", 1),
        ("queens", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q", 6),
        ("queens", "1Q2/3Q/Q3/2Q2", 1),
    ],
)
def test_a_damaged_board_is_reported_with_its_line(kind, text, line):
    with pytest.raises(BadInput, match=f"^line {line}:"):
        read(kind, text)


def test_the_base_is_decided_once_so_an_off_by_one_board_stays_wrong():
    checked = check("queens", "1 3 0 2\n2 0 3 1\n2 4 1 3")
    assert [bool(entry.violations) for entry in checked.boards] == [False, False, True]
    assert "counted from 0" in checked.notes[0]


@pytest.mark.parametrize("odd", ["0 0 0 0", "1 1 1 1", "0 0 3 0", "[0, 1, 0, 1]"])
def test_ranks_that_look_like_a_row_of_a_drawing_are_still_a_board(odd):
    checked = check("queens", f"1 3 0 2\n{odd}\n2 0 3 1")
    assert [bool(entry.violations) for entry in checked.boards] == [False, True, False]


@pytest.mark.parametrize("label", ["", "Solution found: ", "Rows: "])
@pytest.mark.parametrize("wrong", ["3 1 4 4", "3 1 4"])
def test_a_wrong_board_is_not_mistaken_for_a_remark(label, wrong):
    checked = check("queens", f"{label}2 4 1 3\n{label}{wrong}")
    assert [bool(entry.violations) for entry in checked.boards] == [False, True]


def test_a_board_object_keeps_its_base():
    puzzle = n_queens(3, without=["ranks", "diagonals"], given="a2")
    assert check(puzzle, Board(puzzle, (1, 1, 2))).verdict == "valid"


def test_a_drawing_with_an_empty_or_doubled_file_is_invalid_and_has_no_board():
    (entry,) = check("queens", ". Q . .\n. Q . .\nQ . . .\n. . Q .").boards
    assert entry.board is None
    assert [v.message for v in entry.violations] == [
        "file b holds b3 and b4",
        "file d holds no queen",
    ]


def test_spreadsheets_and_legacy_encodings(write):
    book = openpyxl.Workbook()
    for row in [["Dürer"], [], *([None, *row] for row in DURER)]:
        book.active.append(row)
    book.save(file := io.BytesIO())
    files = {
        "sheet.xlsx": file.getvalue(),
        "windows.csv": ("Dürer;;;\r\n" + joined(";")(DURER)).encode("cp1252"),
        "powershell.txt": joined("\t")(DURER).encode("utf-16"),
    }
    for name, content in files.items():
        assert check("magic", write(name, content)).boards[0].board == DURER, name
    with pytest.raises(BadInput, match=r"broken\.xlsx: .*not a readable"):
        check("magic", write("broken.xlsx", file.getvalue()[:200]))


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (joined("\t")(DURER).encode("utf-16-le"), "save it as plain text in UTF-8"),
        (boxed("simple_grid")(DURER).encode("cp437"), "line 2|no board"),
        ("4² 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1".encode(), "line"),
    ],
)
def test_what_cannot_be_decoded_is_refused_and_not_misread(write, content, said):
    with pytest.raises(BadInput, match=f"^board.txt.*{said}"):
        check("magic", write("board.txt", content))


def test_any_output_is_decoded_in_silence():
    code = "from magicqueens.compare.text.files import decode; print(ascii(decode(b'') + decode(b'\\x81\\xfc')))"
    done = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == (ascii("\x81ü"), "")


@pytest.mark.parametrize(
    "thousand", ["1.008;1.001;1.006", '"1,008","1,001","1,006"', "1 008\t1 001\t6"]
)
def test_thousands_separators_are_part_of_the_number(thousand):
    assert read("magic", f"{thousand}\n" * 3)[0][:2] == (1008, 1001)


@pytest.mark.parametrize(
    "returned",
    [
        (1, 3, 0, 2), np.array([2, 4, 1, 3]), {0: 1, 1: 3, 2: 0, 3: 2}, "a2 b4 c1 d3",
        {(0, 1), (1, 3), (2, 0), (3, 2)}, ["a2", "b4", "c1", "d3"], [".Q..", "...Q", "Q...", "..Q."],
        [list(".Q.."), list("...Q"), list("Q..."), list("..Q.")], ["2413"],
        np.array([[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]], bool),
    ],
)  # fmt: skip
def test_returned_queens_read_alone_and_in_a_list(returned):
    assert returned_queens(returned, 4) == [(1, 3, 0, 2)]
    assert returned_queens([returned] * 4, 4) == [(1, 3, 0, 2)] * 4


def test_returned_squares_read_and_junk_among_them_is_not_skipped():
    by_place = {(r, c): LO_SHU[r][c] for r in range(3) for c in range(3)}
    for returned in [
        LO_SHU,
        np.array(LO_SHU, float),
        np.ravel(LO_SHU),
        by_place,
        pandas.DataFrame(LO_SHU),
    ]:
        assert check("magic", returned).boards[0].board == LO_SHU
    with pytest.raises(BadInput, match="item 2 is not a board"):
        check("magic", [LO_SHU, None])


def test_check_explains_its_lines_and_reads_only_those_that_match():
    text = "Run 7\nboard: 2 4 1 3\nnoise: 9 ? 9 9"
    with pytest.raises(BadInput, match=r"line 3(.|\n)*board 1 +\| board: 2 4 1 3"):
        check("queens", text, explain=True)
    checked = check("queens", text, explain=True, match="board:(.*)")
    assert checked.verdict == "valid"
    assert [line.reading for line in checked.explanation] == ["left out by --match", "board 1", "left out by --match"]  # fmt: skip


def test_boards_of_size_two_are_read():
    assert check("queens", [0, 1]).to_json()["boards"][0]["board"] == [1, 2]
    assert check("magic", "1 2\n3 4").boards[0].board == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "text",
    [
        "2413", "Queens (n=4) 2 4 1 3", "2\n4\n1\n3", "2->4->1->3->", "Qa2, Qb4, Qc1, Qd3",
        "row 2, column 1\nrow 4, column 2\nrow 1, column 3\nrow 3, column 4",
        "[Q_1 = 2, Q_2 = 4, Q_3 = 1, Q_4 = 3]", "a = 2, b = 4, c = 1, d = 3",
        "x[0][1] = True\nx[1][3] = True\nx[2][0] = True\nx[3][2] = True",
        " ".join(str(v if v in (2, 8, 9, 15) else -v) for v in range(1, 17)),
        "   Q\n       Q\n Q\n     Q",
    ],
)  # fmt: skip
@pytest.mark.parametrize("n", [None, 4])
def test_the_rarer_notations_of_queens_are_read(text, n):
    assert read("queens", text, n) == [(1, 3, 0, 2)]


@pytest.mark.parametrize("entry", ["x_{r}_{c} = {v}, ", "x[{r}][{c}] = {v}\n", "{v} "])
def test_a_square_is_read_from_its_variables_or_from_one_line(entry):
    cells = [(r, c, LO_SHU[r][c]) for r in range(3) for c in range(3)]
    text = "".join(entry.format(r=r, c=c, v=v) for r, c, v in cells)
    assert check("magic", text).boards[0].board == LO_SHU
