"""`read_puzzle`, and the one kind of puzzle that has to be run to be read: a script."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ..models.puzzle import Puzzle
from ..models.rules import Rule
from .inputs.families import SIZES_LIMIT, Described, File, names_a_script
from .inputs.options import Options
from .inputs.puzzle_options import read_family
from .inputs.ranges import Numbers, numbers_in


def read_puzzle(
    puzzle: str | Puzzle | Callable[..., Puzzle],
    n: int | None = None,
    *rules: Rule | str,
    without: Iterable[str] = (),
    rule_files: Iterable[File] = (),
    given: File | None = None,
    blocked: File | None = None,
    regions: File | None = None,
    values: Iterable[int] | None = None,
    line_sum: int | None = None,
    set: Mapping[str, Any] | None = None,
    first: int | None = None,
) -> Puzzle:
    """A puzzle with rules and clues from files. `n` may be left out where a file tells it.

    `puzzle` is "magic", "queens", a puzzle, a function that returns one, "file.py:function", or a
    script. `set` has that function's other arguments. `rule_files` are Python files whose rules are
    all added, or "file.py:name" for one. `given`, `blocked` and `regions` are the files of those
    options, and `first` is how many of the diagonals that `blocked` lists are taken. The other
    arguments are those of `magic_square` and `n_queens`.
    """
    family = read_family(
        with_its_script_run(puzzle, n),
        n,
        rules,
        without,
        rule_files,
        given,
        blocked,
        regions,
        values,
        line_sum,
        set,
        first,
    )
    return family.sized(n)


def with_its_script_run(
    puzzle: Described, sizes: Numbers | None = None, unconfined: bool = False
) -> Described:
    """Any other puzzle stays as it is. A script is run as it stands, unless `sizes` are given."""
    if not names_a_script(puzzle):
        return puzzle
    from .programs.scripts.puzzles import family_of_a_script

    n = None if sizes is None else min(numbers_in(sizes, "--sizes", SIZES_LIMIT), default=None)
    return family_of_a_script(str(puzzle), n, Options(unconfined=unconfined))
