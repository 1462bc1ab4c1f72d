"""Talks to a program at its terminal.

Each question gets n, until the program has answered or repeats itself. A read after that is taken
for a pause, and gets Enter for as long as that brings more boards. What it printed before its first
read is a prompt, and no part of its output.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Failure
from ...solvers.job import Job
from ...solvers.outcome import Outcome, Status
from ...solvers.watched import WatchedProcess
from ..answers.reader import Claim, Reader, glance
from . import terminal
from .endings import ended, run_program
from .runner import cut_short, limits_for, with_output, with_transcript

MOST_QUESTIONS = 4


def _words(turn: Outcome) -> str:
    """Python, for one, writes a prompt to standard error."""
    return turn.transcript.printed + turn.transcript.errors


@dataclass
class Conversation:
    process: WatchedProcess
    words: Sequence[str]
    folder: Path | None
    job: Job
    environment: dict[str, str]

    def at_once(self, stdin: str) -> Outcome:
        """Without a terminal."""
        seconds, limits = self.job.time_limit, limits_for(self.job)
        return run_program(
            self.process, self.words, self.folder, seconds, limits, stdin, **self.environment
        )

    def at_a_terminal(self, most: float = terminal.FLOOD) -> Outcome:
        """One that prints more than `most` bytes is run again without, if it can do without."""
        self.process.limits = limits_for(self.job)
        self.clock, self.most = Clock(self.job.time_limit), most
        typed, turns = f"{self.job.puzzle.n}\n", list[Outcome]()
        self.pause = terminal.Pause(None, 0.0)
        turns.append(self._turn(terminal.begin, self.words, self.folder, self.environment))
        while self._is_waiting and self._is_a_question(turns):
            echo = typed if self.pause.echoes else ""
            turn = self._turn(terminal.type_in, typed)
            turns.append(with_transcript(turn, printed=turn.transcript.printed.removeprefix(echo)))
        prompts = tuple(map(_words, turns[:-1]))
        if len(turns) > 2 and turns[-1].transcript == turns[-2].transcript:
            del turns[-2]
        while self._is_waiting and not self._starts_over(turns):
            turn = self._turn(terminal.type_in, "\n")
            has_ended = turn.status in (Status.COMPLETE, Status.EXITED) or turn.status.is_a_limit
            if turn.transcript == turns[-1].transcript or not (
                has_ended or self._read(turn).boards
            ):
                break
            turns.append(turn)
        if self.pause.exit_status is None:
            self.process.call(Clock(None), terminal.end)
        if self.pause.floods:
            outcome = self.at_once(typed * len(prompts))
            if not (outcome.complete or outcome.status.is_a_limit):
                return self.at_a_terminal(math.inf)
            printed = outcome.transcript.printed.removeprefix("".join(prompts[:1]))
            return with_transcript(outcome, printed=printed, prompts=prompts)
        said = [turn.transcript for turn in turns[bool(prompts) :]]
        printed, errors = "\n".join(t.printed for t in said), "\n".join(t.errors for t in said)
        outcome = replace(turns[-1], solve_seconds=sum(turn.seconds for turn in turns))
        return with_transcript(outcome, printed=printed, errors=errors, prompts=prompts)

    @property
    def _is_waiting(self) -> bool:
        return self.pause.exit_status is None and not self.pause.floods

    def _turn(self, step: Callable[..., terminal.Pause], *arguments: Any) -> Outcome:
        try:
            self.pause = self.process.call(self.clock, step, *arguments, self.most)
        except (OutOfTime, Failure) as error:
            self.pause = terminal.Pause(-1, 0.0)
            return cut_short(self.process, error, self.clock)
        if self.pause.exit_status is not None:
            return ended(self.process, self.pause.exit_status, self.pause.seconds)
        waiting = Outcome(
            Status.WANTED_INPUT, "it waits for more input", solve_seconds=self.pause.seconds
        )
        return with_output(self.process, waiting)

    def _read(self, turn: Outcome) -> Claim:
        return glance(Reader().passage(self.job.puzzle, turn))

    def _starts_over(self, turns: list[Outcome]) -> bool:
        """Whether it puts its first question again."""
        first, last = (_words(turn).strip().split("\n")[-1] for turn in (turns[0], turns[-1]))
        return bool(first) and f" {last}".endswith(f" {first}") and not self._read(turns[0]).boards

    def _is_a_question(self, turns: list[Outcome]) -> bool:
        if len(turns) == 1:
            return True
        last = turns[-1].transcript
        is_a_repeat = last == turns[-2].transcript and bool(last.printed.strip())
        if len(turns) > MOST_QUESTIONS or is_a_repeat or self._starts_over(turns):
            return False
        return not self._read(turns[-1]).is_clear
