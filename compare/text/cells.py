"""The cells of a line and the whole numbers in them, as programs and spreadsheets write them."""

import csv
import re
from collections.abc import Sequence
from decimal import Decimal

from ...models.queens.notation import file_name

QUEEN_MARKS = frozenset({"Q", "q", "♛", "♕", "👑", "👸", "D", "True", "true", "TRUE"})
EMPTY_MARKS = frozenset(
    {"", ".", "_", "-", "0", "·", "□", "__", "--", "..", "___", "---"}
    | {"False", "false", "FALSE", "None", "null"}
)
NO_VALUE = frozenset({"None", "null", "nil", "nan", "NaN", "undefined"})
BARS = "|│┃║¦"
BRACKETS = "[](){}⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"
LONGEST_NUMBER = 400  # digits
LONGEST_TABLE_ROW = 100_000  # characters; Python's csv module refuses a field that is much longer

_SEPARATORS = re.compile(f"[\\s,;&\"'*{BARS}{re.escape(BRACKETS)}─-╿]+")
_PLAIN = re.compile(r"[+-]?\d{1,400}(?:\.\d*)?(?:[eE][+-]?\d{1,2})?", re.ASCII)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?", re.ASCII)


def separator_in(line: str, candidates: str) -> str | None:
    """The first of these that the line holds."""
    return next((mark for mark in candidates if mark in line), None)


def fields(line: str, separator: str | None, quotes: bool = True) -> list[str]:
    """The line cut at each separator, or at its spaces if it has none.

    Empty fields are kept. With `quotes`, a separator within double quotes is part of its field.
    """
    if quotes and '"' in line and len(line) <= LONGEST_TABLE_ROW:
        parts = next(csv.reader([line], delimiter=separator or " ", skipinitialspace=True))
    else:
        parts = line.split(separator)
    return [part.strip() for part in parts]


def split_cells(line: str) -> list[str]:
    """The fields of a grid's row, without its frame, its brackets and any quotes."""
    line = re.sub(f"[{BARS}]", "|", line).strip(" ")
    if line.count("|") > 2:
        before, *inner, after = fields(line, "|", quotes=False)
        if all(" " not in field for field in inner):
            return [*filter(None, [before]), *inner, *filter(None, [after])]
    enclosed = line.rstrip(", \t").endswith(("]", ")", "}"))
    line = re.sub(r"[|\[\](){}]", " ", line).strip(" ")
    separator = separator_in(line, "\t;,&")
    cells = fields(line.rstrip(", ") if enclosed else line, separator, quotes=False)
    return [cell.strip("\"'").strip() for cell in cells]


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


def tokens_of(line: str) -> list[str]:
    """What stands between spaces, commas, brackets, bars and quotes."""
    return [token for token in _SEPARATORS.split(line) if token]


def is_numeral(token: str) -> bool:
    return bool(_PLAIN.fullmatch(token))


def integer(token: str, grouped: bool = False) -> int | None:
    """16, 16.0, 1.6e1 or 16,00; and 1.024 or 1,024 if digits may be `grouped` in thousands."""
    if grouped and len(token) < LONGEST_NUMBER and (match := _GROUPED.fullmatch(token)):
        return int(re.split("[.,]", token.replace(match[1], ""))[0])
    token = re.sub(r",(0++)$", r".\1", token)
    if not is_numeral(token):
        return None
    number = Decimal(token)
    return int(number) if number == int(number) else None


def integers(tokens: list[str]) -> list[int | None]:
    # 1.000 is a thousand unless every number beside it has three decimals too.
    grouped = not all(token.endswith((".000", ",000")) for token in tokens)
    return [integer(token, grouped) for token in tokens]


def numbers(line: str) -> list[int] | None:
    """The numbers of a line that holds nothing else; [] for a line of separators."""
    if "\t" in line and " " in line and (row := table_row(line)):
        return row
    tokens = line.split()
    if _all_digits(tokens, LONGEST_NUMBER):
        return list(map(int, tokens))
    tokens = tokens_of(line)
    if not all(token[0] in "+-0123456789" for token in tokens):
        return None
    may_have_decimal_commas = ", " not in line and re.search(r"\d,0++\b(?!,)", line)
    if _all_digits(tokens, longest=2) and not may_have_decimal_commas:
        return list(map(int, tokens))
    return table_row(line) or _all_whole(tokens)


def table_row(line: str) -> list[int] | None:
    """The line as a table's row, in whose fields a comma or a space may be part of a number."""
    if len(line) > LONGEST_TABLE_ROW:
        return None
    separator = separator_in(line, "\t;|&") or ("," if '"' in line else None)
    cells = [cell for cell in fields(line.strip(), separator) if cell]
    if len(cells) < 2 or (separator == ";" and all(re.search(r"\d[, ]\d{3}", c) for c in cells)):
        return None  # 101 102 103; 104 105 106 is two rows
    return _all_whole(cells)


def counts_up(column: Sequence[int | None]) -> bool:
    """Whether these are the labels 0, 1, 2, ... or 1, 2, 3, ..."""
    start = 1 if column and column[0] else 0
    return bool(column) and all(label == index for index, label in enumerate(column, start))


def is_index(column: Sequence[int | None]) -> bool:
    """Whether they count up or down."""
    return counts_up(column) or counts_up(column[::-1])


def _all_digits(tokens: list[str], longest: int) -> bool:
    digits = "".join(tokens)
    return not tokens or (
        digits.isascii() and digits.isdigit() and max(map(len, tokens)) <= longest
    )


def _all_whole(tokens: list[str]) -> list[int] | None:
    found = [number for number in integers(tokens) if number is not None]
    return found if len(found) == len(tokens) else None
