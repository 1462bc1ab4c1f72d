"""Every command on a puzzle that is given as FILE.py:function."""

import json
import shutil

import numpy as np
import pytest
from magicqueens.compare import check, cross_check, read_puzzle, validate
from magicqueens.models import BadInput, grid_puzzle, rule
from magicqueens.solvers import count, solve
from own_puzzles import brute_kings, brute_latin, cube, each_once, kings, latin
from support import ROOT, need, need_package, run_here


@pytest.fixture(autouse=True)
def own_file(write):
    shutil.copy(ROOT / "tests/own_puzzles.py", "own.py")


def as_json(*words):
    done = run_here(*words, "--format", "json")
    return done.returncode, json.loads(done.stdout)


def test_the_command_takes_a_function_with_its_settings_and_an_objective():
    status, result = as_json("count", "own.py:kings", 4, "--set", "k=3", "--set", "rows=4")
    assert (status, result["puzzle"], result["count"]) == (0, "kings", len(brute_kings(4, 3, 4)))
    _, best = as_json("solve", "own.py:latin", 3, "--maximize", "own.py:corner")
    assert (best["objective"], best["optimal"], best["bound"]) == (1, True, 1)
    assert best["solutions"][0] in brute_latin(3)


@pytest.mark.parametrize(
    ("source", "settings", "said"),
    [
        ("def f(n):\n    return n", {}, r"bad.py, line 2: f returns 3, and not a puzzle"),
        ("def f(n, k=1):\n    pass", {"j": 2}, r"bad.py, line 2: .*'j'.*\bk\b"),
        ("def f(n, k):\n    pass", {}, "give --set k=VALUE"),
        ("def f(n):\n    return grid_puzzle(n, [])", {}, "bad.py, line 3.*values are empty"),
        ("def f(n):\n    return 1 / 0", {}, "bad.py, line 3.*ZeroDivisionError"),
        (
            "from magicqueens.models import rule\ndef f(n):\n    rule(lambda: 0)",
            {},
            "^bad.py, line 4: this half",
        ),
        ("def g(n):\n    pass", {}, r"'f'.*\bg\b"),
    ],
)
def test_a_faulty_function_is_refused_with_its_file_and_line(write, source, settings, said):
    write("bad.py", f"from magicqueens.models import grid_puzzle\n{source}\n")
    with pytest.raises(BadInput, match=said):
        read_puzzle("bad.py:f", 3, set=settings)


def test_a_file_may_load_another(write):
    source = """
        from magicqueens.compare import read_puzzle
        three = read_puzzle("own.py:latin", 3)

        def again():
            return three
    """
    assert read_puzzle(f"{write('again.py', source)}:again").shape == (3, 3)


@pytest.mark.parametrize(
    "text",
    [
        "K . K .\n. . . .\n. . . .",
        "Two kings:\r\n\r\nk.k.\r\n....\r\n....\r\n",
        "1;0;1;0\n0;0;0;0\n0;0;0;0\n",
        "[[1, 0, 1, 0], [0, 0, 0, 0], [0, 0, 0, 0]]",
        "+---+---+---+---+\n| K | . | K | . |\n| . | . | . | . |\n| . | . | . | . |\n",
    ],
)
def test_a_board_is_read_in_marks_numbers_or_json(text):
    (entry,) = check(kings, text).boards
    assert (entry.board, entry.violations) == ([[1, 0, 1, 0], [0] * 4, [0] * 4], [])


@pytest.mark.parametrize("puzzle", [latin, kings, cube])
def test_what_solve_prints_is_read_back(puzzle):
    solutions = solve(puzzle(3), all=True).solutions
    for text in ("\n\n".join(map(str, solutions)), json.dumps(solutions)):
        assert [entry.board for entry in check(puzzle, text).boards] == solutions


def test_a_wrong_board_is_invalid_and_a_damaged_one_is_refused():
    (entry,) = check(kings, "K K .\n. . .\n. . .").boards
    assert [fault.rule for fault in entry.violations] == ["apart"]
    for text in ("K . K\n. .\n. . .", "K . K\n. n/a .\n. . .", "K . K\n. . ."):
        with pytest.raises(BadInput, match=r"line [12]"):
            check(kings, text)
    with pytest.raises(BadInput, match="line 3"):
        check(latin, "1 2\n2 1\n3 4")


@pytest.mark.parametrize("separator", ",;\t")
def test_givens_tell_the_size_and_have_a_minimal_conflict(write, separator):
    given = write("given.csv", "1,,\n,1,\n,,\n".replace(",", separator).encode())
    answer = solve(read_puzzle("own.py:latin", given=given), unique=True)
    fitting = [board for board in brute_latin(3) if (board[0][0], board[1][1]) == (1, 1)]
    assert (answer.unique, sorted(answer.solutions)) == (False, fitting)
    clash = solve(read_puzzle(latin, given=write("clash.txt", "1 . 1\n. . .\n. 2 .\n")))
    assert (len(clash.conflict), clash.conflict_minimal) == (3, True)
    assert "each_once" in clash.conflict


def test_a_dot_that_may_be_a_value_or_an_open_cell_is_refused(write):
    with pytest.raises(BadInput, match=r"write \? in the open cells"):
        read_puzzle(kings, 3, given=write("dots.txt", "K..\n...\n...\n"))
    puzzle = read_puzzle(kings, 3, given=write("open.txt", "K?.\n???\n???\n"))
    assert count(puzzle).count == len([b for b in brute_kings(3) if (b[0][0], b[0][2]) == (1, 0)])


def test_the_general_solvers_agree_on_it_and_the_others_decline():
    need("minizinc")
    need_package("cpmpy")
    general = ["cpsat", "cpsat-plain", "python-constraint", "ortools-cp", "gecode", "choco"]
    report = cross_check(kings, sizes=[4], task="all", solvers=general, repeats=1)
    found = {row.solver: (row.verdict, row.count) for row in report.rows}
    assert found == dict.fromkeys(general, ("agree", len(brute_kings(4))))
    with pytest.raises(BadInput, match="for magic and queens only"):
        solve(latin(3), solver="backtracking")


def test_algorithms_and_checkers_for_it_are_validated():
    right, wrong = validate(latin, brute_latin, lambda n: brute_latin(n)[1:], sizes=[3]).rows
    assert (right.verdict, wrong.counterexample.board) == ("agree", brute_latin(3)[0])

    def rows_only(board):
        return all(sorted(row) == [1, 2, 3] for row in board)

    (row,) = validate(latin, rows_only, task="check", sizes=[3]).rows
    assert row.verdict == "disagree"
    assert rows_only(row.counterexample.board)


def test_a_printing_program_is_validated_and_its_fault_is_repeated(write):
    source = """
        n = int(input())
        for r in range(n):
            print(*[(2 * r + c) % n + 1 for c in range(n)])
    """
    status, report = as_json(
        "validate", "own.py:latin", write("shift.py", source), "--sizes", "1..3"
    )
    assert (status, report["first_failing_n"]) == (1, 2)
    assert "validate own.py:latin shift.py" in report["counterexample"]["command"]


def test_a_loose_formulation_is_blamed_and_not_the_rule():
    def rows_only(n):
        from ortools.sat.python.cp_model import CpModel

        model = CpModel()
        x = [[model.new_int_var(1, n, "") for _ in range(n)] for _ in range(n)]
        for row in x:
            model.add_all_different(row)
        return model, x

    report = cross_check(latin, sizes=[3], task="all", models=[rows_only], repeats=1)
    assert report.counterexample.rule == "each_once"
    assert "halves" not in report.counterexample.message


def test_the_halves_of_its_rules_are_held_against_each_other():
    light = rule(name="light")(lambda model, x: model.add(np.trace(x) < 16))
    light.check(lambda board: np.trace(board) <= 16)

    def puzzle(n):
        return grid_puzzle((n, n), range(1, n + 1), each_once, light)

    report = cross_check(puzzle, sizes=[4], task="one", solvers=["cpsat"], repeats=1)
    assert "the two halves of rule light differ" in report.counterexample.message


def test_an_exported_model_has_the_same_solutions_in_minizinc():
    need("minizinc")
    assert run_here("export", "own.py:kings", 4, "-o", "kings.mzn").returncode == 0
    (row,) = validate(kings(4), "kings.mzn", task="all").rows
    assert (row.verdict, row.count) == ("agree", len(brute_kings(4)))


def signs(n):
    return grid_puzzle(n, (-1, 0, 1), rule(lambda model, x: model.add(x.sum() == 0)))


@pytest.mark.parametrize("spoilt", ["1 1 0.5", "110"])
def test_a_spoilt_board_of_one_row_is_not_passed_over(write, spoilt):
    with pytest.raises(BadInput, match="line 2: this"):
        check(signs, write("boards.txt", f"1 -1 0\n{spoilt}\n"))


def test_a_minus_among_givens_without_spaces_is_refused(write):
    with pytest.raises(BadInput, match="a sign or an open cell"):
        read_puzzle(signs, given=write("givens.txt", "-1??"))
    assert solve(read_puzzle(signs, given=write("givens.txt", "-1 ?"))).solutions == [[-1, 1]]


def test_stars_may_stand_without_spaces(write):
    def stars(n):
        return grid_puzzle((n, n), (0, 1), marks={0: ".", 1: "*"})

    (read,) = check(stars, write("board.txt", ".*..\n...*\n*...\n..*.\n")).boards
    assert [row.index(1) for row in read.board] == [1, 3, 0, 2]
