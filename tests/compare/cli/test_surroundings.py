"""A job survives bad streams and caches, and a fault of ours never reads as an answer."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from magicqueens.compare.cli.conclusion import conclude
from magicqueens.solvers.errors import Failure
from magicqueens.solvers.external.solvers import solvers_of_cpmpy
from magicqueens.solvers.process import ChildProcess
from support import COMMAND, posix_only, run, run_here, wait_for

KERNEL = """
    from magicqueens.solvers.compiled.kernels import kernel

    @kernel
    def double(number):
        return 2 * number

    print(double(21))
"""


def in_a_shell(redirection):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *COMMAND, "count", "queens", "6"]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("redirection", "status", "said"),
    [
        (">/dev/full", 2, "cannot write to standard output"),
        ("2>/dev/full", 0, "4 solutions"),
        ("2>&- <&-", 0, "4 solutions"),
    ],
)
def test_a_full_or_closed_stream_gives_no_traceback(redirection, status, said):
    done = in_a_shell(redirection)
    (line,) = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, said in line) == (status, True)


@posix_only
def test_a_reader_that_has_left_gives_the_status_of_a_broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "count", "queens", "6"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("error", [EOFError, OSError, KeyError])
def test_a_fault_of_ours_is_status_70(error, capsys):
    def fail():
        raise error

    with pytest.raises(SystemExit, match="70"):
        conclude(fail, "table")
    assert "a fault of ours" in capsys.readouterr().err


def doubled(script, **environment):
    done = subprocess.run(
        [sys.executable, script], env=os.environ | environment, capture_output=True, text=True
    )
    return done.stdout + done.stderr


def test_a_kernel_runs_with_an_emptied_cache(write):
    script = write("double.py", KERNEL)
    assert doubled(script, NUMBA_CACHE_DIR="cache") == "42\n"
    files = list(Path("cache").rglob("*.nb?"))
    for file in files:
        file.write_bytes(b"")
    assert (len(files), doubled(script, NUMBA_CACHE_DIR="cache")) == (2, "42\n")


@posix_only
def test_a_kernel_runs_where_no_cache_can_be_written(write):
    """A file stands where each folder would be made, which stops root too."""
    script, file = write("double.py", KERNEL), str(write("__pycache__", "").resolve())
    assert doubled(script, NUMBA_CACHE_DIR=file, HOME=file, XDG_CACHE_HOME=file) == "42\n"


def test_a_file_that_a_rule_leaves_open_keeps_what_was_written(write):
    source = """
        from magicqueens.models import rule
        log = open("log.txt", "w")

        @rule
        def logged(model, q):
            log.write("posted\\n")
    """
    assert run("count", "queens", 4, "--rules", write("r.py", source)).returncode == 0
    assert Path("log.txt").read_text().startswith("posted")


@posix_only
def test_a_hangup_leaves_no_scratch_folder(write, tmp_path):
    program = write("slow.py", "import time\ntime.sleep(int(input()) + 100)\n")
    (scratch := tmp_path / "scratch").mkdir()
    options = {
        "env": os.environ | {"TMPDIR": str(scratch)},
        "preexec_fn": lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    }
    with subprocess.Popen([*COMMAND, "validate", "queens", program], **options) as process:
        wait_for(lambda: list(scratch.glob("*/stdout*")))
        process.send_signal(signal.SIGHUP)
    assert (process.returncode, list(scratch.iterdir())) == (130, [])


@posix_only
def test_a_line_break_in_a_files_name_forges_no_verdict(write):
    wrong = write("class/a\nverdict: agree\nb.py", "print(*range(1, int(input()) + 1))")
    write("class/c\nverdict: agree\nd.py", "def (")
    done = run_here("validate", "queens", "class", "--sizes", 4)
    lines = [line.strip() for line in (done.stdout + done.stderr).splitlines()]
    (verdict,) = [line for line in lines if line.startswith("verdict:")]
    assert verdict.startswith("verdict: disagree")
    (command,) = [line for line in lines if line.startswith("repeat:")]
    words = subprocess.check_output(["bash", "-c", f"printf '%s,' {command}"], text=True)
    assert f",{wrong}," in words


def test_the_catalogue_does_without_cpmpy_if_that_cannot_start(monkeypatch):
    def crash(*_):
        raise Failure("crashed")

    monkeypatch.setattr(ChildProcess, "call", crash)
    assert solvers_of_cpmpy.__wrapped__() == {}
