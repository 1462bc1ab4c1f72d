"""What can be compared. To add a task, write its class and add it to TASKS."""

from collections.abc import Iterable

from ...models.errors import unknown
from ...solvers.jobs import Goal
from .check import CheckTask
from .count import CountTask
from .listing import AllTask, FundamentalTask
from .model import ModelTask
from .one import OneTask
from .task import Task

ONE, ALL, COUNT, FUNDAMENTAL = OneTask(), AllTask(), CountTask(), FundamentalTask()
CHECK = CheckTask()
TASKS: tuple[Task, ...] = (ONE, ALL, COUNT, FUNDAMENTAL, ModelTask(), CHECK)


def task_named(name: object, among: Iterable[Task] = TASKS) -> Task:
    by_name = {task.name: task for task in among}
    if (task := by_name.get(str(name).lower())) is None:
        raise unknown("task", name, by_name)
    return task


def task_for(goal: Goal) -> Task:
    return next(task for task in TASKS if task.goal is goal)
