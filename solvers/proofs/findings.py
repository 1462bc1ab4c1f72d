"""What comparing two statements of one puzzle can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...models.terms import Cells


@dataclass(frozen=True)
class ModelClaim:
    """What a user's model sets out to be. By default it has exactly the puzzle's solutions."""

    up_to_symmetry: bool = False  # it need only keep a board of each class
    leaves_out_extra_rules: bool = False  # the further rules and the clues are added to it


@dataclass(frozen=True)
class Finding:
    """How a user's model relates to ours."""

    result: Literal["equal", "too loose", "too tight", "open"]
    method: Literal["proved", "enumerated", "left open"]
    board: Cells | None = None
    message: str = ""  # where there is no well-formed board to show
    count: int | None = None
    right_when: str | None = None  # the symmetry under which the model would be right
    keeps_every_class: bool = False  # although it is too tight


LEFT_OPEN = Finding("open", "left open")


@dataclass(frozen=True)
class Audit:
    """How the two halves of the user's rules relate."""

    tried: int
    complete: bool  # whether those were all the boards that keep the built-in rules
    rule: str | None = None  # one whose halves differ on the board
    board: Cells | None = None
    objection: str | None = None  # the plain half's; None where it is CP-SAT's half that objects


@dataclass(frozen=True)
class TestBoards:
    """For a function that says whether a board is a solution."""

    valid: Sequence[Cells] = ()
    near_misses: Sequence[Cells] = ()
    is_cut_off: bool = False  # whether the time ran out in the search for near misses
    untested: str | None = None  # why they cannot show that a function is right, if so
