"""A child process for code that is not trusted."""

import io
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from ..models.errors import USERS_FOLDER
from . import sandbox
from .errors import Failure
from .records import Unpacker
from .scratch import copy_into
from .watched import MB, WatchedProcess

FILE_LIMIT = 520 * MB  # what it prints is a file too, so this is past every limit on that


@dataclass(frozen=True, kw_only=True)
class Confinement:
    """What a process has besides its scratch folder."""

    rights: Sequence[tuple[Path, int]]  # those of `sandbox`
    environment: Mapping[str, str]
    module_path: Sequence[str]  # its sys.path
    records: Collection[str]  # the modules of whose classes its answers may be made
    may_change_attributes: bool = False
    folder: Path | None = None  # to work in, if not a new one in the scratch folder
    copies: Sequence[Path] = ()  # data that it finds in a folder in which it works
    links: Sequence[Path] = ()  # the same, for what is not copied


class ConfinedProcess(WatchedProcess, ABC):
    """Where the system has no Landlock, it is only given its own folders and environment."""

    @cached_property
    @abstractmethod
    def confinement(self) -> Confinement: ...

    @cached_property
    def _sandbox(self) -> sandbox.Sandbox:
        """The folders are made once, before any code has had the chance to put a link there."""
        confinement = self.confinement
        home, work = self.scratch / "home", self.scratch / "work"
        home.mkdir()
        work.mkdir()
        copy_into(work, confinement.copies)
        for path in confinement.links:
            (work / path.name).symlink_to(path)
        rights = [
            *confinement.rights,
            (self.scratch, sandbox.WRITE),
            # We read the captures, so it must not be able to replace one with a link.
            (self.scratch.parent, sandbox.READ_FILE | sandbox.OVERWRITE),
        ]
        variables = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), str(home))
        return sandbox.Sandbox(
            [(str(path), allowed) for path, allowed in rights],
            FILE_LIMIT,
            confinement.may_change_attributes,
            str(confinement.folder or work),
            variables | {USERS_FOLDER: str(Path.cwd())},
        )

    def _prelude(self) -> list[str]:
        return [
            f"import sys; sys.path[:] = {list(self.confinement.module_path)!a}",
            f"from {sandbox.__name__} import Sandbox, enter",
            f"enter({self._sandbox!a}, {sandbox.landlock_version()})",
        ]

    def _environment(self) -> Mapping[str, str]:
        return self.confinement.environment

    def _unpacked(self, answer: bytes) -> Any:
        try:
            unpacked = Unpacker(io.BytesIO(answer), self.confinement.records).load()
        except Exception as error:
            raise Failure(f"its process sent an answer that is refused: {error!s:.200}") from None
        if not (unpacked is None or isinstance(unpacked, tuple | Exception)):
            raise Failure("its process sent something that is no answer")
        return unpacked
