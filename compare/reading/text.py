"""Bytes to clean text, whatever saved them."""

import codecs
import io
import re
import sys
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ...models.errors import BadInput
from .found import Unreadable

FILE_LIMIT = 512 * 2**20
SHEET_LIMIT = 5_000_000  # cells
FROM_A_SHEET = "\x01"  # starts the text of a spreadsheet, whose empty edges are not stored

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\xad"))
_LOOKALIKES = str.maketrans("−–‐‒“”„‘’\u2028\u2029\x85、", '----"""\'\'\n\n\n,') | _INVISIBLE


@contextmanager
def opened(path: str | PathLike[str]) -> Iterator[str]:
    """The file's text, or standard input for "-". Errors raised meanwhile get its name."""
    name = "standard input" if str(path) == "-" else str(path)
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(FILE_LIMIT + 1)
        elif Path(path).stat().st_size > FILE_LIMIT:
            data = None
        else:
            with Path(path).open("rb") as file:
                data = file.read(FILE_LIMIT + 1)
    except OSError as error:
        raise BadInput(f"cannot read {name}: {error.strerror}") from None
    if data is None or len(data) > FILE_LIMIT:
        raise BadInput(f"{name} is past the limit of {FILE_LIMIT >> 20} MB")
    try:
        text = _sheets(data) if data.startswith(b"PK\x03\x04") else decode(data)
        del data
        if "\0" in text:
            raise Unreadable("this is not text; save it as .txt, .csv or .xlsx")
        yield text
    except BadInput as error:
        joint = ", " if str(error).startswith("line ") else ": "
        raise BadInput(f"{name}{joint}{error}") from None


def unicode(data: bytes) -> str:
    """The bytes decoded, and nothing else changed."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 4 and not min(even, odd):
        return data.decode("utf-16-be" if even else "utf-16-le", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        boxes = re.search(rb"\xc4{3}|\xcd{3}|[\xb3\xba].*[\xb3\xba].*[\xb3\xba]", data[:5000])
        return data.decode("cp437" if boxes else "cp1252", "replace")


def decode(data: bytes) -> str:
    return clean(unicode(data))


def clean(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
    if "\r" in text:
        text = re.sub(r"\r+\n|\r", "\n", text)
    text = text.replace("\f", "").replace("\x1a", "")
    if re.search(r"</t[dh]>", text[:100_000], re.IGNORECASE):
        text = _html_tables(text)
    return text


def _html_tables(text: str) -> str:
    from html import unescape

    def row(match: re.Match[str]) -> str:
        cells = re.findall(r"<t[dh]\b[^>]*>(.*?)</t[dh]>", match[0], re.IGNORECASE | re.DOTALL)
        line = "\t".join(" ".join(re.sub(r"<[^>]*>", "", cell).split()) for cell in cells)
        return line + "\n" * max(1, match[0].count("\n"))

    text = re.sub(r"<tr\b.*?</tr>\n?", row, text, flags=re.IGNORECASE | re.DOTALL)
    return unescape(re.sub(r"<[^>\n]*>", "", text)).replace("\xa0", " ")


def _sheets(data: bytes) -> str:
    """Every sheet as tab-separated lines. In the first, line numbers are row numbers."""
    from openpyxl import load_workbook

    def rows(values_only: bool) -> Iterator[tuple[object, ...]]:
        for sheet in load_workbook(io.BytesIO(data), True, data_only=values_only).worksheets:
            sheet.reset_dimensions()  # pyright: ignore  # some programs store wrong ones
            yield from sheet.iter_rows(values_only=True)
            yield ()

    lines, cells = [], 0
    try:
        with warnings.catch_warnings(action="ignore"):
            for values, formulas in zip(rows(True), rows(False)):
                cells += len(values) + 1
                if cells > SHEET_LIMIT:
                    raise Unreadable(f"the workbook is past the limit of {SHEET_LIMIT:,} cells")
                # A formula that was never calculated must not pass for an empty cell.
                row = [f if v is None else v for v, f in zip(values, formulas)]
                lines.append("\t".join("" if v is None else " ".join(str(v).split()) for v in row))
    except Unreadable:
        raise
    except Exception as error:
        raise Unreadable(f"this is not a readable .xlsx workbook ({error})") from None
    return FROM_A_SHEET + clean("\n".join(lines))
