"""Chooses the runs of one program: its own size, the sizes given, or the defaults and then more."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...models.published import published
from ...models.puzzle import Puzzle
from ...solvers.job import SEED_LIMIT, Task
from ..answers.claims import Claim, Run
from ..answers.interpreting import Findings, claims_of, findings_of
from ..answers.sections import own_section
from ..answers.tasks import infer_goal, may_stop_early
from ..experiment.commands import listed
from ..experiment.runs import TIME_LIMIT
from .asking import Asker
from .fixed_size import by_own_size, second_opinion, size_unknown
from .outputs import Ending
from .plans import SizePlan, Wishes
from .programs import Program
from .runner import Request
from .sources import array_bounds

PATIENCE = 10.0  # seconds, at a default size that is tiny or that a search need not reach
QUICK, LARGER_SECONDS = 0.25, 2.0  # a size that is this quick is followed by one with this limit
TIME_OUTS = 2  # in a row, after which no larger size is tried


class Survey:
    def __init__(
        self, program: Program, plan: SizePlan, wishes: Wishes, announce: Callable[[str], None]
    ) -> None:
        self.program, self.plan, self.wishes = program, plan, wishes
        self.asker, self.defaults = Asker(program, wishes, announce), plan.first[0].type.sizes
        self.goal = wishes.goal
        self.runs: dict[int, list[Run]] = {}  # by size, with one for each trial
        self.asked_again: set[int] = set()
        self.is_fixed = False
        self.reads_other_input = False  # although its size is fixed

    def conduct(self) -> None:
        """Raises TargetError if the program cannot be run. After Ctrl-C, `findings` still works."""
        plan = self.plan
        if not self.asker.runner.is_function:
            probe = next((p for p in plan.first if p.n >= plan.telling_size), plan.first[-1])
            run = self.asker.choose_way(self._request(probe))
            if self._has_a_size_of_its_own(run):
                return
            self._keep(run)
        listable = [puzzle for puzzle in plan.first if puzzle.n <= self.defaults.listed_up_to]
        self._run_at(listable)
        if self.goal is None and self.asker.runner.is_function and listable != plan.first:
            # Past these sizes a generator is asked for one board only, unless it is known to list.
            self.goal = infer_goal(self._claims(), self._is_random)
        self._run_at(plan.first)
        if plan.is_classic and not plan.are_given:
            self._settle_the_goal()
            self._try_larger_sizes()

    def findings(self) -> Findings:
        out_of_reach = self._out_of_reach()
        for n in out_of_reach:
            del self.runs[n]
        claims = self._claims()
        for claim in claims if self.reads_other_input else ():
            claim.reserve("what it reads is not its size, and it may have wanted something else")
        self._insist_on_a_telling_size(claims)
        found = findings_of(claims, self.program, self.asker.runner, self.wishes, self._is_random)
        if out_of_reach:
            where = f"at n = {listed(out_of_reach)}"
            found.notes.append(f"{self.program.name} does not finish {where}, which is no verdict")
        return replace(found, is_fixed=self.is_fixed, has_room_below=self._array_bound())

    def _insist_on_a_telling_size(self, claims: list[Claim]) -> None:
        """To be right at the trivial sizes and decline all others establishes nothing."""
        telling = [claim for claim in claims if claim.n >= self.plan.telling_size]
        declines_all = telling and all(claim.refusal for claim in telling)
        if declines_all and not self.plan.are_given:
            first = telling[0]
            first.refusal, first.problem = None, f"it declines every real size: {first.refusal}"

    def _request(self, puzzle: Puzzle, trial: int = 0) -> Request:
        is_brief = not self.plan.telling_size <= puzzle.n <= self.defaults.searched_up_to
        usual = PATIENCE if is_brief and not self.plan.are_given else TIME_LIMIT
        seed = (self.wishes.seed + trial) % (SEED_LIMIT + 1)
        return Request(puzzle, self.goal, self.wishes.seconds or usual, seed)

    def _has_a_size_of_its_own(self, run: Run) -> bool:
        """If so, its runs are kept under the sizes that they are about."""
        program, request = self.program, self._request(run.puzzle)
        if self.plan.are_given or not program.may_be_fixed or self.asker.runner.is_function:
            return False
        if program.takes_input:
            if not (second := second_opinion(self.asker, self.plan, run, request)):
                return False
            self.reads_other_input = second.lines.texts != run.lines.texts and not program.is_random
        sections = by_own_size(program, self.plan, run)
        self.is_fixed = bool(sections)
        if not sections and run.output.ending not in (Ending.CRASHED, Ending.UNEQUIPPED):
            raise size_unknown(program, run)
        for trial in range(1, self.wishes.trials or 1):
            again = self.asker.run(self._request(run.puzzle, trial))
            sections += by_own_size(program, self.plan, again) or [
                replace(again, puzzle=section.puzzle) for section in sections[:1]
            ]
        for section in sections or [run]:
            self.runs.setdefault(section.puzzle.n, []).append(section)
        return True

    def _run_at(self, puzzles: list[Puzzle]) -> None:
        for puzzle in puzzles:
            if not self.plan.are_given and self._keeps_running_out_of_time(puzzle.n):
                return
            for trial in range(len(self.runs.get(puzzle.n, [])), self.wishes.trials or 1):
                self._keep(self.asker.run(self._request(puzzle, trial)))

    def _keep(self, run: Run) -> None:
        n = run.puzzle.n
        if n not in self.runs and self.asker.asks_again(run, self._request(run.puzzle), self.plan):
            self.asked_again.add(n)
        lines = own_section(self.plan.notations, run.lines, n)
        self.runs.setdefault(n, []).append(replace(run, lines=lines))

    def _has_run_out_of_time(self, n: int) -> bool:
        is_stopped = all(run.output.ending is Ending.STOPPED for run in self.runs[n])
        return is_stopped and n not in self.asked_again

    def _keeps_running_out_of_time(self, before: int) -> bool:
        last = [n for n in sorted(self.runs) if self.plan.telling_size <= n < before][-TIME_OUTS:]
        return len(last) == TIME_OUTS and all(map(self._has_run_out_of_time, last))

    def _settle_the_goal(self) -> None:
        """Then run the rest of the default sizes for it."""
        if self.goal is None:
            claims = self._claims()
            if may_stop_early(claims):
                self._run_at([self.plan.at(max(self.runs) + 1)])
                claims = self._claims()
            self.goal = infer_goal(claims, self._is_random)
        if self.goal is Task.ONE:
            self._run_at([self.plan.at(n) for n in self.defaults.validate_one])

    def _try_larger_sizes(self) -> None:
        if self._is_random or not any(claim.has_answer for claim in self._claims()):
            return
        for n in (n for n in self._larger_sizes if n not in self.runs):
            last = self.runs[max(self.runs)][-1].output
            if self._has_run_out_of_time(last.n) or (last.seconds or 0) > QUICK:
                return
            request = self._request(self.plan.at(n))
            run = self.asker.run(replace(request, seconds=min(request.seconds, LARGER_SECONDS)))
            if run.output.ending is Ending.STOPPED:
                return
            self._keep(run)

    def _array_bound(self) -> tuple[int, int] | None:
        """The first of the larger sizes that may not fit an array in the source, and its length."""
        source, larger = self.program.source, self._larger_sizes
        if source is None or self.plan.are_given or self.is_fixed:
            return None
        bounds = array_bounds(source)
        for n in larger:  # an array of diagonals is twice as long as the board
            if lengths := [each for each in bounds if larger[0] <= each <= 2 * n + 1]:
                return n, min(lengths)
        return None

    def _out_of_reach(self) -> list[int]:
        """Running out of time is no verdict where a search need not arrive, or cannot end."""
        finished = [n for n in self.runs if not self._has_run_out_of_time(n)]
        if self.plan.are_given or self.is_fixed or not finished:
            return []

        def is_excused(run: Run) -> bool:
            if self.goal is Task.ONE and any(b.is_typical for b in self.asker.glance(run).boards):
                return False
            witness = published(run.puzzle, fundamental=False)
            is_futile = self._is_random and witness is not None and witness.number == 0
            return is_futile or run.puzzle.n > max(*finished, self.defaults.searched_up_to)

        return [n for n in sorted(self.runs) if n not in finished and is_excused(self.runs[n][0])]

    @property
    def _larger_sizes(self) -> Sequence[int]:
        return self.defaults.larger_one if self.goal is Task.ONE else self.defaults.larger_all

    @property
    def _is_random(self) -> bool:
        has_drawn = any(run.output.used_random for runs in self.runs.values() for run in runs)
        return self.program.is_random or has_drawn or bool(self.wishes.trials)

    def _claims(self) -> list[Claim]:
        runs = [run for n in sorted(self.runs) for run in self.runs[n]]
        claims = claims_of(runs, self.wishes.goal, self._is_random) if runs else []
        for claim in claims:
            if claim.n in self.asked_again:
                claim.refusal = claim.refusal or "it asks for another size"
        return claims
