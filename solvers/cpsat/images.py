"""The puzzle's model, with variables for each rotation and reflection of its board."""

import numpy as np

from ...models.conveniences import holds
from ...models.puzzle import Puzzle
from ...models.symmetry import square_symmetries
from ...models.terms import Model, Variables
from ..constraints.stated import cell_of_flags
from ..errors import Declined
from .counterexamples import Linked
from .tunings import tuning_for


def with_images(puzzle: Puzzle) -> list[Linked]:
    """One model, seen through the cells of each image. The board itself comes first."""
    model, x = puzzle.build()
    if permutations := puzzle.symmetry.permutations:
        return [Linked(model, list(source)) for source in permutations]
    if puzzle.layout.shows_values:
        raise Declined("a user's symmetries are known only by what they do to a finished board")
    if not (puzzle.symmetry.survives(puzzle.dropped) and tuning_for(puzzle).base_is_symmetric()):
        raise Declined("an image of a solution may be no board")
    images = [x, *(_moved(puzzle, model, x, source) for source in square_symmetries(puzzle.n)[1:])]
    return [Linked(model, [cell.index for cell in image]) for image in images]


def _moved(puzzle: Puzzle, model: Model, x: Variables, source: tuple[int, ...]) -> Variables:
    """The pieces of an image, in which each square of the drawing is taken from its `source`."""
    layout, values = puzzle.layout, sorted(puzzle.domain)

    def square(cell: int, value: int) -> int:
        across, down = layout.position(cell, value)
        return down * layout.columns + across

    cells = range(puzzle.size)
    is_taken = {square(c, value): holds(model, x[c], value) for c in cells for value in values}
    options = [{value: is_taken[source[square(c, value)]] for value in values} for c in cells]
    image = np.array([cell_of_flags(model, each) for each in options])
    puzzle.post(model, image, puzzle.base)  # redundant, but then a proof need not derive them
    return image
