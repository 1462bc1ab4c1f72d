"""How places are named in text, and the way back from a message to the places it names."""

import re
from string import ascii_lowercase

from .terms import Cells, Kind, Square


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


def place(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def named_in(message: str, kind: Kind, n: int, cells: Cells) -> set[int]:
    """The cells that a fault's message names, so that a drawing can mark them."""
    if kind == "queens":
        files = re.findall(r"\b([a-z]+)[0-9]+\b", message) + re.findall(r"file ([a-z]+)\b", message)
        return {file for file in map(file_number, files) if file < n}
    found: set[int] = set()
    for row, column in re.findall(r"row (\d+), column (\d+)", message):
        found.add((int(row) - 1) * n + int(column) - 1)
    for value in re.findall(r"^(-?\d+) is used", message):
        found.update(cell for cell, held in enumerate(cells) if held == int(value))
    if found:
        return found
    for row in re.findall(r"^row (\d+)", message):
        found.update(range((int(row) - 1) * n, int(row) * n))
    for column in re.findall(r"^column (\d+)", message):
        found.update(range(int(column) - 1, n * n, n))
    if message.startswith("the falling diagonal"):
        found.update(i * n + i for i in range(n))
    if message.startswith("the rising diagonal"):
        found.update(i * n + n - 1 - i for i in range(n))
    return found
