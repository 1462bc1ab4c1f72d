"""Names the mistake behind a wrong list of boards, where it is a known one."""

from collections import Counter
from collections.abc import Iterable, Mapping

from ...models.published import published
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.job import Task
from .evidence import Evidence
from .results import Verdict

MIRRORS = ("mirrored left to right", "mirrored top to bottom")
LIMIT = 50_000  # boards; past this, looking for a pattern takes too long
ONE_LIST = "one list is stored many times; store a copy of each board"
# Constructions go by the order modulo 4. Each class has its first telling size and its step.
CLASSES_OF_ORDERS = {"odd sizes": (3, 2), "multiples of 4": (4, 4), "sizes 6, 10, 14, ...": (6, 4)}


def in_one_size(verdicts: Mapping[int, Verdict]) -> str | None:
    right = [n for n, verdict in verdicts.items() if verdict == Verdict.AGREE]
    if len(right) != 1:
        return None
    return f"it is right at n = {right[0]}; if it is meant for that only, pass --sizes {right[0]}"


def in_orders(verdicts: Mapping[int, Verdict]) -> str | None:
    """For code that is right on one class of orders, and wrong at every other."""
    right = {n for n, verdict in verdicts.items() if verdict == Verdict.AGREE and n > 2}
    for name, (first, step) in CLASSES_OF_ORDERS.items():
        members = {n for n in verdicts if n >= first and (n - first) % step == 0}
        if right == members and len(right) > 1:
            sizes = f"{min(right)}..{max(right)}:{step}"
            return f"it is right at {name}; if it is meant for those only, pass --sizes {sizes}"
    return None


def in_invalid(evidence: Evidence) -> str | None:
    puzzle, entries = evidence.puzzle, evidence.outcome.entries
    transcript = evidence.outcome.transcript
    if transcript.one_list and len(entries) > 1:
        return ONE_LIST
    sizes = {entry.n for entry in entries}
    if len(sizes) > 1 and sizes.issubset(transcript.sizes_run):
        return "boards of an earlier size are still there; state is kept between calls"
    from_zero = entries and sorted(entries[0].cells or ()) == list(range(puzzle.size))
    if from_zero and puzzle.normal and "values" in puzzle.type.options:
        options = f"--sizes {puzzle.n} --values 0..{puzzle.size - 1}"
        return f"its numbers start at 0; if that is meant, pass {options}"
    return None


def in_repeats(evidence: Evidence) -> str:
    puzzle, listed = evidence.puzzle, evidence.outcome.boards
    times = Counter(listed)
    repeated = {board for board, count in times.items() if count > 1}
    if not repeated:
        return "images of one board are listed as different classes; try all eight symmetries"
    if evidence.outcome.transcript.one_list:
        return ONE_LIST
    if evidence.task is Task.ALL and max(times.values()) == 2 and len(listed) < LIMIT:
        if repeated in _mirrored(puzzle, repeated):
            return f"mirror images are doubled: {len(repeated):,} boards are listed twice"
    return f"repeats: {len(listed):,} boards are listed, {len(times):,} of them different"


def in_missing(evidence: Evidence, total: int) -> str | None:
    """All that are listed are valid and different; `total` is how many there should be."""
    puzzle, listed, symmetry = evidence.puzzle, evidence.outcome.boards, evidence.puzzle.symmetry
    if len(evidence.outcome.entries) == 1:
        return "only the first solution is given"
    if evidence.task is not Task.ALL or len(listed) >= LIMIT or not puzzle.symmetric:
        return None
    every_class = len({image for board in listed for image in symmetry.orbit(board)}) == total
    if every_class and len(set(map(symmetry.canonical, listed))) == len(listed):
        return "right only up to symmetry: one board of each class; that is --task fundamental"
    if total - len(listed) <= len(listed) / 2:  # a few lost boards always have listed images
        return None
    if any(len(mirrored.union(listed)) == total for mirrored in _mirrored(puzzle, listed)):
        return "mirror images are missing"
    if every_class:
        return "right only up to symmetry: every class is there, but not every image"
    return None


def _mirrored(puzzle: Puzzle, boards: Iterable[Cells]) -> list[set[Cells | None]]:
    """The boards' images in each of the mirrors that the puzzle has."""
    images = zip(puzzle.symmetry.names, zip(*map(puzzle.symmetry.images, boards)))
    return [set(turned) for name, turned in images if name in MIRRORS]


def in_count(puzzle: Puzzle, count: int, total: int) -> str | None:
    classes = published(puzzle, fundamental=True)
    if count == 1 < total:
        return "only the first solution is counted"
    if classes and count == classes.number:
        return "right only up to symmetry: that is the number of fundamental solutions"
    if 2 * count == total:
        return "exactly half: mirror images are missing"
    return "exactly double: mirror images are doubled" if count == 2 * total else None
