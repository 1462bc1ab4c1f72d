"""What can be compared. To add a task, write its class and add it to TASKS."""

from collections.abc import Iterable

from ....models.errors import unknown
from ....solvers.job import Goal
from ....solvers.proofs.findings import ModelClaim
from .check import CheckTask
from .classes import CountUpToSymmetryTask, UpToSymmetryTask
from .count import CountTask
from .listing import AllTask, FundamentalTask
from .model import ModelTask
from .one import OneTask
from .task import Task

ONE, ALL, COUNT, FUNDAMENTAL = OneTask(), AllTask(), CountTask(), FundamentalTask()
MODEL, CHECK = ModelTask(ModelClaim()), CheckTask()
TASKS: tuple[Task, ...] = (ONE, ALL, COUNT, FUNDAMENTAL, MODEL, CHECK)
# What takes a task's place under --up-to-symmetry. The others are not affected by it.
UP_TO_SYMMETRY: dict[Task, Task] = {
    ALL: UpToSymmetryTask(),
    COUNT: CountUpToSymmetryTask(),
    MODEL: ModelTask(ModelClaim(up_to_symmetry=True)),
}


def task_named(name: object, among: Iterable[Task] = TASKS) -> Task:
    by_name = {task.name: task for task in among}
    if (task := by_name.get(str(name).lower())) is None:
        raise unknown("task", name, by_name)
    return task


def task_for(goal: Goal, up_to_symmetry: bool = False) -> Task:
    task = next(task for task in TASKS if task.goal is goal)
    return UP_TO_SYMMETRY.get(task, task) if up_to_symmetry else task
