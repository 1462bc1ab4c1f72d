"""The options that change a puzzle: rules, values, and the files of clues and of objectives."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from ...models.catalog import PUZZLE_TYPES, checked_size, make_puzzle, varied
from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ...models.rules import Rule
from ..text.files import opened
from . import clues
from .families import Described, Family, File, family_of
from .python_files import load_function, load_rules


def read_family(
    puzzle: Described,
    n: int | None = None,
    rules: Iterable[Rule | str] = (),
    without: Iterable[str] = (),
    rule_files: Iterable[File] = (),
    given: File | None = None,
    blocked: File | None = None,
    regions: File | None = None,
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
    settings: Mapping[str, Any] | None = None,
    first: int | None = None,
) -> Family:
    plain = family_of(puzzle, n, settings)
    _check_options(plain.type, blocked=blocked, regions=regions, values=values, sum=line_sum)
    is_built_in = isinstance(puzzle, str) and not plain.origin
    if not is_built_in and (values is not None or line_sum is not None):
        raise BadInput("--values and --sum cannot change a puzzle that is already made")
    if first is not None and blocked is None:
        raise BadInput("--first needs --blocked with a file that lists diagonals")
    if n is not None:
        checked_size(plain.type, n)
    added = _with_rule_files(rules, rule_files)
    without = [without] if isinstance(without, str) else list(without)
    values = None if values is None else list(values)

    def at(n: int) -> Puzzle:
        if is_built_in:
            return make_puzzle(plain.type, n, added, without, values, line_sum)
        return varied(plain.at(n), added, without)

    return _with_clues(replace(plain, at=at), n or plain.n, given, blocked, regions, first)


def _with_clues(
    family: Family,
    n: int | None,
    given: File | None,
    blocked: File | None,
    regions: File | None,
    first: int | None,
) -> Family:
    clue_files: dict[str, tuple[File, clues.ClueFile]] = {}
    for flag, file in [("--given", given), ("--blocked", blocked), ("--regions", regions)]:
        if file is not None:
            with opened(file) as text:
                read = family.clue_reader.read(text, n, flag)
                if first is not None and flag == "--blocked":
                    read = read.first_diagonals(first)
            clue_files[flag] = file, read
    sizes = {file: read.n for file, read in clue_files.values() if read.n is not None}

    def at(n: int) -> Puzzle:
        for file, size in sizes.items():
            _check_size(file, size, n)
        bare, found = family.at(n), []
        for flag, (file, read) in clue_files.items():
            found += family.clue_reader.rules_from(bare, read, flag, str(file))
        return bare.under([*found, *bare.rules])

    return replace(family, at=at, n=next(iter(sizes.values()), family.n))


def read_objectives(
    puzzle: str, n: int | None, **files: File | None
) -> tuple[int | None, dict[str, Any]]:
    """The size, which a grid may tell, and the objectives in these files as `solve` takes them."""
    objectives, tells_the_size = {}, puzzle.lower() in PUZZLE_TYPES
    for name, file in files.items():
        if file is None:
            continue
        if name in ("minimize", "maximize"):
            objectives[name] = load_function(str(file), "the objective")
            continue
        with opened(file) as text:
            grid = clues.number_grid(text, n if tells_the_size else None, name == "nearest")
        if tells_the_size:
            n = len(grid) if n is None else n
            _check_size(file, len(grid), n)
        objectives[name] = grid
    return n, objectives


def _check_options(puzzle_type: PuzzleType, **options: object) -> None:
    for name, value in options.items():
        if value is not None and name not in puzzle_type.options:
            owners = [other.name for other in PUZZLE_TYPES.values() if name in other.options]
            raise BadInput(f"--{name} is for {' and '.join(owners)}, not {puzzle_type.name}")


def _with_rule_files(rules: Iterable[Rule | str], files: File | Iterable[File]) -> list[Rule | str]:
    """A rule from a file remembers it, for the command that repeats a run."""
    paths = [files] if isinstance(files, str | PathLike) else files
    file_of = {rule: str(path) for path in paths for rule in load_rules(path)}
    tagged: dict[Rule | str, Rule] = {
        rule: rule if rule.is_ours else replace(rule, origin=("--rules", file))
        for rule, file in file_of.items()
    }
    return [
        tagged.get(rule, rule) if isinstance(rule, Rule) else rule for rule in [*rules, *tagged]
    ]


def _check_size(file: File, size: int, n: int) -> None:
    if size != n:
        raise BadInput(f"{file} is for size {size}, which does not match the size {n}")
