"""When one time is clear of another."""

from collections.abc import Sequence

from ...solvers.outcome import Outcome

NOISE_FACTOR = 1.25  # by which the same work may vary on a shared machine


def times(outcome: Outcome) -> Sequence[float]:
    return outcome.repeats or [outcome.seconds]


def is_faster(some: Sequence[float], others: Sequence[float]) -> bool:
    """Even once the noise is allowed for. Of five times or more, the outer ones are set aside."""
    ours, theirs = sorted(some), sorted(others)
    return NOISE_FACTOR * ours[-1 - _outer(ours)] < theirs[_outer(theirs)]


def _outer(measured: Sequence[float]) -> int:
    return (len(measured) - 1) // 4
