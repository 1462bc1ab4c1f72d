"""The record of a long count's finished parts. docs/counting.md describes the format."""

import hashlib
import json
import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ..constraints.statement import read
from ..errors import Declined
from ..job import Job

FORMAT, VERSION = "magicqueens-journal", 1
LONGEST_HEADER = 10_000  # bytes


class Journal:
    """Append-only and locked while open. `done` maps each finished part to its count."""

    def __init__(self, job: Job, split: str, parts: list[Any]) -> None:
        assert job.journal is not None
        self.path = job.journal
        self.done: dict[int, int] = {}
        self.notes: list[str] = []
        self.header = {
            "format": FORMAT,
            "version": VERSION,
            "puzzle": f"{job.puzzle.kind} {job.puzzle.n}",
            "fundamental": job.task.classes,
            "rules": _digest(_rules(job.puzzle)),
            "split": split,
            "parts": len(parts),
            "plan": _digest(parts),
        }

    def __enter__(self) -> Self:
        try:
            self.file = self.path.open("a+b", buffering=0)
        except OSError as error:
            raise BadInput(f"cannot open the journal {self.path}: {error.strerror}") from None
        try:
            self._lock()
            self._load()
        except BaseException:
            self.file.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.file.close()

    def record(self, part: int, count: int) -> None:
        self._append({"part": part, "count": count, "check": self._check(part, count)})
        self.done[part] = count

    def _check(self, part: int, count: int) -> int:
        return zlib.crc32(f"{self.header['rules']} {self.header['plan']} {part} {count}".encode())

    def _append(self, record: dict[str, Any]) -> None:
        line = _line(record)
        try:
            while line:
                line = line[self.file.write(line) :]
            os.fsync(self.file.fileno())
        except OSError as error:
            raise BadInput(
                f"cannot write the journal {self.path}: {error.strerror}. Its {len(self.done)} "
                "finished parts are safe; run the same command again to resume"
            ) from None

    def _lock(self) -> None:
        # On the journal itself: the system frees it after kill -9, and links cannot get round it.
        self.file.seek(0)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self.file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(self.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):  # the second is what Windows raises
            raise BadInput(f"the journal {self.path} is in use by another run") from None
        except OSError as error:  # some network file systems have no locks
            self.notes.append(
                f"{self.path} cannot be locked ({error.strerror}), so let no other run use it"
            )

    def _load(self) -> None:
        content = self.file.read(os.fstat(self.file.fileno()).st_size)
        if b"\n" not in content and _line(self.header).startswith(content):  # new, or a torn header
            if content:
                self.file.truncate(0)
            self._append(self.header)
            return
        first, _, rest = content.partition(b"\n")
        self._match(_parsed(first))
        *lines, torn = rest.split(b"\n")
        for number, line in enumerate(lines, 2):
            record = _parsed(line)
            part, count = record.get("part"), record.get("count")
            whole = isinstance(part, int) and isinstance(count, int)
            if whole and record.get("check") == self._check(record["part"], record["count"]):
                self.done[record["part"]] = record["count"]
            elif line.strip():
                self.notes.append(f"{self.path}, line {number} is damaged and was not used")
        self.file.truncate(len(content) - len(torn))
        self.notes.append(f"{len(self.done)} of {self.header['parts']} parts came from {self.path}")

    def _match(self, header: dict[str, Any]) -> None:
        counted = "classes" if header.get("fundamental") else "all boards"
        refusals = {
            "format": "is not a magicqueens journal",
            "version": f"has format version {header.get('version')}; this release reads {VERSION}",
            "puzzle": f"is the journal of another puzzle, {header.get('puzzle')}",
            "fundamental": f"is the journal of another count, of {counted}",
            "rules": "was written under other rules, givens or values",
            "split": f"was written by another solver ({header.get('split')})",
            "plan": "splits the count in another way",
        }
        for key, refusal in refusals.items():
            if header.get(key) != self.header[key]:
                raise BadInput(f"{self.path} {refusal}; it is left untouched")


def recorded_split(path: Path | None) -> str | None:
    """The way in which the count in this journal is split, if it has begun."""
    if path is None or not path.is_file():
        return None
    with suppress(OSError), path.open("rb") as file:  # opening it in earnest reports the error
        return _parsed(file.readline(LONGEST_HEADER)).get("split")
    return None


def _line(record: dict[str, Any]) -> bytes:
    return json.dumps(record).encode() + b"\n"


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        record = json.loads(line)  # given bytes, it passes over an editor's byte order mark
    except ValueError:
        return {}
    return record if isinstance(record, dict) else {}


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:32]


def _rules(puzzle: Puzzle) -> list[Any]:
    """What decides the count. A user's rule goes by what it posts, not by its name or comments."""
    own = []
    for rule in (rule for rule in puzzle.rules if not rule.builtin):
        model = puzzle.build([rule])[0]
        try:
            domains, statements = read(model)
            own.append(_digest([domains, sorted(_digest(s.as_data()) for s in statements)]))
        except Declined:
            own.append(_digest(str(model.proto)))
    names = sorted(rule.name for rule in puzzle.rules if rule.builtin and not rule.clues)
    clues = [
        sorted(puzzle.clues.givens),
        sorted(puzzle.clues.blocked),
        sorted(map(sorted, puzzle.clues.regions)),
    ]
    decisive = [names, clues, sorted(own), list(puzzle.values), puzzle.line_sum]
    if puzzle.own_type:  # its name and size do not tell these
        decisive += [puzzle.shape, puzzle.symmetry.fingerprint]
    return decisive
