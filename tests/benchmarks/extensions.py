"""Counts under a user's rule, with no solver named, beside Gecode. Both have one core."""

import shutil
import sys
from statistics import geometric_mean

from measuring import HERE, gecode, measure, product

HEADERS = [
    "job",
    "solutions",
    "solver",
    "seconds",
    "whole command",
    "× import",
    "peak MB",
    "Gecode",
    "ratio",
]
ROUNDS = 7  # they take turns, and the best of each counts
JOBS = [
    ("Costas arrays of size 10", "queens 10 --without diagonals", "costas", "extensions"),
    ("11 semi-queens", "queens 11 --without diagonals", "semi", "extensions"),
    ("13 queens, neighbours three ranks apart", "queens 13", "apart", "extensions"),
    ("order 4, top corners at most 16", "magic 4", "corners", "corners"),
]


def rows(*_):
    if not shutil.which("minizinc"):
        return
    ratios = []
    for job, puzzle, rule, model in JOBS:
        words = [*puzzle.split(), "--rules", f"{HERE}/added_rules.py:{rule}", "--workers", 1]
        data = f"n={words[1]};" if model == "corners" else f"n={words[1]};added={rule};"
        ours, theirs, imports = [], [], []
        for _ in range(ROUNDS):
            ours.append(product("count", *words))
            imports.append(measure(sys.executable, "-c", "import ortools.sat.python.cp_model").wall)
            theirs.append(gecode(model, data, expected=ours[-1].json["count"])[0])
        best = min(ours, key=lambda run: run.json["seconds"])
        count, solver, seconds = (best.json[key] for key in ("count", "solver", "seconds"))
        wall, memory = min(run.wall for run in ours), round(max(run.megabytes for run in ours))
        ratios.append(min(theirs) / seconds)
        whole = [wall, f"{wall / min(imports):.1f}×", memory]
        yield [job, f"{count:,}", solver, seconds, *whole, min(theirs), f"{ratios[-1]:.1f}×"]
    yield ["geometric mean", *[None] * 7, f"{geometric_mean(ratios):.1f}×"]
