"""A script in the place of the puzzle. Its boards here are Latin squares and knapsacks."""

from itertools import permutations, product

import pytest
from magicqueens.compare import cross_check, validate
from support import need, need_package, run_here, run_json_here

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
FITTING = [t for t in product(range(3), repeat=3) if 3 * t[0] + 4 * t[1] + 5 * t[2] <= 9]


def latin_squares(n):
    squares = product(permutations(range(1, n + 1)), repeat=n)
    return [list(map(list, s)) for s in squares if all(len(set(c)) == n for c in zip(*s))]


def test_a_script_is_counted_as_it_stands_and_at_a_size(write):
    write("latin.py", LATIN)
    assert run_json_here("count", "latin.py")[1]["count"] == len(latin_squares(3))
    assert run_json_here("count", "latin.py", 2)[1]["count"] == len(latin_squares(2))


def test_a_script_is_solved_for_its_own_objective(write):
    write("sack.py", KNAPSACK)
    _, answer = run_json_here("solve", "sack.py")
    assert answer["objective"] == max(4 * a + 6 * b + 7 * c for a, b, c in FITTING)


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
    assert validate(str(shorter), reordered, task="model").verdict == "agree"


def test_a_hand_algorithm_is_validated_against_a_script(write):
    write("latin.py", LATIN)
    cyclic = "n = int(input())\nfor r in range(n): print(*((r * {} + c) % n + 1 for c in range(n)))"
    for step, status in ((1, 0), (2, 1)):
        write("mine.py", cyclic.format(step))
        assert run_here("validate", "latin.py", "mine.py", "--sizes", "3,4").returncode == status


def with_output(script, printing):
    return script[: script.index("print(json")] + printing


def test_a_script_whose_reading_depends_on_the_solution_is_counted_whole(write):
    first = "print(next((k for k, x in enumerate(take) if solver.value(x)), None))"
    write("a.py", with_output(KNAPSACK, first))
    assert run_json_here("count", "a.py")[1]["count"] == len(FITTING)
    assert validate("a.py", "a.py", task="model").verdict == "inconclusive"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "print([solver.value(x) + 17 for x in take])",
            "print(*(solver.value(x + 17) for x in take))",
        ),
        (
            "print([2 - solver.value(x) for x in take])",
            "print(*(solver.value(2 - x) for x in take))",
        ),
        ("print(*map(solver.value, take), sep='')", "print(*map(solver.value, take), sep='-')"),
        ("print(['few' if solver.value(x) < 2 else 'two' for x in take])",) * 2,
    ],
)
def test_a_board_is_what_is_printed_or_drawn(write, one, other):
    write("a.py", with_output(KNAPSACK, one))
    same = write("b.py", with_output(KNAPSACK, other))
    wrong = write("c.py", with_output(KNAPSACK.replace("== 9", "== 8"), other))
    report = validate("a.py", same, wrong, task="model")
    assert list(report.verdicts.values()) == ["agree", "disagree"]


def test_minizinc_is_matched_by_its_output_item(write):
    need("minizinc")
    write(
        "a.py",
        with_output(KNAPSACK, "print(solver.value(take[2]) + 1, *map(solver.value, take[:2]))"),
    )
    model = "var 0..2: a; var 0..2: b; var 0..2: c; constraint 3 * a + 4 * b + 5 * c <= 9;"
    same = write("b.mzn", model + r'output ["\(c + 1) \(a) \(b)"];')
    other = write("c.mzn", model + r'output ["\(a + 1) \(b) \(c)"];')
    assert list(validate("a.py", same, other, task="model").verdicts.values()) == [
        "agree",
        "disagree",
    ]


def test_a_script_keeps_its_strategy_as_a_puzzle(write):
    strategy = "model.add_decision_strategy(x[0], cp_model.CHOOSE_FIRST, cp_model.SELECT_MAX_VALUE)"
    write("latin.py", LATIN.replace("solver =", f"{strategy}\nsolver ="))
    _, answer = run_json_here("solve", "latin.py", "--solver", "ortools-cp")
    assert answer["solutions"][0][0] == [3, 2, 1]


def test_an_objective_with_decimals_is_refused_and_not_dropped(write):
    write("sack.py", KNAPSACK.replace("maximize(4 *", "maximize(4.5 *"))
    done = run_here("solve", "sack.py")
    assert (done.returncode, done.stderr.count("\n"), "has decimals" in done.stderr) == (2, 1, True)


def test_a_script_of_cpmpy_is_matched_with_one_of_cpsat(write):
    need_package("cpmpy")
    source = """
        import cpmpy as cp
        x = cp.intvar(1, 3, shape=(3, 3))
        cp.Model([cp.AllDifferent(line) for line in [*x, *x.T]]).solve()
        print(x.value())
    """
    assert (
        validate(str(write("a.py", source)), write("b.py", LATIN), task="model").verdict == "agree"
    )


def test_minizinc_gets_the_data_beside_it_only_if_it_lacks_some(write):
    need("minizinc")
    write("sizes.dzn", "top = 4;")
    write("open.mzn", "int: top; var 1..top: a;")
    write("whole.mzn", "int: top = 3; var 1..top: a;")
    assert [run_json_here("count", f)[1]["count"] for f in ("open.mzn", "whole.mzn")] == [4, 3]


def test_what_is_drawn_beside_the_objective_is_part_of_the_board(write):
    drawing = "print(solver.objective_value, *('#' * min(solver.value(x), 2) for x in take))"
    write("a.py", with_output(KNAPSACK.replace("6 * take", "4 * take"), drawing))
    assert run_json_here("count", "a.py")[1]["count"] == len(FITTING)
