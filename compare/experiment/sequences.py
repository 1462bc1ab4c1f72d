"""`count` at several sizes, and against the terms that are expected."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from ...solvers.answers import Count, Interrupted
from ...solvers.api import count
from ..inputs.expected import read_expected
from ..inputs.families import Family
from ..inputs.ranges import read_numbers
from ..report.sequences import term_in_words
from .counts import Counts, Term
from .plan import sizes_in


def count_sequence(
    family: Family,
    sizes: str | None,
    expect: str | None,
    say: Callable[[str], None],
    journal: str | None,
    **options: Any,
) -> Counts:
    """`say` is told of each term as it is found. `options` are those of `count`."""
    chosen = [family.sized(None).n] if sizes is None else sizes_in(family, sizes, "N")
    puzzles = list(map(family.at, chosen))
    as_typed = chosen if sizes is None else list(dict.fromkeys(read_numbers(sizes, "N")))
    expected = None if expect is None else read_expected(expect, as_typed)
    result = Counts(chosen, expected)

    def add(counted: Count) -> None:
        result.terms.append(Term(counted, (expected or {}).get(counted.n)))
        say(term_in_words(result.terms[-1]))

    try:
        for puzzle in puzzles:
            own_journal = _numbered(journal, puzzle.n) if journal and len(chosen) > 1 else journal
            add(count(puzzle, journal=own_journal, **options))
    except KeyboardInterrupt as interruption:
        if isinstance(interruption, Interrupted):
            add(interruption.partial)
        raise Interrupted(result) from None
    return result


def _numbered(journal: str, n: int) -> Path:
    path = Path(journal)
    return path.parent / f"{path.stem}-{n}{path.suffix}"
