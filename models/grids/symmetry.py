"""The symmetries that a user gives a puzzle: by name, or as functions that generate the group.

A function may do anything to a board, such as exchanging values or inverting a permutation. So the
group is never listed. A board's class is found by applying the functions until nothing new comes.
A function need only work on solutions, so a fault shows when the first class is taken.
"""

from collections.abc import Callable, Iterable, Sequence, Set
from functools import cached_property
from math import prod
from types import FunctionType
from typing import Any, TypeAlias

import numpy as np

from ..errors import BadInput, blame, defined_at, located, unknown
from ..symmetry import RectangleSymmetry, SquareSymmetry, Symmetry
from ..terms import Cells, IntVars, Numbers
from ..wording import dimensions

Transformation: TypeAlias = Callable[[Numbers], Any]

GROUP_LIMIT = 10_000  # images of one board
IMAGE_CELLS_LIMIT = 5_000_000  # over all the images of one board
SAMPLES = 8  # boards, by whose images a group is known
REMEMBERED_CELLS = 10_000_000  # over the boards whose classes are kept


def symmetry_of(given: str | Sequence[Transformation] | None, variables: IntVars) -> Symmetry:
    shape = variables.shape
    if isinstance(given, str):
        return _named(given, shape)
    functions = list(given) if isinstance(given, Iterable) else [given]
    if given is None or not functions:
        return Symmetry(shape)
    for function in functions:
        if not callable(function):
            raise BadInput(f"the symmetry {function!r:.60} is not a function from board to board")
    return GeneratedSymmetry(variables, functions)  # pyright: ignore[reportArgumentType]


def _named(name: str, shape: tuple[int, ...]) -> Symmetry:
    groups = {"square": SquareSymmetry, "rectangle": RectangleSymmetry}
    if (group := groups.get(name.lower())) is None:
        raise unknown("symmetry", name, groups)
    if len(shape) != 2:
        raise BadInput(f"the symmetry {name} is for two axes, not for {shape}; give functions")
    if group is SquareSymmetry and shape[0] != shape[1]:
        raise BadInput(
            f"the symmetry {name} does not map boards of {dimensions(shape)} cells to such boards; "
            'give "rectangle"'
        )
    return group(shape)


class GeneratedSymmetry(Symmetry):
    """Its `names` and `images` are those of the functions alone, and not of their products."""

    @cached_property
    def permutations(self) -> tuple[Cells, ...] | None:
        return None

    def __init__(self, variables: IntVars, functions: Sequence[Transformation]) -> None:
        super().__init__(variables.shape)
        self.variables, self.functions = variables, functions
        self.generators = tuple(f"under symmetry {at + 1}" for at in range(len(functions)))
        self.names = (*self.names, *self.generators)
        self._domain = frozenset(variables.values)
        self._classes: dict[Cells, frozenset[Cells]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        """Without the classes that it remembers."""
        return GeneratedSymmetry, (self.variables, self.functions)

    @property
    def fingerprint(self) -> object:
        return [self.images(_sample_board(self.variables, seed)) for seed in range(SAMPLES)]

    def images(self, board: Cells) -> list[Cells | None]:
        found: list[Cells | None] = [board]
        for function in self.functions:
            try:
                found.append(self._image(function, board))
            except BadInput:
                found.append(None)
        return found

    def orbit(self, board: Cells) -> Set[Cells]:
        if (members := self._classes.get(board)) is None:
            if len(self._classes) * len(board) > REMEMBERED_CELLS:
                self._classes.clear()
            members = self._closure(board)
            self._classes.update(dict.fromkeys(members, members))
        return members

    def _closure(self, board: Cells) -> frozenset[Cells]:
        limit = min(GROUP_LIMIT, IMAGE_CELLS_LIMIT // len(board))
        members, waiting = {board}, [board]
        reached: list[set[Cells]] = [set() for _ in self.functions]
        while waiting:
            member = waiting.pop()
            for function, its_images in zip(self.functions, reached):
                image = self._image(function, member)
                if image in its_images:
                    raise self._blame(function, "it turns two different boards into the same one")
                its_images.add(image)
                if image not in members:
                    members.add(image)
                    waiting.append(image)
            if len(members) > limit:
                raise BadInput(f"the symmetries generate a group past the limit of {limit:,}")
        return frozenset(members)

    def _image(self, function: Transformation, board: Cells) -> Cells:
        try:
            image = np.asarray(function(np.array(board).reshape(self.shape)))
        except (Exception, SystemExit) as error:
            raise BadInput(f"a symmetry fails: {located(error, defined_at(function)[0])}") from None
        if image.shape != self.shape:
            what = f"the shape {image.shape}" if image.ndim else f"{image.item()!r:.40}"
            raise self._blame(function, f"it returns {what} for a board of shape {self.shape}")
        cells = image.ravel().tolist()
        if not self._domain.issuperset(cells):
            stray = next(value for value in cells if value not in self._domain)
            raise self._blame(function, f"it gives {stray!r:.40}, which is not one of the values")
        return tuple(map(int, cells))

    def _blame(self, function: Transformation, fault: str) -> BadInput:
        number = self.functions.index(function) + 1
        said = f"symmetry {number} does not map boards to boards: {fault}"
        if not isinstance(function, FunctionType):  # one of NumPy's has no line to point to
            return BadInput(said)
        return blame(function, said)


def _sample_board(variables: IntVars, seed: int) -> Cells:
    """A permutation or a Latin square where the values suit that, as a function may expect one."""
    shape, values = variables.shape, variables.values
    chance = np.random.RandomState(seed)  # whose numbers NumPy promises never to change
    if len(values) >= prod(shape):
        picks = chance.choice(len(values), prod(shape), replace=False)
    elif set(shape) == {len(values)}:
        picks = sum(np.ix_(*map(chance.permutation, shape)), np.zeros(shape, int)) % len(values)
    else:
        picks = chance.randint(len(values), size=shape, dtype=np.int64)
    return tuple(values[pick] for pick in picks.ravel().tolist())
