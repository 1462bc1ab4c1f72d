"""Programs that go on asking when their input has run out."""

from dataclasses import replace

import numpy as np

from ..programs.outputs import Ending, Output

ENDLESS = "it repeats itself for ever"
MATCHED = 20_000  # characters at the end of an output that must have come before


def without_endless_repeats(output: Output) -> Output:
    """A loop that reads n and answers prints the same for ever. Its first round is kept."""
    text = output.printed
    if output.ending is not Ending.STOPPED or len(text) < 2 * MATCHED:
        return output
    earlier = text.rfind(text[-MATCHED:], 0, len(text) - 1)
    if earlier < 0:
        return output
    period = len(text) - MATCHED - earlier
    characters = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    unlike = np.flatnonzero(characters[period:] != characters[:-period])
    first_round = period + (int(unlike[-1]) + 1 if len(unlike) else 0)
    if len(text) - first_round < 2 * period:
        return output
    line_end = text.find("\n", first_round - 1, first_round + period)
    printed = text[: max(line_end + 1, first_round)]
    return replace(output, ending=Ending.WANTED_INPUT, reason=ENDLESS, printed=printed)
