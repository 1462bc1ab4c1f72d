"""A puzzle as the command line describes it: everything but, perhaps, its size."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from typing import Any

from ..models import clues as clue_rules
from ..models.catalog import checked_kind, checked_size, magic_square, n_queens
from ..models.errors import BadInput
from ..models.notation import place, square
from ..models.puzzle import Puzzle
from ..models.rules import Rule
from ..models.terms import Kind
from .reading import clues
from .reading.rule_files import load_rules
from .reading.text import opened

File = str | PathLike[str]


@dataclass(frozen=True)
class Family:
    kind: Kind
    at: Callable[[int], Puzzle]
    n: int | None = None  # where something fixes the size

    def sized(self, n: int | None) -> Puzzle:
        if n is None and self.n is None:
            raise BadInput(f"give the size, as in: {self.kind} {4 if self.kind == 'magic' else 8}")
        return self.at(self.n or 0 if n is None else n)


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

        return Family(puzzle.kind, same, puzzle.n)
    problem = BadInput(f"expected a puzzle, its name, or a function from n to one, not {puzzle!r}")
    for n in range(4, 65) if callable(puzzle) else ():  # its givens may not fit the small sizes
        try:
            if isinstance(sample := puzzle(n), Puzzle):
                return Family(sample.kind, puzzle)
        except BadInput as error:
            problem = problem if n > 4 else error
    raise problem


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
    """A puzzle with rules and clues from files. `n` may be left out where a file tells it."""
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
    kind = checked_kind(puzzle)
    foreign = {"--blocked": blocked, "--regions": regions}
    if kind == "queens":
        foreign = {"--values": values, "--sum": line_sum}
    for flag in (flag for flag, value in foreign.items() if value is not None):
        raise BadInput(f"{flag} is for {'magic' if kind == 'queens' else 'queens'}, not {kind}")
    if n is not None:
        checked_size(kind, n)
    files = [rule_files] if isinstance(rule_files, str | PathLike) else rule_files
    added = [*rules, *(rule for file in files for rule in load_rules(file))]
    without = [without] if isinstance(without, str) else list(without)
    values = None if values is None else list(values)

    marks: dict[str, tuple[File, clues.Clues]] = {}
    for flag, file in [("--given", given), ("--blocked", blocked)]:
        if file is not None:
            with opened(file) as text:
                if kind == "magic":
                    marks[flag] = file, clues.magic_givens(text, n)
                else:
                    marks[flag] = file, clues.marked_squares(text, n, queens=flag == "--given")
    sizes = {file: found.n for file, found in marks.values() if found.n is not None}
    labels = None
    if regions is not None:
        with opened(regions) as text:
            labels = clues.region_labels(text, n)
        sizes[regions] = len(labels)

    def at(n: int) -> Puzzle:
        for file, size in sizes.items():
            _match(file, size, n)
        if kind == "magic":
            base = magic_square(n, *added, without=without, values=values, line_sum=line_sum)
        else:
            base = n_queens(n, *added, without=without, regions=labels)
            for rule in (rule for rule in base.rules if rule.clue):
                rule.origin = ("--regions", str(regions))
        found = [r for flag, (file, read) in marks.items() for r in _rules(base, flag, file, read)]
        return base.under([*found, *base.rules])

    return Family(kind, at, next(iter(sizes.values()), None))


def read_goals(n: int | None, **files: File | None) -> tuple[int | None, dict[str, Any]]:
    """The grids of --nearest and --weights by name, and the size, which they may tell."""
    grids = {}
    for name, file in files.items():
        if file is not None:
            with opened(file) as text:
                grids[name] = clues.number_grid(text, n, blanks=name == "nearest")
            _match(file, len(grids[name]), n := len(grids[name]) if n is None else n)
    return n, grids


def _match(file: File, size: int, n: int) -> None:
    if size != n:
        raise BadInput(f"{file} is for size {size}, which does not match the size {n}")


def _rules(puzzle: Puzzle, flag: str, file: File, read: clues.Clues) -> list[Rule]:
    n, magic = puzzle.n, puzzle.kind == "magic"
    entries: dict[Any, None] = {}
    for entry in read.entries:
        where = f"{file}, line {entry.line}: "
        first, second = entry.place
        if not (0 <= first < n and 0 <= second < n):
            name = (
                place(first, second) if magic else square(first, second) if first >= 0 else "file 0"
            )
            raise BadInput(f"{where}{name} is off the {n}×{n} board")
        if magic and entry.value not in puzzle.domain:
            if entry.value == 0 and read.zero_is_blank:
                continue
            raise BadInput(f"{where}the given {entry.value} is not one of the square's values")
        entries[(first * n + second, entry.value) if magic else entry.place] = None
    if flag == "--blocked":
        rules = [clue_rules.blocked(entries)] if entries else []
    else:
        rules = [clue_rules.given(puzzle.kind, n, cell, value) for cell, value in entries]
    for rule in rules:
        rule.origin = (flag, str(file))
    return rules
