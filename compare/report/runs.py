"""The long tables of a comparison: a line for each run, each submission, or each change.

The terminal, the CSV and the report page each pick their columns from the same cells.
"""

from typing import Any

from ...models.wording import duration, listed, plural
from ...solvers.job import Task
from ...solvers.outcome import Status
from ..experiment.marks import task_of, tests_of
from ..experiment.parameters import written
from ..experiment.referees import REFEREES
from ..experiment.results import Comparison, Row, Verdict, first_failing, worst
from .tables import Cell, Table

STYLES = {
    Verdict.AGREE: "green",
    Verdict.DISAGREE: "bold red",
    Verdict.INCONCLUSIVE: "bold yellow",
}
STOPS = {
    Status.TIME_LIMIT: "timed out",
    Status.OTHER_LIMIT: "hit a limit",
    Status.CRASHED: "crashed",
    Status.SETUP_FAILED: "not run",
    None: "stopped",
}
SIZE_AND_EFFORT = ("variables", "constraints", "branches", "conflicts", "propagations")
OF_CPSAT = ("deterministic_seconds", "presolved_variables", "presolved_constraints")
STATISTICS = SIZE_AND_EFFORT + OF_CPSAT
NESTED = ("counterexample", "explanation", "parameters", "stats", "baseline", "spread_seconds")
# Scripts may count on the place of a column, so a new one goes at the end.
CSV_COLUMNS = (
    *("puzzle", "n", "task", "solver", "reference", "verdict", "count", "complete"),
    *("build_seconds", "solve_seconds", "speed", "message", "model", "parameters", "seed"),
    *("classes", "instance", "narrowed", "derived", "trials", "successes", *SIZE_AND_EFFORT),
    *("baseline_verdict", "baseline_seconds", "changed", "stopped_by", "takes_n"),
    *("objective", *OF_CPSAT),
)
GRADES = (
    *("target", "verdict", "task", "marks", "first_failing_n", "agrees at", "declines"),
    *("out of time", "seconds", "problem"),
)
CSV_GRADES = (
    *("target", "verdict", "first_failing_n", "agrees at", "declines", "seconds", "problem"),
    *("task", "out of time", "takes_n", "passed", "tests"),
)
TAKES_NO_N = "takes no n"
PROBLEM_WIDTH = 100  # characters in a grading sheet, beside the file's name that it may begin with


# A line for each run


def record(row: Row) -> dict[str, Any]:
    """The keys of its JSON, with the nested ones spread out. A stopped run has no `seconds`."""
    flat = {name: value for name, value in row.to_json().items() if name not in NESTED}
    has_a_time, then = row.solve_seconds is not None and not row.stopped, row.baseline
    flat["task"], flat["verdict"], flat["message"] = str(row.task), str(row.verdict), _problem(row)
    flat["stopped_by"] = row.stopped_by and str(row.stopped_by)
    flat["seconds"] = row.seconds if has_a_time else None
    flat["least_seconds"], flat["most_seconds"] = row.spread_seconds or (None, None)
    flat["parameters"] = " ".join(written(name, value) for name, value in row.parameters.items())
    flat |= row.parameters | dict.fromkeys(STATISTICS) | (row.stats or {})
    flat["baseline_verdict"] = then and str(then.verdict)
    flat["baseline_seconds"] = then and then.seconds
    flat["changed"] = then and " ".join(then.changes)
    return flat


def cells_of(row: Row) -> dict[str, Cell]:
    """Its record, in words."""
    is_derived = row.derived and not row.stopped
    if row.trials and row.verdict != Verdict.DECLINED:
        found = f"solved in {row.successes} of {plural(row.trials, 'trial')}"
        if row.task is Task.COMPLETE:
            found = f"right on {row.successes} of {plural(row.trials, 'instance')}"
    else:
        found = REFEREES[row.task].found(row)
    return record(row) | {
        "target": row.solver,
        "found": found,
        "reference": ", ".join(dict.fromkeys(filter(None, [row.reference, row.published]))),
        "build": None if is_derived else duration(row.build_seconds),
        **dict.fromkeys(["solve", "proof"], timed(row, row.solve_seconds)),
        "vs CP-SAT": ratio(row.speed) if row.speed and not is_derived else None,
        "model": f"{row.model}, narrowed" if row.narrowed else row.model,
    }


def runs_table(report: Comparison, as_data: bool) -> Table:
    if as_data:
        return Table.of(map(record, report.rows), CSV_COLUMNS)
    is_proof = bool(report.rows) and all(row.task == Task.MODEL for row in report.rows)
    times = ["build", "proof" if is_proof else "solve", "vs CP-SAT"]
    headers = ["puzzle", "n", "task", "target" if report.targets else "solver", "found", "verdict"]
    headers += ["reference", *times]
    if any(row.model for row in report.rows):
        headers.append("model")
    headers += [name for name in report.varied if name != "model"]
    if report.up_to_symmetry:
        headers.append("classes")
    if report.shows_stats:
        headers += SIZE_AND_EFFORT
    if report.baseline_name:
        headers.append("changed")
    right = ["n", "found", *times, "seed", *STATISTICS]
    return Table.of(map(cells_of, report.rows), headers, right=right)


def timed(row: Row, seconds: float | None) -> str:
    """A time with the spread of the repeats, or why the row has no time of its own."""
    if row.stopped:
        return STOPS[row.stopped_by]
    if row.derived:
        return "derived"
    if row.spread_seconds:
        low, high = row.spread_seconds
        return f"{duration(seconds)} ±{(high - low) / (high + low):.0%}"
    return duration(seconds)


def ratio(factor: float) -> str:
    return f"{factor:,.0f}×" if round(factor, 1) >= 10 else f"{factor:.2g}×"


def sizes_with(rows: list[Row], verdict: Verdict) -> str:
    """A size with several instances is right only if each of them is."""
    sizes = {row.n for row in rows if row.verdict == verdict}
    if verdict == Verdict.AGREE:
        sizes -= {row.n for row in rows if row.verdict not in (verdict, Verdict.DECLINED)}
    return listed(sorted(sizes))


def sizes_out_of_time(rows: list[Row]) -> list[int]:
    """Those at which that left the answer open."""
    settled = (Verdict.AGREE, Verdict.DISAGREE)
    late = (r.n for r in rows if r.stopped_by is Status.TIME_LIMIT and r.verdict not in settled)
    return sorted(set(late))


def _problem(row: Row) -> str | None:
    return row.counterexample.message if row.counterexample else row.note


# A line for each submission


def grading_table(report: Comparison, as_data: bool) -> Table:
    grades = [grade(report, target, as_data) for target in report.targets]
    headers = CSV_GRADES if as_data else GRADES
    return Table.of(grades, headers, right=["marks", "first_failing_n", "seconds"])


def grade(
    report: Comparison, target: str, as_data: bool = False, width: int = PROBLEM_WIDTH
) -> dict[str, Cell]:
    rows = report.rows_of(target)
    failing, problem, room = first_failing(rows), _chief_problem(rows), width + len(target)
    agrees_at, takes_n = sizes_with(rows, Verdict.AGREE), all(row.takes_n for row in rows)
    if agrees_at and not (takes_n or as_data):
        agrees_at += f" ({TAKES_NO_N})"
    seconds = round(sum(row.solve_seconds or 0 for row in rows), 4)
    passed = sum(test.is_passed for test in tests_of(report, target))
    return {
        "target": target,
        "verdict": worst(rows),
        "task": task_of(rows) or "",
        "marks": f"{passed} of {len(report.tests)}",
        "passed": passed,
        "tests": len(report.tests),
        "first_failing_n": failing.n if failing else None,
        "agrees at": agrees_at,
        "out of time": listed(sizes_out_of_time(rows)),
        "takes_n": takes_n,
        "declines": sizes_with(rows, Verdict.DECLINED),
        "seconds": seconds if as_data else why_untimed(rows) or seconds,
        "problem": problem if as_data or len(problem) <= room else problem[:room] + "...",
    }


def why_untimed(rows: list[Row]) -> str | None:
    """A total would flatter a program that has not run to its end."""
    stops = {row.stopped_by for row in rows if row.stopped}
    return next((STOPS[stop] for stop in STOPS if stop in stops), None)


def _chief_problem(rows: list[Row]) -> str:
    verdict = worst(rows)
    deciding = first_failing(rows) or next((row for row in rows if row.verdict == verdict), None)
    if deciding is None:
        return "nothing was compared" if rows else "the run was interrupted before it had an answer"
    return "" if verdict == Verdict.AGREE else " ".join((_problem(deciding) or "").split())


# A line for each change since the baseline


def baseline_table(report: Comparison) -> Table | None:
    lines = [
        [
            f"{row.label}, seed {row.seed}" if "seed" in report.varied else row.label,
            row.instance or f"{row.puzzle} {row.n}",
            row.task,
            "; ".join(changes),
        ]
        for row in report.rows
        if (changes := _changes(row))
    ]
    headers, title = ["solver", "puzzle", "task", "change"], f"changes since {report.baseline_name}"
    return Table(headers, lines, title=title, keys=3) if lines else None


def _changes(row: Row) -> list[str]:
    if (then := row.baseline) is None:
        return []
    said = []
    if "verdict" in then.changes:
        now = row.verdict.upper() if row.verdict == Verdict.DISAGREE else row.verdict
        said.append(f"verdict {then.verdict}, now {now}")
    if "count" in then.changes:
        said.append(f"count {then.count}, now {row.count}")
    for pace in ("slower", "faster"):
        if pace in then.changes and then.seconds and row.seconds:
            factor = ratio(max(then.seconds / row.seconds, row.seconds / then.seconds))
            said.append(f"{duration(then.seconds)}, now {duration(row.seconds)} ({factor} {pace})")
    return said


def baseline_tally(report: Comparison) -> list[str]:
    if report.baseline_name is None:
        return []
    matched = [row.baseline for row in report.rows if row.baseline]
    if not matched:
        return [f"No row of this run is in {report.baseline_name}, so nothing is set against it."]
    verdicts = [each for each in matched if {"verdict", "count"} & set(each.changes)]
    times = [each for each in matched if {"slower", "faster"} & set(each.changes)]
    return [
        f"{report.baseline_name} has {len(matched):,} of {plural(len(report.rows), 'row')}. "
        f"The verdict or count has changed in {len(verdicts):,}, and the time in {len(times):,}."
    ]
