"""How a reader gives up."""

from ...models.errors import BadInput

QUOTED = 80  # characters of the line that is at fault


class Unreadable(BadInput):
    def __init__(self, problem: str, line: int | None = None, text: str | None = None) -> None:
        shown = f": {quoted(text)}" if text else ""
        super().__init__(f"line {line}: {problem}{shown}" if line else problem + shown)


def in_file(name: str, error: BadInput) -> BadInput:
    joint = ", " if str(error).startswith(("line ", "item ")) else ": "
    return BadInput(f"{name}{joint}{error}")


def quoted(text: str) -> str:
    return repr(text.strip()[:QUOTED])
