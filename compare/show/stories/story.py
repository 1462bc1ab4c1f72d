"""What a story is made of.

Positions are (x, y) in squares from the top left of the board, and a square's centre is at whole
numbers. A piece is a queen or a number. It keeps its name when it moves, so that it can slide.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias

from ....models.puzzle import Puzzle
from ....models.terms import Cells
from ....solvers.checking import Checker

STEP_LIMIT = 25_000

Point: TypeAlias = tuple[float, float]
Move: TypeAlias = tuple[float, ...]  # (piece, x, y, value), or (piece,) to take it off
Event: TypeAlias = tuple[Any, ...]  # what an algorithm tells its `watch`
Mood: TypeAlias = Literal["", "trial", "attacked", "solved"]

AreaKind: TypeAlias = Literal[
    "outline", "shade", "block", "cell", "exhausted", "vacated", "outside"
]
LineKind: TypeAlias = Literal["arrow", "wrap", "barred", "attack", "line"]
TextKind: TypeAlias = Literal["number", "letter"]


class Shape(NamedTuple):
    kind: AreaKind | LineKind | TextKind
    points: tuple[Point, ...]
    text: str = ""


class Step(NamedTuple):
    say: str
    moves: tuple[Move, ...] = ()
    shapes: tuple[Shape, ...] = ()  # they last for this step alone
    mood: Mood = ""  # of the pieces that move


class Margins(NamedTuple):
    """The squares that the action needs round the board."""

    left: float = 0
    top: float = 0
    right: float = 0
    bottom: float = 0


@dataclass(frozen=True, kw_only=True)
class Story:
    title: str
    rule: list[str]  # the method, in paragraphs
    steps: list[Step]
    guide: list[Shape] = field(default_factory=list)  # what is drawn throughout
    margins: Margins = field(default_factory=Margins)
    solutions: list[Cells] = field(default_factory=list)  # in the order of their numbers
    is_a_search: bool = False  # which goes on after a solution
    cut: bool = False


@dataclass(frozen=True)
class Recording:
    puzzle: Puzzle
    events: list[Event]
    solutions: list[Cells]
    limit: str | None  # at which it was cut
    is_until_solved: bool

    @property
    def board(self) -> Cells:
        """The first solution, which is empty if there is none."""
        return self.solutions[0] if self.solutions else ()


def box(kind: AreaKind, x: float, y: float, width: float = 1, height: float = 1) -> Shape:
    """Round the squares that begin at (x, y)."""
    left, top, right, bottom = x - 0.5, y - 0.5, x + width - 0.5, y + height - 0.5
    return Shape(kind, ((left, top), (right, top), (right, bottom), (left, bottom)))


def put(puzzle: Puzzle, cell: int, value: int) -> Move:
    return puzzle.layout.piece(cell, value), *puzzle.layout.drawn_at(cell, value), value


def put_all(puzzle: Puzzle, placements: Iterable[tuple[int, int]]) -> tuple[Move, ...]:
    return tuple(put(puzzle, *placement) for placement in placements)


def first_fault(checker: Checker, board: Cells) -> tuple[str, list[tuple[int, int]]] | None:
    """Why a full board is no solution, and the placements that are to blame."""
    if not (faults := checker.violations(board)):
        return None
    fault = faults[0]
    blamed = [(cell, board[cell]) for cell in fault.cells if 0 <= cell < len(board)]
    return f"it breaks the rule {fault.rule}: {fault.message}", blamed


def ending_of_a_search(recording: Recording) -> Step:
    puzzle, board = recording.puzzle, recording.board
    if recording.limit:
        said = f"The recording is cut here, at {recording.limit}."
        shown = "Here is the first solution again."
    elif recording.is_until_solved and board:
        said, shown = "The search stops here.", "This is its first solution."
    else:
        said, shown = "Every trial has been made.", "Here is the first solution again."
    if not board:
        return Step(said if recording.limit else f"{said} There is no solution.")
    return Step(f"{said} {shown}", put_all(puzzle, enumerate(board)), mood="solved")


def ending_on(story: Story, puzzle: Puzzle, board: Cells, solver: str) -> Story:
    """A story that was cut before its first solution, closed with that of another solver."""
    said = f"{story.steps[-1].say} Here is a solution that the solver {solver} found."
    last = Step(said, put_all(puzzle, enumerate(board)), mood="solved")
    return replace(story, steps=[*story.steps[:-1], last])


def on_further_rules(puzzle: Puzzle) -> list[str]:
    names = ", ".join(rule.name for rule in puzzle.further)
    said = f"This search knows nothing of the further rules ({names}) until its board is full."
    return [said] if names else []
