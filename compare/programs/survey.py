"""Chooses the runs of one program.

A first run shows how it takes n, and a second whether it has a size of its own. Then come the sizes
that were given, or the same default sizes for everybody. Last, it is run with another
seed, to see whether it is random.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from ...models.puzzle import Puzzle
from ...solvers.job import SEED_LIMIT, TIME_LIMIT, Job, Task
from ...solvers.outcome import Outcome, Status
from ..answers.reader import Claim, Passage, Reader, glance, infer_task
from ..answers.sections import divided, own_section, sections_of
from ..inputs.families import Family
from ..inputs.options import Options
from .code import Code
from .conversation import MOST_QUESTIONS
from .doubts import TRIALS, Conduct, add_doubts
from .errors import TargetError
from .runner import Runner
from .sources import stated_size

PATIENCE = 10.0  # seconds, at a default size that is tiny or that a search need not reach
BRIEF = 2.0  # seconds past its start, at a larger size and for a run that only shows how it is run
TIME_OUTS = 2  # in a row, after which no larger size is tried
RETRIES = 5  # of a random search at a size where it fails, and at its largest
READS_ON = (
    "reads on after n; if it reads a board, give --task complete, "
    "or --task check if it says whether that is a solution"
)


class Survey:
    def __init__(
        self, code: Code, family: Family, options: Options, announce: Callable[[str], None]
    ) -> None:
        self.code, self.family, self.options, self.announce = code, family, options, announce
        self.reader, self.task = Reader(options.match, options.task), options.task
        self.defaults = family.type.sizes
        self.sizes_are_given = options.sizes_are_given(family)
        self.seen = Conduct(code.ways[0], self.sizes_are_given, code.may_be_fixed)
        self.passages: dict[int, list[Passage]] = {}  # by size, with one for each trial

    def conduct(self, puzzles: list[Puzzle]) -> None:
        """Begin with these. Raises TargetError if the program cannot be run."""
        if not self.seen.runner.is_function:
            telling = (each for each in puzzles if each.n >= self.family.notations.telling_size)
            first = self._choose_a_way(next(telling, puzzles[-1]))
            self._keep(first)
            self.seen.own_sizes = self._own_sizes(first, puzzles)
            if self.seen.is_fixed:
                self.passages = {}
                self._keep(first)
                for trial in range(1, self.options.trials or 1):
                    self._keep(self._ask(self._job(first.puzzle, trial)))
                return self._try_again()
        listable = [puzzle for puzzle in puzzles if puzzle.n <= self.defaults.listed_up_to]
        self._run_at(listable)
        if self.task is Task.ANY and self.seen.runner.is_function and listable != puzzles:
            # Past these sizes a generator is asked for one board only, unless it is known to list.
            self.task = infer_task(self._claims())
        self._run_at(puzzles)
        if self.family.is_classic and not (self.sizes_are_given or self.options.objective):
            self._run_at_the_other_defaults()
        self._try_again()

    def answers(self) -> tuple[list[tuple[Job, Outcome]], list[str]]:
        """Its answers by size and trial, and notes. It works after Ctrl-C too.

        Raises TargetError if it never answers because something is missing on this machine.
        """
        name, claims, task = self.code.name, self._claims(), self.options.task
        lacking = [c.outcome for c in claims if c.outcome.status is Status.SETUP_FAILED]
        if lacking and not any(claim.has_answer for claim in claims):
            raise TargetError(f"{name} cannot run here: {lacking[0].reason}")
        add_doubts(claims, self.seen, self.family.notations.telling_size, self.options.trials)
        task = infer_task(claims, self.seen.is_random) if task is Task.ANY else task
        outcomes = self.reader.outcomes(claims, task, self.options.explain)
        jobs = [
            replace(self._job(claim.passage.puzzle, trial), task=task)
            for _, trials in groupby(claims, lambda claim: claim.n)
            for trial, claim in enumerate(trials)
        ]
        said = [f"was read as: {'; '.join(c.page.how)}" for c in claims[:1] if c.page.how]
        said += [note for outcome in outcomes for note in outcome.notes]
        if self.seen.is_random and not self.options.trials:
            said.append(f"is random; --trials {TRIALS} gives a success rate")
        if self.seen.questions >= MOST_QUESTIONS:
            said.append(READS_ON)
        notes = [*self.seen.runner.notes, *(f"{name} {each}" for each in said)]
        return [(job, replace(each, notes=())) for job, each in zip(jobs, outcomes)], notes

    def read_beside(self, puzzle: Puzzle, outcome: Outcome) -> Outcome:
        """A further run, which is to give one board."""
        earlier = self.passages[puzzle.n][:1]
        *_, claim = self.reader.claims([*earlier, self.reader.passage(puzzle, outcome)])
        return self.reader.outcomes([claim], Task.ONE, self.options.explain)[0]

    def _is_usual(self, puzzle: Puzzle) -> bool:
        return self.family.notations.telling_size <= puzzle.n <= self.defaults.searched_up_to

    def _job(self, puzzle: Puzzle, trial: int = 0) -> Job:
        is_usual = self._is_usual(puzzle)
        seconds = TIME_LIMIT if is_usual or self.sizes_are_given or self.seen.is_fixed else PATIENCE
        seed = (self.options.seed + trial) % (SEED_LIMIT + 1)
        return Job(puzzle, self.task, self.options.time_limit or seconds, seed=seed)

    def _ask(self, job: Job, runner: Runner | None = None) -> Passage:
        self.announce(f"{self.code.name}: n = {job.puzzle.n}")
        outcome = (runner or self.seen.runner).run(job)
        self.seen.is_random |= outcome.transcript.used_random
        if self._is_usual(job.puzzle):
            self.seen.questions = max(self.seen.questions, len(outcome.transcript.prompts))
        return self.reader.passage(job.puzzle, outcome)

    def _parts(self, passage: Passage) -> list[Passage]:
        """One for each size that it is about."""
        if self.seen.is_fixed:
            return divided(self.reader.whole(passage), self.family.fitting, self.seen.own_sizes[0])
        return [own_section(passage, self.family.fitting)]

    def _keep(self, passage: Passage) -> None:
        for part in self._parts(passage):
            self.passages.setdefault(part.puzzle.n, []).append(part)

    def _claims(self) -> list[Claim]:
        return self.reader.claims([p for n in sorted(self.passages) for p in self.passages[n]])

    def _choose_a_way(self, probe: Puzzle) -> Passage:
        """The first in which it answers, or else the first in which it ends well."""
        job, tried = self._job(probe), dict[Runner, Passage]()
        for runner in self.code.ways:
            passage = tried[runner] = self._ask(job.within(BRIEF + 1) if tried else job, runner)
            outcome, is_first = passage.outcome, len(tried) == 1
            has_answered = glance(self.reader.whole(passage)).is_clear
            is_at_ease = outcome.status.is_a_limit or any(outcome.transcript.prompts[1:])
            if (has_answered and outcome.complete) or (is_first and (has_answered or is_at_ease)):
                self.seen.runner = runner
                return passage
        self.seen.runner = max(tried, key=lambda runner: tried[runner].outcome.complete)
        passage, function = tried[self.seen.runner], self.code.function
        is_silent = not (passage.lines.texts or passage.outcome.transcript.prompts)
        if function and is_silent and passage.outcome.status is not Status.CRASHED:
            with suppress(TargetError):  # its main program only runs tests, or nothing
                passage, self.seen.runner = self._ask(job, function), function
        return passage

    def _own_sizes(self, first: Passage, puzzles: list[Puzzle]) -> list[int]:
        """There are none, unless it says the same, or shows the same sizes, whatever n is."""
        n, outcome = first.puzzle.n, first.outcome
        whole, at = self.reader.whole(first), self.family.fitting
        reads, was_stopped = bool(outcome.transcript.prompts), outcome.status.is_a_limit
        if self.seen.runner.is_function or not self.code.may_be_fixed or (reads and was_stopped):
            return []
        stated = self.code.source and stated_size(self.code.source)
        ours, sizes = glance(whole), sorted(sections_of(whole, at, None))
        if self.sizes_are_given and (reads or ours.seems_right):
            return []
        if reads and not sizes and (glance(first).has_answer or not ours.has_answer):
            return []
        # One that reads may round n up or down, so it takes two other sizes to tell.
        for other in filter(None, map(at, () if was_stopped else range(n + 1, n + 2 + reads))):
            job, is_wanted = self._job(other), other in puzzles
            second = self._ask(job if is_wanted else job.within(BRIEF + 2 * outcome.seconds))
            theirs = glance(again := self.reader.whole(second))
            has_boards = sizes and ours.page.shapes and theirs.page.shapes
            is_alike = has_boards and sorted(sections_of(again, at, None)) == sizes
            if whole.gist != again.gist and not is_alike:
                if is_wanted:
                    self._keep(second)
                return []
            self.seen.varies |= whole.gist != again.gist
        sizes = sorted(sections_of(whole, at, stated or (n if was_stopped else None)))
        if not (sizes or self.sizes_are_given) and outcome.complete:
            if self.seen.questions >= MOST_QUESTIONS:
                raise TargetError(f"{self.code.name} {READS_ON}")
            raise TargetError(
                f"{self.code.name} does not take n, and neither its output nor its source shows "
                "its size; give that with --sizes, or name one of its functions"
            )
        return sizes

    def _was_stopped(self, n: int) -> bool:
        return all(passage.outcome.status.is_a_limit for passage in self.passages[n])

    def _run_at(self, puzzles: list[Puzzle]) -> None:
        for puzzle in puzzles:
            sizes = range(self.family.notations.telling_size, puzzle.n)
            last = [n for n in sorted(self.passages) if n in sizes][-TIME_OUTS:]
            if not self.sizes_are_given and sum(map(self._was_stopped, last)) == TIME_OUTS:
                return
            for trial in range(len(self.passages.get(puzzle.n, [])), self.options.trials or 1):
                self._keep(self._ask(self._job(puzzle, trial)))

    def _run_at_the_other_defaults(self) -> None:
        claims = self._claims()
        if self.task is Task.ANY:
            self.task = infer_task(claims, self.seen.is_random)
        if self.task is Task.ONE:
            self._run_at([self.family.at(n) for n in self.defaults.validate_one])
        larger = self.defaults.larger_one if self.task is Task.ONE else self.defaults.larger_all
        start = min(each[0].outcome.seconds for each in self.passages.values())
        for n in larger if any(claim.has_answer for claim in claims) else ():
            if n not in self.passages and not self._was_stopped(max(self.passages)):
                self._keep(self._ask(self._job(self.family.at(n)).within(BRIEF + 2 * start)))

    def _try_again(self) -> None:
        """See whether it is random. If so it gets further trials, which are kept."""
        claims = [claim for claim in self._claims() if not claim.refusal]
        quick = [claim for claim in claims if claim.outcome.seconds < BRIEF]
        failed = [claim for claim in quick if not claim.seems_right]
        finds_one = infer_task(claims) is Task.ONE
        if self.options.trials or len(self.seen.own_sizes) > 1 or not (failed or finds_one):
            return
        shows_tries = any(len(claim.page.shapes) > len(claim.boards) for claim in quick)
        if finds_one and (failed or shows_tries):
            self._await_another_seed()
        largest = [claim for claim in quick if claim.boards and claim.seems_right][-1:]
        for claim in () if self.seen.runner.is_function else failed[-1:] + largest:
            again = self._again(claim, 1)
            is_whole = not again.outcome.status.is_a_limit
            self.seen.is_random |= is_whole and glance(again).gist != glance(claim.passage).gist
        for claim in failed + largest if self.seen.is_random else ():
            trials = self.passages[claim.n]
            for trial in range(1, RETRIES + 1):
                if shows_tries and len(trials) > 1 and trials[-1].gist == trials[-2].gist:
                    self._await_another_seed()
                if (again := self._again(claim, trial)).outcome.status.is_a_limit:
                    break
                trials.append(again)

    def _await_another_seed(self) -> None:
        if self.seen.runner.may_seed_by_the_second:
            time.sleep(1 - time.time() % 1)

    def _again(self, claim: Claim, trial: int) -> Passage:
        job = self._job(claim.passage.puzzle, trial).within(2 * BRIEF)
        return self._parts(self._ask(job))[0]
