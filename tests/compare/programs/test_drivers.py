"""A driver shares no name with the user's code, and changes nothing that it prints."""

import json
import subprocess
from pathlib import Path

import pytest
from magicqueens.compare import validate
from magicqueens.compare.programs.languages.language import CALLED, RETURNED, Build
from magicqueens.compare.programs.sources import files_beside, read_source
from magicqueens.models import BadInput
from support import need


def recipes(path, tool, folder, function=None):
    source = read_source(Path(path))
    called = next((each for each in source.functions if each.name == function), None)
    build = Build(source, files_beside(source)[0], [], called, need(tool), folder, False)
    return source.language.recipes(build)


def printed(path, tool, folder, function=None):
    """At n = 4, by the first recipe that builds."""
    folder.mkdir()
    for recipe in recipes(path, tool, folder, function):
        for name, text in recipe.files.items():
            (folder / name).write_text(text)
        if subprocess.run(recipe.build, cwd=folder, capture_output=True).returncode == 0:
            return subprocess.check_output([*recipe.run, "4"], cwd=folder, text=True)
    pytest.fail("it does not build")


# Each prints "fn main; func main; void main" and returns 2, amid names that a driver might want.
SAID = '"fn main; func main; void main"'
CLASHES = {
    "a.c": ("cc", "count", f"""
        int printf(const char *, ...);
        int size, value, started, clock, time, index, y1, users_main;
        #define i 1
        int count(int n) {{ printf({SAID}); return n / 2; }}
        int main(void) {{ return 0; }}
    """),
    "a.cpp": ("c++", "size", f"""
        #include <iostream>
        using namespace std;
        #define int long long
        int count = 2, list, value, Json, array;
        int size(int n) {{ ios::sync_with_stdio(false); cout << {SAID} << hex << showbase; return count; }}
    """),
    "Caller.java": ("javac", "call", f"""
        import java.awt.*;
        class Method {{}} class Array {{}} class Arrays {{ List list; }} class Class {{}}
        public class Caller {{ public static class Inner {{}}
            int call(int n) {{ System.out.print({SAID}); return n / 2; }} }}
    """),
    "a.js": ("node", "size", f"""
        const JSON = 0, Array = 0, Number = 0, value = 2, started = 0, prompt = 0;
        function size(
            n, seen = {{}},
        ) {{ process.stdout.write({SAID}); console.log = null; return value; }}
    """),
    "a.rs": ("rustc", "size", f"""
        static started: i32 = 2; const value: i32 = 0; fn users_main() {{}}
        fn size(n: usize) -> i32 {{ print!({SAID}); started }}
        fn main() {{}}
    """),
    "a_test.go": ("go", "callee", f"""
        package queens
        import "os"
        var error, time, fmt, json, usersMain = 2, 0, 0, 0, 0
        func callee(n int) int {{ os.Stdout.WriteString({SAID}); return error }}
        func main() {{}}
    """),
}  # fmt: skip


@pytest.mark.parametrize("name", CLASHES)
def test_a_function_is_called_whatever_names_its_file_has_taken(write, tmp_path, name):
    tool, function, text = CLASHES[name]
    output = printed(write(name, text), tool, tmp_path / "built", function)
    said, _, result = output.removeprefix(CALLED).partition(RETURNED)
    seconds, value = result.split()
    assert (said, value) == (json.loads(SAID), "2")
    assert float(seconds) >= 0


RETURNS = {
    "void.c": ("cc", "void f(int n) {}", ""),
    "truth.c": ("cc", "bool f(int n) { return false; }", "false"),
    "pointer.c": ("cc", "int *f(int n) { return malloc(n); }", "a pointer"),
    "boards.c": ("cc", """char *rows[] = {"Q.", ".Q"}, **all[] = {rows}; int two = 2;
        char ***f(int n, int *count, int **heights) { *count = 1; *heights = &two; return all; }""", "Q.\n.Q"),
    "void.cpp": ("c++", "struct B { B(int n) : k(n) {} void f() {} int k; };", ""),
    "nested.cpp": ("c++", """#include <string>\n#include <vector>
        std::pair<std::vector<bool>, std::vector<std::string>> f(int n) { return {{true}, {"Q."}}; }""", '[[true],["Q."]]'),
    "object.js": ("node", "const S = { f(n) { return new Set([n]) } }", "[4]"),
    "class.js": ("node", "class S { f(n) { return 2n } }", "2"),
    "Bare.java": ("javac", "List<Integer> f(int n) { return List.of(n); } // no class", "[4]"),
}  # fmt: skip


@pytest.mark.parametrize("name", RETURNS)
def test_what_a_function_returns_is_passed_on(write, tmp_path, name):
    tool, text, expected = RETURNS[name]
    output = printed(write(name, text), tool, tmp_path / "built", "f")
    assert output.partition(RETURNED)[2].partition("\n")[2].strip() == expected


def test_a_script_prints_what_it_prints_under_node_alone(write, tmp_path):
    path = write("a.js", "console.log(typeof prompt, [[[[1]]]], Array(101).fill(0))")
    alone = subprocess.check_output([need("node"), path], text=True)
    assert printed(path, "node", tmp_path / "built") == alone


def test_a_notebook_may_have_its_own_display(write):
    cells = ["def display(q): raise TypeError", "[2, 4, 1, 3]"]
    notebook = {"cells": [{"cell_type": "code", "source": cell} for cell in cells]}
    assert validate("queens", write("a.ipynb", json.dumps(notebook)), sizes=[4]).verdict == "agree"


def test_rust_2024_builds(write, tmp_path):
    if "2024" not in subprocess.check_output([need("rustc"), "--help"], text=True):
        pytest.skip("this rustc is older")
    text = 'fn main() { let f = async || 0; let n = Some(2); if let Some(k) = n && k > 1 { print!("{k}") } }'
    assert printed(write("a b.rs", text), "rustc", tmp_path / "built") == "2"


def test_a_compile_error_is_not_hidden_by_an_edition_that_the_compiler_lacks(write, monkeypatch):
    old = '#!/bin/sh\ncase "$*" in *2024*) echo "error: no";; *) echo "a.rs:1: error: a slip";; esac; exit 1'
    tool = Path(write("bin/rustc", old)).resolve()
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tool.parent), prepend=":")
    with pytest.raises(BadInput, match="a slip"):
        validate("queens", write("a.rs", "fn main() {}"), sizes=[4])
