"""Runs one target at one size after another, and reads what comes out."""

import os
import shutil
from pathlib import Path

from ...models.puzzle import Puzzle
from ...solvers.parallel.serializing import serialize
from ..reading.boards import read_boards
from ..reading.counts import read_count
from ..reading.found import Found, Reading, Unreadable
from ..reading.objects import read_object
from ..reading.text import decode
from . import calls
from .errors import ALL, COUNT, FUNDAMENTAL, MODEL, ONE, Attempt, NoConstant, TargetError
from .languages import LANGUAGES, Source, read_source
from .targets import Target
from .worker import MB, Limits, Reply, Worker, ending

MEMORY_LIMIT = 2048 * MB
BUILD_SECONDS = 120.0
START_SECONDS = 2.0  # for Python to start in the worker


class Session:
    """A function's sizes share one process, so that state kept between calls shows up."""

    def __init__(
        self, target: Target, worker: Worker, time_limit: float, define: str | None
    ) -> None:
        self.target, self.worker, self.time_limit = target, worker, time_limit
        self.define = define
        self.notes: list[str] = []
        self._size_one: tuple[Attempt, Puzzle, str, str] | None = None
        self._bare_totals = False  # whether it has printed a lone number beside its boards
        self._source: Source | None = None
        self._command: list[str] | None = None
        self._sizes_run: list[int] = []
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
                raise TargetError(
                    f"{path} is not a source file ({known}); a command must hold {{n}}"
                )
            self._source = read_source(path, define)
            self.notes += self._source.notes
        elif define:
            raise NoConstant(f"--define is for source files, and {target.name} is not run as one")
        if target.member and not target.name.endswith(target.member):
            self.notes.append(f"{path} does nothing when run, so its {target.member} is called")

    def attempt(self, puzzle: Puzzle, task: str) -> Attempt:
        """Raises TargetError if the target cannot be loaded or built."""
        many = task in (ALL, FUNDAMENTAL) and puzzle.size > 10
        limits = Limits(self.time_limit, MEMORY_LIMIT, (512 if many or puzzle.n > 500 else 16) * MB)
        if self.target.is_function:
            return self._call(puzzle, task, limits)
        if task == MODEL:
            raise TargetError(
                f"--task model needs a Python function, as in {self.target.name}:model"
            )
        return self._execute(puzzle, task, limits)

    def size_one_again(self) -> Attempt | None:
        """At n = 1 a total looks like a board; the other sizes show whether totals are printed."""
        if not (self._size_one and self._bare_totals):
            return None
        attempt, puzzle, task, text = self._size_one
        return self._read(attempt, puzzle, task, text, None)

    def _call(self, puzzle: Puzzle, task: str, limits: Limits) -> Attempt:
        target = self.target
        if not self.worker.alive:
            self._sizes_run = []
            self.worker.call(Limits(BUILD_SECONDS), calls.warm_up, task)
            loading = Limits(self.time_limit + START_SECONDS, limits.memory)
            if target.function:
                reply = self.worker.call(loading, calls.load_object, serialize(target.function))
            else:
                reply = self.worker.call(loading, calls.load_named, target.path, target.member)
            if reply.refusal or reply.crash:
                raise reply.refusal or TargetError(f"cannot load {target.name}: {reply.crash}")
            if reply.stopped:
                return Attempt(stopped=f"stopped at the {reply.stopped} while it was imported")
        self._sizes_run.append(puzzle.n)
        if task == MODEL:  # the comparison keeps the limit itself
            limits = Limits(limits.seconds + START_SECONDS)
        sent = puzzle if task == MODEL else puzzle.under([])
        reply = self.worker.call(limits, calls.call_function, sent, task, self.time_limit)
        if reply.refusal:
            raise reply.refusal
        called: calls.Called = reply.value or calls.Called(crash=reply.crash)
        attempt = _begun(reply, called.seconds, called.crash)
        attempt.sizes_run, attempt.one_list = list(self._sizes_run), called.one_list
        if called.endless or called.out_of_memory:
            limit = "limit on boards" if called.endless else "limit of the memory"
            attempt.complete, attempt.stopped = False, f"stopped at the {limit}"
        if called.declined:
            return Attempt(declined=called.declined)
        if task == MODEL:
            attempt.finding = called.value
            attempt.build_seconds, attempt.solve_seconds = (
                attempt.solve_seconds,
                called.check_seconds,
            )
            attempt.failure = (
                ("unreadable", called.unreadable) if called.unreadable else attempt.failure
            )
            return attempt
        value = called.value
        # True, False or a total is no board: then the boards are what it printed.
        total = isinstance(value, int) and task != COUNT and reply.stdout.strip()
        if value is None or isinstance(value, bool) or total:
            return self._read(attempt, puzzle, task, decode(reply.stdout), None)
        if not isinstance(value, list) or len(value) < 9:
            attempt.output = f"{attempt.output}\nreturned {value!r:.300}".lstrip("\n")
        return self._read(attempt, puzzle, task, value if isinstance(value, str) else None, value)

    def _execute(self, puzzle: Puzzle, task: str, limits: Limits) -> Attempt:
        n, source, build_seconds = puzzle.n, self._source, None
        folder, environment = None, {"PYTHONIOENCODING": "utf-8"}
        if not self.worker.alive:
            self.worker.call(Limits(BUILD_SECONDS), calls.warm_up, task)
        if source:
            folder, beside = self.worker.scratch / "build", str(source.path.resolve().parent)
            paths = os.pathsep.join(filter(None, [beside, os.environ.get("PYTHONPATH")]))
            environment |= {"PYTHONPATH": paths, "NODE_PATH": beside}
            if self._command is None or source.define:
                build_seconds = self._build(source, n, folder)
            command = [*(self._command or []), str(n)]
        else:
            command = [word.replace("{n}", str(n)) for word in self.target.command]
        reply = self.worker.call(limits, calls.run_program, command, f"{n}\n", folder, environment)
        if reply.refusal:
            raise reply.refusal
        status, seconds = reply.value or (0, None)
        attempt = _begun(reply, seconds, f"the program {ending(status)}" if status else reply.crash)
        attempt.build_seconds = build_seconds
        text, reply.stdout = decode(reply.stdout), b""
        return self._read(attempt, puzzle, task, text, None)

    def _build(self, source: Source, n: int, folder: Path) -> float:
        folder.mkdir(exist_ok=True)
        build, self._command = source.prepare(n, folder)
        reply = self.worker.call(Limits(BUILD_SECONDS), calls.run_program, build, "", folder, {})
        if not reply.value or reply.value[0]:
            lines = [
                line for line in decode(reply.stderr + reply.stdout).split("\n") if line.strip()
            ]
            reason = "\n".join(lines[:8]) or str(reply.stopped or reply.crash or reply.refusal)
            at = f" with {source.define} = {n}" if source.define else ""
            raise TargetError(f"{source.path} does not compile{at}:\n{reason}")
        return reply.value[1]

    def _read(
        self, attempt: Attempt, puzzle: Puzzle, task: str, text: str | None, value: object
    ) -> Attempt:
        if attempt.failure:
            return attempt
        kind, n = puzzle.type, puzzle.n
        if n == 1 and text:
            self._size_one = (attempt, puzzle, task, text)
        if not attempt.complete and text:  # it was cut off anywhere; the end may be half a board
            text = text[: text.rfind("\n") + 1]
        try:
            if task == COUNT:
                attempt.count = _count(puzzle, text, value) if attempt.complete else None
                return attempt
            reading = (
                read_object(kind, value, n)
                if text is None
                else read_boards(kind, text, n, self._bare_totals)
            )
        except Unreadable as error:
            if attempt.complete:
                attempt.failure = ("unreadable", str(error))
            return attempt
        self._bare_totals |= reading.bare_numbers and n > 1
        boards = _without_empties(reading, task) if attempt.complete else reading.boards[:-1]
        attempt.boards, attempt.count, attempt.how = boards, len(boards), reading.how
        return attempt


def _begun(reply: Reply, seconds: float | None, crash: str | None) -> Attempt:
    streams = [
        decode(data if len(data) < 1200 else data[:500] + b"\n[...]\n" + data[-500:])
        for data in (reply.stdout, reply.stderr)
    ]
    return Attempt(
        complete=not (reply.stopped or crash),
        stopped=reply.stopped and f"stopped at the {reply.stopped}",
        failure=("crash", crash) if crash else None,
        solve_seconds=None if reply.stopped else seconds,
        output="\n".join(text.rstrip() for text in streams if text.strip()),
    )


def _count(puzzle: Puzzle, text: str | None, value: object) -> int:
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        return int(value)
    if text is None:
        advice = "; for boards use --task all" if isinstance(value, list) else ""
        raise Unreadable(f"{value!r:.60} is not a count{advice}")
    if (count := read_count(text, puzzle.n)) is None:
        raise Unreadable("the output holds no count")
    return count


def _without_empties(reading: Reading, task: str) -> list[Found]:
    """Asked for one board, many programs hand back an untouched one where there is none."""
    if task == ONE and len(reading.boards) == 1:
        (board,) = reading.boards
        if board.queens == 0 or (board.n > 1 and board.cells and max(board.cells) < -1):
            return []
    return reading.boards
