"""The one convention that explains a whole run: its notations, and the lines round its boards.

Every notation reads a sample of each output. The one that accounts for the most lines is taken,
and then others for as long as they find typical boards in what is left. Only the shape of the
output counts, and only at sizes that are large enough to tell the notations apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..text.labels import wording
from ..text.lines import Lines
from .notations import Notations
from .notations.notation import Fit, Match, Notation, Sample
from .remarks import Role, names_other_data, role_of

SAMPLE_LINES = 300  # from the start and from the end of an output; a large board gets more
LINES_PER_ROW = 3  # with its frame

Span = tuple[int, int, Match]  # the sample, the index at which the match starts, and the match


@dataclass(frozen=True)
class Convention:
    family: Notations
    notations: tuple[Notation, ...]  # those in use, the main one first
    others: tuple[Notation, ...] = ()  # where none is in use, those that may say what is damaged
    labels: frozenset[str] = frozenset()  # the wordings under which typical boards appear
    preamble: tuple[str, ...] = ()  # the wordings of the lines before the first board
    closing: tuple[str, ...] = ()  # and of those after the last
    is_guess: bool = False  # whether no output was large enough to show it

    def takes(self, match: Match) -> bool:
        """Whether this is a board, rather than "Conflicts: 0 0 1 0" or the like."""
        label = match.label
        return not (label and names_other_data(label)) or wording(label) in self.labels


def infer_convention(
    family: Notations, outputs: Sequence[tuple[Lines, int | None]], is_of_boards: bool = False
) -> Convention:
    """`outputs` have their sizes, where known. If they are known to be of boards, as a file for
    `check` is, every line is looked at, and even the smallest board may show the notation."""
    samples = [Sample(lines if is_of_boards else _sample(lines, n), n) for lines, n in outputs]
    telling = [
        sample for sample in samples if (sample.n or family.telling_size) >= family.telling_size
    ]
    samples = telling or [sample for sample in samples if sample.n != 1 or _is_long(sample, family)]
    candidates = [notation.adapted_to(samples) for notation in family.known]
    spans = {notation: list(_spans(notation, samples)) for notation in candidates}
    chosen: list[Notation] = []
    taken: list[Span] = []
    takes_any = is_of_boards and all(sample.n != 1 for sample in samples)
    least = Fit.POSSIBLE if takes_any and not _best(spans, Fit.LIKELY) else Fit.LIKELY
    while best := _best(spans, Fit.TYPICAL if chosen else least):
        chosen.append(best)
        taken += spans.pop(best)
        sure = (span for span in taken if span[2].fit is Fit.TYPICAL)
        covered = {(i, line) for i, at, match in sure for line in range(at, match.end)}
        spans = {notation: _outside(found, covered) for notation, found in spans.items()}
    typical = (match for _, _, match in taken if match.fit is Fit.TYPICAL)
    convention = Convention(
        family,
        tuple(chosen),
        () if chosen else tuple(candidates),
        frozenset(wording(match.label) for match in typical),
        is_guess=not telling,
    )
    return _with_frame(convention, samples, taken)


def _sample(lines: Lines, n: int | None) -> Lines:
    """The start and the end, as an answer may come after a long trace."""
    widest = max((len(text.split()) for text in lines.texts[:SAMPLE_LINES]), default=0)
    return lines.ends(SAMPLE_LINES + LINES_PER_ROW * (n or widest))


def _is_long(sample: Sample, family: Notations) -> bool:
    """Whether an output for size 1 is long enough to hold a board of a larger size instead."""
    return sum(map(len, sample.lines.texts)) >= family.telling_size**2


def _spans(notation: Notation, samples: Sequence[Sample]) -> Iterator[Span]:
    for index, (lines, n) in enumerate(samples):
        at = 0
        while at < len(lines.texts):
            match = notation.read(lines, at, n)
            is_board = match and match.board
            if (
                match
                and is_board
                and (match.fit is Fit.TYPICAL or not names_other_data(match.label))
            ):
                yield index, at, match
            at = match.end if match and (is_board or match.end - at > SAMPLE_LINES) else at + 1


def _best(spans: dict[Notation, list[Span]], least: Fit) -> Notation | None:
    """The notation that fits the most lines best. It needs one board of the `least` fit."""

    def lines_by_fit(notation: Notation) -> list[int]:
        return [
            sum(match.end - at for _, at, match in spans[notation] if match.fit >= fit)
            for fit in (Fit.TYPICAL, Fit.LIKELY, Fit.POSSIBLE)
        ]

    fitting = [each for each, found in spans.items() if any(m.fit >= least for _, _, m in found)]
    return max(fitting, key=lines_by_fit, default=None)


def _outside(spans: list[Span], covered: set[tuple[int, int]]) -> list[Span]:
    return [
        (index, at, match)
        for index, at, match in spans
        if covered.isdisjoint((index, line) for line in range(at, match.end))
    ]


def _with_frame(convention: Convention, samples: Sequence[Sample], spans: list[Span]) -> Convention:
    """With the lines round the boards of the first output that has any."""
    if not spans:
        return convention
    first = min(index for index, _, _ in spans)
    texts = samples[first].lines.texts
    start = min(at for index, at, _ in spans if index == first)
    end = max(match.end for index, _, match in spans if index == first)

    def wordings(part: list[str]) -> tuple[str, ...]:
        return tuple(wording(text) for text in part if role_of(text) is not Role.BLANK)

    return replace(convention, preamble=wordings(texts[:start]), closing=wordings(texts[end:]))
