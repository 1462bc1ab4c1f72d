"""Builds a source file in a scratch folder, by the first of its language's recipes that works."""

import re
import shutil
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Failure
from ...solvers.outcome import Outcome
from ...solvers.scratch import copy_into, write_into
from ...solvers.watched import Limits, WatchedProcess
from .confinement import data_of, process_to_build
from .endings import run_program
from .errors import TargetError
from .languages.language import Build, Function, Recipe, Source
from .runner import BUILD_SECONDS
from .sources import files_beside, with_constant

SHOWN_ERRORS = 8  # lines of a compiler's output


@dataclass(frozen=True)
class Built:
    recipe: Recipe
    folder: Path
    seconds: float | None  # None if it was built for an earlier run


class Builder:
    """It builds once, or for each size where a constant is set to it."""

    def __init__(
        self,
        source: Source,
        process: WatchedProcess,
        define: str | None,
        function: Function | None = None,
    ) -> None:
        self.source, self.process, self.define, self.function = source, process, define, function
        self._built: dict[tuple[int | None, bool], Built] = {}

    def built(self, n: int, lists_all: bool) -> Built:
        key = (n if self.define else None, lists_all and self.source.language.is_declarative)
        if known := self._built.get(key):
            return Built(known.recipe, known.folder, None)
        source = with_constant(self.source, self.define, n) if self.define else self.source
        helpers, others = files_beside(source)
        neighbours = [other for other in others if not other.has_main]
        folder = Path(tempfile.mkdtemp(dir=self.process.scratch))
        build = Build(source, helpers, neighbours, self.function, _tool(source), folder, lists_all)
        failures: list[str] = []
        for recipe in source.language.recipes(build):
            seconds, failure = self._follow(recipe, folder)
            if not failure:
                if data := data_of(self.process):
                    self._call(self.process, copy_into, folder, data)
                self._built[key] = Built(recipe, folder, seconds)
                return self._built[key]
            failures.append(failure)
        at = f" with {self.define} = {n}" if self.define else ""
        # An error that does not name the file may be that the compiler lacks the dialect.
        errors = min(failures, key=lambda text: (source.path.stem + "." not in text, len(text)))
        raise TargetError(f"{source.path} does not compile{at}:\n{errors}")

    def _follow(self, recipe: Recipe, folder: Path) -> tuple[float, str]:
        """The time that it took, and the compiler's errors if it failed."""
        with process_to_build(recipe, self.process) as process:
            self._call(process, write_into, folder, dict(recipe.files))
            outcome = run_program(process, recipe.build, folder, BUILD_SECONDS, Limits())
        if outcome.complete:
            return outcome.seconds, ""
        printed = outcome.transcript.errors + outcome.transcript.printed
        lines = list(filter(str.strip, printed.split("\n")))
        errors = [line for line in lines if re.search(r"(?i)\berror\b|undefined ref|fatal", line)]
        return outcome.seconds, "\n".join(
            (errors or lines)[:SHOWN_ERRORS]
        ) or outcome.why_incomplete

    def _call(
        self, process: WatchedProcess, function: Callable[..., None], *arguments: object
    ) -> None:
        try:
            process.call(Clock(BUILD_SECONDS), function, *arguments)
        except (OutOfTime, Failure) as error:
            reason = Outcome.after(error).why_incomplete
            raise TargetError(f"{self.source.path} cannot be built: {reason}") from None


def _tool(source: Source) -> str:
    language = source.language
    if tool := next(filter(None, map(shutil.which, language.tools)), None):
        return tool
    raise TargetError(f"{source.path}: {language.name} needs {' or '.join(language.tools)} on PATH")
