"""The page of `show`: the solutions of a puzzle, and a player for an algorithm."""

from dataclasses import replace
from typing import Any

from ...models.board import flat
from ...models.drawing import SMALLEST_TEXT
from ...models.puzzle import Puzzle
from ...models.queens.layout import CROWN
from ...models.symmetry import square_symmetries
from ...models.terms import Cells
from ...solvers.answers import Answer
from ...solvers.checking import solutions_among
from ...solvers.job import Job, Task
from ...solvers.outcome import Status
from ...solvers.registry import REFERENCE
from ..report.templating import render
from .scenes import closed_lines, conflict_in_words, givens_in_conflict
from .stories.story import Step, Story

LIST_LIMIT = 8_000
LIST_SECONDS = 3.0
JAVASCRIPT_INTEGERS = 2**53  # from here on, its numbers are no longer exact


def solution_page(
    job: Job, answer: Answer, story: Story | None, story_leads: bool, notes: list[str]
) -> str:
    """It adds to the `notes` what had to be cut."""
    puzzle, seconds = answer.puzzle, min(LIST_SECONDS, job.time_limit or LIST_SECONDS)
    boards, complete = _listing(replace(job, time_limit=seconds, workers=1), answer, story)
    cut = None
    if boards and not complete:
        cut = f"This list is cut at its limit: {LIST_LIMIT:,} solutions, or {seconds:.2g} s."
        if not _listable(puzzle):
            cut = "There are too many solutions to list, so these are only a few of them."
        notes.append(f"the page lists {len(boards):,} solutions, which may not be all")
    title = repr(puzzle)
    return render(
        "show.html",
        title=title[0].upper() + title[1:],
        puzzle=puzzle,
        answer=answer,
        conflict=conflict_in_words(answer),
        closed_lines=list(closed_lines(answer)),
        cut=cut,
        story=story,
        story_leads=story_leads,
        ground="".join(puzzle.layout.background(puzzle.clues)),
        data=_board_data(answer) | _list_data(puzzle, boards, complete) | _story_data(story),
    )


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


def _exact(number: float) -> float | str:
    return number if abs(number) < JAVASCRIPT_INTEGERS else str(number)


def _board_data(answer: Answer) -> dict[str, Any]:
    puzzle, layout = answer.puzzle, answer.puzzle.layout
    in_conflict = set(givens_in_conflict(answer))
    return {
        "queens": not layout.shows_values,
        "n": layout.columns,
        "size": layout.drawn_size,
        "places": [layout.drawn_at(cell, 0) for cell in range(puzzle.size)],
        "marks": {str(value): mark for value, mark in layout.marks.items()},
        "digits": layout.longest_mark(puzzle.values),
        "sums": layout.has_line_sums,
        "givens": [
            {
                "cell": cell,
                "value": _exact(value),
                "place": layout.drawn_at(cell, value),
                "inConflict": (cell, value) in in_conflict,
            }
            for cell, value in puzzle.clues.givens
        ],
        "closedLines": list(closed_lines(answer).values()),
        "crown": CROWN,
        "smallestText": SMALLEST_TEXT,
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


def _story_data(story: Story | None) -> dict[str, Any]:
    if story is None:
        return {}
    distinct: dict[Step, int] = {}  # a search repeats few steps many times
    order = [distinct.setdefault(step, len(distinct)) for step in story.steps]
    steps = [step._replace(moves=[list(map(_exact, m)) for m in step.moves]) for step in distinct]
    return {"steps": steps, "order": order, "guide": story.guide, "margins": story.margins}
