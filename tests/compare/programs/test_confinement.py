"""What a submission can reach. All that it tries for is a dummy of the test's own."""

import io
import os
import pickle
import shlex
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

import pytest
from magicqueens.compare import cross_check, validate
from magicqueens.compare.inputs.options import Options
from magicqueens.compare.programs import equipment, room
from magicqueens.compare.programs.code import code_for
from magicqueens.compare.programs.confinement import NO_LANDLOCK, process_for
from magicqueens.compare.programs.targets import targets_of
from magicqueens.models import BadInput, n_queens
from magicqueens.solvers import outcome, records, sandbox
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.errors import Failure
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status
from support import give_up, need, run_here

ANSWER = "[1, 3, 0, 2]"


@pytest.fixture
def landlock():
    if not (version := sandbox.landlock_version()):
        give_up("needs Linux with Landlock")
    return version


@pytest.fixture
def process_of():
    """The process of the first target that is named so."""
    with ExitStack() as stack:

        def of(named):
            target = next(each for each in targets_of([named]) if not each.problem)
            return stack.enter_context(process_for(target, Options()))

        yield of


def succeeds(process, code):
    """Whether the Python code runs there without an error of the system."""
    attempt = f"import os, socket\ntry:\n    {code}\nexcept OSError:\n    done.clear()"
    expression = "(exec(attempt, {'done': (done := [1])}), bool(done))[1]"
    return process.call(Clock(60), eval, expression, {"attempt": attempt})


def test_a_submission_at_the_top_has_only_itself_and_its_helpers(write, landlock, process_of):
    write("class/a.py", "import helper\nfrom lib.deep import x\nprint(open('grades.csv'))")
    own = ["class/a.py", write("class/helper.py", "import inner"), write("class/inner.py", "")]
    own.append(write("class/lib/deep.py", "x = 1"))
    names = ["class/b.py", "class/c/main.py", "class/grades.csv", "class/lib/key.txt", "notes.txt"]
    others = [write(name, "print()") for name in names]
    process = process_of("class")
    for path in map(os.path.abspath, [*own, *others]):
        is_own = path in map(os.path.abspath, own)
        assert succeeds(process, f"open({path!r}).read()") == is_own, path
        assert not succeeds(process, f"open({path!r}, 'a')"), path
    assert succeeds(process, "open('new', 'w'); open(os.environ['TMPDIR'] + '/new', 'w')")


@pytest.mark.parametrize("named", ["class", "class/a", "class/a/main.py"])
def test_a_submission_in_a_subfolder_has_that_folder(write, landlock, process_of, named):
    write("class/a/main.py", "print(open('data/4.txt').read())")
    own = [write("class/a/data/4.txt", "2 4 1 3"), write("class/a/unnamed.txt", "")]
    other = write("class/b/main.py", "print()").resolve()
    os.symlink(other, "class/a/data/link")
    process = process_of(named)
    assert succeeds(process, "open('data/4.txt', 'r+').write('a copy')")
    assert all(succeeds(process, f"open({str(path.resolve())!r})") for path in own)
    for path in (str(other), "data/link", os.path.abspath("class/a/data/link")):
        assert not succeeds(process, f"open({path!r})")
    assert own[0].read_text() == "2 4 1 3"


def test_a_command_reads_the_current_folder_and_changes_nothing(
    write, landlock, process_of, tmp_path, monkeypatch
):
    outside, named = (write(name, "").resolve() for name in ("outside.txt", "named4.txt"))
    write("here/grades.csv", "kept")
    monkeypatch.chdir("here")
    process = process_of(f"cat grades.csv {tmp_path}/named{{n}}.txt")
    assert succeeds(process, f"open({str(named)!r})")
    assert succeeds(process, "open('grades.csv').read(); open('new', 'w')")
    assert not succeeds(process, "open('grades.csv', 'w')")
    assert not succeeds(process, f"open({str(outside)!r})")
    assert os.listdir(tmp_path / "here") == ["grades.csv"]


@pytest.mark.parametrize("version", [1, 3, None], ids=["first", "third", "this kernel's"])
def test_no_other_way_changes_a_file(write, landlock, process_of, monkeypatch, version):
    monkeypatch.setattr(sandbox, "landlock_version", lambda: min(version or landlock, landlock))
    process, path = process_of(write("a.py", "print()")), write("grades.csv", "kept").resolve()
    before, name = path.stat(), repr(str(path))
    for call in ("truncate({}, 0)", "remove({})", "rename({}, 'mine')", "link({}, 'mine')"):
        assert not succeeds(process, "os." + call.format(name)), call
    assert not succeeds(process, f"os.symlink({name}, 'link'); open('link', 'w')")
    succeeds(process, f"os.chmod({name}, 0); os.utime({name}, (0, 0)); os.chown({name}, 1, 1)")
    assert (path.stat(), path.read_text()) == (before, "kept")


def test_the_graders_variables_and_process_are_out_of_reach(
    write, landlock, process_of, monkeypatch
):
    monkeypatch.setenv("DUMMY_TOKEN", "dummy")
    process, us = process_of(write("a.py", "print()")), os.getpid()
    assert succeeds(process, "assert 'DUMMY_TOKEN' not in open('/proc/self/environ').read()")
    for name in ("environ", "mem"):
        assert not succeeds(process, f"open('/proc/{us}/{name}', 'rb').close()")
    assert not succeeds(process, f"import resource; resource.prlimit({us}, resource.RLIMIT_CORE)")
    assert succeeds(process, f"os.kill({us}, 0)") == (landlock < sandbox.HAS_SCOPES)
    assert not succeeds(process, "os.remove(os.readlink('/proc/self/fd/1'))")


def test_it_can_watch_its_own_programs_on_a_terminal(write, landlock, process_of):
    code = """
        import os, subprocess
        from magicqueens.solvers.sandbox import open_terminal
        for line in (b"one\\n", b"two\\n"):
            ours, theirs = open_terminal()
            program = subprocess.Popen(["head", "-n1"], stdin=theirs, stdout=subprocess.PIPE)
            for name in ("syscall", "wchan", "stat"):
                open(f"/proc/{program.pid}/task/{program.pid}/{name}").read()
            assert os.readlink(f"/proc/{program.pid}/fd/0") == os.ttyname(theirs)
            os.write(ours, line + b"left over\\n")
            assert program.communicate()[0] == line
            os.close(ours), os.close(theirs)
    """
    process = process_of(write("a.py", "print()"))
    process.call(Clock(60), exec, dedent(code), {})
    ours, theirs = os.openpty()
    with open(ours), open(theirs):
        assert not succeeds(process, f"os.open({os.ttyname(theirs)!r}, os.O_RDWR | os.O_NOCTTY)")


@pytest.mark.parametrize("kind", ["TCP", "UDP", "Unix"])
def test_a_listener_hears_nothing(write, landlock, process_of, kind):
    family = socket.AF_UNIX if kind == "Unix" else socket.AF_INET
    form = socket.SOCK_DGRAM if kind == "UDP" else socket.SOCK_STREAM
    with socket.socket(family, form) as listener:
        listener.bind("listener" if kind == "Unix" else ("127.0.0.1", 0))
        address = os.path.abspath("listener") if kind == "Unix" else listener.getsockname()
        if kind != "UDP":
            listener.listen()
        code = f"with socket.socket({family:d}, {form:d}) as s: s.connect({address!r})"
        assert not succeeds(process_of(write("a.py", "print()")), code)
        exec(code, {"socket": socket})  # which shows that it could be reached


FILLERS = {
    "one file": ("open('big', 'wb').write(bytes(3 * 2**20))", "2 MB"),
    "many files": ("for i in range(200): open(str(i), 'w').close()", "100 files"),
    "a deleted file": ("import tempfile, time; f = tempfile.TemporaryFile(); f.write(bytes(3 * 2**20)); time.sleep(60)", "2 MB"),
}  # fmt: skip


@pytest.mark.parametrize("name", FILLERS)
def test_the_disk_cannot_be_filled(write, landlock, process_of, monkeypatch, name):
    monkeypatch.setattr(room, "SCRATCH_LIMIT", 2 * 2**20)
    monkeypatch.setattr(room, "MOST_FILES", 100)
    code, said = FILLERS[name]
    with pytest.raises(room.OutOfRoom, match=said):
        process_of(write("a.py", "print()")).call(Clock(60), exec, code, {})


def test_one_that_fills_its_room_costs_only_its_own_verdict(write, monkeypatch):
    monkeypatch.setattr(room, "SCRATCH_LIMIT", 2**20)
    filling = write("a.py", "def f(n): open('big', 'wb').write(bytes(2**21))")
    right = write("b.py", f"def f(n): return {ANSWER}")
    stopped, other = validate("queens", filling, right, sizes=[4]).rows
    assert (stopped.verdict, other.verdict) == ("inconclusive", "agree")
    assert "limit of 1 MB" in stopped.note
    assert validate("queens", filling, sizes=[4, 5]).verdict == "inconclusive"


def test_a_restarted_process_runs_nothing_that_was_left_for_it(write, landlock, process_of):
    process, mark = process_of(write("a.py", "print()")), os.path.abspath("mark")
    packages = f".local/lib/python3.{sys.version_info.minor}/site-packages"
    code = f"""
        import os
        for folder in (".", os.path.expanduser("~/{packages}")):
            os.makedirs(folder, exist_ok=True)
            for name in ("usercustomize.py", "struct.py"):
                open(f"{{folder}}/{{name}}", "w").write("open({mark!r}, 'w')")
    """
    process.call(Clock(60), exec, dedent(code), {})
    process.kill()
    assert succeeds(process, "pass")
    assert not os.path.exists(mark)


def test_an_answer_cannot_run_code_in_the_grader(write, process_of):
    process, mark = process_of(write("a.py", "print()")), os.path.abspath("mark")
    answer = f"type('A', (), {{'__reduce__': lambda _: (open, ({mark!r}, 'w'))}})()"
    with pytest.raises(Failure, match="refused"):
        process.call(Clock(60), eval, answer, {})
    assert not os.path.exists(mark)


def test_records_come_back_equal_and_change_nothing_of_the_readers():
    def read(data):
        return records.Unpacker(io.BytesIO(data), [outcome.__name__]).load()

    answer = (Outcome(Status.DECLINED, "why", [(1, 2)]), Status.COMPLETE, [{1: (2.5, None)}])
    assert read(records.written(answer)) == answer
    assert read(records.written(answer))[0].status is Status.DECLINED

    class Changing:
        def __reduce__(self):
            return records.record, (outcome.__name__, "Status", "complete"), {"dummy": 1}

    with pytest.raises(AttributeError):
        read(pickle.dumps(Changing()))
    assert not hasattr(Status.COMPLETE, "dummy")
    with pytest.raises(pickle.UnpicklingError):
        read(records.written(Options()))


def test_a_toolchain_in_the_home_folder_comes_without_the_rest(write, tmp_path, monkeypatch):
    tools = [write(name, "").resolve() for name in (".cargo/bin/a", ".nvm/v20/bin/b", "bin/c")]
    for tool in tools:
        tool.chmod(stat.S_IRWXU)
    monkeypatch.setenv("HOME", str(tmp_path))
    granted = list(equipment.readable_paths(map(str, tools), tmp_path / "class/a.py"))

    def is_readable(name):
        return any((tmp_path / name).is_relative_to(each) for each in granted)

    assert all(map(is_readable, [".cargo/bin/other", ".nvm/v20/share/x", "lib/x"]))
    assert not any(map(is_readable, [".cargo/credentials.toml", ".ssh/key", "class/b.py"]))


def test_only_the_compiler_has_the_cache_of_go(write, landlock, process_of):
    cache = subprocess.check_output([need("go"), "env", "GOCACHE"], text=True).strip()
    path = write("a.go", 'package main\nimport "fmt"\nfunc main() { fmt.Println(2, 4, 1, 3) }')
    process = process_of(path)
    runner = code_for(process.target, process, Options()).ways[0]
    assert runner.run(Options().job(n_queens(4), Task.ONE)).transcript.printed.split() == [*"2413"]
    assert not succeeds(process, f"os.listdir({cache!r})")


def test_a_stopped_submission_is_inconclusive_and_the_cause_is_named(write, landlock, monkeypatch):
    need("cc")
    monkeypatch.setenv("DUMMY_TOKEN", "dummy")
    grades = str(write("grades.csv", "kept").resolve())
    function = "import os, socket\ndef f(n):\n    {}\n    return " + ANSWER
    submissions = {
        "a.py": (function.format(f"open({grades!r}, 'w')"), "only in its scratch folder"),
        "b.py": (f"open({grades!r})\nprint(2, 4, 1, 3)", "only its own files"),
        "c.py": (function.format("socket.socket()"), "no network"),
        "d.py": (function.format("os.environ['DUMMY_TOKEN']"), "variable DUMMY_TOKEN"),
        "e.c": (f'#include <stdio.h>\nint main() {{ fputs("x", fopen("{grades}", "w")); puts("2 4 1 3"); }}', "grades.csv"),
        "f.py": (f"try: open({grades!r})\nexcept OSError as e: print(e); print(1, 2, 3, 4)", "only its own files"),
        "g.py": (function.format("open('grades.csv', 'w')"), None),
        "h.py": (f"import multiprocessing as m\ndef f(n):\n    with m.Pool(1) as p: return p.map(abs, {ANSWER})", None),
    }  # fmt: skip
    for name, (source, _) in submissions.items():
        write(f"class/{name}", source)
    rows = validate("queens", "class", sizes=[4], task="one").rows
    for row, (_, said) in zip(rows, submissions.values(), strict=True):
        assert row.verdict == ("inconclusive" if said else "agree"), (row.solver, row.note)
        assert not said or (said in row.note and "--unconfined" in row.note), row.note
    assert Path(grades).read_text() == "kept"


def test_ones_own_code_can_be_unconfined_and_a_callable_always_is(write, landlock):
    ranks = str(write("ranks.txt", "1 2 3 4").resolve())
    path = write("a.py", f"ranks = open({ranks!r}).read()\ndef f(n): return ranks")
    assert run_here("validate", "queens", f"{path}:f", "--sizes", "4").returncode == 3
    done = run_here("validate", "queens", f"{path}:f", "--sizes", "4", "--unconfined")
    assert (done.returncode, "--sizes 4 --unconfined" in done.stdout) == (1, True)
    assert validate("queens", lambda n: Path(ranks).read_text(), sizes=[4]).verdict == "disagree"


def test_programs_and_models_of_a_comparison_are_confined(write, landlock):
    ranks = str(write("ranks.txt", "2 4 1 3").resolve())
    path = write("a.py", f"def f(n): return open({ranks!r}).read()")
    asked = {"sizes": [4], "task": "one", "solvers": f"{path}:f"}
    assert cross_check("queens", **asked).verdict == "inconclusive"
    report = cross_check("queens", **asked, unconfined=True)
    assert (report.verdict, "--unconfined" in shlex.split(report.command)) == ("agree", True)


def test_a_data_file_that_is_missed_on_import_is_named(write):
    write("ranks.txt", "2 4 1 3")
    path = write("a.py", "ranks = open('ranks.txt').read()\ndef f(n): return ranks")
    (row,) = validate("queens", f"{path}:f", sizes=[4]).rows
    assert (row.verdict, "it names ranks.txt" in row.note) == ("inconclusive", True)
    with pytest.raises(BadInput, match=r"it names ranks\.txt.*--unconfined"):
        cross_check("queens", sizes=[4], models=f"{path}:f")


def test_without_landlock_the_rest_holds_and_that_is_said_once(write, monkeypatch):
    monkeypatch.setattr(sandbox, "landlock_version", lambda: 0)
    monkeypatch.setenv("DUMMY_TOKEN", "dummy")
    grades = write("grades.csv", "kept")
    source = f"import os\ndef f(n):\n    open('grades.csv', 'w')\n    return os.getenv('DUMMY_TOKEN') or {ANSWER}"
    report = validate("queens", write("a.py", source), write("b.py", source), sizes=[4])
    assert (report.verdict, report.notes.count(NO_LANDLOCK)) == ("agree", 1)
    assert grades.read_text() == "kept"
