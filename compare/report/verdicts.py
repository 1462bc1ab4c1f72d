"""A comparison's verdict in words: what is right, what is wrong, and what is left open."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ...models.wording import in_words, listed, plural
from ...solvers.job import Task
from ...solvers.outcome import Status
from ..experiment.marks import task_of
from ..experiment.referees import REFEREES
from ..experiment.results import Comparison, Counterexample, Row, Verdict, first_failing
from .runs import TAKES_NO_N, sizes_out_of_time, sizes_with

MOST_CONCLUSIONS = 3  # of one kind, at the top of the page
REMEDIES = {
    Status.TIME_LIMIT: "Allow more time with --time-limit, or choose smaller --sizes.",
    Status.OTHER_LIMIT: "Choose smaller --sizes.",
    Status.CRASHED: "That proves nothing about the puzzle. Put the error right, or leave it out.",
    Status.SETUP_FAILED: "Put that right, and run it again.",
}
FOR_A_PROGRAM = "To see how its output was read, add --explain."
FOR_A_SOLVER = "Allow more time with --time-limit, choose smaller --sizes, or name a --reference."


# In one line


def headline(report: Comparison) -> str:
    verdicts = [row.verdict for row in report.rows if row.verdict != Verdict.DECLINED]
    share = f"{verdicts.count(report.verdict)} of {plural(len(verdicts), 'row')}"
    if report.is_graded:
        tally = [f"{number} {kind}" for kind, number in _tally(report).items() if number]
        interruption = ["interrupted"] if report.interrupted else []
        detail = "; ".join([", ".join(tally), *_limits_of_the_right_ones(report), *interruption])
    elif report.first_failing_n is not None:
        detail = f"{share}, first at n = {report.first_failing_n}"
        if report.targets and (late := sizes_out_of_time(report.rows)):
            detail += f"; out of time at n = {listed(late)}"
    elif report.interrupted:
        detail = f"interrupted after {plural(len(verdicts), 'row')}"
    elif report.targets and verdicts:
        detail = _sizes_by_verdict(report, report.rows_of(report.targets[0]))
    else:
        detail = share if verdicts else "nothing was compared"
    return f"{report.verdict} ({detail})"


def _tally(report: Comparison) -> dict[Verdict, int]:
    verdicts = list(report.verdicts.values())
    kinds = (Verdict.AGREE, Verdict.DISAGREE, Verdict.INCONCLUSIVE)
    return {kind: verdicts.count(kind) for kind in kinds}


def _sizes_by_verdict(report: Comparison, rows: list[Row]) -> str:
    late = sizes_out_of_time(rows)
    in_time = [row for row in rows if row.n not in late]
    sizes = {
        f"{_title(report, rows[0].task)} at": sizes_with(rows, Verdict.AGREE),
        "not settled at": sizes_with(in_time, Verdict.INCONCLUSIVE),
        "out of time at": listed(late),
        "declines": sizes_with(in_time, Verdict.DECLINED),
    }
    clauses = [f"{phrase} n = {at}" for phrase, at in sizes.items() if at]
    return "; ".join(clauses if rows[0].takes_n else [*clauses, f"it {TAKES_NO_N}"])


def _limits_of_the_right_ones(report: Comparison) -> list[str]:
    """What has not been established of the submissions that agree."""
    right = [report.rows_of(name) for name, v in report.verdicts.items() if v == Verdict.AGREE]
    late = list(filter(None, map(sizes_out_of_time, right)))
    fixed = [rows for rows in right if not rows[0].takes_n]
    said = [f"{len(fixed)} of the right ones took no n"] if fixed else []
    if late:
        sizes = listed(sorted({n for sizes in late for n in sizes}))
        said.append(f"{len(late)} of the right ones ran out of time at n = {sizes}")
    return said


def on_mixed_tasks(report: Comparison) -> list[str]:
    """Submissions that were judged on different tasks have not sat the same test."""
    tasks = Counter(filter(None, (task_of(report.rows_of(name)) for name in report.targets)))
    if len(tasks) < 2:
        return []
    each = in_words([f"{number} on {task}" for task, number in tasks.most_common()])
    return [
        f"The submissions are judged on different tasks: {each}. "
        f"To set one for all, give --task {tasks.most_common(1)[0][0]}."
    ]


def _title(report: Comparison, task: Task) -> str:
    by_class = report.up_to_symmetry and task in (Task.ALL, Task.MODEL)
    return REFEREES[task].title + (" up to symmetry" if by_class else "")


# The rows' notes


def remarks(rows: list[Row]) -> list[str]:
    """Declined sizes are among them. The sizes of each are gathered."""
    return list(map(_remark, _with_the_same_note(rows)))


def _with_the_same_note(rows: list[Row]) -> list[list[Row]]:
    alike: dict[tuple[str, str, str, Verdict], list[Row]] = defaultdict(list)
    for row in rows:
        if row.note:
            alike[row.label, row.puzzle, row.note, row.verdict].append(row)
    return list(alike.values())


def _remark(alike: list[Row]) -> str:
    row, instances = alike[0], {row.instance for row in alike}
    if row.stopped_by is Status.SETUP_FAILED:
        return f"{row.label} could not be run: {row.note}"
    if len(instances) > 1:
        where = plural(len(instances), "instance")
    else:
        where = row.instance or f"{row.puzzle} {listed(sorted({row.n for row in alike}))}"
    verbs = {Verdict.DECLINED: "declines", Verdict.INCONCLUSIVE: "is inconclusive at"}
    return f"{row.label} {verbs.get(row.verdict, 'at')} {where}: {row.note}"


# What is wrong


@dataclass(frozen=True)
class Refutation:
    """The smallest telling counterexample of a solver, or of several that fail alike."""

    n: int
    heading: str
    example: Counterexample
    other_sizes: str  # at which it is wrong too


def refutations(report: Comparison, rows: list[Row]) -> list[Refutation]:
    """Solvers that fail on the same board in the same way share one."""
    by_solver: dict[tuple[str, str], list[Row]] = defaultdict(list)
    for row in rows:
        by_solver[row.label, row.puzzle].append(row)
    alike: dict[tuple[int, str, str], list[Row]] = defaultdict(list)
    for own_rows in by_solver.values():
        # A board of one cell shows little of what is wrong.
        row = first_failing([row for row in own_rows if row.n > 1]) or first_failing(own_rows)
        if row and (example := row.counterexample):
            own = row.label if report.targets or example.output else ""  # its output and command
            alike[row.n, f"{example.message} {example.board!r}", own].append(row)
    return [_refutation(each, by_solver[each[0].label, each[0].puzzle]) for each in alike.values()]


def _refutation(alike: list[Row], rows_of_the_first: list[Row]) -> Refutation:
    labels, first = [row.label for row in alike], alike[0]
    assert first.counterexample is not None
    where = f"on {first.instance}" if first.instance else f"at n = {first.n}"
    heading = f"{in_words(labels)} {'are' if labels[1:] else 'is'} wrong {where}"
    others = {row.n for row in rows_of_the_first if row.counterexample} - {first.n}
    return Refutation(first.n, heading, first.counterexample, listed(sorted(others)))


# In sentences, for the report page


@dataclass(frozen=True)
class Conclusion:
    statement: str
    remedy: str = ""
    command: str | None = None  # that applies the remedy
    output: str | None = None  # that the statement speaks of


def conclusions(report: Comparison) -> list[Conclusion]:
    compared = [row for row in report.rows if row.verdict != Verdict.DECLINED]
    right = [row for row in compared if row.verdict == Verdict.AGREE]
    found = list(map(Conclusion, on_mixed_tasks(report)))
    if report.interrupted:
        said = f"The run was interrupted after {plural(len(compared), 'finished run')}."
        if report.doing:
            said += f" It was busy with this: {report.doing}."
        found.append(Conclusion(said, "To get the rest, repeat it, perhaps with a --time-limit."))
    elif not compared:
        remedy = "The remarks below give the reasons. Choose other --sizes."
        found.append(Conclusion("Nothing was compared, as every size was declined.", remedy))
    if report.is_graded:
        said = "There are {} submissions: {} right, {} wrong, and {} without a verdict."
        found.append(Conclusion(said.format(len(report.targets), *_tally(report).values())))
        found += [Conclusion(f"{limit}.") for limit in _limits_of_the_right_ones(report)]
        if report.verdict == Verdict.DISAGREE:  # the sheet has each one's problem
            return found
    elif report.targets:
        found += _established(report, report.rows_of(report.targets[0]))
    elif right and len(right) == len(compared):
        found.append(Conclusion(f"Every answer is right ({plural(len(right), 'answer')} in all)."))
    elif right:
        found.append(
            Conclusion(f"Of {len(compared):,} answers, {len(right):,} could be confirmed.")
        )
    wrong = [
        Conclusion(f"{each.heading}: {each.example.message}.", output=each.example.output)
        for each in refutations(report, report.rows)
    ]
    return [*_first_few(wrong), *found, *_first_few(_doubts(report, report.rows))]


def conclusions_on(report: Comparison, target: str) -> list[Conclusion]:
    """On one of several submissions, apart from its refutation."""
    if not (rows := report.rows_of(target)):
        return [Conclusion("The run was interrupted before it had an answer.")]
    settled = remarks([row for row in rows if row.verdict != Verdict.INCONCLUSIVE])
    return [*_established(report, rows), *map(Conclusion, settled), *_doubts(report, rows)]


def _established(report: Comparison, rows: list[Row]) -> list[Conclusion]:
    """Where the target of these rows is right, if anywhere."""
    if not (sizes := sizes_with(rows, Verdict.AGREE)):
        return []
    said = f"{rows[0].solver} is right at n = {sizes} (task: {_title(report, rows[0].task)})."
    if late := sizes_out_of_time(rows):
        said += f" It ran out of time at n = {listed(late)}, so nothing is established there."
    if not rows[0].takes_n:
        said += f" It {TAKES_NO_N}, so nothing is established of other sizes."
    return [Conclusion(said)]


def _doubts(report: Comparison, rows: list[Row]) -> list[Conclusion]:
    """Why some of these rows are inconclusive, and what may settle them."""
    found = []
    for alike in _with_the_same_note([row for row in rows if row.verdict == Verdict.INCONCLUSIVE]):
        row, said = alike[0], _remark(alike)
        remedy = FOR_A_PROGRAM if row.solver in report.targets else FOR_A_SOLVER
        if row.stopped_by:
            remedy = REMEDIES[row.stopped_by]
        found.append(Conclusion(said if "\n" in said else f"{said}.", remedy, row.to_settle))
    return found


def _first_few(found: list[Conclusion]) -> list[Conclusion]:
    more = len(found) - MOST_CONCLUSIONS
    if more <= 1:
        return found
    return [*found[:MOST_CONCLUSIONS], Conclusion(f"{more:,} more like these follow further down.")]
