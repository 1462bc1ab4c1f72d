"""A user's function or program, adapted to the interface of a solver."""

import os
import shutil
from dataclasses import replace
from pathlib import Path

from ...models.puzzle import Puzzle
from ...solvers.clock import Clock
from ...solvers.interface import Solver
from ...solvers.jobs import Goal, Job
from ...solvers.outcome import Outcome, Status, Transcript
from ...solvers.parallel.serializing import serialize
from ..reading.text import decode
from . import calls
from .answers import AnswerReader
from .errors import NoConstant, TargetError
from .languages import LANGUAGES, Source, read_source
from .targets import Target
from .worker import MB, Limits, Reply, Worker, ending

MEMORY_LIMIT = 2048 * MB
OUTPUT_LIMIT, LONG_OUTPUT_LIMIT = 16 * MB, 512 * MB
LONG_LISTING_CELLS, LARGE_BOARD = 10, 500  # past these, the output may rightly be long
BUILD_SECONDS = 120.0
START_SECONDS = 2.0  # for Python to start in the worker
SHOWN_BYTES = 500  # of the start and of the end of a long output
SHOWN_ITEMS = 8  # a longer list that is returned is not shown
SHOWN_ERRORS = 8  # lines of a compiler's output


class Program(Solver):
    """Running it raises TargetError if it cannot be loaded or built."""

    description = "A user's code."
    own_process = True
    define: str | None = None  # the constant that is set to n

    def __init__(self, target: Target, worker: Worker) -> None:
        self.name, self.target, self.worker = target.name, target, worker
        self.notes: list[str] = []  # on what was done to make it run
        self.reader = AnswerReader()

    def declines(self, puzzle: Puzzle, goal: Goal) -> str | None:
        """It says so itself, once it is run."""
        return None


class Function(Program):
    """All its sizes share one process, so that state kept between calls shows up."""

    def __init__(self, target: Target, worker: Worker) -> None:
        super().__init__(target, worker)
        self._sizes_run: list[int] = []
        if target.member and not target.name.endswith(target.member):
            self.notes.append(
                f"{target.path} does nothing when run, so its {target.member} is called"
            )

    def search(self, job: Job, clock: Clock) -> Outcome:
        limits = _limits(job)
        if not self.worker.alive and (limit := self._load(job.goal, limits)):
            reason = f"stopped at the {limit} while it was imported"
            return Outcome(Status.STOPPED, reason, transcript=Transcript())
        self._sizes_run.append(job.puzzle.n)
        reply = self.worker.call(limits, calls.call_function, job.puzzle.under([]), job.goal)
        if reply.refusal:
            raise reply.refusal
        outcome, value = reply.value or (_cut_short(reply), None)
        if outcome.status is Status.DECLINED:
            return outcome

        # True, False or a total is no board: then the boards are what it printed.
        is_total = isinstance(value, int) and job.goal is not Goal.COUNT and reply.stdout.strip()
        printed = value is None or isinstance(value, bool) or is_total
        shown = _excerpt(reply)
        if not printed and not (isinstance(value, list) and len(value) > SHOWN_ITEMS):
            shown = f"{shown}\nreturned {value!r:.300}".lstrip("\n")
        transcript = outcome.transcript or Transcript()
        transcript = replace(transcript, text=shown, sizes_run=list(self._sizes_run))
        outcome = replace(outcome, transcript=transcript)
        if job.goal is Goal.MODEL:
            return outcome
        if printed:
            return self.reader.read(outcome, job, decode(reply.stdout))
        return self.reader.read(outcome, job, value if isinstance(value, str) else None, value)

    def _load(self, goal: Goal, limits: Limits) -> str | None:
        """Start its process. Returns the limit that stopped this, if one did."""
        target, self._sizes_run = self.target, []
        self.worker.call(Limits(BUILD_SECONDS), calls.warm_up, goal)
        loading = Limits(limits.seconds + START_SECONDS, limits.memory)
        if target.function:
            reply = self.worker.call(loading, calls.load_object, serialize(target.function))
        else:
            reply = self.worker.call(loading, calls.load_named, target.path, target.member)
        if reply.refusal or reply.crash:
            raise reply.refusal or TargetError(f"cannot load {target.name}: {reply.crash}")
        return reply.stopped


class Executable(Program):
    """A command, or a source file that is built first. It is started anew for each size."""

    def __init__(self, target: Target, worker: Worker, source: Source | None) -> None:
        super().__init__(target, worker)
        self._source = source
        self._built: list[str] = []  # the command that runs the source
        if source:
            self.define = source.define
            self.notes += source.notes

    def search(self, job: Job, clock: Clock) -> Outcome:
        if job.goal is Goal.MODEL:
            raise TargetError(f"--task model needs a Python function, as in {self.name}:model")
        n, source, build_seconds = job.puzzle.n, self._source, None
        folder, environment = None, {"PYTHONIOENCODING": "utf-8"}
        if not self.worker.alive:
            self.worker.call(Limits(BUILD_SECONDS), calls.warm_up, job.goal)
        if source:
            folder, beside = self.worker.scratch / "build", str(source.path.resolve().parent)
            paths = os.pathsep.join(filter(None, [beside, os.environ.get("PYTHONPATH")]))
            environment |= {"PYTHONPATH": paths, "NODE_PATH": beside}
            if not self._built or source.define:
                build_seconds = self._build(source, n, folder)
            command = [*self._built, str(n)]
        else:
            command = [word.replace("{n}", str(n)) for word in self.target.command]
        stdin = f"{n}\n"
        reply = self.worker.call(
            _limits(job), calls.run_program, command, stdin, folder, environment
        )
        if reply.refusal:
            raise reply.refusal
        outcome = _exited(*reply.value) if reply.value else _cut_short(reply)
        transcript = Transcript(text=_excerpt(reply))
        outcome = replace(outcome, build_seconds=build_seconds, transcript=transcript)
        text, reply.stdout = decode(reply.stdout), b""  # a long listing is not held twice
        return self.reader.read(outcome, job, text)

    def _build(self, source: Source, n: int, folder: Path) -> float:
        folder.mkdir(exist_ok=True)
        build, self._built = source.prepare(n, folder)
        reply = self.worker.call(Limits(BUILD_SECONDS), calls.run_program, build, "", folder, {})
        status, seconds = reply.value or (None, 0.0)
        if status != 0:
            lines = list(filter(str.strip, decode(reply.stderr + reply.stdout).split("\n")))
            said = "\n".join(lines[:SHOWN_ERRORS]) or reply.stopped or reply.crash or reply.refusal
            at = f" with {source.define} = {n}" if source.define else ""
            raise TargetError(f"{source.path} does not compile{at}:\n{said}")
        return seconds


def program_for(target: Target, worker: Worker, define: str | None) -> Program:
    """Raises TargetError if the target cannot be run, and NoConstant if `define` does not apply."""
    path = target.path
    if path is not None and not os.path.isfile(path):
        hint = "; a command must hold {n}" if " " in target.name else ""
        raise TargetError(f"{path} does not exist{hint}")
    if target.command and not shutil.which(target.command[0]):
        raise TargetError(f"cannot run {target.command[0]}: no such program, or not executable")
    if path is not None and target.member and path.suffix != ".py":
        raise TargetError(f"{path}: only a Python file can name a function")
    if target.choices:
        choices = ", ".join(target.choices)
        raise TargetError(f"{path} does nothing when run; add one of its functions: {choices}")
    if path is not None and not target.member:
        if path.suffix.lower() not in LANGUAGES:
            known = ", ".join(LANGUAGES)
            raise TargetError(f"{path} is not a source file ({known}); a command must hold {{n}}")
        return Executable(target, worker, read_source(path, define))
    if define:
        raise NoConstant(f"--define is for source files, and {target.name} is not run as one")
    return Function(target, worker) if target.is_function else Executable(target, worker, None)


def _limits(job: Job) -> Limits:
    assert job.time_limit is not None
    if job.goal is Goal.MODEL:
        return Limits(job.time_limit + START_SECONDS)
    lists_many = job.goal in (Goal.ALL, Goal.CLASSES) and job.puzzle.size > LONG_LISTING_CELLS
    output = LONG_OUTPUT_LIMIT if lists_many or job.puzzle.n > LARGE_BOARD else OUTPUT_LIMIT
    return Limits(job.time_limit, MEMORY_LIMIT, output)


def _exited(status: int, seconds: float) -> Outcome:
    if status == 0:
        return Outcome(Status.COMPLETE, solve_seconds=seconds)
    return Outcome(Status.CRASHED, f"the program {ending(status)}", solve_seconds=seconds)


def _cut_short(reply: Reply) -> Outcome:
    """For a call that gave no answer."""
    if reply.stopped:
        return Outcome(Status.STOPPED, f"stopped at the {reply.stopped}")
    return Outcome(Status.CRASHED, reply.crash)


def _excerpt(reply: Reply) -> str:
    def shortened(data: bytes) -> bytes:
        cut = data[:SHOWN_BYTES] + b"\n[...]\n" + data[-SHOWN_BYTES:]
        return min(data, cut, key=len)

    streams = [decode(shortened(data)) for data in (reply.stdout, reply.stderr)]
    return "\n".join(text.rstrip() for text in streams if text.strip())
