"""The errors that are the user's to fix, and the wording that their messages share."""

import difflib
import inspect
import os
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

CPSAT_LIMIT = 2**62 - 1
USERS_FOLDER = "MAGICQUEENS_FOLDER"  # tells it to a process that works in a scratch folder


class BadInput(ValueError):
    """Input that cannot be used. The message names the cause."""


class BadFunction(BadInput):
    """A fault of a user's function. The message begins with its file and line."""


def unknown(what: str, name: object, known: Iterable[str]) -> BadInput:
    names = list(known)
    close = difflib.get_close_matches(str(name), names, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    return BadInput(f"unknown {what} '{name}'.{hint} Known: {', '.join(names) or 'none'}")


def too_large(what: str) -> BadInput:
    return BadInput(
        f"{what} is too large for CP-SAT, where every sum and product has a limit of 2^62 - 1"
    )


def defined_at(function: Callable[..., Any]) -> tuple[str, int]:
    """The file and the line."""
    code = getattr(inspect.unwrap(getattr(function, "func", function)), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (repr(function), 0)


def blame(function: Callable[..., Any], fault: str) -> BadFunction:
    file, line = defined_at(function)
    return BadFunction(f"{file}, line {line}: {fault}")


def located(error: BaseException, file: str) -> str:
    """The error as "file, line 6: NameError: ...", at the last line of `file` that it passed."""
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and error.filename:
        where, line, source, text = error.filename, error.lineno, error.text, error.msg
    else:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [frame for frame in frames if frame.filename == file]
        where, text = file, str(error)
        line, source = (ours[-1].lineno, ours[-1].line) if ours else (None, None)
    if Path(where).is_relative_to(here := os.environ.get(USERS_FOLDER) or Path.cwd()):
        where = str(Path(where).relative_to(here))
    if "incompatible function arguments" in text:  # pybind lists every overload
        text = f"{text.splitlines()[0].partition('.')[0]} (CP-SAT takes whole numbers of 64 bits)"
    said = text if isinstance(error, BadInput) else f"{kind}: {text}".removesuffix(": ")
    place = f"{where}, line {line}" if line else where
    return f"{place}: {said}" + (f"\n    {source.strip()}" if source else "")


def whole(value: object, what: str) -> int:
    """`value` as an int, where it is one: 2.5 and True are refused rather than rounded."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BadInput(f"{what} must be a whole number, not {value!r}")
    return int(value)  # pyright: ignore[reportArgumentType]
