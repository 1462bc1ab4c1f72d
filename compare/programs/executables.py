"""Runs a command, a built program, or a built function with its driver, anew for each size."""

import json
import os
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from ...solvers.clock import Clock
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome
from ...solvers.scratch import write_into
from ...solvers.watched import WatchedProcess
from .building import Builder
from .conversation import Conversation
from .errors import TargetError
from .languages.language import CALLED, RETURNED
from .runner import BUILD_SECONDS, Runner, with_transcript
from .terminal import shows_reads

INPUT_FILE = "input.txt"
LISTING_TASKS = (Task.ALL, Task.COUNT, Task.FUNDAMENTAL)
REPLAYED_CALLS = 12  # earlier sizes that a function is called with again, to keep its state
REPLAYED_SECONDS = 0.5  # a slower call is not made again


class Feed(Enum):
    """How a program is given n. They are tried in this order."""

    BOTH = auto()  # as its argument, and at its terminal when it asks
    TERMINAL = auto()
    PIPE = auto()  # at once, for one that reads to the end of its input


class Command(Runner):
    """Its words may hold {n}, and {file} for a file with its input."""

    may_seed_by_the_second = True

    def __init__(self, words: Sequence[str], process: WatchedProcess, feed: Feed) -> None:
        self.words, self.process, self.feed = words, process, feed

    def run(self, job: Job) -> Outcome:
        words = [word.replace("{n}", str(job.puzzle.n)) for word in self.words]
        if job.input and any("{file}" in word for word in words):
            folder = self.process.scratch
            self.process.call(Clock(BUILD_SECONDS), write_into, folder, {INPUT_FILE: job.input})
            words = [word.replace("{file}", str(folder / INPUT_FILE)) for word in words]
        if self.feed is Feed.BOTH:
            words.append(str(job.puzzle.n))
        outcome = _started(self.process, words, None, job, self.feed)
        return replace(outcome, includes_its_start=True)


class BuiltProgram(Runner):
    def __init__(self, builder: Builder, feed: Feed) -> None:
        self.builder, self.feed = builder, feed
        self.may_seed_by_the_second = builder.source.path.suffix.lower() not in (".py", ".ipynb")

    def prepare(self, job: Job) -> None:
        self.builder.built(job.puzzle.n, lists_all=job.task in LISTING_TASKS)

    def run(self, job: Job) -> Outcome:
        n = job.puzzle.n
        built = self.builder.built(n, lists_all=job.task in LISTING_TASKS)
        words, argument = list(built.recipe.run), built.recipe.size_argument
        if self.feed is Feed.BOTH and argument:
            words.append(argument.format(n=n))
        if job.input:
            words += self.builder.source.language.read_input.split()
        outcome = _started(self.builder.process, words, built.folder, job, self.feed)
        return replace(outcome, compile_seconds=built.seconds, includes_its_start=True)


class BuiltFunction(Runner):
    """Each process first repeats the earlier calls, so that state kept between calls shows up."""

    is_function = True

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._earlier: list[int] = []

    def run(self, job: Job) -> Outcome:
        n = job.puzzle.n
        built = self.builder.built(n, lists_all=False)
        sizes = [*self._earlier[-REPLAYED_CALLS:], n]
        words = [*built.recipe.run, *map(str, sizes)]
        outcome = _started(self.builder.process, words, built.folder, job, None)
        *before, last_call = outcome.transcript.printed.split(CALLED)
        if len(before) < len(sizes) and not outcome.status.is_a_limit:
            problem = outcome.reason or "it ends before the call"
            raise TargetError(f"cannot call the function in {self.builder.source.path}: {problem}")
        last_call = last_call if len(before) == len(sizes) else ""
        printed, has_returned, result = last_call.partition(RETURNED)
        outcome = with_transcript(outcome, printed=printed, sizes_run=sizes)
        outcome = replace(outcome, compile_seconds=built.seconds)
        if not has_returned or outcome.status.is_a_limit:
            return outcome
        seconds, _, value = result.partition("\n")
        if float(seconds) < REPLAYED_SECONDS:
            self._earlier.append(n)
        outcome = replace(outcome, solve_seconds=float(seconds))
        return with_transcript(outcome, returned=_parsed(value))


def _parsed(value: str) -> object:
    """What is no JSON is read as text."""
    try:
        return json.loads(value.strip() or "null", strict=False)
    except ValueError:
        return value


def _started(
    process: WatchedProcess, words: list[str], folder: Path | None, job: Job, feed: Feed | None
) -> Outcome:
    environment = {
        "MAGICQUEENS_SEED": str(job.seed),
        "PYTHONHASHSEED": os.environ.get("PYTHONHASHSEED", str(job.seed)),
        "MPLBACKEND": "Agg",  # so that no plot waits for its window to be closed
    }
    conversation = Conversation(process, words, folder, job, environment)
    # This call also starts the child, which is no part of the program's time.
    if process.call(Clock(BUILD_SECONDS), shows_reads) and feed in (Feed.BOTH, Feed.TERMINAL):
        return conversation.at_a_terminal()
    return conversation.at_once(job.input or (f"{job.puzzle.n}\n" if feed else ""))
