"""Parameters, seeds, instances and baselines."""

import csv
import json
from dataclasses import replace
from statistics import median

import pytest
from magicqueens.compare import Report, cross_check
from magicqueens.compare.experiment.parameters import NEEDED_BY_A_LISTING
from magicqueens.compare.report.summary import milliseconds
from magicqueens.models import BadInput, n_queens
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.engine.problem import Problem
from magicqueens.solvers.engine.searching import Query
from magicqueens.solvers.outcome import Status
from released.interface import snapshot
from support import brute_queens, run_here


@pytest.fixture(scope="module")
def sweep():
    param = {"search_branching": ["fixed_search", "AUTOMATIC_SEARCH"], "cp_model_presolve": False}
    options = {"param": param, "seeds": "1..3", "stats": True, "repeats": 1}
    return cross_check(
        "queens", sizes=[8, 12], task="one", solvers="cpsat,min-conflicts", **options
    )


def test_every_combination_is_run_and_the_parameters_reach_the_solver(sweep):
    at_twelve = [row for row in sweep.rows if row.n == 12]
    combinations = [(row.parameters.get("search_branching"), row.seed) for row in at_twelve]
    searches = ["FIXED_SEARCH", "AUTOMATIC_SEARCH", None]
    assert combinations == [(search, seed) for search in searches for seed in (1, 2, 3)]
    assert (sweep.verdict, at_twelve[0].model) == ("agree", "alldiff")
    assert at_twelve[0].stats["branches"] != at_twelve[3].stats["branches"]


def timed_out(row):
    return replace(
        row, outcome=replace(row.outcome, status=Status.TIME_LIMIT), verdict="inconclusive"
    )


def test_a_cell_has_the_median_and_the_range_and_a_time_out_stays_one(sweep):
    rows = sweep.rows[:3]
    times = [row.seconds for row in rows]
    low, middle, high = map(milliseconds, (min(times), median(times), max(times)))
    assert f"{middle} ({low}–{high})" in str(sweep)
    stopped = list(map(timed_out, rows))
    assert f"({milliseconds(times[0])}–STOPPED)" in str(Report([rows[0], *stopped[1:]]))


def test_csv_and_a_data_frame_have_a_column_for_all_that_varies(sweep):
    first = next(csv.DictReader(sweep.table("csv").splitlines()))
    assert first["parameters"] == "search_branching=FIXED_SEARCH cp_model_presolve=false"
    assert (first["seed"], int(first["branches"])) == ("1", sweep.rows[0].stats["branches"])
    frame = sweep.to_dataframe()
    medians = frame.groupby(["search_branching", "n"]).seconds.median()
    assert medians["FIXED_SEARCH", 8] == median(row.seconds for row in sweep.rows[:3])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"param": "linearisation=0"}, "nearest: linearization_level"),
        ({"param": "linearization_level"}, "KEY=VALUE"),
        ({"param": "linearization_level=high"}, "cannot read 'high'"),
        ({"param": "linearization_level=9999999999"}, "32 bits"),
        ({"param": "cp_model_presolve=maybe"}, "true or false"),
        ({"param": "search_branching=FIXD_SEARCH"}, "Did you mean FIXED_SEARCH"),
        ({"param": "random_branches_ratio=nan"}, "must be a number"),
        ({"param": "num_workers=-3", "task": "one"}, "CP-SAT refuses --param num_workers=-3"),
        ({"param": "num_workers=1,2"}, "num_workers=2 would make a listing"),
        ({"param": "symmetry_level=0", "solvers": "ortools-cp"}, "cpsat must be among"),
        ({"param": [f"{name}=1..9000" for name in ("random_seed", "symmetry_level")]}, "limit of 10,000"),
        ({"seeds": range(6000), "models": "alldiff"}, "12,000 runs"),
        ({"seeds": [-1]}, "the seed must be"),
        ({"plot": "a.jpg"}, "must end in"),
    ],
)  # fmt: skip
def test_a_senseless_experiment_is_refused(options, message):
    with pytest.raises(BadInput, match=message):
        cross_check("queens", sizes=6, **options)


def test_endless_values_of_a_parameter_are_refused_at_once():
    with pytest.raises(BadInput, match="past the limit of 10,000"):
        cross_check("queens", sizes=6, param={"random_seed": range(10**9)})


def test_the_parameters_that_a_listing_needs_are_still_needed():
    def lists_all(**parameters):
        model, q = n_queens(6).build()
        response = Problem(model, q).enumerate(Query(parameters), Clock(None))
        return response.is_complete and len(response.solutions) == 4

    assert lists_all(**NEEDED_BY_A_LISTING)
    assert not lists_all(keep_all_feasible_solutions_in_presolve=False)


def test_instances_are_read_by_what_they_say_and_scored_by_par_2(write, tmp_path):
    write("set/q10.txt", "b4 d5")
    write("set/q9.txt", "Blocked squares\na1 b4")
    write("set/crosses.txt", "x . . . . . . .\n" + ". . . . . . . .\n" * 7)
    write("set/clash.param", "letting n = 8\nletting init = [[0, 0], [1, 1]]")
    write("set/README.md", "Four instances.")
    report = cross_check("queens", sizes=8, task="count", instances="set", solvers="cpsat,backtracking", plot="cactus.svg")  # fmt: skip
    boards = brute_queens(8)
    assert {row.instance: row.count for row in report.rows} == {
        "clash.param": 0,
        "crosses.txt": len([q for q in boards if q[0] != 7]),
        "q9.txt": len([q for q in boards if q[0] != 0 and q[1] != 3]),
        "q10.txt": len([q for q in boards if q[1] == 3 and q[3] == 4]),
    }
    assert (report.verdict, "README.md" in report.notes[0]) == ("agree", True)
    assert "instances solved, of 4" in (tmp_path / "cactus.svg").read_text(encoding="utf-8")

    own = [row for row in report.rows if row.solver == "cpsat"]
    report.rows = [*own[:3], timed_out(own[3])]
    (score,) = report.to_json()["scores"]
    assert (score["solved"], score["runs"]) == (3, 4)
    assert score["par2"] == pytest.approx((sum(row.seconds for row in own[:3]) + 2 * 60) / 4)
    assert "STOPPED" in str(report) and "3 of 4" in str(report)


@pytest.mark.parametrize(
    ("content", "message"),
    [("b4 d5", "give that with --sizes"), ("given: a1\nblocked: b4", "both blocked"), ("b4 zz", "a.txt, line 1")],
)  # fmt: skip
def test_an_unclear_instance_is_refused(write, content, message):
    write("set/a.txt", content)
    with pytest.raises(BadInput, match=message):
        cross_check("queens", instances="set")


def test_an_instance_is_told_to_be_blocked_by_its_marks_and_by_no_comment(write):
    instances = {
        "corners.txt": ("x..x\n....\n....\nx..x", lambda q: {q[0], q[3]}.isdisjoint({0, 3})),
        "hash.txt": ("....\n....\n#...\n....", lambda q: q[0] != 1),
        "range.txt": ("a1:a2", lambda q: q[0] > 1),
        "comment.txt": ("# one queen\na2 b4", lambda q: q[:2] == [1, 3]),
        "unblocked.txt": ("a1", lambda q: q[0] == 0),
    }
    for name, (content, _) in instances.items():
        write(f"set/{name}", content)
    write("set/larger.param", "letting n = 8\nletting init = [[0, 0]]")
    report = cross_check("queens", sizes=4, task="count", instances="set", solvers="backtracking")
    assert {row.instance: row.count for row in report.rows} == {
        name: len(list(filter(fits, brute_queens(4)))) for name, (_, fits) in instances.items()
    }
    assert "not run, as their size is not among --sizes: larger.param" in report.notes


def test_no_name_stands_for_what_the_user_did_not_name(write):
    write("draft.py", "raise SystemExit")
    report = cross_check("queens", sizes=4, task="one", models="alldiff,", solvers="cpsat,formula,")
    assert [row.label for row in report.rows] == ["cpsat (alldiff)", "formula"]
    assert report.notes == ["formula takes none of --models, and goes its own way"]
    for models, message in [([""], "an empty name"), ({"pairwise": print}, "not as a dictionary")]:
        with pytest.raises(BadInput, match=message):
            cross_check("queens", sizes=4, models=models)


def test_a_baseline_of_the_first_release_marks_what_has_changed(write):
    command = "compare queens --sizes 3,5 --solvers cpsat,backtracking,formula --repeats 2"
    old = snapshot("outputs")[command]["json"]
    for row in old["rows"]:  # the snapshot has no times
        row |= {"build_seconds": None, "solve_seconds": 1.0, "spread_seconds": [1e-9, 99.0]}
    changed = [row for row in old["rows"] if (row["n"], row["solver"]) == (5, "cpsat")]
    changed[0] |= {"verdict": "disagree"}
    changed[1] |= {"count": 9, "solve_seconds": 50.0, "spread_seconds": None}
    write("old.json", ("note: saved too\n" + json.dumps(old, indent=1)).encode("utf-16"))
    done = run_here(*command.split(), "--baseline", "old.json", "--format", "json")
    marks = [(row["task"], row["baseline"]["changes"]) for row in json.loads(done.stdout)["rows"]]
    assert [mark for mark in marks if mark[1]] == [
        ("one", ["verdict"]),
        ("all", ["count", "faster"]),
    ]


def test_a_row_is_set_beside_the_same_setup_and_no_other(tmp_path):
    options = {"sizes": 30, "task": "one", "models": "alldiff", "repeats": 1}
    (row,) = cross_check("queens", **options).rows
    earlier = Report(
        [replace(row, outcome=replace(row.outcome, solve_seconds=1e-6, build_seconds=0))]
    )
    report = cross_check("queens", **options | {"models": "alldiff,dual"}, baseline=earlier)
    assert [row.baseline and row.baseline.changes for row in report.rows] == [["slower"], None]
    assert "× slower)" in str(report)
    report.save(tmp_path / "report.html")
    assert "Changes since the baseline" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("n,task\n4,all", "line 1: this is not JSON"),
        ('{"count": 92}', "holds no rows"),
        ('{"version": 2, "rows": []}', "needs a later release"),
        ('{"rows": [{"n": 4}]}', "row 1 cannot be read"),
    ],
)
def test_a_baseline_that_is_none_is_refused(write, content, message):
    with pytest.raises(BadInput, match=message):
        cross_check("queens", baseline=write("old.json", content))
