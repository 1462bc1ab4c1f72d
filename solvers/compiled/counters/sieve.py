"""Tests the images of many squares against conditions at once.

The order-5 counter meets one square of each class. A condition on an image of that square is a
condition on other cells of the square itself, so the circuit is copied for each image. Copies that
come out equal are made once, which is how a symmetry of the rules saves work. The kernel then takes
one gate at a time through a whole batch of squares, with vector instructions.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...clock import Clock
from ...constraints.statement import Sum
from ..kernels import as_bits, kernel, kernel_step, ones
from .circuit import FALSE, GATES_LIMIT, TRUE, Circuit, Gate, substituted, too_many_gates
from .lanes import clamped, load, splat, store

BLOCK = (0,) * 64  # squares; LLVM makes this fit whatever vectors the CPU has
BATCH = 7 * len(BLOCK)
LANE_BITS = 32
FIRST_OF_EACH_CLASS = 0x0101_0101_0101_0101  # of the images, as bits

# A step adds up an `offset` and the terms from `start` to `end`. It looks the sum up in the entries
# from `first` on, or in `bits` if they fit there, and puts the result in a `row`. If that is not
# `passing`, the `images` fail.
FIELDS = ("start", "end", "offset", "first", "length", "bits", "row", "passing", "images")
STEP = np.dtype([(name, np.int64) for name in FIELDS])


class Step(NamedTuple):
    gate: Gate
    row: int
    passing: int = 0
    images: int = 0  # none, unless it is a test


class Sieve(NamedTuple):
    steps: Any
    terms: Any  # rows of (row, factor); the first rows hold the cells
    entries: Any
    rows: int
    open_values: Any  # by cell: a mask of the values that conditions on it alone allow
    by_classes: bool  # whether the images of one class count only once


def sieve_for(
    circuit: Circuit,
    conditions: list[Sum],
    images: Sequence[Sequence[Sum]],
    by_classes: bool,
    clock: Clock,
) -> Sieve:
    """`images` give each of their cells as a sum of the square's. Raises Declined past a limit."""
    size = len(images[0])
    rows: dict[Gate, int] = {}
    tests: dict[tuple[Gate, int], int] = defaultdict(int)  # a gate and its passing value: images
    checks = [_as_a_check(circuit, each) for each in conditions if each != TRUE]
    needed = circuit.needed_for(gate.index for gate, _ in checks)
    for bit, cells in enumerate(images):
        clock.check()
        values = dict(enumerate(cells))
        for variable, gate in needed.items():
            moved = Gate(substituted(gate.index, values), gate.entries)
            values[variable] = Sum.of(rows.setdefault(moved, size + len(rows)))
        for gate, passing in checks:
            tests[Gate(substituted(gate.index, values), gate.entries), passing] |= 1 << bit
        if len(rows) + len(tests) > GATES_LIMIT:
            raise too_many_gates()
    spare = size + len(rows)
    steps = [Step(gate, row) for gate, row in rows.items()]
    steps += [Step(gate, spare, passing, tested) for (gate, passing), tested in tests.items()]
    return Sieve(*_laid_out(steps), spare + 1, _open_values(circuit, checks, size), by_classes)


def _as_a_check(circuit: Circuit, condition: Sum) -> tuple[Gate, int]:
    """A gate that is 0 or 1, and its value if the condition is met.

    A condition is a constant, such a gate, or 1 less such a gate.
    """
    if condition == FALSE:
        return Gate(Sum.of(0), np.int32(0).tobytes()), 1
    ((variable, sign),) = condition.terms
    return circuit.gates[variable], sign * (1 - condition.offset)


def _open_values(circuit: Circuit, checks: list[tuple[Gate, int]], size: int) -> Any:
    values = np.arange(circuit.domains[0][-1] + 1)
    is_open = np.ones((size, len(values)), bool)
    for gate, passing in checks:
        (cell, factor), *others = gate.index.terms
        if cell < size and not others:
            places = factor * values + gate.index.offset
            is_open[cell] &= gate.table.take(places, mode="clip") == passing
    return as_bits(is_open)


def _laid_out(steps: list[Step]) -> tuple[Any, Any, Any]:
    records, terms = [], []
    firsts, entries = dict[bytes, int](), 0
    for gate, row, passing, images in steps:
        table, start = gate.table, len(terms)
        if gate.entries not in firsts:
            firsts[gate.entries], entries = entries, entries + len(table)
        terms += gate.index.terms
        bits = as_bits(table) if len(table) <= LANE_BITS and set(table) <= {0, 1} else 0
        lookup = gate.index.offset, firsts[gate.entries], len(table), bits
        records.append((start, len(terms), *lookup, row, passing, np.uint64(images).view(np.int64)))
    tables = np.frombuffer(bytearray().join(firsts), np.int32)
    return np.array(records, STEP), np.array(terms, np.int32).reshape(-1, 2), tables


@kernel
def count_passing(sieve: Sieve, values: Any, size: int, images: int) -> int:
    """How many images of a batch of squares pass. `images` is the set of those that may, as bits.

    The first rows of `values` have the cells of the squares. Each row is a whole number of blocks.
    """
    room = values.shape[1]
    own, complements = np.zeros(room, np.uint32), np.zeros(room, np.uint32)  # images that fail
    for step in sieve.steps:
        _take(step, sieve, values, size)
        if not step.images:
            continue
        passing = splat(BLOCK, step.passing)
        of_own, of_complements = splat(BLOCK, step.images), splat(BLOCK, step.images >> LANE_BITS)
        for at in range(0, size, len(BLOCK)):
            fails = load(BLOCK, values, step.row * room + at) ^ passing  # 0 or 1
            store(own, at, load(BLOCK, own, at) | fails * of_own)
            store(complements, at, load(BLOCK, complements, at) | fails * of_complements)
    count = 0
    for at in range(size):
        passed = images & ~(np.int64(own[at]) | np.int64(complements[at]) << LANE_BITS)
        if sieve.by_classes:
            passed |= passed >> 4
            passed |= passed >> 2
            passed = (passed | passed >> 1) & FIRST_OF_EACH_CLASS
        count += ones(passed)
    return count


@kernel_step
def _take(step: Any, sieve: Sieve, values: Any, size: int) -> None:
    room, result = values.shape[1], values[step.row]
    for at in range(0, size, len(BLOCK)):
        total = splat(BLOCK, step.offset)
        for term in range(step.start, step.end):
            row, factor = sieve.terms[term, 0], splat(BLOCK, sieve.terms[term, 1])
            total = total + factor * load(BLOCK, values, row * room + at)
        places = clamped(total, splat(BLOCK, 0), splat(BLOCK, step.length - 1))
        if step.bits:
            store(result, at, splat(BLOCK, step.bits) >> places & splat(BLOCK, 1))
        else:
            store(result, at, places)
    if not step.bits:
        table = sieve.entries[step.first :]
        for at in range(size):
            result[at] = table[np.uint32(result[at])]
