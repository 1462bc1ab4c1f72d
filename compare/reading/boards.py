"""The one reader of boards in text, for `check`, the option files and programs' output."""

import json

from ...models.puzzle_type import PuzzleType
from .found import Reading, Unreadable
from .objects import read_object, read_text


def read_boards(
    puzzle_type: PuzzleType, text: str, n: int | None = None, bare_totals: bool = False
) -> Reading:
    """`n` is the size expected, if one is. `bare_totals` says that a lone number may be a total,
    which matters at n = 1 only, where a board is a lone number too."""
    start = text[:100].lstrip()[:1]
    if start in ("[", "{"):
        try:
            document = json.loads(text)
        except (ValueError, RecursionError):
            return read_text(puzzle_type, text, n, bare_totals)
        try:
            reading = read_object(puzzle_type, document, n)
        except RecursionError:
            raise Unreadable("this JSON is nested too deeply to be boards") from None
        except Unreadable:
            if start == "[":
                read_text(puzzle_type, text, n)  # may fail too, and can name the line
            raise
        reading.how.insert(0, "JSON")
        return reading
    return read_text(puzzle_type, text, n, bare_totals)
