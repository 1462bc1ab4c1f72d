"""CSPLib's completions, blocked queens and excluded diagonals, from a folder that the user names."""

import csv

from measuring import product

HEADERS = ["instances", "seconds of solving, each", "whole command, each"]


def instances(folder):
    """Each is a file, its further options, and its published result if that is listed."""
    listed = {}
    for table in folder.rglob("verdicts.tsv"):
        for name, *first, verdict in csv.reader(table.read_text().splitlines(), delimiter="\t"):
            listed.setdefault(name, []).append((["--first", *first] if first else [], verdict))
    for file in sorted([*folder.rglob("*.dat"), *folder.rglob("*.param")]):
        for options, verdict in listed.get(file.name, [([], None)]):
            yield file, options, verdict


def family_of(file):
    if file.name.startswith("blockedqueens"):
        return file.stem.rsplit(".", 1)[0]
    return "-".join(file.stem.split("-")[:2])


def rows(_, options):
    folder = options.instances
    families = {}
    for file, options, verdict in instances(folder):
        puzzle = "magic" if file.suffix == ".dat" else "queens"
        clues = "--blocked" if file.name.startswith(("blocked", "diag")) else "--given"
        done = product("solve", puzzle, clues, file, *options, "--time-limit", 120)
        assert done.json["status"] in ([verdict] if verdict else ["solved", "infeasible"]), file
        families.setdefault(family_of(file), []).append(done)
    for family, runs in families.items():
        solving = ", ".join(f"{run.json['seconds']:.2g}" for run in runs)
        yield [family, solving, ", ".join(f"{run.wall:.1f}" for run in runs)]
