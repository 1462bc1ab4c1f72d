"""A comparison's verdict in sentences: what is right, what is wrong, and what is left open."""

from dataclasses import dataclass

from ...models.wording import listed, plural
from ...solvers.outcome import Status
from ..experiment.results import Comparison, Counterexample, Row, Verdict
from . import report_tables

MOST_FINDINGS = 3  # of one kind, at the top of the page
REMEDIES = {
    Status.TIME_LIMIT: "Allow more time with --time-limit, or choose smaller --sizes.",
    Status.OTHER_LIMIT: "Choose smaller --sizes.",
    Status.CRASHED: "That proves nothing about the puzzle. Put the error right, or leave it out.",
    Status.SETUP_FAILED: "Put that right, and run it again.",
}
FOR_A_PROGRAM = "To see how its output was read, add --explain."
FOR_A_SOLVER = "Allow more time with --time-limit, choose smaller --sizes, or name a --reference."


@dataclass(frozen=True)
class Finding:
    statement: str
    remedy: str = ""
    command: str | None = None  # that applies the remedy


@dataclass(frozen=True)
class Failure:
    """The smallest counterexample of a solver, or of several that fail alike."""

    heading: str
    example: Counterexample
    other_sizes: str  # at which it is wrong too


def in_words(report: Comparison) -> list[Finding]:
    compared = [row for row in report.rows if row.verdict != Verdict.DECLINED]
    findings = []
    if report.interrupted:
        said = f"The run was interrupted after {plural(len(compared), 'finished run')}."
        if report.doing:
            said += f" It was busy with this: {report.doing}."
        findings.append(Finding(said, "To get the rest, repeat it, perhaps with a --time-limit."))
    elif not compared:
        remedy = "The remarks below give the reasons. Choose other --sizes."
        findings.append(Finding("Nothing was compared, as every size was declined.", remedy))
    if len(report.targets) > 1:
        findings.append(Finding(_tally(report)))
        if report.verdict == Verdict.DISAGREE:  # the sheet has each one's problem
            return findings
    elif any(row.verdict == Verdict.AGREE for row in compared):
        findings.append(Finding(_what_is_right(report, compared)))
    wrong = [Finding(f"{each.heading}: {each.example.message}.") for each in failures(report)]
    return [*findings, *_first_few(wrong), *_first_few(doubts(report, report.rows))]


def _tally(report: Comparison) -> str:
    verdicts = list(report.verdicts.values())
    return (
        f"There are {len(verdicts)} submissions: {verdicts.count(Verdict.AGREE)} right, "
        f"{verdicts.count(Verdict.DISAGREE)} wrong, and "
        f"{verdicts.count(Verdict.INCONCLUSIVE)} without a verdict."
    )


def _what_is_right(report: Comparison, compared: list[Row]) -> str:
    right = [row for row in compared if row.verdict == Verdict.AGREE]
    if report.targets:
        return established(report, report.targets[0])
    if len(right) == len(compared):
        return f"Every answer is right ({plural(len(right), 'answer')} in all)."
    return f"Of {len(compared):,} answers, {len(right):,} could be confirmed."


def established(report: Comparison, target: str) -> str:
    """Where a target is right. It is empty if that is nowhere."""
    right = [row for row in report.rows_of(target) if row.verdict == Verdict.AGREE]
    if not right:
        return ""
    task = report_tables.task_title(right[0], report.up_to_symmetry)
    return f"{target} is right at n = {listed(row.n for row in right)} (task: {task})."


def failures(report: Comparison) -> list[Failure]:
    return [failure(report, alike) for alike in report_tables.alike_failures(report)]


def failure(report: Comparison, alike: list[Row]) -> Failure:
    first = alike[0]
    assert first.counterexample is not None
    own = [row for row in report.rows if (row.label, row.puzzle) == (first.label, first.puzzle)]
    others = sorted({row.n for row in own if row.counterexample} - {first.n})
    return Failure(report_tables.who_is_wrong(alike), first.counterexample, listed(others))


def doubts(report: Comparison, rows: list[Row]) -> list[Finding]:
    """Why some of these rows are inconclusive, and what may settle them."""
    unsettled = [row for row in rows if row.verdict == Verdict.INCONCLUSIVE]
    findings = []
    for alike in report_tables.with_the_same_note(unsettled):
        row = alike[0]
        remedy = FOR_A_PROGRAM if row.solver in report.targets else FOR_A_SOLVER
        if row.stopped_by:
            remedy = REMEDIES[row.stopped_by]
        said = report_tables.remark(alike)
        findings.append(Finding(said if "\n" in said else f"{said}.", remedy, row.to_settle))
    return findings


def _first_few(findings: list[Finding]) -> list[Finding]:
    if len(findings) <= MOST_FINDINGS + 1:
        return findings
    more = len(findings) - MOST_FINDINGS
    return [*findings[:MOST_FINDINGS], Finding(f"{more:,} more like these follow further down.")]
