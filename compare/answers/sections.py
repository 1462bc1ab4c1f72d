"""Divides an output by the sizes that it is about, for a fixed size or a table of several.

A section starts at a board of another size, at a line that names one, or at a row of a table.
"""

from array import array
from collections import Counter
from dataclasses import replace
from itertools import accumulate

from ...solvers.outcome import Status
from ..text.lines import Lines
from . import words
from .claims import Passage, number_of
from .own_grids import PuzzleAt
from .pages import Page, notations_for, read_pages
from .totals import figures_in

LONGEST_TABLE = 10_000  # lines; a longer output is taken to be about one size
MOST_ROWS = 200  # of a table of totals


def sections_of(passage: Passage, at: PuzzleAt, stated: int | None) -> dict[int, Lines]:
    """It is empty where no size can be told. One that the source has `stated` is a last resort."""
    lines, notations = passage.lines, notations_for(passage.puzzle.type, at)
    read_pages(notations, [page := Page(lines.ends(LONGEST_TABLE // 2), None)])
    shapes = [shape for shape in page.shapes if shape.n >= notations.telling_size]
    sound = {shape.at: shape.n for shape in shapes if shape.is_well_formed}
    boards = sound or {shape.at: shape.n for shape in shapes if shape.end > shape.at + 1}
    starts = {} if sound else _rows_of_a_table(lines.texts, at)
    answers = list(starts or boards)
    for index in () if starts else page.prose:
        text = page.lines.texts[index].lower()
        named = {int(n) for match in words.SIZE.finditer(text) for n in match.groups() if n} - {0}
        boards_only = words.TOTAL.search(text) if boards else True
        if words.denies(text) or (boards_only and any(not f.is_size for f in figures_in(text))):
            answers.append(index)
        starts |= {index: min(named)} if len(named) == 1 else {}
    starts |= {index: n for index, n in boards.items() if index in answers}
    first = starts[min(starts)] if starts else 0
    indices = range(len(page.lines.texts))
    _, *size_at = accumulate(indices, lambda n, index: starts.get(index, n), initial=first)
    answered = sorted({size_at[index] for index in answers} - {0})
    if len(answered) > 1 and len(indices) == len(lines.texts):
        return {n: _only(lines, [i for i in indices if size_at[i] == n]) for n in answered}
    sizes = Counter(list(boards.values()) or [shape.n for shape in shapes] or answered or [stated])
    ((n, _),) = sizes.most_common(1)
    if stated and n == stated + 1 and shapes and all(s.values[:1] == (0,) for s in shapes):
        n = stated  # its arrays have an unused slot 0
    return {n: lines} if n and at(n) else {}


def divided(whole: Passage, at: PuzzleAt, stated: int) -> list[Passage]:
    """The output of a program that ignores n, as a passage for each of its sizes."""
    sections = sections_of(whole, at, stated) or {stated: whole.lines}
    parts = [Passage(puzzle, whole.outcome, sections[n]) for n in sections if (puzzle := at(n))]
    if len(parts) < 2:
        return parts
    ending = replace(whole.outcome, solve_seconds=None)  # the time is that of no single size
    well = replace(ending, status=Status.COMPLETE)
    last = [] if ending.status.is_a_limit else [replace(parts[-1], outcome=ending)]
    return [replace(part, outcome=well) for part in parts[:-1]] + last


def own_section(passage: Passage, at: PuzzleAt) -> Passage:
    """A program that takes n may show the smaller sizes too."""
    n = passage.puzzle.n
    sections = sections_of(passage, at, None) if 1 < len(passage.lines.texts) < MOST_ROWS else {}
    return replace(passage, lines=sections[n]) if {n - 1, n} <= sections.keys() else passage


def _rows_of_a_table(texts: list[str], at: PuzzleAt) -> dict[int, int]:
    """The sizes that lines start with, by index, if most go on with the number of solutions."""
    values = ([figure.value for figure in figures_in(text)] for text in texts[:MOST_ROWS])
    rows = {index: row for index, row in enumerate(values) if row[1:] and row[0] < MOST_ROWS}
    sizes = {index: row[0] for index, row in rows.items()}
    if not len(rows) == len(set(sizes.values())) > 1:
        return {}
    right = [row for row in rows.values() if (p := at(row[0])) and number_of(p) in row[1:]]
    return sizes if 2 * len(right) > len(rows) else {}


def _only(lines: Lines, indices: list[int]) -> Lines:
    origins = array("I", [lines.origins[at] for at in indices])
    return replace(lines, texts=[lines.texts[at] for at in indices], origins=origins)
