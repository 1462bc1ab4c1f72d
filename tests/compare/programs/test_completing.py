"""Solvers of partial boards: the usual faults are found and shrunk, and no right one is blamed."""

import shlex
import sys
from itertools import chain, combinations

import pytest
from magicqueens.compare import cross_check, read_puzzle, validate
from magicqueens.models import BadInput, magic_square, n_queens
from magicqueens.solvers.proofs.instances import make_instances
from magicqueens.solvers.registry import REFERENCE
from support import LO_SHU, brute_queens, is_magic, need, run_here, run_json_here

# It reads a grid, holds a column for each row from the top, and so prints its boards turned.
QUEENS_IN_C = r"""
#include <stdio.h>
#include <stdlib.h>
int n, given[20], q[20], clues, steps, twice;
int place(int row) {
    if (row == n) return 1;
    if (FAULT == GIVES_UP && ++steps > 60) return 0;
    for (int column = 0; column < n - (FAULT == SKIPS_A_COLUMN && given[row] < 0); column++) {
        int is_given = given[row] == column, fits = given[row] < 0 || is_given;
        if (FAULT == IGNORES || (FAULT == FORGETS_ONE && row == n - 1)) fits = 1;
        if (FAULT == OVERWRITES && column > given[row]) fits = 1;
        for (int r = 0; r < row; r++) {
            int are_given = is_given && given[r] >= 0;
            if (q[r] == column && !(FAULT == TRUSTS_COLUMNS && are_given)) fits = 0;
            if (abs(q[r] - column) == row - r && !(FAULT == TRUSTS_DIAGONALS && are_given)) fits = 0;
        }
        q[row] = column;
        if (fits && place(row + 1)) return 1;
        if (fits && FAULT == NEVER_BACKTRACKS) return 0;
    }
    return 0;
}
int main(void) {
    scanf("%d", &n);
    for (int row = 0; row < n; row++) {
        given[row] = -1;
        for (int column = 0, cell; column < n; column++)
            if (scanf("%d", &cell) == 1 && cell)
                twice |= given[row] >= 0 && FAULT != KEEPS_THE_LAST, given[row] = column, clues++;
    }
    if (FAULT == CRASHES_WHEN_FULL && clues == n) abort();
    int found = !twice && !(FAULT == NEEDS_A_CLUE && !clues) && place(0);
    if (!found && FAULT != ALWAYS_ANSWERS) return puts("Geht nicht") < 0;
    for (int row = 0; row < n; row++) printf("%d ", q[row]);
}
"""
# With the clues of a smallest instance that shows it, where that is plain from the fault.
FAULTS = {
    "NONE": None,
    "IGNORES": 1,
    "FORGETS_ONE": 1,
    "OVERWRITES": 1,
    "TRUSTS_COLUMNS": None,
    "TRUSTS_DIAGONALS": None,
    "KEEPS_THE_LAST": 2,
    "GIVES_UP": None,
    "NEVER_BACKTRACKS": None,
    "SKIPS_A_COLUMN": 0,
    "NEEDS_A_CLUE": 0,
    "ALWAYS_ANSWERS": 1,
    "CRASHES_WHEN_FULL": 4,
}
SOLVE = """
from itertools import permutations

def solve(given):
    n = len(given)
    for q in permutations(range(n)):
        if all(g in (-1, r) for g, r in zip(given, q)):
            if all(abs(q[a] - q[b]) != b - a for b in range(n) for a in range(b)):
                return list(q)
"""
READS_PAIRS = f"""{SOLVE}
import sys
n, k, *numbers = map(int, sys.stdin.read().split())
given = [-1] * n
for file, rank in zip(numbers[::2], numbers[1::2]):
    given[file - 1] = rank - 1 if given[file - 1] == -1 else n
board = solve(given)
print(*(rank + 1 for rank in board)) if board else print("No solution")
"""
SQUARES = [LO_SHU, LO_SHU[::-1], *([row[::-1] for row in s] for s in (LO_SHU, LO_SHU[::-1]))]
SQUARES += [list(map(list, zip(*square))) for square in SQUARES]


def fitting_squares(given):
    flat = list(chain(*given))
    return [s for s in SQUARES if all(g in (0, v) for g, v in zip(flat, chain(*s)))]


def test_instances_have_no_one_and_many_solutions_and_the_right_ones():
    instances = make_instances(REFERENCE, n_queens(7), 40, 60, seed=3)
    kinds = set()
    for instance in instances:
        givens = instance.givens
        solutions = [q for q in brute_queens(7) if all(q[file] == rank for file, rank in givens)]
        assert list(instance.solution) in solutions if solutions else instance.solution is None
        pairs = combinations(givens, 2)
        clash = any(abs(r - s) in (0, abs(f - g)) or f == g for (f, r), (g, s) in pairs)
        kinds.add("clash" if clash else min(len(solutions), 2))
    assert kinds == {"clash", 0, 1, 2}
    assert {len(instance.givens) for instance in instances} == set(range(8))
    assert instances == make_instances(REFERENCE, n_queens(7), 40, 60, seed=3)
    assert instances != make_instances(REFERENCE, n_queens(7), 40, 60, seed=4)


def test_instances_of_squares_are_solved_as_by_brute_force():
    assert all(map(is_magic, SQUARES))
    for instance in make_instances(REFERENCE, magic_square(3), 100, 60, seed=0):
        flat = [dict(instance.givens).get(cell, 0) for cell in range(9)]
        assert bool(instance.solution) == bool(fitting_squares([flat]))


def test_the_usual_faults_are_found_and_shrunk(write, tmp_path):
    need("cc")
    names = f"enum {{{', '.join(FAULTS)}}};\n"
    for fault in FAULTS:
        write(f"{fault}.c", f"{names}#define FAULT {fault}\n{QUEENS_IN_C}")
    report = validate("queens", tmp_path, task="complete", sizes="4,8", instances=24)
    for fault, clues in FAULTS.items():
        rows = report.rows_of(str(tmp_path / f"{fault}.c"))
        examples = [row.counterexample for row in rows if row.counterexample]
        assert (fault, bool(examples)) == (fault, fault != "NONE")
        if clues is not None:
            assert (fault, len(examples[0].instance.clues.givens)) == (fault, clues)
    assert report.verdicts[str(tmp_path / "NONE.c")] == "agree"


def test_a_failure_shows_its_instance_and_is_repeated_by_its_command(write, tmp_path):
    write("mine.py", f"{SOLVE}\ndef f(given):\n    return solve([-1] * len(given))")
    command = ["validate", "queens", "mine.py:f", "--task", "complete", "--sizes", "5,6"]
    status, result = run_json_here(*command, cwd=tmp_path)
    example = result["counterexample"]
    ((row, file),) = [(r, f) for r in range(5) for f in range(5) if example["instance"][r][f]]
    assert (status, result["first_failing_n"]) == (1, 5)
    assert eval(example["input"]) == [4 - row if f == file else -1 for f in range(5)]
    assert example["board"][file] != example["solution"][file] == 5 - row
    assert [rank - 1 for rank in example["solution"]] in brute_queens(5)
    again = run_here(*shlex.split(example["command"])[1:], cwd=tmp_path).stdout
    assert all(text in again for text in [example["message"], example["input"], "a right answer"])


def returns(given):
    return next(iter(fitting_squares(given)), None)


def fills_in(given, n):
    given[:] = returns(given) or given
    return bool(returns(given))


def fills_in_silently(given):
    given[:] = returns(given) or given


def raises(given):
    if not returns(given):
        raise ValueError("invalid clues")
    return returns(given)


def echoes(given):
    print("Puzzle", *(" ".join(map(str, row)) for row in given), "", sep="\n")
    print(*(" ".join(map(str, row)) for row in returns(given) or [["Brak"]]), sep="\n")


def turns(given):
    return returns(given) and returns(given)[::-1]


def test_right_functions_agree_in_any_style(warm_function_process):
    functions = [returns, fills_in, fills_in_silently, raises, echoes, turns, fitting_squares]
    report = validate("magic", *functions, task="complete", sizes=3)
    assert set(report.verdicts.values()) == {"agree"}, report
    assert report.notes == ["turns has its boards read as mirrored top to bottom"]


def test_a_turn_does_not_excuse_a_fixed_answer(write, warm_function_process):
    puzzle = read_puzzle("magic", given=write("corner.txt", "6 . .\n. . .\n. . ."))
    report = validate(puzzle, lambda given: LO_SHU, lambda given: None, turns, task="complete")
    assert list(report.verdicts.values()) == ["disagree", "disagree", "agree"]


def test_a_size_at_the_end_may_be_declined_but_none_between(write):
    refuses = "def f(given):\n    if len(given) == {}: raise ValueError('too large')\n    return solve(given)"
    files = [f"{write(f'{n}.py', SOLVE + refuses.format(n))}:f" for n in (6, 5)]
    report = validate("queens", *files, task="complete", sizes="4..6", instances=5)
    verdicts = [[row.verdict for row in report.rows_of(file)] for file in files]
    assert verdicts == [["agree", "agree", "declined"], ["agree", "disagree", "agree"]]


def test_another_form_is_suggested_and_not_taken(write, tmp_path):
    write("pairs.py", READS_PAIRS)
    command = "validate queens pairs.py --task complete --sizes 5 --instances 8"
    status, result = run_json_here(*command.split(), cwd=tmp_path)
    settling = shlex.split(result["rows"][0]["to_settle"])[1:]
    assert (status, settling[-2:]) == (3, ["--input", "pairs"])
    assert run_here(*settling, cwd=tmp_path).returncode == 0


def test_code_that_wants_the_clues_is_not_judged_without_them(write):
    puzzle = read_puzzle("queens", 6, given=write("given.txt", "a5"))
    targets = write("pairs.py", READS_PAIRS), f"{write('function.py', SOLVE)}:solve"
    report = validate(puzzle, *targets)
    assert set(report.verdicts.values()) == {"inconclusive"}
    assert all("--task complete" in row.to_settle for row in report.rows)


def test_a_command_gets_a_file_in_a_users_form(write, tmp_path):
    write("form.py", "def ranks(puzzle):\n    return repr(puzzle.partial_board)")
    write("mine.py", f"{SOLVE}\nimport sys\nprint(solve(eval(open(sys.argv[1]).read())))")
    target = f"{shlex.quote(sys.executable)} mine.py {{file}}"
    options = ["--task", "complete", "--sizes", "5", "--instances", "6", "--input", "form.py:ranks"]
    assert run_here("validate", "queens", target, *options, cwd=tmp_path).returncode == 0


def test_a_minizinc_model_gets_its_data(write):
    need("minizinc")
    model = """int: n; array[1..n] of int: given; array[1..n] of var 1..n: q;
        constraint forall(a, b in 1..n where a < b)(q[a] != q[b] /\\ abs(q[a] - q[b]) != b - a);
        constraint forall(a in 1..n where given[a] >= 0)(q[a] = given[a] + 1);"""

    def data(puzzle):
        return f"n = {puzzle.n}; given = {puzzle.partial_board};"

    options = {"task": "complete", "sizes": 5, "instances": 4, "input": data}
    assert validate("queens", write("q.mzn", model), **options).verdict == "agree"


def test_a_users_puzzle_with_0_among_its_values_has_another_blank(write):
    source = """
        from magicqueens.models import grid_puzzle, rule

        def two_ones(n):
            return grid_puzzle(n, [0, 1], rule(lambda model, x: model.add(sum(x) == 2) and None))
    """

    def right(given):
        missing = 2 - given.count(1)
        if 0 <= missing <= given.count(-1):
            return [int((missing := missing - 1) >= 0) if cell < 0 else cell for cell in given]

    def wrong(given):
        return right([cell or -1 for cell in given])

    report = validate(f"{write('p.py', source)}:two_ones", right, wrong, task="complete", sizes=5)
    assert report.verdicts == {"right": "agree", "wrong": "disagree"}


def test_a_folder_of_instances_is_validated_and_timed(write, tmp_path):
    (tmp_path / "boards").mkdir()
    for name, text in {"one": "a2", "none": "a1", "clash": "a2 a3"}.items():
        write(f"boards/{name}.txt", text)
    program, options = write("pairs.py", READS_PAIRS), {"input": "pairs", "sizes": 6}
    report = validate("queens", program, task="complete", instances=tmp_path / "boards", **options)
    found = {row.instance: (row.verdict, row.count) for row in report.rows}
    assert found == {"clash.txt": ("agree", 0), "none.txt": ("agree", 0), "one.txt": ("agree", 1)}
    solvers = ["cpsat", "propagator", program]
    report = cross_check("queens", solvers=solvers, instances=tmp_path / "boards", **options)
    assert [(score.solved, score.par2 > 0) for score in report.scores] == [(3, True)] * 3
    assert {row.task for row in report.rows} == {"one"}


def test_regions_reach_only_a_form_that_holds_them(write, tmp_path):
    (tmp_path / "games").mkdir()
    write("games/1.txt", "A A B B\nA C B B\nC C D D\nC D D D")

    def by_regions(rows):
        return next(
            q for q in brute_queens(4) if len({rows[3 - r][f] for f, r in enumerate(q)}) == 4
        )

    options = {"task": "complete", "instances": tmp_path / "games"}
    assert validate("queens", by_regions, input="regions", **options).verdict == "agree"
    with pytest.raises(BadInput, match="no place for regions; give --input regions"):
        validate("queens", by_regions, **options)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--input form.py:fails", "form.py, line 2: ZeroDivisionError"),
        ("--input form.py:no_text", "returns 4, and not a text"),
        ("--input form.py:absent", "unknown function"),
        ("--input pair", "Did you mean pairs?"),
        ("--input rows", "give that with --sizes"),
        ("--instances 0", "from 1 to the limit"),
        ("--instances boards", "bad.txt, line 1"),
        ("--feedback form.py/sub", "cannot write in form.py/sub"),
        ("--trials 3", "--trials is for"),
    ],
)
def test_bad_input_is_refused_before_any_run(write, tmp_path, options, said):
    write("form.py", "def fails(puzzle):\n    1 / 0\ndef no_text(puzzle):\n    return puzzle.n")
    write("mine.py", f"open({str(tmp_path / 'ran')!r}, 'w')\ninput()")
    (tmp_path / "boards").mkdir()
    write("boards/bad.txt", "a1 b?")
    command = f"validate queens mine.py --task complete --unconfined {options}"
    done = run_here(*command.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, said in done.stderr) == (2, "", True), done.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("ending", "verdicts"),
    [
        ('print(found or f"No solution for\\n{given}")', {"agree"}),
        ('print(f"1\\n{found}" if found else 0)', {"agree"}),
        ('print("Nothing to do" if found == given else found)', {"agree", "inconclusive"}),
        ('print(f"Solution: {found or given}")', {"disagree", "inconclusive"}),
    ],
)
def test_the_lines_around_a_board_tell_an_answer_from_a_denial(write, ending, verdicts):
    program = write("mine.py", f"{SOLVE}\ngiven = eval(input())\nfound = solve(given)\n{ending}")
    options = {"input": lambda puzzle: repr(puzzle.partial_board), "sizes": 4, "instances": 12}
    assert validate("queens", program, task="complete", **options).verdict in verdicts


def test_a_function_that_claims_an_unfinished_board_is_wrong(warm_function_process):
    def claims(given):
        return fills_in(given, 3) or True

    assert validate("magic", claims, task="complete", sizes=3).verdict == "disagree"
