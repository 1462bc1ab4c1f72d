"""Scripts of CP-SAT, CPMpy and MiniZinc as formulations of a built-in puzzle, unchanged."""

import json

import pytest
from magicqueens.compare import cross_check, validate
from support import brute_queens, need, need_package, run_here

MODEL = """
import sys
from ortools.sat.python import cp_model
n = int(sys.argv[1]) if len(sys.argv) > 1 else 6
model = cp_model.CpModel()
unused = [model.new_int_var(40, 40, "") for _ in range(n)]
q = [model.new_int_var(0, n - 1, f"q{file}") for file in range(n)]
for slope in (0, 1, -1):
    model.add_all_different(rank + slope * file for file, rank in enumerate(q))
solver = cp_model.CpSolver()
"""
PRINTS = """
if solver.solve(model) == cp_model.INFEASIBLE:
    print("No solution")
else:
    print([solver.value(rank) + 1 for rank in q])
"""
DRAWS = """
class Printer(cp_model.CpSolverSolutionCallback):
    def on_solution_callback(self):
        for row in range(n):
            print(*("Q" if self.value(rank) == row else "." for rank in q))
        print()
solver.parameters.enumerate_all_solutions = True
solver.solve(model, Printer())
"""
TESTS_EACH_BOARD = """
while solver.solve(model) != cp_model.INFEASIBLE:
    board = [solver.value(rank) for rank in q]
    if len({rank - file for file, rank in enumerate(board)}) == len(set(board)) == n:
        sys.exit(print(board))
    model.add_forbidden_assignments(q, [board])
print("No solution")
"""
OF_CPMPY = """
import cpmpy as cp
n = 6
x = cp.boolvar(shape=(n, n))
model = cp.Model([cp.sum(line) == 1 for line in [*x, *x.T]])
model += [cp.sum(grid.diagonal(k)) <= 1 for grid in (x, x[::-1]) for k in range(2 - n, n - 1)]
model.solve()
print(x.value().astype(int))
"""
OF_MINIZINC = """
include "alldifferent.mzn"; include "diagonals.mzn";
int: n; array[1..n] of var 1..n: q;
constraint alldifferent(q) /\\ diagonals(q, 1) /\\ diagonals(q, -1);
solve :: int_search(q, first_fail, indomain_max) satisfy;
"""
DIAGONALS = """
predicate diagonals(array[int] of var int: q, int: slope) =
    forall(a, b in index_set(q) where a < b)(q[a] + slope * a != q[b] + slope * b);
"""
LOOSE = MODEL.replace("(0, 1, -1)", "(0, 1)")


def notebook(*cells):
    cells = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": cells, "nbformat": 4})


def test_the_board_is_found_whether_it_is_printed_or_drawn(write):
    files = [write("prints.py", MODEL + PRINTS), write("draws.py", MODEL + DRAWS)]
    files.append(write("cells.ipynb", notebook(MODEL, PRINTS)))
    report = validate("queens", *files, task="model", sizes=6)
    assert [(row.verdict, row.method) for row in report.rows] == [("agree", "proved")] * 3


def test_scripts_are_timed_on_every_back_end_with_the_boards_of_brute_force(write):
    need("minizinc"), need_package("cpmpy")
    write("diagonals.mzn", DIAGONALS)
    models = write("a.py", MODEL + DRAWS), write("b.py", OF_CPMPY), write("c.mzn", OF_MINIZINC)
    solvers = ["cpsat", "gecode", "ortools-cp"]
    report = cross_check("queens", models=models, solvers=solvers, sizes=6, task="all", repeats=1)
    assert [(row.verdict, row.count) for row in report.rows] == [
        ("agree", len(brute_queens(6)))
    ] * 9


def test_a_script_of_one_size_is_judged_there_and_declines_the_others(write):
    fixed = write(
        "fixed.py", MODEL.replace("int(sys.argv[1]) if len(sys.argv) > 1 else ", "") + PRINTS
    )
    report = validate("queens", fixed, task="model")
    assert [row.n for row in report.rows if row.verdict == "agree"] == [6]
    assert report.verdict == "agree"
    assert validate("queens", fixed, task="model", define="n", sizes=7).verdict == "agree"


def test_a_loose_model_is_wrong_though_its_own_board_is_valid(write):
    hinted = "for rank, value in zip(q, [1, 3, 5, 0, 2, 4]): model.add_hint(rank, value)\n"
    lucky = write("lucky.py", LOOSE + hinted + "solver.parameters.num_workers = 1" + PRINTS)
    example = validate("queens", lucky, sizes=6).counterexample
    assert (example.kind, example.rule) == ("invalid", "diagonals")
    assert list(example.board) not in brute_queens(6)


def test_a_script_that_tests_each_board_itself_is_never_wrong(write):
    careful = write("careful.py", LOOSE + TESTS_EACH_BOARD)
    assert validate("queens", careful, sizes=5).verdict == "agree"
    (row,) = validate("queens", careful, sizes=5, task="model").rows
    assert (row.verdict, "several models" in row.note) == ("inconclusive", True)


def test_symmetry_breaking_is_a_fault_only_in_a_claim_to_all_boards(write):
    halved = MODEL + "model.add(q[0] < q[-1])"
    report = validate("queens", write("one.py", halved + PRINTS), sizes=6)
    assert (report.verdict, "breaks symmetry" in str(report.notes)) == ("agree", True)
    report = validate("queens", write("all.py", halved + DRAWS), sizes="5,6")
    assert report.counterexample.kind == "missing"


def test_a_model_without_a_board_is_inconclusive(write):
    other = write("other.py", MODEL.replace("n - 1", "99") + "solver.solve(model)")
    (row,) = validate("queens", other, task="model", sizes=6).rows
    assert (row.verdict, "none of its variables" in row.note) == ("inconclusive", True)


def test_a_script_is_confined_while_its_model_is_taken(write, tmp_path):
    grades = write("grades.csv", "kept")
    writes = f"try: open({str(tmp_path / grades)!r}, 'w')\nexcept OSError: pass"
    report = validate("queens", write("s.py", writes + MODEL + PRINTS), task="model", sizes=5)
    assert (report.verdict, grades.read_text()) == ("agree", "kept")


@pytest.mark.parametrize("command", ["compare queens --models s.py --sizes 6", "count s.py"])
@pytest.mark.parametrize(("line", "said"), [("import absent", "absent"), ("if:", "line 1")])
def test_a_script_that_cannot_start_is_bad_input(write, command, line, said):
    write("s.py", line + MODEL + PRINTS)
    done = run_here(*command.split())
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True), done.stderr


def test_a_helper_of_a_script_is_not_taken_for_its_formulation(write):
    helper = "def ends(board):\n    return board[0], board[-1]\n"
    report = validate("queens", write("s.py", helper + MODEL + PRINTS), task="model", sizes=5)
    assert report.verdict == "agree"
