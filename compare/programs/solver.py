"""A user's code as a solver."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import islice
from statistics import median
from typing import Self

from ...models.catalog import make_puzzle
from ...models.puzzle import Puzzle
from ...solvers.clock import Clock
from ...solvers.constraints.statement import PortableModel
from ...solvers.job import Job, Task
from ...solvers.outcome import Interpretation, Outcome, Status
from ...solvers.proofs.findings import TestBoards
from ...solvers.solver import Solver
from ..answers.reader import by_its_ending
from ..inputs.families import Family
from ..inputs.options import Options
from .checker_programs import CheckerProgram
from .checkers import is_a_checker, put_boards_to, sizes_for_a_checker
from .code import Code, code_for
from .completing import Completer, takes_a_board
from .confinement import process_for
from .denials import Denials
from .doubts import AS_A_COMPLETER
from .errors import NoConstant, TargetError
from .functions import PythonFunction
from .survey import Survey
from .targets import Target


class Program(Solver):
    """A built-in solver declares what it does, but a program can only be watched doing it.

    So `survey` comes first, and sets the `jobs` on which the program is judged. One size's output
    can be read only beside that of the others, so the survey keeps the outcomes for `run`.
    """

    description = "A user's code."
    has_its_own_process = True
    optimises = True  # or else its board will show that it does not

    def __init__(self, target: Target, options: Options, is_alone: bool = True) -> None:
        """One that cannot be run is bad input when it `is_alone`, and otherwise gets a row."""
        self.name, self.target, self.options, self.is_alone = target.name, target, options, is_alone
        self.jobs: list[Job] = []  # by size, and at one size by trial
        self.notes: list[str] = []
        self.is_runnable = True
        self.own_sizes: list[int] = []  # if it ignores n
        self.is_fixed = False  # whether it is judged at those, since no sizes were given
        self._process = process_for(target, options)
        self.denials = Denials(self._process)
        self._survey: Survey | None = None
        self._outcomes: dict[tuple[int, int], Outcome] = {}  # by size and seed

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._outcomes.clear()
        self._survey = None
        self._process.__exit__()

    @cached_property
    def code(self) -> Code:
        """Raises TargetError if the target leads to nothing that can be run."""
        try:
            return code_for(self.target, self._process, self.options)
        except NoConstant as reason:
            if self.is_alone:
                raise
            self.notes.append(f"{reason}, so it is run as it stands")
            return code_for(self.target, self._process, replace(self.options, define=None))

    @cached_property
    def completer(self) -> Completer:
        return Completer(self.code.ways[0], self.options)

    def survey(
        self,
        family: Family,
        puzzles: list[Puzzle],
        test_boards: Callable[[Puzzle], TestBoards],
        announce: Callable[[str], None],
    ) -> None:
        """Try it on these puzzles, and on larger ones if it is quick. Ctrl-C loses no run."""
        try:
            if self.options.task is Task.MODEL:
                self._survey_models(family, puzzles)
            elif self.options.task is Task.COMPLETE:
                self._survey_completions(puzzles[0])
            elif self.options.task is Task.CHECK:
                self._survey_checks(puzzles, test_boards, announce)
            else:
                self._survey_searches(Survey(self.code, family, self.options, announce), puzzles)
                if not self._survey_if_a_checker(puzzles, test_boards, announce):
                    self._excuse_if_a_completer(puzzles[-1])
        except TargetError as error:
            if self._survey_if_a_checker(puzzles, test_boards, announce):
                return  # it could not be called with n alone, as it takes a board and n
            if self.is_alone and not self.denials.has_caused(error):
                raise
            self.is_runnable = False
            task = Task.ONE if self.options.task is Task.ANY else self.options.task
            self._keep(self.options.job(puzzles[0], task), Outcome(Status.SETUP_FAILED, str(error)))

    def declines(self, puzzle: Puzzle, task: Task) -> str | None:
        """It has to be run to say so."""
        return None

    def search(self, job: Job, clock: Clock) -> Outcome:
        if kept := self._outcomes.get((job.puzzle.n, job.seed)):
            return kept
        assert job.task in (Task.MODEL, Task.COMPLETE), "any other answer is read in a survey"
        ask = self.model_for if job.task is Task.MODEL else self.completer.run
        try:
            with clock.paused():  # its process has the time limit
                return self.denials.excused(ask(job))
        except TargetError as error:
            return Outcome(Status.SETUP_FAILED, str(error))

    def model_for(self, job: Job) -> Outcome:
        """The model that its function returns, or that its script solves. Raises TargetError."""
        outcome = self.code.ways[0].run(job)
        if outcome.status is Status.SETUP_FAILED:
            raise TargetError(f"{self.name} cannot run here: {outcome.reason}")
        if outcome.model is None and not self.code.script:
            is_a_guess = outcome.status is Status.CRASHED and self.code.ways[0].is_picked
            if outcome.complete or is_a_guess:
                outcome = replace(outcome, status=Status.UNREADABLE)
            return by_its_ending(outcome)
        if self.options.objective or not (outcome.model and outcome.model.had_an_objective):
            return outcome
        note = (
            f"the objective of {self.name} is ignored, so every solution of its constraints "
            "counts; to compare the best ones, give --minimize or --maximize"
        )
        return replace(outcome, notes=[note])

    def hand(self, job: Job, model: PortableModel, values: Sequence[int]) -> None:
        """If its script prints that solution of its model as an answer, that is its answer."""
        assert self.code.script and self._survey
        handed = self._survey.read_beside(job.puzzle, self.code.script.handed(job, model, values))
        if handed.complete and handed.entries and not handed.interpretation.reservation:
            kept = self._outcomes[job.puzzle.n, job.seed]
            self._outcomes[job.puzzle.n, job.seed] = replace(
                handed, solve_seconds=kept.solve_seconds, compile_seconds=kept.compile_seconds
            )
            said = "is judged on another solution of its model, which it prints when handed that"
            self.notes.append(f"at n = {job.puzzle.n}, {self.name} {said}")

    def _keep(self, job: Job, outcome: Outcome) -> None:
        self.jobs.append(job)
        self._outcomes[job.puzzle.n, job.seed] = self.denials.excused(outcome)

    def _survey_searches(self, survey: Survey, puzzles: list[Puzzle]) -> None:
        self._survey = survey
        try:
            survey.conduct(puzzles)
        except KeyboardInterrupt:
            self._keep_the_answers(survey)
            raise
        self._keep_the_answers(survey)

    def _keep_the_answers(self, survey: Survey) -> None:
        answers, notes = survey.answers()
        for job, outcome in answers:
            self._keep(job, outcome)
        self.notes += [*self.code.notes, *notes]
        self.own_sizes, self.is_fixed = survey.seen.own_sizes, survey.seen.is_fixed

    def _survey_if_a_checker(
        self,
        puzzles: list[Puzzle],
        test_boards: Callable[[Puzzle], TestBoards],
        announce: Callable[[str], None],
    ) -> bool:
        """Whether it is one. If so, its calls with a size are forgotten."""
        options, puzzles = self.options, sizes_for_a_checker(puzzles, self.options)
        with suppress(TargetError):
            seen = self._outcomes.values()
            if options.task is Task.ANY and is_a_checker(
                self.code, seen, puzzles, test_boards, options
            ):
                self._process.kill()  # and with it any state that those calls have left
                self.options, self.jobs, self._outcomes = replace(options, task=Task.CHECK), [], {}
                self.notes = [f"{self.name} takes a board and not n, so it is judged as a checker"]
                self._survey_checks(puzzles, test_boards, announce)
                return True
        return False

    def _excuse_if_a_completer(self, puzzle: Puzzle) -> None:
        """A function that fails on every size, but not on a board, has not got what it needs."""
        function, outcomes = self.code.ways[0], self._outcomes
        has_failed = all(each.status is Status.CRASHED for each in outcomes.values())
        if not (has_failed and isinstance(function, PythonFunction)):
            return
        if takes_a_board(function, puzzle, self.options):
            said = "it takes a board, and was given n"
            unread = Interpretation(to_settle=AS_A_COMPLETER)
            excused = Outcome(Status.UNREADABLE, said, interpretation=unread)
            self._outcomes = dict.fromkeys(outcomes, excused)

    def _survey_checks(
        self,
        puzzles: list[Puzzle],
        test_boards: Callable[[Puzzle], TestBoards],
        announce: Callable[[str], None],
    ) -> None:
        runner = self.code.ways[0]
        runner.prepare(self.options.job(puzzles[0], Task.CHECK))
        announce("looking for near misses")
        boards = {puzzle: test_boards(puzzle) for puzzle in puzzles}
        if isinstance(runner, PythonFunction):
            form, outcomes = put_boards_to(runner, boards, self.options)
            said = [f"{self.name} is given each board as {form}"]
        else:
            checker = CheckerProgram(runner, self.options, lambda n: announce(f"{self.name}: {n}"))
            outcomes, vocabulary = checker.answers(boards), checker.vocabulary
            said = [f"{self.name} says {vocabulary.in_words}"] if vocabulary else []
        for puzzle, outcome in outcomes.items():
            self._keep(self.options.job(puzzle, Task.CHECK), outcome)
        self.notes += [*self.code.notes, *runner.notes, *said]

    def _survey_completions(self, puzzle: Puzzle) -> None:
        """It has no jobs of its own. Each instance is run when it is judged."""
        self.code.ways[0].prepare(self.options.job(puzzle, Task.COMPLETE))
        self.notes += [*self.code.notes, *self.code.ways[0].notes]

    def _survey_models(self, family: Family, puzzles: list[Puzzle]) -> None:
        """The first size shows whether it can be run. The others wait until they are judged."""
        first, *others = (self.options.job(puzzle, Task.MODEL) for puzzle in puzzles)
        outcome = self.model_for(first)
        own_size = outcome.interpretation.own_size
        self.own_sizes = [own_size] if own_size else []
        if own_size and not self.options.sizes_are_given(family) and family.fitting(own_size):
            self.jobs, self.is_fixed = [self.options.job(family.at(own_size), Task.MODEL)], True
        else:
            self._keep(first, outcome)
            self.jobs += others
        self.notes += [*self.code.notes, *self.code.ways[0].notes]


def models_of(
    target: Target, puzzles: Iterable[Puzzle], options: Options, announce: Callable[[str], None]
) -> dict[int, Outcome]:
    """A user's formulation at each size. An outcome without a model says why.

    It is built in a process of its own, and travels on as data. Raises TargetError.
    """
    built: dict[int, Outcome] = {}
    with Program(target, replace(options, task=Task.MODEL)) as program, program.denials.named():
        is_warm = False
        for puzzle in {puzzle.n: puzzle for puzzle in puzzles}.values():
            announce(f"{target.name}: building n = {puzzle.n}")
            job = options.job(puzzle, Task.MODEL)
            outcome = program.model_for(job)
            # The first call of a function may have imported a library.
            if outcome.model and not (is_warm or program.code.script):
                outcome, is_warm = program.model_for(job), True
            if outcome.model:
                repeats = options.repeats_for(outcome.seconds)
                again = [program.model_for(job) for _ in range(repeats - 1)]
                seconds = median(each.seconds for each in [outcome, *again])
                model = replace(outcome.model, name=target.name, build_seconds=seconds)
                outcome = replace(outcome, model=model)
            built[puzzle.n] = program.denials.excused(outcome)
    return built


def own_sizes_of(target: Target, puzzle: Puzzle, options: Options) -> list[int]:
    """The size of a script that ignores n. There is none of any other formulation."""
    with Program(target, replace(options, task=Task.MODEL)) as program, program.denials.named():
        if not program.code.script:
            return []
        jobs = [options.job(each, Task.MODEL) for each in (puzzle, make_puzzle(puzzle.type, 1))]
        sizes = (program.model_for(job).interpretation.own_size for job in jobs)
        return list(islice(filter(None, sizes), 1))
