"""Measures the room that a confined program's files take."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from ...solvers.watched import MB
from .errors import TargetError

SCRATCH_LIMIT, MOST_FILES = 256 * MB, 10_000
LAST_STANDARD_STREAM = 2
WAY_OUT = "for code that you trust, use --unconfined"


class OutOfRoom(TargetError):
    """Its files stay where they are, so it cannot be run again."""

    def __str__(self) -> str:
        return f"confinement stopped it: {self.args[0]}; {WAY_OUT}"


def check_room(scratch: Path, pids: Iterable[int] = ()) -> None:
    size, files = 0, chain(_files_below(scratch), *map(_deleted_files_of, pids))
    for count, file in enumerate(files, 1):
        size += file.st_size
        if size > SCRATCH_LIMIT:
            raise OutOfRoom(f"its files are past the limit of {SCRATCH_LIMIT // MB} MB")
        if count > MOST_FILES:
            raise OutOfRoom(f"it is past the limit of {MOST_FILES:,} files")


def _files_below(folder: Path) -> Iterator[os.stat_result]:
    """Folders too. A link is not followed."""
    waiting = [str(folder)]
    while waiting:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    with suppress(FileNotFoundError):
                        yield entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):
            continue  # it has just been removed
        except OSError:
            raise OutOfRoom("it made a folder that cannot be measured") from None


def _deleted_files_of(pid: int) -> Iterator[os.stat_result]:
    """They take room for as long as they are open."""
    if sys.platform != "linux":
        return
    with suppress(OSError):
        for descriptor in os.listdir(f"/proc/{pid}/fd"):
            file = os.stat(f"/proc/{pid}/fd/{descriptor}")
            is_deleted = stat.S_ISREG(file.st_mode) and not file.st_nlink
            if is_deleted and int(descriptor) > LAST_STANDARD_STREAM:
                yield file
