"""A report's tables and sentences, shared by the terminal and the web page."""

from ...models.wording import duration, plural
from ..repeat import listed
from ..results import Comparison, Row, Verdict, first_failing, worst
from .tables import Table


def found(row: Row) -> str:
    if row.task == "model":
        return row.method or ""
    if row.count is None:
        return ""
    if not row.complete:
        return f"at least {row.count:,}" if row.count else "unknown"
    if row.task == "one":
        return "a board" if row.count == 1 else plural(row.count, "board") if row.count else "none"
    return f"{row.count:,}"


def _timed(row: Row) -> str:
    if row.stopped:
        return "stopped"
    if not (row.spread_seconds and row.solve_seconds):
        return duration(row.solve_seconds)
    low, high = row.spread_seconds
    return f"{duration(row.solve_seconds)} ±{(high - low) / (high + low):.0%}"


def _speed(speed: float | None) -> str:
    return "" if speed is None else f"{speed:,.0f}×" if speed >= 10 else f"{speed:.2g}×"


def rows_table(report: Comparison) -> Table:
    headers = ["puzzle", "n", "task", "target" if report.targets else "solver", "found", "verdict"]
    headers += ["reference", "build", "solve", "vs CP-SAT"]
    rows = [
        [
            *(row.puzzle, row.n, row.task, row.solver, found(row), str(row.verdict)),
            ", ".join(dict.fromkeys(filter(None, [row.reference, row.published]))).replace(
                "OEIS ", ""
            ),
            *(duration(row.build_seconds), _timed(row), _speed(row.speed)),
        ]
        for row in report.rows
    ]
    return Table(headers, rows, right=["n", "found", "build", "solve", "vs CP-SAT"])


def data_table(report: Comparison) -> Table:
    """For CSV: numbers as numbers, under the JSON's names."""
    names = ["puzzle", "n", "task", "solver", "reference", "verdict", "count", "complete"]
    names += ["build_seconds", "solve_seconds", "speed"]
    rows = [[*(getattr(row, name) for name in names), problem(row)] for row in report.rows]
    return Table([*names, "message"], rows)


def problem(row: Row) -> str | None:
    return row.counterexample.message if row.counterexample else row.note


def grading_table(report: Comparison) -> Table:
    rows = []
    for target in report.targets:
        own = [row for row in report.rows if row.solver == target]
        failing = first_failing(own)
        trouble = failing or next((row for row in own if row.verdict == worst(own)), None)
        sizes = [
            listed(row.n for row in own if row.verdict == v)
            for v in (Verdict.AGREE, Verdict.DECLINED)
        ]
        said = (
            "nothing was compared"
            if trouble is None
            else problem(trouble)
            if trouble.verdict != Verdict.AGREE
            else ""
        )
        said = " ".join((said or "").split())
        seconds = round(sum(row.solve_seconds or 0 for row in own), 4)
        rows.append(
            [
                target,
                str(worst(own)),
                failing and failing.n,
                *sizes,
                seconds,
                said if len(said) < 100 else said[:97] + "...",
            ]
        )
    headers = [
        "target",
        "verdict",
        "first_failing_n",
        "agrees at",
        "declines",
        "seconds",
        "problem",
    ]
    return Table(headers, rows, right=["first_failing_n", "seconds"])


def headline(report: Comparison) -> str:
    compared = [row for row in report.rows if row.verdict != Verdict.DECLINED]
    alike = sum(row.verdict == report.verdict for row in compared)
    if report.first_failing_n is not None:
        detail = f"{alike} of {plural(len(compared), 'row')}, first at n = {report.first_failing_n}"
    elif report.interrupted:
        detail = f"interrupted after {plural(len(compared), 'row')}"
    else:
        detail = (
            f"{alike} of {plural(len(compared), 'row')}" if compared else "nothing was compared"
        )
    return f"{report.verdict} ({detail})"


def remarks(report: Comparison) -> list[str]:
    """The rows' notes, declined sizes among them, with the sizes of each gathered."""
    sizes: dict[tuple[str, str, str, Verdict], set[int]] = {}
    for row in report.rows:
        if row.note:
            sizes.setdefault((row.solver, row.puzzle, row.note, row.verdict), set()).add(row.n)
    verbs = {Verdict.DECLINED: "declines", Verdict.INCONCLUSIVE: "is inconclusive at"}
    return [
        f"{solver} {verbs.get(verdict, 'at')} {puzzle} {listed(sorted(at))}: {note}"
        for (solver, puzzle, note, verdict), at in sizes.items()
    ]


def smallest_failures(report: Comparison) -> list[Row]:
    """For each solver or target that is wrong, its failing row with the smallest n."""
    names = dict.fromkeys((row.solver, row.puzzle) for row in report.rows)
    rows = (
        first_failing([r for r in report.rows if (r.solver, r.puzzle) == name]) for name in names
    )
    return [row for row in rows if row]
