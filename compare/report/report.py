"""The results as Python users get them: the same data, able to print and to draw itself."""

from os import PathLike
from typing import TYPE_CHECKING

from ..experiment.results import Check, Comparison
from .files import PLOT_FORMATS, checked_folder, checked_path
from .printing import View, printed

if TYPE_CHECKING:
    from pandas import DataFrame


class Report(Comparison):
    def table(self, format: str = "table", *, details: bool = False, summary: bool = False) -> str:
        """As the command prints it. `format` is table, markdown, csv, json or latex.

        For a validation it may also be junit or gradescope.
        `details` asks for a row for each run, and `summary` for a table for each puzzle and task.
        """
        return printed(self, View(format.lower(), details, summary, bool(self.targets))).main

    def save(self, path: str | PathLike[str]) -> None:
        """Write the report as one HTML file."""
        from .page import save_report

        save_report(self, checked_path(path, [".html"]))

    def save_feedback(self, folder: str | PathLike[str]) -> None:
        """Write a text file for each target of a validation, to hand back to its author."""
        from .feedback import save_feedback

        save_feedback(self, checked_folder(folder))

    def plot(self, path: str | PathLike[str]) -> None:
        """Write the times as .png, .svg or .pdf: against n, or as a cactus plot of instances."""
        from .chart import save_figure

        save_figure(self, checked_path(path, PLOT_FORMATS))

    def to_dataframe(self) -> "DataFrame":
        """A row for each run. Each parameter and each statistic has a column of its own."""
        from pandas import DataFrame

        from .runs import record

        return DataFrame(list(map(record, self.rows)))

    def __repr__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        from .page import report_fragment

        return report_fragment(self)


class Checked(Check):
    def __repr__(self) -> str:
        return printed(self, View()).main

    def _repr_html_(self) -> str:
        from .templating import render

        return render("checked.html", checked=self)
