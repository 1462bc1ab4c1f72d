"""The `magicqueens` command. Each command parses, calls one library function and prints."""

import atexit
import gc
import io
import re
import signal
import sys
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Exit, Option, Typer

from .conclusion import BAD_INPUT, conclude, guard_streams, line_printer, report_failure
from .options import (
    Define,
    Expect,
    Explain,
    Format,
    Input,
    Lab,
    Many,
    Match,
    Maximize,
    Minimize,
    OneOrMoreSizes,
    PuzzleName,
    Reference,
    ReportFile,
    RunOptions,
    Size,
    Sizes,
    SolverName,
    Unconfined,
    UpToSymmetry,
    Variant,
    grouped,
    joined,
    option,
)

WHOLE_NUMBER = re.compile(r"\s*[+-]?[0-9]{1,400}\s*")
STANDARD_STREAMS = (0, 1, 2)
OBJECTS_BETWEEN_COLLECTIONS = 50_000  # with the usual 700, collecting takes a tenth of the imports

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


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"magicqueens {version('magicqueens')}", flush=True)
        raise Exit


@app.callback()
def program(
    version: Annotated[
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
@grouped
def compare(
    puzzle: Annotated[str | None, Argument(metavar="PUZZLE", help="Default: both.")] = None,
    sizes: Sizes = None,
    task: Annotated[str | None, option("--task", "T", "one, all, count or fundamental.")] = None,
    solvers: Annotated[
        Many, option("--solvers", "a,b", "Names or programs. Default: the quick.")
    ] = None,
    repeats: Annotated[int | None, option("--repeats", "K", "Default: 3 for short runs.")] = None,
    reference: Reference = None,
    report: ReportFile = None,
    format: Format = "table",
    details: Annotated[bool, Option("--details", help="Print a row for each run.")] = False,
    summary: Annotated[
        bool, Option("--summary", help="Print the small tables in Markdown or LaTeX too.")
    ] = False,
    unconfined: Unconfined = False,
    input: Input = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    define: Define = None,
    *,
    lab: Lab,
    variant: Variant,
    each_run: RunOptions,
) -> None:
    """Hold solvers and formulations against CP-SAT, with their times."""

    def run() -> Any:
        from ...models.errors import BadInput
        from ..api import cross_check

        if puzzle is None and variant != Variant():
            raise BadInput(
                "rules, clues and values need a puzzle: compare magic, or compare queens"
            )
        changes, first = variant.apart_from_first(bool(lab.instances))
        return cross_check(
            None if puzzle is None else changes.family(puzzle, None, joined(sizes), unconfined),
            first=first,
            sizes=joined(sizes),
            task=task,
            solvers=joined(solvers),
            repeats=repeats,
            reference=reference,
            unconfined=unconfined,
            input=input,
            minimize=minimize,
            maximize=maximize,
            define=define,
            **lab.arguments(),
            **vars(each_run),
        )

    conclude(run, format, report, details, summary, lab.plot)


@app.command()
@grouped
def solve(
    puzzle: PuzzleName,
    n: OneOrMoreSizes = None,
    all: Annotated[bool, Option("--all", help="List every solution.")] = False,
    fundamental: Annotated[bool, Option("--fundamental", help="List one of each class.")] = False,
    unique: Annotated[bool, Option("--unique", help="Say whether there is a second.")] = False,
    nearest: Annotated[str | None, option("--nearest", "FILE", "Stay close to this grid.")] = None,
    weights: Annotated[str | None, option("--weights", "FILE", "Maximise these weights.")] = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    expect: Expect = None,
    solver: SolverName = None,
    format: Format = "table",
    *,
    variant: Variant,
    each_run: RunOptions,
) -> None:
    """Find a solution, or say why there is none. With an objective, also at several sizes."""
    say = line_printer(format)

    def run() -> Any:
        from ...solvers import api
        from ..experiment.sequences import sequence_of_optima
        from ..inputs.puzzle_options import read_objectives
        from ..report.sequences import term_in_words

        files = {"nearest": nearest, "weights": weights, "minimize": minimize, "maximize": maximize}
        is_one_size = n is None or WHOLE_NUMBER.fullmatch(n)
        size, asked = read_objectives(puzzle, int(n) if n and is_one_size else None, **files)
        asked |= {"all": all, "fundamental": fundamental, "unique": unique, "solver": solver}
        asked |= vars(each_run)
        family = variant.family(puzzle, size, n)
        if is_one_size and expect is None:
            return api.solve(family.sized(size), **asked)
        return sequence_of_optima(family, n, expect, lambda term: say(term_in_words(term)), **asked)

    conclude(run, format)


@app.command()
@grouped
def count(
    puzzle: PuzzleName,
    n: OneOrMoreSizes = None,
    fundamental: Annotated[bool, Option("--fundamental", help="Count the classes.")] = False,
    expect: Expect = None,
    solver: SolverName = None,
    scheduler: Annotated[str | None, option("--scheduler", "ADDRESS", "Of a Dask cluster.")] = None,
    journal: Annotated[str | None, option("--journal", "FILE", "Record parts, and resume.")] = None,
    format: Format = "table",
    *,
    variant: Variant,
    each_run: RunOptions,
) -> None:
    """Count the solutions, at one size or as a sequence."""
    say = line_printer(format)

    def run() -> Any:
        from ...solvers import api
        from ..experiment.sequences import count_sequence
        from ..report.sequences import term_in_words

        asked = {"solver": solver, "scheduler": scheduler, "journal": journal, **vars(each_run)}
        asked["fundamental"] = fundamental
        size = int(n) if n and WHOLE_NUMBER.fullmatch(n) else None
        family = variant.family(puzzle, size, n)
        if expect is None and (n is None or size is not None):
            return api.count(family.sized(size), **asked)
        return count_sequence(family, n, expect, lambda term: say(term_in_words(term)), **asked)

    conclude(run, format, if_stopped=_how_to_resume(journal, scheduler))


def _how_to_resume(journal: str | None, scheduler: str | None) -> str | None:
    if not (journal or scheduler):
        return None
    from ..experiment.commands import shell  # with the runners, which a plain count need not load

    command = shell(["magicqueens", *sys.argv[1:]])
    if journal:
        return f"to resume: {command}"
    return f"to count again, in a way that can resume: {command} --journal count.jsonl"


@app.command()
@grouped
def check(
    puzzle: PuzzleName,
    file: Annotated[str, Argument(metavar="FILE", help="The boards; - is standard input.")],
    explain: Explain = False,
    match: Match = None,
    format: Format = "table",
    *,
    variant: Variant,
) -> None:
    """Check the boards in a file against the rules."""

    def run() -> Any:
        from .. import check_boards

        return check_boards.check(variant.family(puzzle), Path(file), explain=explain, match=match)

    conclude(run, format)


@app.command()
@grouped
def validate(
    puzzle: PuzzleName,
    targets: Annotated[
        list[str],
        Argument(
            metavar="TARGET...",
            help="A source file, FILE:function, an executable, a command with {n}, or a folder.",
        ),
    ],
    task: Annotated[
        str | None,
        option("--task", "T", "one, all, count, fundamental, model, check or complete."),
    ] = None,
    sizes: Sizes = None,
    input: Input = None,
    instances: Annotated[
        str | None,
        option("--instances", "N|FOLDER", "So many of each size, or your own."),
    ] = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    define: Define = None,
    trials: Annotated[int | None, option("--trials", "K", "Run each size K times.")] = None,
    explain: Explain = False,
    match: Match = None,
    up_to_symmetry: UpToSymmetry = False,
    unconfined: Unconfined = False,
    reference: Reference = None,
    report: ReportFile = None,
    feedback: Annotated[
        str | None, option("--feedback", "FOLDER", "Also write a text for each submission.")
    ] = None,
    format: Annotated[
        str,
        option("--format", "F", "table, markdown, csv, json, latex, junit or gradescope."),
    ] = "table",
    *,
    variant: Variant,
    each_run: RunOptions,
) -> None:
    """Run programs, confined as far as the system allows, and hold them against CP-SAT."""

    def run() -> Any:
        from .. import api
        from ..programs.targets import targets_of
        from ..report.feedback import check_feedback
        from ..report.marks import refuse_unless_one
        from ..report.tables import FORMATS_OF_MARKS

        if format.lower() == "gradescope":
            refuse_unless_one(targets_of(targets))
        if feedback is not None:
            check_feedback(Path(feedback), targets, [each.name for each in targets_of(targets)])
        is_a_number = bool(instances and WHOLE_NUMBER.fullmatch(instances))
        changes, first = variant.apart_from_first(bool(instances and not is_a_number))
        return api.validate(
            changes.family(puzzle, None, joined(sizes), unconfined),
            *targets,
            task=task,
            sizes=joined(sizes),
            define=define,
            trials=trials,
            explain=explain,
            match=match,
            up_to_symmetry=up_to_symmetry,
            unconfined=unconfined,
            reference=reference,
            input=input,
            instances=int(instances) if instances and is_a_number else instances,
            first=first,
            minimize=minimize,
            maximize=maximize,
            marking=feedback is not None or format.lower() in FORMATS_OF_MARKS,
            **vars(each_run),
        )

    conclude(run, format, report, feedback=feedback, has_marks=True)


@app.command()
@grouped
def show(
    puzzle: PuzzleName,
    n: Size = None,
    *,
    output: Annotated[
        str, Option("-o", "--output", metavar="FILE", help=".html, .svg, .png or .gif.")
    ],
    solver: Annotated[
        str | None, option("--solver", "S", "The algorithm to play: a name, or FILE.py:f.")
    ] = None,
    format: Format = "table",
    variant: Variant,
    each_run: RunOptions,
) -> None:
    """Write a page of solutions and steps, or a picture."""

    def run() -> Any:
        from ..show.api import show

        return show(variant.family(puzzle, n).sized(n), output, solver=solver, **vars(each_run))

    conclude(run, format)


@app.command()
@grouped
def export(
    puzzle: PuzzleName,
    n: Size = None,
    *,
    output: Annotated[
        str, Option("-o", "--output", metavar="FILE", help=".mzn, .cnf, or .pbtxt for CP-SAT.")
    ],
    model: Annotated[str | None, option("--model", "M", "A formulation; see `list`.")] = None,
    minimize: Minimize = None,
    maximize: Maximize = None,
    format: Format = "table",
    variant: Variant,
) -> None:
    """Write the model with all its rules, for MiniZinc, CP-SAT or a SAT solver."""

    def run() -> Any:
        from .. import export_model

        made = variant.family(puzzle, n).sized(n)
        return export_model.export(made, output, model=model, minimize=minimize, maximize=maximize)

    conclude(run, format)


@app.command("list")
def list_all(format: Format = "table") -> None:
    """List the puzzles, rules, formulations and solvers."""
    from ..report.catalogue import Catalogue

    conclude(Catalogue, format)


def _skip_the_last_collection() -> None:
    """It takes a fifth of a short command's time. But it closes the files that a rule left open."""
    files = [each for each in gc.get_objects() if type(each) is io.FileIO and not each.closed]
    if not any(file.writable() and file.fileno() not in STANDARD_STREAMS for file in files):
        gc.freeze()


def main() -> None:
    guard_streams()
    atexit.register(_skip_the_last_collection)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    for ending in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(ending) != signal.SIG_IGN:  # as SIGHUP is under nohup
            signal.signal(ending, signal.default_int_handler)
    for word, following in pairwise(sys.argv[1:]):
        is_a_puzzle = word.isalpha() or ".py:" in word
        if is_a_puzzle and re.fullmatch(r"-\d+", following):  # Typer would see an unknown option
            print(f"magicqueens: the size must be at least 1, not {following}", file=sys.stderr)
            raise SystemExit(BAD_INPUT)
    try:
        app(prog_name="magicqueens")
    except Exception as error:
        raise SystemExit(report_failure(error)) from None
