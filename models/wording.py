"""Numbers and times in words, as every message gives them."""

from collections.abc import Iterable, Sequence


def plural(number: int, noun: str) -> str:
    if number == 1:
        return f"1 {noun}"
    ending = "es" if noun.endswith("s") else "s"
    return f"{number:,} {noun}{ending}"


def in_words(items: Sequence[str]) -> str:
    """As in "rows, columns and diagonals"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def dimensions(shape: Sequence[int]) -> str:
    return "×".join(map(str, shape))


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


def listed(numbers: Iterable[int]) -> str:
    """As --sizes and --values read them: 1..4,7."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and number == runs[-1][1] + 1:
            runs[-1][1] = number
        else:
            runs.append([number, number])
    return ",".join(_run_of(first, last) for first, last in runs)


def _run_of(first: int, last: int) -> str:
    if first == last:
        return str(first)
    return f"{first},{last}" if last == first + 1 else f"{first}..{last}"
