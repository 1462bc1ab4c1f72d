"""Chooses the runs of one program: its own size, the sizes given, or the defaults and then more."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...models.published import published
from ...models.puzzle import Puzzle
from ...models.wording import listed
from ...solvers.job import SEED_LIMIT, TIME_LIMIT, Job, Task
from ...solvers.outcome import Outcome, Status
from ..answers.reader import TRIALS, Claim, Passage, Reader, infer_task, may_stop_early
from ..inputs.families import Family
from ..inputs.options import Options
from .asking import Asker
from .code import Code
from .errors import TargetError
from .fixed_size import by_own_size, second_opinion, size_unknown
from .sources import array_bounds

PATIENCE = 10.0  # seconds, at a default size that is tiny or that a search need not reach
QUICK, LARGER_SECONDS = 0.25, 2.0  # a size that is this quick is followed by one with this limit
TIME_OUTS = 2  # in a row, after which no larger size is tried


class Survey:
    def __init__(
        self, code: Code, family: Family, options: Options, announce: Callable[[str], None]
    ) -> None:
        self.code, self.family, self.options = code, family, options
        self.reader = Reader(family.notations, options.task, options.match)
        self.asker = Asker(code, self.reader, announce)
        self.defaults, self.telling_size = family.type.sizes, family.notations.telling_size
        self.sizes_are_given = options.sizes is not None or family.n is not None
        self.task = options.task
        self.passages: dict[int, list[Passage]] = {}  # by size, with one for each trial
        self.asked_again: set[int] = set()
        self.is_fixed = False  # whether the program ignores n
        self.reads_other_input = False  # although its size is fixed

    def conduct(self, puzzles: list[Puzzle]) -> None:
        """Begin with these. Raises TargetError if the program cannot be run."""
        if not self.asker.runner.is_function:
            probe = next((p for p in puzzles if p.n >= self.telling_size), puzzles[-1])
            passage = self.asker.choose_way(self._job(probe))
            if self._has_a_size_of_its_own(passage):
                return
            self._keep(passage)
        listable = [puzzle for puzzle in puzzles if puzzle.n <= self.defaults.listed_up_to]
        self._run_at(listable)
        if self.task is Task.ANY and self.asker.runner.is_function and listable != puzzles:
            # Past these sizes a generator is asked for one board only, unless it is known to list.
            self.task = infer_task(self._claims(), self._is_random)
        self._run_at(puzzles)
        if self.family.is_classic and not self.sizes_are_given:
            self._settle_the_task()
            self._try_larger_sizes()

    def answers(self) -> tuple[list[tuple[Job, Outcome]], list[str]]:
        """Its answers by size and trial, and notes. It works after Ctrl-C too.

        Raises TargetError if it never answers because something is missing on this machine.
        """
        name, out_of_reach = self.code.name, self._out_of_reach()
        for n in out_of_reach:
            del self.passages[n]
        claims = self._claims()
        lacking = [c.outcome for c in claims if c.outcome.status is Status.SETUP_FAILED]
        if lacking and not any(claim.has_answer for claim in claims):
            raise TargetError(f"{name} cannot run here: {lacking[0].reason}")
        self._doubt_our_own_choices(claims)
        self._insist_on_a_telling_size(claims)
        task, outcomes = self.reader.outcomes(claims, self._is_random, self.options.explain)
        jobs = [
            replace(self._job(passage.puzzle, trial), task=task)
            for n in sorted(self.passages)
            for trial, passage in enumerate(self.passages[n])
        ]
        notes = list(self.asker.runner.notes)
        if notations := self.reader.notations_in(claims):
            notes.append(f"{name} was read as: {'; '.join(notations)}")
        notes += [f"{name} {note}" for outcome in outcomes for note in outcome.notes]
        if self._is_random and not self.options.trials:
            notes.append(f"{name} uses random numbers; --trials {TRIALS} gives a success rate")
        if out_of_reach:
            where = f"at n = {listed(out_of_reach)}"
            notes.append(f"{name} does not finish {where}, which is no verdict")
        return [(job, replace(each, notes=())) for job, each in zip(jobs, outcomes)], notes

    def array_bound(self) -> tuple[int, int] | None:
        """The first of the larger sizes that may not fit an array in the source, and its length."""
        source, larger = self.code.source, self._larger_sizes
        if source is None or self.sizes_are_given or self.is_fixed:
            return None
        bounds = array_bounds(source)
        for n in larger:  # an array of diagonals is twice as long as the board
            if lengths := [each for each in bounds if larger[0] <= each <= 2 * n + 1]:
                return n, min(lengths)
        return None

    def _doubt_our_own_choices(self, claims: list[Claim]) -> None:
        runner, is_ever_answered = self.asker.runner, any(claim.has_answer for claim in claims)
        for claim in claims:
            if self.reads_other_input:
                claim.reserve(
                    "what it reads is not its size, and it may have wanted something else"
                )
            if runner.is_guess:
                claim.reserve("what it wants to be given besides n is only guessed")
            if runner.is_picked and not is_ever_answered:
                claim.reserve("the function that was called never answers, so another may be meant")

    def _insist_on_a_telling_size(self, claims: list[Claim]) -> None:
        """To be right at the trivial sizes and decline all others establishes nothing."""
        telling = [claim for claim in claims if claim.n >= self.telling_size]
        declines_all = telling and all(claim.refusal for claim in telling)
        if declines_all and not self.sizes_are_given:
            first = telling[0]
            first.refusal, first.problem = None, f"it declines every real size: {first.refusal}"

    def _job(self, puzzle: Puzzle, trial: int = 0) -> Job:
        is_brief = not self.telling_size <= puzzle.n <= self.defaults.searched_up_to
        usual = PATIENCE if is_brief and not self.sizes_are_given else TIME_LIMIT
        seed = (self.options.seed + trial) % (SEED_LIMIT + 1)
        return Job(puzzle, self.task, self.options.time_limit or usual, seed=seed)

    def _has_a_size_of_its_own(self, first: Passage) -> bool:
        """If so, its passages are kept under the sizes that they are about."""
        code, asker, family = self.code, self.asker, self.family
        if self.sizes_are_given or not code.may_be_fixed or asker.runner.is_function:
            return False
        if code.takes_input:
            if not (second := second_opinion(asker, family, first, self._job(first.puzzle))):
                return False
            self.reads_other_input = second.lines.texts != first.lines.texts and not code.is_random
        sections = by_own_size(asker, family, first)
        self.is_fixed = bool(sections)
        if not sections and first.outcome.status not in (Status.CRASHED, Status.SETUP_FAILED):
            raise size_unknown(code, first)
        for trial in range(1, self.options.trials or 1):
            again = asker.ask(self._job(first.puzzle, trial))
            sections += by_own_size(asker, family, again) or [
                replace(again, puzzle=section.puzzle) for section in sections[:1]
            ]
        for section in sections or [first]:
            self.passages.setdefault(section.puzzle.n, []).append(section)
        return True

    def _run_at(self, puzzles: list[Puzzle]) -> None:
        for puzzle in puzzles:
            if not self.sizes_are_given and self._keeps_running_out_of_time(puzzle.n):
                return
            for trial in range(len(self.passages.get(puzzle.n, [])), self.options.trials or 1):
                self._keep(self.asker.ask(self._job(puzzle, trial)))

    def _keep(self, passage: Passage) -> None:
        n, job = passage.puzzle.n, self._job(passage.puzzle)
        if n not in self.passages and self.asker.asks_again(passage, job, self.family):
            self.asked_again.add(n)
        self.passages.setdefault(n, []).append(self.reader.own_section(passage))

    def _has_run_out_of_time(self, n: int) -> bool:
        is_stopped = all(passage.outcome.status.is_a_limit for passage in self.passages[n])
        return is_stopped and n not in self.asked_again

    def _keeps_running_out_of_time(self, before: int) -> bool:
        last = [n for n in sorted(self.passages) if self.telling_size <= n < before][-TIME_OUTS:]
        return len(last) == TIME_OUTS and all(map(self._has_run_out_of_time, last))

    def _settle_the_task(self) -> None:
        """Then run the rest of the default sizes for it."""
        if self.task is Task.ANY:
            if may_stop_early(self._claims()):
                self._run_at([self.family.at(max(self.passages) + 1)])
            self.task = infer_task(self._claims(), self._is_random)
        if self.task is Task.ONE:
            self._run_at([self.family.at(n) for n in self.defaults.validate_one])

    def _try_larger_sizes(self) -> None:
        if self._is_random or not any(claim.has_answer for claim in self._claims()):
            return
        for n in (n for n in self._larger_sizes if n not in self.passages):
            last = max(self.passages)
            if self._has_run_out_of_time(last) or self.passages[last][-1].outcome.seconds > QUICK:
                return
            passage = self.asker.ask(self._job(self.family.at(n)).within(LARGER_SECONDS))
            if passage.outcome.status.is_a_limit:
                return
            self._keep(passage)

    def _out_of_reach(self) -> list[int]:
        """Running out of time is no verdict where a search need not arrive, or cannot end."""
        finished = [n for n in self.passages if not self._has_run_out_of_time(n)]
        if self.sizes_are_given or self.is_fixed or not finished:
            return []

        def is_excused(passage: Passage) -> bool:
            if self.task is Task.ONE:
                if any(board.is_typical for board in self.reader.glance(passage).boards):
                    return False
            witness = published(passage.puzzle, fundamental=False)
            is_futile = self._is_random and witness is not None and witness.number == 0
            return is_futile or passage.puzzle.n > max(*finished, self.defaults.searched_up_to)

        stopped = [n for n in sorted(self.passages) if n not in finished]
        return [n for n in stopped if is_excused(self.passages[n][0])]

    @property
    def _larger_sizes(self) -> Sequence[int]:
        return self.defaults.larger_one if self.task is Task.ONE else self.defaults.larger_all

    @property
    def _in_order(self) -> list[Passage]:
        return [passage for n in sorted(self.passages) for passage in self.passages[n]]

    @property
    def _is_random(self) -> bool:
        has_drawn = any(each.outcome.transcript.used_random for each in self._in_order)
        return self.code.is_random or has_drawn or bool(self.options.trials)

    def _claims(self) -> list[Claim]:
        claims = self.reader.claims(self._in_order, self._is_random)
        for claim in claims:
            if claim.n in self.asked_again:
                claim.refusal = claim.refusal or "it asks for another size"
        return claims
