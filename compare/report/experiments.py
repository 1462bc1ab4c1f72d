"""The tables of --instances, --stats and --baseline."""

from ...models.wording import duration, plural
from ..experiment.results import PENALTY, Comparison, Row, Verdict
from .cells import milliseconds, ranking, result
from .entries import Entry
from .records import STATISTICS
from .report_tables import ratio
from .sections import Section
from .summary import agreement, best_answer
from .tables import Table


def instance_table(section: Section, report: Comparison) -> Table:
    """Instances against labels, above the scores."""
    labels, lines = section.labels, []
    for name, entries in section.by_case.items():
        rows = [row for entry in entries.values() for row in entry.rows]
        ranked = ranking(entries.values(), section.wrong)
        times = [result(entries.get(label), ranked) for label in labels]
        lines.append([name, best_answer(section.task, rows), *times, agreement(rows)])
    scores = [score for label in labels for score in report.scores if score.label == label]
    lines.append(["solved", "", *(f"{score.solved} of {score.runs}" for score in scores), ""])
    par2 = ["WRONG" if score.par2 is None else milliseconds(score.par2) for score in scores]
    lines.append(["PAR-2", "", *par2, ""])
    headers = ["instance", "found", *labels, "verdict"]
    return Table(headers, lines, right=headers[1:], title=f"{section.title} (times in ms)")


def scoring(report: Comparison) -> list[str]:
    """What PAR-2 is, and who has the best."""
    if not report.scores:
        return []
    penalty = duration(PENALTY * (report.time_limit or 0))
    said = f"PAR-2 is the mean time, with {penalty} for each unsolved run."
    placed = [(score.par2, score.label) for score in report.scores if score.par2 and score.solved]
    if len(report.scores) > 1 and placed and not report.interrupted:
        said += f" {min(placed)[1]} has the best."
    return [said]


def scores_in_words(report: Comparison) -> list[str]:
    """For a table that has no room for them."""
    lines = []
    for score in report.scores:
        par2 = "no PAR-2, as it is wrong" if score.par2 is None else f"PAR-2 {duration(score.par2)}"
        lines.append(f"{score.label} solves {score.solved} of {score.runs}, with {par2}.")
    return [*lines, *scoring(report)]


def statistics_table(section: Section) -> Table | None:
    reported = {name for row in section.rows for name in row.stats or ()}
    if not (names := [name for name in STATISTICS if name in reported]):
        return None

    def figures(entry: Entry) -> list[str]:
        values = map(entry.statistic, names)
        return ["" if value is None else f"{value:,}" for value in values]

    lines = [
        [label, case, result(entry, []), *figures(entry)]
        for case, entries in section.by_case.items()
        for label, entry in entries.items()
        if any(figures(entry))
    ]
    headers = ["solver", "instance" if section.has_instances else "n", "ms", *names]
    return Table(headers, lines, headers[1:], f"{section.title} (size and effort)", keys=2)


def baseline_table(report: Comparison) -> Table | None:
    """The rows that have changed."""
    changed = [row for row in report.rows if row.baseline and row.baseline.changes]
    has_seeds = "seed" in report.varied
    lines = [
        [
            f"{row.label}, seed {row.seed}" if has_seeds else row.label,
            row.instance or f"{row.puzzle} {row.n}",
            row.task,
            "; ".join(_changes(row)),
        ]
        for row in changed
    ]
    title = f"changes since {report.baseline_name}"
    return (
        Table(["solver", "puzzle", "task", "change"], lines, title=title, keys=3) if lines else None
    )


def _changes(row: Row) -> list[str]:
    then = row.baseline
    assert then is not None
    said = []
    if "verdict" in then.changes:
        now = row.verdict.upper() if row.verdict == Verdict.DISAGREE else row.verdict
        said.append(f"verdict {then.verdict}, now {now}")
    if "count" in then.changes:
        said.append(f"count {then.count}, now {row.count}")
    for pace in ("slower", "faster"):
        if pace in then.changes and then.seconds and row.seconds:
            factor = max(then.seconds / row.seconds, row.seconds / then.seconds)
            said.append(f"{duration(then.seconds)}, now {duration(row.seconds)}")
            said[-1] += f" ({ratio(factor)} {pace})"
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
