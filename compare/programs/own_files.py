"""Which files belong to a submission, and so may be read by it.

One with a folder of its own has all of that. Any other has its file and the source files that it
imports or includes, directly or not. So it never has a sheet of grades that lies beside it.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from ...solvers.watched import MB
from .languages import language_of
from .sources import SOURCE_LIMIT, files_beside, readable
from .submissions import files_below, is_test
from .targets import Target

MOST_FILES, MOST_DATA = 1000, 64 * MB  # that are taken from one folder
INCLUDED = (".h", ".hh", ".hpp", ".hxx", ".tpp", ".inc", ".dzn")  # and never run by themselves
_IMPORTING = re.compile(r"(?i)(?:\b(?:include|import|import_module|require|from)\b|\{\$i\b)(.*)")
_JAVA_PACKAGE = re.compile(r"(?m)^\s*package\s+([\w.]+)\s*;")
_QUOTED = re.compile(r"""(?=["'`]([^"'`\n]{1,200})["'`])""")


def used_files(paths: Iterable[Path]) -> dict[Path, str]:
    """These files and the source files that they use, resolved, each with its text."""
    waiting = [path.resolve() for path in paths]
    roots = {_root(path) for path in waiting}
    for source in readable(waiting[:]):
        waiting += [helper.path.resolve() for helper in files_beside(source)[0]]
    texts: dict[Path, str] = {}
    while waiting:
        if (file := waiting.pop()) not in texts:
            texts[file] = _text(file)
            for name in _imported_names(texts[file]):
                for folder in {file.parent, *roots}:
                    waiting += _sources_named(name, folder)
    return texts


def folders_searched(files: Iterable[Path]) -> set[Path]:
    """Those that a compiler or an interpreter lists to find these files."""
    return set(map(_root, files))


def own_folder(target: Target, used: Iterable[Path]) -> Path | None:
    """Its subfolder of the folder that is graded. For a file that is named by itself, a folder
    below the current one that holds no other program."""
    assert target.path
    folder = (target.folder or target.path.parent).resolve()
    if not target.path.resolve().is_relative_to(folder) or holds_the_users_files(folder):
        return None
    if target.folder:
        return None if target.folder.is_symlink() else folder
    if not folder.is_relative_to(Path.cwd()):
        return None
    own = set(used)
    programs = (file for file in files_below(folder) if language_of(file.suffix))
    is_alone = all(file in own or is_test(file.relative_to(folder)) for file in programs)
    return folder if is_alone else None


def holds_the_users_files(folder: Path) -> bool:
    """Whether it is the current or the home folder, or lies above one."""
    places = Path.cwd(), Path(os.path.expanduser("~")).resolve()
    return any(place.is_relative_to(folder) for place in places)


def data_named(folder: Path, strings: Iterable[str]) -> list[Path]:
    """The files and folders in this one with which some of the strings begin, other than code."""
    names = {string.removeprefix("./").partition("/")[0] for string in strings}
    data, room = [], MOST_DATA
    for path in sorted(folder.iterdir()):
        if path.name in names and not _is_source(path):
            below = list(islice(path.rglob("*"), MOST_FILES))
            size = sum(each.lstat().st_size for each in (path, *below))
            if size <= room and len(below) < MOST_FILES:
                data.append(path)
                room -= size
    return data


def strings_in(texts: Iterable[str]) -> set[str]:
    return {string for text in texts for string in _QUOTED.findall(text)}


def _text(file: Path) -> str:
    if source := next(readable([file]), None):
        return source.text
    with suppress(OSError):
        if file.suffix in INCLUDED:
            with file.open(errors="replace") as opened:
                return opened.read(SOURCE_LIMIT)
    return ""


def _root(file: Path) -> Path:
    """Its folder, or the top of the tree where that is laid out as its Java package says."""
    package = _JAVA_PACKAGE.search(_text(file)) if file.suffix == ".java" else None
    parts = tuple(package[1].split(".")) if package else ()
    if parts and file.parent.parts[-len(parts) :] == parts:
        return file.parents[len(parts)]
    return file.parent


def _imported_names(text: str) -> set[str]:
    lines = _IMPORTING.findall(text)
    words = {word for line in lines for word in re.findall(r"[\w./-]{1,200}", line)}
    names = words | {word.lstrip(".").partition(".")[0] for word in words} | strings_in(lines)
    return {name for name in names if name.strip("./") and not os.path.isabs(name)}


def _sources_named(name: str, folder: Path) -> Iterator[Path]:
    """With or without its suffix. A folder, such as a package, stands for the sources in it."""
    with suppress(OSError, ValueError, RuntimeError):  # it is no name of a file
        path = (folder / name).resolve()
        files = [path, *(Path(f"{path}{suffix}") for suffix in (".py", ".js", ".inc"))]
        if path.is_dir() and path.is_relative_to(folder) and path != folder:
            files += islice(path.rglob("*"), MOST_FILES)
        elif path.is_dir():
            files.append(path / "index.js")
        yield from (file for file in map(Path.resolve, files) if _is_source(file))


def _is_source(path: Path) -> bool:
    return bool(language_of(path.suffix) or path.suffix in INCLUDED) and path.is_file()
