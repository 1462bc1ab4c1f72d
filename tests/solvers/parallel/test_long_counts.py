"""Journals, lost workers and clusters."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest
from magicqueens.compare import read_puzzle
from magicqueens.models import BadInput, holds, magic_square, n_queens, rule
from magicqueens.solvers import count
from magicqueens.solvers.parallel import parts
from own_puzzles import latin
from support import posix_only, run_here, start, wait_for

STORED = Path(__file__).parents[1] / "journals"
LOW = "from magicqueens.models import rule\n@rule\ndef low(model, q):\n    model.add(q[0] < 6)\n"


def records(path):
    return path.read_bytes().count(b"\n") - 1 if path.exists() else 0


def parts_in(path):
    return [json.loads(line)["part"] for line in path.read_text().splitlines()[1:]]


@pytest.mark.parametrize("solver", ["cpsat", "counter", "propagator"])
def test_a_journal_cut_anywhere_resumes_to_the_right_count(tmp_path, solver):
    path = tmp_path / "journal"
    assert count(n_queens(9), solver=solver, journal=path).count == 352
    whole = path.read_bytes()
    for workers, length in enumerate(
        [0, 30, whole.index(b"\n") + 1, len(whole) - 60, len(whole) - 1], 1
    ):
        path.write_bytes(whole[:length])
        assert count(n_queens(9), solver=solver, journal=path, workers=workers).count == 352
        assert sorted(parts_in(path)) == list(range(whole.count(b"\n") - 1))


def test_a_damaged_or_doubled_record_is_not_counted(tmp_path):
    path = tmp_path / "journal"
    count(n_queens(9), journal=path)
    header, first, *rest = path.read_text().splitlines()
    path.write_text("\n".join([header, first.replace('"count": ', '"count": 9'), *rest, *rest, ""]))
    result = count(n_queens(9), journal=path)
    assert result.count == 352
    assert "line 2 is damaged" in result.notes[0]


def test_a_journal_that_an_editor_saved_with_a_byte_order_mark_resumes(tmp_path):
    path = tmp_path / "journal"
    count(n_queens(9), solver="counter", journal=path)
    path.write_text(path.read_text(), encoding="utf-8-sig")
    result = count(n_queens(9), journal=path)
    assert (result.solver, result.count, "came from" in result.notes[0]) == ("counter", 352, True)


def test_a_full_disk_stops_the_count_and_loses_nothing(tmp_path, monkeypatch):
    path, calls = tmp_path / "journal", []

    def fill_up(descriptor):
        calls.append(descriptor)
        if len(calls) == 4:
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - 9)
            raise OSError(errno.ENOSPC, "No space left on device")

    with (
        monkeypatch.context() as patched,
        pytest.raises(BadInput, match="2 finished parts are safe"),
    ):
        patched.setattr(os, "fsync", fill_up)
        count(n_queens(10), journal=path)
    result = count(n_queens(10), journal=path)
    assert (result.count, result.notes[0][:5]) == (724, "2 of ")


@posix_only
def test_a_file_system_without_locks_gets_a_note_and_no_refusal(tmp_path, monkeypatch):
    def refuse(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", refuse)
    result = count(n_queens(8), journal=tmp_path / "journal")
    assert (result.count, "cannot be locked" in result.notes[0]) == (92, True)


def test_a_journal_of_anything_else_is_refused_and_untouched(tmp_path):
    def below(limit):
        return rule(lambda model, q: model.add(q[0] < limit))

    path = tmp_path / "journal"
    count(n_queens(8, below(4)), journal=path)
    before = path.read_bytes()
    for puzzle, options, said in [
        (n_queens(9, below(4)), {}, "another puzzle"),
        (n_queens(8, below(5)), {}, "other rules"),
        (n_queens(8, below(4), given="a1"), {}, "other rules"),
        (n_queens(8, below(4)), {"fundamental": True}, "another count"),
    ]:
        with pytest.raises(BadInput, match=said):
            count(puzzle, journal=path, **options)
    assert path.read_bytes() == before
    for content, said in [
        (b"my thesis", "not a magicqueens"),
        (before.replace(b'n": 1', b'n": 2'), "version 2"),
    ]:
        path.write_bytes(content)
        with pytest.raises(BadInput, match=said):
            count(n_queens(8, below(4)), journal=path)
        assert path.read_bytes() == content


@rule
def odd_corner(model, x):
    model.add_bool_or(holds(model, x[0, 0], value) for value in (1, 3, 5, 7))


@rule(symmetric=True)
def no_corner(model, q):
    for queen in (q[0], q[-1]):
        model.add_linear_constraint(queen, 1, len(q) - 2)


@rule
def channelled(model, q):
    model.add_inverse(list(q), [model.new_int_var(0, len(q) - 1, "") for _ in q])


# The totals are published, or were confirmed by a second solver.
STORED_COUNTS = {
    "queens-rings": (lambda: n_queens(13), "counter", False, 73712),
    "queens-rings-sixteen": (lambda: n_queens(16), "counter", False, 14772512),
    "queens-rings-toroidal": (lambda: n_queens(13, "toroidal", blocked="a1"), "counter", True, 572),
    "queens-cpsat": (lambda: read_puzzle("queens", 10, rule_files=["low.py"]), "cpsat", False, 454),
    "queens-cpsat-classic": (lambda: n_queens(10), "cpsat", False, 724),
    "queens-cpsat-knights": (lambda: n_queens(11, "knights"), "cpsat", True, 6),
    "queens-cpsat-clues": (lambda: n_queens(11, given="b4", blocked="a1 f6 k2"), "cpsat", False, 193),
    "queens-cpsat-symmetric": (lambda: n_queens(10, no_corner), "cpsat", False, 468),
    "queens-cpsat-inverse": (lambda: n_queens(7, channelled), "cpsat", False, 40),
    "magic-cpsat": (lambda: magic_square(4), "cpsat", False, 7040),
    "magic-cpsat-associative": (lambda: magic_square(4, "associative"), "cpsat", True, 48),
    "magic-cpsat-given": (lambda: magic_square(4, given={(0, 0): 1}), "cpsat", False, 416),
    "magic-cpsat-own": (lambda: magic_square(4, odd_corner), "cpsat", False, 1712),
    "magic-linear": (lambda: magic_square(5, "associative"), "counter", False, 8 * 48544),
    "queens-propagator": (lambda: n_queens(10, no_corner), "propagator", False, 468),
    "magic-propagator": (lambda: magic_square(4, odd_corner), "propagator", False, 1712),
    "grid-propagator": (lambda: latin(4), "propagator", False, 576),
    "grid-cpsat": (lambda: latin(4), "cpsat", False, 576),
    "magic-partitions": (lambda: magic_square(5, given={(2, 2): 1}), "counter", False, 8 * 4365792),
}  # fmt: skip


@pytest.mark.parametrize(
    "name", [file.name[: -len("-v1.jsonl")] for file in sorted(STORED.iterdir())]
)
def test_stored_journals_of_version_1_resume(write, name):
    """Each lacks some of its parts. Users hold such files, so these are never rewritten.

    No solver is named, since a journal resumes with the one that began it.
    """
    make, solver, fundamental, expected = STORED_COUNTS[name]
    write("low.py", LOW)
    path = Path(shutil.copy(STORED / f"{name}-v1.jsonl", "journal"))
    stored = records(path)
    result = count(make(), fundamental=fundamental, journal=path)
    assert (result.solver, result.count) == (solver, expected)
    assert result.notes[0].split()[0] == str(stored)
    assert records(path) > stored


@posix_only
def test_a_count_is_locked_and_survives_kill_9_and_ctrl_c(tmp_path):
    path = tmp_path / "journal"
    words = ["count", "queens", 13, "--solver", "cpsat", "--journal", path]
    with start(*words, "--workers", 1) as first:
        wait_for(lambda: records(path) > 5)
        first.suspend()
        second = run_here(*words)
        first.kill()
    assert (second.returncode, "in use" in second.stderr) == (2, True)
    done = records(path)
    with start(*words, "--workers", 1, "--format", "json") as third:
        wait_for(lambda: records(path) > done + 5)
        third.send_signal(signal.SIGINT)
        partial = json.loads(third.communicate()[0])
    assert (third.returncode, partial["complete"], 0 < partial["count"] < 73712) == (
        130,
        False,
        True,
    )
    assert count(n_queens(13), journal=path).count == 73712
    assert len(parts_in(path)) == len(set(parts_in(path)))


def test_a_lost_local_worker_costs_no_part(tmp_path, monkeypatch):
    monkeypatch.setattr(parts, "ENOUGH_TO_ESTIMATE", 0)
    monkeypatch.setattr(parts, "WORTH_A_POOL", 0)
    here, has_ended = os.getpid(), tmp_path / "ended"

    @rule
    def ends_one_worker(model, q):
        if os.getpid() != here:
            with suppress(FileExistsError):
                has_ended.touch(exist_ok=False)
                os._exit(1)

    count(n_queens(4), solver="cpsat")  # the process for CP-SAT's searches stays
    before = set(psutil.Process().children())
    result = count(n_queens(10, ends_one_worker), solver="cpsat", workers=2)
    assert (result.count, result.complete) == (724, True)
    assert "a worker was lost" in result.notes[0]
    assert set(psutil.Process().children()) <= before


@pytest.fixture
def cluster(tmp_path):
    """The address, and the processes of the scheduler and its two workers."""
    from distributed import Client

    def dask(*words):
        command = [sys.executable, "-m", "dask", *words, "--host", "127.0.0.1", "--no-dashboard"]
        command += ["--dashboard-address", "127.0.0.1:0", "--scheduler-file", tmp_path / "address"]
        return subprocess.Popen(command, stderr=subprocess.DEVNULL)

    processes = [dask("scheduler", "--port", "0")]
    processes += [dask("worker", "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        with Client(scheduler_file=str(tmp_path / "address"), timeout=90) as client:
            client.wait_for_workers(2, timeout=90)
            address = client.scheduler.address
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_dask_cluster_gets_users_rules_and_may_lose_a_worker_or_its_scheduler(
    write, cluster, tmp_path, monkeypatch
):
    """It is one test, since a cluster is slow to start and this one does not survive it."""
    address, (scheduler, worker, _) = cluster
    write("own/limits.py", "def half(q):\n    return len(q) // 2\n")
    rules = write("own/low.py", "from limits import half\n" + LOW.replace("6", "half(q)"))
    journal = tmp_path / "journal"
    words = ["count", "queens", 12, "--rules", rules, "--scheduler", address, "--format", "json"]
    with start(*words, "--journal", journal, "--solver", "cpsat") as process:
        wait_for(lambda: records(journal) > 10)
        worker.kill()
        assert process.poll() is None
        result = json.loads(process.communicate(timeout=180)[0])
    assert (result["count"], result["complete"]) == (14200 // 2, True)
    assert len(parts_in(journal)) == len(set(parts_in(journal)))
    assert count(n_queens(14), scheduler=address).count == 365596
    assert count(n_queens(16), fundamental=True, scheduler=address).count == 1846955
    mirrored = rule(name="mirrored")(lambda model, x: model.add(x[0, 1] < x[1, 0]))
    half = count(magic_square(5, mirrored, given={(2, 2): 1}), scheduler=address)
    assert (half.solver, half.count) == ("counter", 4 * 4365792)
    assert count(n_queens(10, no_corner), solver="propagator", scheduler=address).count == 468

    monkeypatch.setattr("magicqueens.solvers.parallel.pools._python", lambda: "3.99")
    with pytest.raises(BadInput, match=r"but this count has Python 3\.99"):
        count(n_queens(8), scheduler=address)

    journal = tmp_path / "second"
    words = ["count", "queens", 14, "--solver", "cpsat", "--scheduler", address]
    with start(*words, "--journal", journal) as process:
        wait_for(lambda: records(journal) > 3)
        scheduler.kill()
        printed, said = process.communicate(timeout=180)
    assert (process.returncode, "at least" in printed, "Traceback" in said) == (3, True, False)
    assert "was lost" in said and "to resume: " in said
