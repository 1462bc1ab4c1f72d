"""A comparison at a glance: a small table for each puzzle and task, and who is fastest where."""

from collections import defaultdict
from dataclasses import dataclass

from ..repeat import listed
from ..results import Comparison, Row, Verdict, worst
from ..tasks import ALL, TASKS, Task, task_named
from .report_tables import ratio, short_source
from .tables import Styled, Table

FASTEST, NARROWED, UNSURE, DECLINED = "*", "~", "?", "-"
MARKS = {
    FASTEST: "fastest",
    NARROWED: "found by a narrowed search",
    UNSURE: "not confirmed",
    DECLINED: "declined",
}
STYLES = {
    Verdict.AGREE: "green",
    Verdict.DISAGREE: "bold red",
    Verdict.INCONCLUSIVE: "bold yellow",
}
AGREEMENT = {Verdict.AGREE: "agree", Verdict.DISAGREE: "DISAGREE", Verdict.INCONCLUSIVE: "UNSURE"}


@dataclass(frozen=True)
class Section:
    """The rows of one puzzle and one task, with those that were derived from them."""

    title: str
    task: Task
    by_size: dict[int, list[Row]]

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.by_size.values() for row in rows]


def sections_of(report: Comparison) -> list[Section]:
    grouped: dict[tuple[str, Task], dict[int, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(report.rows, key=lambda row: row.n):
        grouped[row.puzzle, ALL if row.derived else task_named(row.task)][row.n].append(row)
    puzzles = list(dict.fromkeys(row.puzzle for row in report.rows))
    sections = []
    for puzzle, task in sorted(
        grouped, key=lambda key: (puzzles.index(key[0]), TASKS.index(key[1]))
    ):
        name = f"{puzzle} ({report.changes})" if report.changes else puzzle
        sections.append(Section(f"{name}, {task.title}", task, grouped[puzzle, task]))
    return sections


def summary_table(section: Section) -> Table:
    """Solvers against sizes, below the totals."""
    headers = ["n", *(str(n) for n in section.by_size)]
    columns = list(section.by_size.values())
    lines = _totals(section)
    for solver in _solvers(section):
        models = dict.fromkeys(r.model for r in section.rows if r.solver == solver and r.model)
        label = f"{solver} ({', '.join(models)})" if models else solver
        lines.append([label, *(_result(solver, column) for column in columns)])
    lines.append(["verdict", *map(_agreement, columns)])
    return Table(headers, lines, right=headers[1:], title=f"{section.title} (times in ms)")


def legend(sections: list[Section], tables: list[Table]) -> str:
    """It explains the marks that occur, and no others."""
    cells = [str(cell) for table in tables for row in table.rows for cell in row[1:]]
    parts = [
        f"{mark} {meaning}" for mark, meaning in MARKS.items() if any(mark in c for c in cells)
    ]
    if any(row.model for section in sections for row in section.rows):
        parts.append("a solver's formulation is in brackets")
    return "; ".join(parts)


def lesson(section: Section) -> str | None:
    """Who is fastest at which sizes, and by how much at the largest."""
    rankings = {n: ranking for n, rows in section.by_size.items() if (ranking := _ranking(rows))}
    if not rankings:
        return None
    wins: dict[str, list[int]] = defaultdict(list)
    for n, ranking in rankings.items():
        wins[ranking[0].solver].append(n)
    at = {solver: listed(sizes).replace(",", ", ") for solver, sizes in wins.items()}
    leader, *others = at
    clauses = [f"{leader} is fastest at {at[leader]}", *(f"{s} at {at[s]}" for s in others)]
    return f"{section.title}: {'; '.join(clauses)}. {_lead(rankings[max(rankings)])}."


def _lead(ranking: list[Row]) -> str:
    first, *others = ranking
    if not others:
        return f"At {first.n}, no other solver has a confirmed answer"
    factor = others[0].seconds / first.seconds
    how = "about" if round(factor, 1) == 1 else ratio(factor)
    return f"At {first.n}, {first.solver} is {how} as fast as {others[0].solver}"


def _solvers(section: Section) -> list[str]:
    return list(dict.fromkeys(row.solver for row in section.rows))


def _ranking(rows: list[Row]) -> list[Row]:
    """The right answers at one size, fastest first. A solver that ran alone has won nothing."""
    runs = [row for row in rows if row.verdict != Verdict.DECLINED and not row.derived]
    doubted = {row.solver for row in rows if row.verdict != Verdict.AGREE}
    timed = [row for row in runs if row.solver not in doubted and row.seconds]
    return sorted(timed, key=lambda row: row.seconds) if len(runs) > 1 else []


def _totals(section: Section) -> list[list[str]]:
    """A line for each kind of total, and one for its published figures."""
    lines = []
    for task in dict.fromkeys(task_named(row.task) for row in section.rows):
        columns = [[r for r in rows if r.task == task.name] for rows in section.by_size.values()]
        found = [_best_answer(task, column) for column in columns]
        if task.counted:
            label = task.counted if task is section.task else f"{task.counted} (derived)"
            lines.append([label, *found])
        elif any(row.count == 0 and row.complete for row in section.rows):
            lines.append(["found", *found])
        figures = [next((r.published_count for r in column), None) for column in columns]
        if any(figure is not None for figure in figures):
            source = next((r.published for rows in columns for r in rows if r.published), None)
            label = f"published ({short_source(source)})" if source else "published"
            lines.append([label, *("" if figure is None else f"{figure:,}" for figure in figures)])
    return lines


def _best_answer(task: Task, rows: list[Row]) -> str:
    """An answer that has been confirmed; or else the furthest that an unrefuted run has come."""
    usable = [row for row in rows if row.verdict != Verdict.DISAGREE and row.count is not None]

    def trust(row: Row) -> tuple[bool, bool, int]:
        return row.verdict == Verdict.AGREE, bool(row.complete), row.count or 0

    if not usable:
        return ""
    best = max(usable, key=trust)
    unconfirmed = best.complete and best.verdict != Verdict.AGREE
    return UNSURE + task.found(best) if unconfirmed else task.found(best)


def _result(solver: str, column: list[Row]) -> str:
    own = [row for row in column if row.solver == solver]
    if not own:
        return ""
    run, verdict = own[0], worst(own)
    if run.verdict == Verdict.DECLINED and verdict != Verdict.DISAGREE:
        return DECLINED
    if verdict == Verdict.DISAGREE:
        return Styled("WRONG", STYLES[verdict])
    if run.stopped:
        return Styled("STOPPED", STYLES[verdict])
    time = _milliseconds(run.seconds)
    if run.narrowed:
        time = NARROWED + time
    if verdict == Verdict.INCONCLUSIVE:
        return Styled(UNSURE + time, STYLES[verdict])
    return Styled(FASTEST + time, "bold green") if _ranking(column)[:1] == [run] else time


def _agreement(column: list[Row]) -> str:
    if all(row.verdict == Verdict.DECLINED for row in column):
        return DECLINED
    return Styled(AGREEMENT[worst(column)], STYLES[worst(column)])


def _milliseconds(seconds: float) -> str:
    """Two digits or so, which is all that a timing bears."""
    time = 1000 * seconds
    if round(time, 2) < 1:
        return f"{time:.2f}"
    return f"{time:.1f}" if round(time, 1) < 10 else f"{time:,.0f}"
