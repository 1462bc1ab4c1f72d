"""A run is one solver on one job. A case is the runs that are compared with each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import Any

from ...models.formulation import Formulation
from ...models.puzzle import Puzzle
from ...solvers.job import Job, Task
from ...solvers.solver import Solver
from ..inputs.options import Options
from ..programs.targets import Target
from .parameters import Sweeps, written


@dataclass(frozen=True)
class Run:
    solver: Solver
    job: Job
    model: Formulation | Target | None = None  # without one, the solver goes its own way
    seed: int | None = None  # one of --seeds
    instance: str | None = None

    @property
    def label(self) -> str:
        """Runs that differ in nothing but the seed share it."""
        if self.model is None:
            return self.solver.name
        return f"{self.solver.name} ({', '.join([self.model.name, *self.written_parameters])})"

    @property
    def name(self) -> str:
        """It is the solver's own only for the run that the solver makes as a reference."""
        return self.label if self.seed is None else f"{self.label} with seed {self.seed}"

    @property
    def written_parameters(self) -> list[str]:
        return [written(name, value) for name, value in self.job.parameters.items()]


@dataclass(frozen=True)
class Variations:
    """What an experiment varies. Each solver is run on every combination that it can take."""

    models: Sequence[Formulation | Target] = ()
    sweeps: Sweeps = field(default_factory=dict)
    seeds: Sequence[int] = ()

    def __bool__(self) -> bool:
        return bool(self.models or self.sweeps or self.seeds)

    def axes(self, solver: Solver) -> list[Sequence[Any]]:
        """Its models, the values of each of its parameters, and its seeds."""
        models = self.models if solver.takes_formulations else ()
        sweeps = self.sweeps.values() if solver.takes_parameters else ()
        return [models or [None], *sweeps, self.seeds or [None]]


@dataclass(frozen=True)
class Case:
    """One puzzle and one task."""

    puzzle: Puzzle
    task: Task
    solvers: Sequence[Solver]
    variations: Variations
    instance: str | None = None

    @property
    def size(self) -> int:
        """The number of its runs, which may be too many to make."""
        return sum(prod(map(len, self.variations.axes(solver))) for solver in self.solvers)

    def runs(self, options: Options) -> Iterator[Run]:
        for solver in self.solvers:
            for model, *values, seed in product(*self.variations.axes(solver)):
                usual_seed = options.seed or (solver.own_seed if model else 0)
                job = replace(
                    options.job(self.puzzle, self.task),
                    seed=usual_seed if seed is None else seed,
                    parameters=dict(zip(self.variations.sweeps, values)),
                )
                yield Run(solver, job, model, seed, self.instance)
