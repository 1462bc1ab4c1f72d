"""Order 5 under a user's rule on one core, with no solver named, beside the plain count."""

from measuring import HERE, product

HEADERS = ["rule", "solutions", "solver", "seconds", "peak MB", "ratio"]
EVERY_SQUARE = 2_202_441_792  # OEIS A006052
LOOSE = {
    "corners": "top corners add up to at most 16",
    "heavy_corners": "its negation",
    "mirrored": "a cell is less than its mirror image",
    "products": "one product of two cells is less than another",
    "either": "one of three conditions on pairs of cells holds",
    "primes": "the second row has at least two primes",
    "neighbours": "no two neighbours are consecutive, in 40 constraints",
    "scattered": "100 random constraints on three cells each",
}
TIGHT = {"opposites": "opposite cells add up to 26"}


def counted(rule, *more):
    rules = ["--rules", f"{HERE}/added_rules.py:{rule}"] if rule else []
    return product("count", "magic", 5, *rules, "--workers", 1, *more)


def row(name, run, ratio):
    count, solver, seconds = (run.json[key] for key in ("count", "solver", "seconds"))
    return [name, f"{count:,}", solver, seconds, round(run.megabytes), ratio]


def rows(*_):
    for solver in ("counter", "propagator"):  # so that no run's memory is that of compiling
        counted("corners", "--solver", solver, "--time-limit", 1)
    plain, counts = counted(None), {}
    assert plain.json["count"] == EVERY_SQUARE
    yield row("none", plain, "1×")
    for rule, name in LOOSE.items():
        run = counted(rule)
        counts[rule] = run.json["count"]
        yield row(name, run, f"{run.json['seconds'] / plain.json['seconds']:.2f}×")
    assert counts["corners"] + counts["heavy_corners"] == 2 * counts["mirrored"] == EVERY_SQUARE
    for rule, name in TIGHT.items():
        laps = [(counted(rule), counted(rule, "--solver", "propagator")) for _ in range(5)]
        chosen, named = (min(runs, key=lambda run: run.wall) for runs in zip(*laps))
        yield row(name, chosen, f"{chosen.wall / named.wall:.2f}× the propagator alone")
