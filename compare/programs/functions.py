"""Runs a Python function. Its sizes share one child process, so that its state shows."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ...models.terms import Cells
from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Failure
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome, Status
from ...solvers.watched import WatchedProcess
from . import calls, loading
from .errors import TargetError
from .languages.language import Source
from .languages.python import Python
from .runner import BUILD_SECONDS, Runner, cut_short, limits_for, with_output, with_transcript

START_SECONDS = 2.0  # on top of the time limit, to import the function or to send back its answer


class PythonFunction(Runner):
    is_function = True

    def __init__(
        self, function: Callable[..., Any] | tuple[Source, str], process: WatchedProcess
    ) -> None:
        """`function` is the object itself, or a source and a name in it."""
        self.function, self.process = function, process
        self._sizes_run: list[int] = []

    def prepare(self, job: Job) -> None:
        if self._load(job, job.time_limit).complete:
            self._sizes_run = [job.puzzle.n]

    def run(self, job: Job) -> Outcome:
        grace = START_SECONDS if job.task is Task.MODEL else 0.0
        return self._call(job, grace, calls.call_function)

    def ask_about(self, job: Job, boards: Iterable[Cells], form: str) -> Outcome:
        """For a function that checks a board. It returns what it said of each."""
        return self._call(job, 0.0, calls.call_checker, boards, form)

    def complete(self, job: Job, partial_board: Any) -> Outcome:
        return self._call(job, 0.0, calls.call_completer, partial_board)

    def steps(self, job: Job, most: int) -> Outcome:
        """For a generator of partial boards. The call keeps to the time limit by itself."""
        return self._call(job, START_SECONDS, calls.call_for_steps, most)

    def _call(
        self, job: Job, grace: float, call: Callable[..., Outcome], *arguments: object
    ) -> Outcome:
        job = replace(job, puzzle=job.puzzle.under([]), objective=None)  # which need not be sent
        seconds = job.time_limit and job.time_limit + grace
        if not (self._sizes_run and self.process.pid):
            if not (loaded := self._load(job, seconds and seconds + START_SECONDS)).complete:
                reason = f"{loaded.reason} while it was imported"
                return Outcome(loaded.status, reason, solve_seconds=loaded.solve_seconds)
        if job.puzzle.n not in self._sizes_run:
            self._sizes_run.append(job.puzzle.n)
        outcome = self._watch(job, seconds, call, job, *arguments)
        return with_transcript(outcome, sizes_run=self._sizes_run[:])

    def _load(self, job: Job, seconds: float | None) -> Outcome:
        """Start its process, and import the function."""
        self._sizes_run = []
        self.process.call(Clock(BUILD_SECONDS), calls.warm_up, job.task, job.seed)
        if callable(self.function):
            outcome = self._watch(job, seconds, loading.load_object, self.function)
        else:
            source, name = self.function
            assert isinstance(source.language, Python)
            prelude = source.language.prelude(source, is_called=True)
            file = str(source.path.resolve())
            arguments = (source.path, file, source.text, prelude, name, job.task)
            outcome = self._watch(job, seconds, loading.load_named, *arguments)
        if outcome.status is Status.CRASHED:
            raise TargetError(f"cannot load the function: {outcome.reason}")
        return outcome

    def _watch(
        self, job: Job, seconds: float | None, call: Callable[..., Any], *arguments: object
    ) -> Outcome:
        self.process.limits, clock = limits_for(job), Clock(seconds)
        try:
            outcome = self.process.call(clock, call, *arguments)
        except (OutOfTime, Failure) as error:
            return cut_short(self.process, error, clock)
        return with_output(self.process, outcome or Outcome(Status.COMPLETE))
