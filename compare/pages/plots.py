"""Time against n, as inline SVG that follows the page's light or dark theme."""

import io
import re
from itertools import cycle
from typing import Any

import matplotlib
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from ...models.wording import duration
from ..results import Row, Verdict
from .pictures import PLAIN_TEXT

TEXT = "#010203"  # replaced by currentColor
COLOURS = ("#2f7fd6", "#d9730d", "#2a9d6a", "#c2569b", "#8b6fd6", "#a08a1f", "#cf4a44")
MARKERS = "osD^vP*ph"


def plottable(rows: list[Row]) -> list[Row]:
    run = [row for row in rows if row.verdict != Verdict.DECLINED and not row.derived]
    return [row for row in run if row.stopped or row.solve_seconds]


def timing_plot(rows: list[Row], names: list[str], key: str) -> str:
    """`names` gives each solver the same look in every plot; `key` keeps the SVG's ids apart."""
    theme: Any = dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], TEXT)
    theme |= {"xtick.color": TEXT, "ytick.color": TEXT, "grid.color": TEXT, "svg.hashsalt": key}
    with matplotlib.rc_context(PLAIN_TEXT | theme):
        present = [name for name in names if any(row.solver == name for row in rows)]
        any_stopped = any(row.stopped for row in rows)
        figure = Figure(figsize=(5, 3.3 + 0.22 * len(present)), layout="constrained")
        if any_stopped:  # in a strip of their own, because they have no place on the time axis
            strip, axes = figure.subplots(2, sharex=True, height_ratios=[1, 7])
            strip.set(yticks=[0], yticklabels=["stopped"], ylim=(-1, 1))
        else:
            strip = axes = figure.subplots()
        handles = []
        looks = dict(zip(names, zip(cycle(COLOURS), cycle(MARKERS))))
        for place, name in enumerate(present):
            look: dict[str, Any] = {"color": looks[name][0], "marker": looks[name][1]}
            timed = [row for row in rows if row.solver == name and not row.stopped]
            times = [row.seconds for row in timed]
            axes.plot([row.n for row in timed], times, markersize=5, linewidth=1.2, **look)
            for row in timed:
                if row.spread_seconds:
                    axes.plot(
                        [row.n] * 2, row.spread_seconds, "_-", color=look["color"], linewidth=1
                    )
            if stopped := [row.n for row in rows if row.solver == name and row.stopped]:
                level = [1.2 * (place + 0.5) / len(present) - 0.6] * len(stopped)
                strip.plot(stopped, level, linestyle="", fillstyle="none", **look)
            handles.append(Line2D([], [], **look))
        _label_axes(axes, rows)
        labels = [name if len(name) < 48 else f"…{name[-46:]}" for name in present]
        columns = 1 if max(map(len, labels)) > 20 else 2
        figure.legend(handles, labels, loc="outside lower center", ncols=columns, frameon=False)
        figure.savefig(file := io.StringIO(), format="svg", transparent=True)
    svg = file.getvalue()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", re.sub(r"<style.*?</style>", "", svg, flags=re.DOTALL))
    return svg.replace(TEXT, "currentColor")


def _label_axes(axes: Any, rows: list[Row]) -> None:
    sizes = [row.n for row in rows]
    if all(row.stopped for row in rows):
        axes.set_ylim(1e-3, 1)
    axes.set(yscale="log", xlabel="n", ylabel="build + solve time")
    axes.yaxis.set_major_formatter(FuncFormatter(lambda seconds, _: duration(seconds)))
    low, high = axes.get_ylim()
    if high < 10 * low:  # so that there are two labelled ticks
        axes.set_ylim(low / 4, high * 4)
    axes.yaxis.set_minor_formatter(NullFormatter())
    if max(sizes) > 30 * min(sizes):
        axes.set_xscale("log")
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda n, _: f"{n:,.0f}"))
    axes.grid(alpha=0.15)
    axes.spines[["top", "right"]].set_visible(False)
