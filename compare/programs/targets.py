"""What a user names for `validate`: a function, a source file, a command or a folder."""

import re
import shlex
import shutil
import sys
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from ...models.errors import BadInput
from ..inputs.options import Named
from .submissions import submissions_in


@dataclass(frozen=True)
class Target:
    name: str
    function: Callable[[Any], Any] | None = None
    path: Path | None = None
    member: str | None = None  # the function in the file, where one is named
    command: tuple[str, ...] = ()
    problem: str = ""  # of a subfolder that has nothing to run
    folder: Path | None = None  # the subfolder of a graded folder that is its alone


def is_a_target(named: object) -> bool:
    """Rather than the name of something built in, which may be misspelt."""
    return (
        not isinstance(named, str)
        or bool(re.search(r"[./\\]|\{(?:n|file)\}", named))
        or _exists(named)
    )


def targets_of(
    named: Iterable[Named], taken: Collection[str] = (), read_a_board: bool = False
) -> list[Target]:
    """In the order given; a folder stands for its submissions. No function gets a `taken` name.

    Where they `read_a_board`, a command need hold neither {n} nor {file}.
    """
    found = [target for one in named for target in _targets(one, read_a_board)]
    if not found:
        raise BadInput("name at least one function, source file, command or folder")
    names = [target.name for target in found]
    targets = []
    for index, target in enumerate(found):
        is_ambiguous = names.count(target.name) > 1 or target.name in taken
        if target.function and is_ambiguous:  # two lambdas still get a line each
            number = names[: index + 1].count(target.name)
            targets.append(Target(f"{target.name} ({number})", target.function))
        elif target.name not in names[:index]:
            targets.append(target)
    return targets


def _targets(named: Named, reads_a_board: bool) -> list[Target]:
    if callable(named):
        return [Target(getattr(named, "__name__", None) or repr(named), function=named)]
    if not isinstance(named, str | PathLike):
        raise BadInput(f"{named!r:.60} is not a function, a file or a command")
    if not (text := fspath(named)).strip():  # as a path, it would be the current folder
        raise BadInput("an empty name is not a function, a file or a command")
    starts_a_program = reads_a_board and " " in text and shutil.which(text.split()[0])
    if "{n}" in text or "{file}" in text or (starts_a_program and not _exists(text)):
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
        return [Target(text, path=path, member=member)]
    submissions = dict(submissions_in(path, member))
    tops = {file: path / file.relative_to(path).parts[0] for file in submissions}
    sharing, found = Counter(tops.values()), []
    for file, why in submissions.items():
        name = f"{file}:{member}" if member else str(file)
        folder = tops[file] if tops[file] != file and sharing[tops[file]] == 1 else None
        found.append(Target(name, path=file, member=member, problem=why, folder=folder))
    if not found:
        raise BadInput(f"{path} holds no source files")
    return found


def _exists(path: str | Path) -> bool:
    with suppress(OSError):
        return Path(path).exists()
    return False
