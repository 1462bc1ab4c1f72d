"""Reads a source file and its helpers, and finds in it the function to call and the fixed size."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from ...models.errors import BadInput
from ..text.files import file_text
from .errors import NoConstant, TargetError
from .languages import language_of
from .languages.language import Function, Source

SOURCE_LIMIT = 16 * 2**20  # bytes; a notebook holds its pictures
MOST_NEIGHBOURS = 500  # files that are looked at as possible helpers

_SIZE_NAME = (
    r"(?i:n|nq|(?:(?:board|grid|square|matrix)_?)?(?:size|side|dim|dimension|order)"
    r"|(?:n|num|no_of|number_?of|total)?_?queens?(?:_?(?:count|num|number))?)"
)
_SOLVING_NAME = r"(?i)queen|magic|solve|square"


def read_source(path: Path) -> Source:
    try:
        text = file_text(path, SOURCE_LIMIT)
    except BadInput as error:
        raise TargetError(str(error)) from None
    return _source(path, text)


@lru_cache(maxsize=2 * MOST_NEIGHBOURS)
def _source(path: Path, text: str) -> Source:
    """It is parsed once, though each file in a folder is looked at for every other one."""
    language = language_of(path.suffix)
    assert language is not None
    text = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")  # DOS's end of file
    text, mended = re.subn("[\xa0\u202f\u2007]", " ", text)
    notes = (f"{path}: {mended} no-break spaces were mended in the copy",) if mended else ()
    return language.mended(Source(path, language, text, notes))


def readable(paths: Iterable[Path]) -> Iterator[Source]:
    for path in paths:
        if language_of(path.suffix):
            with suppress(TargetError):
                yield read_source(path)


def files_beside(source: Source) -> tuple[list[Source], list[Source]]:
    """Of those in its language: the ones that it uses, directly or not, and the others."""
    paths = [
        path
        for path in sorted(source.folder.iterdir())
        if path.name != source.path.name and are_related(source, path)
    ]
    others, helpers, waiting = list(readable(paths[:MOST_NEIGHBOURS])), [], [source]
    while waiting:
        user = waiting.pop()
        used = [other for other in others if user.language.uses(user, other)]
        others = [other for other in others if other not in used]
        helpers += used
        waiting += used
    return helpers, others


def are_related(source: Source, path: Path) -> bool:
    """Whether the source could use that file, as a notebook can use a Python file."""
    language = language_of(path.suffix)
    return language is not None and language.name in (source.language.name, source.language.like)


def evident_functions(source: Source) -> list[Function]:
    """Those that may be the one to call: not called by others, named so, and giving a result."""
    functions = [each for each in source.functions if not each.name.startswith("_")]
    functions = [each for each in functions if not each.is_called] or functions
    functions = [each for each in functions if re.search(_SOLVING_NAME, each.name)] or functions
    functions = [each for each in functions if each.owner == "Solution"] or functions  # LeetCode's
    return [each for each in functions if not each.is_void] or functions


def constants(source: Source, name: str = r"[^\W\d]\w*") -> Iterator[re.Match[str]]:
    """Where a name is set to a number. The groups are `setting` and `value`."""
    setting = source.language.constant.replace("NAME", name)
    return re.finditer(rf"(?P<setting>{setting})(?P<value>\d{{1,7}})\b(?!\s*[.*/+-])", source.code)


def with_constant(source: Source, name: str, n: int) -> Source:
    if not (match := next(constants(source, re.escape(name)), None)):
        raise NoConstant(f"{source.path} does not set a constant {name} to a number")
    start, end = match.span("value")
    return replace(source, text=f"{source.text[:start]}{n}{source.text[end:]}")


def size_constants(source: Source, any_name: bool = False) -> dict[int, str]:
    """The names of the constants that look like a size, by their values."""
    found: dict[int, str] = {}
    for match in constants(source) if any_name else constants(source, _SIZE_NAME):
        head = re.sub(r"(?::\s*\w+\s*|\s+int\s*)?:?=\s*$|[\s(]+$", "", match["setting"])
        found.setdefault(int(match["value"]), re.findall(r"\w+", head)[-1])
    return {value: name for value, name in found.items() if value > 1}


def size_calls(source: Source) -> dict[int, Function]:
    """The functions of n that are called with a number, by that number."""
    found: dict[int, Function] = {}
    for function in source.functions:
        callee = re.escape(function.owner if function.owner_takes_n else function.name)
        call = rf"(?<!\w){callee}(?:\s+\w+)?\s*\(\s*(?:\w+\s*=\s*)?(\d{{1,7}})\s*[,)]"
        found |= {int(value): function for value in re.findall(call, source.code)}
    return {value: function for value, function in found.items() if value > 1}


def stated_size(source: Source) -> int | None:
    """The one size that it sets in a constant or passes in a call."""
    sizes = size_constants(source).keys() | size_calls(source).keys()
    return sizes.pop() if len(sizes) == 1 else None
