"""A puzzle as the command line describes it: everything but, perhaps, its size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

from ..models.catalog import checked_size, make_puzzle, regions_rule
from ..models.errors import BadInput
from ..models.puzzle import Puzzle
from ..models.puzzle_type import PuzzleType
from ..models.registry import PUZZLE_TYPES, type_named
from ..models.rules import Rule
from .reading import clues
from .reading.clue_rules import CLUE_READERS
from .reading.rule_files import load_rules
from .reading.text import opened

File = str | PathLike[str]
SAMPLE_SIZES = range(4, 65)  # at which a function is tried; its givens may not fit the small ones


@dataclass(frozen=True)
class Family:
    type: PuzzleType
    at: Callable[[int], Puzzle]
    n: int | None = None  # where something fixes the size

    def sized(self, n: int | None) -> Puzzle:
        n = self.n if n is None else n
        if n is None:
            raise BadInput(f"give the size, as in: {self.type.name} {self.type.sizes.example}")
        return self.at(n)


def family_of(puzzle: str | Puzzle | Callable[[int], Puzzle] | Family) -> Family:
    if isinstance(puzzle, Family):
        return puzzle
    if isinstance(puzzle, str):
        return read_family(puzzle)
    if isinstance(puzzle, Puzzle):

        def same(n: int) -> Puzzle:
            if n != puzzle.n:
                raise BadInput(f"the puzzle has size {puzzle.n}, not {n}; pass a function of n")
            return puzzle

        return Family(puzzle.type, same, puzzle.n)
    refusals = []
    for n in SAMPLE_SIZES if callable(puzzle) else ():
        try:
            if isinstance(sample := puzzle(n), Puzzle):
                return Family(sample.type, puzzle)
        except BadInput as error:
            refusals.append(error)
    if refusals:
        raise refusals[0]
    raise BadInput(f"expected a puzzle, its name, or a function from n to one, not {puzzle!r}")


def read_puzzle(
    puzzle: str,
    n: int | None = None,
    *rules: Rule | str,
    without: Iterable[str] = (),
    rule_files: Iterable[File] = (),
    given: File | None = None,
    blocked: File | None = None,
    regions: File | None = None,
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
) -> Puzzle:
    """A puzzle with rules and clues from files. `n` may be left out where a file tells it.

    `puzzle` is "magic" or "queens". `rule_files` are Python files whose rules are all added.
    `given`, `blocked` and `regions` are the files of those options. The other arguments are those
    of `magic_square` and `n_queens`.
    """
    family = read_family(
        puzzle, n, rules, without, rule_files, given, blocked, regions, values, line_sum
    )
    return family.sized(n)


def read_family(
    puzzle: str,
    n: int | None = None,
    rules: Iterable[Rule | str] = (),
    without: Iterable[str] = (),
    rule_files: Iterable[File] = (),
    given: File | None = None,
    blocked: File | None = None,
    regions: File | None = None,
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
) -> Family:
    puzzle_type = type_named(puzzle)
    _check_options(puzzle_type, blocked=blocked, regions=regions, values=values, sum=line_sum)
    if n is not None:
        checked_size(puzzle_type, n)
    added = _with_rule_files(rules, rule_files)
    without = [without] if isinstance(without, str) else list(without)
    values = None if values is None else list(values)

    reader = CLUE_READERS[puzzle_type.layout]
    clue_files: dict[str, tuple[File, clues.ClueFile]] = {}
    for flag, file in [("--given", given), ("--blocked", blocked)]:
        if file is not None:
            with opened(file) as text:
                clue_files[flag] = file, reader.read(text, n, flag)
    sizes = {file: read.n for file, read in clue_files.values() if read.n is not None}
    labels = None
    if regions is not None:
        with opened(regions) as text:
            labels = clues.region_labels(text, n)
        sizes[regions] = len(labels)

    def at(n: int) -> Puzzle:
        for file, size in sizes.items():
            _check_size(file, size, n)
        bare = make_puzzle(puzzle_type, n, added, without, values, line_sum)
        found = []
        for flag, (file, read) in clue_files.items():
            made = reader.rules(bare, read, flag, str(file))
            found += [replace(rule, origin=(flag, str(file))) for rule in made]
        if labels is not None:
            found.append(replace(regions_rule(bare, labels), origin=("--regions", str(regions))))
        return bare.under([*found, *bare.rules])

    return Family(puzzle_type, at, next(iter(sizes.values()), None))


def read_objectives(n: int | None, **files: File | None) -> tuple[int | None, dict[str, Any]]:
    """The grids of --nearest and --weights by name, and the size, which they may tell."""
    grids = {}
    for name, file in files.items():
        if file is None:
            continue
        with opened(file) as text:
            grids[name] = clues.number_grid(text, n, blanks=name == "nearest")
        if n is None:
            n = len(grids[name])
        _check_size(file, len(grids[name]), n)
    return n, grids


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
        rule: rule if rule.builtin else replace(rule, origin=("--rules", file))
        for rule, file in file_of.items()
    }
    return [
        tagged.get(rule, rule) if isinstance(rule, Rule) else rule for rule in [*rules, *tagged]
    ]


def _check_size(file: File, size: int, n: int) -> None:
    if size != n:
        raise BadInput(f"{file} is for size {size}, which does not match the size {n}")
