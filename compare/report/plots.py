"""A chart as inline SVG that follows the page's light or dark theme."""

import io
import re
from collections.abc import Callable
from functools import partial
from textwrap import fill
from typing import Any

from markupsafe import Markup
from matplotlib.figure import Figure

from ..experiment.results import Comparison
from ..show.pictures import drawing
from .charts import Legend, draw_statistic, draw_times, effort_in, has_times, legend_of, looks_of
from .sections import Section

TEXT = "#010203"  # replaced by currentColor
WIDTH, CHART_HEIGHT, LEGEND_LINE = 4.6, 3.1, 0.24  # inches
FONT_SIZE = 11.5  # points, which are about as many pixels on a phone
SHORT_LABEL, LEGEND_WIDTH = 16, 40  # characters; a legend of short labels has two columns
CAPTIONS = {
    "time": "Time against size, on a log scale. Lower is faster. "
    "A bar spans the fastest and the slowest repeat or seed.",
    "cactus": "The time of each solved instance, quickest first. Lower and longer is better.",
    "branches": "Branches, which are the decisions that the search makes.",
    "conflicts": "Conflicts, which are the dead ends that the search meets.",
}


def plotter(report: Comparison, sections: list[Section]) -> Callable[[Section], dict[str, Markup]]:
    """A function from a section to its plots, by caption. A solver looks the same in them all."""
    looks = looks_of(sections)

    def plots_of(section: Section) -> dict[str, Markup]:
        if not has_times(section):
            return {}
        draws = {"cactus" if section.has_instances else "time": draw_times}
        for name in effort_in(section.rows) if report.is_an_experiment else ():
            draws[name] = partial(draw_statistic, name=name)
        return {
            CAPTIONS[name]: _plot(
                partial(draw, section=section, looks=looks),
                legend_of([section], looks, with_marks=name == "time"),
                salt=f"{section.title} {name}",
            )
            for name, draw in draws.items()
        }

    return plots_of


def _plot(draw: Callable[[Any], None], legend: Legend, salt: str) -> Markup:
    """`salt` keeps the ids of two plots apart."""
    theme: Any = dict.fromkeys(["text.color", "axes.labelcolor", "axes.edgecolor"], TEXT)
    theme |= dict.fromkeys(["xtick.color", "ytick.color", "grid.color"], TEXT)
    theme |= {"svg.hashsalt": salt, "font.size": FONT_SIZE, "legend.handlelength": 3}
    labels = [fill(label, LEGEND_WIDTH) for label in legend.labels]
    columns = 1 if max(map(len, labels)) > SHORT_LABEL else 2
    lines = len("\n".join(labels).splitlines()) / columns
    with drawing(theme):
        figure = Figure(figsize=(WIDTH, CHART_HEIGHT + LEGEND_LINE * lines), layout="constrained")
        draw(figure.subplots())
        place = {"loc": "outside lower center", "ncols": columns, "frameon": False}
        figure.legend(legend.handles, labels, columnspacing=1, **place)
        figure.savefig(file := io.StringIO(), format="svg", transparent=True)
    svg = file.getvalue()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", re.sub(r"<style.*?</style>", "", svg, flags=re.DOTALL))
    return Markup(svg.replace(TEXT, "currentColor"))
