"""A comparison as it is printed, in each format."""

import csv
import os
import re
import subprocess
from importlib.metadata import version

import pytest
from magicqueens.compare import Report
from magicqueens.compare.experiment.results import Counterexample, Row, Verdict
from magicqueens.compare.report.printing import View, printed
from magicqueens.compare.report.tables import RENDERERS, Table
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status
from support import COMMAND, ROOT, posix_only, run_here

SMALL = ["compare", "queens", "--sizes", "4", "--solvers", "cpsat,backtracking", "--repeats", "1"]


def row(solver, n, seconds, verdict=Verdict.AGREE, **fields):
    came_back = {"status": Status.COMPLETE, "count": 10 * n, "solve_seconds": seconds}
    came_back |= {
        key: fields.pop(key) for key in ("status", "count", "narrowed", "derived") if key in fields
    }
    usual = {"task": Task.ALL, "published_count": 10 * n, "outcome": Outcome(**came_back)}
    return Row(puzzle="queens", n=n, solver=solver, label=solver, verdict=verdict, **usual | fields)


def wrong(solver, n, seconds, **fields):
    example = Counterexample("count", "it is off by one")
    return row(solver, n, seconds, Verdict.DISAGREE, counterexample=example, count=7, **fields)


def stopped(solver, n, count):
    return row(
        solver, n, 0.001, Verdict.INCONCLUSIVE, count=count, status=Status.TIME_LIMIT, note="late"
    )


def lines_of(rows):
    """The cells of each line, by its label."""
    lines = [re.split(r"  +", line) for line in Report(rows).table().splitlines()]
    return {label: cells for label, *cells in lines}


def words_of(rows):
    return " ".join(Report(rows).table().split())


def test_the_fastest_is_marked_and_the_lesson_says_where_that_changes():
    rows = [
        row("hare", 4, 0.001),
        row("tortoise", 4, 0.02),
        row("hare", 5, 0.9),
        row("tortoise", 5, 0.3),
    ]
    lines = lines_of(rows)
    assert (lines["hare"], lines["tortoise"]) == (["*1.0", "900"], ["20", "*300"])
    assert "hare is fastest at 4; tortoise at 5. At 5, tortoise is 3× as fast as hare." in words_of(
        rows
    )


def test_the_only_solver_to_finish_wins_and_one_that_ran_alone_does_not():
    rows = [
        row("hare", 4, 0.001),
        row("tortoise", 4, 0.02),
        stopped("hare", 5, 0),
        row("tortoise", 5, 0.3),
    ]
    rows.append(row("tortoise", 6, 0.5, Verdict.INCONCLUSIVE))
    assert lines_of(rows)["tortoise"] == ["20", "*300", "?500"]
    assert lines_of(rows)["solutions"] == ["40", "50", "?60"]
    assert "tortoise at 5. At 5, no other solver has a confirmed answer." in words_of(rows)


def test_solvers_that_fail_alike_share_their_counterexample():
    text = words_of([wrong("one", 4, 0.1), wrong("two", 4, 0.1), wrong("three", 5, 0.1)])
    assert "one and two are wrong at n = 4" in text
    assert "three is wrong at n = 5" in text


def test_a_wrong_or_stopped_run_stands_out_and_never_wins():
    rows = [
        wrong("cheat", 4, 1e-4),
        stopped("quitter", 4, 3),
        row("slow", 4, 0.2),
        row("fair", 4, 0.1),
    ]
    rows += [stopped("quitter", 5, 12), stopped("slow", 5, 31)]
    lines = lines_of(rows)
    assert (lines["cheat"], lines["quitter"], lines["fair"]) == (
        ["WRONG"],
        ["STOPPED"] * 2,
        ["*100"],
    )
    assert (lines["solutions"], lines["published"]) == (["40", "at least 31"], ["40", "50"])
    assert lines["verdict"] == ["DISAGREE", "UNSURE"]
    assert "cheat is wrong at n = 4: it is off by one" in lines


def test_a_fault_in_a_derived_row_shows_in_its_listings_cell():
    rows = [
        row("fair", 4, 0.2),
        row("sloppy", 4, 0.1),
        wrong("sloppy", 4, 0.1, task="fundamental", derived=True),
    ]
    assert (lines_of(rows)["sloppy"], lines_of(rows)["verdict"]) == (["WRONG"], ["DISAGREE"])


def test_many_sizes_are_cut_into_blocks_that_fit():
    text = Report([row(solver, n, 1.5) for n in range(1, 41) for solver in "ab"]).table()
    assert max(map(len, text.splitlines())) <= 100
    sizes = [
        word for line in text.splitlines() if line.startswith("n ") for word in line.split()[1:]
    ]
    assert sizes == [str(n) for n in range(1, 41)]


def test_colour_adds_nothing_but_colour():
    report = Report([wrong("cheat", 4, 0.1), row("fair", 4, 0.1), row("slow", 4, 0.2)])
    coloured = printed(report, View(colour=True)).main
    assert "\x1b[1;31mWRONG" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == report.table()


@posix_only
@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_a_terminal_gets_colour_unless_it_asks_for_none(environment, coloured):
    import pty

    screen, terminal = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    options = {"stdout": terminal, "stderr": subprocess.DEVNULL, "check": True}
    subprocess.run([*COMMAND, *SMALL], env=plain | {"TERM": "xterm"} | environment, **options)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (b"agree" in shown, b"\x1b[" in shown) == (True, coloured)


@pytest.mark.parametrize("format", ["markdown", "latex"])
def test_a_document_has_the_tables_of_the_terminal(format):
    report = Report([row("hare", 4, 0.1, published="OEIS A000170", model="dual")])
    assert report.table(format) == report.table(format, summary=True)
    for said in ("queens, all solutions", "published (OEIS A000170)", "formulation is in brackets"):
        assert said in report.table(format)
        assert said not in report.table(format, details=True)


def test_the_legend_explains_marks_and_not_text_that_looks_like_them():
    rows = [row("a*b-c", 4, 0.1, model="~?")]
    assert "\na solver's formulation is in brackets\n" in Report(rows).table()
    rows += [row("other", 4, 0.2, narrowed=True), row("picky", 4, None, Verdict.DECLINED)]
    assert "* fastest; ~ found by a narrowed search; - declined; a solver's" in words_of(rows)


def test_details_have_a_row_for_each_run_and_name_the_model():
    lines = [line.split() for line in run_here(*SMALL, "--details").stdout.splitlines()]
    rows = [words for words in lines if words[:1] == ["queens"]]
    assert len(rows) == 6
    assert {words[-1] for words in rows if words[3] == "cpsat"} == {"boolean"}
    assert {words[2] for words in rows if "derived" in words} == {"fundamental"}
    assert run_here(*SMALL, "--details", "--summary").returncode == 2


def test_the_columns_of_csv_are_those_of_the_manual_whatever_the_options():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    plain = Report([row("hare", 4, 0.1, model="boolean", narrowed=False)])
    varied = Report([row("hare", 4, 0.1, trials=3)], varied=("seed",), shows_stats=True)
    tables = [plain.table("csv"), plain.table("csv", details=True), varied.table("csv")]
    tables.append(Report(plain.rows, targets=["hare", "absent"]).table("csv"))
    tables.append(run_here("count", "queens", 4, "--format", "csv").stdout)
    for table in tables:
        names = table.splitlines()[0].split(",")
        assert f"| {', '.join(f'`{name}`' for name in names)} |" in manual
    (first,) = csv.DictReader(tables[0].splitlines())
    assert (first["model"], first["narrowed"], first["derived"]) == ("boolean", "False", "False")


@pytest.mark.parametrize(
    ("format", "text", "written"),
    [
        ("csv", "\t=1+1", "'=1+1"),
        ("csv", "@sum(a1)", "'@sum(a1)"),
        ("csv", "-2+3\r\x1b", r"'-2+3\r\x1b"),
        ("markdown", "[a](b)|*c*", r"\[a\](b)\|\*c\*"),
        ("latex", "[1]|a_b&", r"{[}1]\textbar{}a\_b\&"),
        ("latex", "*2×", r"{*}2\texttimes{}"),
    ],
)
def test_a_cell_is_never_read_as_markup_or_as_a_formula(format, text, written):
    assert written in RENDERERS[format](Table(["name"], [[text]]))


def test_the_version_is_that_of_the_installed_package():
    assert run_here("--version").stdout == f"magicqueens {version('magicqueens')}\n"
