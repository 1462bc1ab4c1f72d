"""Which lines of an option file may be passed over, since they cannot hold a clue.

A clue in words that no reader knows, such as "column f row 1", must not pass for a title. It takes
two things to name a cell: numbers, lone letters, or a word such as "row". A title may have one, as
"Puzzle 3" does. Below the first clue no title is expected, so a line may have none.
"""

import re
from collections.abc import Iterable

from .cells import EMPTY_MARKS, NO_VALUE, QUEEN_MARKS, counts_up, fields, separator_in
from .errors import Unreadable
from .labels import labelled, wording

# A spreadsheet's #N/A or #DIV/0! is no comment.
COMMENT = re.compile(r"(?:#(?!N/A|[A-Z/0]++[!?])|//|(?<!\S)%).*")
_NUMBER_IN_A_CELL = re.compile(r"[,;\t]\d++(?:[,;\t]|$)|^\d++[,;\t]")
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
_NO_CLUE = re.compile(
    rf"""\d++([-./])\d++\1\d++ | \d++:\d\d(?::\d\d)? | \b(?:19|20)\d\d\b  # dates and times
    | \b\d\d?\.?[ ]{_MONTH} | \b{_MONTH}[ ]\d\d?\b
    | \b(\d++)[ ]?(?:x|×|by)[ ]?\2\b | \b\d++[ -]?queens\b  # the size
    | \b(?:n|sizes?|orders?|puzzle|problem|instance|board|grid|map|table|sheet|page|version
      |exercise|week)
      [\s=:,;]*+\d++(?:[ ]?(?:of|to|\.++|-)[ ]?\d++)?""",
    re.VERBOSE,
)
_INDEX = re.compile(
    r"""\d++(?:\.\d++)?
    | (?<![^\W\d])[a-z]++(?=\d{1,4}\b)  # the file of a chess square
    | (?<![\w'/.-])(?:[b-hj-mo-z]|[ai](?=\W*+(?:\d|$)))(?!\w|['/-]\w)  # not "a" as a word
    | \b(?:one|two|three|four|five|six|seven|eight|nine|ten)\b
    | \b(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th)\b
    | \b(?:last|top|bottom|left|right)\b""",
    re.VERBOSE,
)
_PLACE = re.compile(r"\b(?:rows?|col(?:umn)?s?|ranks?|diagonals?|corners?|cent(?:er|re)|middle)\b")
FEWEST_COLUMNS = 3  # of a header

Line = tuple[int, str]  # with its number


def is_words(line: str) -> bool:
    """Whether it is a comment, or has a word that is no mark of a cell and no label of a row."""
    if COMMENT.match(line.lstrip()):
        return any(map(str.isalnum, line))  # unlike a row of marks, such as # . . #
    marks = {mark.lower() for mark in EMPTY_MARKS | QUEEN_MARKS | NO_VALUE}
    words = set(re.findall(r"[^\W\d_]{3,}", line.lower())) - marks
    return bool(words) and len(labelled(line).numbers) < 2


def may_be_a_clue(line: str, is_title: bool = True) -> bool:
    """`is_title` says that no clue stands above the line."""
    said = _NO_CLUE.sub(" ", COMMENT.sub("", line).lower())
    parts = len(_INDEX.findall(said)) + bool(_PLACE.search(said))
    parts += bool(_NUMBER_IN_A_CELL.search(said))  # a table's row
    return parts > (1 if is_title else 0) and not _is_header(line)


def pass_over(lines: Iterable[Line], first_clue: int | None) -> None:
    """Refuse the first of these lines that may be a clue. `first_clue` is the number of a line."""
    for at, line in lines:
        if may_be_a_clue(line, is_title=first_clue is None or at <= first_clue):
            said = "this may be data, but cannot be read; if it is a comment, put # before it"
            raise Unreadable(said, at, line)


def beside_data(line: str) -> str:
    """The label of a line, and any remark after its data."""
    return line.replace(labelled(line).data, " ", 1)


def apart_from_words(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """The other lines, and then those of words, which are still to be passed over."""
    others = [(at, line) for at, line in lines if not is_words(line)]
    return others, [(at, line) for at, line in lines if is_words(line)]


def _is_header(line: str) -> bool:
    """Whether it names the columns in order, as a b c or "col 1, col 2, col 3" does."""
    cells = fields(line.lower(), separator_in(line, ",;\t|"), quotes=False)
    names = [name for cell in cells if (name := cell.strip(" |\"'"))]
    return _are_in_order(names) or _are_in_order(names[1:])  # the first may be a corner's


def _are_in_order(names: list[str]) -> bool:
    numbered = [re.sub(r"\b[a-z]$", lambda m: str(ord(m[0]) - ord("a")), name) for name in names]
    indices = [int(index) for name in numbered for index in re.findall(r"\d{1,9}", name)]
    is_one_each = len(indices) == len(names) >= FEWEST_COLUMNS
    return is_one_each and counts_up(indices) and len(set(map(wording, numbered))) == 1
