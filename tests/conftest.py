import os
import signal
import sys
from contextlib import ExitStack, contextmanager
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings
from magicqueens.compare.experiment import formulations, loop
from magicqueens.compare.programs import confinement as programs
from magicqueens.solvers.clock import Clock
from magicqueens.solvers.process import kill_all
from magicqueens.solvers.watched import WatchedProcess

# The tests start the command some hundred times, and it should not be compiled anew for each.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell's background job ignores Ctrl-C, and the commands that we interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    max_examples=int(os.environ.get("MAGICQUEENS_EXAMPLES", "100")),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def warm_solver_process():
    """Comparisons take turns with one process for the built-in solvers, to spare its imports.

    Each finds it as it would find a new one: in the caller's folder, with the caller's environment
    and import path, and with no process of its own. Users' code still gets new processes.
    """
    idle = []  # threads that compare at once need one each

    @contextmanager
    def lend():
        surroundings = os.environ | {"PYTEST_CURRENT_TEST": ""}, sys.path[:]
        try:
            process, its_surroundings = idle.pop()
        except IndexError:
            process, its_surroundings = ending.enter_context(WatchedProcess()), None
        if process.pid and its_surroundings == surroundings:
            process.call(Clock(None), os.chdir, os.getcwd())
        else:
            process.kill()
        try:
            yield process
        finally:  # a call that goes wrong has killed it already
            if process.pid:
                process.call(Clock(None), kill_all)
            idle.append((process, surroundings))

    with ExitStack() as ending, pytest.MonkeyPatch.context() as patch:
        patch.setattr(loop, "WatchedProcess", lend)
        yield


@pytest.fixture(autouse=True)
def patient_proofs(monkeypatch):
    """No test is to depend on how busy the machine is."""
    for module in (formulations, loop):
        monkeypatch.setattr(module, "PROOF_SECONDS", 9.0)


@pytest.fixture
def fresh_solver_process(monkeypatch):
    """For a test of how that process starts or ends."""
    monkeypatch.setattr(loop, "WatchedProcess", WatchedProcess)


@pytest.fixture(scope="session")
def kept_process():
    class KeptProcess(WatchedProcess):
        def __exit__(self, *_):
            """It lasts until the end of the session."""

    process = KeptProcess()
    yield process
    WatchedProcess.__exit__(process)


@pytest.fixture
def warm_function_process(monkeypatch, kept_process):
    """Users' functions take turns with one process too. Each arrives with globals of its own.

    It is only for functions that are given as objects, and that need no file and no thread of the
    test. A source file would leave its modules and its folder behind for the next target.
    """
    monkeypatch.setattr(programs, "WatchedProcess", lambda: kept_process)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into a fresh working folder."""
    monkeypatch.chdir(tmp_path)

    def write_file(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(content).encode() if isinstance(content, str) else content)
        return path.relative_to(tmp_path)

    return write_file
