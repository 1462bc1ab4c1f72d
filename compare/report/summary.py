"""A comparison at a glance: a small table for each puzzle and task, and who is fastest where."""

from collections import defaultdict

from ...models.wording import listed
from ..experiment.referees import REFEREES, Referee
from ..experiment.results import Row, Verdict, worst
from .cells import DECLINED, MARKS, STYLES, UNSURE, ranking, result
from .entries import Entry
from .report_tables import ratio, short_source
from .sections import Section
from .tables import Styled, Table

FOUND = "found"
AGREEMENT = {Verdict.AGREE: "agree", Verdict.DISAGREE: "DISAGREE", Verdict.INCONCLUSIVE: "UNSURE"}


def summary_table(section: Section) -> Table:
    """Solvers against sizes, below the totals."""
    headers, cases = ["n", *section.by_case], list(section.by_case.values())
    columns = [[row for entry in case.values() for row in entry.rows] for case in cases]
    rankings = [ranking(case.values(), section.wrong) for case in cases]
    has_classes = any(row.classes is not None for row in section.rows)
    lines = _classes(section, columns) if has_classes else _totals(section, columns)
    for label in section.labels:
        times = [result(case.get(label), ranked) for case, ranked in zip(cases, rankings)]
        lines.append([_with_formulation(label, section), *times])
    lines.append(["verdict", *map(agreement, columns)])
    return Table(headers, lines, right=headers[1:], title=f"{section.title} (times in ms)")


def _with_formulation(label: str, section: Section) -> str:
    """A solver that was given no model has chosen its own."""
    own = [row for row in section.rows if row.label == row.solver == label]
    models = dict.fromkeys(row.model for row in own if row.model)
    return f"{label} ({', '.join(models)})" if models else label


def legend(sections: list[Section], tables: list[Table]) -> str:
    """It explains the marks that occur, and no others."""
    cells = [str(cell) for table in tables for row in table.rows for cell in row[1:]]
    parts = [
        f"{mark} {meaning}" for mark, meaning in MARKS.items() if any(mark in c for c in cells)
    ]
    entries = [entry for section in sections for entry in section.entries]
    if any(row.model for entry in entries for row in entry.rows):
        parts.append("a solver's formulation is in brackets")
    if any(len({row.seed for row in entry.rows} - {None}) > 1 for entry in entries):
        parts.append("a time is the median over the seeds, with their range")
    return "; ".join(parts)


def lesson(section: Section) -> str | None:
    """Who is fastest at which sizes, and by how much at the largest."""
    rankings = (ranking(case.values(), section.wrong) for case in section.by_case.values())
    if section.has_instances or not (ranked := list(filter(None, rankings))):
        return None
    wins: dict[str, list[int]] = defaultdict(list)
    for winner, *_ in ranked:
        wins[winner.first.label].append(winner.first.n)
    at = {label: listed(sizes).replace(",", ", ") for label, sizes in wins.items()}
    leader, *others = at
    clauses = [f"{leader} is fastest at {at[leader]}", *(f"{s} at {at[s]}" for s in others)]
    return f"{section.title}: {'; '.join(clauses)}. {_lead(*ranked[-1])}."


def _lead(winner: Entry, *others: Entry) -> str:
    n, label = winner.first.n, winner.first.label
    if not others:
        return f"At {n}, no other solver has a confirmed answer"
    factor = others[0].seconds / winner.seconds
    how = "about" if round(factor, 1) == 1 else ratio(factor)
    return f"At {n}, {label} is {how} as fast as {others[0].first.label}"


def _totals(section: Section, by_size: list[list[Row]]) -> list[list[str]]:
    """A line for each kind of total, and one for its published figures."""
    lines = []
    for task in dict.fromkeys(REFEREES[row.task] for row in section.rows):
        columns = [[row for row in rows if row.task == task.task] for rows in by_size]
        found = [best_answer(task, column) for column in columns]
        if task.counted:
            label = task.counted if task is section.task else f"{task.counted} (derived)"
            lines.append([label, *found])
        elif any(row.count == 0 and row.complete for row in section.rows):
            lines.append([FOUND, *found])
        lines += _published(columns)
    return lines


def _classes(section: Section, by_size: list[list[Row]]) -> list[list[str]]:
    """Up to symmetry, the number of classes is what is shared. Each has boards of its own."""
    columns = [[row for row in rows if row.classes is not None] for rows in by_size]
    agreed = [[row.classes for row in rows if row.verdict == Verdict.AGREE] for rows in columns]
    lines = [["classes", *(f"{each[0]:,}" if each else "" for each in agreed)]]
    lines += _published(columns)
    for label in section.labels:
        entries = [case.get(label) for case in section.by_case.values()]
        found = [section.task.found(entry.first) if entry else "" for entry in entries]
        lines.append([f"boards of {label}", *found])
    return lines


def _published(columns: list[list[Row]]) -> list[list[str]]:
    figures = [next((row.published_count for row in column), None) for column in columns]
    if all(figure is None for figure in figures):
        return []
    source = next((row.published for rows in columns for row in rows if row.published), None)
    label = f"published ({short_source(source)})" if source else "published"
    return [[label, *("" if figure is None else f"{figure:,}" for figure in figures)]]


def best_answer(task: Referee, rows: list[Row]) -> str:
    """An answer that has been confirmed; or else the furthest that an unrefuted run has come."""
    usable = [row for row in rows if row.verdict != Verdict.DISAGREE and row.count is not None]

    def trust(row: Row) -> tuple[bool, bool, int]:
        return row.verdict == Verdict.AGREE, bool(row.complete), row.count or 0

    if not usable:
        return ""
    best = max(usable, key=trust)
    unconfirmed = best.complete and best.verdict != Verdict.AGREE
    return UNSURE + task.found(best) if unconfirmed else task.found(best)


def agreement(rows: list[Row]) -> str:
    if all(row.verdict == Verdict.DECLINED for row in rows):
        return DECLINED
    return Styled(AGREEMENT[worst(rows)], STYLES[worst(rows)])
