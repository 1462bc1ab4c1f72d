"""What the user has asked of `validate`. The rest is inferred."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...solvers.job import Task
from ..answers.notations import Notations


@dataclass(frozen=True)
class Wishes:
    goal: Task | None
    seconds: float | None
    seed: int = 0
    trials: int | None = None
    kept: re.Pattern[str] | None = None  # --match
    explained: bool = False


@dataclass(frozen=True)
class SizePlan:
    first: list[Puzzle]  # in ascending order
    at: Callable[[int], Puzzle]
    are_given: bool  # by the user, so that no other size is judged
    is_classic: bool
    notations: Notations

    @property
    def telling_size(self) -> int:
        """The smallest at which a board shows its notation."""
        return self.notations.telling_size

    def puzzle(self, n: int) -> Puzzle | None:
        """None if the clues or the values do not fit this size."""
        try:
            return self.at(n)
        except BadInput:
            return None
