"""What is printed for `count` as a table, or at several sizes."""

from ...models.wording import listed, plural
from ..experiment.results import Verdict
from ..experiment.sequences import Counts, Term
from .tables import Content, Table

COLUMNS = ("puzzle", "n", "solver", "count", "complete", "seconds", "expected", "verdict")
SHIFTS = (1, -1, 2, -2)  # by which a b-file's index may differ from the size
FEWEST_FOR_A_SHIFT = 3  # terms that must then agree


def term_in_words(term: Term) -> str:
    if term.verdict == Verdict.AGREE:
        return f"{term.counted!r}, as expected"
    if term.verdict == Verdict.DISAGREE:
        return f"{term.counted!r}, NOT the expected {term.expected:,}"
    return repr(term.counted)


def as_rows(counts: Counts, as_data: bool) -> Content:
    terms = [term.to_json() | {"seconds": round(term.counted.seconds, 6)} for term in counts.terms]
    table = Table.of(terms, COLUMNS)
    return Content([table if as_data else table.without_empty_columns()], closing=_verdict(counts))


def conclusion(counts: Counts) -> Content:
    """What follows the terms, each of which was printed as it was found."""
    each = (term.counted for term in counts.terms)
    terms = ", ".join(f"{c.count}" if c.complete else f"at least {c.count}" for c in each)
    return Content(closing=[f"sequence: {terms or 'no term was found'}", *_verdict(counts)])


def _verdict(counts: Counts) -> list[str]:
    if counts.expected is None:
        return []
    lines, compared = [], [term for term in counts.terms if term.verdict]
    if lacking := [n for n in counts.sizes if n not in counts.expected]:
        lines.append(f"no term is expected at n = {listed(lacking)}, so nothing is compared there")
    alike = [term for term in compared if term.verdict == counts.verdict]
    share = f"{len(alike)} of {plural(len(compared), 'term')}"
    if counts.verdict == Verdict.DISAGREE:
        lines += _shift(counts)
        share += f", first at n = {alike[0].counted.n}"
    elif len(counts.terms) < len(counts.sizes):
        share = f"interrupted after {plural(len(counts.terms), 'term')}"
    elif not alike:
        share = "a count was stopped"
    return [*lines, f"verdict: {counts.verdict} ({share})"]


def _shift(counts: Counts) -> list[str]:
    expected = counts.expected or {}
    whole = [term.counted for term in counts.terms if term.counted.complete]
    for shift in SHIFTS:
        pairs = [
            (each.count, expected[each.n + shift]) for each in whole if each.n + shift in expected
        ]
        if len(set(pairs)) >= FEWEST_FOR_A_SHIFT and all(ours == theirs for ours, theirs in pairs):
            return [f"the count at each n is the term that is expected at n{shift:+}"]
    return []
