"""The product beside other programs. Every ratio is between two measurements of this run."""

import shutil

from magicqueens.models import magic_square, n_queens
from magicqueens.models.published import published
from measuring import HERE, gecode, measure, product

HEADERS = ["job", "program", "seconds", "peak MB", "ratio"]


def counted(kind, n, solver, *more, workers=1):
    """The solver's own seconds, which leave out start-up and compilation, and its peak memory."""
    done = product("count", kind, n, "--solver", solver, "--workers", workers, *more)
    puzzle = (n_queens if kind == "queens" else magic_square)(n)
    assert done.json["count"] == published(puzzle, "--fundamental" in more).number, done.json
    return done.json["seconds"], round(done.megabytes)


def against_the_textbook():
    for job, kind, n, total in [
        ("count 12 queens", "queens", 12, 14200),
        ("count order 4", "magic", 4, 7040),
    ]:
        textbook = counted(kind, n, "cpsat-plain")
        yield [job, "textbook CP-SAT model", *textbook, "1×"]
        others = {"python-constraint": counted(kind, n, "python-constraint")} if n == 12 else {}
        if shutil.which("minizinc"):
            others["Gecode"] = gecode(kind, f"n={n};", total)
        others["cpsat"] = counted(kind, n, "cpsat")
        for name, (seconds, memory) in others.items():
            yield [job, name, seconds, memory, f"{textbook[0] / seconds:.1f}×"]


def single_solutions():
    def solved(kind, n):
        done = product("solve", kind, n, "--solver", "cpsat", "--workers", 1, "--time-limit", 120)
        assert done.json["status"] == ("infeasible" if n == 2 else "solved")
        return done.wall, round(done.megabytes), n

    seconds, memory, _ = solved("queens", 1000)
    yield ["one board, 1000 queens", "cpsat", seconds, memory, ""]
    seconds, memory, n = max(solved("magic", n) for n in [*range(1, 17), 17, 19, 21])
    yield [f"one square, slowest of orders 1 to 17, 19 and 21 ({n})", "cpsat", seconds, memory, ""]


def one_and_two(rounds, *words):
    """The best time on one worker and on two, taken in turns, since shared machines are noisy."""
    laps = [[counted(*words, workers=workers) for workers in (1, 2)] for _ in range(rounds)]
    return [min(column) for column in zip(*laps)]


def against_c(scratch):
    program, c = scratch / "bitboard", {}
    measure("cc", "-O3", "-march=native", HERE / "bitboard.c", "-o", program)

    def two_workers(job, solver, one, two):
        ratio = one[0] / two[0]
        return [job, f"{solver}, two workers", *two, f"{ratio:.2f}× one"]

    for n, rounds in [(16, 3), (17, 1), (18, 1)]:
        job, runs = f"count {n} queens", [measure(program, n) for _ in range(rounds)]
        assert int(runs[0].output) == published(n_queens(n), False).number
        c[n] = min(run.wall for run in runs)
        yield [job, "C bitboard", c[n], None, "1×"]
        one, two = one_and_two(3, "queens", n, "counter")
        yield [job, "counter", *one, f"{c[n] / one[0]:.1f}×"]
    at_18 = one[0]
    job, (one, two) = "count 19 queens", one_and_two(1, "queens", 19, "counter")
    yield [job, "counter", *one, f"{one[0] / at_18:.1f}× the time at 18"]
    yield two_workers(job, "counter", one, two)

    job, (one, two) = (
        "count order 5, fundamental",
        one_and_two(2, "magic", 5, "counter", "--fundamental"),
    )
    times = one[0] / c[16]
    yield [job, "counter", *one, f"{times:.1f}× the time of C at 16"]
    yield two_workers(job, "counter", one, two)
    one, two = one_and_two(1, "queens", 15, "cpsat")
    yield ["count 15 queens", "cpsat", *one, ""]
    yield two_workers("count 15 queens", "cpsat", one, two)


def start_up(scratch):
    cache = {"NUMBA_CACHE_DIR": str(scratch / "numba")}
    for name, words in [
        ("cpsat", ["queens", 4, "--solver", "cpsat"]),
        ("counter, by rings", ["queens", 4, "--solver", "counter"]),
        ("counter, by colours", ["queens", 16]),
        ("propagator", ["queens", 4, "--solver", "propagator"]),
        ("counter, order 5", ["magic", 5, "--solver", "counter", "--time-limit", 0.001]),
    ]:
        first, second = (product("count", *words, environment=cache) for _ in range(2))
        if name != "cpsat":
            yield ["compile, once", name, first.wall - second.wall, round(first.megabytes), ""]
        yield ["cold start", name, second.wall, round(second.megabytes), ""]


def rows(scratch, _):
    yield from against_the_textbook()
    yield from single_solutions()
    if shutil.which("cc"):
        yield from against_c(scratch)
    yield from start_up(scratch)
