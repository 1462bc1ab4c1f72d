"""Whole commands, start-up included."""

import shlex
import sys

from measuring import product

HEADERS = ["job", "seconds", "peak MB"]

SUBMISSION = """
def boards(n, ranks=(), up=0, down=0, taken=0):
    if len(ranks) == n:
        yield ranks
    choices = ~(up | down | taken) & (1 << n) - 1
    while choices:
        bit = choices & -choices
        choices ^= bit
        longer = (*ranks, bit.bit_length())
        yield from boards(n, longer, (up | bit) << 1, (down | bit) >> 1, taken | bit)
"""
CAT = "import shutil, sys; shutil.copyfileobj(open(sys.argv[1], 'rb'), sys.stdout.buffer)"


def row(job, *words):
    done = product(*words)
    if words[0] != "--help":
        assert done.json.get("verdict", done.json.get("status")) in ("agree", "solved"), job
    return [job, done.wall, round(done.megabytes)]


def rows(scratch, _):
    yield row("`--help`", "--help")
    yield row("`compare`", "compare")
    yield row("build and check order 1001", "solve", "magic", 1001)
    yield row("build and check a million queens", "solve", "queens", 10**6)
    page = scratch / "page.html"
    shown = row("", "show", "queens", 8, "-o", page)
    yield [f"the 8-queens page ({page.stat().st_size // 1000} kB)", *shown[1:]]

    (scratch / "class").mkdir()
    for student in range(30):
        (scratch / "class" / f"s{student}.py").write_text(SUBMISSION)
    yield row("validate a function, with no options", "validate", "queens", scratch / "class/s0.py")
    yield row("validate 30 of them", "validate", "queens", scratch / "class")

    product("count", "queens", 13)  # so that the counter is compiled
    names = {}
    exec(SUBMISSION, names)
    for n in (13, 14):
        rank = [" ".join("." * r + "Q" + "." * (n - 1 - r)) + "\n" for r in range(n)]
        with (scratch / f"ranks{n}").open("w") as ranks, (scratch / f"drawn{n}").open("w") as drawn:
            for total, board in enumerate(names["boards"](n), 1):
                print(*board, file=ranks)
                print(
                    f"Solution {total}:", "".join(rank[r - 1] for r in board), sep="\n", file=drawn
                )
        for style in ("ranks", "drawn"):
            command = shlex.join([sys.executable, "-c", CAT, f"{scratch}/{style}{{n}}"])
            job = f"read and compare {total:,} boards, {style}"
            yield row(job, "validate", "queens", command, "--sizes", n)
