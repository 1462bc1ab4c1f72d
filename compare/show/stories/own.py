"""A user's own algorithm, which is a generator of partial boards, step by step."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations, takewhile
from typing import TypeVar

from ....models.drawing import FAULT, Graphic, Point, Style, squares
from ....models.errors import BadInput
from ....models.puzzle import Puzzle
from ....models.terms import Cells, Placement
from ....models.wording import in_words, plural
from ....solvers.checking import Checker
from ....solvers.clock import Clock, OutOfTime, run_within
from ....solvers.job import Job, Task
from ....solvers.outcome import Outcome, Status
from ....solvers.watched import WatchedProcess
from ...inputs.options import Options
from ...programs.code import code_for
from ...programs.functions import PythonFunction
from ...programs.languages import language_of
from ...programs.languages.python import Python
from ...programs.targets import Target
from ...text.errors import Unreadable
from .partial_boards import PartialBoard, StepsRead, read_steps
from .recording import STEP_LIMIT, next_stage
from .story import VACATED, Move, Step, Story, attack, attacks, first_fault

T = TypeVar("T")
SECONDS = 10.0  # for each of running, reading and checking, unless there is a time limit
CELL_LIMIT = 4_000_000  # over all the steps
MOST_NAMED, MOST_ATTACKS = 3, 20  # in one step
LONGEST_CAPTION = 300
OUTSIDE = Style("outside", "#f8c9c4", FAULT, 0.03)  # a square off the board
WANTED = "a Python generator, as in FILE.py:function, that takes n and yields partial boards"


def tell_own(target: Target, job: Job, clock: Clock, until_solved: bool) -> tuple[Story, list[str]]:
    """The story, and notes. The clock counts the time limit of the job."""
    outcome = _run(target, job)
    reading = _read(target, outcome, next_stage(job, clock))
    narrator = _Narrator(job.puzzle, reading.fillers)
    narrator.play(reading.boards, next_stage(job, clock).time_limit or SECONDS, until_solved)

    played, recorded = narrator.played, len(outcome.transcript.returned)
    why_cut = [outcome.reason] if outcome.reason else []
    if until_solved and narrator.solutions:
        why_cut = []
    elif reading.unreadable and played == len(reading.boards):
        why_cut = [reading.unreadable]
    elif played < recorded:
        why_cut.insert(0, f"there was time to check only {played:,} of its {recorded:,} steps")

    rule = "This is your own algorithm. Each full board that it shows is checked by the rules."
    credit = "The list below begins with its solutions, and a built-in solver adds any others."
    if not narrator.solutions:
        credit = "It shows no solution. What is said below was found by a built-in solver."
    remarks = list(filter(None, [reading.doubt, narrator.on_strays()]))
    paragraphs = [f"{rule} {credit}", reading.how, *(f"Note that {each}." for each in remarks)]
    story = Story(
        title=target.name,
        rule=list(filter(None, paragraphs)),
        steps=[*narrator.steps, narrator.ending(why_cut)],
        guide=[squares(OUTSIDE, *at) for at in sorted(narrator.outside)],
        solutions=list(narrator.solutions),
        is_a_search=len(narrator.solutions) > 1,
    )
    return story, [f"{target.name}: {note}" for note in [*remarks, *why_cut]]


def _run(target: Target, job: Job) -> Outcome:
    language = target.path and language_of(target.path.suffix)
    if not (target.function or isinstance(language, Python)):
        raise BadInput(f"cannot play {target.name}: it must be {WANTED}")
    with WatchedProcess() as process:
        code = code_for(target, process, Options())
        runner = code.function or code.ways[0]
        if not isinstance(runner, PythonFunction):
            raise BadInput(f"cannot play {target.name}: name {WANTED}")
        job = Job(job.puzzle, Task.ANY, job.time_limit or SECONDS, seed=job.seed)
        outcome = runner.steps(job, min(STEP_LIMIT, CELL_LIMIT // job.puzzle.size))
    if outcome.status is Status.UNREADABLE:
        raise BadInput(f"cannot play {target.name}: {outcome.reason}, but it must be {WANTED}")
    return outcome


def _read(target: Target, outcome: Outcome, job: Job) -> StepsRead:
    """At least one board."""
    items = _within(job.time_limit or SECONDS, outcome.transcript.returned or [])
    try:
        reading = read_steps(job.puzzle, items)
    except Unreadable as error:
        raise BadInput(f"{target.name}: {error}") from None
    if reading.unreadable and not reading.boards:
        raise BadInput(f"{target.name}: {reading.unreadable}")
    if not reading.boards:
        raise BadInput(f"{target.name} yields no board ({outcome.reason or 'it ends at once'})")
    return reading


def _within(seconds: float, items: list[T]) -> Iterator[T]:
    """The items until the time is up. The first is off the clock, as it may load a solver."""
    yield from items[:1]
    clock = Clock(seconds)
    yield from takewhile(lambda _: clock.left > 0, items[1:])


class _Narrator:
    """Says what has changed from each board to the next. A piece is named after its square."""

    def __init__(self, puzzle: Puzzle, fillers: list[int]) -> None:
        self.puzzle, self.layout, self.checker = puzzle, puzzle.layout, Checker(puzzle)
        self.fillers = set(fillers)
        self.steps = [Step("The board is empty.")]
        self.played = 0  # boards
        self.standing: frozenset[Placement] = frozenset()
        self.pieces: dict[Point, int] = {}
        self.solutions: dict[Cells, None] = {}
        self.invalid = 0  # full boards
        self.excused = ""  # the fault of the board that stands, if it may be unfinished
        self.outside: dict[Point, str] = {}  # the names of the squares off the board that were used
        self.stray_boards = 0  # that have a queen there

    def play(self, boards: list[PartialBoard], seconds: float, until_solved: bool) -> None:
        def narrate() -> None:
            for board in _within(seconds, boards):
                self.steps.extend(self._steps_to(board))
                self.played += 1
                if until_solved and self.solutions:
                    break

        with suppress(OutOfTime):  # to check one board may take any time
            run_within(seconds, narrate)

    def _steps_to(self, board: PartialBoard) -> Iterator[Step]:
        now = frozenset(board.placements)
        come, gone = sorted(now - self.standing), sorted(self.standing - now)
        self.standing = now
        said = (board.caption or self._change(come, gone))[:LONGEST_CAPTION]
        moves = (*(move[:1] for move in self._moves(gone)), *self._moves(come))
        vacated = {self.layout.drawn_at(*each) for each in gone}
        vacated -= {self.layout.drawn_at(*each) for each in come}
        graphics = (*(squares(VACATED, *at) for at in sorted(vacated)), *self._attacks(come))
        if strays := sorted(each for each in now if not self.layout.is_on_the_board(*each)):
            self.stray_boards += 1
            self.outside |= {self.layout.drawn_at(*each): self._name(each) for each in strays}
            said += f" Off the board: {self._named(strays)}."
        yield Step(said, moves, graphics, "trial")
        if come or gone:
            self.excused = ""
            if len(now) >= self.puzzle.size:
                yield from self._verdict(strays)

    def ending(self, why_cut: list[str]) -> Step:
        found = plural(len(self.solutions), "solution")
        if self.invalid:
            found += f" and {plural(self.invalid, 'full board')} against the rules"
        said = f"The algorithm ends here, and has shown {found}."
        if why_cut:
            said = f"It has shown {found}. The recording ends here: {', and '.join(why_cut)}"
        elif self.excused and not self.solutions:
            said += f" If this board is meant to be full, {self.excused}."
        return Step(said)

    def on_strays(self) -> str | None:
        if not self.outside:
            return None
        first = next(iter(self.outside.values()))
        return f"a queen is off the board in {plural(self.stray_boards, 'step')}, first on {first}"

    def _verdict(self, strays: list[Placement]) -> Iterator[Step]:
        """On the board that stands, which has enough pieces to be full."""
        value_of, count = dict(self.standing), len(self.standing)
        if strays:
            yield self._blame(f"There are {count} queens, but not all are on the board.", strays)
            return
        if len(value_of) < count:
            held = Counter(file for file, _ in self.standing)
            blamed = sorted(queen for queen in self.standing if held[queen[0]] > 1)
            yield self._blame(
                f"The board has {count} queens, but some of them share a file.", blamed
            )
            return
        board = tuple(value_of[cell] for cell in range(self.puzzle.size))
        fault = first_fault(self.checker, board)
        if fault and self.fillers.intersection(board):
            self.excused = fault[0]
        elif fault:
            yield self._blame(f"The board is full, but {fault[0]}.", fault[1])
        else:
            yield self._solution(board)

    def _blame(self, said: str, placements: list[Placement]) -> Step:
        self.invalid += 1
        return Step(said, self._moves(placements), mood="attacked")

    def _solution(self, board: Cells) -> Step:
        said = "The board is full, and it is a solution that was shown before."
        if board not in self.solutions:
            self.solutions[board] = None
            said = f"The board is full and keeps every rule. It is solution {len(self.solutions)}."
        return Step(said, self._moves(enumerate(board)), mood="solved")

    def _moves(self, placements: Iterable[Placement]) -> tuple[Move, ...]:
        moves = []
        for cell, value in placements:
            at = self.layout.drawn_at(cell, value)
            moves.append((self.pieces.setdefault(at, len(self.pieces)), *at, value))
        return tuple(moves)

    def _attacks(self, come: list[Placement]) -> list[Graphic]:
        """On the queens that have just come."""
        if self.layout.shows_values or self.puzzle.dropped:
            return []
        older = sorted(self.standing.difference(come))
        pairs = [*((old, new) for new in come for old in older), *combinations(come, 2)]
        attacking = [pair for pair in pairs if attacks(*pair)][:MOST_ATTACKS]
        return [each for pair in attacking for each in attack(self.puzzle, *pair)]

    def _change(self, come: list[Placement], gone: list[Placement]) -> str:
        changes = {"takes away": gone, "places": come}
        said = [f"{verb} {self._named(each)}" for verb, each in changes.items() if each]
        return f"It {', and '.join(said)}." if said else "The board stays as it is."

    def _named(self, placements: list[Placement]) -> str:
        if len(placements) > MOST_NAMED:
            return f"{len(placements):,} {self.layout.contents}"
        return in_words(list(map(self._name, placements)))

    def _name(self, placement: Placement) -> str:
        cell, value = placement
        if min(placement) < 0 and not self.layout.is_on_the_board(cell, value):  # no name in chess
            return f"(file {cell + 1}, rank {value + 1})"
        return self.layout.placement_name(cell, value)
