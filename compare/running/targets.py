"""What a user names for `validate`: a function, a source file, a command or a folder."""

import ast
import re
import shlex
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ...models.errors import BadInput
from ..reading.text import unicode
from .languages import LANGUAGES

Named = str | PathLike[str] | Callable[[int], Any]


@dataclass(frozen=True)
class Target:
    name: str
    function: Callable[[int], Any] | None = None
    path: Path | None = None
    member: str | None = None  # the function in the file; without one, the file is a program
    command: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()  # where a file has several functions and none is named

    @property
    def is_function(self) -> bool:
        return bool(self.function or self.member)


def targets_of(named: Iterable[Named]) -> list[Target]:
    """In the order given; a folder stands for its source files, by name."""
    found = [target for one in named for target in _targets(one)]
    if not found:
        raise BadInput("name at least one function, source file, command or folder")
    names = [target.name for target in found]
    targets = []
    for index, target in enumerate(found):
        if target.function and names.count(target.name) > 1:  # two lambdas still get a line each
            number = names[: index + 1].count(target.name)
            targets.append(Target(f"{target.name} ({number})", target.function))
        elif target.name not in names[:index]:
            targets.append(target)
    return targets


def _targets(named: Named) -> list[Target]:
    if callable(named):
        return [Target(getattr(named, "__name__", None) or repr(named), function=named)]
    if not isinstance(named, str | PathLike):
        raise BadInput(f"{named!r:.60} is not a function, a file or a command")
    text = fspath(named)
    if "{n}" in text:
        try:
            words = shlex.split(text, posix=sys.platform != "win32")
        except ValueError as error:
            raise BadInput(f"cannot read the command {text}: {error}") from None
        if sys.platform == "win32":
            words = [word.strip('"') for word in words]
        return [Target(text, command=tuple(words))]
    match = re.fullmatch(r"(.+):([^\W\d][\w.]*)", text)
    path, member = (Path(match[1]), match[2]) if match and not _exists(text) else (Path(text), None)
    if not (_exists(path) and path.is_dir()):
        entries = [member] if member else _entry_points(path)
        if len(entries) > 1:
            return [Target(text, path=path, choices=tuple(f":{entry}" for entry in entries))]
        return [Target(text, path=path, member=entries[0] if entries else None)]
    suffixes = [".py"] if member else LANGUAGES
    files = sorted(
        file
        for file in path.rglob("*")
        if file.suffix.lower() in suffixes
        and not any(part.startswith((".", "__")) for part in file.relative_to(path).parts)
    )
    if not files:
        raise BadInput(f"{path} holds no source files ({', '.join(suffixes)})")
    return [t for file in files for t in _targets(f"{file}:{member}" if member else file)]


def _exists(path: str | Path) -> bool:
    with suppress(OSError):
        return Path(path).exists()
    return False


def _entry_points(path: Path) -> list[str]:
    """For a Python file that does nothing when run: its functions of n that nothing calls."""
    try:
        body = ast.parse(unicode(path.read_bytes())).body if path.suffix == ".py" else []
    except (OSError, SyntaxError, ValueError):
        return []
    inert = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)
    if not all(
        isinstance(node, inert) or isinstance(getattr(node, "value", 0), ast.Constant)
        for node in body
    ):
        return []
    assigned = (node for node in body if isinstance(node, ast.Assign | ast.AnnAssign))
    if any(isinstance(part, ast.Call) for node in assigned for part in ast.walk(node)):
        return []
    functions = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    for holder in (node for node in body if isinstance(node, ast.ClassDef)):
        methods = [node for node in holder.body if isinstance(node, ast.FunctionDef)]
        functions |= {f"{holder.name}.{method.name}": method for method in methods}
    entries = []
    for name, function in functions.items():
        elsewhere = [n for top in body for n in ast.walk(top)]
        inside = set(map(id, ast.walk(function)))
        used = {
            getattr(n, "id", None) or getattr(n, "attr", None)
            for n in elsewhere
            if id(n) not in inside
        }
        parameters = function.args.args[1:] if "." in name else function.args.args  # without self
        needed = len(parameters) - len(function.args.defaults)
        if needed == 1 and function.name not in used and function.name[0] != "_":
            entries.append(name)
    return entries
