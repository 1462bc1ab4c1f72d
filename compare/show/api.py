"""`show`: a page, a picture or an animation of a puzzle."""

from dataclasses import dataclass, field, replace
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from ...models.board import Board, flat
from ...models.errors import BadInput
from ...models.puzzle import Puzzle, refuse_unless_a_puzzle
from ...solvers.answers import Answer
from ...solvers.api import solve
from ...solvers.checking import by_definition, verified
from ...solvers.clock import Clock
from ...solvers.job import Job, Task, checked_limits
from ...solvers.outcome import Outcome, Status
from ...solvers.registry import SOLVERS, choose, faithful_to, note_on_edits
from ...solvers.solver import Solver
from ..inputs.options import Named
from ..programs.targets import is_a_target, targets_of
from ..report.files import checked_path, write_whole
from .page import solution_page
from .stories.own import tell_own
from .stories.recording import NARRATORS, next_stage, tell
from .stories.story import Story, solved

SIZE_LIMIT = 60
PAGE, ANIMATION = ".html", ".gif"
EXTENSIONS = (PAGE, ".svg", ".png", ANIMATION)


@dataclass(frozen=True, repr=False)
class ShowResult:
    file: Path | None
    solver: str
    status: str
    complete: bool
    notes: list[str]
    _page: str | None = field(default=None, compare=False)  # where there is no file

    def to_json(self) -> dict[str, Any]:
        public = {key: value for key, value in vars(self).items() if not key.startswith("_")}
        return public | {"file": self.file and str(self.file)}

    def __repr__(self) -> str:
        done = f"wrote {self.file}" if self.file else "a page, which a notebook displays"
        return f"{done} ({self.solver}, {self.status})"

    def _repr_html_(self) -> str | None:
        """A frame keeps the page's styles and scripts apart from the notebook's."""
        style = "width:100%;height:48rem;border:0"
        frame = f'<iframe title="magicqueens" style="{style}" srcdoc="{escape(self._page or "")}">'
        return self._page and f"{frame}</iframe>"


@dataclass(frozen=True)
class Played:
    answer: Answer  # to the puzzle
    story: Story | None
    solver: str
    leads: bool = False  # whether the story is what the page is about
    has_failed: bool = False  # whether the algorithm found no solution, though there may be one


def show(
    puzzle: Puzzle,
    file: str | PathLike[str] | None = None,
    *,
    solver: Named | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
) -> ShowResult:
    """Write .html (the solutions, and the algorithm to play), .svg or .png (a board), or .gif.

    Without a `file`, a notebook displays the page. `solver` is the algorithm to play: the name of
    a solver, a generator function that takes n and yields partial boards, or "file.py:function".
    `time_limit` is in seconds, for all the work together. `workers` and `seed` are as for `solve`.
    """
    refuse_unless_a_puzzle(puzzle)
    path = None if file is None else checked_path(file, EXTENSIONS)
    extension = path.suffix.lower() if path else PAGE
    if (side := max(puzzle.layout.drawn_size)) > SIZE_LIMIT:
        raise BadInput(f"a side of {side:.0f} is past the limit of {SIZE_LIMIT} for a drawing")
    cores = checked_limits(time_limit, workers, seed)
    job = Job(by_definition(puzzle), Task.ONE, time_limit, cores, seed)
    clock = Clock(time_limit)
    if solver is not None and is_a_target(solver):
        played = _play_own(puzzle, job, clock, solver, extension)
    else:
        played = _play(puzzle, job, clock, None if solver is None else str(solver), extension)

    answer, job, page = played.answer, next_stage(job, clock), None
    if extension == PAGE:
        page, cuts = solution_page(job, answer, played.story, played.leads)
        content = page.encode()
    else:
        content, cuts = _picture(played, extension, job.time_limit)
    if path:
        write_whole(path, content)
    status, complete = ("unknown", False) if played.has_failed else (answer.status, answer.complete)
    notes = [*answer.notes, *cuts]
    return ShowResult(path, played.solver, status, complete, notes, None if path else page)


def _picture(played: Played, extension: str, seconds: float | None) -> tuple[bytes, list[str]]:
    """The content of the file, and notes on what was cut."""
    from . import pictures

    if extension == ANIMATION and played.story:
        return pictures.animation(played.answer.puzzle, played.story, seconds)
    failure = f"{played.solver} shows no solution" if played.has_failed else None
    return pictures.still(played.answer, extension, failure), []


def _solved(puzzle: Puzzle, job: Job, clock: Clock, solver: str | None) -> Answer:
    seconds = next_stage(job, clock).time_limit
    return solve(puzzle, solver=solver, time_limit=seconds, workers=job.workers, seed=job.seed)


def _play(puzzle: Puzzle, job: Job, clock: Clock, name: str | None, extension: str) -> Played:
    narrated = [SOLVERS[name] for name, puzzle_type in NARRATORS if puzzle_type is puzzle.type]
    faithful = [solver for solver in narrated if solver in faithful_to(puzzle)]
    able = [solver for solver in faithful if not solver.declines(job.puzzle, Task.ONE)]
    if name is None:
        name = next((solver.name for solver in able if _is_quick(solver, job.puzzle)), None)
    player = choose(job, name)
    if name is None and able and extension == ANIMATION:  # it shows the start of a slow search
        player = able[0]
    if extension == ANIMATION and player not in narrated:
        names = ", ".join(solver.name for solver in narrated)
        others = f"these do: {names}" if names else "name a generator of your own with --solver"
        raise BadInput(f"{player.name} records no steps to animate; {others}")
    story = None
    if extension in (PAGE, ANIMATION):
        story = tell(player, job, until_solved=extension == ANIMATION)
    if story is None:
        answer = _solved(puzzle, job, clock, name)
        return Played(answer, None, answer.solver)
    notes = ["the recording of the search is cut at its limit"] if story.cut else []
    if story.solutions:
        answer = _first_solution(puzzle, story, player.name)
    else:  # a search that was cut may go on for years, so the quickest solver answers instead
        answer = _solved(puzzle, job, clock, None if story.cut else name)
        if answer.solutions:
            *steps, cut = story.steps
            said = f"{cut.say} Here is a solution that the solver {answer.solver} found."
            story = replace(story, steps=[*steps, solved(puzzle, flat(answer.solutions[0]), said)])
    if answer.solver != player.name:
        notes.append(f"the answer is that of {answer.solver}")
    notes += [note for note in note_on_edits(puzzle) if note not in answer.notes]
    answer = replace(answer, notes=[*answer.notes, *notes])
    return Played(answer, story, player.name, leads=not story.is_a_search)


def _first_solution(puzzle: Puzzle, story: Story, solver: str) -> Answer:
    first = story.solutions[0]
    return Answer(
        puzzle=puzzle,
        solver=solver,
        status="solved",
        complete=True,
        solutions=[Board(puzzle, first)],
        seconds=0,
        notes=[*verified(puzzle, Outcome(Status.COMPLETE, boards=[first]), None).notes],
    )


def _is_quick(solver: Solver, puzzle: Puzzle) -> bool:
    """A search is played to its end."""
    return solver.is_quick(puzzle, Task.ALL if Task.ALL in solver.tasks else Task.ONE)


def _play_own(puzzle: Puzzle, job: Job, clock: Clock, named: Named, extension: str) -> Played:
    target, *others = targets_of([named])
    if others:
        raise BadInput(f"show plays one algorithm, and {named} holds several")
    story, notes = tell_own(target, job, clock, until_solved=extension == ANIMATION)
    if story.solutions:
        answer = _first_solution(puzzle, story, target.name)
    else:
        answer = _solved(puzzle, job, clock, None)
        notes.append(f"{target.name} shows no solution, so the answer is that of {answer.solver}")
    has_failed = not story.solutions and answer.status != "infeasible"
    answer = replace(answer, notes=[*answer.notes, *notes])
    return Played(answer, story, target.name, leads=True, has_failed=has_failed)
