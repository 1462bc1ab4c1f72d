"""Numbers and times in words, as every message gives them."""


def plural(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def duration(seconds: float | None) -> str:
    """To three significant digits, in the unit that suits it."""
    if seconds is None:
        return ""
    if seconds >= 999:
        return f"{seconds:.6g} s"
    for unit, size in [("s", 1), ("ms", 1e-3)]:
        if round(seconds / size, 3) >= 1:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e6:.0f} µs"
