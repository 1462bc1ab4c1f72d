"""Describes the public interface as data. As a script, it adds what is new to the snapshots.

What a snapshot already holds has been released, so the script never rewrites it.
"""

import csv
import inspect
import json
import re
import shlex
import shutil
import sys
import tempfile
from importlib import import_module
from pathlib import Path

sys.path.append(str(Path(__file__).parent.parent))  # for when it is run as a script
from support import run_here

HERE = Path(__file__).parent
TIMES = {"seconds", "build_seconds", "solve_seconds", "spread_seconds", "speed"}
EFFORT = {"branches", "conflicts", "propagations"}  # which may change with the solver's release
METHODS = {
    "models.Rule": ["check"],
    "solvers.Answer": ["to_json"],
    "solvers.Count": ["to_json"],
    "compare.Report": ["table", "save", "to_json", "plot", "to_dataframe"],
}
NOT_CALLED_BY_USERS = {"models.Puzzle", "models.Rule", "compare.Report"}

# Each has one right answer, so that no snapshot depends on which board a search finds first.
COMMANDS = [
    "list",
    "solve queens 8 --solver backtracking",
    "solve queens 6 --all --solver cpsat --workers 1 --seed 3",
    "solve queens 6 --fundamental --solver backtracking",
    "solve queens 8 --given clash.txt",
    "solve queens 8 --given two.txt --unique --solver backtracking",
    "solve queens 40 --with toroidal --time-limit 0.1",
    "solve queens --weights weights.txt",
    "solve magic 5 --solver siamese",
    "solve magic --nearest near.txt",
    "count queens 8 --fundamental",
    "count queens 6 --blocked blocked.txt --rules low.py",
    "count queens --regions regions.txt --without diagonals",
    "count queens 9 --solver cpsat --journal journal.jsonl",
    "count magic 3 --values 1..12 --sum 18",
    "check magic squares.txt",
    "check queens two.txt",
    "show queens 5 -o page.html",
    "compare queens --sizes 3,5 --solvers cpsat,backtracking,formula --repeats 2",
    "compare queens --sizes 6 --task count --solvers cpsat,counter --repeats 1 --seed 7",
    "compare queens --sizes 6 --task all --solvers cpsat,python-constraint --rules low.py --repeats 1",
    "compare queens --sizes 6 --task all --solvers cpsat,backtracking --rules halves.py --repeats 1",
    "compare magic --sizes 3,4 --task one --solvers siamese --reference backtracking --repeats 1",
    "validate queens mine.py:boards --task all --sizes 1..5",
    "validate queens mine.py:loses_one --task all --sizes 4 --time-limit 30 --workers 2",
    "validate queens mine.py:repeats_one --task fundamental --sizes 4",
    "validate queens mine.py:counts_half --task count --sizes 5 --report report.html",
    "validate queens mine.py:model --task model --sizes 5",
    "validate queens mine.py:even_only mine.py:on_a_diagonal mine.py:crashes --sizes 4,5",
    "validate magic fixed.py --define N --sizes 3,5",
    "compare queens --sizes 5 --task all --models mirror --up-to-symmetry --seeds 4 --param symmetry_level=0 --repeats 1",
    "export queens 5 --model dual -o model.mzn",
    "count own.py:necklaces 3..5 --set beads=2 --fundamental --expect 1,2,2 --solver cpsat",
    "solve own.py:necklaces 3 --set beads=1 --maximize own.py:first",
]


def parameters(function):
    listed = inspect.signature(function).parameters.values()
    return [
        {
            "name": parameter.name,
            "kind": parameter.kind.name,
            "default": None if parameter.default is parameter.empty else repr(parameter.default),
        }
        for parameter in listed
    ]


def signatures():
    found = {}
    for package in ("models", "solvers", "compare"):
        module = import_module(f"magicqueens.{package}")
        for name in module.__all__:
            thing, path = getattr(module, name), f"{package}.{name}"
            is_error = inspect.isclass(thing) and issubclass(thing, Exception)
            found[path] = [] if is_error or path in NOT_CALLED_BY_USERS else parameters(thing)
            for method in METHODS.get(path, []):
                found[f"{path}.{method}"] = parameters(getattr(thing, method))
    return found


def flags():
    """Whether each flag that the help lists takes a value, by "command flag"."""

    def help_of(*command):
        return run_here(*command, "--help").stdout

    commands = re.findall(r"^  (\w+)  +\w", help_of().partition("Commands:")[2], re.MULTILINE)
    found = {}
    for command in [[], *([name] for name in commands)]:
        options = re.findall(r"^  ((?:-[\w-]+(?:, )?)+)( \S)?", help_of(*command), re.MULTILINE)
        for spellings, value in options:
            for flag in spellings.split(", "):
                found[" ".join([*command, flag])] = "takes a value" if value else "switch"
    return found


def masked(thing, key=None):
    """With "time" in place of every measured number."""
    if isinstance(thing, dict):
        return {name: masked(value, name) for name, value in thing.items() if name not in EFFORT}
    if isinstance(thing, list):
        return [masked(item, key) for item in thing]
    return "time" if key in TIMES and isinstance(thing, float) else thing


def masked_csv(text):
    rows = list(csv.reader(text.splitlines()))
    for row in rows[1:]:
        for column, (header, cell) in enumerate(zip(rows[0], row)):
            if header in TIMES and re.fullmatch(r"[\d.e+-]+", cell):
                row[column] = "time"
    return rows


def output(command):
    """The exit status, the JSON and the CSV of a command."""

    def run(format):
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(HERE / "inputs", Path(scratch) / "inputs")
            return run_here(*shlex.split(command), "--format", format, cwd=folder)

    as_json, as_csv = run("json"), run("csv")
    return {
        "status": [as_json.returncode, as_csv.returncode],
        "json": masked(json.loads(as_json.stdout)),
        "csv": masked_csv(as_csv.stdout),
    }


def snapshot(name):
    path = HERE / f"{name}.json"
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


def extend(name, today):
    entries = today | snapshot(name)
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items()]
    (HERE / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    extend("signatures", signatures())
    extend("flags", flags())
    extend("outputs", {c: output(c) for c in COMMANDS if c not in snapshot("outputs")})
