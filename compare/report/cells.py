"""What a table says of one entry: its time, with the marks that qualify it."""

import math
from collections.abc import Collection

from ...solvers.outcome import Status
from ..experiment.results import Verdict
from .entries import Entry
from .tables import Styled

FASTEST, NARROWED, UNSURE, DECLINED = "*", "~", "?", "-"
MARKS = {
    FASTEST: "fastest",
    NARROWED: "found by a narrowed search",
    UNSURE: "not confirmed",
    DECLINED: "declined",
}
FAILURES = {Status.CRASHED: "CRASHED", Status.SETUP_FAILED: "NOT RUN"}
STYLES = {
    Verdict.AGREE: "green",
    Verdict.DISAGREE: "bold red",
    Verdict.INCONCLUSIVE: "bold yellow",
}


def ranking(entries: Collection[Entry], wrong: Collection[str]) -> list[Entry]:
    """The confirmed answers to one case, fastest first. What ran alone has won nothing."""
    runs = [entry for entry in entries if entry.verdict != Verdict.DECLINED]
    right = [e for e in runs if e.verdict == Verdict.AGREE and e.first.label not in wrong]
    timed = [entry for entry in right if entry.seconds]
    return sorted(timed, key=lambda entry: entry.seconds) if len(runs) > 1 else []


def result(entry: Entry | None, ranked: list[Entry]) -> str:
    if entry is None:
        return ""
    verdict = entry.verdict
    if verdict == Verdict.DECLINED:
        return DECLINED
    if verdict == Verdict.DISAGREE:
        return Styled("WRONG", STYLES[verdict])
    for stop, word in FAILURES.items():
        if any(row.stopped_by is stop for row in entry.runs):
            return Styled(word, STYLES[verdict])
    if not any(row.solve_seconds or row.stopped for row in entry.runs):
        return Styled(UNSURE, STYLES[verdict])
    time = milliseconds(entry.seconds)
    if len(entry.runs) > 1 and min(entry.times) < math.inf:
        time += f" ({milliseconds(min(entry.times))}–{milliseconds(max(entry.times))})"
    if math.isinf(entry.seconds):
        return Styled(time, STYLES[verdict])
    if any(row.narrowed for row in entry.runs):
        time = NARROWED + time
    if verdict == Verdict.INCONCLUSIVE:
        return Styled(UNSURE + time, STYLES[verdict])
    return Styled(FASTEST + time, "bold green") if ranked[:1] == [entry] else time


def milliseconds(seconds: float) -> str:
    """Two digits or so, which is all that a timing bears."""
    if math.isinf(seconds):
        return "STOPPED"
    time = 1000 * seconds
    if round(time, 2) < 1:
        return f"{time:.2f}"
    return f"{time:.1f}" if round(time, 1) < 10 else f"{time:,.0f}"
