"""The options that several commands share. Nothing heavy is imported until a command runs."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

if TYPE_CHECKING:
    from ..inputs.families import Family


def option(name: str, metavar: str, help: str) -> Any:
    return Option(name, metavar=metavar, help=help, show_default=False)


Many = list[str] | None
PuzzleName = Annotated[
    str, Argument(metavar="PUZZLE", help="magic, queens, FILE.py:f or a script.")
]
Size = Annotated[int | None, Argument(metavar="N", help="The size; a file may tell it.")]
Format = Annotated[str, option("--format", "F", "table (default), markdown, csv, json or latex.")]
SolverName = Annotated[str | None, option("--solver", "S", "Default: the fastest that can do it.")]
Sizes = Annotated[Many, option("--sizes", "LIST", "As in 5, 3,5,7, 1..10 or 3..21:2.")]
Reference = Annotated[
    str | None, option("--reference", "S", "The solver to trust. Default: cpsat.")
]
Explain = Annotated[bool, Option("--explain", help="Show how each line was read.")]
Match = Annotated[str | None, option("--match", "REGEX", "Read only these lines, or group 1.")]
UpToSymmetry = Annotated[
    bool, Option("--up-to-symmetry", help="One board of each class is enough.")
]
Unconfined = Annotated[
    bool, Option("--unconfined", help="Let programs use your files, environment and network.")
]
Input = Annotated[
    str | None,
    option("--input", "FORM", "Of a board: grid, rows, pairs, pairs0, regions or FILE.py:f."),
]
Minimize = Annotated[str | None, option("--minimize", "FILE.py:f", "A function of x.")]
Maximize = Annotated[str | None, option("--maximize", "FILE.py:f", "The same.")]
Define = Annotated[str | None, option("--define", "NAME", "The source's size constant.")]
Expect = Annotated[str | None, option("--expect", "LIST", "As in 1,0,0,2; or an OEIS b-file.")]
OneOrMoreSizes = Annotated[str | None, Argument(metavar="N", help="The size, or several: 1..10.")]
ReportFile = Annotated[str | None, option("--report", "FILE.html", "Also write a report page.")]


@dataclass(frozen=True)
class Variant:
    """What changes the puzzle. Files are lists so that a second one is refused, not ignored."""

    added: Annotated[Many, option("--with", "RULE", "Add a rule; see `list`. Repeatable.")] = None
    without: Annotated[Many, option("--without", "RULE", "Drop a base rule. Repeatable.")] = None
    rules: Annotated[Many, option("--rules", "FILE.py", "Add its rules, or FILE.py:name.")] = None
    given: Annotated[Many, option("--given", "FILE", "A grid with blanks, or chess squares.")] = (
        None
    )
    blocked: Annotated[Many, option("--blocked", "FILE", "Squares where no queen may stand.")] = (
        None
    )
    first: Annotated[int | None, option("--first", "D", "Of the diagonals in that file.")] = None
    regions: Annotated[Many, option("--regions", "FILE", "A grid of labels, one queen each.")] = (
        None
    )
    values: Annotated[Many, option("--values", "LIST", "As in 0..8 or primes:5..113.")] = None
    line_sum: Annotated[int | None, option("--sum", "S", "The square's line sum.")] = None
    settings: Annotated[Many, option("--set", "NAME=V", "An argument of FILE.py:function.")] = None

    def apart_from_first(self, has_a_folder: bool) -> tuple["Variant", int | None]:
        """--first is for the files of --instances, unless there is one of --blocked."""
        if has_a_folder and not self.blocked:
            return replace(self, first=None), self.first
        return self, None

    def family(
        self, puzzle: str, n: int | None = None, sizes: str | None = None, unconfined: bool = False
    ) -> "Family":
        from ..inputs.families import read_settings
        from ..inputs.puzzle_options import read_family
        from ..inputs.ranges import read_values
        from ..puzzles import with_its_script_run

        return read_family(
            with_its_script_run(puzzle, sizes if n is None else n, unconfined),
            n,
            rules=names_in(self.added),
            without=names_in(self.without),
            rule_files=self.rules or (),
            given=one_file("--given", self.given),
            blocked=one_file("--blocked", self.blocked),
            regions=one_file("--regions", self.regions),
            values=read_values(",".join(self.values)) if self.values else None,
            line_sum=self.line_sum,
            settings=read_settings(self.settings or ()),
            first=self.first,
        )


@dataclass(frozen=True)
class RunOptions:
    """What each run of a solver or a program gets."""

    time_limit: Annotated[
        float | None, option("--time-limit", "SECONDS", "Per run. Default: 60 when comparing.")
    ] = None
    workers: Annotated[
        int | None, option("--workers", "K", "Default: all cores, but one for timed runs.")
    ] = None
    seed: Annotated[int, option("--seed", "SEED", "For randomised searches, ours and yours.")] = 0


@dataclass(frozen=True)
class Lab:
    """What turns a comparison into an experiment."""

    models: Annotated[Many, option("--models", "a,b", "See `list`; FILE.py:f, or a script.")] = None
    param: Annotated[Many, option("--param", "KEY=V,V", "Of CP-SAT. Repeatable.")] = None
    seeds: Annotated[Many, option("--seeds", "LIST", "Run with each, as in 1..5.")] = None
    instances: Annotated[
        str | None, option("--instances", "FOLDER", "Of files of givens or blocked squares.")
    ] = None
    up_to_symmetry: UpToSymmetry = False
    stats: Annotated[bool, Option("--stats", help="Show model size and search effort.")] = False
    baseline: Annotated[
        str | None, option("--baseline", "OLD.json", "Mark what has changed since that run.")
    ] = None
    plot: Annotated[str | None, option("--plot", "FILE", "Also write .png, .svg or .pdf.")] = None

    def arguments(self) -> dict[str, Any]:
        """For `cross_check`. The plot is written after the tables are printed, so none is lost."""
        return vars(self) | {
            "models": joined(self.models),
            "seeds": joined(self.seeds),
            "plot": None,
        }


def joined(options: Many) -> str | None:
    """A repeated option as one list with commas."""
    return ",".join(options) if options else None


def one_file(flag: str, files: Many) -> str | None:
    from ...models.errors import BadInput

    if files and len(files) > 1:
        raise BadInput(f"{flag} takes one file, not {' and '.join(files)}")
    return files[0] if files else None


def names_in(options: Many) -> list[str]:
    return [name.strip() for option in options or () for name in option.split(",")]


def grouped(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of a `Lab`, `Variant` or `RunOptions` parameter as options."""
    signature = inspect.signature(command)
    groups = {
        p.name: p.annotation
        for p in signature.parameters.values()
        if p.annotation in (Lab, Variant, RunOptions)
    }
    parameters = [p for p in signature.parameters.values() if p.name not in groups]
    for group in groups.values():
        shared = inspect.signature(group).parameters.values()
        parameters += [p.replace(kind=p.KEYWORD_ONLY) for p in shared]

    @functools.wraps(command)
    def run(**given: Any) -> None:
        made = {
            name: group(*(given.pop(f.name) for f in fields(group)))
            for name, group in groups.items()
        }
        command(**given, **made)

    vars(run)["__signature__"] = signature.replace(parameters=parameters)
    run.__annotations__ = {p.name: p.annotation for p in parameters}
    return run
