"""The chart, and the figure of --plot."""

from xml.etree import ElementTree

import pytest
from magicqueens.compare import Report
from magicqueens.compare.experiment.results import Row, Verdict
from magicqueens.compare.report.chart import label_sizes, looks_of
from magicqueens.compare.report.contests import contests_of
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status
from matplotlib.figure import Figure
from PIL import Image


def row(label):
    outcome = Outcome(Status.COMPLETE, solve_seconds=0.1, stats={"branches": 5})
    run = {"puzzle": "queens", "n": 8, "task": Task.ONE, "solver": label, "label": label}
    return Row(**run, outcome=outcome, verdict=Verdict.AGREE)


def test_a_figure_is_written_in_each_format_with_users_text_as_text(tmp_path):
    Report([row("cpsat")], shows_stats=True).plot(tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").width == 7 * 300
    report = Report([row(r"_$\wrong{ <b>")])
    report.plot(tmp_path / "a.pdf")
    assert b"/Type3" not in (tmp_path / "a.pdf").read_bytes()
    report.plot(tmp_path / "a.svg")
    assert r"_$\wrong{ <b>" in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


def test_lines_differ_without_colour():
    rows = [row(f"s{number}") for number in range(60)]
    looks = list(looks_of(contests_of(Report(rows))).values())
    assert len({(look["marker"], look["fillstyle"], look["linestyle"]) for look in looks}) == 60
    assert len({look["color"] for look in looks[:11]}) == 11


@pytest.mark.parametrize(
    ("sizes", "scale"),
    [
        ([8], "linear"),
        ([*range(1, 13)], "linear"),
        ([8, 100, 10_000], "log"),
        ([3, 4, 5, 6, 101, 102], "function"),
    ],
)
def test_an_axis_labels_the_sizes_that_were_run(sizes, scale):
    label_sizes(axes := Figure().subplots(), sizes)
    assert (list(axes.get_xticks()), axes.get_xscale()) == (sizes, scale)
