"""The files of --instances. The givens, blocked squares or regions in each make a puzzle."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from ...models.errors import BadInput
from ...models.puzzle import Puzzle
from ..text.files import opened
from .clues import holds_blocked_squares, holds_regions
from .families import Family

NO_INSTANCE = re.compile(
    r"(readme|licen[cs]e|credits|notes|verdicts)(\..*)?|.*\.(md|py|mzn|json|html|png|svg|pdf)",
    re.IGNORECASE,
)
NAMED_FILES = 5  # in a note


@dataclass(frozen=True)
class Instance:
    name: str | None  # of its file in a folder
    puzzle: Puzzle


def files_in(folder: str | PathLike[str], notes: list[str]) -> list[Path]:
    """In the order of their names, with 2 before 10."""
    try:
        entries = [path for path in Path(folder).iterdir() if not path.name.startswith((".", "~$"))]
    except OSError as error:
        raise BadInput(f"cannot read the folder {folder}: {error.strerror}") from None
    entries.sort(key=lambda path: re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.name))
    others = [path for path in entries if path.is_dir() or NO_INSTANCE.fullmatch(path.name)]
    if len(others) == len(entries):
        raise BadInput(f"{folder} holds no files of givens or blocked squares")
    if others:
        notes.append(f"not taken as instances: {_some(others)}")
    return [path for path in entries if path not in others]


def read_instances(
    family: Family, files: Sequence[Path], sizes: Sequence[int], first: int | None, notes: list[str]
) -> list[Instance]:
    """A file that does not tell its size is run at each of `sizes`, which also pick the others.

    Of a file that lists diagonals, the `first` so many are taken.
    """
    instances, read_as = [], {"--given": [], "--blocked": [], "--regions": []}
    uses_first, of_other_sizes = False, []
    for file in files:
        with opened(file) as text:
            flag = _option_for(family, file, text)
            clues = family.clue_reader.read(text, None, flag)
            if first is not None and clues.diagonals is not None:
                clues, uses_first = clues.first_diagonals(first), True
        if clues.n is None and not sizes:
            raise BadInput(f"{file} does not tell the size of its board; give that with --sizes")
        if clues.n is not None and sizes and clues.n not in sizes:
            of_other_sizes.append(file)
            continue
        read_as[flag].append(file)
        for n in sizes if clues.n is None else [clues.n]:
            bare = family.at(n)
            rules = family.clue_reader.rules_from(bare, clues, flag, str(file))
            instances.append(Instance(file.name, bare.under([*rules, *bare.rules])))
    if first is not None and not uses_first:
        raise BadInput(f"--first is for files of diagonals, and {files[0].parent} has none")
    if not instances:
        raise BadInput(f"no file in {files[0].parent} has one of the sizes of --sizes")
    if of_other_sizes:
        notes.append(f"not run, as their size is not among --sizes: {_some(of_other_sizes)}")
    for flag, read in read_as.items():
        if read and "blocked" in family.type.options:
            notes.append(f"read as with {flag}: {_some(read)}")
    return instances


def _option_for(family: Family, file: Path, text: str) -> str:
    """The one that takes such a file."""
    options, names = family.type.options, [file.name, file.resolve().parent.name]
    if "regions" in options and holds_regions(text):
        return "--regions"
    return "--blocked" if "blocked" in options and holds_blocked_squares(text, names) else "--given"


def _some(files: Sequence[Path]) -> str:
    names = ", ".join(file.name for file in files[:NAMED_FILES])
    return names if len(files) <= NAMED_FILES else f"{names} and {len(files) - NAMED_FILES:,} more"
