"""Sizes and values: 5, 3,5,7, 1..10 or 3..21:2."""

import re

from ...models.catalog import VALUES_LIMIT
from ...models.errors import BadInput
from .text import clean

_ITEM = re.compile(r"([+-]?[0-9]{1,400})(?:\.\.([+-]?[0-9]{1,400})(?::([0-9]{1,20}))?)?")


def read_numbers(text: str, what: str, limit: int = VALUES_LIMIT) -> list[int]:
    numbers: list[int] = []
    items = re.findall(r"[^\s,;]+", re.sub(r"\s*(\.\.|:)\s*", r"\1", clean(text).strip("[] ")))
    for item in items or [text]:
        match = _ITEM.fullmatch(item)
        if not match:
            raise BadInput(f"{what}: cannot read '{item}'; write 5, 3,5,7, 1..10 or 3..21:2")
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if last < first or step < 1:
            raise BadInput(f"{what}: '{item}' is an empty range")
        if len(numbers) + (last - first) // step >= limit:
            raise BadInput(f"{what}: '{item}' goes past the limit of {limit:,} entries")
        numbers += range(first, last + 1, step)
    return numbers
