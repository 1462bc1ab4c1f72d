"""What a teacher hands back: a text for a student, which speaks of that one submission alone."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from ...models.errors import BadInput
from ...models.wording import listed, plural
from ...solvers.outcome import Status
from ..experiment.marks import Test, task_of, tests_of
from ..experiment.referees import REFEREES
from ..experiment.results import Comparison, Counterexample, Row, Verdict, worst
from .exhibits import exhibits
from .files import checked_path, write_whole
from .tables import as_one_message, drawn, harmless
from .verdicts import refutations

LONGEST_NAME = 50  # characters of a file's name, which may take 4 bytes each
VERDICTS = {
    Verdict.AGREE: "Your program is right wherever it gave an answer.",
    Verdict.DISAGREE: "Your program has a fault.",
    Verdict.INCONCLUSIVE: "Your program could not be shown to be right or wrong.",
}
EXPECTED = {
    "invalid": "only boards that keep every rule",
    "repeated": "each solution just once",
    "crash": "an answer, and no error",
}


def save_feedback(report: Comparison, folder: Path) -> None:
    if not report.targets:
        raise BadInput("feedback is for the report of validate")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write in {folder}: {error.strerror}") from None
    for target, name in _file_names(report.targets).items():
        write_whole(folder / name, feedback_on(report, target).encode())


def check_feedback(folder: Path, named: Iterable[str], targets: list[str]) -> None:
    """Before any work. `named` is what the user has typed for these targets."""
    for each in filter(os.path.isdir, named):
        if folder.resolve().is_relative_to(Path(each).resolve()):
            raise BadInput(f"{folder} lies in {each}, where it would be taken for a submission")
    for name in _file_names(targets).values() if folder.is_dir() else ():
        checked_path(folder / name, [".txt"])


def _file_names(targets: list[str]) -> dict[str, str]:
    """Of the path below the folder that they share. They differ even if letter case does not."""
    shared = os.path.commonprefix(targets).rpartition(os.sep)[0]  # noqa: RUF071
    names, taken = {}, set[str]()
    for target in targets:
        stem = re.sub(r"[^\w.+-]+", "_", target.removeprefix(shared)).strip("._-")[-LONGEST_NAME:]
        name, number = f"{stem}.txt", 1
        while name.casefold() in taken:
            name = f"{stem}_{(number := number + 1)}.txt"
        names[target] = name
        taken.add(name.casefold())
    return names


def feedback_on(report: Comparison, target: str) -> str:
    rows, tests = report.rows_of(target), tests_of(report, target)
    results = [as_one_message(f"  n = {test.n}: {result_of(test, rows)}") for test in tests]
    faults = [in_full(each.n, each.example) for each in refutations(report, rows)]
    for row in [row for row in rows if row.outcome.transcript.input][: not faults]:
        said = row.outcome.transcript
        texts = exhibits(Counterexample("unreadable", "", input=said.input, output=said.printed))
        faults.append("\n".join([f"What is not settled at n = {row.n}", *texts]))
    parts = [as_one_message(f"Feedback on {target}"), overview(report, target), "\n".join(results)]
    return harmless("\n\n".join([*parts, *faults])) + "\n"


def overview(report: Comparison, target: str) -> str:
    rows, tests = report.rows_of(target), tests_of(report, target)
    verdict, passed = worst(rows), sum(test.is_passed for test in tests)
    lines = [f"Verdict: {verdict}. {VERDICTS[verdict]}"]
    if task := task_of(rows):
        rules = " ".join(said for each in report.rules.values() for said in each.values() if said)
        lines += [f"The puzzle: {rules}"] if rules else []
        lines.append(f"The task: {REFEREES[task].title}. {REFEREES[task].meaning}")
    lines.append(f"It passes {passed} of {plural(len(tests), 'test')}. Each test is one size n.")
    if rows and not rows[0].takes_n:
        lines.append(f"It does not take n, and is written for n = {listed(r.n for r in rows)}.")
    for row in rows[:1] if is_unrunnable(rows) else ():
        lines.append(f"It could not be run:\n{indent(row.note or '', '  | ')}")
    return "\n".join(lines)


def is_unrunnable(rows: list[Row]) -> bool:
    return bool(rows) and all(row.stopped_by is Status.SETUP_FAILED for row in rows)


def result_of(test: Test, rows: list[Row]) -> str:
    """In one phrase. `rows` are all those of the submission."""
    row = test.row
    if row is None or is_unrunnable(rows):
        is_too_slow = any(each.outcome.status.is_a_limit and each.n < test.n for each in rows)
        return "not run, as smaller sizes took too long" if is_too_slow else "not run"
    if row.counterexample:
        where = "" if row.n == test.n else f" at n = {row.n}"
        return f"failed{where}: {row.counterexample.fault}"
    if row.verdict == Verdict.AGREE:
        return "passed"
    return f"{'declined' if row.verdict == Verdict.DECLINED else 'not settled'}: {row.note}"


def in_full(n: int, example: Counterexample) -> str:
    """With the board, the input and what was expected."""
    said = f"What goes wrong at n = {n}: {example.fault}{example.sequel}"
    lines = [as_one_message(said), *drawn(example.board, example.drawing)]
    if example.board and example.board.marked:
        lines.append("What is at fault stands in brackets.")
    if example.kind in EXPECTED and not example.instance:
        lines.append(f"Expected: {EXPECTED[example.kind]}.")
    return "\n".join([*lines, *exhibits(replace(example, input=example.input or f"n = {n}"))])
