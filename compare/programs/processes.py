"""Runs a command, a built program, or a built function with its driver, anew for each size."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...solvers.job import Task
from ..text.files import decode
from . import serve
from .building import Builder
from .endings import ending_of
from .errors import TargetError
from .languages.language import CALLED, RETURNED
from .outputs import Ending, Output
from .runner import BUILD_SECONDS, Request, Runner, cut_short
from .worker import Limits, Worker

REPLAYED_CALLS = 12  # earlier sizes that a function is called with again, to keep its state
REPLAYED_SECONDS = 0.5  # a slower call is not made again


@dataclass(frozen=True)
class Feed:
    """How a program is given n."""

    as_argument: bool
    stdin: str
    guess: str = ""  # what is typed in, where that is more than n


USUAL_FEED = Feed(True, "{n}\n")
FEEDS = (
    USUAL_FEED,
    Feed(False, "{n}\n"),
    Feed(False, "{n}\n{n}\n{n}\n", "n for each of its questions"),
    Feed(False, "1\n{n}\n", "1 and then n"),
    Feed(False, "{n}\n1\n1\n", "n and then 1"),
)


class Command(Runner):
    """Its words may hold {n}."""

    reads_input = True

    def __init__(self, words: Sequence[str], worker: Worker, feed: Feed | None = None) -> None:
        self.words, self.worker, self.feed = words, worker, feed
        self.is_guess = bool(feed and feed.guess)

    def run(self, request: Request) -> Output:
        words = [word.replace("{n}", str(request.puzzle.n)) for word in self.words]
        if self.feed and self.feed.as_argument:
            words.append(str(request.puzzle.n))
        return _started(self.worker, words, self.feed or USUAL_FEED, request, None)


class BuiltProgram(Runner):
    reads_input = True

    def __init__(self, builder: Builder, feed: Feed) -> None:
        self.builder, self.feed, self.is_guess = builder, feed, bool(feed.guess)
        self.notes = [f"{builder.source.path} is given {feed.guess}"] if feed.guess else []

    def run(self, request: Request) -> Output:
        n = request.puzzle.n
        built = self.builder.built(n, lists_all=request.goal not in (None, Task.ONE))
        words, argument = list(built.recipe.run), built.recipe.size_argument
        if self.feed.as_argument and argument:
            words.append(argument.format(n=n))
        output = _started(self.builder.worker, words, self.feed, request, built.folder)
        return replace(output, build_seconds=built.seconds)


class BuiltFunction(Runner):
    """Each process first repeats the earlier calls, so that state kept between calls shows up."""

    is_function = True

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._earlier: list[int] = []

    def run(self, request: Request) -> Output:
        n = request.puzzle.n
        built = self.builder.built(n, lists_all=False)
        sizes = [*self._earlier[-REPLAYED_CALLS:], n]
        words = [*built.recipe.run, *map(str, sizes)]
        output = _started(self.builder.worker, words, Feed(False, ""), request, built.folder)
        *before, last_call = output.printed.split(CALLED)
        if len(before) < len(sizes) and output.ending is not Ending.STOPPED:
            problem = output.reason or "it ends before the call"
            raise TargetError(f"cannot call the function in {self.builder.source.path}: {problem}")
        last_call = last_call if len(before) == len(sizes) else ""
        printed, has_returned, result = last_call.partition(RETURNED)
        output = replace(output, printed=printed, build_seconds=built.seconds, sizes_run=sizes)
        if not has_returned or output.ending is Ending.STOPPED:
            return output
        seconds, _, value = result.partition("\n")
        if float(seconds) < REPLAYED_SECONDS:
            self._earlier.append(n)
        return replace(output, seconds=float(seconds), returned=_parsed(value))


def _parsed(value: str) -> object:
    """What is no JSON is read as text."""
    try:
        return json.loads(value.strip() or "null", strict=False)
    except ValueError:
        return value


def _started(
    worker: Worker, words: list[str], feed: Feed, request: Request, folder: Path | None
) -> Output:
    n = request.puzzle.n
    stdin = feed.stdin.format(n=n) + (f"{request.then}\n" if request.then else "")
    environment = {
        "MAGICQUEENS_SEED": str(request.seed),
        "PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", str(request.seed)),
        "MPLBACKEND": "Agg",  # so that no plot waits for its window to be closed
    }
    if not worker.alive:  # its start is no part of the program's time
        worker.call(Limits(BUILD_SECONDS), int)
    reply = worker.call(request.limits, serve.run_program, words, stdin, folder, environment)
    if reply.refusal:
        raise TargetError(str(reply.refusal))
    printed, errors = decode(reply.stdout), decode(reply.stderr)
    if not reply.value:
        return replace(cut_short(n, reply), printed=printed, errors=errors)
    status, seconds = reply.value
    ending, reason, raised = ending_of(status, printed, errors)
    output = Output(n=n, printed=printed, errors=errors, seconds=seconds)
    return replace(output, ending=ending, reason=reason, raised=raised)
