"""The figure of --plot. It is sized for a paper: one chart fits a column, and several a page."""

import io
import math
import warnings
from pathlib import Path
from textwrap import fill
from typing import Any

from matplotlib.figure import Figure

from ...models.errors import BadInput
from ..experiment.results import Comparison
from ..show.pictures import drawing
from .charts import (
    draw_statistic,
    draw_times,
    effort_in,
    has_stopped_runs,
    has_times,
    legend_of,
    looks_of,
)
from .files import write_whole
from .sections import Section, sections_of

COLUMN_WIDTH, PAGE_WIDTH, CHART_HEIGHT, LEGEND_LINE = 3.5, 7.0, 2.5, 0.17  # inches
CHARACTERS_PER_INCH = 16
KEY_CHARACTERS = 8  # the room that a legend's sample of a line takes
LONGEST_LINE = 100  # characters of a legend, which then fits the width of a page
DPI = 300
# Publishers refuse the Type 3 fonts that Matplotlib would embed.
PAPER: Any = {"font.size": 8, "axes.titlesize": 8, "pdf.fonttype": 42}


def save_figure(report: Comparison, path: Path) -> None:
    """A chart of the times for each puzzle and task. With `stats`, the effort stands beside it."""
    sections = list(filter(has_times, sections_of(report)))
    if not sections:
        raise BadInput(f"{path} is not written, as no run has a time to plot")
    effort = effort_in(report.rows) if report.shows_stats else []
    with drawing(PAPER), warnings.catch_warnings(action="ignore"):
        figure = _figure(sections, effort)
        figure.savefig(file := io.BytesIO(), format=path.suffix[1:].lower(), dpi=DPI)
    write_whole(path, file.getvalue())


def _figure(sections: list[Section], effort: list[str]) -> Figure:
    charts = [(section, name) for section in sections for name in (None, *effort)]
    across = len(effort) + 1 if effort else min(len(sections), 2)
    down, width = math.ceil(len(charts) / across), COLUMN_WIDTH if across == 1 else PAGE_WIDTH
    looks = looks_of(sections)
    legend = legend_of(sections, looks)
    labels = [fill(label, LONGEST_LINE) for label in legend.labels]
    lines = "\n".join(labels).splitlines()
    longest = max(map(len, lines)) + KEY_CHARACTERS
    width = max(width, longest / CHARACTERS_PER_INCH)
    columns = max(1, int(width * CHARACTERS_PER_INCH / longest))
    height = down * CHART_HEIGHT + LEGEND_LINE * math.ceil(len(lines) / columns)

    figure = Figure(figsize=(width, height), layout="constrained")
    for place, (section, name) in enumerate(charts, 1):
        axes = figure.add_subplot(down, across, place)
        if name is None:
            draw_times(axes, section, looks)
            room = int(width / across * CHARACTERS_PER_INCH) - KEY_CHARACTERS
            axes.set_title(fill(section.title, room), pad=22 if has_stopped_runs(section) else 8)
        else:
            draw_statistic(axes, section, looks, name)
    figure.legend(legend.handles, labels, loc="outside lower center", ncols=columns, frameon=False)
    return figure
