"""What a player says must be true of the board that it shows."""

import re

import pytest
from magicqueens.compare import show
from magicqueens.compare.programs.targets import Target
from magicqueens.compare.show.stories import own
from magicqueens.compare.show.stories.recording import next_stage, tell
from magicqueens.models import BadInput, magic_square, n_queens
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.job import Job, Task
from magicqueens.solvers.outcome import Outcome, Status, Transcript
from magicqueens.solvers.registry import SOLVERS
from own_puzzles import kings
from support import LO_SHU, brute_queens, is_magic, run_here

REGIONS = ["AABBB", "AABBB", "CCDDD", "CCEEE", "CCEEE"]


def told(puzzle, solver="backtracking", seed=0):
    return tell(SOLVERS[solver], Job(puzzle, Task.ONE, seed=seed), until_solved=False)


def replayed(story):
    """Each step, with what then stands on each (x, y)."""
    standing = {}
    for step in story.steps:
        for piece, *place in step.moves:
            standing.pop(piece, None)
            standing |= {piece: place} if place else {}
        yield step, {(x, y): value for x, y, value in standing.values()}


def queens_of(pieces):
    return sorted((x, rank) for (x, _), rank in pieces.items())


def is_peaceful(queens):
    return all(len({r + slope * f for f, r in queens}) == len(queens) for slope in (-1, 0, 1))


@pytest.mark.parametrize(
    "clues",
    [{}, {"blocked": "a1 c3 d1 d2"}, {"given": "d1 b2"}, {"given": "e4"}, {"regions": REGIONS}],
)
def test_a_queen_that_stays_keeps_every_clue(clues):
    puzzle, solutions = n_queens(5, **clues), []
    given, regions = dict(puzzle.clues.givens), puzzle.clues.regions

    def keeps_the_clues(queens):
        in_regions = [len(set(queens) & set(region)) for region in regions]
        is_in_place = all(given.get(file, rank) == rank for file, rank in queens)
        return (
            is_in_place
            and puzzle.clues.blocked.isdisjoint(queens)
            and max(in_regions, default=0) < 2
        )

    for step, pieces in replayed(told(puzzle)):
        queens = queens_of(pieces)
        assert puzzle.clues.blocked.isdisjoint(queens)
        assert not any(move == (file,) for move in step.moves for file in given)
        if step.mood in ("trial", "solved"):
            assert is_peaceful({*queens, *given.items()}) and keeps_the_clues(queens), step.say
        if step.mood == "solved":
            solutions.append([rank for _, rank in queens])
    expected = [q for q in brute_queens(5) if keeps_the_clues(list(enumerate(q)))]
    assert solutions == expected + expected[:1]  # it ends on the first again


def test_a_retreat_shows_the_square_left_and_the_exhausted_file():
    step = next(step for step in told(n_queens(4)).steps if "go back" in step.say)
    assert step.say == "File c has no rank left, so go back and take the queen off b3."
    areas = {box.style.name: box.extremes() for box in step.graphics}
    assert areas == {"exhausted": ((1.5, -0.5), (2.5, 3.5)), "vacated": ((0.5, 0.5), (1.5, 1.5))}


def test_a_further_rule_paints_only_the_queens_that_break_it():
    blamed = [step for step in told(n_queens(5, "knights")).steps if step.say.startswith("But")]
    assert len(blamed) == len(brute_queens(5))
    for step in blamed:
        (_, x1, y1, _), (_, x2, y2, _) = step.moves
        assert {abs(x1 - x2), abs(y1 - y2)} == {1, 2}


def test_min_conflicts_counts_its_attackers_truly_and_follows_the_seed():
    story = told(n_queens(12), "min-conflicts", seed=3)
    for step, pieces in replayed(story):
        if said := re.search(r"attacked by (\d+|no) queen", step.say):
            ((_, x, y, _),) = step.moves
            attackers = [(a, b) for a, b in pieces if a != x and abs(b - y) in (0, abs(a - x))]
            assert len(attackers) == int(said[1].replace("no", "0"))
    assert len(pieces) == 12 and is_peaceful(queens_of(pieces))
    assert story.steps != told(n_queens(12), "min-conflicts", seed=4).steps


@pytest.mark.parametrize(("given", "squares"), [({}, 8), ({(2, 1): 9}, 2), ({(0, 0): 5}, 0)])
def test_the_search_for_squares_shows_each_once_and_its_sums_are_true(given, squares):
    found = []
    for step, pieces in replayed(told(magic_square(3, given=given))):
        assert all(
            pieces.get((column, row), value) == value for (row, column), value in given.items()
        )
        if said := re.search(r"(row|column) (\d) still lacks (\d+)", step.say):
            axis, line = ["column", "row"].index(said[1]), int(said[2]) - 1
            assert sum(v for at, v in pieces.items() if at[axis] == line) + int(said[3]) == 15
        if step.mood == "solved":
            found.append([[pieces[x, y] for x in range(3)] for y in range(3)])
    assert len(set(map(str, found))) == len(found[:-1]) == squares  # it ends on the first again
    assert all(map(is_magic, found))


@pytest.fixture
def own_story(monkeypatch):
    """The story of these boards, and its notes. They are handed over without a child process."""

    def story_of(puzzle, *boards, time_limit=None):
        outcome = Outcome(Status.COMPLETE, transcript=Transcript(returned=list(boards)))
        monkeypatch.setattr(own, "_run", lambda *_: outcome)
        job = Job(puzzle, Task.ONE, time_limit)
        return own.tell_own(Target("mine", print), job, Clock(time_limit), until_solved=False)

    return story_of


@pytest.mark.parametrize(
    "boards",
    [
        ([1], [1, 3, 0, 2]),
        ([2, 0, 0, 0], [2, 0, 1, 0], [2.0, 4.0, 1.0, 3.0]),
        ([2, 0, 0, 0], [2, 4, 1, 3]),
        ([1, -1, -1, -1], (1, 3, 0, 2)),
        ({0: 1}, [(0, 1), (1, 3), (2, 0), (3, 2)]),
        ([(1, 2)], {1: 2, 2: 4, 3: 1, 4: 3}),
        (
            ["....", "....", "Q...", "...."],
            [[0, 1, 0, 0], [0, 0, 0, 1], [1, 0, 0, 0], [0, 0, 1, 0]],
        ),
    ],
)
def test_a_users_queens_are_read_in_the_usual_forms(own_story, boards):
    story, _ = own_story(n_queens(4), *boards)
    assert (story.steps[1].say, story.solutions) == ("It places a2.", [(1, 3, 0, 2)])


def test_a_users_grids_are_read_and_a_wrong_one_is_no_solution(own_story):
    wrong = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
    story, _ = own_story(magic_square(3), [[0, 1, -1]], [None, 1, 6], wrong, LO_SHU)
    assert [step.say for step in story.steps[1:3]] == [
        "It places 1 at row 1, column 2.",
        "It places 6 at row 1, column 3.",
    ]
    assert "row 1 sums to 6" in story.steps[4].say
    assert story.solutions == [(8, 1, 6, 3, 5, 7, 4, 9, 2)]
    story, _ = own_story(kings(3), [["K", ".", "K"], [0] * 3, [0] * 3])
    assert story.solutions == [(1, 0, 1, *[0] * 6)]


def trials(n, ranks_to_try, ranks=()):
    """The boards of a backtracking search."""
    yield list(ranks)
    for rank in ranks_to_try if len(ranks) < n else ():
        if is_peaceful(list(enumerate([*ranks, rank]))):
            yield from trials(n, ranks_to_try, (*ranks, rank))


@pytest.mark.parametrize("padding", [[], [None], [-1]])
def test_a_search_that_goes_one_rank_too_far_is_drawn_as_it_is(own_story, padding):
    boards = list(trials(5, range(6)))
    story, notes = own_story(n_queens(5), *(b + padding * (5 - len(b)) for b in boards))
    drawn = [queens_of(pieces) for step, pieces in replayed(story) if step.mood == "trial"]
    assert drawn == [list(enumerate(board)) for board in boards]
    assert list(map(list, story.solutions)) == brute_queens(5)
    said = f"queen is off the board in {sum(5 in board for board in boards)} steps"
    assert said in notes[0] and said in story.rule[-1]
    assert {box.top for box in story.guide} == {-1.5}  # the squares above the board


def test_a_local_search_that_uses_both_0_and_n_loses_no_queen(own_story):
    story, notes = own_story(n_queens(4), [0, 4, 1, 3], [2, 4, 1, 3])
    assert (story.solutions, "first on b5" in notes[0]) == ([], True)


def test_it_is_said_when_zeros_are_read_as_empty_files(own_story):
    boards = [board + [0] * (5 - len(board)) for board in trials(5, range(1, 6))]
    story, notes = own_story(n_queens(5), *boards)
    assert list(map(list, story.solutions)) == brute_queens(5)
    assert notes == ["mine: 0 is read as an empty file, and the ranks as 1 to 5"]


def test_queens_beyond_any_edge_are_pieces_of_their_own(own_story):
    story, _ = own_story(n_queens(4), [(0, 0), (4, 1), (-1, 0), (3, 1), (1, -2)])
    _, pieces = list(replayed(story))[-1]
    assert sorted(pieces) == [(-1, 3), (0, 3), (1, 5), (3, 2), (4, 2)]
    assert [(box.left + 0.5, box.top + 0.5) for box in story.guide] == [(-1, 3), (1, 5), (4, 2)]


@pytest.mark.parametrize("unreadable", ["done", [1.5], [0, 1000]])
def test_a_step_that_cannot_be_read_ends_the_play_and_keeps_what_came_before(own_story, unreadable):
    story, notes = own_story(n_queens(4), [1, 3, 0, 2], unreadable, [2, 0, 3, 1])
    assert story.solutions == [(1, 3, 0, 2)]
    said = f"step 2 is {unreadable!r}, but"
    assert said in notes[0] and said in story.steps[-1].say


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ([1, 0, 0, 0], "0 may be the bottom rank or an empty file"),
        ("a1", "step 1 is 'a1', but a board is"),
    ],
)
def test_a_first_step_that_cannot_be_read_is_refused(own_story, first, said):
    with pytest.raises(BadInput, match=said):
        own_story(n_queens(4), first)


def test_a_board_that_may_be_unfinished_is_not_blamed_where_0_is_a_value(own_story):
    empty, one, touching, two = ([*row, *[0] * 6] for row in ["...", "K..", "KK.", "K.K"])
    story, _ = own_story(kings(3), empty, one, touching, one, two)
    assert [step.mood for step in story.steps if step.mood != "trial"] == [
        "plain",
        "solved",
        "plain",
    ]
    assert story.steps[-1].say == "The algorithm ends here, and has shown 1 solution."
    story, _ = own_story(kings(3), empty, one, touching)
    assert "it breaks the rule apart" in story.steps[-1].say
    story, _ = own_story(kings(3), ["K", None], touching)  # it has its own way to say "empty"
    assert "The board is full, but it breaks the rule apart" in story.steps[3].say


@pytest.mark.parametrize(
    ("source", "status", "said"),
    [
        ("def f(n):\n    yield [0, 1, 2, 3]", 3, "shows no solution"),
        ("def f(n):\n    yield [0]\n    1 // 0", 3, "line 3: ZeroDivisionError"),
        ("def f(n):\n    while True: yield [0]", 3, "limit of 25,000 steps"),
        ("def f(n):\n    yield [0]\n    while True: pass", 3, "time limit of 1 s"),
        ("def f(n):\n    return [1, 3, 0, 2]", 2, "it returns [1, 3, 0, 2], but"),
    ],
)
def test_an_algorithm_that_shows_no_solution_is_never_called_solved(write, source, status, said):
    solver = f"{write('mine.py', source)}:f"
    limit = ["--time-limit", 1] if "time limit" in said else []
    done = run_here("show", "queens", 4, "--solver", solver, "-o", "a.svg", *limit)
    assert (done.returncode, said in done.stderr) == (status, True), done.stderr


def test_the_picture_of_a_failed_algorithm_has_nobody_elses_solution(own_story, tmp_path):
    def two_in_a_file(n):
        yield [(0, 1), (0, 3), (2, 0), (3, 2)]

    shown = show(n_queens(4), tmp_path / "a.svg", solver=two_in_a_file)
    picture = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert (shown.status, "shows no solution" in picture, "a2 b4" in picture) == (
        "unknown",
        True,
        False,
    )
    assert "share a file" in own_story(n_queens(4), *two_in_a_file(4))[0].steps[2].say


def test_a_stage_gets_the_time_that_is_left_and_never_less_than_half_a_second():
    job, clock = Job(n_queens(4), Task.ONE, time_limit=100), Clock(40)
    assert 0.5 < next_stage(job, clock).time_limit <= 40
    clock.stop()
    assert next_stage(job, clock).time_limit == 0.5


def test_a_recording_keeps_to_the_time_limit():
    job = Job(n_queens(8), Task.ONE, time_limit=1e-9)
    story = tell(SOLVERS["backtracking"], job, until_solved=False)
    assert (story.cut, story.steps[-1].say) == (
        True,
        "The recording is cut here, at the time limit.",
    )


def test_steps_that_there_is_no_time_to_check_are_not_played(own_story):
    story, notes = own_story(n_queens(4), [1], [1, 3], [1, 3, 0, 2], time_limit=1e-9)
    assert (story.solutions, notes) == ([], ["mine: there was time to check only 1 of its 3 steps"])


def test_only_python_can_be_played():
    with pytest.raises(BadInput, match="must be a Python generator"):
        show(n_queens(4), solver="echo {n}")
