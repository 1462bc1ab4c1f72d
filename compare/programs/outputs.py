"""What one run of a user's code gave, before any of it is read."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

from ...solvers.constraints.statement import PortableModel


class Ending(Enum):
    FINISHED = auto()
    EXITED = auto()  # with a status other than 0, but no sign of a crash
    REFUSED = auto()  # with an error of its own that is meant for an argument it does not take
    CRASHED = auto()
    WANTED_INPUT = auto()  # more than it was given, or of another kind
    UNEQUIPPED = auto()  # a package, a file or a screen is missing here
    GAVE_A_MODEL = auto()  # where it was asked for an answer
    STOPPED = auto()  # by a limit


@dataclass(frozen=True, kw_only=True)
class Output:
    n: int
    ending: Ending = Ending.FINISHED
    reason: str = ""  # of any other ending: the limit, the status, or the error's own last line
    raised: str = ""  # the words of an error that the code raised on purpose
    printed: str = ""
    errors: str = ""  # standard error
    returned: Any = None  # by a function, as plain data
    seconds: float | None = None
    build_seconds: float | None = None
    sizes_run: Sequence[int] = ()  # in its process, up to this one
    one_list: bool = False  # whether it returned one and the same list more than once
    used_random: bool = False
    model: PortableModel | None = None
