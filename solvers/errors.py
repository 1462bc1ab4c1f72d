"""What a solver raises in place of an outcome."""

from ..models.errors import BadInput
from ..models.found import Found


class Declined(BadInput):
    """A solver does not take this request. The message is the reason."""


class Failure(RuntimeError):
    """Another library crashed, or gave up. That says nothing about the puzzle."""


class Crash(Failure):
    """A child process raised an error, or died."""

    def __init__(self, cause: str) -> None:
        self.cause = cause

    def __str__(self) -> str:
        return f"crashed: {self.cause}"


class PastLimit(Failure):
    """A child process was killed at a limit on its memory, its output or its processes."""


class NotABoard(Exception):
    """A solution of a user's model makes no board, as when a file has two queens."""

    def __init__(self, found: Found) -> None:
        self.found = found
