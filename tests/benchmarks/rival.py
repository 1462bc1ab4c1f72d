"""The queens counter beside another program, which --rival names. Both have one core."""

import shlex

from magicqueens.models import n_queens
from magicqueens.models.published import published
from magicqueens.solvers.compiled.counters.lanes import usable_paths
from measuring import measure, product

HEADERS = ["queens", "rival", "counter on AVX2", "ratio", "counter on AVX-512", "ratio", "peak MB"]
ROUNDS = {16: 3, 17: 3, 18: 3, 19: 1, 20: 1}  # they take turns, and the best of each counts
ONLY_AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+popcnt,+lzcnt"}
PATHS = {"avx2": ONLY_AVX2, "avx512": {}}


def rows(_, options):
    for n, rounds in ROUNDS.items():
        total, theirs = published(n_queens(n), False).number, []
        ours = {path: [] for path in PATHS if path in usable_paths()}
        for _ in range(rounds):
            theirs.append(measure(*shlex.split(options.rival.format(n=n))))
            assert str(total) in theirs[-1].output
            for path, runs in ours.items():
                runs.append(product("count", "queens", n, "--workers", 1, environment=PATHS[path]))
                assert runs[-1].json["count"] == total
        row = [n, min(run.wall for run in theirs)]
        for path in PATHS:
            seconds = min((run.json["seconds"] for run in ours.get(path, [])), default=None)
            row += [seconds, seconds and f"{row[1] / seconds:.1f}×"]
        yield [*row, round(max(runs[-1].megabytes for runs in ours.values()))]
