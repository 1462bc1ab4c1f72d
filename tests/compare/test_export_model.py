"""An exported model has the puzzle's solutions in the tool that it is for."""

import json
import subprocess

import pytest
from magicqueens.compare import export
from magicqueens.models import BadInput, magic_square, n_queens, rule
from ortools.sat.python import cp_model
from random_rules import COMMON_KINDS, random_rule
from support import brute_queens, is_magic, need, need_package, run_here


def in_minizinc(puzzle, folder, **options):
    """The lines of each solution."""
    export(puzzle, folder / "model.mzn", **options)
    command = [need("minizinc"), "--solver", "gecode", "--all-solutions", "model.mzn"]
    text = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    *solutions, ending = text.split("----------\n")
    assert ending.strip() in ("==========", "=====UNSATISFIABLE=====")
    return sorted(list(map(json.loads, solution.splitlines())) for solution in solutions)


def as_ranks(boards):
    return [[[rank + 1 for rank in board]] for board in boards]


def test_minizinc_finds_the_boards_of_brute_force(tmp_path):
    for seed in range(len(COMMON_KINDS)):
        random = random_rule(seed)
        assert in_minizinc(random.puzzle, tmp_path) == [[board] for board in random.boards()], seed
    expected = as_ranks(q for q in brute_queens(7) if q[1] == 3 and q[0] != 0)
    for model in ("alldiff", "boolean", "dual"):
        assert in_minizinc(n_queens(7, given="b4", blocked="a1"), tmp_path, model=model) == expected
    squares = in_minizinc(magic_square(3), tmp_path, model="boolean")
    assert (len(squares), all(map(is_magic, squares))) == (8, True)


def test_a_rules_words_stay_a_comment(tmp_path):
    @rule(name="a\nconstraint false;\r*/ \x0b")
    def hostile(model, q):
        model.add(q[0] != 1)

    assert in_minizinc(n_queens(4, hostile), tmp_path) == [[[3, 1, 4, 2]]]
    export(n_queens(4, hostile), tmp_path / "model.pbtxt")
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format((tmp_path / "model.pbtxt").read_text(encoding="utf-8"))
    assert solver.solve(model) == cp_model.OPTIMAL
    assert (list(solver.response_proto.solution), model.proto.variables[1].name) == ([2, 0, 3, 1], "file b")  # fmt: skip


def test_what_minizinc_cannot_be_given_is_refused_by_name_and_nothing_is_written(tmp_path):
    @rule
    def tour(model, q):
        model.add_circuit([(0, 1, True), (1, 0, True)])

    with pytest.raises(BadInput, match="circuit constraint"):
        export(n_queens(4, tour), tmp_path / "model.mzn")
    assert list(tmp_path.iterdir()) == []


def test_an_export_does_not_replace_the_file_of_its_givens(write):
    givens = write("givens.txt", "b1")
    done = run_here("export", "queens", 6, "--given", givens, "-o", "./givens.txt")
    assert (done.returncode, givens.read_text()) == (2, "b1")
    assert "it is the file of --given" in done.stderr


def test_minizinc_reaches_the_optimum_of_brute_force(tmp_path):
    def ends(q):
        return 3 * q[0] - q[-1]

    export(n_queens(7), tmp_path / "best.mzn", maximize=ends)
    command = [need("minizinc"), "--solver", "gecode", "best.mzn"]
    text = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    board = [rank - 1 for rank in json.loads(text.splitlines()[0])]
    assert (board in brute_queens(7), ends(board)) == (True, max(map(ends, brute_queens(7))))


def is_satisfiable(dimacs):
    header, *clauses = (line.split() for line in dimacs.splitlines() if not line.startswith("c"))
    assert (header[:2], int(header[3])) == (["p", "cnf"], len(clauses))
    model = cp_model.CpModel()
    bits = [model.new_bool_var("") for _ in range(int(header[2]))]
    for *literals, _ in (map(int, clause) for clause in clauses):
        model.add_bool_or(bits[k - 1] if k > 0 else ~bits[-k - 1] for k in literals)
    return cp_model.CpSolver().solve(model) == cp_model.OPTIMAL


@pytest.mark.parametrize(
    ("puzzle", "has_a_solution"),
    [(n_queens(3), False), (magic_square(3), True), (random_rule(1).puzzle, False)],
)
def test_dimacs_is_satisfiable_exactly_if_there_is_a_board(tmp_path, puzzle, has_a_solution):
    need_package("cpmpy", "pindakaas")
    export(puzzle, tmp_path / "model.cnf")
    assert is_satisfiable((tmp_path / "model.cnf").read_text()) == has_a_solution
