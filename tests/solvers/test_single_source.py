"""Whatever is changed in a model, the changed model is what is solved."""

import ast
import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

import pytest
from magicqueens.compare import cross_check
from magicqueens.models import magic_square, n_queens, rule
from magicqueens.models.model_files import digest
from magicqueens.solvers import count, solve
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.constraints.groups import is_symmetric
from magicqueens.solvers.cpsat.tunings import tuning_for
from magicqueens.solvers.job import Job, Task
from ortools.sat.python.cp_model import Domain
from support import ROOT, brute_queens, class_count, is_magic


def edited(puzzle, name, half):
    """The puzzle as it would be if the model file said this for one of its rules."""
    return puzzle.under(replace(r, cpsat_half=half) if r.name == name else r for r in puzzle.rules)


def different(numbers):
    numbers = list(numbers)
    return len(set(numbers)) == len(numbers)


IN_THE_COPY = """
import json, shlex, sys
from support import run_here

done = [run_here(*shlex.split(command)) for command in sys.argv[1:]]
print(json.dumps([(each.returncode, each.stdout, each.stderr) for each in done]))
"""


class Done(NamedTuple):
    status: int
    printed: str
    said: str

    @property
    def json(self):
        return json.loads(self.printed)


@pytest.fixture
def after_editing(tmp_path):
    """Runs commands in one process, whose models are a copy with one edit."""

    def run(file, old, new, *commands):
        models = tmp_path / "copy/magicqueens/models"
        shutil.rmtree(models, ignore_errors=True)
        shutil.copytree(ROOT / "models", models)
        code = (models / file).read_text(encoding="utf-8")
        assert old in code
        (models / file).write_text(code.replace(old, new), encoding="utf-8")
        path = [
            tmp_path / "copy",
            ROOT / "tests",
            *os.environ.get("PYTHONPATH", "").split(os.pathsep),
        ]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, filter(None, path)))}
        words = [sys.executable, "-P", "-c", IN_THE_COPY, *commands]
        output = subprocess.check_output(words, env=environment, cwd=tmp_path)
        return [Done(*each) for each in json.loads(output)]

    return run


def test_edited_variables_are_solved_or_refused(after_editing):
    (solved,) = after_editing(
        "magic/model.py", "range(1, n * n + 1)", "range(n * n)", "solve magic 4 --format json"
    )
    assert is_magic([[value + 1 for value in row] for row in solved.json["solutions"][0]])
    (refused,) = after_editing(
        "queens/model.py", "range(n)", "range(1, n + 1)", "count queens 8 --fundamental"
    )
    assert (refused.status, "must take range(0, 8)" in refused.said) == (2, True)


def test_a_model_without_solutions_does_not_confirm_a_claim_of_none():
    cornered = edited(n_queens(4), "ranks", lambda model, q: model.add(False))
    report = cross_check(cornered, task="one", solvers="cpsat,cpsat-plain", repeats=1)
    assert {(row.verdict, row.reference) for row in report.rows} == {("disagree", "OEIS A000170")}


def test_the_command_counts_what_the_model_file_says(after_editing, write):
    counted, listed, compared, checked = after_editing(
        "queens/model.py",
        "    model.add_all_different(rank - file for file, rank in enumerate(q))\n",
        "",
        "count queens 6 --format json",
        "solve queens 6 --all --format json",
        "compare queens --sizes 6 --task all --repeats 1 --format json",
        f"check queens {write('board.txt', '1 2 3 4')}",
    )
    expected = [q for q in permutations(range(6)) if different(r + f for f, r in enumerate(q))]
    assert counted.json["count"] == len(listed.json["solutions"]) == len(expected) == 83
    wrong = {row["solver"] for row in compared.json["rows"] if row["verdict"] == "disagree"}
    assert (compared.status, wrong) == (1, {"backtracking"})
    assert sum("has been edited" in note for note in compared.json["notes"]) == 1
    assert checked.status == 0


def test_no_solver_that_restates_the_rules_is_chosen_for_edited_queens(after_editing, write):
    line = "    model.add_all_different(q)\n"
    small, large, solved, checked, exported, named = after_editing(
        "queens/model.py",
        line,
        line + "    model.add(q[0] == 0)\n",
        "count queens 8 --format json",
        "count queens 13 --format json",
        "solve queens 6 --format json",
        f"check queens {write('board.txt', '2 4 1 3')}",
        "export queens 8 --model pairwise -o model.mzn",
        "count queens 8 --solver backtracking --format json",
    )
    assert (small.json["count"], large.json["count"]) == (4, 2760)  # OEIS A059963
    assert (solved.json["status"], checked.status, exported.status) == ("infeasible", 1, 2)
    assert (named.json["count"], "has been edited" in named.json["notes"][0]) == (92, True)


def test_no_solver_that_restates_the_rules_is_chosen_for_edited_squares(after_editing):
    line = "    for row in x:\n"
    counted, *solved = after_editing(
        "magic/model.py",
        line,
        "    model.add(x[0, 0] == 2)\n" + line,
        "count magic 3 --format json",
        "solve magic 4 --format json",
        "solve magic 5 --format json",
    )
    assert counted.json["count"] == 2
    assert [each.json["solutions"][0][0][0] for each in solved] == [2, 2]


def test_an_edited_further_rule_counts_as_edited(after_editing):
    command = "count queens 13 --with knights --format json"
    (counted,) = after_editing("queens/variants.py", "(right - left != up)", "(q[0] == 0)", command)
    assert counted.json["count"] == 2760


def test_a_new_rule_in_a_model_file_counts_or_is_refused(after_editing):
    last, command = '@built_in("queens", checks.diagonals)', "count queens 8 --format json"
    new = "def rank(model, q):\n    model.add(q[0] == 0)\n\n" + last
    (counted,) = after_editing(
        "queens/model.py", last, f"from ..rules import rule\n@rule\n{new}", command
    )
    assert counted.json["count"] == 4
    (refused,) = after_editing("queens/model.py", last, new, command)
    assert refused.status == 2
    assert "model.py, line 19" in refused.said and "@rule" in refused.said


def test_a_slip_in_a_model_file_is_bad_input(after_editing):
    (refused,) = after_editing(
        "queens/model.py", '@built_in("queens", checks.ranks)', "@rule", "count queens 8"
    )
    assert (refused.status, "model.py, line 13: NameError" in refused.said) == (2, True)


def test_words_and_layout_are_no_edit(after_editing):
    words = '"""No two queens share a rank."""'
    (counted,) = after_editing(
        "queens/model.py", words, "# Ranks\n", "count queens 8 --format json"
    )
    assert counted.json["solver"] == "backtracking"


@pytest.mark.parametrize(
    "file", ["magic/model", "magic/variants", "queens/model", "queens/variants"]
)
def test_the_recorded_digests_are_those_of_the_model_files(file):
    """After a change that the hand algorithms and the counters follow, record the new digest."""
    code = ast.parse((ROOT / f"models/{file}.py").read_text(encoding="utf-8"))
    definition = (ROOT / "models" / file).with_name("definition.py").read_text(encoding="utf-8")
    assert digest(code) in definition


def one_direction(model, q):
    model.add_all_different(rank + file for file, rank in enumerate(q))


def a_corner_left_empty(model, q):
    for slope in (1, -1):
        model.add_all_different(rank + slope * file for file, rank in enumerate(q))
    model.add(q[-1] != len(q) - 1)


def a_narrower_domain(model, q):
    for slope in (1, -1):
        model.add_all_different(rank + slope * file for file, rank in enumerate(q))
    q[0].with_domain(Domain(0, 3))


def steep_diagonals(model, q):
    """Mirrors keep this, but quarter turns do not."""
    for slope in (2, -2):
        model.add_all_different(rank + slope * file for file, rank in enumerate(q))


def neighbours_only(model, q):
    for left, right in pairwise(q):
        gap = model.new_int_var(2, len(q), "")
        model.add_abs_equality(gap, left - right)
    model.add(q[0] < q[1])
    model.new_bool_var("free")


QUEENS_EDITS = {
    one_direction: (7, lambda q: different(r + f for f, r in enumerate(q))),
    a_corner_left_empty: (8, lambda q: list(q) in brute_queens(8) and q[-1] != 7),
    a_narrower_domain: (8, lambda q: list(q) in brute_queens(8) and q[0] < 4),
    steep_diagonals: (7, lambda q: all(abs(q[a] - q[b]) != 2 * (b - a) for a, b in combinations(range(7), 2))),
    neighbours_only: (7, lambda q: q[0] < q[1] and all(abs(a - b) > 1 for a, b in pairwise(q))),
}  # fmt: skip


@pytest.mark.parametrize("half", QUEENS_EDITS, ids=lambda half: half.__name__)
def test_edited_queens_match_brute_force(half):
    n, holds = QUEENS_EDITS[half]
    puzzle = edited(n_queens(n), "diagonals", half)
    expected = [q for q in permutations(range(n)) if holds(q)]
    assert len(expected) > 40  # so that the listing is split
    assert count(puzzle, solver="cpsat").count == len(expected)
    assert count(puzzle, solver="cpsat", fundamental=True).count == class_count(expected)
    with_given = edited(n_queens(n, given="b4"), "diagonals", half)
    assert count(with_given, solver="cpsat").count == len([q for q in expected if q[1] == 3])


@cache
def rows_of_fifteen():
    return [p for p in permutations(range(1, 10)) if sum(p[:3]) == sum(p[3:6]) == 15]


def square_classes(squares):
    def images(square):
        rows = [square[:3], square[3:6], square[6:]]
        for _ in range(4):
            rows = list(zip(*rows[::-1]))
            yield from (sum(rows, ()), sum(rows[::-1], ()))

    return len({min(images(square)) for square in squares})


def columns_have_fifteen(square):
    return sum(square[::3]) == sum(square[1::3]) == 15


@pytest.mark.parametrize(
    ("name", "half", "holds"),
    [
        ("diagonals", lambda model, x: None, columns_have_fifteen),
        ("columns", lambda model, x: None, lambda s: sum(s[::4]) == sum(s[2:7:2]) == 15),
        ("diagonals", lambda model, x: x[0, 0].with_domain(Domain(1, 4)), lambda s: columns_have_fifteen(s) and s[0] < 5),
        ("diagonals", lambda model, x: model.add(x[0, 0] < 8), lambda s: columns_have_fifteen(s) and s[0] < 8),
    ],
)  # fmt: skip
def test_edited_squares_match_brute_force(name, half, holds, tmp_path):
    puzzle = edited(magic_square(3), name, half)
    expected = list(filter(holds, rows_of_fifteen()))
    for fundamental, total in [(False, len(expected)), (True, square_classes(expected))]:
        journal = tmp_path / str(fundamental)  # which makes it split the listing
        assert (
            count(puzzle, solver="cpsat", fundamental=fundamental, journal=journal).count == total
        )


@pytest.mark.parametrize(
    ("puzzle", "group_size"),
    [
        (n_queens(8), 4),
        (n_queens(8, "knights", without="diagonals"), 4),
        (magic_square(4), 32),
        (magic_square(4, "most-perfect"), 8),
        (magic_square(5, "pandiagonal"), 200),
        (magic_square(4, without="diagonals"), 1152),
        (magic_square(3, values=range(1, 13)), 8),
    ],
)
def test_the_symmetries_of_the_unedited_models_are_proved(puzzle, group_size):
    tuning = tuning_for(Job(puzzle, Task.ALL).base)
    assert is_symmetric(tuning.base)
    assert tuning.symmetry_breaking(True).group_size == group_size


def test_a_users_all_different_becomes_boolean_too():
    @rule
    def steep(model, q):
        model.add_all_different(rank + 2 * file for file, rank in enumerate(q))
        model.add_all_different([2 * q[0], q[1]])  # this one is not over cell + constant

    puzzle = n_queens(8, steep)
    tuning = tuning_for(Job(puzzle, Task.ALL).base)
    model = tuning.encode(tuning.domains, Clock(None)).model
    assert len([c for c in model.proto.constraints if c.has_all_diff()]) == 1
    expected = [q for q in brute_queens(8) if different(r + 2 * f for f, r in enumerate(q))]
    assert solve(puzzle, all=True).solutions == [q for q in expected if 2 * q[0] != q[1]] != []


@pytest.mark.parametrize(
    ("options", "solver"),
    [
        ({"line_sum": 112}, None),
        ({"values": [*range(1, 36), 37]}, "cpsat"),
        ({"values": [1, *range(1, 36)]}, "cpsat"),
        ({"values": [1, *range(1, 36)], "line_sum": 105}, "cpsat"),
    ],
)
def test_a_line_sum_that_the_values_cannot_make_needs_no_search(options, solver):
    result = count(magic_square(6, **options), solver=solver, time_limit=20)
    assert (result.count, result.complete) == (0, True)
