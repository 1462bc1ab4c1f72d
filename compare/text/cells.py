"""The cells of a grid's row, and the frames and headers round a grid."""

import re
from collections.abc import Sequence

from ...models.queens.notation import file_name
from .numbers import BARS

QUEEN_MARKS = frozenset({"Q", "q", "♛", "♕", "👑", "👸", "D", "True", "true", "TRUE"})
EMPTY_MARKS = frozenset(
    {"", ".", "_", "-", "0", "·", "□", "__", "--", "..", "___", "---"}
    | {"False", "false", "FALSE", "None", "null"}
)
NO_VALUE = frozenset({"None", "null", "nil", "nan", "NaN", "undefined"})


def split_cells(line: str) -> list[str]:
    """The fields of a grid's row, empty ones included. A frame and quotes are dropped."""
    line = re.sub(f"[{BARS}]", "|", line).strip(" ")
    if line.count("|") > 1:
        before, *inner, after = [field.strip() for field in line.split("|")]
        if all(" " not in field for field in inner) and len(inner) > 1:
            return [*filter(None, [before]), *inner, *filter(None, [after])]
    enclosed = line.rstrip(", \t").endswith(("]", ")", "}"))
    line = re.sub(r"[|\[\](){}]", " ", line).strip(" ")
    delimiter = next((d for d in "\t;,&" if d in line), None)
    fields = (line.rstrip(", ") if enclosed else line).split(delimiter)
    return [field.strip().strip("\"'").strip() for field in fields]


def is_border(line: str) -> bool:
    """Whether the line is part of a frame, or holds brackets alone."""
    bare = re.sub(r"\s", "", line)
    if re.fullmatch(r"[\[\](){},]+", bare) and ",," not in bare:
        return True
    framed = re.search(
        r"\+[-=]|[-=]\+|[─-╿]{2}|\|:?[-=]{3}|[-=]{3}[ :]{0,9}\|", line.replace("||", "")
    )
    return bool(framed and re.fullmatch(r"[-+=|:─-╿]+", bare) and re.search("[^│┃║]", bare))


def is_file_header(cells: Sequence[str]) -> bool:
    """Whether these are a, b, c and so on."""
    names = [cell.lower() for cell in cells if cell]
    names = list(names[0]) if len(names) == 1 else names
    return len(names) > 1 and all(name == file_name(file) for file, name in enumerate(names))
