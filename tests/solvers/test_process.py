"""The one child process: what crosses the pipe, what stops a call, and what is left afterwards."""

import os
import subprocess
import sys
import time

import psutil
import pytest
from magicqueens.models import BadInput
from magicqueens.solvers import watched
from magicqueens.solvers.clock import Clock, OutOfTime
from magicqueens.solvers.errors import Crash, PastLimit
from magicqueens.solvers.process import ChildProcess, borrowed
from magicqueens.solvers.progress import Progress, listening
from magicqueens.solvers.watched import MB, Limits, WatchedProcess
from support import gone, posix_only, wait_for

SLEEPER = [sys.executable, "-S", "-c", "import time; time.sleep(600)"]
linux_only = pytest.mark.skipif(not psutil.LINUX, reason="needs Linux's prctl")


@pytest.fixture(params=[ChildProcess, WatchedProcess])
def process(request):
    with request.param() as process:
        yield process


def call(process, function, *arguments):
    return process.call(Clock(90), function, *arguments)


def test_values_and_streams_come_from_one_process_whatever_it_prints(process):
    values = [None, (), (1, 2), b"x" * MB]  # the first three look like parts of the protocol
    assert process.pid is None
    assert call(process, os.getpid) == process.pid != os.getpid()
    pid = process.pid
    assert call(process, lambda value: print("noise") or value + 1, 41) == 42
    assert call(process, lambda: sys.stdin.read()) == ""
    assert list(process.stream(Clock(90), iter, values)) == values
    assert process.pid == pid


def test_progress_reaches_the_callers_listener():
    def reports():
        from magicqueens.solvers.progress import listener  # the child's own

        listener.get()(progress)

    heard, progress = [], Progress(1, 2, doing="half")
    with ChildProcess() as process, listening(heard.append):
        call(process, reports)
    assert heard == [progress]


def test_bad_input_stays_itself_and_any_other_error_is_a_crash(process):
    def refuses():
        raise BadInput("not this")

    with pytest.raises(BadInput, match="not this"):
        call(process, refuses)
    with pytest.raises(Crash, match="crashed: ValueError: invalid literal"):
        call(process, int, "x")
    with pytest.raises(Crash, match="exited with status 7 without an answer"):
        call(process, os._exit, 7)
    assert call(process, int, "1") == 1


def test_a_call_that_is_out_of_time_or_abandoned_ends_its_process(process):
    def first_and_no_more():
        yield os.getpid()
        time.sleep(600)

    clock = Clock(90)
    stream = process.stream(clock, first_and_no_more)
    first = psutil.Process(next(stream))
    clock.stop()
    with pytest.raises(OutOfTime):
        next(stream)
    stream = process.stream(Clock(90), first_and_no_more)
    second = psutil.Process(next(stream))
    stream.close()
    assert (gone([first, second]), process.pid) == (True, None)


def test_a_borrowed_process_is_kept_for_its_purpose_and_lent_to_one_at_a_time():
    with borrowed("this test") as first, borrowed("this test") as second:
        assert first is not second
    with borrowed("this test") as again, borrowed("another test") as other:
        assert (again in (first, second), other in (first, second)) == (True, False)


def test_each_call_has_its_own_output_even_if_it_dies_and_the_folder_goes_at_the_end():
    def last_words():
        print("é")
        print("second", file=sys.stderr)
        os._exit(1)

    with WatchedProcess() as process:
        call(process, print, "first")
        assert process.output(most=3) == (b"fir", b"")
        with pytest.raises(Crash):
            call(process, last_words)
        assert [text.decode().strip() for text in process.output()] == ["é", "second"]
    assert not process.scratch.exists()


def floods():
    while True:
        print("x" * 9999)


def hoards():
    hoard = b"1" * 100 * MB
    time.sleep(600)
    return hoard


def breeds():
    subprocess.run(SLEEPER)


@pytest.mark.parametrize(
    ("function", "limits", "said"),
    [
        (floods, Limits(output=MB), "output limit of 1 MB"),
        (hoards, Limits(memory=80 * MB), "memory limit of 80 MB"),
        (breeds, Limits(), "processes"),
    ],
)
def test_a_call_past_a_limit_is_stopped(monkeypatch, function, limits, said):
    if function is breeds:  # a spare process is allowed for each core, and here only one in all
        monkeypatch.setattr(watched, "PROCESS_LIMIT", 1 - os.cpu_count())
    with WatchedProcess() as process:
        process.limits = limits
        with pytest.raises(PastLimit, match=said):
            call(process, function)
        assert process.pid is None


@posix_only
def test_what_a_process_has_started_ends_when_it_dies(process):
    orphan = psutil.Process(call(process, lambda: subprocess.Popen(SLEEPER).pid))
    with pytest.raises(Crash, match="was ended by SIGKILL"):
        call(process, os.kill, process.pid, 9)
    wait_for(lambda: gone([orphan]))


@linux_only
def test_a_daemon_of_a_users_code_ends_with_the_watched_process():
    def start_a_daemon():
        code = f"import subprocess as s; print(s.Popen({SLEEPER}, stdout=s.DEVNULL, start_new_session=True).pid)"
        return int(subprocess.check_output([sys.executable, "-S", "-c", code]))

    with WatchedProcess() as process:
        daemon = psutil.Process(call(process, start_a_daemon))
    wait_for(lambda: gone([daemon]))


@linux_only
@pytest.mark.parametrize(
    ("kind", "work", "processes"),
    [
        (ChildProcess, "sum(range(10**15))", 1),  # native code, which lets no other thread run
        (WatchedProcess, "sleeper.wait()", 2),
    ],
)
def test_nothing_outlives_a_parent_that_is_killed(tmp_path, kind, work, processes):
    code = f"""if True:
        import subprocess
        from magicqueens.solvers.clock import Clock
        from {kind.__module__} import {kind.__name__}

        def work():
            if {processes} > 1:
                sleeper = subprocess.Popen({SLEEPER}, start_new_session=True)
            yield "at work"
            {work}

        for item in {kind.__name__}().stream(Clock(None), work):
            print(item, flush=True)
    """
    options = {"stdout": subprocess.PIPE, "env": os.environ | {"TMPDIR": str(tmp_path)}}
    with psutil.Popen([sys.executable, "-P", "-c", code], **options) as parent:
        parent.stdout.readline()
        descendants = parent.children(recursive=True)
        parent.kill()
    assert len(descendants) == processes
    wait_for(lambda: gone(descendants))
