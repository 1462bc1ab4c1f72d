"""CSPLib's completions (.dat) and blocked queens (.param), from a folder that the user names."""

import csv
from statistics import median

from measuring import product

HEADERS = ["instances", "seconds, each"]


def rows(_, folder):
    expected = {}
    for table in folder.rglob("verdicts.tsv"):
        expected |= dict(csv.reader(table.read_text().splitlines(), delimiter="\t"))
    families = {}
    for file in sorted([*folder.rglob("*.dat"), *folder.rglob("*.param")]):
        words = ["magic", "--given"] if file.suffix == ".dat" else ["queens", "--blocked"]
        done = product("solve", *words, file, "--time-limit", 120)
        assert done.json["status"] == expected.get(file.name, "solved"), file
        family = file.stem.rsplit("-" if file.suffix == ".dat" else ".", 1)[0]
        families.setdefault(family, []).append(done.wall)
    for family, times in families.items():
        yield [family, ", ".join(f"{t:.1f}" for t in times)]
    times = [seconds for family in families.values() for seconds in family]
    yield [f"median of {len(times)}", f"{median(times):.1f}"]
