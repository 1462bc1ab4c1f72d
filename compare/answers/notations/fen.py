"""Queens in the Forsyth–Edwards notation of chess programs: 1Q2/3Q/Q3/2Q1."""

import re

from ...text.lines import Lines
from .notation import Fit, Match, Notation, damaged
from .placing import placed

_POSITION = re.compile(r"(?<![\w/])[0-9a-zA-Z]++(?:/[0-9a-zA-Z]++){2,}+")


class Fen(Notation):
    @property
    def description(self) -> str:
        return "FEN"

    def read(self, lines: Lines, at: int, n: int | None) -> Match | None:
        text = lines.texts[at]
        position = _POSITION.search(text) if "/" in text else None
        if not position or not re.search("[Qq]", position[0]) or not re.search(r"\d", position[0]):
            return None
        rows = position[0].split("/")
        foreign = [row for row in rows if not re.fullmatch("[0-9Qq]+", row)]
        if len(foreign) > len(rows) / 2:
            return None  # a path
        queens = []
        for rank, row in enumerate(reversed(rows)):
            file = 0
            for token in re.findall(r"\d{1,9}|.", row):
                if token in "Qq":
                    queens.append((file, rank))
                elif not token.isdigit():
                    return damaged(lines, at, at + 1, f"{token!r} in this FEN is not a queen")
                file += int(token) if token.isdigit() else 1
            if file != len(rows):
                problem = f"the rank {row!r} of this FEN has {file} squares, not {len(rows)}"
                return damaged(lines, at, at + 1, problem)
        label = text[: position.start()]
        return placed(queens, len(rows), lines.line_number(at), at + 1, label, Fit.LIKELY)
