"""Whether the users' rules that say `symmetric=True` are so.

A claim is proved by searching for a solution whose mirror image breaks the rule, and finding that
there is none. Two mirrors are enough, since every rotation and reflection is a product of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from ...models.conveniences import holds
from ...models.puzzle import Puzzle
from ...models.rules import Rule
from ...models.symmetry import square_symmetries
from ...models.terms import Cells, Model, Variables
from ..checking import Checker
from ..clock import Clock, OutOfTime
from ..constraints.groups import is_symmetric
from ..constraints.posted import Posted
from ..constraints.stated import cell_of_flags
from ..errors import Declined, Failure
from .counterexamples import Linked, find_counterexample

PROOF_SECONDS, PROOF_SHARE = 5.0, 0.25  # at most, and of the time that is left
TESTED_BOARDS = 12


@dataclass(frozen=True)
class Doubts:
    refuted: dict[Rule, Cells] = field(default_factory=dict)  # with an image that it rejects
    unproved: list[Rule] = field(default_factory=list)


def tested(puzzle: Puzzle, boards: Sequence[Cells]) -> Doubts:
    """On the images of a few solutions. That can refute a claim, and proves none."""
    doubts = Doubts()
    for rule in puzzle.claimants:
        if image := _rejected_image(puzzle, rule, boards):
            doubts.refuted[rule] = image
        else:
            doubts.unproved.append(rule)
    return doubts


def proved(puzzle: Puzzle, boards: Sequence[Cells], clock: Clock) -> Doubts:
    """Where the proof is left open, the claim is still tested on these solutions."""
    doubts, budget = Doubts(), Clock(min(PROOF_SECONDS, clock.left * PROOF_SHARE))
    for rule in puzzle.claimants:
        try:
            image = _counterexample(puzzle.without_clues(), rule, budget)
        except (Declined, Failure, OutOfTime):
            if not (image := _rejected_image(puzzle, rule, boards)):
                doubts.unproved.append(rule)
        if image:
            doubts.refuted[rule] = image
    return doubts


def refutations(puzzle: Puzzle, doubts: Doubts) -> list[str]:
    return [
        f"rule {rule.name} says symmetric=True but is not: it rejects "
        f"{puzzle.layout.one_line(image)}, an image of a solution; symmetry is not used"
        for rule, image in doubts.refuted.items()
    ]


def on_a_users_group(puzzle: Puzzle, boards: Sequence[Cells]) -> list[str]:
    """A note if it breaks a rule of the user's own puzzle, since that is most likely a slip."""
    for rule in puzzle.base:
        if not rule.builtin and _rejected_image(puzzle, rule, boards):
            return [
                f"the puzzle's symmetry does not keep rule {rule.name}; "
                "classes are taken among the actual solutions"
            ]
    return []


def _rejected_image(puzzle: Puzzle, rule: Rule, boards: Sequence[Cells]) -> Cells | None:
    checker = Checker(puzzle, [rule])
    images = chain.from_iterable(map(puzzle.symmetry.images, boards[:TESTED_BOARDS]))
    return next((image for image in images if image and not checker.accepts(image)), None)


def _counterexample(puzzle: Puzzle, rule: Rule, clock: Clock) -> Cells | None:
    alone = Linked.of(puzzle, [rule])
    for name, images in zip(puzzle.symmetry.names, with_images(puzzle)):
        if name in puzzle.symmetry.generators:
            if image := find_counterexample(images, alone, sorted(puzzle.domain), clock):
                return image
    return None


def with_images(puzzle: Puzzle) -> list[Linked]:
    """One model, seen through the cells of each image. The board itself comes first."""
    model, x = puzzle.build()
    if permutations := puzzle.symmetry.permutations:
        return [Linked(model, list(source)) for source in permutations]
    if puzzle.layout.shows_values:
        raise Declined("a user's symmetries are known only by what they do to a finished board")
    if not (puzzle.symmetry.survives(puzzle.dropped) and is_symmetric(Posted(puzzle, puzzle.base))):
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
