"""Validates a program that is only imagined, by what it prints. That takes no process for a run."""

from contextlib import contextmanager
from pathlib import Path

from magicqueens.compare import Report
from magicqueens.compare.experiment.harness import open_harness
from magicqueens.compare.experiment.plan import plan_validation
from magicqueens.compare.experiment.runs import Settings
from magicqueens.compare.experiment.tasks import task_named
from magicqueens.compare.experiment.validating import Validator
from magicqueens.compare.inputs.families import family_of
from magicqueens.compare.programs.languages import language_of
from magicqueens.compare.programs.languages.language import Source
from magicqueens.compare.programs.outputs import Output
from magicqueens.compare.programs.plans import Wishes
from magicqueens.compare.programs.programs import Program
from magicqueens.compare.programs.runner import Runner
from magicqueens.compare.programs.targets import Target


class Printer(Runner):
    def __init__(self, prints):
        self.prints = prints

    def run(self, request):
        n = request.puzzle.n
        return Output(n=n, printed=self.prints(n), seconds=1.0)


@contextmanager
def printing_judge():
    """Gives a function like `validate`, of a function from n to a text, or of one fixed text."""

    def judge(puzzle, prints, sizes=None, task=None, fixed_at=None, is_random=False):
        is_fixed = isinstance(prints, str)
        source = Source(Path("p.py"), language_of(".py"), f"N = {fixed_at}") if fixed_at else None
        runner = Printer((lambda n: prints) if is_fixed else prints)
        facts = {"may_be_fixed": True, "takes_input": not is_fixed, "is_random": is_random}
        chosen = task and task_named(task)
        plan = plan_validation(family_of(puzzle), sizes, chosen)
        harness.results = Report(targets=["p"])
        validator = Validator(harness, plan, Wishes(chosen and chosen.goal, None), None)
        validator.validate_program(Target("p"), Program("p", [runner], source, **facts))
        return harness.results

    with open_harness(Report(), Settings(repeats=1), steps=0) as harness:
        yield judge
