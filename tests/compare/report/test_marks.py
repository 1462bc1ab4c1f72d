"""Marks on the sheet, in feedback files, and in the formats of other tools."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import pytest
from magicqueens.compare import validate
from magicqueens.models import n_queens
from magicqueens.solvers import solve
from support import run_here

TOTALS = [1, 0, 0, 2, 10, 4, 40, 92, 352, 724]  # OEIS A000170
SUBMISSIONS = {
    "ann.py": f"def f(n):\n    return {TOTALS}[n - 1]",
    "bob.py": f"def f(n):\n    return {TOTALS}[n - 1] - (n == 8)",
    "cy.py": "def f(n):\n    raise KeyError('<b>\\x1b\\uffff]]>' + str({}[n]))",
    "dee.py": "def f(n:",
    "eve.py": f"def f(n):\n    if n > 7: raise ValueError('<b>\\x1b\\uffff too large')\n    return {TOTALS}[n - 1]",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, source in SUBMISSIONS.items():
        (folder / name).write_text(source)
    return validate("queens", f"{folder}:f", task="count")


def test_everyone_is_set_the_same_tests(graded):
    sheet = csv.DictReader(io.StringIO(graded.table("csv")))
    marks = [(int(line["passed"]), int(line["tests"])) for line in sheet]
    assert marks == [(10, 10), (9, 10), (0, 10), (0, 10), (7, 10)]
    assert "9 of 10" in graded.table()


def test_a_fault_beyond_the_common_tests_costs_the_last(write):
    def one(n):
        return solve(n_queens(n), solver="backtracking").solutions[:1] if n < 12 else [0] * n

    report = validate("queens", one, write("ann.py", SUBMISSIONS["ann.py"]))
    sheet = csv.DictReader(io.StringIO(report.table("csv")))
    assert [(line["passed"], line["tests"]) for line in sheet] == [("9", "10"), ("10", "10")]


def test_feedback_stands_alone_and_names_nobody_else(graded, tmp_path):
    graded.save_feedback(tmp_path / "new" / "feedback")
    texts = {file.name: file.read_text("utf-8") for file in (tmp_path / "new/feedback").iterdir()}
    assert sorted(texts) == [f"{name}_f.txt" for name in SUBMISSIONS]
    for name, text in texts.items():
        assert set(re.findall(r"\w+\.py", text)) == {name.removesuffix("_f.txt")}
        assert not re.search("cpsat|CP-SAT|OEIS|\x1b", text)
    assert "it counts 91, but 8 queens have 92 solutions" in texts["bob.py_f.txt"]
    assert "SyntaxError" in texts["dee.py_f.txt"]


def test_feedback_marks_the_fault_on_the_board(write, tmp_path):
    write("mine.py", "def f(n):\n    return list(range(n))")
    run_here(*["validate", "queens", "mine.py", "--sizes", "4", "--feedback", "out"], cwd=tmp_path)
    text = (tmp_path / "out" / "mine.py.txt").read_text()
    assert all(part in text for part in ["disagree", "a1 attacks b2", "[Q]", "n = 4", "Expected"])


def test_junit_has_a_case_for_each_target_and_size(graded):
    root = ElementTree.fromstring(graded.table("junit"))
    tallies = [
        [int(s.get(key)) for key in ("tests", "failures", "errors", "skipped")] for s in root
    ]
    assert tallies == [[10, 0, 0, 0], [10, 1, 0, 0], [10, 8, 0, 2], [10, 0, 10, 0], [10, 0, 0, 3]]
    assert (root.tag, root.get("tests"), root.get("failures")) == ("testsuites", "50", "9")
    (failed,) = root[1].findall("testcase[failure]")
    assert (failed.get("name"), "92 solutions" in failed[0].get("message")) == ("n = 8", True)
    # The attributes that junit-10.xsd allows
    assert set(root.attrib) <= {"name", "time", "tests", "failures", "errors"}
    assert set(failed.attrib) <= {"name", "time", "classname", "group"}


@pytest.mark.parametrize(("name", "status", "score"), [("bob.py", 1, 1), ("dee.py", 3, 0)])
def test_gradescope_gets_results_even_of_code_that_cannot_run(write, name, status, score):
    target = f"{write(name, SUBMISSIONS[name])}:f"
    done = run_here("validate", "queens", target, "--sizes", "7,8", "--format", "gradescope")
    results = json.loads(done.stdout)
    assert (done.returncode, results["score"], results["output_format"]) == (status, score, "text")
    tests = [(test["score"], test["max_score"], test["status"]) for test in results["tests"]]
    assert tests == [(score, 1, "passed" if score else "failed"), (0, 1, "failed")]


def test_formats_of_marks_are_refused_where_they_do_not_fit(write):
    files = [write(name, SUBMISSIONS[name]) for name in ("ann.py", "bob.py")]
    assert "one submission" in run_here("validate", "queens", *files, "--format=gradescope").stderr
    assert "is for validate" in run_here("solve", "queens", 4, "--format=junit").stderr
