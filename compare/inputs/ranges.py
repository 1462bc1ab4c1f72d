"""Sizes and values: 5, 3,5,7, 1..10 or 3..21:2. Values may also be primes:5..113."""

import re
from collections.abc import Iterable
from itertools import compress, islice
from math import isqrt
from typing import TypeAlias

import numpy as np

from ...models.catalog import VALUES_LIMIT
from ...models.errors import BadInput
from ..text.files import clean

PRIMES_LIMIT = 10**12

_PRIMES = re.compile(r"primes?\s*:\s*((?:\s*\.\.\s*|[^\s,;\]])*)", re.IGNORECASE)
_ITEM = re.compile(r"([+-]?[0-9]{1,400})(?:\.\.([+-]?[0-9]{1,400})(?::([0-9]{1,20}))?)?")


Numbers: TypeAlias = int | str | Iterable[int]


def numbers_in(given: Numbers, option: str, most: int) -> list[int]:
    """One number, several, or text. Of too many, just one more than the `most` is taken."""
    if isinstance(given, str):
        return read_numbers(given, option, most)
    return list(islice(given, most + 1)) if isinstance(given, Iterable) else [given]


def read_numbers(text: str, what: str, limit: int = VALUES_LIMIT) -> list[int]:
    numbers: list[int] = []
    items = re.findall(r"[^\s,;]+", re.sub(r"\s*(\.\.|:)\s*", r"\1", clean(text).strip("[] ")))
    for item in items or [text]:
        match = _ITEM.fullmatch(item)
        if not match:
            raise BadInput(f"{what}: cannot read '{item}'; write 5, 3,5,7, 1..10 or 3..21:2")
        first, last, step = int(match[1]), int(match[2] or match[1]), int(match[3] or 1)
        if last < first or step < 1:
            raise BadInput(f"{what}: '{item}' is an empty range")
        if len(numbers) + (last - first) // step >= limit:
            raise BadInput(f"{what}: '{item}' goes past the limit of {limit:,} entries")
        numbers += range(first, last + 1, step)
    return numbers


def read_values(text: str) -> list[int]:
    primes = [prime for span in _PRIMES.findall(text) for prime in _primes_among(span)]
    others = _PRIMES.sub("", text)
    if primes and not others.strip(" ,;[]"):
        return primes
    return read_numbers(others, "--values") + primes


def _primes_among(span: str) -> list[int]:
    """By the sieve of Eratosthenes, over the span alone."""
    if ".." not in span or span.count(":"):
        raise BadInput(f"--values: cannot read 'primes:{span}'; write primes:5..113")
    listed = read_numbers(span, "--values")
    first, last = listed[0], listed[-1]
    if last > PRIMES_LIMIT:
        raise BadInput(f"--values: 'primes:{span}' goes past the limit of {PRIMES_LIMIT:,}")
    numbers = range(max(first, 2), last + 1)
    is_prime = np.ones(len(numbers), dtype=bool)
    for factor in range(2, isqrt(max(last, 0)) + 1):
        multiple = max(factor * factor, numbers.start + -numbers.start % factor)
        is_prime[multiple - numbers.start :: factor] = False
    if not is_prime.any():
        raise BadInput(f"--values: there is no prime in {span}")
    return list(compress(numbers, is_prime))
