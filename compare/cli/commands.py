"""The `magicqueens` command. Each command parses, calls one library function and prints."""

import os
import re
import signal
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option, Typer

from .options import (
    Format,
    Many,
    PuzzleName,
    Reference,
    ReportFile,
    Search,
    Size,
    Sizes,
    SolverName,
    Variant,
    grouped,
    option,
)

FINE, WRONG, BAD_INPUT, INCONCLUSIVE, OUR_FAULT, INTERRUPTED = 0, 1, 2, 3, 70, 130

app = Typer(
    help="Magic squares and N-queens as CP-SAT models, cross-checked against hand algorithms.",
    epilog="Exit status: 0 fine, 1 disagreement, invalid board or no solution, 2 bad input, "
    "3 inconclusive, 70 a fault of ours, 130 interrupted.",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,  # Rich's help takes a fifth of a second
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@app.command()
@grouped
def compare(
    puzzle: Annotated[str | None, Argument(metavar="PUZZLE", help="Default: both.")] = None,
    sizes: Sizes = None,
    task: Annotated[str | None, option("--task", "T", "one, all, count or fundamental.")] = None,
    solvers: Annotated[Many, option("--solvers", "a,b", "Default: those that are quick.")] = None,
    repeats: Annotated[int | None, option("--repeats", "K", "Default: 3 for short runs.")] = None,
    reference: Reference = None,
    report: ReportFile = None,
    format: Format = "table",
    *,
    variant: Variant,
    search: Search,
) -> None:
    """Hold the built-in solvers against CP-SAT, with their times."""

    def run() -> Any:
        from ...models.errors import BadInput
        from ..api import cross_check

        if puzzle is None and variant != Variant():
            raise BadInput(
                "rules, clues and values need a puzzle: compare magic, or compare queens"
            )
        return cross_check(
            None if puzzle is None else variant.family(puzzle),
            sizes=",".join(sizes) if sizes else None,
            task=task,
            solvers=",".join(solvers) if solvers else None,
            repeats=repeats,
            reference=reference,
            **vars(search),
        )

    _conclude(run, format, report)


@app.command()
@grouped
def solve(
    puzzle: PuzzleName,
    n: Size = None,
    all: Annotated[bool, Option("--all", help="List every solution.")] = False,
    fundamental: Annotated[bool, Option("--fundamental", help="List one of each class.")] = False,
    unique: Annotated[bool, Option("--unique", help="Say whether there is a second.")] = False,
    nearest: Annotated[str | None, option("--nearest", "FILE", "Stay close to this grid.")] = None,
    weights: Annotated[str | None, option("--weights", "FILE", "Maximise these weights.")] = None,
    solver: SolverName = None,
    format: Format = "table",
    *,
    variant: Variant,
    search: Search,
) -> None:
    """Find a solution, or say why there is none."""

    def run() -> Any:
        from ...solvers import api
        from ..families import read_objectives

        size, grids = read_objectives(n, nearest=nearest, weights=weights)
        asked = {"all": all, "fundamental": fundamental, "unique": unique, "solver": solver}
        return api.solve(variant.family(puzzle, size).sized(size), **asked, **grids, **vars(search))

    _conclude(run, format)


@app.command()
@grouped
def count(
    puzzle: PuzzleName,
    n: Size = None,
    fundamental: Annotated[bool, Option("--fundamental", help="Count the classes.")] = False,
    solver: SolverName = None,
    scheduler: Annotated[str | None, option("--scheduler", "ADDRESS", "Of a Dask cluster.")] = None,
    journal: Annotated[str | None, option("--journal", "FILE", "Record parts, and resume.")] = None,
    format: Format = "table",
    *,
    variant: Variant,
    search: Search,
) -> None:
    """Count the solutions."""

    def run() -> Any:
        from ...solvers import api

        where = {"solver": solver, "scheduler": scheduler, "journal": journal, **vars(search)}
        return api.count(variant.family(puzzle, n).sized(n), fundamental=fundamental, **where)

    _conclude(run, format)


@app.command()
@grouped
def check(
    puzzle: PuzzleName,
    file: Annotated[str, Argument(metavar="FILE", help="The boards; - is standard input.")],
    format: Format = "table",
    *,
    variant: Variant,
) -> None:
    """Check the boards in a file against the rules."""

    def run() -> Any:
        from .. import checks

        return checks.check(variant.family(puzzle), Path(file))

    _conclude(run, format)


@app.command()
@grouped
def validate(
    puzzle: PuzzleName,
    targets: Annotated[
        list[str],
        Argument(
            metavar="TARGET...",
            help="file.py:function, a source file, a command with {n}, or a folder.",
        ),
    ],
    task: Annotated[
        str, option("--task", "T", "one (default), all, count, fundamental, model.")
    ] = "one",
    sizes: Sizes = None,
    define: Annotated[str | None, option("--define", "NAME", "The source's size constant.")] = None,
    reference: Reference = None,
    report: ReportFile = None,
    format: Format = "table",
    *,
    variant: Variant,
    search: Search,
) -> None:
    """Run your own code and hold it against CP-SAT. This is no sandbox."""

    def run() -> Any:
        from .. import api

        asked = {"task": task, "define": define, "reference": reference, **vars(search)}
        listed = ",".join(sizes) if sizes else None
        return api.validate(variant.family(puzzle), *targets, sizes=listed, **asked)

    _conclude(run, format, report)


@app.command()
@grouped
def show(
    puzzle: PuzzleName,
    n: Size = None,
    *,
    output: Annotated[
        str, Option("-o", "--output", metavar="FILE", help=".html, .svg, .png or .gif.")
    ],
    solver: Annotated[str | None, option("--solver", "S", "The algorithm to play.")] = None,
    format: Format = "table",
    variant: Variant,
    search: Search,
) -> None:
    """Write a page of solutions and steps, or a picture."""

    def run() -> Any:
        from ..pages import showing

        return showing.show(
            variant.family(puzzle, n).sized(n), output, solver=solver, **vars(search)
        )

    _conclude(run, format)


@app.command("list")
def list_all(format: Format = "table") -> None:
    """List the puzzles, rules and solvers."""
    from ..output.printing import Catalogue

    _conclude(Catalogue, format)


def _conclude(run: Callable[[], Any], format: str, report: str | None = None) -> None:
    """Run with progress, print the result, and exit with its status."""
    from ...models.errors import BadInput
    from ...solvers.interrupts import still_busy
    from ..output.files import checked_path
    from ..output.printing import checked_format, printed
    from ..output.progress import showing_progress
    from ..output.tables import harmless

    def say(text: str) -> None:
        print(harmless(text), file=sys.stderr, flush=True)

    try:
        checked_format(format)
        if report is not None:
            checked_path(report, [".html"])
        try:
            with showing_progress(), redirect_stdout(sys.stderr):  # a rule may print
                result = run()
            status = _status(result)
        except KeyboardInterrupt as interruption:
            result, status = getattr(interruption, "partial", None), INTERRUPTED
        if result is not None:
            text = printed(result, format)
            for note in getattr(result, "notes", ()):
                say(f"note: {note}")
            if text.main:
                print(text.main, flush=True)
            if text.aside:
                say(text.aside)
            if report is not None and status != INTERRUPTED:
                result.save(report)
                say(f"note: wrote {report}")
    except BadInput as error:
        say(f"magicqueens: {error}")
        status = BAD_INPUT
    except BrokenPipeError:  # as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    if status == INTERRUPTED:
        say("magicqueens: interrupted")
        if still_busy():
            os._exit(status)
    raise SystemExit(status)


def _status(result: Any) -> int:
    word = getattr(result, "verdict", None) or getattr(result, "status", None)
    if word in ("disagree", "invalid", "infeasible"):
        return WRONG
    return INCONCLUSIVE if word == "inconclusive" or not getattr(result, "complete", True) else FINE


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        getattr(stream, "reconfigure", dict)(errors="replace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if match := re.search(r"\b(?:magic|queens)\0(-\d+)(\0|$)", "\0".join(sys.argv[1:])):
        print(f"magicqueens: the size must be at least 1, not {match[1]}", file=sys.stderr)
        raise SystemExit(BAD_INPUT)
    try:
        app(prog_name="magicqueens")
    except Exception:
        import traceback

        traceback.print_exc()
        print("magicqueens: this is a fault of ours, not of your input", file=sys.stderr)
        raise SystemExit(OUR_FAULT) from None
