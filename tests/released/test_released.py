"""What has been released keeps working: signatures, flags, exit statuses, JSON and CSV."""

import json
import shlex
import shutil

import pytest
from magicqueens.compare import check, cross_check, show
from magicqueens.compare.report import printing
from magicqueens.models import n_queens
from magicqueens.solvers import count, solve
from released.interface import (
    COMMANDS,
    HERE,
    flags,
    masked,
    masked_csv,
    output,
    signatures,
    snapshot,
)
from support import run_here


def released_part(today, released):
    """Today's value without the keys that have been added since."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: released_part(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(released_part, today, released))
    return today


def test_only_added_keys_are_overlooked():
    released = {"rows": [{"n": 4, "speed": "time"}]}
    assert released_part({"rows": [{"n": 4, "speed": "time", "new": 1}]}, released) == released
    for changed in ([{"n": 4}], [{"n": 4, "speed": None}], released["rows"] * 2):
        assert released_part({"rows": changed}, released) != released


def test_the_snapshots_cover_the_whole_interface():
    assert set(snapshot("signatures")) == set(signatures())
    assert set(snapshot("outputs")) == set(COMMANDS)


@pytest.mark.parametrize(("name", "released"), snapshot("signatures").items())
def test_a_signature_only_gains_optional_keywords(name, released):
    today = signatures()[name]
    names = {parameter["name"] for parameter in released}
    kept = [parameter for parameter in today if parameter["name"] in names]
    for parameter, was in zip(kept, released, strict=True):
        assert was in (parameter, parameter | {"default": None})  # it may have gained a default
    for added in (parameter for parameter in today if parameter["name"] not in names):
        assert added["kind"] == "KEYWORD_ONLY"
        assert added["default"] is not None


def test_every_flag_is_still_there_and_in_the_snapshot():
    assert flags() == snapshot("flags")


def test_the_catalogue_may_only_grow():
    today, released = output("list"), snapshot("outputs")["list"]
    assert [row for row in today["csv"] if row in released["csv"]] == released["csv"]
    for group, entries in released["json"].items():
        for entry in entries:
            assert entry in [released_part(listed, entry) for listed in today["json"][group]]


@pytest.mark.parametrize("command", [command for command in COMMANDS if command != "list"])
def test_a_command_prints_what_it_printed(command, tmp_path, monkeypatch):
    """It is run once, for CSV, and the result that it prints is also printed as JSON."""
    results, content = [], printing._content
    monkeypatch.setattr(
        printing, "_content", lambda result, view: results.append(result) or content(result, view)
    )
    folder = shutil.copytree(HERE / "inputs", tmp_path / "inputs")
    done = run_here(*shlex.split(command), "--format", "csv", cwd=folder)
    released = snapshot("outputs")[command]
    columns = max(map(len, released["csv"]), default=None)  # further ones may follow
    today = {
        "status": [done.returncode] * 2,
        "json": masked(json.loads(printing.printed(results[0], printing.View("json")).main)),
        "csv": [row[:columns] for row in masked_csv(done.stdout)],
    }
    assert released_part(today, released) == released


def test_results_have_the_keys_of_their_json_as_attributes(tmp_path):
    report = cross_check("queens", sizes=[4], task="all", solvers="backtracking", repeats=1)
    results = [solve(n_queens(4)), count(n_queens(4)), check("queens", [1, 3, 0, 2])]
    results += [report, report.rows[0], show(n_queens(4), tmp_path / "page.html")]
    for result in results:
        assert [key for key in result.to_json() if not hasattr(result, key)] == []
