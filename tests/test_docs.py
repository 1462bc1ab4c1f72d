"""Runs the examples in the README and the manual, page by page.

A block whose fence names a file is saved under that name. Other `python` blocks are run. In a
`console` block each `$` line is run, and the lines below it must appear in its output in order,
with `...` standing for anything, and any times in a solver's line of a table. `sh` blocks install
things or run for long, and are left out. `py` blocks are quotations, which are held against the code.
"""

import inspect
import io
import json
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import zipfile
from contextlib import chdir, redirect_stdout

import pytest
from magicqueens import compare, models, solvers
from magicqueens.solvers.registry import SOLVERS
from support import ROOT, run_here

PAGES = sorted((ROOT / "docs").glob("*.md"))
BLOCK = re.compile(r"^```(\w+)(?: (\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)
TIMED_LINE = re.compile(rf"((?:{'|'.join(SOLVERS)})(?: \(\S+\))?)(?: +[*~]*[\d.,]+)+")


def run_shown(command, expected, folder):
    program, *words = shlex.split(command)
    if program == "magicqueens":
        done = run_here(*words, cwd=folder)
    else:
        start = {"python": [sys.executable], "pytest": [sys.executable, "-m", "pytest"]}[program]
        done = subprocess.run([*start, *words], cwd=folder, capture_output=True, encoding="utf-8")
    lines = iter((done.stdout + done.stderr).splitlines())
    assert expected.strip(), f"show some output of {command}"
    for shown in filter(str.strip, expected.splitlines()):
        if timed := TIMED_LINE.fullmatch(shown):
            shown = f"{timed[1]} ..."
        pattern = ".*".join(re.escape(part) for part in " ".join(shown.split()).split("..."))
        found = shown.strip() == "..." or any(
            re.fullmatch(pattern, " ".join(line.split())) for line in lines
        )
        assert found, f"{command} does not print {shown!r}:\n{done.stdout}{done.stderr}"
    return done


def run_script(script, folder):
    """As `python script` would, but within this process. Returns what it prints."""
    with chdir(folder), redirect_stdout(io.StringIO()) as printed:
        runpy.run_path(str(script), run_name="__main__")
    return printed.getvalue()


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def run_page(page, tmp_path):
    """Follows its links and runs its examples. Returns the commands that were run."""
    commands = []
    text = page.read_text(encoding="utf-8")
    for link, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", BLOCK.sub("", text)):
        target = page.parent / link if link else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), anchor
    for language, name, body in BLOCK.findall(text):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(body, encoding="utf-8")
        elif language == "python":
            (tmp_path / "example.py").write_text(body, encoding="utf-8")
            run_script("example.py", tmp_path)
        elif language == "console":
            for command, expected in re.findall(
                r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE
            ):
                commands.append(run_shown(command, expected, tmp_path))
    return commands


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run_and_the_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    run_page(page, tmp_path)


def test_the_readmes_comparison_fits_a_screen_and_says_what_it_found(tmp_path):
    (done,) = run_page(ROOT / "README.md", tmp_path)
    lines = done.stdout.splitlines()
    assert (done.returncode, lines[-1][:14]) == (0, "verdict: agree")
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 100
    assert "\x1b" not in done.stdout
    assert "fundamental (derived) 1 880" in [" ".join(line.split()) for line in lines]
    assert len(re.findall(r"solutions?: (?:\S+ is fastest|too close to call) at", done.stdout)) == 4


@pytest.mark.parametrize(
    "script", sorted((ROOT / "docs/examples").glob("*.py")), ids=lambda p: p.name
)
def test_the_example_scripts_agree(script, tmp_path):
    assert "verdict: agree" in run_script(script, tmp_path)


@pytest.mark.parametrize(
    "script", sorted((ROOT / "docs/examples/gallery").glob("*.py")), ids=lambda p: p.name
)
def test_the_gallery_has_its_published_figures(script, tmp_path):
    """Each script asserts them itself. The first command in its docstring is run too."""
    run_script(script, tmp_path)
    source = script.read_text(encoding="utf-8")
    assert "    assert " in source
    command = re.search(r"^magicqueens (.*)", source, re.MULTILINE)[1]
    assert run_here(*shlex.split(command), cwd=script.parent).returncode == 0


def test_the_benchmark_starts():
    command = [sys.executable, ROOT / "tests" / "benchmarks" / "run.py", "--only", "rival"]
    assert "needs --rival" in subprocess.check_output(command, text=True)


def test_the_readme_quotes_the_queens_model():
    blocks = BLOCK.findall((ROOT / "README.md").read_text(encoding="utf-8"))
    (quoted,) = [body for language, _, body in blocks if language == "py"]
    source = (ROOT / "models/queens/model.py").read_text(encoding="utf-8")
    assert re.sub(r"@built_in.*\n", "", source).endswith(quoted)


@pytest.mark.parametrize("package", [models, solvers, compare], ids=lambda each: each.__name__)
def test_the_python_reference_has_every_name_and_explains_every_argument(package):
    text = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    sections = {part.split("`")[0]: " ".join(part.split()) for part in text.split("### `")}
    for name in package.__all__:
        assert f"`{name}`" in text
        if inspect.isfunction(function := getattr(package, name)):
            signature = inspect.signature(function)
            bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
            assert f"{name}{inspect.Signature(bare)}" in sections[name]
            explained = [each for each in signature.parameters if f"`{each}`" in sections[name]]
            assert explained == list(signature.parameters)


def test_the_json_reference_has_every_released_key():
    text, keys = (ROOT / "docs/json.md").read_text(encoding="utf-8"), set()
    snapshot = (ROOT / "tests/released/outputs.json").read_text(encoding="utf-8")
    for output in json.loads(snapshot).values():
        json.loads(json.dumps(output["json"]), object_hook=keys.update)
    keys |= set(compare.cross_check("queens", sizes=4, solvers="formula").rows[0].to_json())
    assert {key for key in keys if f"`{key}`" not in text} == {"symmetry_level"}  # a parameter


def test_the_rules_table_has_every_rule():
    from magicqueens.models.catalog import PUZZLE_TYPES

    text = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    names = [name for puzzle_type in PUZZLE_TYPES.values() for name in puzzle_type.rules]
    assert [name for name in names if f"| `{name}` |" not in text] == []


def test_the_wheel_holds_every_file_and_no_top_level_package_but_ours(tmp_path):
    source = tmp_path / "source"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "*.egg-info")
    )
    build = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next((source / "dist").iterdir())) as wheel:
        names = {name for name in wheel.namelist() if ".dist-info" not in name}
    files = [
        f
        for top in ("models", "solvers", "compare")
        for f in (source / top).rglob("*")
        if f.is_file()
    ]
    assert names == {f"magicqueens/{file.relative_to(source).as_posix()}" for file in files}
