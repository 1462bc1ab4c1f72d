"""What CP-SAT can be told about a type of puzzle, with defaults that suit any.

A subclass may only add what follows from the posted constraints, or what is tried first and proves
nothing. It never restates a rule.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ..clock import Clock
from ..constraints.posted import Domains, Posted
from ..engine.problem import LEAN
from ..job import Job
from .encoding import Encoding, integer_cells

FEWEST_PARTS = 16  # of a listing, so that cores share it and a journal records some progress

Prefix = tuple[int, ...]  # the values of the first cells in the order of the search
Part = tuple[Prefix, list[Any]]  # with the symmetries that give the prefixes it stands for

SatParameters = dict[str, Any]

LOCAL_SEARCH = LEAN | {"use_ls_only": True, "feasibility_jump_restart_factor": 100}
# On the classic rules, the LP, probing and quick restarts only slow the search.
CLAUSE_LEARNING = LEAN | {"cp_model_presolve": True, "max_presolve_iterations": 1}
WORKERS_FOR_AN_LP = 4
WORKERS_FOR_THE_WHOLE_PORTFOLIO = 8


class SymmetryBreaking:
    """How a listing avoids searching for boards that are images of others. This one does not."""

    group_size = 1
    orderings: Sequence[tuple[int, int]] = ()  # pairs of cells; the first has the smaller value

    def parts(self, cells: list[int], prefixes: list[Prefix]) -> list[Part]:
        """The prefixes that must be searched, of all those on these cells."""
        return [(prefix, []) for prefix in prefixes]

    def weight(self, symmetries: list[Any]) -> int:
        """How many boards each one that is found in a part stands for."""
        return self.group_size

    def expand(self, boards: list[Cells], symmetries: list[Any]) -> list[Cells]:
        """The boards that are found in a part, with those that they stand for."""
        return boards


class Tuning:
    def __init__(self, base: Posted) -> None:
        """`base` is what the puzzle's base rules post."""
        self.base, self.puzzle, self.domains = base, base.puzzle, base.open_values

    def encode(self, domains: Domains, clock: Clock) -> Encoding:
        """`domains` must lie within `self.domains`."""
        return integer_cells(self.puzzle, domains)

    # For one solution

    def narrowed_searches(self, job: Job, clock: Clock) -> Iterator[tuple[Encoding, SatParameters]]:
        """Parts of the search space to try first. Finding nothing in them proves nothing."""
        return iter(())

    def parameters(self, workers: int) -> SatParameters:
        """For a search of the whole puzzle."""
        return {"num_workers": workers}

    # For every solution

    @cached_property
    def order(self) -> list[int]:
        """The open cells, in the order in which a listing fixes them."""
        return [cell for cell in self.cells_by_priority() if len(self.domains[cell]) != 1]

    def cells_by_priority(self) -> Sequence[int]:
        return range(self.puzzle.size)

    def prefix_length(self) -> int:
        """How many cells each part of a listing fixes. Journals depend on it."""
        parts = 1
        for length, cell in enumerate(self.order, 1):
            parts *= len(self.domains[cell])
            if parts >= FEWEST_PARTS:
                return length
        return len(self.order)

    def strengthened(self, encoding: Encoding) -> Encoding:
        """The encoding with whatever speeds up a listing. It may be changed in place."""
        return encoding

    def symmetry_breaking(self, wanted: bool) -> SymmetryBreaking:
        """It may trust further rules that declare themselves symmetric, but no base rule."""
        return SymmetryBreaking()


def portfolio(puzzle: Puzzle, workers: int) -> SatParameters:
    """Clause learning on every worker, each with its own seed; and an LP where it may be needed."""
    if not puzzle.normal:
        return {"num_workers": workers}
    if workers == 1:
        return CLAUSE_LEARNING
    subsolvers = ["no_lp"]
    if puzzle.further:
        subsolvers.append("default_lp")
    elif workers >= WORKERS_FOR_AN_LP:
        subsolvers.append("max_lp")
    return CLAUSE_LEARNING | {
        "num_workers": workers,
        "num_full_subsolvers": workers,
        "subsolvers": subsolvers,
        "use_feasibility_jump": False,
        "use_lns": False,
    }


def optimising(workers: int) -> SatParameters:
    """With few workers, CP-SAT would leave out the full LP, which gives the bounds."""
    # A gap of zero, because the default calls a solution optimal within a tolerance.
    exact = {"absolute_gap_limit": 0, "linearization_level": 2, "num_workers": workers}
    if 1 < workers < WORKERS_FOR_THE_WHOLE_PORTFOLIO:
        return exact | {"subsolvers": ["max_lp", "default_lp"], "num_full_subsolvers": 2}
    return exact


def briefly(seconds: float, clock: Clock) -> SatParameters:
    """A time limit that leaves at least half of what remains for later searches."""
    return {"max_time_in_seconds": min(seconds, clock.left / 2)}
