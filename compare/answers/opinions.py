"""Learns the yes and the no of a program that checks boards, in whatever language it speaks.

An output is reduced to its statements: the words of each line, and how the run ended. The statement
that best tells valid boards from plainly invalid ones is its yes, or else its no. Where words tell
them apart less well, as with 1 and 0, the lines count as they stand.
"""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...solvers.outcome import Outcome
from . import words

Statements = list[str]

_WORD = re.compile(r"[^\W\d_]{2,}+")
_BOARD = re.compile(r"[\[(]*+(?:-?\d++[\s,\[\]()|]*+){3,}+")
LEAST_SCORE = 0.4  # below which a statement may lean one way by chance


def _in_words(outcome: Outcome) -> Statements:
    """A word counts once in its line, since a prompt may come once for each cell."""
    lines = (dict.fromkeys(_WORD.findall(line)) for line in _lines(outcome))
    return [*filter(None, map(" ".join, lines)), *_ending(outcome)]


def _as_it_stands(outcome: Outcome) -> Statements:
    """But for the numbers of a board that it shows."""
    lines = (_BOARD.sub("", line).strip() for line in _lines(outcome))
    return [*filter(None, lines), *_ending(outcome)]


def _lines(outcome: Outcome) -> list[str]:
    text = f"{outcome.transcript.errors}\n{outcome.transcript.printed}"
    return [words.DURATION.sub("", line) for line in text.split("\n")]


def _ending(outcome: Outcome) -> Statements:
    return [] if outcome.complete else [outcome.why_incomplete]


@dataclass(frozen=True)
class Vocabulary:
    statements: Callable[[Outcome], Statements]
    yes: str | None  # None if it only ever objects
    no: str | None  # the commonest one
    always: frozenset[str]  # what it states of each valid board that it accepts
    sometimes: frozenset[str]  # and of any
    has_one_no: bool  # so that anything else may be a yes, such as another line sum
    score: float  # from 0 to 1, for how well it tells the boards apart

    def accepts(self, outcome: Outcome) -> bool | None:
        """None if that is not clear."""
        stated = set(self.statements(outcome))
        if self.always <= stated <= self.sometimes:
            return True
        prompt = os.path.commonprefix([self.yes or "", self.no or ""]).strip()  # noqa: RUF071
        is_silent = (
            self.no is not None and self.no not in stated and stated <= {*self.sometimes, prompt}
        )
        is_unclear = self.yes in stated or is_silent or (self.has_one_no and self.no not in stated)
        return None if is_unclear else False

    @property
    def in_words(self) -> str:
        yes, no = (repr(said) if said else "nothing" for said in (self.yes, self.no))
        return f"{yes} for yes, and {no} for no"

    @property
    def may_be_inverted(self) -> bool:
        yes, no = (self.yes or "").lower(), (self.no or "").lower()
        is_praise = words.PRAISE.search(no) and not words.BLAME.search(no)
        return bool(is_praise and words.BLAME.search(yes))


def learn(valid: Sequence[Outcome], invalid: Sequence[Outcome]) -> Vocabulary | None:
    """From its runs on such boards, on some of which it may be wrong. None if they are alike."""
    found = [_vocabulary(statements, valid, invalid) for statements in (_in_words, _as_it_stands)]
    telling = (each for each in found if each and each.score >= LEAST_SCORE)
    return max(telling, key=lambda each: each.score, default=None)


def _vocabulary(
    statements: Callable[[Outcome], Statements],
    valid: Sequence[Outcome],
    invalid: Sequence[Outcome],
) -> Vocabulary | None:
    of_valid, of_invalid = list(map(statements, valid)), list(map(statements, invalid))
    leaning = defaultdict[str, float](float)  # its share of valid less its share of invalid
    for outputs, sign in ((of_valid, 1), (of_invalid, -1)):
        for statement, times in Counter(s for said in outputs for s in dict.fromkeys(said)).items():
            leaning[statement] += sign * times / len(outputs)
    if not (valid and invalid and any(leaning.values())):
        return None
    latest_first = list(reversed(leaning))
    yes, no = max(latest_first, key=leaning.__getitem__), min(latest_first, key=leaning.__getitem__)
    if leaning[yes] > 0:
        accepting = [set(said) for said in of_valid if yes in said]
    else:
        accepting = [set(said) for said in of_valid if no not in said]
    objections = [statement for statement in leaning if leaning[statement] < 0]
    return Vocabulary(
        statements,
        yes if leaning[yes] > 0 else None,
        no if objections else None,
        always=frozenset(set.intersection(*accepting)),
        sometimes=frozenset(set.union(*accepting)),
        has_one_no=statements is _as_it_stands and len(objections) == 1,
        score=leaning[yes] if leaning[yes] > 0 else -leaning[no],
    )
