"""How real programs take their size and end, with no options given."""

import csv
import shlex

import pytest
from magicqueens.compare import validate
from magicqueens.models import BadInput
from support import brute_queens, need, run_here, run_json_here

BOARDS = """
from itertools import permutations
def boards(n):
    return [q for q in permutations(range(n)) if all(len({r + s * f for f, r in enumerate(q)}) == n for s in (1, -1))]
"""
ODD = "for r in range(n): print(*(n * ((r + c + 1 + n // 2) % n) + (r + 2 * c + 1) % n + 1 for c in range(n)))"


def verdicts(report):
    return {row.n: row.verdict for row in report.rows}


@pytest.mark.parametrize(
    ("ending", "advice"),
    [
        ("SIDE = 6\nprint(len(boards(SIDE)))", "--define SIDE"),
        ("print(boards(6))", "mine.py:boards"),
    ],
)
def test_a_fixed_size_is_judged_as_it_stands_and_the_advice_works(write, ending, advice):
    report = validate("queens", write("mine.py", BOARDS + ending))
    assert (verdicts(report), report.notes[-1].endswith(advice)) == ({6: "agree"}, True)
    status, result = run_json_here(
        *shlex.split(report.notes[-1].split("magicqueens")[1]), "--sizes", "5,7"
    )
    assert (status, [row["count"] for row in result["rows"]]) == (0, [10, 40])


@pytest.mark.parametrize(
    "start",
    [
        "import sys\nif sys.argv[1:]: sys.exit('no arguments, please')\nn = int(input())",
        "n = int(input('rows? '))\nassert n == int(input('columns? '))",
    ],
)
def test_the_way_to_give_n_is_found(write, start):
    report = validate("magic", write("mine.py", f"{start}\n{ODD}"), sizes=[3, 5])
    assert verdicts(report) == {3: "agree", 5: "agree"}


@pytest.mark.parametrize(
    ("ending", "note"),
    [("raise SystemExit(n)", "exited with status 5"), ("while True: input('Press Enter')", "waits for more"), ("import no_such_plotter", "no_such_plotter")],
)  # fmt: skip
def test_a_right_answer_agrees_however_the_program_ends_after_it(write, ending, note):
    path = write("mine.py", f"n = int(input())\n{ODD}\n{ending}")
    report = validate("magic", path, sizes=[5], time_limit=2)
    assert (report.verdict, note in report.notes[-1]) == ("agree", True)


def test_a_claim_of_none_counts_before_a_further_question(write):
    source = BOARDS + "print(boards(int(input()))[:1] or 'no solution')\ninput('Again? ')"
    assert validate("queens", write("mine.py", source), sizes="3,4").verdict == "agree"


def test_a_heading_before_a_crash_is_no_refusal(write):
    path = write("mine.py", f"n = int(input())\nif n % 2 == 0: print('Even order:'); [][0]\n{ODD}")
    assert validate("magic", path, sizes="3,4").counterexample.kind == "crash"


def test_a_size_that_is_asked_for_again_is_declined(write):
    path = write("mine.py", f"n = 0\nwhile n % 2 == 0: n = int(input('n: '))\n{ODD}")
    assert verdicts(validate("magic", path, sizes="3..5")) == {
        3: "agree",
        4: "declined",
        5: "agree",
    }


def test_a_loop_that_answers_for_ever_is_judged_by_its_first_round(write):
    need("cc")
    source = '#include <stdio.h>\nint main() { for (int n;; puts("")) { printf("n? "); scanf("%d", &n); for (int i = 0; i < n; i++) printf("%d ", 2 * i % n); } }'
    report = validate("queens", write("loop.c", source), sizes="5..7")
    assert verdicts(report) == {5: "agree", 6: "disagree", 7: "agree"}


def test_running_out_of_time_is_no_verdict_only_beyond_a_plain_search(write):
    searches = write("a.py", f"import time\ndef square(n):\n    time.sleep(60 * (n > 3))\n    if n != 2:\n        {ODD}")  # fmt: skip
    report = validate("magic", searches, time_limit=0.5)
    stopped = [row.n for row in report.rows if row.stopped_by == "time limit"]
    assert (report.verdict, stopped) == ("agree", [4, 5])
    assert validate("magic", searches, time_limit=0.5, sizes="3,4").verdict == "inconclusive"


def test_the_return_value_outranks_what_is_printed(warm_function_process):
    def denies(n):
        print(brute_queens(n)[0])
        return False

    def lists_and_returns_false(n):
        print(*brute_queens(n), sep="\n")
        return False

    def with_a_count(n):
        print([0] * n)
        return len(brute_queens(n)), brute_queens(n)

    def miscounts(n):
        return {"count": 3, "solutions": brute_queens(n)}

    def stuck(n):
        raise ValueError("no solution")

    targets = denies, lists_and_returns_false, with_a_count, miscounts, stuck
    report = validate("queens", *targets, sizes=[4])
    assert [row.verdict for row in report.rows] == ["disagree", "agree", "agree", "disagree", "disagree"]  # fmt: skip


def test_hints_appear_only_where_they_are_true(warm_function_process):
    def one_list(n):
        return [[0] * n] * 3

    def three_lists(n):
        return [[0] * n for _ in range(3)]

    shared, separate = validate("queens", one_list, three_lists, sizes=[5]).rows
    assert "one list is stored" in shared.counterexample.pattern
    assert separate.counterexample.pattern is None


LUCKY = BOARDS + """
import random, numpy
def lucky(n):
    return boards(n)[0] if random.random() + numpy.random.default_rng().random() > 1 else None
def careless(n):
    return boards(n)[0] if numpy.random.rand() > 0.3 else random.sample([0] * n, n)
"""  # fmt: skip


@pytest.mark.parametrize("target", ["mine.py:lucky", "main.py"])
def test_trials_give_a_success_rate_that_the_seed_repeats(write, target):
    write("mine.py", LUCKY)
    write("main.py", "from mine import lucky\nprint(lucky(int(input())))")
    rows = [validate("queens", target, sizes=[5], trials=6, seed=3).rows[0] for _ in range(2)]
    assert (rows[0].verdict, rows[0].trials) == ("agree", 6)
    assert 0 < rows[0].successes == rows[1].successes < 6


def test_a_wrong_board_in_any_trial_is_wrong_and_its_command_repeats_it(write):
    write("mine.py", LUCKY)
    _, result = run_json_here(
        "validate", "queens", "mine.py:careless", "--sizes", 5, "--trials", 20
    )
    again = run_json_here(*shlex.split(result["counterexample"]["command"])[1:])
    assert (again[0], again[1]["rows"][0]["successes"]) == (1, result["rows"][0]["successes"])


def test_explain_shows_each_line_and_match_picks_some(write):
    write("mine.py", "print('Initial board: 1 1 1 1\\nx: 9 ? 9 9\\nq: 2 4 1 3\\n1 solution')")
    done = run_here("validate", "queens", "mine.py", "--sizes", 4, "--explain")
    lines = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert done.returncode == 3
    assert {"1 a trace | Initial board: 1 1 1 1", "2 not understood | x: 9 ? 9 9", "3 board 1 | q: 2 4 1 3", "4 prose | 1 solution"} <= set(lines)  # fmt: skip
    assert validate("queens", "mine.py", sizes=[4], match="q:(.*)").verdict == "agree"
    with pytest.raises(BadInput, match="not a regular expression"):
        validate("queens", "mine.py", match="(")


def test_everybody_is_on_the_sheet_with_a_task_and_sizes(write):
    files = {
        "ann/main.py": "from logic import boards\nprint(len(boards(int(input()))))",
        "ann/logic.py": BOARDS,
        "ann/test_logic.py": "import unittest\nunittest.main()",
        "ann/README.md": "My homework",
        "bob/report.pdf": "%PDF",
        "cat.hs": "main = print 92",
        "dan.py": BOARDS,
        "eve.py": "print([0] * int(input()))",
        "fay.py": "import no_such_package",
        "notes.txt": "for the marker",
    }
    for name, text in files.items():
        write(f"class/{name}", text)
    report = validate("queens", "class", sizes="4,5")
    sheet = csv.DictReader(report.table("csv").splitlines())
    assert [(line["target"][6:], line["verdict"], line["task"], line["agrees at"]) for line in sheet] == [
        ("ann/main.py", "agree", "count", "4,5"), ("bob", "inconclusive", "", ""),
        ("cat.hs", "inconclusive", "", ""), ("dan.py", "agree", "all", "4,5"),
        ("eve.py", "disagree", "one", ""), ("fay.py", "inconclusive", "", ""),
    ]  # fmt: skip
    assert repr(report).endswith("verdict: disagree (2 agree, 1 disagree, 3 inconclusive)")
    assert validate("queens", "class/dan.py", "class/cat.hs", sizes=[4]).verdict == "inconclusive"
