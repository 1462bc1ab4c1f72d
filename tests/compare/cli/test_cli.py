import csv
import json
import os
import shutil
import signal
import subprocess
import sys

import pytest
from magicqueens.compare import check, validate
from magicqueens.compare.report.tables import RENDERERS, Table
from support import COMMAND, gone, posix_only, run, run_here, run_json, start, wait_for


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        (
            "solve queens 8 --solver backtracking",
            0,
            {"status": "solved", "solutions": [[1, 5, 8, 6, 3, 7, 2, 4]], "unique": None},
        ),
        ("solve magic 2", 1, {"status": "infeasible", "complete": True, "conflict_minimal": True}),
        (
            "solve queens 40 --with toroidal --time-limit 0.2",
            3,
            {"status": "unknown", "solutions": []},
        ),
        ("count queens 3", 0, {"count": 0, "complete": True}),
        ("count magic 3 --values=-4..4 --without diagonals", 0, {"count": 72}),
        (
            "compare magic --sizes 3..7:2 --solvers siamese",
            0,
            {"verdict": "agree", "first_failing_n": None},
        ),
    ],
)
def test_json_and_exit_statuses(words, status, expected):
    done = run_here(*words.split(), "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, {key: result[key] for key in expected}) == (status, expected)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("solve queens", "give the size"),
        ("solve chess 8", "magic, queens"),
        ("solve queens 8 --format xml", "latex"),
        ("solve queens 8 --time-limit nan", "positive"),
        ("solve queens 8 --workers 0", "workers"),
        ("solve queens 8 --all --unique", "cannot be combined"),
        ("solve queens 8 --sum 3", "--sum is for magic"),
        ("solve queens 8 --given a --given b", "one file"),
        ("count queens 8 --solver formula", "one board only"),
        ("count queens 8 --solver backtracking --journal j", "only cpsat, counter and propagator"),
        ("compare --with knights", "need a puzzle"),
        ("compare queens --reference formula", "cannot be the reference"),
        ("compare queens --report absent/r.html", "cannot write"),
        ("check magic absent.txt", "absent.txt"),
        ("show queens 8 -o board.jpg", ".html, .svg, .png, .gif"),
    ],
)
def test_bad_input_gets_one_message_and_status_2(words, said, tmp_path):
    done = run_here(*words.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert said in done.stderr


def test_a_negative_size_is_not_taken_for_an_option():
    done = run("solve", "queens", -3)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "at least 1, not -3" in done.stderr


@pytest.mark.parametrize("format", ["table", "markdown", "csv", "json", "latex"])
@pytest.mark.parametrize(("puzzle", "boards"), [("magic 3", 8), ("queens 6", 4), ("queens 8", 92)])
def test_what_solve_prints_check_reads(format, puzzle, boards):
    printed = run_here("solve", *puzzle.split(), "--all", "--format", format).stdout
    checked = check(puzzle.split()[0], printed if format != "json" else json.loads(printed))
    assert (checked.verdict, len(checked.boards)) == ("valid", boards)


def test_check_reads_standard_input_and_list_names_everything():
    status, result = run_json("check", "queens", "-", stdin="a1 b2 c3")
    assert (status, result["boards"][0]["violations"][0]) == (
        1,
        {"rule": "diagonals", "message": "a1 attacks b2"},
    )
    listed = json.loads(run_here("list", "--format", "json").stdout)
    assert [len(listed[group]) for group in ("puzzles", "rules", "models")] == [2, 18, 9]
    installed = {solver["name"]: solver["installed"] for solver in listed["solvers"]}
    assert (installed["ortools-cp"], installed["gecode"]) == (True, bool(shutil.which("minizinc")))


def test_users_text_stays_text():
    table = Table(["name"], [["=cmd|<b>\\input{x}_%\x1b[2J"]])
    assert next(csv.DictReader(RENDERERS["csv"](table).splitlines()))["name"].startswith("'=cmd")
    assert r"=cmd\|\<b\>\\input{x}\_%" in RENDERERS["markdown"](table)
    assert r"\textbackslash{}input\{x\}\_\%" in RENDERERS["latex"](table)
    assert "\x1b" not in RENDERERS["table"](table) + repr(
        validate("queens", lambda n: "\x1b]0;\x07", sizes=[4])
    )


def test_help_and_small_jobs_import_nothing_heavy():
    for words, heavy in [
        ("--help", "numpy"),
        ("count queens 8", "ortools"),
        ("count queens 11", "numba"),
    ]:
        command = [sys.executable, "-X", "importtime", *COMMAND[1:], *words.split()]
        done = subprocess.run(command, capture_output=True, text=True)
        assert (done.returncode, f" {heavy}\n" in done.stderr) == (0, False)


@posix_only
def test_ctrl_c_prints_the_finished_rows_and_leaves_no_process(write, tmp_path):
    write(
        "slow.py",
        "import time\ndef f(n):\n    if n == 4: return [2, 4, 1, 3]\n    open('here', 'w')\n    time.sleep(600)",
    )
    with start(
        "validate", "queens", "slow.py:f", "--sizes", "4,5", "--format", "json", "--unconfined"
    ) as process:
        wait_for((tmp_path / "here").exists)
        children = process.children(recursive=True)
        os.killpg(process.pid, signal.SIGINT)
        result = json.loads(process.communicate()[0])
    assert (process.returncode, result["verdict"]) == (130, "inconclusive")
    assert [row["verdict"] for row in result["rows"]] == ["agree"]
    assert children and gone(children)


@posix_only
def test_workers_do_not_outlive_a_killed_run():
    with start(
        "compare", "queens", "--sizes", 18, "--task", "all", "--solvers", "cpsat"
    ) as process:
        children = wait_for(lambda: [c for c in process.children() if c.cpu_times().user > 1])
        process.kill()
    assert wait_for(lambda: gone(children))


def test_a_script_needs_no_main_guard_and_a_notebooks_rules_reach_the_workers(write):
    script = write("script.py", """
        from magicqueens.compare import cross_check
        from magicqueens.models import n_queens, rule
        print("started")
        limit = 3
        low = rule(lambda model, q: model.add(q[0] < limit))
        print(cross_check(n_queens(6, low), task="all", solvers="cpsat-plain", repeats=1).verdict)
    """)  # fmt: skip
    for words, text in [([script], None), (["-"], script.read_text())]:
        done = subprocess.run([sys.executable, *words], input=text, capture_output=True, text=True)
        assert done.stdout.split() == ["started", "agree"], done.stderr
