"""Runs a user's code at one size, and finds the way in which it takes n."""

from collections.abc import Callable
from dataclasses import replace

from ...solvers.job import Job
from ...solvers.outcome import Status
from ..answers.reader import Claim, Passage, Reader
from ..inputs.families import Family
from .code import Code
from .errors import TargetError
from .runner import Runner

SECOND_TRY_SECONDS = 3.0  # for a run that only shows how the program wants to be run


class Asker:
    def __init__(self, code: Code, reader: Reader, announce: Callable[[str], None]) -> None:
        self.code, self.reader, self.announce = code, reader, announce
        self.runner = code.ways[0]

    def ask(self, job: Job, runner: Runner | None = None, then: int | None = None) -> Passage:
        runner = runner or self.runner
        self.announce(f"{self.code.name}: n = {job.puzzle.n}")
        reads_n = runner.reads_input and self.code.takes_input
        return self.reader.passage(job.puzzle, runner.run(job, then), reads_n)

    def choose_way(self, job: Job) -> Passage:
        """Keep the first way in which it gives an answer, or else the first. Returns that run."""
        first = plain = self.reader.glance(passage := self.ask(job))
        if _answers(first) or first.outcome.status.is_a_limit:
            return passage
        brief = job.within(SECOND_TRY_SECONDS)
        for runner in self.code.ways[1:]:
            if (
                runner.is_guess
                and plain.refusal
                and plain.outcome.status is not Status.WANTED_INPUT
            ):
                break
            claim = self.reader.glance(tried := self.ask(brief, runner))
            ends_better = claim.outcome.complete and not first.outcome.complete
            if ends_better and not runner.is_guess:  # than with an argument
                self.runner, plain, passage = runner, claim, tried
            if _answers(claim, runner.is_guess):
                self.runner = runner
                return tried
        return self._instead_of_main(brief, plain) or passage

    def asks_again(self, passage: Passage, job: Job, family: Family) -> bool:
        """Whether it was waiting for another size: given one next, it answers for that."""
        if not (self.runner.reads_input and self.code.takes_input):
            return False
        if _has_ended(passage) or _answers(self.reader.glance(passage)):
            return False
        usual = family.notations.telling_size
        if not (other := family.fitting(usual + 1 if job.puzzle.n == usual else usual)):
            return False
        again = self.ask(job.within(SECOND_TRY_SECONDS), then=other.n)
        claim = self.reader.glance(replace(again, puzzle=other))
        sizes = {shown.board.n for shown in claim.boards}
        return sizes == {other.n} or (_has_ended(again) and not sizes and claim.has_answer)

    def _instead_of_main(self, job: Job, claim: Claim) -> Passage | None:
        """Call its function where the main program only runs tests, or shows nothing of use."""
        function, is_silent = self.code.function, not claim.transcript.printed.strip()
        is_quiet = is_silent or not self.code.takes_input
        has_ended = claim.outcome.status in (Status.COMPLETE, Status.SETUP_FAILED)
        if not (function and is_quiet and has_ended) or claim.says_none or claim.refusal:
            return None
        try:
            called = self.ask(job, function)
        except TargetError:
            return None
        if is_silent or _answers(self.reader.glance(called)):
            self.runner = function
            return called
        return None


def _has_ended(passage: Passage) -> bool:
    return passage.outcome.status in (Status.COMPLETE, Status.EXITED)


def _answers(claim: Claim, is_guess: bool = False) -> bool:
    """Under a guess, the program may have taken another number for n."""
    if is_guess and claim.boards:
        return all(shown.board.n == claim.n for shown in claim.boards)
    if is_guess and claim.total in (0, 1, claim.n):  # as for n = 1, or an echo
        return False
    is_whole = claim.outcome.status is not Status.CRASHED and claim.total_is_certain
    return bool(claim.boards) or (claim.total is not None and is_whole)
