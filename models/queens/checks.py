"""The rules of queens stated a second time, in plain Python, for a finished board."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from ..rules import Fault, Faults
from ..terms import Numbers
from .notation import square


def ranks(board: Numbers) -> Faults:
    return _attacks(board, lines=board)


def diagonals(board: Numbers) -> Faults:
    yield from _attacks(board, lines=[rank - file for file, rank in enumerate(board)])
    yield from _attacks(board, lines=[rank + file for file, rank in enumerate(board)])


def toroidal(board: Numbers) -> Faults:
    for slope in (1, -1):
        lines = [(rank + slope * file) % len(board) for file, rank in enumerate(board)]
        yield from _attacks(board, lines, " on the torus")


def knights(board: Numbers) -> Faults:
    for files in _pairs_apart(board, [(1, 2), (2, 1)]):
        yield _fault("{} attacks {} as a knight", board, files)


def no_touch(board: Numbers) -> Faults:
    for files in _pairs_apart(board, [(1, 0), (1, 1)]):
        yield _fault("{} touches {}", board, files)


def no_three_in_line(board: Numbers) -> Faults:
    for first in range(len(board)):
        last_at: dict[Fraction, int] = {}
        for file in range(first + 1, len(board)):
            slope = Fraction(board[file] - board[first], file - first)
            if slope in last_at:
                yield _fault("{}, {} and {} are in line", board, [first, last_at[slope], file])
            last_at[slope] = file


def half_turn(board: Numbers) -> Faults:
    last = len(board) - 1
    for file, rank in enumerate(board):
        if board[last - file] != last - rank:
            yield _fault("{} turns to an empty square", board, [file])


def quarter_turn(board: Numbers) -> Faults:
    for file, rank in enumerate(board):
        if board[rank] != len(board) - 1 - file:
            yield _fault("{} turns to an empty square", board, [file])


def _fault(sentence: str, board: Numbers, files: list[int]) -> Fault:
    """The sentence, filled in with the squares of these files' queens."""
    return Fault(sentence.format(*(square(file, board[file]) for file in files)), files)


def _attacks(board: Numbers, lines: Iterable[int], how: str = "") -> Faults:
    """The attacks among queens, given the number of the line that each stands on."""
    last_on: dict[int, int] = {}
    for file, line in enumerate(lines):
        if line in last_on:
            yield _fault("{} attacks {}" + how, board, [last_on[line], file])
        last_on[line] = file


def _pairs_apart(board: Numbers, distances: list[tuple[int, int]]) -> Iterator[list[int]]:
    """The files of the pairs of queens that are one of these (files, ranks) distances apart."""
    for across, up in distances:
        for file in range(across, len(board)):
            if abs(board[file] - board[file - across]) == up:
                yield [file - across, file]
