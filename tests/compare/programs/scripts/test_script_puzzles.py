"""A script in the place of the puzzle. Its boards here are Latin squares and knapsacks."""

from itertools import permutations, product

import pytest
from magicqueens.compare import cross_check, validate
from support import run_here, run_json_here

LATIN = """
import sys
from ortools.sat.python import cp_model
n = int(sys.argv[1]) if len(sys.argv) > 1 else 3
model = cp_model.CpModel()
x = [[model.new_int_var(1, n, "") for _ in range(n)] for _ in range(n)]
for line in [*x, *zip(*x)]:
    model.add_all_different(line)
solver = cp_model.CpSolver()
solver.solve(model)
for row in x:
    print(*map(solver.value, row))
"""
PAIRWISE = "[model.add(a != b) for k, a in enumerate(line) for b in line[:k]]"
KNAPSACK = """
import json
from ortools.sat.python import cp_model
model = cp_model.CpModel()
take = [model.new_int_var(0, 2, "") for _ in range(3)]
spare = model.new_int_var(0, 9, "")
model.add(3 * take[0] + 4 * take[1] + 5 * take[2] + spare == 9)
model.maximize(4 * take[0] + 6 * take[1] + 7 * take[2])
solver = cp_model.CpSolver()
solver.solve(model)
print(json.dumps({"take": list(map(solver.value, take)), "spare": solver.value(spare)}))
"""


def latin_squares(n):
    squares = product(permutations(range(1, n + 1)), repeat=n)
    return [list(map(list, s)) for s in squares if all(len(set(c)) == n for c in zip(*s))]


def test_a_script_is_counted_as_it_stands_and_at_a_size(write):
    write("latin.py", LATIN)
    assert run_json_here("count", "latin.py")[1]["count"] == len(latin_squares(3))
    assert run_json_here("count", "latin.py", 2)[1]["count"] == len(latin_squares(2))


def test_a_script_is_solved_for_its_own_objective(write):
    write("sack.py", KNAPSACK)
    fitting = [t for t in product(range(3), repeat=3) if 3 * t[0] + 4 * t[1] + 5 * t[2] <= 9]
    _, answer = run_json_here("solve", "sack.py")
    assert answer["objective"] == max(4 * a + 6 * b + 7 * c for a, b, c in fitting)


@pytest.mark.parametrize(
    ("old", "new", "kind", "said"),
    [
        ("model.add_all_different(line)", PAIRWISE, None, "agree"),
        ("[*x, *zip(*x)]", "x", "invalid", "too loose"),
        ("(1, n,", "(0, n - 1,", "invalid", "one counts from 0"),
        ("solver =", "model.add(x[0][0] == 1)\nsolver =", "missing", "the model breaks symmetry"),
        ("solver =", "model.add(x[0][0] == x[1][1] + 5)\nsolver =", "missing", "too tight"),
    ],
)
def test_a_second_model_is_proved_equal_or_has_a_board_of_its_own(write, old, new, kind, said):
    first, second = write("a.py", LATIN), write("b.py", LATIN.replace(old, new))
    report = validate(str(first), second, task="model")
    assert said in " ".join(report.table().split())
    assert (report.counterexample and report.counterexample.kind) == kind
    if kind:
        assert (report.to_json()["counterexample"]["board"] in latin_squares(3)) == (
            kind == "missing"
        )


def test_boards_are_matched_by_their_names_in_the_output(write):
    take, spare = '"take": list(map(solver.value, take))', '"spare": solver.value(spare)'
    reordered = write("b.py", KNAPSACK.replace(f"{take}, {spare}", f"{spare}, {take}"))
    shorter = write("c.py", KNAPSACK.replace(f", {spare}", ""))
    report = cross_check(str(write("a.py", KNAPSACK)), models=[reordered, shorter], repeats=1)
    verdicts = {(row.model, row.verdict) for row in report.rows if row.model in ("b.py", "c.py")}
    assert verdicts == {("b.py", "agree"), ("c.py", "inconclusive")}


def test_a_hand_algorithm_is_validated_against_a_script(write):
    write("latin.py", LATIN)
    cyclic = "n = int(input())\nfor r in range(n): print(*((r * {} + c) % n + 1 for c in range(n)))"
    for step, status in ((1, 0), (2, 1)):
        write("mine.py", cyclic.format(step))
        assert run_here("validate", "latin.py", "mine.py", "--sizes", "3,4").returncode == status
