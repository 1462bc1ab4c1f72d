"""The results as Python users get them: the same data, able to print and to draw itself."""

from os import PathLike

from .output.printing import View, printed
from .results import Check, Comparison


class Report(Comparison):
    def table(self, format: str = "table", *, details: bool = False, summary: bool = False) -> str:
        """As the command prints it. `format` is table, markdown, csv, json or latex.

        `details` asks for a row for each run, and `summary` for a table for each puzzle and task.
        """
        return printed(self, View(format.lower(), details, summary)).main

    def save(self, path: str | PathLike[str]) -> None:
        """Write the report as one HTML file."""
        from .pages.report import save_report

        save_report(self, path)

    def __repr__(self) -> str:
        return self.table()

    def _repr_html_(self) -> str:
        from .pages.report import report_fragment

        return report_fragment(self)


class Checked(Check):
    def __repr__(self) -> str:
        return printed(self, View()).main

    def _repr_html_(self) -> str:
        from .pages.report import checked_fragment

        return checked_fragment(self)
