"""Draws one section of a comparison on Matplotlib's axes, for a page or for a paper."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle
from typing import Any

from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from ...models.wording import duration
from ...solvers.outcome import Status
from ..experiment.results import Row, Verdict
from .entries import Entry
from .grading import why_untimed
from .sections import Section
from .size_axis import label_sizes

# The three cycles have different lengths, so lines differ with and without colour.
COLOURS = (
    "#2f7fd6", "#d9730d", "#2a9d6a", "#c2569b", "#8b6fd6", "#a08a1f",
    "#17a2b8", "#a5673f", "#7f8794", "#6fa812", "#e0527a",
)  # fmt: skip
MARKERS = [(shape, fill) for fill in ("full", "none") for shape in "os^Dv*P<>"]
DASHES = ("-", (0, (4, 2)), (0, (1, 1.5)), (0, (6, 2, 1, 2)), (0, (9, 3)))
WRONG_MARK: dict[str, Any] = {"marker": "x", "color": "#e5382c", "markersize": 11, "mew": 1.8}
EFFORT = ("branches", "conflicts")
STOPPED_HEIGHT = 1.09  # of the axes, so above them and on no line of the time scale


@dataclass(frozen=True)
class Legend:
    handles: list[Any]
    labels: list[str]


Looks = dict[str, dict[str, Any]]


def looks_of(sections: Iterable[Section]) -> Looks:
    """A label looks the same in every chart."""
    labels = dict.fromkeys(label for section in sections for label in section.labels)
    styles = zip(cycle(COLOURS), cycle(MARKERS), cycle(DASHES))
    return {
        label: {
            "color": colour,
            "marker": shape,
            "fillstyle": fill,
            "linestyle": dashes,
            "markersize": 8 if shape == "*" else 5.5,
        }
        for label, (colour, (shape, fill), dashes) in zip(labels, styles)
    }


def effort_in(rows: list[Row]) -> list[str]:
    """The statistics that are worth a chart."""
    return [name for name in EFFORT if any(name in (row.stats or ()) for row in rows)]


def has_times(section: Section) -> bool:
    return any(map(_was_run, section.entries))


def has_stopped_runs(section: Section) -> bool:
    """A chart of time against n marks them above its axes."""
    runs = filter(_was_run, section.entries)
    return not section.has_instances and any(math.inf in entry.times for entry in runs)


def draw_times(axes: Any, section: Section, looks: Looks) -> None:
    """Against n; or for instances, in a cactus plot."""
    if section.has_instances:
        _draw_cactus(axes, section, looks)
    else:
        _draw_against_n(axes, section, looks)
    axes.set_yscale("log")
    if not any(row.solve_seconds and not row.stopped for row in section.rows):
        axes.set_ylim(1e-3, 1)
    low, high = axes.get_ylim()
    if high < 100 * low:  # so that there are two labelled ticks
        axes.set_ylim(10 ** math.floor(math.log10(low)), 10 ** math.ceil(math.log10(high)))
    axes.set_ylabel("build + solve time")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: duration(seconds)))
    _tidy(axes)


def draw_statistic(axes: Any, section: Section, looks: Looks, name: str) -> None:
    """A run that was stopped has not shown its full effort, and is left out."""
    for label in section.labels:
        entries = [e for e in _entries(section, label) if max(e.times) < math.inf]
        points = [(e.first.n, value) for e in entries if (value := e.statistic(name)) is not None]
        if section.has_instances:
            points = list(enumerate(sorted(value for _, value in points), 1))
        if points:
            axes.plot(*zip(*points), linewidth=1.2, clip_on=False, **looks[label])
    _label_across(axes, section)
    axes.set_yscale("symlog", linthresh=1, linscale=0.3)  # it may be 0
    axes.set_ylim(top=2 * max(axes.get_ylim()[1], 10))
    axes.set_ylim(bottom=max(axes.get_ylim()[0], 0))
    axes.set_ylabel(name)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda number, _: f"{number:,.0f}"))
    _tidy(axes)


def legend_of(sections: list[Section], looks: Looks, with_marks: bool = True) -> Legend:
    """`with_marks` is for charts of time against n, which mark the wrong runs."""
    drawn = [label for label in looks if any(_entries(section, label) for section in sections)]
    handles = [Line2D([], [], **looks[label]) for label in drawn]
    labels = [label + _standing(label, sections) for label in drawn]
    by_size = [section for section in sections if with_marks and not section.has_instances]
    entries = [entry for section in by_size for entry in section.entries if _was_run(entry)]
    if any(entry.verdict == Verdict.DISAGREE for entry in entries):
        handles.append(Line2D([], [], linestyle="", **WRONG_MARK))
        labels.append("a wrong answer, or a crash")
    return Legend(handles, labels)


def _standing(label: str, sections: list[Section]) -> str:
    if any(label in section.wrong for section in sections):
        return " (WRONG)"
    rows = [row for section in sections for row in section.rows if row.label == label]
    return f" ({stop})" if (stop := why_untimed(rows)) else ""


def _was_run(entry: Entry) -> bool:
    has_started = (
        entry.verdict != Verdict.DECLINED and entry.first.stopped_by is not Status.SETUP_FAILED
    )
    return has_started and entry.seconds > 0


def _entries(section: Section, label: str) -> list[Entry]:
    return [entry for entry in section.entries if entry.first.label == label and _was_run(entry)]


def _draw_against_n(axes: Any, section: Section, looks: Looks) -> None:
    """A bar spans the repeats or the seeds. A stopped run has no time, and breaks its line."""
    for place, label in enumerate(section.labels):
        entries, look = _entries(section, label), looks[label]
        times = [entry.seconds if entry.seconds < math.inf else math.nan for entry in entries]
        axes.plot([entry.first.n for entry in entries], times, linewidth=1.2, **look)
        for entry in entries:
            n = entry.first.n
            if entry.spread and entry.seconds < math.inf:
                known = [time for time in (*entry.spread, *entry.times) if time < math.inf]
                ends = min(known), max(known)
                axes.plot([n, n], ends, "_-", color=look["color"], linewidth=0.8, markersize=4)
            where: dict[str, Any] = {"clip_on": False}
            height = entry.seconds
            if math.inf in entry.times:
                where["transform"], height = axes.get_xaxis_transform(), STOPPED_HEIGHT
                hollow = look | {"fillstyle": "none", "markersize": 6 + 2 * (place % 3)}
                axes.plot([n], [height], **where, **hollow)
            if entry.verdict == Verdict.DISAGREE:
                axes.plot([n], [height], **where, **WRONG_MARK)
    if has_stopped_runs(section):
        place = {"transform": axes.transAxes, "clip_on": False}
        axes.text(-0.02, STOPPED_HEIGHT, "stopped", ha="right", va="center", **place)
        axes.plot([0, 1], [STOPPED_HEIGHT] * 2, ":", color="grey", linewidth=0.6, zorder=0, **place)
    _label_across(axes, section)


def _draw_cactus(axes: Any, section: Section, looks: Looks) -> None:
    """The kth point of a line is the time of the kth quickest run that it solved."""
    for label in section.labels:
        rows = [row for row in section.rows if row.label == label and row.is_solved]
        times = sorted(row.seconds for row in rows)
        axes.plot(range(1, len(times) + 1), times, linewidth=1.2, **looks[label])
    _label_across(axes, section)


def _label_across(axes: Any, section: Section) -> None:
    if section.has_instances:
        runs = max(len([r for r in section.rows if r.label == label]) for label in section.labels)
        noun = "instances" if runs == len(section.by_case) else "runs"
        axes.set(xlabel=f"{noun} solved, of {runs}", xlim=(0.5, runs + 0.5))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    else:
        label_sizes(axes, sorted({row.n for row in section.rows}))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda n, _: f"{n:,.0f}"))


def _tidy(axes: Any) -> None:
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.grid(alpha=0.15)
    axes.spines[["top", "right"]].set_visible(False)
