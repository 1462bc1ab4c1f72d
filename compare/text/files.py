"""From a file, or the bytes that a program printed, to clean text."""

import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from ...models.errors import BadInput
from .errors import Unreadable, in_file
from .tables import html_text, workbook_text

FILE_LIMIT = 512 * 2**20
ZIP_START = b"PK\x03\x04"  # an .xlsx workbook is a zip file
# For bytes without a byte-order mark. The last takes any bytes, so the library never has to guess.
ENCODINGS = ("utf-8", "windows-1252", "iso-8859-1")

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\xad"))
_LOOKALIKES = str.maketrans("−–‐‒“”„‘’\u2028\u2029\x85、", '----"""\'\'\n\n\n,') | _INVISIBLE
# Normalising would make 42 of 4², and a 3 of each bar in a frame that was drawn under DOS.
_POWERS = str.maketrans({"¹": "^1", "²": "^2", "³": "^3"})


def unicode(data: bytes) -> str:
    """The bytes decoded, and nothing else changed. No bytes are refused."""
    from bs4 import UnicodeDammit

    if not data:  # it would log that characters were replaced
        return ""
    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""


def decode(data: bytes) -> str:
    return clean(unicode(data))


def clean(text: str) -> str:
    """With plain characters and line ends, and without colour codes and HTML."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_POWERS)).translate(_LOOKALIKES)
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\f", "").replace("\x1a", "")
    if re.search(r"</t[dh]>", text[:100_000], re.IGNORECASE):
        text = html_text(text)
    return text


def file_text(path: str | PathLike[str], limit: int = FILE_LIMIT) -> str:
    """The text of code or JSON, as it was written. `limit` is in bytes."""
    data = _bytes_of(path, limit)
    with _naming(path):
        return _text_of(data)


@contextmanager
def opened(path: str | PathLike[str], every_sheet: bool = False) -> Iterator[str]:
    """The clean text of a file of data. Errors raised meanwhile get its name.

    A workbook must have its data on one sheet, unless `every_sheet` is wanted.
    """
    data = _bytes_of(path, FILE_LIMIT)
    with _naming(path):
        is_workbook = data.startswith(ZIP_START)
        text = clean(workbook_text(data, every_sheet) if is_workbook else _text_of(data))
        del data
        yield text


def _bytes_of(path: str | PathLike[str], limit: int) -> bytes:
    """Standard input for "-"."""
    too_large = BadInput(f"{_name(path)} is past the limit of {limit >> 20} MB")
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(limit + 1)
        elif Path(path).stat().st_size > limit:
            raise too_large
        else:
            with Path(path).open("rb") as file:  # a pipe tells no size
                data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"cannot read {_name(path)}: {error.strerror}") from None
    if len(data) > limit:
        raise too_large
    return data


def _text_of(data: bytes) -> str:
    if "\0" in (text := unicode(data)):
        raise Unreadable("this is not text in a known encoding; save it as plain text in UTF-8")
    return text


@contextmanager
def _naming(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise in_file(_name(path), error) from None


def _name(path: str | PathLike[str]) -> str:
    return "standard input" if str(path) == "-" else str(path)
