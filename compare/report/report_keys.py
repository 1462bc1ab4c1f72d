"""The report's explanations of its own marks and terms. Only those that occur are given."""

from ...solvers.outcome import Status
from ..experiment.referees import REFEREES, UP_TO_SYMMETRY, Referee
from ..experiment.results import Comparison, Row
from . import cells
from .report_tables import short_source
from .sections import Section
from .tables import Table

MARKS = {
    cells.FASTEST: "marks the fastest confirmed answer in its column.",
    cells.NARROWED: "means that the board came from a search of only part of the puzzle.",
    cells.UNSURE: "means that nothing could confirm the answer.",
    "WRONG": "means that the answer is wrong, or that a program crashed. The evidence is below.",
    "STOPPED": "means that the run hit the time limit or another limit, which proves nothing.",
    cells.FAILURES[Status.CRASHED]: "means that the run ended in an error before it had an answer.",
    cells.FAILURES[Status.SETUP_FAILED]: "means that the program could not be built or started.",
    "UNSURE": "means that some run at that size is inconclusive.",
}


def meaning_of(task: Referee, report: Comparison) -> str:
    if report.up_to_symmetry and task.task in UP_TO_SYMMETRY:
        return "Every board must be valid, and each solution must be there, or an image of it."
    return task.meaning


def of_a_summary(section: Section, table: Table) -> list[str]:
    texts = [str(cell) for row in table.rows for cell in row[1:]]
    key = [f"{mark} {said}" for mark, said in MARKS.items() if any(mark in text for text in texts)]
    if cells.DECLINED in texts:
        key.append("A dash means that the solver does not take that size.")
    names = [*table.headers, *(str(row[0]) for row in table.rows)]
    if any(f"({row.model}" in name for row in section.rows if row.model for name in names):
        key.append("The word in brackets is the formulation, which is how the puzzle was stated.")
    if any(len(entry.runs) > 1 for entry in section.entries):
        key.append("A time is the median over the seeds, followed by their range.")
    if any(row.derived for row in section.rows):
        key.append(
            "The fundamental solutions count turned and mirrored boards as one. They are derived "
            "from each solver's list, and were not searched for again."
        )
    return key + _sources(section.rows)


def of_the_runs(report: Comparison) -> dict[str, str]:
    rows = report.rows
    tasks = dict.fromkeys(REFEREES[row.task] for row in rows)
    key = {f"task {task.task}": meaning_of(task, report) for task in tasks}
    key["time"] = "It is the time to build the model, if there is one, and to solve it."
    if any(row.compiled for row in rows):
        key["build"] = "For a program it is the time to compile it, which does not count."
    if any(row.spread_seconds for row in rows):
        key["±"] = "A short run is repeated. This is half the range of its times."
    if any(row.speed for row in rows):
        key["vs CP-SAT"] = "It is CP-SAT's time divided by this run's, so above 1× is faster."
    key["held against"] = " ".join(
        ["It names what the answer was checked against.", *_sources(rows)]
    )
    return key


def _sources(rows: list[Row]) -> list[str]:
    named = [source for row in rows for source in (row.published, row.reference) if source]
    number = next((short_source(source) for source in named if "OEIS" in source), None)
    if number is None:
        return []
    return [
        f"A number such as {number} names the published counts in the On-Line Encyclopedia of "
        "Integer Sequences (OEIS)."
    ]
