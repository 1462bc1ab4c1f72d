import csv
import shlex
import subprocess
import sys

import psutil
import pytest
from magicqueens.compare import validate
from magicqueens.compare.programs import runner
from magicqueens.models import BadInput, n_queens
from support import brute_queens, gone, need, run_here, run_json_here, wait_for

# An odd magic square in closed form, in each language, with SIZE fixed in the source.
CELL = "SIZE * ((r + c + 1 + SIZE / 2) % SIZE) + (r + 2 * c + 1) % SIZE + 1"
LOOPS = "for (int r = 0; r < SIZE; r++) {{ for (int c = 0; c < SIZE; c++) {}; {}; }}"
PASCAL_CELL = CELL.replace("/", "div").replace("%", "mod")
SOURCES = {
    "a.c": ("cc", "#include <stdio.h>\n#define SIZE 5\nvoid main() {\n\xa0\xa0"
            + LOOPS.format(f'printf("%3d", {CELL})', 'puts("")') + "}"),
    "a.cpp": ("c++", "#include <iostream>\nconstexpr int SIZE = 5;\nint main() {"
              + LOOPS.format(f"std::cout << {CELL} << ' '", "std::cout << std::endl") + "}"),
    "my answer.java": ("javac", "package x.y;\npublic class Odd { static final int SIZE = 5;\n"
                       "public static void main(String[] a) {"
                       + LOOPS.format(f'System.out.print({CELL} + ",")', "System.out.println()") + "}}"),
    "a.js": ("node", "const SIZE = 5, all = [...Array(SIZE).keys()];\n"
             f"console.log(all.map(r => all.map(c => {CELL.replace('SIZE / 2', '(SIZE >> 1)')})));"),
    "a.pas": ("fpc", "program A;\nconst Size = 5;\nvar r, c: integer;\nbegin for r := 0 to SIZE - 1 do "
              f"begin for c := 0 to SIZE - 1 do write({PASCAL_CELL}:4); writeln end end."),
    "a.py": (sys.executable, "SIZE = 5\nfor r in range(SIZE):\n"
             f"    print([{CELL.replace('/', '//')} for c in range(SIZE)])"),
}  # fmt: skip
RIGHT = """
    from itertools import permutations

    def boards(n):
        for q in permutations(range(n)):
            if all(len({r + s * f for f, r in enumerate(q)}) == n for s in (1, -1)):
                yield q
"""


@pytest.mark.parametrize("name", SOURCES)
def test_each_language_is_built_with_its_constant_set(write, tmp_path, name):
    tool, source = SOURCES[name]
    need(tool)
    path = write(name, source.encode())
    assert validate("magic", path, sizes=[1, 11], define="SIZE").verdict == "agree"
    assert validate("magic", path, sizes=[5, 7]).first_failing_n == 7
    assert [file.name for file in tmp_path.iterdir()] == [name]
    assert path.read_bytes() == source.encode()


def test_a_program_gets_n_as_its_argument_and_on_standard_input(write):
    write("in/right.py", RIGHT)
    body = "import sys\nfrom right import boards\nfor q in boards(int({})): print(*q)"
    asks = write("in/asks.py", body.format("input('Enter n: ')"))
    takes = write("in/takes.py", body.format("sys.argv[1]"))
    command = shlex.join([sys.executable, str(takes), "{n}", ";", "$HOME"])
    assert validate("queens", asks, takes, command, task="all", sizes="1..6").verdict == "agree"


def test_among_several_a_source_without_the_constant_is_run_as_it_stands(write):
    fixed = write("fixed.py", SOURCES["a.py"][1])
    asks = write("asks.py", SOURCES["a.py"][1].replace("SIZE = 5", "SIZE = int(input())"))
    report = validate("magic", fixed, asks, sizes=[3, 7], define="SIZE")
    assert (report.verdict, any("run as it stands" in note for note in report.notes)) == (
        "agree",
        True,
    )


def test_methods_generators_and_declines(write):
    write("in/right.py", RIGHT)
    source = """
        from right import boards

        class Solution:
            def solve(self, n):
                return list(boards(n))

        class Sized:
            def __init__(self, n):
                self.n = n

            def solve(self):
                if self.n == 5:
                    raise ValueError("not five")
                yield from boards(self.n)
    """
    path = write("in/mine.py", source)
    report = validate(
        "queens", f"{path}:Solution.solve", f"{path}:Sized.solve", task="all", sizes=[4, 5]
    )
    assert [row.verdict for row in report.rows] == ["agree", "agree", "agree", "declined"]
    assert report.rows[-1].note == "not five"


def test_a_function_without_a_source_file_declines_by_a_raise_and_crashes_in_a_call():
    typed_in = """if True:
        from magicqueens.compare import validate

        def declines(n):
            raise ValueError("not this size")

        def crashes(n):
            return int("x")

        print(*(row.verdict for row in validate("queens", declines, crashes, sizes=4).rows))
    """
    printed = subprocess.check_output([sys.executable, "-P", "-c", typed_in], encoding="utf-8")
    assert printed.split() == ["declined", "disagree"]


def test_without_a_source_file_a_raise_elsewhere_does_not_excuse_a_crash(warm_function_process):
    typed_in = {}
    exec("def mine(n):\n    if n < 1: raise ValueError('too small')\n    int('x')", typed_in)
    assert validate("queens", typed_in["mine"], sizes=4).verdict == "disagree"


@pytest.mark.parametrize(
    "statement", ["raise ValueError", "e = ValueError(f'{n} is no good'); raise e"]
)
def test_without_a_source_file_a_raise_is_told_by_its_words(warm_function_process, statement):
    typed_in = {}
    exec(f"def mine(n):\n    {statement}", typed_in)
    assert validate("queens", typed_in["mine"], sizes=4).rows[0].verdict == "declined"


@pytest.mark.parametrize("start", ["import sys; sys.tracebacklimit = 0", "# a page\f# break"])
def test_a_raise_declines_whatever_comes_before_it_in_the_file(write, start):
    write("mine.py", f"{start}\ndef mine(n):\n    raise ValueError('not this size')")
    assert validate("queens", "mine.py:mine", sizes=4).rows[0].verdict == "declined"


def test_state_between_calls_shows_up_and_the_repeat_command_repeats_it(write):
    write(
        "mine.py",
        RIGHT
        + "    kept = []\n    def solve(n):\n        kept.extend(boards(n))\n        return kept",
    )
    status, result = run_json_here(
        "validate", "queens", "mine.py:solve", "--task", "all", "--sizes", "4,5"
    )
    example = result["counterexample"]
    assert (status, result["first_failing_n"], "state is kept" in example["pattern"]) == (
        1,
        5,
        True,
    )
    assert run_json_here(*shlex.split(example["command"])[1:])[1]["counterexample"] == example


def test_misbehaving_submissions_are_contained_and_the_sheet_is_in_order(write, monkeypatch):
    mark = str(write("mark", "").resolve())
    child = f"subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', {mark!r}], start_new_session=True)"
    submissions = {
        "a_floods.py": ("while True: print('x' * 9999)", "inconclusive", "output limit"),
        "b_grows.py": ("x = []\nwhile True: x.append(b'1' * 10**7)", "inconclusive", "memory limit"),
        "c_broken.py": ("def (", "inconclusive", "does not compile"),
        "d_crashes.py": ("print('so far')\n1 / 0", "disagree", "ZeroDivisionError: division by zero"),
        "e_silent.py": ("pass", "inconclusive", "no board"),
        "f_spawns.py": (f"import subprocess, sys\n{child}\nprint(2, 4, 1, 3)", "agree", None),
        "g_function.py": (RIGHT, "agree", None),
        "h_loops.py": ("while True: print('1 1 1 1' + ' ' * 999)", "disagree", "a1 attacks b1"),
    }  # fmt: skip
    for name, (source, _, _) in submissions.items():
        write(f"class/{name}", source)
    monkeypatch.setattr(runner, "MEMORY_LIMIT", 300 * 2**20)
    report = validate("queens", "class", sizes=[4])
    sheet = list(csv.DictReader(report.table("csv").splitlines()))
    assert [line["target"][6:] for line in sheet] == list(submissions)
    for line, (_, verdict, said) in zip(sheet, submissions.values()):
        assert line["verdict"] == verdict, line
        assert said in line["problem"] if said else line["problem"] == "", line
    assert "so far" in report.rows[3].counterexample.output
    spawned = [p for p in psutil.process_iter(["cmdline"]) if mark in (p.info["cmdline"] or ())]
    wait_for(lambda: gone(spawned))


@pytest.mark.parametrize(
    ("target", "options", "said"),
    [
        ("absent.py:f", {}, "absent.py does not exist"),
        ("right.py:absent", {}, "unknown function 'absent'.*boards"),
        ("broken.py:f", {}, "broken.py, line 1: ZeroDivisionError"),
        ("no-such-program {n}", {}, "cannot run no-such-program"),
        ("broken.py", {"define": "N"}, "does not set a constant N"),
        ("broken.py", {"task": "model"}, "needs a Python function"),
    ],
)
def test_a_single_unusable_target_is_bad_input(write, target, options, said):
    write("right.py", RIGHT)
    write("broken.py", "1 / 0")
    with pytest.raises(BadInput, match=said):
        validate("queens", target, sizes=[4], **options)


def test_a_compiler_that_refuses_or_is_missing_is_named(write, monkeypatch):
    need("cc")
    done = run_here("validate", "queens", write("bad.c", "int main( {"))
    assert (done.returncode, "bad.c:1" in done.stderr) == (2, True)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(BadInput, match="C needs cc or gcc or clang on PATH"):
        validate("queens", "bad.c")


def test_a_generator_that_lists_small_boards_is_not_cut_off_at_large_ones():
    def boards(n, ranks=(1,)):
        if len(ranks) == n:
            yield ranks
        far = len(ranks)
        closed = {r + slope * (far - f) for f, r in enumerate(ranks) for slope in (-1, 0, 1)}
        for rank in sorted(set(range(n)) - closed):
            yield from boards(n, (*ranks, rank))

    report = validate(lambda n: n_queens(n, given="a2"), boards, sizes=[9, 12])
    assert (report.verdict, [row.count for row in report.rows]) == ("agree", [30, 806])
    assert validate("queens", boards, sizes=[13]).rows[0].task == "one"


def test_one_board_of_two_is_blamed_on_a_pattern_only_if_larger_sizes_bear_it_out(
    warm_function_process,
):
    targets = lambda n: brute_queens(n)[1:], lambda n: brute_queens(n)[:1]
    rows = validate("queens", *targets, task="all", sizes="4,5").rows
    patterns = [row.counterexample.pattern for row in rows if row.n == 4]
    assert patterns == [None, "only the first solution is given"]


def test_an_endless_loop_that_prints_is_stopped_and_has_no_time(write):
    program = write("chatty.py", "n = int(input())\nwhile True: print('hello' * 20)")
    (row,) = validate("queens", program, sizes=4).rows
    assert (row.verdict, row.stopped_by) == ("inconclusive", "other limit")
