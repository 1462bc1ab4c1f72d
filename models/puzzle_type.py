"""The description of one kind of puzzle, which spares other code from testing its name."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .formulation import Formulation
from .layout import Layout
from .rules import Rule
from .symmetry import Symmetry
from .terms import IntVars, Numbers, Shape


@dataclass(frozen=True, kw_only=True)
class DefaultSizes:
    """The sizes at which a command works when the user names none."""

    example: int = 4
    compare_one: Sequence[int] = range(1, 5)
    compare_all: Sequence[int] = range(1, 5)
    # For formulations, which run without our tuning.
    models_one: Sequence[int] = range(1, 5)
    models_all: Sequence[int] = range(1, 5)
    validate_one: Sequence[int] = range(1, 5)
    validate_all: Sequence[int] = range(1, 5)
    # A user's code goes on to these for as long as it is quick.
    larger_one: Sequence[int] = ()
    larger_all: Sequence[int] = ()
    larger_complete: Sequence[int] = ()
    searched_up_to: int = 3  # the largest that even a plain search is expected to finish
    has_classes_of_orders: bool = False  # whether its usual methods take, say, odd sizes only
    # Under further rules or clues. A rule may well speak of a third cell, so these start higher.
    variants: Sequence[int] = range(3, 5)
    most_cells: float = math.inf  # a default size with more is left out, unless it is the first
    # The largest sizes at which `compare`, unless it is given a task, lists and counts.
    listed_up_to: int = 4
    counted_up_to: int = 4
    # The largest at which the reference is timed beside other solvers without being asked for.
    timed_up_to: int = 4


@dataclass(frozen=True)
class LineSum:
    """For a puzzle whose lines share a sum."""

    implied: Callable[[int, Sequence[int]], int | None]  # by n and the values; None if it is free
    of_board: Callable[[Numbers, Collection[str]], Any]  # a free one, given the dropped rules


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PuzzleType:
    """A name, variables and base rules are enough; the rest has working defaults."""

    name: str
    variables: Callable[[int], IntVars]
    base_rules: tuple[Rule, ...]
    further_rules: tuple[Rule, ...] = ()
    is_own: bool = False  # whether a user has made it, with `grid_puzzle`
    description: str = ""
    title: str = "{name} of size {n}"
    that_has: Callable[[int], str] = "size {} has".format  # so many solutions
    formulation: str = "model"  # what tables call the model as written
    other_formulations: tuple[Formulation, ...] = ()
    size_limit: int = 100
    # What the hand algorithms and the published counts are for, whatever `variables` is edited to.
    classic_values: Callable[[int], Sequence[int]] | None = None
    layout: type[Layout] = Layout
    marks: Mapping[int, str] = field(default_factory=dict)  # what is drawn in place of a value
    symmetry: Callable[[Shape], Symmetry] = Symmetry
    sizes: DefaultSizes = DefaultSizes()
    options: tuple[str, ...] = ("given",)  # the options that change it, besides its rules
    # Where it is a user's script: the place of each cell in its output, with the cell's least value
    places: Mapping[str, int] = field(default_factory=dict)
    script: Any = None  # its model as it is written, in the form that solvers take
    takes_n: bool = True
    objective: tuple[Callable[..., Any], bool] | None = None  # and whether it is to be maximised
    line_sum: LineSum | None = None
    checks_any_value: bool = False  # whether the base rules can check values outside the domain

    def __repr__(self) -> str:
        return f"<puzzle type {self.name}>"

    def usual_values(self, n: int) -> Sequence[int]:
        return self.classic_values(n) if self.classic_values else self.variables(n).values

    @property
    def rules(self) -> dict[str, Rule]:
        return {rule.name: rule for rule in (*self.base_rules, *self.further_rules)}

    @cached_property
    def formulations(self) -> dict[str, Formulation]:
        model = Formulation(self.formulation, "The model as written.", suits_any_variant=True)
        return {each.name: each for each in (model, *self.other_formulations)}

    @property
    def base_names(self) -> list[str]:
        return [rule.name for rule in self.base_rules]


def word_of(place: str) -> str:
    """A place in a script's output is the word before a number, and a count, as in "notes 3"."""
    return place.rpartition(" ")[0]
