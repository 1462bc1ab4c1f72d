"""What watching a program shows, where its source or its speed would mislead."""

import sys

import pytest
from magicqueens.compare import validate
from magicqueens.compare.programs import executables
from magicqueens.compare.programs.terminal import shows_reads
from support import need

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's terminals")

BOARDS = """
def boards(n, q=()):
    if len(q) == n: yield q
    for r in range(n):
        if all(abs(r - p) not in (0, len(q) - f) for f, p in enumerate(q)): yield from boards(n, (*q, r))
"""
ODD = "for r in range(n): print(*(n * ((r + c + 1 + n // 2) % n) + (r + 2 * c + 1) % n + 1 for c in range(n)))"
JS = "console.log([...Array(+n).keys()].map(i => 2 * i % n).join(' '))"
READERS = {
    "all_at_once.py": ("python3", "import sys\nn = int(sys.stdin.read())\nprint(*(2 * i % n for i in range(n)))"),
    "in_a_thread.py": ("python3", "from concurrent.futures import ThreadPoolExecutor\nn = int(ThreadPoolExecutor().submit(input).result())\nprint(*(2 * i % n for i in range(n)))"),
    "question.js": ("node", f"const io = require('readline').createInterface(process.stdin, process.stdout); io.question('n? ', n => {{ {JS}; io.close() }})"),
    "events.js": ("node", f"let n = ''; process.stdin.on('data', d => n += d).on('end', () => {JS})"),
    "Console.java": ("javac", 'class Console { public static void main(String[] a) { int n = Integer.parseInt(System.console().readLine("n? ")); for (int i = 0; i < n; i++) System.out.print(2 * i % n + " "); } }'),
}  # fmt: skip


@linux_only
def test_linux_shows_a_blocked_read():
    assert shows_reads()


@linux_only
@pytest.mark.parametrize("name", READERS)
def test_a_read_is_answered_however_it_is_made(write, name):
    tool, source = READERS[name]
    need(tool)
    report = validate("queens", write(name, source), sizes=[5, 6], time_limit=20)
    assert [row.verdict for row in report.rows] == ["agree", "disagree"]


def test_where_no_read_shows_n_is_sent_at_once(write, monkeypatch):
    monkeypatch.setattr(executables, "shows_reads", bool)
    program = write("mine.py", f"n = int(input('Order? '))\n{ODD}")
    assert validate("magic", program, sizes=[3, 5]).verdict == "agree"


@linux_only
def test_a_listing_with_pauses_is_read_to_its_end(write):
    source = BOARDS + "for q in boards(int(input('n? '))):\n    print(q)\n    input('Go on? ')"
    (row,) = validate("queens", write("mine.py", source), sizes=[5]).rows
    assert (row.task, row.count, row.verdict) == ("all", 10, "agree")


@linux_only
def test_a_long_output_is_whole(write):
    source = (
        BOARDS + "n = int(input('n? '))\nprint((' ' * 5000 + '\\n') * 300, *boards(n), sep='\\n')"
    )
    (row,) = validate("queens", write("mine.py", source), sizes=[5]).rows
    assert (row.count, row.verdict) == (10, "agree")


@linux_only
def test_sizes_are_not_declined_when_n_went_into_a_menu(write):
    source = f"kind = int(input('Kind: '))\nn = int(input('Side: '))\nif kind > 3: exit('Invalid')\n{ODD}"
    assert validate("magic", write("mine.py", source), sizes=[3, 5]).verdict == "inconclusive"


def test_a_random_word_makes_no_trace_of_an_invalid_board(write):
    source = "import random\nprint(random.choice(['Hi', 'Ho']))\nn = int(input())\nprint(list(range(n)), *boards(n), sep='\\n')"
    assert validate("queens", write("mine.py", BOARDS + source), sizes=[5]).verdict == "disagree"


def test_a_random_search_that_gives_up_is_run_again(write):
    source = "import random\nn = int(input())\nprint(random.choice([*boards(n)]) if random.random() < 0.7 else 'No solution')"
    report = validate("queens", write("mine.py", BOARDS + source), sizes=[5])
    assert (report.verdict, "is random" in report.notes[-1]) == ("agree", True)


def test_neither_a_slow_start_nor_a_number_in_the_source_spares_a_size(write):
    source = "import time\nROOM = [0] * 16\nn = int(input())\ntime.sleep(0.3 * (n == 8))\nprint([1, 0, 0, 2, 10, 4, 40, 92, 352, 724][n - 1] % 256)"
    assert validate("queens", write("mine.py", source)).first_failing_n == 9


def test_a_helper_is_not_judged_in_place_of_output_that_cannot_be_read(write):
    source = BOARDS + "for q in boards(5): print('north east south', *'vwxyz')"
    assert validate("queens", write("mine.py", source)).verdict == "inconclusive"


def test_a_listing_that_is_cut_off_is_not_one_solution(write):
    program = write("mine.py", "import time\nprint(2, 4, 1, 3)\ntime.sleep(60)")
    (row,) = validate("queens", program, time_limit=1).rows
    assert (row.verdict, "--task one" in row.to_settle) == ("inconclusive", True)
    assert validate("queens", program, time_limit=1, task="one").verdict == "agree"


def test_a_random_board_in_the_words_of_a_right_one_is_an_answer(write):
    source = "import random\nn = int(input())\nprint('Queens:', next(boards(n)) if n < 6 else random.sample(range(n), n))"
    assert validate("queens", write("mine.py", BOARDS + source), sizes="5,8").first_failing_n == 8


def test_a_crash_is_not_excused_by_what_came_before_it(write):
    source = "n = int(input())\nprint('pool: 7 ? 9 9')\nprint(next(boards(n)))"
    report = validate("queens", write("mine.py", BOARDS + source), sizes="3,4")
    assert report.counterexample.kind == "crash"


@linux_only
@pytest.mark.parametrize("at_even_orders", ["1 / 0", "exit('Error: odd orders only')"])
def test_an_order_that_the_prompt_rules_out_is_declined_even_without_a_square(
    write, at_even_orders
):
    source = f"n = int(input('Odd order: '))\nif n % 2 == 0: {at_even_orders}\n{ODD}"
    assert validate("magic", write("mine.py", source), sizes="2,3").verdict == "agree"
