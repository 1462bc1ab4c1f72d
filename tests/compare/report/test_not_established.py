"""A verdict says what it does not cover: sizes out of time, a fixed size, and differing tasks."""

import csv

from magicqueens.compare import Report
from magicqueens.compare.experiment.results import Counterexample, Row, Verdict
from magicqueens.compare.report.verdicts import conclusions, headline
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status


def row(name, n, verdict=Verdict.AGREE, task=Task.ONE, status=Status.COMPLETE, **fields):
    outcome = Outcome(status, count=1, solve_seconds=len(name) / 1000)
    return Row(
        puzzle="magic",
        n=n,
        task=task,
        solver=name,
        label=name,
        outcome=outcome,
        verdict=verdict,
        **fields,
    )


def report_of(*rows):
    return Report(list(rows), targets=list(dict.fromkeys(each.solver for each in rows)))


def wrong(n, **fields):
    example = Counterexample("invalid", f"fault {n}", command="again", **fields)
    return row("mine", n, Verdict.DISAGREE, counterexample=example)


SLOW = [
    row("slow", 3),
    *(row("slow", n, Verdict.INCONCLUSIVE, status=Status.TIME_LIMIT) for n in (4, 5)),
]
FIXED = row("constant", 3, takes_n=False)


def test_the_verdict_line_and_the_banner_name_what_was_not_established():
    assert "out of time at n = 4,5" in headline(report_of(*SLOW))
    assert "ran out of time at n = 4,5" in conclusions(report_of(*SLOW))[0].statement
    assert headline(report_of(FIXED)) == "agree (one solution at n = 3; it takes no n)"
    assert "takes no n" in conclusions(report_of(FIXED))[0].statement


def test_the_sheet_and_its_csv_do_too():
    report = report_of(*SLOW, FIXED)
    slow, fixed = csv.DictReader(report.table("csv").splitlines())
    assert (slow["out of time"], slow["takes_n"]) == ("4,5", "True")
    assert (fixed["out of time"], fixed["takes_n"], fixed["agrees at"]) == ("", "False", "3")
    assert "3 (takes no n)" in report.table()
    assert "1 of the right ones took no n" in headline(report)


def test_differing_tasks_are_stated_first_with_the_option_that_sets_one():
    report = report_of(row("a", 3), row("b", 3, task=Task.ALL), row("c", 3, task=Task.ALL))
    for first in (report.table().splitlines()[0], conclusions(report)[0].statement):
        assert "2 on all and 1 on one" in first and "--task all" in first
    assert "different tasks" not in report_of(row("a", 3), row("b", 3)).table()


def test_a_banner_opens_with_the_fault_at_a_telling_size_and_shows_its_output():
    report = report_of(wrong(1), row("mine", 2), wrong(3, output="the cited line"), wrong(4))
    first = conclusions(report)[0]
    assert (first.statement, first.output) == ("mine is wrong at n = 3: fault 3.", "the cited line")
    assert report.first_failing_n == 1
    assert "wrong at n = 1" in conclusions(report_of(wrong(1)))[0].statement


def test_submissions_are_not_ranked():
    text = report_of(row("quick", 3), row("much slower", 3)).table(summary=True)
    assert "fastest" not in text and "*" not in text
