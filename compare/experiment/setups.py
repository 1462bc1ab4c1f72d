"""A setup is what competes in a comparison: a solver, perhaps with a model, parameters and seed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from math import prod
from typing import Any

from ...models.formulation import Formulation
from ...solvers.job import ParameterValue
from ...solvers.solver import Solver
from ..programs.targets import Target
from .commands import named
from .parameters import Sweeps, written


@dataclass(frozen=True)
class Setup:
    solver: Solver
    model: Formulation | Target | None = None  # without one, the solver goes its own way
    parameters: dict[str, ParameterValue] = field(default_factory=dict)
    seed: int | None = None  # one of --seeds

    @property
    def label(self) -> str:
        """Setups that differ in nothing but the seed share it."""
        if self.model is None:
            return self.solver.name
        return f"{self.solver.name} ({', '.join([self.model.name, *self._written_parameters])})"

    @property
    def name(self) -> str:
        """It is the solver's own only for the run that the solver makes as a reference."""
        return self.label if self.seed is None else f"{self.label} with seed {self.seed}"

    @property
    def options(self) -> dict[str, Any]:
        """Those that repeat it."""
        return {
            "solvers": self.solver.name,
            "models": self.model and named([self.model]),
            "param": self._written_parameters or None,
            "seeds": self.seed,
        }

    @property
    def _written_parameters(self) -> list[str]:
        return [written(name, value) for name, value in self.parameters.items()]


@dataclass(frozen=True)
class Variations:
    """What an experiment varies. Each solver is run on every combination that it can take."""

    models: Sequence[Formulation | Target] = ()
    sweeps: Sweeps = field(default_factory=dict)
    seeds: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.models or self.sweeps or self.seeds)

    def number_for(self, solver: Solver) -> int:
        """Of its setups, which may be too many to make."""
        return prod(map(len, self._axes(solver)))

    def setups_for(self, solver: Solver) -> Iterator[Setup]:
        for model, *values, seed in product(*self._axes(solver)):
            yield Setup(solver, model, dict(zip(self.sweeps, values)), seed)

    def _axes(self, solver: Solver) -> list[Sequence[Any]]:
        models = self.models if solver.takes_formulations else ()
        sweeps = self.sweeps.values() if solver.takes_parameters else ()
        return [models or [None], *sweeps, self.seeds or [None]]
