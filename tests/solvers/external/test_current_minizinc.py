"""Our models under the MiniZinc that users download, which is newer than Debian's."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from magicqueens.compare import export
from magicqueens.models import n_queens, rule
from magicqueens.solvers import solve
from magicqueens.solvers.process import kill_all
from support import ROOT, brute_queens, give_up, need, posix_only

pytestmark = posix_only

PAIRS = [(0, 2), (1, 3), (1, 4), (2, 0), (3, 0), (4, 1), (5, 3), (6, 4)]


@rule
def every_global_constraint(model, q):
    files = [model.new_int_var(0, 6, "") for _ in q]
    model.add_inverse(q, files)
    model.add_allowed_assignments(q[:2], PAIRS)
    item, most, area = (model.new_int_var(1, 20, "") for _ in range(3))
    model.add_element(q[2], q, item)
    model.add_max_equality(most, [files[0], files[1]])
    model.add_multiplication_equality(area, [item, most])


EXPECTED = [
    q
    for q in brute_queens(7)
    if (q[0], q[1]) in PAIRS and 1 <= q[q[2]] * max(q.index(0), q.index(1)) <= 20
]


@pytest.fixture(params=["2.9", "2.10"], autouse=True)
def current_minizinc(request, monkeypatch):
    need("node")
    package = ROOT / ".venv" / "node_modules" / f"minizinc-{request.param}"
    if not package.exists():
        give_up(f"needs MiniZinc {request.param}, from the npm command in .ci/run")
    monkeypatch.setenv("MINIZINC_PACKAGE", str(package))
    monkeypatch.setenv("PATH", str(Path(__file__).parent / "current_minizinc"), prepend=os.pathsep)
    kill_all()  # a new one gets this environment
    yield
    kill_all()


def test_gecode_has_the_boards_of_brute_force():
    answer = solve(n_queens(7, every_global_constraint), all=True, solver="gecode")
    assert (answer.complete, sorted(answer.solutions)) == (True, EXPECTED), answer.notes
    assert len(EXPECTED) > 3


def test_an_exported_model_has_the_boards_of_brute_force(tmp_path):
    export(n_queens(7, every_global_constraint), tmp_path / "model.mzn")
    command = ["minizinc", "--solver", "gecode", "--all-solutions", "model.mzn"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    *solutions, ending = done.stdout.split("----------\n")
    assert (ending.strip(), done.stderr) == ("==========", "")
    assert sorted([rank - 1 for rank in json.loads(text)] for text in solutions) == EXPECTED
