"""Bytes to clean text, whatever saved them."""

import codecs
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ...models.errors import BadInput
from .errors import Unreadable, in_file
from .html_tables import without_markup
from .sheets import workbook_text

FILE_LIMIT = 512 * 2**20
ZIP_START = b"PK\x03\x04"  # an .xlsx workbook is a zip file

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\xad"))
_LOOKALIKES = str.maketrans("−–‐‒“”„‘’\u2028\u2029\x85、", '----"""\'\'\n\n\n,') | _INVISIBLE


@contextmanager
def opened(path: str | PathLike[str], every_sheet: bool = False) -> Iterator[str]:
    """The file's text, or standard input for "-". Errors raised meanwhile get its name.

    A workbook must have its data on one sheet, unless `every_sheet` is wanted.
    """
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
        is_workbook = data.startswith(ZIP_START)
        text = clean(workbook_text(data, every_sheet)) if is_workbook else decode(data)
        del data
        if "\0" in text:
            raise Unreadable("this is not text; save it as .txt, .csv or .xlsx")
        yield text
    except BadInput as error:
        raise in_file(name, error) from None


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
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\f", "").replace("\x1a", "")
    if re.search(r"</t[dh]>", text[:100_000], re.IGNORECASE):
        text = without_markup(text)
    return text
