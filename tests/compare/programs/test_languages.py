"""Each language as people write it: with several files, or with no main program."""

import json
import os
import subprocess

import pytest
from magicqueens.compare import validate
from magicqueens.models import BadInput
from support import need

# Each has a function that counts, and a helper that must not be taken for it.
COUNTERS = {
    "count.c": ("cc", """
        static int go(int all, int c, int l, int r) {
            int t = c == all;
            for (int f = all & ~(c | l | r); f; f &= f - 1) t += go(all, c | f & -f, (l | f & -f) * 2, (r | f & -f) / 2);
            return t;
        }
        int totalNQueens(int n) { return go((1 << n) - 1, 0, 0, 0); }
    """),
    "count.cpp": ("c++", """
        class Solution {
            vector<int> at;
            bool safe(int c) { for (int r = 0; r < at.size(); r++) if (at[r] == c || abs(at[r] - c) == at.size() - r) return false; return true; }
        public:
            int totalNQueens(int n) {
                int t = at.size() == n;
                for (int c = 0; c < n; c++) if (safe(c)) { at.push_back(c); t += totalNQueens(n); at.pop_back(); }
                return t;
            }
        };
    """),
    "Count.java": ("javac", """
        package course.week3;
        public class Board {
            private final int n; private final List<Integer> at = new ArrayList<>();
            Board(int n) { this.n = n; }
            long solve() {
                long t = at.size() == n ? 1 : 0;
                for (int c = 0; c < n; c++) if (safe(c)) { at.add(c); t += solve(); at.remove(at.size() - 1); }
                return t;
            }
            boolean safe(int c) { return IntStream.range(0, at.size()).noneMatch(r -> at.get(r) == c || Math.abs(at.get(r) - c) == at.size() - r); }
        }
    """),
    "count.js": ("node", """
        export const total = (n, at = []) => at.length === n ? 1 : [...Array(n).keys()]
            .filter((c) => at.every((p, r) => p !== c && Math.abs(p - c) !== at.length - r))
            .reduce((sum, c) => sum + total(n, [...at, c]), 0);
    """),
    "count.rs": ("rustc", """
        impl Solution {
            pub fn total_n_queens(n: i32) -> i32 { Self::go((1 << n) - 1, 0, 0, 0) }
            fn go(all: i32, c: i32, l: i32, r: i32) -> i32 {
                let free = (0..16).map(|i| 1 << i).filter(|b| b & all & !(c | l | r) != 0);
                (c == all) as i32 + free.map(|b| Self::go(all, c | b, (l | b) * 2, (r | b) / 2)).sum::<i32>()
            }
        }
    """),
    "count.go": ("go", """
        func totalNQueens(n int) int { return ways(int(math.Pow(2, float64(n)))-1, 0, 0, 0) }
        func ways(all, c, l, r int) (t int) {
            if c == all { return 1 }
            for f := all &^ (c | l | r); f != 0; f &= f - 1 { t += ways(all, c|f&-f, (l|f&-f)*2, (r|f&-f)/2) }
            return
        }
    """),
    "count.py": (None, """
        class Solution:
            def totalNQueens(self, n: int) -> Optional[int]:
                return sum(map(self.safe, permutations(range(n))))

            def safe(self, q: List[int]) -> bool:
                return all(abs(q[a] - q[b]) != b - a for a, b in itertools.combinations(range(len(q)), 2))
    """),
}  # fmt: skip


@pytest.mark.parametrize("name", COUNTERS)
def test_the_evident_function_of_a_file_without_a_main_is_called(write, name):
    tool, source = COUNTERS[name]
    if tool:
        need(tool)
    report = validate("queens", write(name, source), sizes="3..5")
    assert [(row.task, row.count, row.verdict) for row in report.rows] == [
        ("count", count, "agree") for count in (0, 2, 10)
    ]


def test_a_browser_script_and_a_second_solution_class_do_not_hide_the_function(write):
    need("node")
    script = write("a.js", "window.queens = function (n) { return [1, 3, 0, 2] }")
    method = "    def solveNQueens(self, n) -> List[int]: return {}\n"
    classes = f"class Solution:\n{method.format([1, 3, 0, 2])}class Old:\n{method.format([])}"
    report = validate("queens", script, write("b.py", classes), sizes=[4])
    assert report.verdict == "agree"
    assert "b.py does not import List, so that is done for it" in report.notes


def test_a_compiled_function_keeps_its_state_between_sizes(write):
    need("c++")
    source = """
        vector<vector<int>> found;
        vector<vector<int>> boards(int n) {
            vector<int> q(n);
            for (int i = 0; i < n; i++) q[i] = 2 * i % n;
            found.push_back(q);
            return found;
        }
        int main() { cout << "a demonstration"; }
    """
    report = validate("queens", f"{write('kept.cpp', source)}:boards", sizes=[5, 7])
    assert (report.first_failing_n, "state is kept" in report.counterexample.pattern) == (7, True)


# The first file of each prints 2 4 1 3, with the help of the others or of a dialect.
NOTEBOOK = ["%matplotlib inline\n!pip install nothing\n", "from twice import twice\n", "[twice(i) for i in range(1, 5)]"]  # fmt: skip
PROJECTS = {
    "cc": {
        "main.c": '#include <conio.h>\n#include "twice.h"\nvoid main() { clrscr(); for (int i = 1; i < 5; i++) printf("%d ", twice(i)); getch(); return; }',
        "twice.h": "int twice(int);", "twice.c": "int twice(int i) { return 2 * i % 5; }",
        "other.c": "int twice(int i) { return 0; }",
    },
    "c++": {"Old.C": "#include <iostream>\nusing namespace std;\nint size = 4;\nint show(int i) { cout << 2 * i % 5 << ' '; }\nint main() { for (int i = 1; i <= size; i++) show(i); }"},
    "javac": {
        "src/app/Main.java": 'package app;\nimport lib.Twice;\npublic record Main() { public static void main(String[] a) { for (int i = 1; i < 5; i++) System.out.print(Twice.of(i) + " "); } }',
        "src/lib/Twice.java": "package lib;\npublic class Twice { public static int of(int i) { return 2 * i % 5; } }",
    },
    "node": {"main.js": "console.log([1, 2, 3, 4].map(require('./lib/twice')))", "lib/twice.js": "module.exports = (i) => 2 * i % 5"},
    "fpc": {
        "main.dpr": "program M; uses crt; {$I twice.inc} var i: integer; begin clrscr; for i := 1 to 4 do write(twice(i):2); readkey end.",
        "twice.inc": "function twice(i: integer): integer; begin Result := 2 * i mod 5 end;",
    },
    "rustc": {"main.rs": 'mod twice;\nfn main() { println!("{:?}", [1, 2, 3, 4].map(twice::of)); }', "twice.rs": "pub fn of(i: i32) -> i32 { 2 * i % 5 }"},
    "go": {
        "main.go": 'package main\nimport "fmt"\nfunc main() { fmt.Println(twice(1), twice(2), twice(3), twice(4)) }',
        "twice.go": "package main\nfunc twice(i int) int { return 2 * i % 5 }",
    },
    "python3": {
        "work.ipynb": json.dumps({"cells": [{"cell_type": "markdown", "source": "1 1 1 1"}, *({"cell_type": "code", "source": [cell]} for cell in NOTEBOOK)]}),
        "twice.py": "def twice(i): return 2 * i % 5",
    },
}  # fmt: skip


@pytest.mark.parametrize("tool", PROJECTS)
def test_a_program_is_built_with_its_other_files(write, tmp_path, tool):
    need(tool)
    entry, *_ = [write(name, text) for name, text in PROJECTS[tool].items()]
    before = sorted(tmp_path.rglob("*"))
    (row,) = validate("queens", entry).rows
    assert (row.n, row.verdict, row.build_seconds > 0) == (4, "agree", True)
    assert sorted(tmp_path.rglob("*")) == before


def test_a_minizinc_model_gives_one_solution_or_all(write):
    need("minizinc")
    model = 'include "globals.mzn"; int: size; array[1..size] of var 1..size: q;\n' + "".join(
        f"constraint all_different([q[i] + {slope} * i | i in 1..size]);\n" for slope in (0, 1, -1)
    )
    path = write("queens.mzn", model)
    assert [row.count for row in validate("queens", path, sizes="3..5").rows] == [0, 1, 1]
    report = validate("queens", path, sizes="3..5", task="all")
    assert (report.verdict, [row.count for row in report.rows]) == ("agree", [0, 2, 10])


def test_a_plain_executable_is_run(write):
    source = write("a.c", '#include <stdio.h>\nint main() { puts("2 4 1 3"); }')
    subprocess.run([need("cc"), source, "-o", "queens"], check=True)
    assert [(row.n, row.verdict) for row in validate("queens", "queens").rows] == [(4, "agree")]
    os.chmod("queens", 0o644)
    with pytest.raises(BadInput, match="neither executable nor a source file"):
        validate("queens", "queens")


ENDINGS = {
    "a.py": ("python3", "n = int(input())\nif n == 2: raise ValueError('not two')\n[][n]", "IndexError: list index out of range"),
    "A.java": ("javac", 'class A { public static void main(String[] args) { int n = Integer.parseInt(args[0]); if (n == 2) throw new IllegalArgumentException("not two"); n /= 0; } }', "ArithmeticException: / by zero"),
    "a.js": ("node", "if (process.argv[2] == 2) throw new Error('must not be two');\nconsole.log(null.x)", "TypeError: Cannot read"),
    "a.rs": ("rustc", 'fn main() { let n: usize = std::env::args().nth(1).unwrap().parse().unwrap(); if n == 2 { panic!("must not be two") } print!("{}", vec![0][n]); }', "index out of bounds"),
    "a.go": ("go", 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); if n == 2 { panic("must not be two") }; fmt.Print([]int{}[n]) }', "index out of range"),
    "a.c": ("cc", '#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\nint main() { int n; scanf("%d", &n); assert(n > 2); abort(); }', "SIGABRT"),
}  # fmt: skip


@pytest.mark.parametrize("name", ENDINGS)
def test_an_error_on_purpose_declines_and_a_crash_gives_its_own_last_line(write, name):
    tool, source, said = ENDINGS[name]
    need(tool)
    declined, crashed = validate("queens", write(name, source), sizes=[2, 4]).rows
    assert (declined.verdict, crashed.counterexample.kind) == ("declined", "crash")
    assert said in crashed.counterexample.message
