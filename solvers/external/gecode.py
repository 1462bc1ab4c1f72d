"""Runs `minizinc` on a flat model, and reads what Gecode prints."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator

from ..child import end_with_parent
from ..constraints.flat import FlatModel
from ..constraints.minizinc import Writer
from .back_end import Assignment, Prepared, each_once

# Debian's MiniZinc passes over Gecode's library, and would turn AllDifferent into inequalities.
# So the model names Gecode's own propagators, and takes the rest from the standard library.
COMMAND = ["minizinc", "--solver", "gecode", "-G", "std", "--statistics", "--non-unique"]
# A model may not define a predicate that the library has, and MiniZinc loads some of those unasked.
PREFIX = "magicqueens_"
PROPAGATORS = f"""
predicate gecode_all_different_int(array[int] of var int: x);
predicate gecode_table_int(array[int] of var int: x, array[int] of int: rows);
predicate gecode_inverse_offsets(
  array[int] of var int: f, int: f_start, array[int] of var int: g, int: g_start);
predicate {PREFIX}all_different(array[int] of var int: x) = gecode_all_different_int(x);
predicate {PREFIX}table(array[int] of var int: x, array[int, int] of int: rows) =
  gecode_table_int(x, array1d(rows));
predicate {PREFIX}inverse(array[int] of var int: f, array[int] of var int: g) =
  gecode_inverse_offsets(f, 1, g, 1);
"""
PROOFS_OF_THE_END = ("==========", "=====UNSATISFIABLE=====")
STATISTICS = {"branches": "nodes", "conflicts": "failures", "propagations": "propagations"}
_STATISTIC = re.compile(r"%%%mzn-stat: (\w+)=([\d.e+-]+)")


def prepare(flat: FlatModel, name: str, wants_all: bool, seed: int) -> Prepared:
    writer = Writer(flat, PREFIX)
    lines = [PROPAGATORS, *writer.variables(), *writer.constraints(), writer.solve_item()]
    model = "\n".join([*lines, "output [show(x)];"])
    command = [*COMMAND, "--random-seed", str(seed)]
    reported: dict[str, float] = {}

    def assignments() -> Iterator[Assignment]:
        if wants_all:
            yield from _solutions([*command, "--all-solutions"], model, reported)
        else:  # to its end, where the statistics are
            yield from list(_solutions(command, model, reported))

    def statistics() -> dict[str, int]:
        return {ours: int(reported.get(theirs, 0)) for ours, theirs in STATISTICS.items()}

    def own_times() -> tuple[float, float]:
        build_seconds = reported.get("flatTime", 0) + reported.get("initTime", 0)
        return build_seconds, reported.get("solveTime", 0)

    return Prepared(each_once(assignments()), statistics, own_times)


def _solutions(command: list[str], model: str, reported: dict[str, float]) -> Iterator[Assignment]:
    """The statistics are put into `reported`."""
    is_settled, said = False, []
    with subprocess.Popen(
        [*command, "--input-from-stdin"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        preexec_fn=None if sys.platform == "win32" else end_with_parent,
    ) as program:
        assert program.stdin and program.stdout
        with program.stdin:
            program.stdin.write(model)
        for line in map(str.strip, program.stdout):
            if re.fullmatch(r"\[[-\d, ]+\]", line):
                yield tuple(json.loads(line))
                is_settled = "--all-solutions" not in command
            elif statistic := _STATISTIC.fullmatch(line):
                reported[statistic[1]] = float(statistic[2])
            elif line in PROOFS_OF_THE_END:
                is_settled = True
            elif not line.startswith(("%", "-")):
                said.append(line)
    if program.returncode or not is_settled:
        raise RuntimeError(f"minizinc does not finish its search: {' '.join(said)}")
