"""What a printed answer establishes: its task, its sizes, and what counts as a witness."""

import shlex

import pytest
from printing import printing_judge
from support import DURER, LO_SHU, brute_queens, queens_images


@pytest.fixture(scope="module")
def judge():
    with printing_judge() as judge:
        yield judge


def total(n):
    return len(brute_queens(n))


def listing(n, boards=None):
    return "".join(f"{q}\n" for q in (brute_queens(n) if boards is None else boards))


def first(n):
    return listing(n, brute_queens(n)[:1])


def grid(rows):
    return "".join(" ".join(map(str, row)) + "\n" for row in rows) + "\n"


def drawn(q, n=None):
    return grid([1 if c == r else 0 for c in range(n or len(q))] for r in q)


def odd_square(n):
    return grid([n * ((r + c + 1 + n // 2) % n) + (r + 2 * c + 1) % n + 1 for c in range(n)] for r in range(n))  # fmt: skip


def classes(n):
    return [q for q in brute_queens(n) if q == min(queens_images(q))]


def growing(n):
    q = brute_queens(n)[0] if total(n) else []
    return "".join(drawn(q[:k] + [-1] * (n - k), n) for k in range(len(q) + 1))


RIGHT = {
    "a number alone": ("count", lambda n: f"{total(n)}"),
    "the size beside it": ("count", lambda n: f"{n} {total(n)}"),
    "the size above it": ("count", lambda n: f"{n}\n{total(n)}"),
    "after a prompt": ("count", lambda n: f"Enter n: {total(n)}"),
    "in a sentence": ("count", lambda n: f"{n}-queens has {total(n)} solutions (0.25 s)"),
    "with a time": ("count", lambda n: f"Number of solutions for N={n}: {total(n)}\nTime: {n * 3} ms"),
    "with the classes": ("count", lambda n: f"Total: {total(n)}, unique: {len(classes(n))}"),
    "as a function": ("count", lambda n: f"Q({n}) = {total(n)}"),
    "abbreviated": ("count", lambda n: f"No of solutions: {total(n)}"),
    "in unknown words": ("count", lambda n: f"Megoldasok szama: {total(n)}"),
    "below a constant": ("count", lambda n: f"Exercise 7, sheet 12\n{total(n)}"),
    "a table of counts": ("count", lambda n: "".join(f"{k}\t{total(k)}\n" for k in range(1, n + 1))),
    "one board and the total": ("count", lambda n: f"{first(n)}{total(n)} solutions"),
    "three boards and the total": ("count", lambda n: f"{listing(n, brute_queens(n)[:3])}Total solutions: {total(n)}"),
    "an online judge's case": ("count", lambda n: f"Case #1: {total(n)}"),
    "pairs with dashes": ("all", lambda n: "".join("".join(f"{f}-{r}, " for f, r in enumerate(q)) + ".\n" for q in brute_queens(n))),
    "a running total": ("all", lambda n: "".join(f"{drawn(q)}Solutions so far: {i}\n" for i, q in enumerate(brute_queens(n), 1))),
    "numbers that look like rows": ("all", lambda n: "".join(f"No. {i}\n{drawn(q)}" for i, q in enumerate(brute_queens(n), 1))),
    "a header": ("all", lambda n: f"{n} {total(n)}\n{listing(n)}"),
    "minus one for none": ("all", lambda n: listing(n) or "-1"),
    "None from a print": ("all", lambda n: f"{listing(n)}None"),
    "the rules in a banner": ("all", lambda n: f"No two queens may attack each other.\n{listing(n)}"),
    "words after each board": ("all", lambda n: "".join(f"{q}\nSolution found\n" for q in brute_queens(n))),
    "each board twice over": ("all", lambda n: "".join(f"{q}\n{drawn(q)}" for q in brute_queens(n))),
    "a count under any label": ("count", lambda n: f"Non-attacking placements: {total(n)}"),
    "boards under any label": ("all", lambda n: "".join(f"Candidate {i}: {q}\n" for i, q in enumerate(brute_queens(n), 1))),
    "the size in the label": ("all", lambda n: "".join(f"Queens (n={n}) {' '.join(map(str, q))}\n" for q in brute_queens(n))),
    "an unused slot 0": ("all", lambda n: listing(n, [[0, *(r + 1 for r in q)] for q in brute_queens(n)])),
    "its effort": ("all", lambda n: f"{listing(n)}calls = {n**4 + 50}"),
    "one of each class": ("fundamental", lambda n: listing(n, classes(n))),
    "the first three": ("one", lambda n: listing(n, brute_queens(n)[:3])),
    "its one board twice over": ("one", lambda n: "".join(f"{q}\n{drawn(q)}" for q in brute_queens(n)[:1]) or "No solution"),
    "it stops after one": ("one", lambda n: f"{first(n)}Solutions found: {min(total(n), 1)}"),
    "an empty board for none": ("one", lambda n: drawn(brute_queens(n)[0] if total(n) else [-1] * n, n)),
    "a board that fills up": ("one", growing),
    "a start and a result": ("one", lambda n: f"Initial state:\n{[0] * n}\nResult:\n{first(n) or 'failed'}"),
    "a drawing in two numbers": ("all", lambda n: "".join(drawn(q).replace("Q", "1").replace(".", "2") + "\n" for q in brute_queens(n))),
    "rejected squares first": ("one", lambda n: "1 0\n1 1\n2 0\n2 1\n" * (n > 3) + (drawn(brute_queens(n)[0]) if total(n) else "Not possible")),
}  # fmt: skip


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_agrees_on_the_task_that_it_sets_itself(judge, name):
    task, prints = RIGHT[name]
    report = judge("queens", prints, sizes="1..7")
    assert {(row.verdict, row.task) for row in report.rows} == {("agree", task)}, report


WRONG = {
    "always none": ("count", 1, lambda n: "0 solutions"),
    "a false total": ("count", 4, lambda n: f"{listing(n)}Total: {total(n) + (n > 3)}"),
    "a total that is off everywhere": ("count", 1, lambda n: f"{listing(n)}Total: {total(n) + 1}"),
    "a hole among its sizes": ("missing", 6, lambda n: first(n) if total(n) and n != 6 else "Invalid"),
    "a stray short board": ("invalid", 5, lambda n: listing(n) + "[1, 3, 0]" * (n == 5)),
    "lost boards and an example": ("missing", 7, lambda n: f"{listing(n, brute_queens(n)[:33])}Example:\n" + "".join(map(drawn, brute_queens(n)[:1]))),
    "repeats": ("repeated", 4, lambda n: listing(n) * (2 if n > 1 else 1)),
    "lost boards": ("missing", 7, lambda n: listing(n, [q for q in brute_queens(n) if q[0] < 6])),
    "one diagonal": ("invalid", 2, lambda n: listing(n, [[0, 1]] if n == 2 else None)),
    "a denial after the boards": ("missing", 1, lambda n: f"{listing(n)}Solution does not exist"),
    "a denial below four": ("missing", 1, lambda n: first(n) if n > 3 else "No solution"),
    "nothing like an answer at one size": ("missing", 5, lambda n: first(n) * (n != 5)),
    "a board left unfinished": ("invalid", 6, lambda n: drawn([0, 2, 4, 1, 3, -1]) if n == 6 else "".join(map(drawn, brute_queens(n)[:1]))),
    "an invalid board beside a number in doubt": ("invalid", 5, lambda n: f"{listing(n, [[0, 1, 2, 3, 4], [4, 3, 2, 1, 0]] if n == 5 else None)}Steps: {total(n) + (n == 5)}"),
    "a hole": ("invalid", 6, lambda n: "[0, 2, 4, 1, 3, None]" if n == 6 else first(n)),
}  # fmt: skip


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_program_disagrees_with_its_witness(judge, name):
    kind, n, prints = WRONG[name]
    report = judge("queens", prints, sizes="1..7")
    assert report.verdict == "disagree", report
    assert (report.counterexample.kind, report.first_failing_n) == (kind, n), report


IN_DOUBT = {
    "beside the expected count": ("that it expects", lambda n: f"expected {total(n)} solutions, got {total(n) + 1}"),
    "two candidates": ("which is the total", lambda n: f"{total(n) + 1}\n{total(n)}"),
    "digits that were joined": ("meant as the total", lambda n: f"{listing(n)}Total: {total(n)}1"),
    "a wrong total under any label": ("not be meant as a total", lambda n: f"{listing(n)}Non-attacking placements: {total(n) + 1}"),
    "a total of one": ("speaks of all", lambda n: f"{first(n)}1 solution in total"),
    "the first as all": ("speaks of all", lambda n: f"All solutions:\n{first(n)}"),
    "a damaged board": ("line 2", lambda n: f"{first(n)}1 3 ? 2 x"),
    "a row with an empty cell": ("has no value", lambda n: first(n).replace(",", ",,", 1)),
    "a short board under a label": ("among its answers", lambda n: f"{listing(n)}also: 1 3 0"),
    "a drawing that contradicts the ranks": ("among its answers", lambda n: first(n) + drawn(range(n))),
    "an unknown notation": ("cannot be read", lambda n: "AB CD EF GH"),
    "an unknown notation in words": ("form that we know", lambda n: "first north-east\n" * n),
    "a wrong number in unknown words": ("not be meant as a total", lambda n: f"Lepesek szama: {n**3}"),
    "success with no board": ("form that we know", lambda n: "A solution exists"),
    "unknown words": ("not clear", lambda n: first(n) if n > 4 else "Nincs ilyen"),
}  # fmt: skip


@pytest.mark.parametrize("name", IN_DOUBT)
def test_what_has_two_readings_is_inconclusive(judge, name):
    said, prints = IN_DOUBT[name]
    report = judge("queens", prints, sizes="4..6")
    assert (report.verdict, said in report.rows[0].note) == ("inconclusive", True), report


def test_a_solution_that_is_found_is_not_an_empty_board(judge):
    def prints(n):
        return "Solution found:\n" + drawn(brute_queens(n)[0] if total(n) else [-1] * n, n)

    assert judge("queens", prints, sizes="3..5").verdict == "inconclusive"


@pytest.mark.parametrize(("slip", "verdict"), [(0, "agree"), (1, "inconclusive")])
def test_a_stated_magic_constant_must_be_right(judge, slip, verdict):
    def prints(n):
        return f"Magic constant: {(n**3 + n) // 2 + slip}\n{odd_square(n)}"

    assert judge("magic", prints, sizes="3,5").verdict == verdict


SETTLED = {
    "a start in unknown words": lambda n: f"Kezdet:\n{drawn(range(n))}Vege:\n{drawn(brute_queens(n)[0])}",
    "a second list": lambda n: f"pool: {[1] * n}\nqueens: {first(n)}",
    "an unread line": lambda n: f"pool: 7 ? 9 9\n{listing(n)}",
    "an effort that is called a count": lambda n: f"{listing(n)}count = {n**4}",
    "a refusal in unknown words": lambda n: first(n) if n > 4 else "Nincs ilyen",
    "a sample": lambda n: listing(n, brute_queens(n)[:11]),
}  # fmt: skip


@pytest.mark.parametrize("name", SETTLED)
def test_the_suggested_command_settles_the_matter(judge, name):
    report = judge("queens", SETTLED[name], sizes="4..7")
    words = shlex.split(next(row.to_settle for row in report.rows if row.to_settle))
    options = {flag[2:]: value for flag, value in zip(words[4::2], words[5::2])}
    assert report.verdict == "inconclusive"
    assert judge("queens", SETTLED[name], **options).verdict == "agree"


@pytest.mark.parametrize(
    "even",
    [
        "The order must be odd.",
        "There is no magic square of even order",
        "Bitte eine ungerade Zahl",
        "Nem jo szam",
        "That is even, so one is added.\n" + odd_square(5),
        grid([[0] * 4] * 4) + "Sorry, that was not an odd number",
    ],
)
def test_a_size_that_is_refused_in_words_is_declined(judge, even):
    report = judge("magic", lambda n: odd_square(n) if n % 2 else even, sizes="3..5")
    assert [row.verdict for row in report.rows] == ["agree", "declined", "agree"]
    assert "verdict: agree (one solution at n = 3,5; declines n = 4)" in repr(report)


def test_a_construction_that_is_silently_wrong_is_told_its_class_of_orders(judge):
    assert judge("magic", odd_square, prompt="Enter an odd order: ").verdict == "agree"
    report = judge("magic", odd_square)
    assert report.verdict == "disagree"
    assert report.counterexample.pattern.endswith("pass --sizes 3..11:2")


def test_a_search_of_order_three_beside_a_construction_is_no_listing(judge):
    mirrored = grid(LO_SHU[::-1])
    report = judge("magic", lambda n: odd_square(n) + mirrored * (n == 3), sizes="3,5")
    assert {(row.task, row.verdict) for row in report.rows} == {("one", "agree")}


def test_a_refusal_that_names_a_size_is_not_a_fixed_size(judge):
    answers = {3: grid(LO_SHU), 4: grid([DURER[1], DURER[0], *DURER[2:]])}
    report = judge("magic", lambda n: answers.get(n, "please enter order 3 or 4"))
    assert report.first_failing_n == 4


def test_declining_every_real_size_establishes_nothing(judge):
    assert judge("magic", lambda n: "1" if n == 1 else "too large").verdict == "inconclusive"


def test_a_listing_that_stops_at_a_number_is_in_doubt_until_two_sizes_show_that(judge):
    def stops_early(n):
        return listing(n, brute_queens(n)[:20])

    assert judge("queens", stops_early, sizes="4..7").verdict == "inconclusive"
    report = judge("queens", stops_early, sizes="4..8")
    assert (report.verdict, report.rows[-1].task) == ("agree", "one")


FIXED = {
    "a board": ("queens", first(6), None, [(6, "one", "agree")]),
    "a listing": ("queens", listing(6), 20, [(6, "all", "agree")]),
    "most of a listing": ("queens", listing(7, brute_queens(7)[3:]), None, [(7, "all", "disagree")]),
    "a count that names its size": ("queens", "The 7 queens problem has 40 solutions", None, [(7, "count", "agree")]),
    "a count with the size in the source": ("queens", "40", 7, [(7, "count", "agree")]),
    "a false denial": ("queens", "No solution", 7, [(7, "one", "disagree")]),
    "a table": ("queens", "n count\n4 2\n5 10\n6 5\n", None, [(4, "count", "agree"), (5, "count", "agree"), (6, "count", "disagree")]),
    "sections": ("queens", "n = 3\nno solution\nn = 4\n" + first(4), None, [(3, "one", "agree"), (4, "one", "agree")]),
    "two squares": ("magic", grid(LO_SHU) + grid(DURER), None, [(3, "one", "agree"), (4, "one", "agree")]),
    "sums": ("magic", grid(LO_SHU) + "15 15 15\nMagic constant: 15", None, [(3, "one", "agree")]),
    "one square twice": ("magic", f"{LO_SHU}\n{grid(LO_SHU)}", None, [(3, "one", "agree")]),
    "sums after a prompt": ("magic", "Order: 8 1 6 = 15\n3 5 7 = 15\n4 9 2 = 15\n-----\n15 15 15", None, [(3, "one", "agree")]),
    "pairs under keys": ("queens", "{\n" + "".join(f"  '{f}': [ {f}, {r} ],\n" for f, r in enumerate([1, 3, 0, 2])) + "}", None, [(4, "one", "agree")]),
    "numbered queens": ("queens", "*\tQ 1\t*\t*\n*\t*\t*\tQ 2\nQ 3\t*\t*\t*\n*\t*\tQ 4\t*", None, [(4, "one", "agree")]),
    "sums first": ("magic", "[15, 15, 15, 15, 15, 15, 15, 15]\n" + grid(LO_SHU), None, [(3, "one", "agree")]),
    "the numbers in order first": ("magic", grid([range(k, k + 4) for k in (1, 5, 9, 13)]) + grid(DURER), None, [(4, "one", "agree")]),
}  # fmt: skip


@pytest.mark.parametrize("name", FIXED)
def test_a_program_that_ignores_n_is_judged_at_its_own_sizes(judge, name):
    puzzle, text, constant, rows = FIXED[name]
    report = judge(puzzle, text, fixed_at=constant)
    assert [(row.n, row.task, row.verdict) for row in report.rows] == rows, report


def test_the_tries_of_a_search_are_no_witnesses(judge):
    def log(last):
        return lambda n: f"step 1: [0, 1, 2, 3]\nstep 2: [0, 2, 1, 3]\n{last}"

    def verdict(last):
        return judge("queens", log(last), sizes=[4]).verdict

    assert verdict("step 3: [1, 3, 0, 2]") == "agree"
    assert verdict("step 3: [0, 2, 3, 1]") == "inconclusive"
    assert verdict("No solution found") == "inconclusive"
    assert verdict("Solution: [0, 2, 3, 1]") == "disagree"


def test_two_queens_in_a_file_are_drawn(judge):
    report = judge("queens", lambda n: drawn([1, 3, 1, 2]), sizes=[4])
    assert (report.counterexample.board, repr(report).count("[Q]")) == (None, 2)


def test_a_zero_among_other_numbers_is_no_wrong_total(judge):
    def places(n):
        board = next(iter(brute_queens(n)), [])
        return "".join(f"{file}th place is [{file}][{rank}]\n" for file, rank in enumerate(board))

    assert judge("queens", places).verdict != "disagree"


def test_the_partial_boards_of_a_fixed_size_are_no_answers_at_smaller_sizes(judge):
    starts = [sorted({tuple(board[:k]) for board in brute_queens(8)}) for k in range(1, 9)]
    text = "".join("so far:\n" + "".join(f"{list(s)}\n" for s in level) for level in starts)
    assert judge("queens", text).verdict != "disagree"
