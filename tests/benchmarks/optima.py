"""Proofs of the best peaceable armies on two cores, with the proved symmetries and without."""

from gallery import GALLERY
from measuring import product

HEADERS = ["job", "best army", "seconds", "cpsat-plain", "ratio"]
TIME_LIMIT = 150
BEST = {7: 7, 8: 9}  # OEIS A250000


def rows(*_):
    file = GALLERY / "peaceable_queens.py"
    for n, army in BEST.items():
        words = ["solve", f"{file}:peaceable", n, "--maximize", f"{file}:army", "--workers", 2]
        ours, plain = (
            product(*words, "--time-limit", TIME_LIMIT, *more).json
            for more in ([], ["--solver", "cpsat-plain"])
        )
        assert (ours["objective"], ours["optimal"]) == (army, True)
        over = "" if plain["optimal"] else "over "
        ratio = f"{over}{plain['seconds'] / ours['seconds']:.1f}×"
        yield [f"{n}×{n}", army, ours["seconds"], f"{over}{plain['seconds']:.3g}", ratio]
