"""What a story is made of, and what may be drawn in its steps.

A piece is a queen or a number. It keeps its name when it moves, so that it can slide.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from ....models.drawing import FAULT, GIVEN, Graphic, Mood, Point, Polyline, Style, circle
from ....models.puzzle import Puzzle
from ....models.terms import Cells, Placement, Square
from ....solvers.checking import Checker

Move: TypeAlias = tuple[float, ...]  # (piece, x, y, value), or (piece,) to take it off
Event: TypeAlias = tuple[Any, ...]  # what an algorithm tells its `watch`

SHADE = Style("shade", GIVEN, opacity=0.18)  # what the step speaks of
EXHAUSTED = Style("exhausted", FAULT, opacity=0.27)  # where nothing is left to try
VACATED = Style("vacated", stroke=FAULT, width=0.07, dashes=(0.12, 0.15))
ATTACK = Style("attack", stroke=FAULT)


class Step(NamedTuple):
    say: str
    moves: tuple[Move, ...] = ()
    graphics: tuple[Graphic, ...] = ()  # they last for this step alone
    mood: Mood = "plain"  # of the pieces that move


@dataclass(frozen=True, kw_only=True)
class Story:
    title: str
    rule: list[str]  # the method, in paragraphs
    steps: list[Step]
    guide: Sequence[Graphic] = ()  # what is drawn throughout
    solutions: list[Cells] = field(default_factory=list)  # in the order of their numbers
    is_a_search: bool = False  # which goes on after a solution
    cut: bool = False

    def passing_graphics(self) -> list[Graphic]:
        """Those of all its steps, each once."""
        return list(dict.fromkeys(each for step in self.steps for each in step.graphics))


@dataclass(frozen=True)
class Recording:
    puzzle: Puzzle
    events: list[Event]
    solutions: list[Cells]
    limit: str | None  # at which it was cut
    is_until_solved: bool


def put(puzzle: Puzzle, placements: Iterable[Placement]) -> tuple[Move, ...]:
    layout = puzzle.layout
    return tuple(
        (layout.piece_name(cell, value), *layout.drawn_at(cell, value), value)
        for cell, value in placements
    )


def solved(puzzle: Puzzle, board: Cells, said: str) -> Step:
    return Step(said, put(puzzle, enumerate(board)), mood="solved")


def arrow(
    style: Style, start: Point, end: Point, *, gap: float = 0.36, head: float = 0.16
) -> Polyline:
    """It leaves a `gap` for the piece at its start. A `head` of no length is a bar."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    dx, dy = math.cos(angle), math.sin(angle)

    def point(along: float, aside: float = 0) -> Point:
        return start[0] + along * dx - aside * dy, start[1] + along * dy + aside * dx

    tip = math.dist(start, end) - 0.36
    left, right = point(tip - head, 0.14), point(tip - head, -0.14)
    return Polyline(style, (point(gap), point(tip), left, point(tip), right))


def attacks(one: Square, other: Square) -> bool:
    files, ranks = abs(one[0] - other[0]), abs(one[1] - other[1])
    return one != other and (files == ranks or 0 in (files, ranks))


def attack(puzzle: Puzzle, attacker: Square, victim: Square) -> tuple[Graphic, ...]:
    return _attack(puzzle.layout.position(*attacker), puzzle.layout.position(*victim))


@lru_cache(maxsize=4096)  # a search meets the same few again and again
def _attack(start: Point, end: Point) -> tuple[Graphic, ...]:
    return circle(ATTACK, start, 0.47), arrow(ATTACK, start, end, gap=0.47)


def first_fault(checker: Checker, board: Cells) -> tuple[str, list[Placement]] | None:
    """Why a full board is no solution, and the placements that are to blame."""
    if not (faults := checker.violations(board)):
        return None
    fault = faults[0]
    blamed = [(cell, board[cell]) for cell in fault.cells if 0 <= cell < len(board)]
    return f"it breaks the rule {fault.rule}: {fault.message}", blamed
