"""The solvers of other libraries. They are declared here without an import of any library."""

import re
import shutil
import subprocess
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache
from importlib.util import find_spec

from ...models.magic.definition import MAGIC
from ...models.queens.definition import QUEENS
from ...models.terms import Cells
from ..clock import Clock
from ..constraints.flat import flatten
from ..constraints.strategies import OF_CPSAT, followed, remark_on
from ..errors import Declined, Failure
from ..job import Job, Task
from ..outcome import Optimum, Outcome, Status, collect
from ..process import ChildProcess, borrowed
from ..solver import Sizes, Solver
from . import back_end


class TranslatedSolver(Solver):
    """A solver that is given the model as a flat one, in a process of its own."""

    module: str  # its back end, which only that process imports
    largest_number: int  # that its integers can safely hold
    library_name = ""  # for a back end that reaches several solvers
    choices: Collection[str] = ()  # of a search strategy that it can follow
    takes_any_puzzle = True
    takes_formulations = True
    optimises = True
    is_on_the_tour = False
    modules = (".constraints.stated",)

    def load(self) -> None:
        super().load()
        # Its search will meet the same trouble, and report it.
        with borrowed(self.name) as process, suppress(Failure, Declined):
            if not process.pid:
                process.call(Clock(None), back_end.load, self.module, self.library_name)

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..constraints.stated import state, with_objective

        stated = with_objective(state(job.puzzle, job.formulation), job.objective)
        clock.lap()
        strategies = followed(stated.strategies, self.choices)
        flat = flatten(stated.model, stated.reported, (), strategies, stated.cost)
        if (largest := flat.largest_number) > self.largest_number:
            limit = f"its limit of {self.largest_number:,}"
            raise Declined(f"the model needs numbers up to {largest:,}, which is past {limit}")
        build_seconds = stated.seconds + clock.lap()
        wants_all = job.task is not Task.ONE or job.objective is not None
        arguments = (self.module, flat, self.library_name, wants_all, job.seed)
        costs: list[int] = []
        measured = Outcome(Status.COMPLETE, solve_seconds=0.0) if flat.is_refuted else None

        def boards() -> Generator[Cells]:
            nonlocal measured
            call = (clock, back_end.search, *arguments)
            with borrowed(self.name) as process, closing(process.stream(*call)) as answers:
                for answer in answers:
                    if isinstance(answer, Outcome):
                        measured = answer
                    else:
                        costs.extend(each[-1] for each in answer if job.objective)
                        yield from map(stated.board, answer)

        with closing(boards()) as search:
            found = () if flat.is_refuted else search
            if job.task.classes:
                found = self.first_of_each_class(job.puzzle, found)
            elif not wants_all:
                found = _to_its_end(found)
            outcome = collect(replace(job, task=Task.ALL) if job.objective else job, clock, found)
        remark = remark_on(stated.strategies, self.choices)
        outcome = replace(
            outcome, formulation=stated.name, build_seconds=build_seconds, remark=remark
        )
        if job.objective and stated.cost is not None and outcome.boards:
            cost = costs[len(outcome.boards) - 1]
            least = cost if outcome.complete else flat.ranges[stated.cost][0]
            optimum = Optimum.of_costs(cost, least, job.objective.maximises)
            outcome = replace(outcome, boards=outcome.boards[-1:], count=1, optimum=optimum)
        if not (outcome.complete and measured):
            return replace(outcome, stats=stated.size)
        return replace(
            outcome,
            build_seconds=build_seconds + (measured.build_seconds or 0),
            solve_seconds=measured.solve_seconds,
            stats={**stated.size, **(measured.stats or {})},
        )


def _to_its_end(boards: Iterable[Cells]) -> Iterator[Cells]:
    """A search for one board sends its statistics after that board."""
    yield from list(boards)


class Classic(TranslatedSolver):
    name = "ortools-cp"
    description = "The model on the classic solver of OR-Tools, which learns no clauses."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=4),
        QUEENS: Sizes(largest=1000, quick_one=50, quick_listing=12),
    }
    requires = ("ortools",)
    module = f"{__package__}.classic"
    choices = back_end.CLASSIC_CHOICES
    takes_a_seed = True
    largest_number = 2**62


class Gecode(TranslatedSolver):
    name = "gecode"
    description = "The model on Gecode, through MiniZinc."
    sizes = {
        MAGIC: Sizes(largest=40, quick_one=5, quick_listing=4),
        QUEENS: Sizes(largest=1000, quick_one=50, quick_listing=12),
    }
    how_to_install = "put minizinc on PATH, from minizinc.org or as in: apt install minizinc"
    module = f"{__package__}.gecode"
    # As in flatzinc.cpp of Gecode 6, which replaces any other choice with its default.
    choices = OF_CPSAT - {"indomain_split_random"} | {
        *("occurrence", "most_constrained", "max_regret", "dom_w_deg"),
        "indomain_random",
    }
    takes_a_seed = True
    largest_number = 2**31 - 2  # Gecode's Int::Limits::max

    @property
    def installed(self) -> bool:
        return shutil.which("minizinc") is not None

    def versions_of_its_programs(self) -> dict[str, str]:
        commands = (["minizinc", option] for option in ("--version", "--solvers"))
        runs = (subprocess.run(words, capture_output=True, text=True) for words in commands)
        said = "".join(run.stdout for run in runs) if self.installed else ""
        return dict(re.findall(r"(MiniZinc|Gecode)(?: to .* version)? (\d[\d.]*)", said))


class ThroughCpmpy(TranslatedSolver):
    sizes = {
        MAGIC: Sizes(largest=16, quick_one=4, quick_listing=3),
        QUEENS: Sizes(largest=200, quick_one=12, quick_listing=8),
    }
    module = f"{__package__}.cpmpy"
    how_to_install = 'install the extra backends, as in: pip install ".[backends]"'
    largest_number = 10**6  # many encode each value, or compute in floating point


class Choco(ThroughCpmpy):
    name = library_name = "choco"
    description = "The model on Choco, through CPMpy."
    requires = ("cpmpy", "pychoco")
    largest_number = 21_474_836  # Choco's IntVar.MAX_INT_BOUND


class Z3(ThroughCpmpy):
    name = library_name = "z3"
    description = "The model on the SMT solver Z3, through CPMpy."
    requires = ("cpmpy", "z3")
    takes_a_seed = True
    largest_number = 2**62


class Sat(ThroughCpmpy):
    name, library_name = "sat", "pindakaas"
    description = "The model on the SAT solver CaDiCaL, encoded by CPMpy and Pindakaas."
    requires = ("cpmpy", "pindakaas")


class Another(ThroughCpmpy):
    """One that we know only by the name that CPMpy gives it."""

    def __init__(self, name: str, is_installed: bool) -> None:
        self.name = self.library_name = name
        self.description = f"The model on CPMpy's solver {name}."
        self.how_to_install = f'install it for CPMpy, as in: pip install "cpmpy[{name}]"'
        self._is_installed = is_installed

    @property
    def installed(self) -> bool:
        return self._is_installed


@cache
def solvers_of_cpmpy() -> dict[str, Another]:
    """All that it knows, installed or not. To find out, it imports them, so it does that apart."""
    if find_spec("cpmpy") is None:
        return {}
    try:
        with ChildProcess() as process:
            found = process.call(Clock(None), back_end.ask, ThroughCpmpy.module, "known_solvers")
    except Failure:  # as under a limit on memory; then none of them would run either
        return {}
    return {name: Another(name, is_installed) for name, is_installed in found.items()}


class PythonConstraint(Solver):
    name = "python-constraint"
    description = "The same model, translated for python-constraint."
    sizes = {
        MAGIC: Sizes(largest=12, quick_one=3, quick_listing=3),
        QUEENS: Sizes(largest=100, quick_one=15, quick_listing=10),
    }
    takes_any_puzzle = True
    quick_cells = 16
    takes_formulations = True
    requires = ("constraint", "ortools")
    modules = (".external.python_constraint", ".constraints.stated")

    def search(self, job: Job, clock: Clock) -> Outcome:
        from ..constraints.stated import state
        from .python_constraint import translate

        stated = state(job.puzzle, job.formulation)
        clock.lap()
        boards = map(stated.board, translate(stated.model, stated.shown, clock.check))
        build_seconds = stated.seconds + clock.lap()
        if job.task.classes:
            boards = self.first_of_each_class(job.puzzle, boards)
        outcome = collect(job, clock, boards)
        outcome = replace(outcome, remark=remark_on(stated.strategies, ()), stats=stated.size)
        return replace(outcome, build_seconds=build_seconds, formulation=stated.name)
