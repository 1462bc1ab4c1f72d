"""Names the mistake behind a wrong list of boards, where it is a known one."""

from collections import Counter

from ..models.published import published
from ..models.puzzle import Puzzle
from ..models.terms import Cells
from .running.errors import ALL, Attempt

MIRRORS = (4, 6)  # among the symmetries: left to right, and top to bottom
LIMIT = 50_000  # boards; past this, looking for a pattern takes too long


def in_invalid(attempt: Attempt, puzzle: Puzzle) -> str | None:
    boards = attempt.boards
    if attempt.one_list or (len(boards) > 1 and all(b.cells == boards[0].cells for b in boards)):
        return "one list is stored many times; store a copy of each board"
    if any(b.n != puzzle.n and b.n in attempt.sizes_run for b in boards):
        return "boards of an earlier size are still there; state is kept between calls"
    cells = boards[0].cells or ()
    if puzzle.kind == "magic" and puzzle.normal and sorted(cells) == list(range(puzzle.size)):
        return f"its numbers start at 0; if that is meant, pass --values 0..{puzzle.size - 1}"
    return None


def in_repeats(attempt: Attempt, puzzle: Puzzle, task: str, listed: list[Cells]) -> str:
    times = Counter(listed)
    repeated = {board for board, count in times.items() if count > 1}
    if not repeated:
        return "images of one board are listed as different classes; try all eight symmetries"
    if len(times) == 1 or attempt.one_list:
        return in_invalid(attempt, puzzle) or "repeats"
    if task == ALL and max(times.values()) == 2 and len(listed) < LIMIT:
        for mirror in MIRRORS:
            if {puzzle.symmetry.images(board)[mirror] for board in repeated} == repeated:
                return f"mirror images are doubled: {len(repeated):,} boards are listed twice"
    return f"repeats: {len(listed):,} boards are listed, {len(times):,} of them different"


def in_missing(puzzle: Puzzle, task: str, listed: list[Cells], total: int) -> str | None:
    """All that are listed are valid and different; `total` is how many there should be."""
    if len(listed) == 1:
        return "only the first solution is given"
    if task != ALL or not 0 < len(listed) < LIMIT or not puzzle.symmetric:
        return None
    turned = [puzzle.symmetry.images(board) for board in listed]
    closure = {image for eight in turned for image in eight}
    classes = len({puzzle.symmetry.canonical(board) for board in listed})
    if len(closure) == total and classes == len(listed):
        return "right only up to symmetry: one board of each class; that is --task fundamental"
    if total - len(listed) <= len(listed) / 2:  # a few lost boards always have listed images
        return None
    if any(len({*listed, *(eight[mirror] for eight in turned)}) == total for mirror in MIRRORS):
        return "mirror images are missing"
    if len(closure) == total:
        return "right only up to symmetry: every class is there, but not every image"
    return None


def in_count(puzzle: Puzzle, count: int, total: int) -> str | None:
    classes = published(puzzle, fundamental=True)
    if count == 1 < total:
        return "only the first solution is counted"
    if classes and count == classes.number:
        return "right only up to symmetry: that is the number of fundamental solutions"
    if 2 * count == total:
        return "exactly half: mirror images are missing"
    return "exactly double: mirror images are doubled" if count == 2 * total else None
