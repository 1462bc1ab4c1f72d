"""What a comparison or a check finds, as plain data. The fields are those of the JSON."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import StrEnum
from statistics import fmean
from typing import Any, Literal

from ...models.board import Board, exported
from ...models.found import ExplainedLine
from ...models.puzzle import Puzzle
from ...models.rules import Violation
from ...solvers.job import Task
from ...solvers.outcome import Outcome, Status

JSON_VERSION = 1  # of a comparison. Keys may be added without raising it.
PENALTY = 2  # times the time limit, which PAR-2 charges for an unsolved instance

FaultKind = Literal[
    "invalid", "repeated", "missing", "extra", "count", "crash", "unreadable", "worse"
]


class Verdict(StrEnum):
    DISAGREE = "disagree"
    INCONCLUSIVE = "inconclusive"
    AGREE = "agree"
    DECLINED = "declined"


def written_out(explanation: list[ExplainedLine]) -> str:
    width = max((len(each.reading) for each in explanation), default=0)
    lines = (f"{each.line:>4}  {each.reading:<{width}} | {each.text}" for each in explanation)
    return "\n".join(map(str.rstrip, lines))


def _attributes(result: object, keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: getattr(result, key) for key in keys}


def _as_json(explanation: list[ExplainedLine] | None) -> list[dict[str, Any]] | None:
    return None if explanation is None else list(map(vars, explanation))


@dataclass(frozen=True)
class Counterexample:
    kind: FaultKind
    fault: str  # a clause that can stand where no board and no line of code is shown
    board: Board | None = None
    rule: str | None = None
    pattern: str | None = None
    output: str | None = None
    command: str | None = None
    drawing: str | None = None  # of queens that are no board, as they are not one to a file
    sequel: str = ""  # what follows the fault in the full message
    source: str | None = None  # whose word the fault rests on, which a student need not be told
    input: str | None = None  # where the code was given a board
    # Where that was to be completed
    instance: Puzzle | None = None
    solution: Board | None = None
    has_no_solution: bool = False

    @property
    def message(self) -> str:
        return self.fault + self.sequel + (f" ({self.source})" if self.source else "")

    def to_json(self) -> dict[str, Any]:
        keys = ("kind", "message", "board", "rule", "pattern", "output", "command", "drawing")
        puzzle = self.instance
        return _attributes(self, keys) | {
            "board": self.board and exported(self.board),
            "instance": puzzle and puzzle.layout.given_rows(puzzle.clues, puzzle.blank),
            "input": self.input,
            "solution": self.solution and exported(self.solution),
        }


@dataclass(frozen=True)
class Earlier:
    """What the baseline has for a row."""

    verdict: Verdict
    count: int | None
    seconds: float | None
    changes: list[str]  # of these: verdict, count, slower, faster


ROW_KEYS = (
    *("puzzle", "n", "task", "solver", "verdict", "reference", "published", "count", "complete"),
    *("method", "build_seconds", "solve_seconds", "spread_seconds", "speed", "stopped", "note"),
    *("counterexample", "published_count", "model", "narrowed", "derived", "trials", "successes"),
    *("explanation", "label", "parameters", "seed", "instance", "stats", "classes", "baseline"),
    *("stopped_by", "to_settle", "compiled", "takes_n", "objective"),
)
STOPPED_BY = {
    Status.TIME_LIMIT: Status.TIME_LIMIT,
    Status.OTHER_LIMIT: Status.OTHER_LIMIT,
    Status.CRASHED: Status.CRASHED,
    Status.ABORTED: Status.CRASHED,
    Status.SETUP_FAILED: Status.SETUP_FAILED,
}


@dataclass(frozen=True, kw_only=True)
class Row:
    """The judgement of one run. Each key of its JSON is a field or a property."""

    # What was run
    puzzle: str
    n: int
    task: Task
    solver: str
    label: str  # the solver, with the model and the parameters that it was told to use
    model: str | None = None  # the formulation that was solved
    parameters: dict[str, Any] = field(default_factory=dict, hash=False)
    seed: int | None = None
    instance: str | None = None
    takes_n: bool = True  # or else it is a program with a size of its own
    # What came back
    outcome: Outcome = field(hash=False, repr=False)  # in the results, without its boards
    classes: int | None = None  # that its boards fall into, where it is judged up to symmetry
    objective: int | None = None  # on its board, for the task best
    trials: int | None = None
    successes: int | None = None
    speed: float | None = None  # CP-SAT's time over this one's
    baseline: Earlier | None = field(default=None, hash=False)
    # The verdict and its grounds
    verdict: Verdict
    reference: str | None = None  # what the answer was held against
    published: str | None = None  # the source of a published count that was a witness too
    published_count: int | None = None
    method: str | None = None  # for a model: proved, enumerated or left open
    counterexample: Counterexample | None = None
    note: str | None = None
    to_settle: str | None = None  # a command that may give a verdict, where it is inconclusive

    @property
    def count(self) -> int | None:
        return self.outcome.count

    @property
    def complete(self) -> bool | None:
        return None if self.outcome.status is Status.DECLINED else self.outcome.complete

    @property
    def stopped(self) -> bool:
        """By a limit or a crash, so that its time is no measurement."""
        return self.outcome.status not in (Status.COMPLETE, Status.DECLINED, Status.UNREADABLE)

    @property
    def stopped_by(self) -> Status | None:
        return STOPPED_BY.get(self.outcome.status)

    @property
    def compiled(self) -> bool:
        return bool(self.outcome.compile_seconds)

    @property
    def build_seconds(self) -> float | None:
        return self.outcome.compile_seconds or self.outcome.build_seconds

    @property
    def solve_seconds(self) -> float | None:
        return self.outcome.solve_seconds

    @property
    def seconds(self) -> float:
        """Building a model is part of the work, and compiling a program is not."""
        return self.outcome.seconds

    @property
    def spread_seconds(self) -> tuple[float, float] | None:
        return self.outcome.spread

    @property
    def narrowed(self) -> bool | None:
        return self.outcome.narrowed

    @property
    def derived(self) -> bool:
        return self.outcome.derived

    @property
    def stats(self) -> dict[str, float] | None:
        return None if self.outcome.stats is None else dict(self.outcome.stats)

    @property
    def explanation(self) -> list[ExplainedLine] | None:
        return self.outcome.interpretation.explanation

    @property
    def is_out_of_reach(self) -> bool:
        """Whether it is left open at a default size that a program need not finish."""
        return self.verdict == Verdict.INCONCLUSIVE and self.outcome.interpretation.is_out_of_reach

    @property
    def is_solved(self) -> bool:
        """Whether it finished with an answer that nothing refutes."""
        return self.outcome.complete and self.verdict != Verdict.DISAGREE

    def with_example(self, **changes: Any) -> "Row":
        """With these fields of its counterexample changed, if it has one."""
        example = self.counterexample
        return replace(self, counterexample=example and replace(example, **changes))

    def to_json(self) -> dict[str, Any]:
        example = self.counterexample
        return _attributes(self, ROW_KEYS) | {
            "counterexample": example and example.to_json(),
            "explanation": _as_json(self.explanation),
            "baseline": self.baseline and vars(self.baseline),
        }


def worst(rows: list[Row]) -> Verdict:
    """Sizes that are declined or out of reach count for nothing. No others is inconclusive."""
    present = {row.verdict for row in rows if not row.is_out_of_reach} - {Verdict.DECLINED}
    return next((verdict for verdict in Verdict if verdict in present), Verdict.INCONCLUSIVE)


def first_failing(rows: list[Row]) -> Row | None:
    return min((row for row in rows if row.counterexample), key=lambda row: row.n, default=None)


def wrong_labels(rows: list[Row]) -> set[str]:
    """What is wrong anywhere has no place in any ranking."""
    return {row.label for row in rows if row.verdict == Verdict.DISAGREE}


@dataclass(frozen=True)
class Score:
    """Of one label, over all the instances and seeds."""

    label: str
    solved: int
    runs: int
    par2: float | None  # the mean time, with the penalty for each unsolved run; None if it is wrong


@dataclass(frozen=True)
class Note:
    text: str
    target: str | None = None  # that it is about
    is_in_a_row: bool = False  # whether a row says it too


@dataclass(repr=False)
class Comparison:
    """The rows of `compare` or `validate`, and what was asked as far as it decides the tables."""

    rows: list[Row] = field(default_factory=list)
    noted: list[Note] = field(default_factory=list)
    command: str = ""
    targets: list[str] = field(default_factory=list)
    changes: str = ""  # to the classic puzzle, for titles
    # What each rule says, by the puzzle and the rule's name.
    rules: dict[str, dict[str, str]] = field(default_factory=dict)
    varied: tuple[str, ...] = ()  # of a row's model, parameters, seed and instance
    shows_stats: bool = False
    baseline_name: str | None = None
    time_limit: float | None = None  # of each run of `compare`
    up_to_symmetry: bool = False
    tests: list[int] = field(default_factory=list)  # the sizes for which targets get marks
    started: datetime = field(default_factory=lambda: datetime.now().astimezone())
    interrupted: bool = False
    doing: str = ""  # the latest step, for an interrupted run
    version = JSON_VERSION

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note.text for note in self.noted))

    @property
    def verdict(self) -> Verdict:
        verdict = worst(self.rows)
        is_partial = self.interrupted or Verdict.INCONCLUSIVE in self.verdicts.values()
        return Verdict.INCONCLUSIVE if is_partial and verdict == Verdict.AGREE else verdict

    @property
    def verdicts(self) -> dict[str, Verdict]:
        """Each target's own."""
        return {target: worst(self.rows_of(target)) for target in self.targets}

    @property
    def is_graded(self) -> bool:
        """Whether it has several targets, each of which gets a line on a sheet."""
        return len(self.targets) > 1

    @property
    def is_an_experiment(self) -> bool:
        """Whether it compares models or parameters, or asks for their statistics."""
        return self.shows_stats or not {"model", "parameters"}.isdisjoint(self.varied)

    def rows_of(self, target: str) -> list[Row]:
        return [row for row in self.rows if row.solver == target]

    @property
    def first_failing_n(self) -> int | None:
        row = first_failing(self.rows)
        return row.n if row else None

    @property
    def counterexample(self) -> Counterexample | None:
        row = first_failing(self.rows)
        return row.counterexample if row else None

    @property
    def scores(self) -> list[Score]:
        by_label: dict[str, list[Row]] = {}
        for row in self.rows:
            if row.instance is not None and not self.targets:
                by_label.setdefault(row.label, []).append(row)
        penalty, wrong, scores = PENALTY * (self.time_limit or 0), wrong_labels(self.rows), []
        for label, rows in by_label.items():
            par2 = fmean(row.seconds if row.is_solved else penalty for row in rows)
            solved = len([row for row in rows if row.is_solved])
            scores.append(Score(label, solved, len(rows), None if label in wrong else par2))
        return scores

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "first_failing_n": self.first_failing_n,
            "counterexample": self.counterexample and self.counterexample.to_json(),
            "rows": [row.to_json() for row in self.rows],
            "notes": self.notes,
            "command": self.command,
            "targets": self.targets,
            "interrupted": self.interrupted,
            "version": self.version,
            "changes": self.changes,
            "time_limit": self.time_limit,
            "up_to_symmetry": self.up_to_symmetry,
            "scores": list(map(vars, self.scores)),
        }


@dataclass(frozen=True)
class CheckedBoard:
    board: Board | None
    violations: list[Violation]
    line: int | None
    drawing: str | None = None  # where there is no board
    also: list[str] | None = None  # the further built-in rules that a valid board keeps
    remark: str | None = None  # that an invalid one would be valid in other values


@dataclass(frozen=True, repr=False)
class Check:
    """The boards of `check`."""

    boards: list[CheckedBoard]
    notes: list[str]
    explanation: list[ExplainedLine] | None = None

    @property
    def verdict(self) -> Literal["valid", "invalid"]:
        return "invalid" if any(board.violations for board in self.boards) else "valid"

    def to_json(self) -> dict[str, Any]:
        boards = [
            {
                "board": entry.board and exported(entry.board),
                "violations": [{"rule": v.rule, "message": v.message} for v in entry.violations],
                "line": entry.line,
                "also": entry.also,
                "remark": entry.remark,
            }
            for entry in self.boards
        ]
        return {
            "verdict": self.verdict,
            "boards": boards,
            "notes": self.notes,
            "explanation": _as_json(self.explanation),
        }
