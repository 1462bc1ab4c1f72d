"""The comparison at a glance."""

import csv
import os
import re
import subprocess
from importlib.metadata import version

import pytest
from magicqueens.compare import Report
from magicqueens.compare.experiment.results import Counterexample, Row, Verdict
from magicqueens.compare.report.printing import View, printed
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status
from support import COMMAND, posix_only, run

SMALL = ["compare", "queens", "--sizes", "4,5", "--solvers", "cpsat,backtracking", "--repeats", "1"]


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


def test_the_default_comparison_fits_a_screen_and_says_what_it_found():
    done = run("compare", "--repeats", 1)
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[-1][:14]) == (0, "verdict: agree")
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 100
    assert "\x1b" not in done.stdout
    words = [" ".join(line.split()) for line in lines]
    assert "solutions 1 0 0 2 10 4 40 92 352 724" in words
    assert "published (A002562) 1 0 0 1 2 1 6 12 46 92" in words
    assert "fundamental (derived) 1 880" in words
    assert done.stdout.count("is fastest at") == 4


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
def test_documents_keep_their_rows_unless_a_summary_is_asked_for(format):
    rows, summary = (run(*SMALL, "--format", format, *more).stdout for more in ([], ["--summary"]))
    assert (rows.count("backtracking"), "published" in rows) == (6, False)
    assert "queens, all solutions" in summary
    assert "published (A000170)" in summary
    assert "formulation is in brackets" in summary


def test_details_have_a_row_for_each_run_and_name_the_model():
    lines = [line.split() for line in run(*SMALL, "--details").stdout.splitlines()]
    rows = [words for words in lines if words[:1] == ["queens"]]
    assert len(rows) == 12
    assert {words[-1] for words in rows if words[3] == "cpsat"} == {"boolean"}
    assert {words[2] for words in rows if "derived" in words} == {"fundamental"}
    first, *_ = csv.DictReader(run(*SMALL, "--details", "--format", "csv").stdout.splitlines())
    assert (first["model"], first["narrowed"], first["derived"]) == ("boolean", "False", "False")
    assert run(*SMALL, "--details", "--summary").returncode == 2


def test_the_version_is_that_of_the_installed_package():
    assert run("--version").stdout == f"magicqueens {version('magicqueens')}\n"
