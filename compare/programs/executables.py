"""Runs a command, a built program, or a built function with its driver, anew for each size."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...solvers.clock import Clock
from ...solvers.job import Job, Task
from ...solvers.outcome import Outcome
from ...solvers.watched import WatchedProcess
from .building import Builder
from .endings import run_program
from .errors import TargetError
from .languages.language import CALLED, RETURNED
from .runner import BUILD_SECONDS, Runner, limits_for, with_transcript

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

    def __init__(
        self, words: Sequence[str], process: WatchedProcess, feed: Feed | None = None
    ) -> None:
        self.words, self.process, self.feed = words, process, feed
        self.is_guess = bool(feed and feed.guess)

    def run(self, job: Job, then: int | None = None) -> Outcome:
        words = [word.replace("{n}", str(job.puzzle.n)) for word in self.words]
        if self.feed and self.feed.as_argument:
            words.append(str(job.puzzle.n))
        return _started(self.process, words, None, job, self.feed or USUAL_FEED, then)


class BuiltProgram(Runner):
    reads_input = True

    def __init__(self, builder: Builder, feed: Feed) -> None:
        self.builder, self.feed, self.is_guess = builder, feed, bool(feed.guess)
        self.notes = [f"{builder.source.path} is given {feed.guess}"] if feed.guess else []

    def run(self, job: Job, then: int | None = None) -> Outcome:
        n = job.puzzle.n
        built = self.builder.built(n, lists_all=job.task not in (Task.ANY, Task.ONE))
        words, argument = list(built.recipe.run), built.recipe.size_argument
        if self.feed.as_argument and argument:
            words.append(argument.format(n=n))
        outcome = _started(self.builder.process, words, built.folder, job, self.feed, then)
        return replace(outcome, compile_seconds=built.seconds)


class BuiltFunction(Runner):
    """Each process first repeats the earlier calls, so that state kept between calls shows up."""

    is_function = True

    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self._earlier: list[int] = []

    def run(self, job: Job, then: int | None = None) -> Outcome:
        n = job.puzzle.n
        built = self.builder.built(n, lists_all=False)
        sizes = [*self._earlier[-REPLAYED_CALLS:], n]
        words = [*built.recipe.run, *map(str, sizes)]
        outcome = _started(self.builder.process, words, built.folder, job, Feed(False, ""))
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
    process: WatchedProcess,
    words: list[str],
    folder: Path | None,
    job: Job,
    feed: Feed,
    then: int | None = None,
) -> Outcome:
    stdin = feed.stdin.format(n=job.puzzle.n) + (f"{then}\n" if then else "")
    if not process.pid:  # its start is no part of the program's time
        process.call(Clock(BUILD_SECONDS), int)
    return run_program(
        process,
        words,
        folder,
        job.time_limit,
        limits_for(job),
        stdin,
        MAGICQUEENS_SEED=str(job.seed),
        PYTHONHASHSEED=os.environ.get("PYTHONHASHSEED", str(job.seed)),
        MPLBACKEND="Agg",  # so that no plot waits for its window to be closed
    )
