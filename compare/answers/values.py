"""What a function returns, or a JSON document holds, as lines that are read like printed ones."""

import re
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

from ..text.files import clean
from ..text.lines import BREAK, Lines, are_rows, logical_lines

BOARD_KEYS = (
    "solutions", "boards", "squares", "solution", "board", "square", "queens", "ranks", "grid",
)  # fmt: skip
TOTAL_KEYS = re.compile("count|total|num.*solutions", re.IGNORECASE)
LONGEST_RECORD = 4  # items of a tuple such as (found, board, steps)


def plain(thing: Any) -> Any:
    """Lists, tuples, dicts, numbers and strings only, so that no user's code crosses over."""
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
        return f"a set of {len(thing)} numbers, which has no order"
    if isinstance(thing, Iterable):
        items = [item if type(item) is int else plain(item) for item in thing]
        return tuple(items) if isinstance(thing, tuple) else items
    if hasattr(thing, "__index__") or (isinstance(thing, Real) and thing % 1 == 0):
        return int(thing)  # pyright: ignore[reportArgumentType]
    return str(thing)


def lines_of_value(thing: Any, with_totals: bool = True) -> Lines:
    """`thing` is plain. Of a record such as {"count": 2, "solutions": [...]}, the boards are
    taken, and the total if it is wanted."""
    if isinstance(thing, str):
        return Lines().extend(logical_lines(clean(thing)))
    lines = Lines(unit="item")
    if isinstance(thing, dict) and (key := _board_key(thing)):
        lines = lines_of_value(thing[key])
        totals = [name for name in thing if name != key and TOTAL_KEYS.fullmatch(str(name))]
        return lines.extend((1, f"solutions: {thing[name]}") for name in totals if with_totals)
    items = thing if _holds_parts(thing) else [thing]
    for number, item in enumerate(items, 1):
        lines.extend((number, text) for text in _written(item))
    return lines


def _board_key(record: dict[Any, Any]) -> str | None:
    return next((key for key in BOARD_KEYS if not isinstance(record.get(key, 0), int)), None)


def _holds_parts(thing: Any) -> bool:
    """Whether it is a list of rows, of boards or of a record's fields, rather than one row."""
    if not isinstance(thing, list | tuple):
        return False
    kinds = set(map(type, thing))
    if kinds == {str}:
        return are_rows(list(thing))
    is_short_tuple = isinstance(thing, tuple) and len(thing) <= LONGEST_RECORD
    return bool(kinds & {list, tuple, dict}) or (is_short_tuple and len(kinds) > 1)


def _written(thing: Any) -> Iterator[str]:
    if isinstance(thing, str):
        yield from (line for _, line in logical_lines(clean(thing)))
    elif isinstance(thing, dict) and (key := _board_key(thing)):
        yield from _written(thing[key])
    elif isinstance(thing, dict) and any(isinstance(part, list | dict) for part in thing.values()):
        for name, part in thing.items():
            yield f"{name}:"
            yield from _written(part)
    elif _holds_parts(thing):
        for part in thing:
            yield from _written(part)
        yield BREAK
    else:
        yield repr(list(thing) if isinstance(thing, tuple) else thing)
