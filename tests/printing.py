"""Validates a program that is only imagined, by what it prints. That takes no process for a run."""

from contextlib import contextmanager
from pathlib import Path

from magicqueens.compare import Report
from magicqueens.compare.experiment.loop import Loop
from magicqueens.compare.experiment.plan import plan_validation
from magicqueens.compare.experiment.timing import Timer
from magicqueens.compare.inputs.families import family_of
from magicqueens.compare.inputs.options import Options
from magicqueens.compare.programs.code import Code
from magicqueens.compare.programs.languages import language_of
from magicqueens.compare.programs.languages.language import Source
from magicqueens.compare.programs.runner import Runner
from magicqueens.compare.programs.targets import Target
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status, Transcript
from magicqueens.solvers.watched import WatchedProcess


class Printer(Runner):
    def __init__(self, prints, prompts):
        self.prints, self.prompts = prints, prompts

    def run(self, job):
        transcript = Transcript(printed=self.prints(job.puzzle.n), prompts=self.prompts)
        return Outcome(Status.COMPLETE, solve_seconds=0.1, transcript=transcript)


class RememberingTimer(Timer):
    """Hundreds of programs are held against the same few runs of the reference."""

    def __init__(self, process):
        super().__init__(process, Options(repeats=1))
        self.made = {}

    def run(self, solver, job):
        if solver.has_its_own_process:
            return super().run(solver, job)
        key = solver, job.puzzle, job.task
        if key not in self.made:
            self.made[key] = super().run(solver, job)
        return self.made[key]


@contextmanager
def printing_judge():
    """Gives a function like `validate`, of a function from n to a text, or of one fixed text."""

    def judge(puzzle, prints, sizes=None, task=None, fixed_at=None, prompt="", match=None):
        is_fixed = isinstance(prints, str)
        source = Source(Path("p.py"), language_of(".py"), f"N = {fixed_at}") if fixed_at else None
        runner = Printer(lambda n: prints, ()) if is_fixed else Printer(prints, (prompt,))
        options = Options(sizes=sizes, task=Task(task or "any"), match=match)
        plan = plan_validation(family_of(puzzle), [Target("p")], options)
        plan.programs[0].code = Code("p", [runner], source, may_be_fixed=True)
        report = Report(targets=["p"])
        Loop(plan, report, timer).run()
        return report

    with WatchedProcess() as process:
        timer = RememberingTimer(process)
        yield judge
