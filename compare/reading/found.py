"""What a reader returns, and how it gives up."""

from dataclasses import dataclass, field

from ...models.errors import BadInput
from ...models.found import Found


@dataclass
class Reading:
    boards: list[Found] = field(default_factory=list)
    how: list[str] = field(default_factory=list)  # phrases that tell the user how it was read
    bare_numbers: bool = False  # whether counters or totals stood on lines of their own

    def note(self, phrase: str) -> None:
        if phrase not in self.how:
            self.how.append(phrase)


class Unreadable(BadInput):
    def __init__(self, problem: str, line: int | None = None, text: str | None = None) -> None:
        shown = f": {text.strip()[:80]!r}" if text else ""
        super().__init__(f"line {line}: {problem}{shown}" if line else problem + shown)
