"""The two kinds of file of CSPLib's problem 79: excluded diagonals, and large completions."""

import json

import pytest
from magicqueens.compare import cross_check, read_puzzle
from magicqueens.models import BadInput, n_queens
from magicqueens.solvers import count, solve
from support import brute_queens, run, run_here

DIAGONALS = [[7, 1], [5, 0], [3, 1], [9, 0]]
FILE = f"n = 8\nnumdiags = 4\ndiags = {DIAGONALS}\n"


def boards_without(diagonals):
    def is_closed(file, rank):
        return [file + rank, 1] in diagonals or [file - rank + 7, 0] in diagonals

    return [q for q in brute_queens(8) if not any(is_closed(*queen) for queen in enumerate(q))]


@pytest.mark.parametrize("first", [None, 0, 1, 2, 4])
@pytest.mark.parametrize(
    "text", [FILE, "\ufeff$ mine\r\n" + FILE.upper().replace("],", "],\r\n").replace("=", "be")]
)
def test_the_first_diagonals_are_closed(write, text, first):
    puzzle = read_puzzle("queens", blocked=write("diag.param", text.encode()), first=first)
    assert solve(puzzle, all=True).solutions == boards_without(DIAGONALS[:first])


@pytest.mark.parametrize(
    ("text", "first", "said"),
    [
        (FILE.replace("[9, 0]", "[15, 0]"), None, r"line 3.*\[15, 0\] is no diagonal"),
        (FILE.replace("[9, 0]", "[9, 2]"), None, "the kind is 0 or 1"),
        (FILE.replace("[9, 0]", "[9]"), None, "expected a pair"),
        (FILE.replace("= 4", "= 5"), None, "5 diagonals are announced, but 4 follow"),
        (FILE + "n = 9\n", None, "n is given twice"),
        (FILE, 5, "4"),
        ("a1 b2", 1, "--first"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(write, text, first, said):
    with pytest.raises(BadInput, match=said):
        read_puzzle("queens", 8, blocked=write("diag.param", text), first=first)


def test_the_command_and_a_folder_of_instances_take_first(write):
    file, expected = write("set/diag.param", FILE), len(boards_without(DIAGONALS[:2]))
    done = run_here("count", "queens", "--blocked", file, "--first", 2, "--format", "json")
    assert json.loads(done.stdout)["count"] == expected
    report = cross_check(
        "queens", instances="set", first=2, task="count", solvers="cpsat", repeats=1
    )
    assert [row.count for row in report.rows] == [expected]


def test_a_large_board_is_limited_by_its_open_files():
    n = 2501  # it is prime to 6, so the queens may stand a knight's move apart
    board = [2 * file % n for file in range(n)]
    puzzle = n_queens(n, given=list(enumerate(board))[4:])
    assert solve(puzzle).solutions == [board]
    assert count(puzzle).count == count(puzzle, fundamental=True).count == 1
    with pytest.raises(BadInput, match="2,000 open cells, and 2,500 are open"):
        solve(n_queens(n, given=[(0, 0)]))


def test_two_givens_that_clash_are_found_among_thousands():
    n = 2501
    given = [*[(file, 2 * file % n) for file in range(4, n)], (0, 4)]
    answer = solve(n_queens(n, given=given))
    assert answer.status == "infeasible"
    assert len([name for name in answer.conflict if name.startswith("given")]) == 2


def test_a_stopped_count_says_how_to_resume_it(write):
    done = run("count", "queens", 17, "--solver=cpsat", "--time-limit=0.2", "--journal=j")
    assert (done.returncode, "to resume: magicqueens count" in done.stderr) == (3, True)
