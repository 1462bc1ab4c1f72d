"""The process in which a target is built and run, and what that may read and write."""

import glob
import os
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from ...models import errors as model_errors
from ...models import found
from ...solvers import errors as solver_errors
from ...solvers import outcome, sandbox
from ...solvers.confined import ConfinedProcess, Confinement
from ...solvers.constraints import statement
from ...solvers.watched import WatchedProcess
from ..inputs.options import Options
from . import equipment, errors, spawning, terminal
from .languages import LANGUAGES, language_of
from .languages.language import Recipe
from .own_files import (
    MOST_FILES,
    data_named,
    folders_searched,
    own_folder,
    strings_in,
    used_files,
)
from .room import check_room
from .targets import Target

NO_LANDLOCK = (
    "this system has no Landlock, so programs get a scratch folder and a clean environment, "
    "but can still reach your files and the network"
)
_RECORDS = (outcome, statement, found, terminal, errors, solver_errors, model_errors)
_SHARED_MEMORY = Path("/dev/shm")  # where the locks of Python's processes are files
_USES_PROCESSES = re.compile(r"\b(?:multiprocessing|concurrent|joblib)\b")
_BESIDE_A_SCRIPT = ("package.json", "node_modules")  # in its folder or above, for Node.js
_LONGEST_SHEBANG = 256


class TargetProcess(ConfinedProcess):
    """It looks at the target only when it is first started."""

    def __init__(self, target: Target) -> None:
        super().__init__()
        self.target = target

    @cached_property
    def sources(self) -> dict[Path, str]:
        """The files that it is made of, with the text of those that are source code."""
        named = [self.target.path] if self.target.path else _named_in(self.target.command)
        return used_files(path for path in named if os.path.isfile(path))

    @cached_property
    def strings(self) -> set[str]:
        return strings_in(self.sources.values())

    @cached_property
    def folder(self) -> Path | None:
        """The one in which it may read everything."""
        return own_folder(self.target, self.sources) if self.target.path else Path.cwd()

    @cached_property
    def confinement(self) -> Confinement:
        path = self.target.path
        confinement = Confinement(
            rights=list(self._rights()) if sandbox.landlock_version() else [],
            environment=equipment.environment(),
            module_path=equipment.module_path(),
            records={module.__name__ for module in _RECORDS},
        )
        if path is None:
            return _with_the_current_folder(confinement, self.target.command)
        if self.folder:
            return replace(confinement, copies=data_named(path.resolve().parent, self.strings))
        return confinement

    def _unpacked(self, answer: bytes) -> Any:
        """An error that it sends is about this target, and must not end the grading of others."""
        unpacked = super()._unpacked(answer)
        is_expected = isinstance(unpacked, errors.TargetError | solver_errors.Failure)
        if isinstance(unpacked, Exception) and not is_expected:
            return errors.TargetError(str(unpacked))
        return unpacked

    def _check_limits(self, pid: int, is_at_work: bool) -> None:
        super()._check_limits(pid, is_at_work)
        if not is_at_work:  # a quick program is done before any census
            check_room(self.scratch)

    def _check_processes(self, pids: Sequence[int]) -> None:
        check_room(self.scratch, pids)

    def _rights(self) -> Iterator[tuple[Path, int]]:
        place = self.target.path.resolve() if self.target.path else Path.cwd()
        readable = [*equipment.readable_paths(self._tools(), place), *self.sources]
        if self.folder:
            readable.append(self.folder)
        if any(file.suffix.endswith("js") for file in self.sources):
            readable += [each / name for each in place.parents for name in _BESIDE_A_SCRIPT]
        listed = equipment.folders_of_packages()
        if len(self.sources) > 1:
            listed += folders_searched(self.sources)
        yield from ((path, sandbox.READ) for path in readable)
        yield from ((folder, sandbox.LIST) for folder in listed)
        yield from ((Path(device), sandbox.USE_DEVICE) for device in equipment.DEVICES)
        if any(map(_USES_PROCESSES.search, self.sources.values())):
            yield _SHARED_MEMORY, sandbox.MAKE_FILES

    def _tools(self) -> list[str]:
        if self.target.path and (language := language_of(self.target.path.suffix)):
            return [*language.tools, "java"]
        # A command or an executable may be a script that starts anything.
        tools = ["python3", "java", *(tool for each in LANGUAGES for tool in each.tools)]
        interpreters = [word for file in self.sources for word in _shebang(file)]
        return [*tools, *self.target.command[:1], *interpreters]


class CompilerProcess(ConfinedProcess):
    """A compiler runs none of the code, so it can have rights that the code must not have."""

    def __init__(self, recipe: Recipe, running: TargetProcess) -> None:
        super().__init__()
        self.recipe, self.running = recipe, running

    @cached_property
    def confinement(self) -> Confinement:
        tool, *words = self.recipe.build
        usual = self.running.confinement
        files = [Path(word) for word in words if os.path.isabs(word) and os.path.isfile(word)]
        linked = used_files(file for file in files if language_of(file.resolve().suffix))
        rights = [*usual.rights, *((file, sandbox.READ) for file in linked)]
        rights.append((self.running.scratch, sandbox.WRITE))
        rights.append((Path("/"), sandbox.LIST))  # Free Pascal finds a folder by listing its parent
        environment = dict(usual.environment)
        if Path(tool).stem == "go" and (folder := _cache_of_go(tool)):
            rights.append((folder, sandbox.WRITE))
            environment |= {"GOCACHE": str(folder), "GOTOOLCHAIN": "local", "CGO_ENABLED": "0"}
        return replace(
            usual, rights=rights, environment=environment, may_change_attributes=True, copies=()
        )


def process_for(target: Target, options: Options) -> WatchedProcess:
    return TargetProcess(target) if _is_confined(target, options) else WatchedProcess()


def process_to_build(
    recipe: Recipe, running: WatchedProcess
) -> AbstractContextManager[WatchedProcess]:
    """`running` is the one in which the result is to run. An interpreter checks its code there."""
    if not isinstance(running, TargetProcess) or recipe.build[0] == recipe.run[0]:
        return nullcontext(running)
    if not running.pid:
        running.start(spawning.__name__)  # to be ready by the end of the build
    return CompilerProcess(recipe, running)


def data_of(process: WatchedProcess) -> Sequence[Path]:
    """The data files of which a program finds copies where it runs."""
    return process.confinement.copies if isinstance(process, TargetProcess) else ()


def notes_on_confinement(targets: Iterable[Target], options: Options) -> list[str]:
    is_wanted = any(_is_confined(target, options) for target in targets)
    return [NO_LANDLOCK] if is_wanted and not sandbox.landlock_version() else []


def _is_confined(target: Target, options: Options) -> bool:
    return not (options.unconfined or target.function)


def _with_the_current_folder(confinement: Confinement, command: Sequence[str]) -> Confinement:
    """A folder of links stands in for it, if that can be, so that new files can be written."""
    entries = list(islice(Path.cwd().iterdir(), MOST_FILES))
    goes_up = any(os.pardir in word for word in command)
    if goes_up or len(entries) == MOST_FILES or sys.platform == "win32":
        return replace(confinement, folder=Path.cwd())
    return replace(confinement, links=entries)


def _named_in(command: Sequence[str]) -> Iterator[Path]:
    """The paths among its words, at any size."""
    for word in command:
        yield from map(Path, glob.glob(glob.escape(word).replace("{n}", "[0-9]*")))


def _shebang(file: Path) -> list[str]:
    with suppress(OSError), file.open("rb") as opened:
        line = opened.readline(_LONGEST_SHEBANG)
        if line.startswith(b"#!") and b"\0" not in line:
            return os.fsdecode(line[2:]).split()[:2]
    return []


@cache
def _cache_of_go(tool: str) -> Path | None:
    """Without it, Go would build its standard library anew for each submission."""
    with suppress(OSError, subprocess.SubprocessError):
        folder = Path(subprocess.check_output([tool, "env", "GOCACHE"], text=True).strip())
        if folder.is_absolute():  # and not "off"
            folder.mkdir(parents=True, exist_ok=True)
            return folder
    return None
