"""Programs that go on asking when their input has run out."""

from dataclasses import replace

import numpy as np

from ...solvers.outcome import Outcome, Status

ENDLESS = "it repeats itself for ever"
MATCHED = 20_000  # characters at the end of an output that must have come before


def without_endless_repeats(outcome: Outcome) -> Outcome:
    """A loop that reads n and answers prints the same for ever. Its first round is kept."""
    text = outcome.transcript.printed
    if not outcome.status.is_a_limit or len(text) < 2 * MATCHED:
        return outcome
    earlier = text.rfind(text[-MATCHED:], 0, len(text) - 1)
    if earlier < 0:
        return outcome
    period = len(text) - MATCHED - earlier
    characters = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    unlike = np.flatnonzero(characters[period:] != characters[:-period])
    first_round = period + (int(unlike[-1]) + 1 if len(unlike) else 0)
    if len(text) - first_round < 2 * period:
        return outcome
    line_end = text.find("\n", first_round - 1, first_round + period)
    printed = text[: max(line_end + 1, first_round)]
    transcript = replace(outcome.transcript, printed=printed, is_endless=True)
    return replace(outcome, status=Status.WANTED_INPUT, reason=ENDLESS, transcript=transcript)
