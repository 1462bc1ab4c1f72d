"""Takes a script's model in its confined process, and hands the script a solution of our choice."""

import json
import re
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from ....models.puzzle import Puzzle
from ....solvers.clock import Clock, OutOfTime
from ....solvers.constraints.statement import PortableModel
from ....solvers.errors import Failure
from ....solvers.job import Job
from ....solvers.outcome import Outcome, Status
from ....solvers.scratch import write_into
from ....solvers.watched import Limits, WatchedProcess
from ...inputs.families import MODEL_LIBRARIES
from ...text.files import file_text
from ..building import Builder
from ..endings import run_program
from ..languages.language import Source
from ..languages.python import Python
from ..runner import BUILD_SECONDS, Runner, cut_short, with_output
from ..sources import with_constant
from . import calls
from .script import Script

# A solver that has AllDifferent, so that MiniZinc leaves that whole.
AS_A_SOLVER = {
    "flat.msc": json.dumps(
        dict.fromkeys(["id", "name", "version", "mznlib", "executable"], "flat")
    ),
    "flat/fzn_all_different_int.mzn": "predicate fzn_all_different_int(array[int] of var int: x);",
}
TO_FLATZINC = ["--compile", "--solver", "./flat.msc", "--output-fzn-to-stdout"]


def is_a_script(source: Source) -> bool:
    """Whether it may build a model of ours and solve it."""
    if isinstance(source.language, Python):
        return source.has_main and bool(MODEL_LIBRARIES.search(source.code))
    return source.language.is_declarative


def script_runner(source: Source, process: WatchedProcess, define: str | None) -> "ScriptRunner":
    kind = PythonScript if isinstance(source.language, Python) else MiniZincModel
    return kind(source, process, define)


class ScriptRunner(Runner):
    def __init__(self, source: Source, process: WatchedProcess, define: str | None) -> None:
        self.source, self.process, self.define = source, process, define
        self._sizes: dict[int, int | None] = {}  # what it was given for each size that it fits

    @abstractmethod
    def model(self, n: int | None, puzzle: Puzzle | None, seconds: float | None) -> Outcome:
        """Given n or nothing. Without a puzzle to fit it to, its board is what it prints."""

    @abstractmethod
    def handed(self, job: Job, model: PortableModel, values: Sequence[int]) -> Outcome:
        """Its run when the expressions of that model have these values."""

    def run(self, job: Job) -> Outcome:
        """It is tried with n and without, in case its argument means something else."""
        puzzle, outcomes = job.puzzle.under([]), []
        for n in [puzzle.n, None] if puzzle.type.takes_n else [None, puzzle.n]:
            outcomes.append(self.model(n, puzzle, job.time_limit))
            if outcomes[-1].model or outcomes[-1].status.is_a_limit:
                self._sizes[puzzle.n] = n
                return outcomes[-1]
        first = next((each for each in outcomes if each.interpretation.own_size), outcomes[0])
        if first.status in (Status.DECLINED, Status.SETUP_FAILED):
            return replace(first, reason=first.transcript.raised or first.reason)
        return replace(first, status=Status.UNREADABLE)

    def _call(
        self, seconds: float | None, call: Callable[..., Outcome], *arguments: object
    ) -> Outcome:
        self.process.limits, clock = Limits(), Clock(BUILD_SECONDS)
        try:
            self.process.call(clock, calls.warm_up, "cpmpy" in self.source.code)
            outcome = self.process.call(clock := Clock(seconds), call, *arguments)
        except (OutOfTime, Failure) as error:
            return cut_short(self.process, error, clock)
        return with_output(self.process, outcome)


class PythonScript(ScriptRunner):
    def model(self, n: int | None, puzzle: Puzzle | None, seconds: float | None) -> Outcome:
        return self._call(seconds, calls.model_of_a_script, self._script(n), puzzle, seconds)

    def handed(self, job: Job, model: PortableModel, values: Sequence[int]) -> Outcome:
        script = self._script(self._sizes[job.puzzle.n])
        pins = dict(zip(model.expressions, values))
        return self._call(job.time_limit, calls.hand_to_a_script, script, pins)

    def _script(self, n: int | None) -> Script:
        source = with_constant(self.source, self.define, n) if self.define and n else self.source
        assert isinstance(source.language, Python)
        prelude = source.language.prelude(source, is_called=False)
        return Script(str(source.path.resolve()), source.text, prelude, n, "cpmpy" in source.code)


class MiniZincModel(ScriptRunner):
    """If it lacks data, it gets the file of its name, or else the only one beside it."""

    def __init__(self, source: Source, process: WatchedProcess, define: str | None) -> None:
        super().__init__(source, process, define)
        self.builder = Builder(source, process, define)
        self._data: Path | None = None

    def model(self, n: int | None, puzzle: Puzzle | None, seconds: float | None) -> Outcome:
        outcome = self._compiled(n, puzzle, seconds)
        if n is None and outcome.status is Status.CRASHED and not self._data:
            path = self.source.path.resolve()
            beside = list(path.parent.glob("*.dzn"))
            fitting = (each for each in beside if each.stem == path.stem or len(beside) == 1)
            self._data = next(fitting, None)
            return self._compiled(n, puzzle, seconds) if self._data else outcome
        return outcome

    def _compiled(self, n: int | None, puzzle: Puzzle | None, seconds: float | None) -> Outcome:
        words, folder = self._command(n)
        words = [word for word in words if word not in ("-G", "std")] + TO_FLATZINC
        has_output = bool(re.search(r"\boutput\b", self.source.code))
        return self._call(
            seconds, calls.model_of_minizinc, words, folder, has_output, puzzle, seconds
        )

    def handed(self, job: Job, model: PortableModel, values: Sequence[int]) -> Outcome:
        words, folder = self._command(self._sizes[job.puzzle.n])
        pins = ""
        for place, total, value in zip(model.places, model.expressions, values):
            if place:
                (name, index), factor = place.split(), total.terms[0][1]
                variable = f"array1d({name})[{index} + 1]"
                pins += f"constraint {factor} * {variable} = {value - total.offset};\n"
        words += self.source.language.read_input.split()
        return run_program(self.process, words, folder, job.time_limit, Limits(), pins)

    def _command(self, n: int | None) -> tuple[list[str], Path]:
        built = self.builder.built(n or 1, lists_all=False)
        words, files = list(built.recipe.run), dict(AS_A_SOLVER)
        if n is not None and built.recipe.size_argument:
            words.append(built.recipe.size_argument.format(n=n))
        elif n is None and self._data:
            files["data.dzn"] = file_text(self._data)
            words.append("data.dzn")
        self.process.call(Clock(BUILD_SECONDS), write_into, built.folder, files)
        return words, built.folder
