"""The chart of a contest's times or effort: in the report page, or in the figure of --plot."""

import io
import math
import re
import warnings
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from ...models.errors import BadInput
from ...models.wording import duration
from ...solvers.outcome import Status
from ..experiment.results import Comparison, Verdict
from .canvas import drawing
from .contests import Contest, Timing, contests_of
from .files import write_whole
from .runs import why_untimed

TIME, EFFORT = "time", ("branches", "conflicts")  # what a chart may measure
CAPTIONS = {
    TIME: "Time against size, on a log scale. Lower is faster. "
    "A bar spans the fastest and the slowest repeat or seed.",
    "branches": "Branches, which are the decisions that the search makes.",
    "conflicts": "Conflicts, which are the dead ends that the search meets.",
}
CACTUS = "The time of each solved instance, quickest first. Lower and longer is better."

# The three cycles have different lengths, so lines differ with and without colour.
COLOURS = (
    "#2f7fd6", "#d9730d", "#2a9d6a", "#c2569b", "#8b6fd6", "#a08a1f",
    "#17a2b8", "#a5673f", "#7f8794", "#6fa812", "#e0527a",
)  # fmt: skip
MARKERS = [(shape, filling) for filling in ("full", "none") for shape in "os^Dv*P<>"]
DASHES = ("-", (0, (4, 2)), (0, (1, 1.5)), (0, (6, 2, 1, 2)), (0, (9, 3)))
WRONG_MARK: dict[str, Any] = {"marker": "x", "color": "#e5382c", "markersize": 11, "mew": 1.8}
STOPPED_HEIGHT = 1.09  # of the axes, so above them and on no line of the time scale
AXIS_DIGITS = 34  # that fit along the axis of sizes, with a space after each number
PADDING = 0.05  # of that axis, at each end

# In the page. A point is about a pixel on a phone.
INK = "#010203"  # stands for the colour of the page's text
INKED = ("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color")
SCREEN = dict.fromkeys([*INKED, "grid.color"], INK) | {"font.size": 11.5, "legend.handlelength": 3}
SCREEN_WIDTH, SCREEN_HEIGHT, SCREEN_LINE = 4.6, 3.1, 0.24  # inches; the last is of a legend
SHORT_LABEL, SCREEN_LABEL = 16, 40  # characters; a legend of short labels has two columns

# In a paper, whose publisher refuses the Type 3 fonts that Matplotlib would embed.
PAPER = {"font.size": 8, "axes.titlesize": 8, "pdf.fonttype": 42, "savefig.dpi": 300}
COLUMN_WIDTH, PAPER_WIDTH, PAPER_HEIGHT, PAPER_LINE = 3.5, 7.0, 2.5, 0.17  # inches
CHARACTERS_PER_INCH = 16
SAMPLE_CHARACTERS = 8  # the room that a legend's sample of a line takes
PAPER_LABEL = 100  # characters, with which a legend fits the width of a page

BELOW: dict[str, Any] = {"loc": "outside lower center", "frameon": False}
Looks = dict[str, dict[str, Any]]  # Matplotlib's properties of each label's line


def inline_charts(contest: Contest, contests: list[Contest]) -> dict[str, Markup]:
    """By caption. A label looks the same in the charts of all the `contests`."""
    if not _timed(contest):
        return {}
    captions = CAPTIONS | {TIME: CACTUS} if contest.has_instances else CAPTIONS
    effort = contest.statistics(EFFORT) if contest.report.is_an_experiment else []
    looks = looks_of(contests)
    return {captions[measure]: _inline(contest, measure, looks) for measure in [TIME, *effort]}


def _inline(contest: Contest, measure: str, looks: Looks) -> Markup:
    """SVG that follows the page's light or dark theme."""
    samples, labels = _legend([contest], looks, SCREEN_LABEL, with_marks=measure == TIME)
    columns = 1 if max(map(len, labels)) > SHORT_LABEL else 2
    height = SCREEN_HEIGHT + SCREEN_LINE * len("\n".join(labels).splitlines()) / columns
    settings = SCREEN | {"svg.hashsalt": f"{contest.title} {measure}"}  # to keep their ids apart
    with drawing(settings), warnings.catch_warnings(action="ignore"):  # of missing glyphs
        figure = Figure(figsize=(SCREEN_WIDTH, height), layout="constrained")
        _draw(figure.subplots(), contest, measure, looks)
        figure.legend(samples, labels, ncols=columns, columnspacing=1, **BELOW)
        figure.savefig(file := io.StringIO(), format="svg", transparent=True)
    # Its prologue has no place in a page, and its style sheet and ids would apply to all of that.
    unwanted = r'\A.*?(?=<svg)|<metadata>.*?</metadata>|<style.*?</style>|(?<=<g) id="[^"]*"'
    svg = re.sub(unwanted, "", file.getvalue(), flags=re.DOTALL)
    return Markup(svg.replace(INK, "currentColor"))


def save_figure(report: Comparison, path: Path) -> None:
    """The times of each contest, and with `stats` the effort beside them.

    One chart fits a paper's column, and several its page.
    """
    if not (contests := list(filter(_timed, contests_of(report)))):
        raise BadInput(f"{path} is not written, as no run has a time to plot")
    reported = {name for contest in contests for name in contest.statistics(EFFORT)}
    measures = [TIME, *(name for name in EFFORT if report.shows_stats and name in reported)]
    charts = [(contest, measure) for contest in contests for measure in measures]
    across = len(measures) if measures[1:] else min(len(contests), 2)
    down, looks = math.ceil(len(charts) / across), looks_of(contests)

    samples, labels = _legend(contests, looks, PAPER_LABEL)
    lines = "\n".join(labels).splitlines()
    longest = max(map(len, lines)) + SAMPLE_CHARACTERS
    width = max(COLUMN_WIDTH if across == 1 else PAPER_WIDTH, longest / CHARACTERS_PER_INCH)
    columns = max(1, int(width * CHARACTERS_PER_INCH / longest))
    height = down * PAPER_HEIGHT + PAPER_LINE * math.ceil(len(lines) / columns)
    title_width = int(width / across * CHARACTERS_PER_INCH) - SAMPLE_CHARACTERS

    with drawing(PAPER), warnings.catch_warnings(action="ignore"):
        figure = Figure(figsize=(width, height), layout="constrained")
        for place, (contest, measure) in enumerate(charts, 1):
            _draw(axes := figure.add_subplot(down, across, place), contest, measure, looks)
            if measure == TIME:
                gap = 22 if _has_stopped_runs(contest) else 8
                axes.set_title(fill(contest.title, title_width), pad=gap)
        figure.legend(samples, labels, ncols=columns, **BELOW)
        figure.savefig(file := io.BytesIO(), format=path.suffix[1:].lower())
    write_whole(path, file.getvalue())


# Lines and their legend


def looks_of(contests: list[Contest]) -> Looks:
    labels = dict.fromkeys(label for contest in contests for label in contest.labels)
    styles = zip(cycle(COLOURS), cycle(MARKERS), cycle(DASHES))
    return {
        label: {
            "color": colour,
            "marker": shape,
            "fillstyle": filling,
            "linestyle": dashes,
            "markersize": 8 if shape == "*" else 5.5,
        }
        for label, (colour, (shape, filling), dashes) in zip(labels, styles)
    }


def _legend(
    contests: list[Contest], looks: Looks, width: int, with_marks: bool = True
) -> tuple[list[Line2D], list[str]]:
    """Samples and their labels. `with_marks` is for charts of time, which mark the wrong runs."""
    drawn = [label for label in looks if any(_timed(contest, label) for contest in contests)]
    samples = [Line2D([], [], **looks[label]) for label in drawn]
    labels = [fill(label + _standing(label, contests), width) for label in drawn]
    by_size = [contest for contest in contests if with_marks and not contest.has_instances]
    if any(each.verdict == Verdict.DISAGREE for contest in by_size for each in _timed(contest)):
        samples.append(Line2D([], [], linestyle="", **WRONG_MARK))
        labels.append("a wrong answer, or a crash")
    return samples, labels


def _standing(label: str, contests: list[Contest]) -> str:
    if any(label in contest.wrong for contest in contests):
        return " (WRONG)"
    rows = [row for contest in contests for row in contest.rows if row.label == label]
    return f" ({stop})" if (stop := why_untimed(rows)) else ""


def _timed(contest: Contest, label: str | None = None) -> list[Timing]:
    """Those that were run, of one label or of all."""
    return [
        timing
        for timing in contest.timings
        if label in (None, timing.label)
        and timing.verdict != Verdict.DECLINED
        and timing.rows[0].stopped_by is not Status.SETUP_FAILED
        and timing.seconds > 0
    ]


def _has_stopped_runs(contest: Contest) -> bool:
    """A chart of time against n marks them above its axes."""
    return not contest.has_instances and any(math.inf in each.times for each in _timed(contest))


# One chart


def _draw(axes: Any, contest: Contest, measure: str, looks: Looks) -> None:
    """Against n; or for instances as a cactus plot, whose kth point is the kth least."""
    if measure == TIME:
        _draw_times(axes, contest, looks)
    else:
        _draw_effort(axes, contest, measure, looks)
    if contest.has_instances:
        runs = max(sum(row.label == label for row in contest.rows) for label in contest.labels)
        noun = "instances" if runs == len(contest.heats) else "runs"
        axes.set(xlabel=f"{noun} solved, of {runs}", xlim=(0.5, runs + 0.5))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        label_sizes(axes, sorted({row.n for row in contest.rows}))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.15)
    axes.spines[["top", "right"]].set_visible(False)


def _draw_times(axes: Any, contest: Contest, looks: Looks) -> None:
    for place, label in enumerate(contest.labels):
        if contest.has_instances:
            times = [row.seconds for row in contest.rows if row.label == label and row.is_solved]
            axes.plot(range(1, len(times) + 1), sorted(times), linewidth=1.2, **looks[label])
        else:
            _draw_line(axes, _timed(contest, label), looks[label], ring_size=6 + 2 * (place % 3))
    if _has_stopped_runs(contest):
        where = {"transform": axes.transAxes, "clip_on": False}
        axes.text(-0.02, STOPPED_HEIGHT, "stopped", ha="right", va="center", **where)
        axes.plot([0, 1], [STOPPED_HEIGHT] * 2, ":", color="grey", linewidth=0.6, zorder=0, **where)
    axes.set(yscale="log", ylabel="build + solve time")
    if not any(row.solve_seconds and not row.stopped for row in contest.rows):
        axes.set_ylim(1e-3, 1)
    low, high = axes.get_ylim()
    if high < 100 * low:  # so that there are two labelled ticks
        axes.set_ylim(10 ** math.floor(math.log10(low)), 10 ** math.ceil(math.log10(high)))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: duration(seconds)))


def _draw_line(axes: Any, timings: list[Timing], look: dict[str, Any], ring_size: int) -> None:
    """A bar spans the repeats or the seeds. A stopped run has no time, and breaks its line."""
    times = [timing.seconds if timing.seconds < math.inf else math.nan for timing in timings]
    axes.plot([timing.n for timing in timings], times, linewidth=1.2, **look)
    for timing in timings:
        n, height = timing.n, timing.seconds
        if timing.spread and height < math.inf:
            known = [time for time in (*timing.spread, *timing.times) if time < math.inf]
            ends = min(known), max(known)
            axes.plot([n, n], ends, "_-", color=look["color"], linewidth=0.8, markersize=4)
        where: dict[str, Any] = {"clip_on": False}
        if math.inf in timing.times:
            where["transform"], height = axes.get_xaxis_transform(), STOPPED_HEIGHT
            hollow = look | {"fillstyle": "none", "markersize": ring_size}
            axes.plot([n], [height], **where, **hollow)
        if timing.verdict == Verdict.DISAGREE:
            axes.plot([n], [height], **where, **WRONG_MARK)


def _draw_effort(axes: Any, contest: Contest, name: str, looks: Looks) -> None:
    """A run that was stopped has not shown its full effort, and is left out."""
    for label in contest.labels:
        finished = [timing for timing in _timed(contest, label) if math.inf not in timing.times]
        points = [(t.n, value) for t in finished if (value := t.statistic(name)) is not None]
        if contest.has_instances:
            points = list(enumerate(sorted(value for _, value in points), 1))
        if points:
            axes.plot(*zip(*points), linewidth=1.2, clip_on=False, **looks[label])
    low, high = axes.get_ylim()
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)  # it may be 0
    axes.set(ylim=(max(low, 0), 2 * max(high, 10)), ylabel=name)
    axes.yaxis.set_major_formatter("{x:,.0f}")


def label_sizes(axes: Any, sizes: list[int]) -> None:
    """On the plainest scale that has room to label every size, or else as many as any has.

    `sizes` ascend.
    """
    axes.set_xlabel("size n")
    evenly = range(len(sizes))
    labelled = max(_with_room(sizes, sizes), _with_room(sizes, evenly), key=len)
    if _with_room(sizes, sizes) == labelled:
        spare = PADDING * (sizes[-1] - sizes[0]) or 1
        axes.set_xlim(sizes[0] - spare, sizes[-1] + spare)
    elif _with_room(sizes, np.log(sizes).tolist()) == labelled:
        spare = (sizes[-1] / sizes[0]) ** PADDING
        axes.set(xscale="log", xlim=(sizes[0] / spare, sizes[-1] * spare))
    else:
        knots, spare = [sizes[0] - 1, *sizes, sizes[-1] + 1], PADDING * len(sizes)
        places = [-spare, *evenly, evenly[-1] + spare]
        there, back = (lambda n: np.interp(n, knots, places), lambda x: np.interp(x, places, knots))
        axes.set_xscale("function", functions=(there, back))
        axes.set(xlim=(knots[0], knots[-1]), xlabel="size n (not to scale)")
    axes.set_xticks(labelled)
    axes.set_xticks(sizes, minor=True)


def _with_room(sizes: list[int], positions: Sequence[float]) -> list[int]:
    """The sizes whose labels do not run into each other, chosen from the largest down."""
    digits_per_unit = AXIS_DIGITS / (positions[-1] - positions[0] or 1)
    kept, free_up_to = [], math.inf
    for n, position in zip(reversed(sizes), reversed(positions)):
        centre, half = digits_per_unit * position, len(f"{n:,} ") / 2
        if centre + half <= free_up_to:
            kept.append(n)
            free_up_to = centre - half
    return sorted(kept)
