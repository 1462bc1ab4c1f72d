"""Sets each row beside the same row of an earlier run, whose JSON may be of any release."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from ...models.errors import BadInput
from ...models.wording import plural
from ..text.files import file_text
from .noise import NOISE_FACTOR
from .results import JSON_VERSION, Comparison, Earlier, Row, Verdict

# A time has changed if the two spreads lie apart by more than the noise, and than these seconds.
NOISE_SECONDS = 0.002

Key = tuple[str, int, str, str, str | None]  # puzzle, n, task, label and instance


@dataclass(frozen=True)
class Measurement:
    """What is compared of a row. Every release has written these keys."""

    verdict: Verdict
    count: int | None  # if it is complete
    times: list[float]  # its time, and the ends of its spread; none if it was stopped

    @staticmethod
    def of(row: dict[str, Any]) -> "Measurement":
        times = []
        if not row.get("stopped") and row.get("solve_seconds") is not None:
            build_seconds = None if row.get("compiled") else row.get("build_seconds")
            seconds = float(build_seconds or 0) + float(row["solve_seconds"])
            times = [seconds, *map(float, row.get("spread_seconds") or ())]
        count = row.get("count") if row.get("complete") else None
        return Measurement(Verdict(row["verdict"]), count, times)

    def is_slower_than(self, other: "Measurement") -> bool:
        if not (self.times and other.times):
            return False
        slowest = max(other.times)
        return min(self.times) > max(slowest * NOISE_FACTOR, slowest + NOISE_SECONDS)


class Baseline:
    def __init__(self, source: str | PathLike[str] | Comparison) -> None:
        is_in_memory = isinstance(source, Comparison)
        self.name = "the baseline" if is_in_memory else str(source)
        document = source.to_json() if is_in_memory else _document(Path(source))
        self.changes: str | None = document.get("changes")  # earlier releases do not record them
        self._rows: dict[Key, dict[int | None, Measurement]] = {}
        self._matched: set[Key] = set()
        for number, row in enumerate(document["rows"], 1):
            try:
                label = row.get("label") or row["solver"]
                key = row["puzzle"], row["n"], row["task"], label, row.get("instance")
                self._rows.setdefault(key, {}).setdefault(row.get("seed"), Measurement.of(row))
            except (AttributeError, KeyError, TypeError, ValueError) as error:
                fault = f"it lacks {error}" if isinstance(error, KeyError) else error
                raise BadInput(f"{self.name}: row {number} cannot be read: {fault}") from None

    def notes_on(self, results: Comparison) -> Iterator[str]:
        """Once each of its rows has been set beside one of these."""
        if self.changes not in (None, results.changes):
            puzzle = f"the puzzle {self.changes}" if self.changes else "the classic puzzle"
            yield f"{self.name} is of {puzzle}, and this run is not"
        unmatched = sum(len(rows) for key, rows in self._rows.items() if key not in self._matched)
        if unmatched:
            yield f"{self.name} has {plural(unmatched, 'row')} that this run does not have"

    def beside(self, row: Row) -> Earlier | None:
        """The row with the same seed, or else with any."""
        key = row.puzzle, row.n, row.task, row.label, row.instance
        if not (by_seed := self._rows.get(key)):
            return None
        self._matched.add(key)
        old = by_seed.get(row.seed) or next(iter(by_seed.values()))
        new = Measurement.of(row.to_json())
        differences = {
            "verdict": new.verdict != old.verdict,
            "count": None not in (new.count, old.count) and new.count != old.count,
            "slower": new.is_slower_than(old),
            "faster": old.is_slower_than(new),
        }
        changes = [name for name, differs in differences.items() if differs]
        return Earlier(old.verdict, old.count, old.times[0] if old.times else None, changes)


def _document(path: Path) -> dict[str, Any]:
    text = file_text(path)
    advice = "write it with compare --format json"
    try:  # notes may have been saved along with it
        start = text.index("{") if text.lstrip().startswith("{") else text.find("\n{") + 1
        document, end = json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise BadInput(f"{path}, line {error.lineno}: this is not JSON; {advice}") from None
    if not (isinstance(document, dict) and isinstance(document.get("rows"), list)):
        raise BadInput(f"{path} holds no rows of a comparison; {advice}")
    if '"rows"' in text[end:]:
        raise BadInput(f"{path} holds more than one comparison")
    if document.get("version", 1) not in range(1, JSON_VERSION + 1):
        raise BadInput(f"{path} has version {document['version']}, which needs a later release")
    return document
