"""What a comparison or a check finds, as plain data. The fields are those of the JSON."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from statistics import fmean
from typing import Any, Literal

from ...models.board import Board, exported
from ...models.rules import Violation
from ...solvers.outcome import Stop

JSON_VERSION = 1  # of a comparison. Keys may be added without raising it.
PENALTY = 2  # times the time limit, which PAR-2 charges for an unsolved instance

FaultKind = Literal["invalid", "repeated", "missing", "extra", "count", "crash", "unreadable"]


class Verdict(StrEnum):
    DISAGREE = "disagree"
    INCONCLUSIVE = "inconclusive"
    AGREE = "agree"
    DECLINED = "declined"


@dataclass(frozen=True)
class ExplainedLine:
    line: int
    text: str
    reading: str


def written_out(explanation: list[ExplainedLine]) -> str:
    width = max((len(each.reading) for each in explanation), default=0)
    lines = (f"{each.line:>4}  {each.reading:<{width}} | {each.text}" for each in explanation)
    return "\n".join(map(str.rstrip, lines))


def _as_json(explanation: list[ExplainedLine] | None) -> list[dict[str, Any]] | None:
    return None if explanation is None else list(map(vars, explanation))


@dataclass(frozen=True)
class Counterexample:
    kind: FaultKind
    message: str
    board: Board | None = None
    rule: str | None = None
    pattern: str | None = None
    output: str | None = None
    command: str | None = None
    drawing: str | None = None  # of queens that are no board, as they are not one to a file

    @property
    def fault(self) -> str:
        """The message as a clause, for where no board and no line of code is shown."""
        return self.message.removesuffix(", but this is one").partition("\n")[0]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"board": self.board and exported(self.board)}


@dataclass(frozen=True)
class Earlier:
    """What the baseline has for a row."""

    verdict: Verdict
    count: int | None
    seconds: float | None
    changes: list[str]  # of these: verdict, count, slower, faster


@dataclass(frozen=True, kw_only=True)
class Row:
    puzzle: str
    n: int
    task: str
    solver: str
    verdict: Verdict
    reference: str | None = None
    published: str | None = None  # the source of a published count that was a witness too
    count: int | None = None
    complete: bool | None = None
    method: str | None = None  # for a model: proved, enumerated or left open
    build_seconds: float | None = None
    solve_seconds: float | None = None
    spread_seconds: tuple[float, float] | None = None
    speed: float | None = None  # CP-SAT's time over this one's
    stopped: bool = False  # by a limit or a crash, so that its time is no measurement
    note: str | None = None
    counterexample: Counterexample | None = None
    published_count: int | None = None
    model: str | None = None  # the formulation that was solved
    narrowed: bool | None = None  # whether a search of part of the space found the board
    derived: bool = False  # from the solver's listing of all solutions, rather than run
    trials: int | None = None
    successes: int | None = None
    explanation: list[ExplainedLine] | None = None
    label: str = ""  # the solver, with the model and the parameters that it was told to use
    parameters: dict[str, Any] = field(default_factory=dict, hash=False)
    seed: int | None = None
    instance: str | None = None
    stats: dict[str, int] | None = field(default=None, hash=False)
    classes: int | None = None  # that its boards fall into, where it is judged up to symmetry
    baseline: Earlier | None = field(default=None, hash=False)
    stopped_by: Stop | None = None
    to_settle: str | None = None  # a command that may give a verdict, where it is inconclusive
    compiled: bool = False  # whether its build time went on compiling a user's program

    def __post_init__(self) -> None:
        object.__setattr__(self, "label", self.label or self.solver)

    @property
    def seconds(self) -> float:
        """Building a model is part of the work, and compiling a program is not."""
        build_seconds = None if self.compiled else self.build_seconds
        return (build_seconds or 0) + (self.solve_seconds or 0)

    @property
    def is_solved(self) -> bool:
        """Whether it finished with an answer that nothing refutes."""
        return bool(self.complete) and self.verdict != Verdict.DISAGREE

    def to_json(self) -> dict[str, Any]:
        example = self.counterexample
        return vars(self) | {
            "counterexample": example and example.to_json(),
            "explanation": _as_json(self.explanation),
            "baseline": self.baseline and vars(self.baseline),
        }


def worst(rows: list[Row]) -> Verdict:
    """Declined sizes count for nothing, and nothing compared is inconclusive."""
    present = {row.verdict for row in rows} - {Verdict.DECLINED}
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
class Design:
    """What was asked of a comparison, as far as it decides what is printed."""

    varied: tuple[str, ...] = ()  # of a row's model, parameters, seed and instance
    stats: bool = False
    baseline: str | None = None  # its name


@dataclass(repr=False)
class Comparison:
    """The rows of `compare` or `validate`."""

    rows: list[Row] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    command: str = ""
    targets: list[str] = field(default_factory=list)
    interrupted: bool = False
    changes: str = field(default="", kw_only=True)  # to the classic puzzle, for titles
    infers_tasks: bool = field(default=False, init=False)
    design: Design = field(default=Design(), init=False)
    time_limit: float | None = field(default=None, init=False)  # of each run of `compare`
    up_to_symmetry: bool = field(default=False, init=False)
    started: datetime = field(default_factory=lambda: datetime.now().astimezone(), init=False)
    # What each rule says, by the puzzle and the rule's name.
    rules: dict[str, dict[str, str]] = field(default_factory=dict, init=False)
    doing: str = field(default="", init=False)  # the latest step, for an interrupted run
    version = JSON_VERSION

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
    def is_an_experiment(self) -> bool:
        """Whether it compares models or parameters, or asks for their statistics."""
        return self.design.stats or not {"model", "parameters"}.isdisjoint(self.design.varied)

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
            if row.instance is not None:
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
