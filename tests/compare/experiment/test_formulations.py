"""`compare --models`: every formulation is judged as well as timed."""

import numpy as np
import pandas as pd
import pytest
from magicqueens.compare import cross_check, validate
from magicqueens.models import BadInput, magic_square, n_queens
from magicqueens.models.catalog import PUZZLE_TYPES
from magicqueens.solvers.job import Job, Task
from magicqueens.solvers.registry import SOLVERS
from ortools.sat.python import cp_model
from support import brute_queens, class_count, is_magic, need_package, queens_images, run_here

pytestmark = pytest.mark.usefixtures("warm_function_process")


def textbook(n, low=0, high=None):
    model = cp_model.CpModel()
    q = [model.new_int_var(low, n - 1 if high is None else high, "") for _ in range(n)]
    for slope in (-1, 0, 1):
        model.add_all_different(rank + slope * file for file, rank in enumerate(q))
    return model, q


def halved(n):
    model, q = textbook(n)
    model.add(q[0] < q[-1])
    return model, q


def halved_twice(n):
    model, q = halved(n)
    model.add(q[1] > q[-2])
    return model, q


def drawn(n, each_line="add_exactly_one"):
    model = cp_model.CpModel()
    cells = np.array([[model.new_bool_var("") for _ in range(n)] for _ in range(n)])
    for line in [*cells, *cells.T]:
        getattr(model, each_line)(line)
    for offset in range(1 - n, n):
        model.add_at_most_one(cells.diagonal(offset))
        model.add_at_most_one(cells[::-1].diagonal(offset))
    return model, cells


def listed(puzzle, formulation, solver="cpsat"):
    job = Job(puzzle, Task.ALL, formulation=puzzle.type.formulations[formulation])
    outcome = SOLVERS[solver].run(job)
    assert outcome.complete, outcome.reason
    return sorted(map(list, outcome.boards))


@pytest.mark.parametrize("solver", ["cpsat", "python-constraint", "ortools-cp"])
def test_each_queens_formulation_has_the_boards_of_brute_force(solver):
    for n in range(1, 7):
        for name in ("alldiff", "pairwise", "boolean", "dual"):
            assert listed(n_queens(n), name, solver) == brute_queens(n), (n, name)
        assert listed(n_queens(n), "mirror", solver) == [
            q for q in brute_queens(n) if q[0] <= q[-1]
        ]
    puzzle = n_queens(5, "toroidal", given="a1", blocked="b3")
    for name in ("pairwise", "boolean", "dual"):
        assert listed(puzzle, name, solver) == [[0, 3, 1, 4, 2]]


def test_each_magic_formulation_has_the_published_number_of_squares():
    counts = {name: [] for name in PUZZLE_TYPES["magic"].formulations}
    for name, found in counts.items():
        for n in (1, 2, 3):
            squares = listed(magic_square(n), name)
            assert all(is_magic(np.reshape(square, (n, n)).tolist()) for square in squares)
            found.append(len(squares))
    assert counts.pop("frenicle") == [1, 0, 1]
    assert list(counts.values()) == [[1, 0, 8]] * 3
    assert len(listed(magic_square(4), "implied", "ortools-cp")) == 7040
    assert len(listed(magic_square(4), "frenicle", "ortools-cp")) == 880


def test_a_row_has_the_effort_of_the_same_model_in_a_script():
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.solve(textbook(9)[0])
    (row,) = cross_check("queens", sizes=9, task="one", models=[textbook], repeats=1).rows
    effort = {"branches": solver.num_branches, "conflicts": solver.num_conflicts}
    assert row.stats.items() >= {"variables": 9, "constraints": 3, **effort}.items()
    assert (row.solver, row.model, row.verdict, row.method) == (
        "cpsat",
        "textbook",
        "agree",
        "proved",
    )


def test_a_wrong_model_gets_a_board_in_every_task_and_no_place_in_the_ranking():
    def knows_an_answer(n):
        model, q = textbook(n)
        for rank, value in zip(q, brute_queens(n)[0]):
            model.add(rank == value)
        return model, q

    def too_few_queens(n):
        return drawn(n, "add_at_most_one")

    models = ["pairwise", knows_an_answer, too_few_queens]
    for task in ("one", "count"):
        report = cross_check("queens", sizes=[6, 7], task=task, models=models, repeats=1)
        right, tight, loose = report.rows[3:]
        assert (right.verdict, tight.counterexample.board in brute_queens(7)) == ("agree", True)
        assert "0 queens" in loose.counterexample.message
        assert "cpsat (pairwise) is fastest at 6, 7." in str(report)


def test_rules_and_clues_reach_a_users_model_and_a_dropped_rule_is_declined():
    def from_one(n):
        return textbook(n, 1, n)

    puzzle = n_queens(7, "toroidal", given="b4")
    expected = [q for q in brute_queens(7) if q[1] == 3 and all(len({(r + s * f) % 7 for f, r in enumerate(q)}) == 7 for s in (1, -1))]  # fmt: skip
    report = cross_check(puzzle, models=[from_one, drawn], repeats=1)
    assert [(row.verdict, row.count) for row in report.rows[2:]] == [("agree", len(expected))] * 2
    assert report.verdict == "agree"
    rows = cross_check(n_queens(4, without="diagonals"), task="all", models="alldiff,boolean").rows
    assert [(row.verdict, row.count) for row in rows] == [("agree", 24), ("declined", None)]


def test_variables_are_found_by_name_in_a_data_frame_and_in_a_wide_domain():
    def by_name(n):
        model, q = textbook(n)
        return model, dict(sorted({f"q{file}": rank for file, rank in enumerate(q, 1)}.items()))

    def by_glued_numbers(n):
        model, x = drawn(n)
        return model, {f"x{r + 1}{c + 1}": x[r, c] for r in range(n) for c in range(n)}

    def in_a_frame(n):
        model, x = drawn(n)
        return model, pd.DataFrame(x)

    def wide(least, most):
        def build(n):
            model, q = textbook(n, -1, n + 1)
            for rank in q:
                model.add_linear_constraint(rank, least, n + most)
            return model, q

        return build

    right = [by_name, by_glued_numbers, in_a_frame, wide(1, 0), wide(0, -1)]
    verdicts = validate("queens", *right, wide(0, 0), task="model", sizes=[10]).verdicts
    assert list(verdicts.values()) == ["agree"] * len(right) + ["disagree"]


def test_a_model_of_cpmpy_is_taken_and_one_under_another_task_is_pointed_to_its_own():
    need_package("cpmpy")

    def in_cpmpy(n):
        import cpmpy

        q = cpmpy.intvar(0, n - 1, shape=n)
        lines = [[q[file] + slope * file for file in range(n)] for slope in (-1, 0, 1)]
        return cpmpy.Model(list(map(cpmpy.AllDifferent, lines))), q + 1

    report = validate("queens", in_cpmpy, task="model", sizes=[1, 6])
    assert [row.verdict for row in report.rows] == ["declined", "agree"]
    assert "proof" in report.table().splitlines()[0]
    (row,) = validate("queens", textbook, sizes=[6]).rows
    assert (row.verdict, row.note.endswith("use --task model")) == ("inconclusive", True)


def test_up_to_symmetry_a_model_must_keep_a_board_of_every_class():
    def with_a_circuit(n):  # which cannot be negated, so that its classes are enumerated
        model, q = halved_twice(n)
        model.add_circuit([(0, 1, True), (1, 0, True)])
        return model, q

    kept = [q for q in brute_queens(7) if q[0] < q[-1] and q[1] > q[-2]]
    models = halved, halved_twice, with_a_circuit
    rows = validate("queens", *models, task="model", sizes=[7], up_to_symmetry=True).rows
    assert [row.method for row in rows] == ["proved", "proved", "enumerated"]
    rows += cross_check("queens", sizes=7, task="all", models=models[:2], up_to_symmetry=True).rows
    assert [row.verdict for row in rows] == ["agree", "disagree", "disagree", "agree", "disagree"]
    for lost in (row.counterexample.board for row in rows if row.counterexample):
        assert lost in brute_queens(7)
        assert not any(image in kept for image in queens_images(list(lost)))
    assert (rows[3].count, rows[3].classes) == (20, class_count(brute_queens(7)))


def test_without_the_flag_only_a_model_that_keeps_every_class_is_told_of_it():
    rows = validate("queens", halved, halved_twice, task="model", sizes=[7]).rows
    rows += cross_check("queens", sizes=7, task="all", models=["mirror", halved_twice]).rows
    assert {row.verdict for row in rows} == {"disagree"}
    assert ["--up-to-symmetry" in (row.note or "") for row in rows] == [True, False, True, False]


def test_up_to_symmetry_a_program_may_list_half_but_no_invalid_or_repeated_board():
    def half(n):
        return [q for q in brute_queens(n) if q[0] < q[-1]]

    programs = half, lambda n: half(n)[:3], lambda n: half(n) * 2, lambda n: len(half(n))
    verdicts = validate("queens", *programs, sizes=[7], up_to_symmetry=True, task="all").verdicts
    assert list(verdicts.values()) == ["agree", "disagree", "disagree", "inconclusive"]
    assert (
        validate("queens", programs[3], sizes=[6, 7], up_to_symmetry=True).verdict == "inconclusive"
    )


def test_an_algorithm_stands_among_the_solvers_and_its_command_repeats_a_wrong_model(write):
    def loses_one(n):
        return brute_queens(n)[1:]

    report = cross_check(
        "queens", sizes=5, task="all", solvers=["backtracking", brute_queens, loses_one]
    )
    assert {row.solver: row.verdict for row in report.rows} == {"backtracking": "agree", "brute_queens": "agree", "loses_one": "disagree"}  # fmt: skip
    (row,) = cross_check(
        "queens", sizes=5, task="all", models="mirror", param="symmetry_level=0"
    ).rows
    assert run_here(*row.counterexample.command.split()[1:]).returncode == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"models": "pairwse"}, "Did you mean pairwise"),
        ({"models": "alldiff,nowhere.py:f"}, "nowhere.py does not exist"),
        ({"solvers": "cpsat,nowhere.py"}, "nowhere.py does not exist"),
        ({"models": "alldiff", "solvers": "backtracking"}, "needs a solver that is given a model"),
    ],
)
def test_a_name_that_leads_nowhere_is_refused(options, message):
    with pytest.raises(BadInput, match=message):
        cross_check("queens", sizes=4, **options)
