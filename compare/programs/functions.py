"""Runs a Python function in the worker. Its sizes share that process, so that its state shows."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ...solvers.job import Task
from ...solvers.serializing import serialize
from ..text.files import decode
from . import calls, loading
from .errors import TargetError
from .languages.language import Source
from .languages.python import Python
from .outputs import Output
from .runner import BUILD_SECONDS, Request, Runner, cut_short
from .worker import Limits, Reply, Worker

START_SECONDS = 2.0  # for Python to start in the worker


class PythonFunction(Runner):
    is_function = True

    def __init__(self, function: Callable[..., Any] | tuple[Source, str], worker: Worker) -> None:
        """`function` is the object itself, or a source and a name in it."""
        self.function, self.worker = function, worker
        self._sizes_run: list[int] = []

    def run(self, request: Request) -> Output:
        puzzle = request.puzzle.under([])  # its rules need not be sent
        arguments = (puzzle, request.goal, request.seed, request.seconds)
        return self._call(request, calls.call_function, *arguments)

    def ask_about(self, request: Request, boards: Sequence[Cells], form: str) -> Output:
        """For a function that checks a board. It returns what it said of each."""
        puzzle: Puzzle = request.puzzle.under([])
        return self._call(request, calls.call_checker, puzzle, boards, form)

    def steps(self, request: Request, most: int) -> Output:
        """For a generator of partial boards. The call keeps to the time limit by itself."""
        arguments = (request.puzzle.under([]), request.seed, request.seconds, most)
        patient = replace(request, seconds=request.seconds + START_SECONDS)
        return self._call(patient, calls.call_for_steps, *arguments)

    def _call(self, request: Request, call: Callable[..., Output], *arguments: object) -> Output:
        n, limits = request.puzzle.n, request.limits
        if request.goal is Task.MODEL:
            limits = Limits(request.seconds + START_SECONDS)
        if not (self._sizes_run and self.worker.alive):
            if (loaded := self._load(request, limits)).stopped:
                output = cut_short(n, loaded)
                return replace(output, reason=f"{output.reason} while it was imported")
        if n not in self._sizes_run:
            self._sizes_run.append(n)
        reply = self.worker.call(limits, call, *arguments)
        if reply.refusal:
            raise reply.refusal
        streams = {"printed": decode(reply.stdout), "errors": decode(reply.stderr)}
        return replace(reply.value or cut_short(n, reply), sizes_run=self._sizes_run[:], **streams)

    def _load(self, request: Request, limits: Limits) -> Reply:
        """Start its process, and import the function."""
        self._sizes_run = []
        self.worker.call(Limits(BUILD_SECONDS), calls.warm_up, request.goal, request.seed)
        limits = Limits(limits.seconds + START_SECONDS, limits.memory)
        if callable(self.function):
            reply = self.worker.call(limits, loading.load_object, serialize(self.function))
        else:
            source, name = self.function
            assert isinstance(source.language, Python)
            prelude = source.language.prelude(source, is_called=True)
            arguments = (source.path, source.text, prelude, name, request.goal)
            reply = self.worker.call(limits, loading.load_named, *arguments)
        if reply.refusal or reply.crash:
            raise reply.refusal or TargetError(f"cannot load the function: {reply.crash}")
        return reply
