"""Tells whether confinement may be why a program failed, which is then no evidence against it.

The kernel does not tell us what it denies. Most programs do, in the system's words for the error.
One that ignores the error just crashes or gives nothing, so for those the source is searched for
the name of something that is out of its reach.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from ...solvers import sandbox
from ...solvers.confined import FILE_LIMIT
from ...solvers.outcome import Outcome, Status
from ...solvers.watched import MB, WatchedProcess
from .confinement import TargetProcess
from .errors import TargetError
from .own_files import strings_in
from .room import WAY_OUT, OutOfRoom

SEARCHED = 20_000  # characters at each end of a stream
NO_NETWORK = "it has no network"
OWN_FILES = "it may read only its own files, and write only in its scratch folder"
_TOO_LARGE = re.compile(r"(?i)file too large|SIGXFSZ|EFBIG|file size limit")
_DENIED = re.compile(
    r"(?i)permission ?(?:denied|error)|access ?denied|operation not permitted|\bE(?:ACCES|PERM)\b"
    r"|runtime error 5\b|name resolution|UnknownHost|EAI_AGAIN|name or service not known"
)
_OF_THE_NETWORK = re.compile(r"(?i)socket|urlopen|\bconnect|\bdial |resolution|host\b|addrinfo")
_NOT_FOUND = re.compile(r"(?i)no such file|cannot find the file")
_OPENS_A_SOCKET = re.compile(r"(?i)socket\s*\(|create_connection|urlopen|TcpStream|net\.Dial")
_READS_A_VARIABLE = re.compile(r"(?i)getenv|environ|\benv\b")
_AS_AN_ATTRIBUTE = re.compile(r"\benv\.(\w+)")


class Denials:
    def __init__(self, process: WatchedProcess) -> None:
        self.process = process

    def excused(self, outcome: Outcome) -> Outcome:
        """A right answer stands, even if the program was denied something on the way."""
        if not isinstance(self.process, TargetProcess):
            return outcome
        transcript, has_ended = outcome.transcript, outcome.complete or outcome.status.is_a_limit
        streams = (transcript.errors, transcript.printed)
        said = "\n".join(text[:SEARCHED] + text[SEARCHED:][-SEARCHED:] for text in streams)
        doubt = self.explanation(outcome.reason or "", said) or self._doubt(outcome)
        if doubt is None:
            return outcome
        if has_ended:
            interpretation = replace(outcome.interpretation, reservation=doubt)
            return replace(outcome, interpretation=interpretation)
        reason = f"{doubt} ({outcome.reason})" if outcome.reason else doubt
        return Outcome(Status.SETUP_FAILED, reason, transcript=transcript)

    def has_caused(self, error: TargetError) -> bool:
        return isinstance(error, OutOfRoom) or bool(self.explanation(str(error)))

    @contextmanager
    def named(self) -> Iterator[None]:
        """A TargetError that confinement has caused says so."""
        try:
            yield
        except TargetError as error:
            if explanation := self.explanation(str(error)):
                raise TargetError(f"{explanation} ({error})") from None
            raise

    def explanation(self, error: str, printed: str = "") -> str | None:
        """Of the error that ended it, or of one that it printed, if confinement is the cause."""
        if not isinstance(self.process, TargetProcess) or not (error or printed.strip()):
            return None
        said = f"{error}\n{printed}"
        if _TOO_LARGE.search(said):
            cause = f"a file may have at most {FILE_LIMIT // MB} MB"
        elif _DENIED.search(said) and sandbox.landlock_version():
            cause = NO_NETWORK if _OF_THE_NETWORK.search(said) else OWN_FILES
        else:
            quoted = strings_in([error])
            cause = next((why for name, why in self._suspicions.items() if name in quoted), None)
        return cause and f"confinement stopped it: {cause}; {WAY_OUT}"

    def _doubt(self, outcome: Outcome) -> str | None:
        has_crashed = outcome.status in (Status.CRASHED, Status.EXITED)
        is_empty = outcome.complete and not (outcome.entries or outcome.count)
        causes = list(self._suspicions.values()) if has_crashed or is_empty else []
        if has_crashed and _NOT_FOUND.search(outcome.reason or ""):
            causes.append("it runs in a scratch folder")
        return f"confinement may have stopped it: {causes[0]}; {WAY_OUT}" if causes else None

    @cached_property
    def _suspicions(self) -> dict[str, str]:
        """What its source names and it cannot have, each with the reason."""
        assert isinstance(self.process, TargetProcess)
        return dict(_suspicions(self.process))


def _suspicions(process: TargetProcess) -> Iterator[tuple[str, str]]:
    texts = process.sources.values()
    withheld = os.environ.keys() - process.confinement.environment.keys()
    for text in filter(_READS_A_VARIABLE.search, texts):
        for name in sorted(withheld & {*strings_in([text]), *_AS_AN_ATTRIBUTE.findall(text)}):
            yield name, f"it is not given the environment variable {name}"
    if sandbox.landlock_version() and any(map(_OPENS_A_SOCKET.search, texts)):
        yield "socket", NO_NETWORK
    for string in sorted(process.strings):
        if _is_out_of_reach(string, process):
            yield string, f"it names {string}, but {OWN_FILES}"


def _is_out_of_reach(string: str, process: TargetProcess) -> bool:
    """Whether it names a file that is there, or could be made, but is not at hand."""
    if "\0" in string:
        return False
    path = Path(os.path.expanduser(string))
    if path.is_absolute():  # one with a single part is more likely a slip for \n
        return len(path.parts) > 2 and os.path.isdir(path.parent) and path.parts[1] != "dev"
    if not (own := process.target.path):  # a command has the current folder, but only to read
        return os.path.isfile(path)
    files = [folder / path for folder in (Path.cwd(), own.parent) if os.path.isfile(folder / path)]
    at_hand = [*process.sources, *process.confinement.copies]
    return any(not any(map(file.resolve().is_relative_to, at_hand)) for file in files)
