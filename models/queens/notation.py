"""Chess notation. Files and ranks count from 0 in Python, and from a and 1 in text."""

import re
from string import ascii_lowercase

from ..terms import Cells, Square


def file_name(file: int) -> str:
    """a, b, ..., z, aa, ab, ...: as spreadsheets name their columns."""
    more, last = divmod(file, 26)
    return (file_name(more - 1) if more else "") + ascii_lowercase[last]


def file_number(name: str) -> int:
    number = 0
    for letter in name.lower():
        number = number * 26 + ascii_lowercase.index(letter) + 1
    return number - 1


def square(file: int, rank: int) -> str:
    return f"{file_name(file)}{rank + 1}"


def chess(ranks: Cells) -> str:
    return " ".join(square(file, rank) for file, rank in enumerate(ranks))


def parse_square(text: str) -> Square | None:
    match = re.fullmatch(r"([a-z]{1,5})([0-9]{1,9})", text.lower())
    return (file_number(match[1]), int(match[2]) - 1) if match else None
