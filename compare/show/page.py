"""The page of `show`: the solutions of a puzzle, and a player for an algorithm.

All that is drawn is written here as SVG. The page's scripts only copy it and move it about.
"""

from dataclasses import replace
from typing import Any

from ...models import drawing
from ...models.board import flat
from ...models.drawing import MOOD_COLOURS, Graphic, Label, svg, svg_groups
from ...models.puzzle import Puzzle
from ...models.queens.notation import file_name
from ...models.symmetry import square_symmetries
from ...models.terms import Cells, Clues
from ...solvers.answers import Answer
from ...solvers.checking import solutions_among
from ...solvers.job import Job, Task
from ...solvers.outcome import Status
from ...solvers.registry import REFERENCE
from ..report.templating import render
from .scenes import (
    closed_lines,
    clues_alone,
    conflict_in_words,
    givens_in_conflict,
    line_sums,
    summed_lines,
)
from .stories.story import Step, Story

LIST_LIMIT = 8_000
LIST_SECONDS = 3.0
JAVASCRIPT_INTEGERS = 2**53  # from here on, its numbers are no longer exact
# The variable of the style sheet for each colour of a grid, which follows the light or dark theme.
THEME = {
    drawing.INK: "text",
    drawing.GIVEN: "accent",
    drawing.FAULT: "disagree",
    drawing.SOLVED: "agree",
    drawing.LIGHT: "cell",
    drawing.DARK: "cell-line",
    drawing.WHITE: "card",
}


def solution_page(
    job: Job, answer: Answer, story: Story | None, story_leads: bool
) -> tuple[str, list[str]]:
    """The page, and notes on what was cut."""
    puzzle, job = answer.puzzle, replace(job.within(LIST_SECONDS), workers=1)
    boards, complete = _listing(job, answer, story)
    cut, notes = None, []
    if boards and not complete:
        cut = f"This list is cut at its limit: {LIST_LIMIT:,} solutions, or {job.time_limit:.2g} s."
        if not _listable(puzzle):
            cut = "There are too many solutions to list, so these are only a few of them."
        notes.append(f"the page lists {len(boards):,} solutions, which may not be all")
    title, passing = repr(puzzle), story.passing_graphics() if story else []
    page = render(
        "show.html",
        title=title[0].upper() + title[1:],
        puzzle=puzzle,
        answer=answer,
        conflict=conflict_in_words(answer),
        givens_conflict=bool(givens_in_conflict(answer)),
        closed_lines=list(closed_lines(answer)),
        cut=cut,
        story=story,
        story_leads=story_leads,
        theme=THEME if puzzle.layout.shows_values else {},  # a chessboard is light in either
        drawn=_drawings(answer, story, passing),
        data=_board_data(puzzle)
        | _list_data(puzzle, boards, complete)
        | _step_data(story, passing),
    )
    return page, notes


def _listable(puzzle: Puzzle) -> bool:
    return not puzzle.classic or REFERENCE.is_quick(puzzle, Task.ALL)


def _listing(job: Job, answer: Answer, story: Story | None) -> tuple[list[Cells], bool]:
    """The solutions, and whether they are all. The player's come first, to keep their numbers."""
    puzzle = job.puzzle
    found = [*(story.solutions if story else []), *map(flat, answer.solutions)]
    if not found:
        return [], answer.complete
    listed, complete = [], False
    if _listable(puzzle):
        outcome = REFERENCE.run(replace(job, task=Task.ALL))
        if outcome.status is Status.INTERRUPTED:
            raise KeyboardInterrupt
        listed, complete = outcome.boards, outcome.complete
    if not complete:
        found += solutions_among(puzzle, sorted(puzzle.symmetry.orbit(found[0])), job.time_limit)
    boards = list(dict.fromkeys([*found, *listed]))
    return boards[:LIST_LIMIT], complete and len(boards) <= LIST_LIMIT


def _drawings(answer: Answer, story: Story | None, passing: list[Graphic]) -> dict[str, Any]:
    """In SVG, the empty boards, a piece in each mood, and what the steps draw."""
    puzzle, layout = answer.puzzle, answer.puzzle.layout
    ground, text_size = layout.ground(puzzle.clues), layout.text_size(puzzle.values)
    pieces = {mood: layout.piece(0, (0, 0), text_size, mood) for mood in MOOD_COLOURS}
    if answer.solutions:
        sums = line_sums(puzzle, flat(answer.solutions[0]))
        board = svg([*ground, *sums], to_come=pieces["plain"])
    else:
        board = svg(clues_alone(answer), "The board with its clues")
    if layout.shows_values:  # in an image, the rings move with the given numbers
        image = layout.ground(Clues())
    else:  # an image is too small for the names of the files and the ranks
        image = [graphic for graphic in ground if not isinstance(graphic, Label)]
    return {
        "board": board,
        "image": svg(image, to_come=pieces["plain"]),
        "stage": story and svg([*ground, *story.guide], to_come=[*passing, *pieces["plain"]]),
        "pieces": {mood: svg_groups(piece) for mood, piece in pieces.items()},
        "passing": "".join(svg_groups([graphic]) for graphic in passing),
    }


def _exact(number: float) -> float | str:
    return number if abs(number) < JAVASCRIPT_INTEGERS else str(number)


def _board_data(puzzle: Puzzle) -> dict[str, Any]:
    layout = puzzle.layout
    return {
        "queens": not layout.shows_values,
        "n": layout.columns,
        "files": list(map(file_name, range(layout.columns))),
        "units": drawing.UNITS,
        "places": [layout.drawn_at(cell, 0) for cell in range(puzzle.size)],
        "marks": {str(value): mark for value, mark in layout.marks.items()},
        "lines": [(sign, list(cells)) for sign, cells in summed_lines(puzzle)],
        "givens": [cell for cell, _ in puzzle.clues.givens] if layout.shows_values else [],
    }


def _list_data(puzzle: Puzzle, boards: list[Cells], complete: bool) -> dict[str, Any]:
    symmetry, classes = puzzle.symmetry, dict[Cells, int]()
    # Queens are turned as the squares of their drawing, which is in the shape of a magic square.
    turns = symmetry.permutations if puzzle.layout.shows_values else square_symmetries(puzzle.n)
    return {
        "boards": [list(map(_exact, board)) for board in boards],
        "classes": [classes.setdefault(symmetry.canonical(b), len(classes)) for b in boards],
        "symmetries": turns and list(zip(symmetry.names, turns)),
        "complete": complete,
        "symmetric": puzzle.symmetric and all(rule.builtin for rule in puzzle.rules),
    }


def _step_data(story: Story | None, passing: list[Graphic]) -> dict[str, Any]:
    """A step names its graphics by their places among the `passing` ones."""
    distinct: dict[Step, int] = {}  # a search repeats few steps many times
    order = [distinct.setdefault(step, len(distinct)) for step in (story.steps if story else [])]
    number_of = {graphic: number for number, graphic in enumerate(passing)}
    steps = [
        (say, [list(map(_exact, move)) for move in moves], list(map(number_of.get, graphics)), mood)
        for say, moves, graphics, mood in distinct
    ]
    return {"steps": steps, "order": order}
