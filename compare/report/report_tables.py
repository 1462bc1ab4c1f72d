"""A comparison's rows as tables and sentences, shared by the terminal and the web page."""

from ...models.wording import duration, in_words, listed, plural
from ...solvers.job import Task
from ...solvers.outcome import Status
from ..experiment.referees import REFEREES
from ..experiment.results import Comparison, Row, Verdict, first_failing
from .records import STATISTICS, record
from .tables import Cell, Table

DERIVED = "The fundamental rows are derived from each solver's listing, and were not run again."
STOPS = {
    Status.TIME_LIMIT: "timed out",
    Status.OTHER_LIMIT: "hit a limit",
    Status.CRASHED: "crashed",
    Status.SETUP_FAILED: "not run",
    None: "stopped",
}
CSV_COLUMNS = (
    "puzzle", "n", "task", "solver", "reference", "verdict", "count", "complete",
    "build_seconds", "solve_seconds", "speed",
)  # fmt: skip
CSV_DETAILS = ("model", "narrowed", "derived")
BASELINE_COLUMNS = ("baseline_verdict", "baseline_seconds", "changed")


def rows_table(report: Comparison) -> Table:
    is_proof = bool(report.rows) and all(row.task == Task.MODEL for row in report.rows)
    timed = ["build", "proof" if is_proof else "solve", "vs CP-SAT"]
    headers = ["puzzle", "n", "task", "target" if report.targets else "solver", "found", "verdict"]
    headers += ["reference", *timed]
    with_models = any(row.model for row in report.rows)
    more = [name for name in _asked_columns(report) if name not in ("model", *BASELINE_COLUMNS[:2])]
    rows = []
    for row in report.rows:
        cells: list[Cell] = [row.puzzle, row.n, row.task, row.solver]
        cells += [found(row), str(row.verdict), witnesses(row)]
        cells += _times(row)
        if with_models:
            cells.append(model_of(row))
        rows.append([*cells, *map(record(row).get, more)])
    if with_models:
        headers.append("model")
    return Table([*headers, *more], rows, right=["n", "found", *timed, "seed", *STATISTICS])


def _asked_columns(report: Comparison) -> list[str]:
    """Those that the options of an experiment add."""
    names = list(report.varied)
    if report.up_to_symmetry:
        names.append("classes")
    if report.shows_stats:
        names += STATISTICS
    return [*names, *BASELINE_COLUMNS] if report.baseline_name else names


def found(row: Row) -> str:
    if row.trials and row.verdict != Verdict.DECLINED:
        return f"solved in {row.successes} of {plural(row.trials, 'trial')}"
    return REFEREES[row.task].found(row)


def witnesses(row: Row) -> str:
    return short_source(", ".join(dict.fromkeys(filter(None, [row.reference, row.published]))))


def model_of(row: Row) -> str | None:
    return f"{row.model}, narrowed" if row.narrowed else row.model


def short_source(text: str) -> str:
    return text.replace("OEIS ", "")


def ratio(factor: float) -> str:
    return f"{factor:,.0f}×" if round(factor, 1) >= 10 else f"{factor:.2g}×"


def _times(row: Row) -> list[str]:
    """The build time, the solve time and the speed."""
    if row.derived and not row.stopped and row.solve_seconds is not None:
        return ["", "derived", ""]
    solve = timed(row, row.solve_seconds)
    return [duration(row.build_seconds), solve, "" if row.speed is None else ratio(row.speed)]


def timed(row: Row, seconds: float | None) -> str:
    """A time with the spread of the repeats, or why the row has no time."""
    if row.stopped:
        return STOPS[row.stopped_by]
    if row.spread_seconds:
        low, high = row.spread_seconds
        return f"{duration(seconds)} ±{(high - low) / (high + low):.0%}"
    return duration(seconds)


def data_table(report: Comparison, details: bool) -> Table:
    """For CSV: numbers as numbers, under the JSON's names. Programs rely on the usual columns."""
    names = [*CSV_COLUMNS, "message", *(CSV_DETAILS if details else ())]
    if any(row.trials for row in report.rows):
        names += ["trials", "successes"]
    names = list(dict.fromkeys([*names, *_asked_columns(report)]))
    return Table(names, [list(map(record(row).get, names)) for row in report.rows])


def sizes_with(rows: list[Row], verdict: Verdict) -> str:
    return listed(row.n for row in rows if row.verdict == verdict)


def headline(report: Comparison) -> str:
    verdicts = [row.verdict for row in report.rows if row.verdict != Verdict.DECLINED]
    share = f"{verdicts.count(report.verdict)} of {plural(len(verdicts), 'row')}"
    if len(report.targets) > 1:
        detail = _tally(report)
    elif report.first_failing_n is not None:
        detail = f"{share}, first at n = {report.first_failing_n}"
    elif report.interrupted:
        detail = f"interrupted after {plural(len(verdicts), 'row')}"
    elif report.targets and verdicts:
        detail = _established(report.rows_of(report.targets[0]), report.up_to_symmetry)
    else:
        detail = share if verdicts else "nothing was compared"
    return f"{report.verdict} ({detail})"


def _tally(report: Comparison) -> str:
    verdicts = list(report.verdicts.values())
    kinds = (Verdict.AGREE, Verdict.DISAGREE, Verdict.INCONCLUSIVE)
    tally = ", ".join(f"{verdicts.count(kind)} {kind}" for kind in kinds if kind in verdicts)
    return f"{tally}; interrupted" if report.interrupted else tally


def task_title(row: Row, up_to_symmetry: bool) -> str:
    task = REFEREES[row.task]
    return (
        f"{task.title} up to symmetry"
        if up_to_symmetry and row.task in (Task.ALL, Task.MODEL)
        else task.title
    )


def _established(rows: list[Row], up_to_symmetry: bool) -> str:
    """The task, the sizes at which it agrees, and the others."""
    title = task_title(rows[0], up_to_symmetry)
    phrases = {
        Verdict.AGREE: f"{title} at n =",
        Verdict.INCONCLUSIVE: "not settled at n =",
        Verdict.DECLINED: "declines n =",
    }
    sizes = {phrase: sizes_with(rows, verdict) for verdict, phrase in phrases.items()}
    return "; ".join(f"{phrase} {at}" for phrase, at in sizes.items() if at)


def derivation(report: Comparison) -> list[str]:
    return [DERIVED] if any(row.derived for row in report.rows) else []


def remarks(rows: list[Row]) -> list[str]:
    """The rows' notes, declined sizes among them, with the sizes of each gathered."""
    return list(map(remark, with_the_same_note(rows)))


def with_the_same_note(rows: list[Row]) -> list[list[Row]]:
    alike: dict[tuple[str, str, str, Verdict], list[Row]] = {}
    for row in rows:
        if row.note:
            alike.setdefault((row.label, row.puzzle, row.note, row.verdict), []).append(row)
    return list(alike.values())


def remark(alike: list[Row]) -> str:
    row = alike[0]
    if row.stopped_by is Status.SETUP_FAILED:
        return f"{row.label} could not be run: {row.note}"
    verbs = {Verdict.DECLINED: "declines", Verdict.INCONCLUSIVE: "is inconclusive at"}
    return f"{row.label} {verbs.get(row.verdict, 'at')} {_where(alike)}: {row.note}"


def _where(rows: list[Row]) -> str:
    instances = list(dict.fromkeys(row.instance for row in rows if row.instance))
    if len(instances) > 1:
        return plural(len(instances), "instance")
    sizes = listed(sorted({row.n for row in rows}))
    return instances[0] if instances else f"{rows[0].puzzle} {sizes}"


def _smallest_failures(report: Comparison) -> list[Row]:
    """For each solver or target that is wrong, its failing row with the smallest n."""
    names = dict.fromkeys((row.label, row.puzzle) for row in report.rows)
    rows = (
        first_failing([r for r in report.rows if (r.label, r.puzzle) == name]) for name in names
    )
    return [row for row in rows if row]


def alike_failures(report: Comparison) -> list[list[Row]]:
    """The smallest failures. Solvers that fail on the same board in the same way share a list."""
    alike: dict[tuple[int, str, str], list[Row]] = {}
    for row in _smallest_failures(report):
        example = row.counterexample
        assert example is not None
        own = row.label if report.targets or example.output else ""  # its output and its command
        alike.setdefault((row.n, f"{example.message} {example.board!r}", own), []).append(row)
    return list(alike.values())


def who_is_wrong(alike: list[Row]) -> str:
    labels, row = [row.label for row in alike], alike[0]
    where = f"on {row.instance}" if row.instance else f"at n = {row.n}"
    return f"{in_words(labels)} {'are' if labels[1:] else 'is'} wrong {where}"
