"""What is printed for `count` as a table, and for a sequence of counts or of optima."""

from ...models.wording import listed, plural
from ...solvers.answers import Count, summary
from ..experiment.results import Verdict
from ..experiment.sequences import Term, Terms
from .tables import Content, Table

COLUMNS = ("puzzle", "n", "solver", "count", "complete", "seconds", "expected", "verdict")
COLUMNS_OF_OPTIMA = (*COLUMNS[:3], "objective", *COLUMNS[4:])
SHIFTS = (1, -1, 2, -2)  # by which a b-file's index may differ from the size
FEWEST_FOR_A_SHIFT = 3  # terms that must then agree


def term_in_words(term: Term) -> str:
    result = term.result
    said = repr(result) if isinstance(result, Count) else summary(result).replace("\n", "; ")
    if term.verdict == Verdict.AGREE:
        return f"{said}, as expected"
    return (
        f"{said}, NOT the expected {term.expected:,}" if term.verdict == Verdict.DISAGREE else said
    )


def as_rows(counts: Terms, as_data: bool) -> Content:
    terms = [term.to_json() | {"seconds": round(term.result.seconds, 6)} for term in counts.terms]
    columns = COLUMNS if counts.key == "counts" else COLUMNS_OF_OPTIMA
    table = Table.of(terms, columns)
    return Content([table if as_data else table.without_empty_columns()], closing=_verdict(counts))


def conclusion(counts: Terms) -> Content:
    """What follows the terms, each of which was printed as it was found."""
    terms = ", ".join(map(_value, counts.terms))
    return Content(closing=[f"sequence: {terms or 'no term was found'}", *_verdict(counts)])


def _value(term: Term) -> str:
    if term.result.complete:
        return "none" if term.value is None else str(term.value)
    return f"at least {term.value}" if isinstance(term.result, Count) else "unknown"


def _verdict(counts: Terms) -> list[str]:
    if counts.expected is None:
        return []
    lines, compared = [], [term for term in counts.terms if term.verdict]
    if lacking := [n for n in counts.sizes if n not in counts.expected]:
        lines.append(f"no term is expected at n = {listed(lacking)}, so nothing is compared there")
    alike = [term for term in compared if term.verdict == counts.verdict]
    share = f"{len(alike)} of {plural(len(compared), 'term')}"
    if counts.verdict == Verdict.DISAGREE:
        lines += _shift(counts)
        share += f", first at n = {alike[0].result.n}"
    elif len(counts.terms) < len(counts.sizes):
        share = f"interrupted after {plural(len(counts.terms), 'term')}"
    elif not alike:
        share = "a count was stopped" if counts.key == "counts" else "a search was stopped"
    return [*lines, f"verdict: {counts.verdict} ({share})"]


def _shift(counts: Terms) -> list[str]:
    expected = counts.expected or {}
    whole = {term.result.n: term.value for term in counts.terms if term.result.complete}
    for shift in SHIFTS:
        pairs = [(whole[n], expected[n + shift]) for n in whole if n + shift in expected]
        if len(set(pairs)) >= FEWEST_FOR_A_SHIFT and all(ours == theirs for ours, theirs in pairs):
            return [f"the count at each n is the term that is expected at n{shift:+}"]
    return []
