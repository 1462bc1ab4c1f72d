"""Runs one program at one size, and finds the way in which it takes n."""

from collections.abc import Callable
from dataclasses import replace

from ..answers.claims import Claim, Run
from ..answers.interpreting import claims_of
from ..answers.prompts import without_endless_repeats
from ..text.lines import lines_of
from .errors import TargetError
from .outputs import Ending
from .plans import SizePlan, Wishes
from .programs import Program
from .runner import Request, Runner

SECOND_TRY_SECONDS = 3.0  # for a run that only shows how the program wants to be run
GLANCE = 2000  # lines at each end of an output, in which an answer is looked for


class Asker:
    def __init__(self, program: Program, wishes: Wishes, announce: Callable[[str], None]) -> None:
        self.program, self.wishes, self.announce = program, wishes, announce
        self.runner = program.ways[0]

    def run(self, request: Request, runner: Runner | None = None) -> Run:
        runner, n = runner or self.runner, request.puzzle.n
        self.announce(f"{self.program.name}: n = {n}")
        output = runner.run(request)
        if runner.reads_input and self.program.takes_input:
            output = without_endless_repeats(output)
        text = output.printed
        if output.ending is Ending.STOPPED:  # its last line may be cut off
            text = text[: text.rfind("\n") + 1]
        return Run(request.puzzle, output, lines_of(text, self.wishes.kept))

    def choose_way(self, request: Request) -> Run:
        """Keep the first way in which it gives an answer, or else the first. Returns that run."""
        first = self.run(request)
        if self._answers(first) or first.output.ending is Ending.STOPPED:
            return first
        brief, plain = replace(request, seconds=min(request.seconds, SECOND_TRY_SECONDS)), first
        for runner in self.program.ways[1:]:
            if runner.is_guess and self._has_spoken(plain):
                break
            run = self.run(brief, runner)
            if not runner.is_guess and self._prefers(run, first):
                self.runner, plain = runner, run
            if self._answers(run, is_guess=runner.is_guess):
                self.runner = runner
                return run
        return self._instead_of_main(brief, plain) or plain

    def asks_again(self, run: Run, request: Request, plan: SizePlan) -> bool:
        """Whether it was waiting for another size: given one next, it answers for that."""
        if not (self.runner.reads_input and self.program.takes_input):
            return False
        if run.output.ending in (Ending.FINISHED, Ending.EXITED) or self._answers(run):
            return False
        usual = plan.telling_size
        if not (other := plan.puzzle(usual + 1 if run.puzzle.n == usual else usual)):
            return False
        seconds = min(request.seconds, SECOND_TRY_SECONDS)
        again = self.run(replace(request, then=other.n, seconds=seconds))
        has_ended = again.output.ending in (Ending.FINISHED, Ending.EXITED)
        claim = self.glance(replace(again, puzzle=other))
        sizes = {shown.board.n for shown in claim.boards}
        return sizes == {other.n} or (has_ended and not sizes and claim.has_answer)

    def glance(self, run: Run) -> Claim:
        """What a run says when it is read alone."""
        returned = run.output.returned
        if isinstance(returned, list) and len(returned) > GLANCE + run.puzzle.size:
            run = replace(run, output=replace(run.output, returned=returned[:GLANCE]))
        lines = run.lines.ends(GLANCE + run.puzzle.size)
        return claims_of([replace(run, lines=lines)], self.wishes.goal, is_random=False)[0]

    def _answers(self, run: Run, is_guess: bool = False) -> bool:
        """Under a guess, the program may have taken another number for n."""
        claim = self.glance(run)
        if is_guess and claim.boards:
            return all(shown.board.n == run.puzzle.n for shown in claim.boards)
        if is_guess and claim.total in (0, 1, run.puzzle.n):  # as for n = 1, or an echo
            return False
        is_whole = run.output.ending is not Ending.CRASHED and claim.total_is_certain
        return bool(claim.boards) or (claim.total is not None and is_whole)

    def _has_spoken(self, run: Run) -> bool:
        claim = self.glance(run)
        return bool(claim.refusal) and run.output.ending is not Ending.WANTED_INPUT

    def _prefers(self, run: Run, first: Run) -> bool:
        """Whether a run without an argument ends better than the one with it."""
        return run.output.ending is Ending.FINISHED and first.output.ending is not Ending.FINISHED

    def _instead_of_main(self, request: Request, run: Run) -> Run | None:
        """Call its function where the main program only runs tests, or shows nothing of use."""
        function, claim = self.program.function, self.glance(run)
        is_quiet = not run.output.printed.strip() or not self.program.takes_input
        has_ended = run.output.ending in (Ending.FINISHED, Ending.UNEQUIPPED)
        if not (function and is_quiet and has_ended) or claim.says_none or claim.refusal:
            return None
        try:
            called = self.run(request, function)
        except TargetError:
            return None
        if self._answers(called) or not run.output.printed.strip():
            self.runner = function
            return called
        return None
