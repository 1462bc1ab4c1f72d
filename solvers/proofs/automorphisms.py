"""Finds permutations of a graph's nodes that keep its labels and its edges.

Each node gets a colour from its label and from its neighbours' colours, over and over, until no
more nodes can be told apart. If some are still alike, one is singled out and the colouring goes on.
Singling out another in its place gives a second colouring, and so a candidate. Colours are hashes
and only guide the search: every candidate is checked against the graph itself.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..clock import Clock

Permutation: TypeAlias = NDArray[np.intp]  # the image of each node
Colours: TypeAlias = NDArray[np.uint64]

DEEPEST = 200  # nodes that are singled out, one after the other


class Graph:
    """Labels are numbers. An edge is a row of a node, a label and another node."""

    def __init__(self, labels: Sequence[int], edges: Sequence[tuple[int, int, int]]) -> None:
        self.labels = np.array(labels)
        self.edges = _sorted_rows(np.array(edges, np.intp).reshape(-1, 3))
        tails, roles, heads = self.edges.T
        self._from, self._to = np.concatenate([tails, heads]), np.concatenate([heads, tails])
        self._roles = _hashed(np.concatenate([2 * roles, 2 * roles + 1]))

    def generators(self, order: Sequence[int], clock: Clock) -> Iterator[Permutation]:
        """Of its automorphisms. Nodes are singled out in this order. Raises OutOfTime."""
        order = [*order, *range(len(self.labels))]
        path, chosen = [self._refined(_hashed(self.labels), clock)], []
        while len(alike := _not_unique(path[-1], order)):
            if len(chosen) == DEEPEST:
                return
            chosen.append(alike[0])
            path.append(self._singling_out(alike[0], path[-1], clock))

        def like_the_path(colours: Colours, node: int, depth: int) -> Permutation | None:
            colours, wanted = self._singling_out(node, colours, clock), path[depth + 1]
            if not np.array_equal(np.sort(colours), np.sort(wanted)):
                return None
            if depth + 1 == len(chosen):
                candidate = np.argsort(colours)[np.argsort(np.argsort(wanted))]
                return candidate if self.is_kept_by(candidate) else None
            for other in np.flatnonzero(colours == wanted[chosen[depth + 1]]).tolist():
                if (found := like_the_path(colours, other, depth + 1)) is not None:
                    return found
            return None

        known: list[Permutation] = []
        for depth, node in reversed(list(enumerate(chosen))):
            reached = _orbit(node, known)
            for other in np.flatnonzero(path[depth] == path[depth][node]).tolist():
                if other in reached or (found := like_the_path(path[depth], other, depth)) is None:
                    continue
                known.append(found)
                reached = _orbit(node, known)
                yield found

    def is_kept_by(self, permutation: Permutation) -> bool:
        tails, roles, heads = self.edges.T
        moved = _sorted_rows(np.column_stack([permutation[tails], roles, permutation[heads]]))
        keeps_labels = np.array_equal(self.labels[permutation], self.labels)
        return keeps_labels and np.array_equal(moved, self.edges)

    def _singling_out(self, node: int, colours: Colours, clock: Clock) -> Colours:
        colours = colours.copy()
        colours[node] = ~colours[node]
        return self._refined(colours, clock)

    def _refined(self, colours: Colours, clock: Clock) -> Colours:
        before = -1
        while (now := np.count_nonzero(np.diff(np.sort(colours)))) > before:
            clock.check()
            colours, before = _hashed(colours), now
            np.add.at(colours, self._to, colours[self._from] * self._roles)
        return colours


def _hashed(numbers: Any) -> Colours:
    """The finaliser of SplitMix64, by Steele, Lea and Flood."""
    mixed = numbers.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in [(30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)]:
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return mixed ^ mixed >> np.uint64(31)


def _sorted_rows(rows: Any) -> Any:
    return rows[np.lexsort(rows.T)]


def _not_unique(colours: Colours, order: Sequence[int]) -> list[int]:
    _, which, counts = np.unique(colours, return_inverse=True, return_counts=True)
    return np.asarray(order)[counts[which[order]] > 1].tolist()


def _orbit(node: int, generators: list[Permutation]) -> set[int]:
    reached, waiting = {node}, [node]
    while waiting:
        member = waiting.pop()
        new = {int(generator[member]) for generator in generators} - reached
        reached |= new
        waiting += new
    return reached
