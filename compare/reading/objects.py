"""Boards in what a function returns, or a JSON document holds."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain
from math import isqrt
from numbers import Real
from typing import Any

from ...models.found import Found
from ...models.layout import Layout
from ...models.puzzle_type import PuzzleType
from ...models.queens.layout import Chessboard
from .drawn import EMPTY_MARKS
from .found import Reading, Unreadable
from .lines import integer
from .placements import Placement, placed, settle
from .queens import read_queens
from .squares import read_squares
from .text import clean

KEYS = ("solutions", "boards", "squares", "solution", "board", "square", "queens", "ranks", "grid")


@dataclass(frozen=True)
class Reader:
    """How the boards of one layout are read."""

    from_text: Callable[[str, int | None, bool], Reading]
    from_object: Callable[[Any, int | None], Any]  # one board, or None
    collect: Callable[[list[Any], int | None], Reading]  # what `from_object` gave


def read_text(
    puzzle_type: PuzzleType, text: str, n: int | None, bare_totals: bool = False
) -> Reading:
    return READERS[puzzle_type.layout].from_text(text, n, bare_totals)


def plain(thing: Any) -> Any:
    """Lists, dicts, numbers and strings only, so that no code of the user's crosses over."""
    if thing is None or type(thing) in (int, str, bool, float):
        return thing
    if hasattr(thing, "to_numpy"):
        thing = thing.to_numpy()
    if hasattr(thing, "tolist"):
        return plain(thing.tolist())
    if isinstance(thing, Mapping):
        keys = [tuple(k) if isinstance(k := plain(key), list) else k for key in thing]
        return dict(zip(keys, map(plain, thing.values())))
    if isinstance(thing, str | bytes):
        return thing.decode(errors="replace") if isinstance(thing, bytes) else str(thing)
    if isinstance(thing, set | frozenset) and any(isinstance(item, int) for item in thing):
        return "a set of numbers, which has no order"
    if isinstance(thing, Iterable):
        return [item if type(item) is int else plain(item) for item in thing]
    if hasattr(thing, "__index__") or (isinstance(thing, Real) and thing % 1 == 0):
        return int(thing)  # pyright: ignore[reportArgumentType]
    return str(thing)


def read_object(puzzle_type: PuzzleType, thing: Any, n: int | None) -> Reading:
    """`thing` is made of lists, dicts, numbers and strings."""
    thing = _unwrapped(thing)
    if isinstance(thing, str):
        return read_text(puzzle_type, clean(thing), n)
    if isinstance(thing, list) and thing and _is_text(thing, n):
        parts = [thing] if _one_text(puzzle_type, thing, n) else thing
        reading = read_text(puzzle_type, clean("\n\n".join(map(_as_text, parts))), n)
        if len(reading.boards) < len(parts) and len(parts) > 1:
            raise Unreadable(
                f"{len(parts)} items hold only {len(reading.boards)} boards", text=repr(thing)
            )
        reading.boards = [Found(b.n, b.cells, None, b.faults, b.queens) for b in reading.boards]
        return reading
    reader = READERS[puzzle_type.layout]
    whole = reader.from_object(thing, n) if thing != [] else None
    parts = [whole] if whole else [reader.from_object(part, n) for part in _parts(thing)]
    for number, part in enumerate(parts):
        if part is None:
            raise Unreadable(f"item {number + 1} is not a board", text=repr(thing[number]))
    return reader.collect(parts, n)


def _parts(thing: Any) -> list[Any]:
    if not isinstance(thing, list):
        raise Unreadable("this is not a board", text=repr(thing))
    return thing


def _unwrapped(thing: Any) -> Any:
    """Take boards out of records such as {"n": 8, "solutions": [...]}."""
    if isinstance(thing, Mapping):
        key = next((key for key in KEYS if key in thing), None)
        return _unwrapped(thing[key]) if key else thing
    if isinstance(thing, list) and thing and isinstance(thing[0], Mapping):
        return [_unwrapped(item) for item in thing]
    return thing


def _leaves(thing: Any) -> Iterable[Any]:
    return chain.from_iterable(map(_leaves, thing)) if isinstance(thing, list) else [thing]


def _is_text(thing: list[Any], n: int | None) -> bool:
    """Whether it holds strings other than plain numbers: ".Q..", "a1", "0100" or "2413"."""
    strings = (leaf for leaf in _leaves(thing[:50]) if isinstance(leaf, str))
    return any(_number(text) is None or (len(text) > 3 and len(text) == n) for text in strings)


def _one_text(puzzle_type: PuzzleType, thing: list[Any], n: int | None) -> bool:
    """Whether the list is the rows or squares of one board rather than a list of boards."""
    first = thing[0]
    if isinstance(first, list):
        return (
            all(not isinstance(c, list) and (len(str(c)) < 2 or c in EMPTY_MARKS) for c in first)
            and n != 1
        )
    try:
        return not any(
            b.cells and b.n == (n or b.n)
            for b in read_text(puzzle_type, clean(str(first)), n).boards
        )
    except Unreadable:
        return "\n" not in str(first).strip()


def _as_text(part: Any) -> str:
    if not isinstance(part, list):
        return str(part)
    rows = [
        "|" + "|".join(map(str, row)) + "|" if isinstance(row, list) else str(row) for row in part
    ]
    return "\n".join(rows)


def _number(thing: Any) -> int | None:
    if isinstance(thing, int):
        return int(thing)
    if isinstance(thing, float):
        return int(thing) if thing.is_integer() else None
    return integer(thing.strip()) if isinstance(thing, str) else None


def _numbers(thing: Any) -> list[int] | None:
    if not isinstance(thing, list | tuple) or not thing:
        return None
    if all(type(item) is int for item in thing):
        return list(thing)
    found = [number for number in map(_number, thing) if number is not None]
    return found if len(found) == len(thing) else None


def _rows(thing: Any) -> list[list[int]] | None:
    if not isinstance(thing, list) or not thing or not _numbers(thing[0]):
        return None
    rows = [row for row in map(_numbers, thing) if row]
    return rows if len(rows) == len(thing) else None


def _square(thing: Any, n: int | None) -> Found | None:
    if isinstance(thing, Mapping):  # {(row, column): value}
        places = [key for key in thing if len(_numbers(key) or ()) == 2]
        sides = [len({place[axis] for place in places}) for axis in (0, 1)]
        whole = len(places) == len(thing) == sides[0] ** 2 and sides[0] == sides[1]
        return _square([thing[place] for place in sorted(places)], n) if whole else None
    if n == 1 and _number(thing) is not None:
        thing = [thing]
    if (flat := _numbers(thing)) and isqrt(len(flat)) ** 2 == len(flat):
        return Found(isqrt(len(flat)), tuple(flat))
    rows = _rows(thing)
    if (
        not rows
        or (n and n > 1 and all(len(row) == n * n for row in rows))
        or (n == 1 and len(rows) > 1)
    ):
        return None
    if any(len(row) != len(rows) for row in rows):
        if not n and all(
            len(row) == len(rows[0]) == isqrt(len(row)) ** 2 > 4 and max(row) <= len(row)
            for row in rows
        ):
            return None
        widths = "/".join(map(str, sorted({len(row) for row in rows})))
        raise Unreadable(f"{len(rows)} rows of {widths} numbers make no square", text=repr(thing))
    return Found(len(rows), tuple(chain(*rows)))


def _queens(thing: Any, n: int | None) -> Placement | None:
    if isinstance(thing, Mapping):
        if all(isinstance(key, tuple) for key in thing):  # {(file, rank): 0 or 1}
            thing = [list(key) for key, there in thing.items() if there]
        else:
            thing = [[file, rank] for file, rank in thing.items()]
    if ranks := _numbers(thing):
        return Placement("ranks", None, ranks)
    rows = _rows(thing)
    if not rows:
        return None
    size = len(rows)
    sparse = all(row.count(0) >= size - 1 or set(row) <= {0, 1} for row in rows)
    drawing = sparse and rows != [[0]]  # that is the one list of ranks for n = 1
    if drawing and all(len(row) == size for row in rows) and size == (n or size):
        queens = [(f, size - 1 - i) for i, row in enumerate(rows) for f, v in enumerate(row) if v]
        return placed("drawn", None, queens, size)
    if all(len(row) == 2 for row in rows):
        return placed("pairs", None, [(file, rank) for file, rank in rows])
    return None


READERS: dict[type[Layout], Reader] = {
    Layout: Reader(read_squares, _square, lambda squares, _: Reading(squares)),
    Chessboard: Reader(read_queens, _queens, lambda boards, n: settle(boards, n, Reading())),
}
