"""The benchmarks. Each prints a Markdown table; a wrong answer stops the run."""

import argparse
import sys
import tempfile
from pathlib import Path

import diagonals
import everyday
import extensions
import formulations
import gallery
import instances
import optima
import order_five
import rival
import speed
from magicqueens.compare.report.machine import machine
from tabulate import tabulate

GROUPS = {
    "speed": speed,
    "rival": rival,
    "order-five": order_five,
    "extensions": extensions,
    "optima": optima,
    "gallery": gallery,
    "everyday": everyday,
    "formulations": formulations,
    "instances": instances,
    "diagonals": diagonals,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=GROUPS, action="append")
    parser.add_argument("--instances", type=Path, metavar="FOLDER", help="of CSPLib files")
    parser.add_argument("--rival", metavar="COMMAND", help="that counts {n} queens on one core")
    options = parser.parse_args()
    print(", ".join(f"{name} {value}" for name, value in machine([]).items()))
    for name in options.only or GROUPS:
        if name in ("instances", "rival") and not getattr(options, name):
            print(f"\nThe table {name} needs --{name}.")
            continue
        table = []
        with tempfile.TemporaryDirectory() as scratch:
            for row in GROUPS[name].rows(Path(scratch), options):
                print(*row, sep=" | ", file=sys.stderr)
                table.append(row)
        print(f"\n{tabulate(table, GROUPS[name].HEADERS, 'github', floatfmt='.3g')}", flush=True)
