"""The colours and shapes that the drawings of all puzzles share. A square is 10 units wide."""

LARGEST = 40  # larger boards are written out, not drawn
LIGHT, DARK, INK, FAULT, GIVEN = "#f6ecd9", "#d3b48c", "#1f2430", "#c2261c", "#1857a8"


def bracketed(text: str, is_marked: bool) -> str:
    """A cell of a text drawing."""
    return f"[{text}]" if is_marked else f" {text} "


def fault_ring(x: int, y: int) -> str:
    return _ring(x, y, FAULT, "none")


def given_ring(x: int, y: int) -> str:
    return _ring(x, y, GIVEN, "1.5 1")


def _ring(x: int, y: int, colour: str, dashes: str) -> str:
    return (
        f'<rect x="{x + 0.6}" y="{y + 0.6}" width="8.8" height="8.8" rx="1.2" fill="none" '
        f'stroke="{colour}" stroke-width=".7" stroke-dasharray="{dashes}"/>'
    )
