"""Programs that print right or wrong answers, in styles that are put together from parts."""

from dataclasses import dataclass
from functools import cache

from hypothesis import strategies as st
from support import LO_SHU, brute_queens


def ranks(opening, separator, closing):
    return lambda q, base: opening + separator.join(str(r + base) for r in q) + closing


def drawn(queen, empty, separator, left="", right=""):
    def row(rank, n):
        return left + separator.join(queen if file == rank else empty for file in range(n)) + right

    return lambda q, base: "\n".join(row(rank, len(q)) for rank in q)


def pairs(form, separator):
    return lambda q, base: separator.join(form.format(f + base, r + base) for f, r in enumerate(q))


def rows(form, separator, left="", right=""):
    return lambda square, base: "\n".join(
        left + separator.join(map(form.format, row)) + right for row in square
    )


NOTATIONS = {
    "queens": {
        "spaces": ranks("", " ", ""), "tabs": ranks("", "\t", "\t"), "list": ranks("[", ", ", "]"),
        "tuple": ranks("(", ",", ")"), "braces": ranks("{ ", ", ", " }"), "commas": ranks("", ",", ""),
        "dots": drawn("Q", ".", " "), "tight": drawn("Q", ".", ""), "bits": drawn("1", "0", " "),
        "bit lists": drawn("1", "0", ", ", "[", "]"), "bars": drawn("Q", " ", " | ", "| ", " |"),
        "stars": drawn("*", "-", "\t"), "crosses": drawn("Q", "x", " "), "pieces": drawn("♛", "·", " "),
        "pairs": pairs("({}, {})", " "), "pair lines": pairs("row {} col {}", "\n"),
        "named": pairs("q[{}] = {}", "\n"), "dict": lambda q, base: str({f + base: r + base for f, r in enumerate(q)}),
        "chess": lambda q, base: " ".join(f"{chr(97 + f)}{r + 1}" for f, r in enumerate(q)),
    },
    "magic": {
        "spaces": rows("{}", " "), "padded": rows("{:4}", ""), "tabs": rows("{}", "\t", right="\t"),
        "lists": rows("{}", ", ", "[", "]"), "bars": rows("{:2}", " | ", "| ", " |"),
        "zeros": rows("{:02}", " "), "nested": lambda square, base: str(square),
        "floats": rows("{:.1f}", " ", "[", "]"),
    },
}  # fmt: skip
HEADERS = [
    "", "Enter n: ", "Enter the size of the board:\n", "n = {n}\n", "Board size {n}x{n}\n\n",
    "=== Lab 3 ===\n", "Solving for N={n}...\n", "Größe? ", "{n}\n", "Give a number (1-20): ",
]  # fmt: skip
LABELS = [
    "", "Solution {i}:\n", "Solution {i}: ", "#{i}\n", "Lösung Nr. {i}\n", "-- {i} --\n",
    "Solution #{i}\n\n", "Board:\n", "Found one!\n",
]  # fmt: skip
GAPS = ["\n", "\n\n", "\n-----------------\n", "\n\n==========\n\n"]
NONES = [
    "", "No solution\n", "Solution does not exist\n", "-1\n", "None\n", "Not possible\n", "[]\n",
    "There are no solutions for n = {n}.\n",
]  # fmt: skip
TOTALS = [
    "{total}\n", "Total: {total}\n", "{total} solutions\n", "Number of solutions: {total}\n",
    "Found {total} solutions for n = {n}.\n", "Es gibt {total} Lösungen\n", "count={total}\n",
    "solutions: {total}, nodes: {effort}\n",
]  # fmt: skip
FOOTERS = ["", "Time: 0.{effort} s\n", "Done.\n", "took {effort} ms\n", "Press any key to continue . . ."]  # fmt: skip
TRACES = ["", "trying row 0\ntrying row 1\n", "Initial board:\n{start}\n\n", "step 1: {flat}\n"]
FAULTS = {
    "one": ["invalid", "denied"],
    "all": ["invalid", "denied", "lost", "repeated", "miscounted"],
    "count": ["miscounted"],
}
SIZES = {"queens": range(1, 7), "magic": range(1, 4)}
FAULTY_SIZE = {"queens": 5, "magic": 3}


@cache
def solutions(puzzle, n):
    if puzzle == "queens":
        return brute_queens(n)
    square, images = LO_SHU, []
    for _ in range(4):
        square = [list(row) for row in zip(*square[::-1])]
        images += [square, square[::-1]]
    return {1: [[[1]]], 2: [], 3: images}[n]


@dataclass(frozen=True)
class Style:
    puzzle: str
    task: str
    notation: str
    base: int
    header: str
    label: str
    gap: str
    none: str
    total: str
    footer: str
    trace: str
    fault: str | None
    place: int  # of the board that the fault is in

    def printed(self, n):
        boards = solutions(self.puzzle, n)[: 1 if self.task == "one" else None]
        is_faulty = n == FAULTY_SIZE[self.puzzle]
        boards = self._spoiled(boards) if is_faulty else boards
        total = len(boards) + (1 if is_faulty and self.fault == "miscounted" else 0)
        start = [0] * n if self.puzzle == "queens" else [[1] * n] * n
        fields = {"n": n, "total": total, "effort": 100 + 37 * n * n, "flat": start}
        fields["start"] = self._written(start)
        parts = [self.header]
        if self.task != "count":
            parts.append(self.trace)
            parts += [self._shown(i, board) for i, board in enumerate(boards, 1)] or [self.none]
        if self.task != "one":
            parts.append(self.total)
        return "".join([*parts, self.footer]).format(**fields)

    def _shown(self, number, board):
        text = self._written(board).replace("{", "{{").replace("}", "}}")
        return self.label.format(i=number) + text + self.gap

    def _written(self, board):
        return NOTATIONS[self.puzzle][self.notation](board, self.base)

    def _spoiled(self, boards):
        at = self.place % len(boards)
        before, board, after = boards[:at], boards[at], boards[at + 1 :]
        spoiled = {
            "invalid": [*before, [board[1], board[0], *board[2:]], *after],
            "denied": [],
            "lost": before + after,
            "repeated": [*boards, board],
        }
        return spoiled.get(self.fault, boards)


@st.composite
def styles(draw):
    def one_of(choices):
        return draw(st.sampled_from(list(choices)))

    puzzle, task = one_of(NOTATIONS), one_of(FAULTS)
    fault = one_of(FAULTS[task]) if draw(st.booleans()) else None
    needs_total = task == "count" or fault == "miscounted"
    return Style(
        puzzle,
        task,
        one_of(NOTATIONS[puzzle]),
        one_of([0, 1]),
        *map(one_of, (HEADERS, LABELS, GAPS, NONES)),
        one_of(TOTALS if needs_total else ["", *TOTALS]),
        one_of(FOOTERS),
        one_of(TRACES),
        fault,
        one_of(range(10)),
    )
