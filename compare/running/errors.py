"""What one solver or target produced at one size."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from ...models.errors import BadInput
from ..reading.found import Found

if TYPE_CHECKING:
    from ...solvers.backends.cpsat.equivalence import Finding

ONE, ALL, COUNT, FUNDAMENTAL, MODEL = "one", "all", "count", "fundamental", "model"


class TargetError(BadInput):
    """A target cannot be found, loaded or built. Among several, that is its own row's trouble."""


class NoConstant(TargetError):
    """--define does not apply. Among several targets, this one may just read n."""


class NoCompiler(TargetError):
    """Not the program's fault."""


@dataclass
class Attempt:
    boards: list[Found] = field(default_factory=list)
    count: int | None = None
    complete: bool = False
    declined: str | None = None
    stopped: str | None = None  # why it is not complete
    failure: tuple[Literal["crash", "unreadable"], str] | None = None  # users' code only
    build_seconds: float | None = None
    solve_seconds: float | None = None
    spread: tuple[float, float] | None = None  # the least and the greatest total, over repeats
    output: str = ""
    how: list[str] = field(default_factory=list)
    one_list: bool = False  # whether it returned one and the same list more than once
    finding: "Finding | None" = None
    sizes_run: list[int] = field(default_factory=list)  # in its process, up to this one

    @property
    def seconds(self) -> float:
        return (self.build_seconds or 0) + (self.solve_seconds or 0)
