"""HTML as plain text, in which a table's rows are lines and its cells are separated by tabs."""

import re
from html import unescape

# Python's own parser takes quadratic time on some unclosed tags.
_TAG = re.compile(r"<(/?\w++|[!?])[^<>]*+>")


def without_markup(html: str) -> str:
    """Line numbers are kept, as long as no two rows of a table share a line."""
    first, *rest = _TAG.split(html)
    parts = [first]
    row: list[list[str]] | None = None  # the pieces of text in each cell of the open row
    newlines = 0
    for tag, text in zip(map(str.lower, rest[::2]), rest[1::2]):
        if row is not None and tag in ("tr", "/tr", "/table"):
            parts.append(_line(row, newlines))
            row, text = None, text.removeprefix("\n")
        if tag == "tr":
            row, newlines = [], 0
        if row is None:
            parts.append(text)
            continue
        newlines += text.count("\n")
        if tag in ("td", "th"):
            row.append([])
        if row:
            row[-1].append(text)
    if row:
        parts.append(_line(row, newlines))
    return unescape("".join(parts)).replace("\xa0", " ")


def _line(row: list[list[str]], newlines: int) -> str:
    return "\t".join(" ".join("".join(cell).split()) for cell in row) + "\n" * (newlines + 1)
