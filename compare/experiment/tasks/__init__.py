"""What can be compared. To add a task, write its class and add it to TASKS."""

from collections.abc import Iterable

from ....models.errors import unknown
from ....solvers.job import Task
from ....solvers.proofs.findings import ModelClaim
from .check import CheckReferee
from .classes import CountUpToSymmetryReferee, UpToSymmetryReferee
from .count import CountReferee
from .listing import AllReferee, FundamentalReferee
from .model import ModelReferee
from .one import OneReferee
from .task import Referee

ONE, ALL, COUNT, FUNDAMENTAL = OneReferee(), AllReferee(), CountReferee(), FundamentalReferee()
MODEL, CHECK = ModelReferee(ModelClaim()), CheckReferee()
TASKS: tuple[Referee, ...] = (ONE, ALL, COUNT, FUNDAMENTAL, MODEL, CHECK)
# What takes a task's place under --up-to-symmetry. The others are not affected by it.
UP_TO_SYMMETRY: dict[Referee, Referee] = {
    ALL: UpToSymmetryReferee(),
    COUNT: CountUpToSymmetryReferee(),
    MODEL: ModelReferee(ModelClaim(up_to_symmetry=True)),
}


def task_named(name: object, among: Iterable[Referee] = TASKS) -> Referee:
    by_name = {task.name: task for task in among}
    if (task := by_name.get(str(name).lower())) is None:
        raise unknown("task", name, by_name)
    return task


def task_for(goal: Task, up_to_symmetry: bool = False) -> Referee:
    task = next(task for task in TASKS if task.goal is goal)
    return UP_TO_SYMMETRY.get(task, task) if up_to_symmetry else task
