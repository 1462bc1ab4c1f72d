"""What a run means by its words: that there is no solution, or that it does not take this size.

Only its own words count, which are those that it does not also print beside its answers.
"""

from collections.abc import Iterator, Sequence

from ...solvers.outcome import Status
from ..text.errors import quoted
from ..text.labels import wording
from . import words
from .claims import Claim
from .figures import LONGEST_STATEMENT, after_prompt
from .remarks import Role, role_of

LINES_AT_EACH_END = 40
ORDER_CLASSES = 4  # constructions go by n modulo 4


def find_refusals(claims: Sequence[Claim]) -> None:
    answered = [claim for claim in claims if claim.has_answer]
    wordings = [set(map(wording, _said(claim))) for claim in answered]
    sometimes = set().union(*wordings)
    always = sometimes.intersection(*wordings)
    sizes = {claim.n for claim in answered if claim.boards or claim.total}
    for claim in claims:
        usual = always if claim.boards else sometimes
        own = [line for line in _said(claim) if wording(line) not in usual]
        if claim.transcript.raised:
            own = [claim.transcript.raised]
        if claim.boards:
            claim.refusal = next((line for line in own if _disowns(claim, line)), None)
        elif claim.total is None:
            _weigh(claim, own, sizes)


def _said(claim: Claim) -> Iterator[str]:
    """Its lines of words, without prompts."""
    outcome, texts = claim.outcome, claim.passage.lines.texts
    if len(texts) > 2 * LINES_AT_EACH_END:
        texts = [*texts[:LINES_AT_EACH_END], *texts[-LINES_AT_EACH_END:]]
    if outcome.status in (Status.COMPLETE, Status.EXITED):
        texts = [
            *texts,
            *outcome.transcript.errors.split("\n", LINES_AT_EACH_END)[:LINES_AT_EACH_END],
        ]
    if isinstance(outcome.transcript.returned, str):
        texts = [*texts, outcome.transcript.returned]
    for text in texts:
        said = after_prompt(text[:LONGEST_STATEMENT]).strip()
        role = role_of(said)
        if role is Role.NONE or (role is Role.PROSE and any(map(str.isalpha, said))):
            yield said


def _disowns(claim: Claim, line: str) -> bool:
    """Whether it shows a board, but says that it does not take this size, or takes another."""
    has_another_size = all(shown.board.n != claim.n for shown in claim.boards)
    return bool(words.ORDERS.search(wording(line))) and (has_another_size or _objects(line))


def _objects(line: str) -> bool:
    objections = (words.REFUSAL, words.VAGUE_NONE, words.NEGATION, words.PROMPT)
    return any(pattern.search(wording(line)) for pattern in objections)


def _last_with(pattern: words.Words, lines: list[str]) -> str | None:
    return next((line for line in reversed(lines) if pattern.search(wording(line))), None)


def _weigh(claim: Claim, own: list[str], answered: set[int]) -> None:
    """For a run without an answer. The clearest words decide."""
    outcome = claim.outcome
    orders, refusal = _last_with(words.ORDERS, own), _last_with(words.REFUSAL, own)
    denial = next((line for line in own if role_of(line) is Role.NONE), None)
    has_ended = outcome.status in (Status.COMPLETE, Status.EXITED) or bool(
        outcome.transcript.raised
    )
    only_asks_on = outcome.status is Status.WANTED_INPUT and denial  # as with "Again?"
    if orders and (has_ended or _objects(orders)):  # and not a heading before a crash
        claim.refusal = orders
    elif not (has_ended or only_asks_on):
        return
    elif denial:
        claim.says_none = True
        if refusal:
            claim.reserve(f"it may mean {quoted(denial)} as a refusal of this size")
    elif refusal:
        claim.refusal = refusal
    elif vague := _last_with(words.VAGUE_NONE, own):
        _weigh_unclear(claim, vague, answered, is_certain=_lies_among(claim.n, answered))
    elif outcome.status is Status.DECLINED:
        claim.refusal = outcome.transcript.raised
    elif outcome.status is not Status.CRASHED and not claim.says_none:
        _weigh_other_words(claim, own, answered)


def _weigh_other_words(claim: Claim, own: list[str], answered: set[int]) -> None:
    success = "True" if claim.transcript.returned is True else _last_with(words.SUCCESS, own)
    if own and answered:
        _weigh_unclear(claim, own[-1], answered, is_certain=False)
    elif claim.n % 2 == 0 and answered and (prompt := _prompt_for_odd_sizes(claim)):
        claim.refusal = prompt
    elif success:
        claim.reserve(f"it says {quoted(success)}, and so may just not show its board")


def _weigh_unclear(claim: Claim, line: str, answered: set[int], is_certain: bool) -> None:
    """Words that may be a claim of none or a refusal. For a whole class of orders, they refuse."""
    kinds = {n % ORDER_CLASSES for n in answered if n > 1}
    has_constructions = claim.passage.puzzle.type.sizes.has_classes_of_orders
    if kinds and has_constructions and claim.n % ORDER_CLASSES not in kinds:
        claim.refusal = line
        return
    claim.says_none = True
    if not is_certain:
        claim.reserve(f"it is not clear that {quoted(line)} says that there is none")


def _lies_among(n: int, answered: set[int]) -> bool:
    """Whether no bound on the size can be why it has no answer here."""
    return not answered or min(answered) < n < max(answered) or (answered == {1} and n > 1)


def _prompt_for_odd_sizes(claim: Claim) -> str | None:
    for text in claim.passage.lines.texts[:LINES_AT_EACH_END]:
        said = wording(text[:LONGEST_STATEMENT])
        if words.ODD.search(said) and not words.EVEN.search(said):
            return text.strip()
    return None
