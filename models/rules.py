"""A rule: one named constraint, stated for CP-SAT and, optionally, in plain Python."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias, overload

import numpy as np

from .errors import BadInput, located, unknown
from .terms import Kind, Model, Numbers, Square, Variables

if TYPE_CHECKING:
    from .puzzle import Puzzle

Faults: TypeAlias = Iterator[str]
Half: TypeAlias = Callable[..., Any]


@dataclass(frozen=True)
class Clue:
    """The data behind a given, blocked squares or regions, for drawings and fast solvers."""

    given: tuple[int, int] | None = None  # (flat cell, value)
    blocked: frozenset[Square] = frozenset()
    regions: tuple[tuple[Square, ...], ...] = ()


@dataclass(eq=False, repr=False)
class Rule:
    """Made by `@rule`. Its `name`, its `description` and the `check` decorator are public."""

    name: str
    description: str
    cpsat_half: Half
    kind: Kind | None = None
    symmetric: bool = False
    plain_half: Half | None = None
    clue: Clue | None = None
    origin: tuple[str, str] | None = None  # the flag and the file that brought it
    _plain_takes_puzzle: bool = field(default=False, kw_only=True)

    def __repr__(self) -> str:
        return f"<rule {self.name}>"

    @property
    def builtin(self) -> bool:
        return str(getattr(self.cpsat_half, "__module__", "")).startswith(f"{__package__}.")

    def check(self, plain_half: Half) -> Rule:
        """Decorate the plain half, which returns True or False or yields a message per fault."""
        self._plain_takes_puzzle = _takes_puzzle(plain_half, ["board"])
        self.plain_half = plain_half
        return self

    def post(self, model: Model, x: Variables, puzzle: Puzzle) -> None:
        half = self.cpsat_half
        extra = [puzzle] if _takes_puzzle(half, ["model", "x"]) else []
        try:
            returned = half(model, x.copy(), *extra)
        except (Exception, SystemExit) as error:
            if self.builtin:
                raise
            raise self._blame(error, half, puzzle) from None
        unposted = type(returned).__name__ in ("BoundedLinearExpression", "bool", "generator")
        if unposted or isinstance(returned, np.bool_):
            raise self._misuse(half, "returns or yields a condition; pass it to model.add(...)")
        if model.has_objective() or len(model.proto.assumptions):
            raise self._misuse(half, "sets an objective or an assumption; a rule only constrains")

    def faults(self, board: Numbers, puzzle: Puzzle) -> list[str]:
        """What the plain half finds wrong with the board."""
        half = self.plain_half
        assert half is not None
        messages: list[Any] = []
        try:
            verdict = half(board, puzzle) if self._plain_takes_puzzle else half(board)
            if isinstance(verdict, Generator):
                verdict = _drain(verdict, messages)
        except (Exception, SystemExit) as error:
            if self.builtin:
                raise
            raise self._blame(error, half, puzzle) from None
        if verdict is True and not messages:
            return messages
        strays = [message for message in messages if not isinstance(message, str)]
        if strays or not isinstance(verdict, bool | np.bool_):
            did = f"yields {strays[0]!r}" if strays else f"returns {verdict!r}"
            did = did.replace("returns None", "returns nothing (None)")
            advice = "it must return True or False, or yield one message for each fault"
            raise self._misuse(half, f"has a plain half that {did}; {advice}")
        return messages or ([] if verdict else [self.broken()])

    def broken(self) -> str:
        return f"does not hold: {self.description}" if self.description else "does not hold"

    def _blame(self, error: BaseException, half: Half, puzzle: Puzzle) -> BadInput:
        return BadInput(f"rule {self.name} fails at n = {puzzle.n}: {located(error, _at(half)[0])}")

    def _misuse(self, half: Half, what: str) -> BadInput:
        return BadInput("{}, line {}: ".format(*_at(half)) + f"rule {self.name} {what}")


def _drain(faults: Generator[Any, None, Any], messages: list[Any]) -> Any:
    """Collect the messages; a `return False` inside a generator still counts."""
    try:
        while True:
            messages.append(next(faults))
    except StopIteration as stop:
        return True if stop.value is None else stop.value


def _at(half: Half) -> tuple[str, int]:
    code = getattr(inspect.unwrap(getattr(half, "func", half)), "__code__", None)
    return (code.co_filename, code.co_firstlineno) if code else (repr(half), 0)


def _takes_puzzle(half: Half, usual: list[str]) -> bool:
    parameters = list(inspect.signature(half).parameters.values())
    # A parameter with a default belongs to the author (`k=k` in a loop), unless named puzzle.
    open_ones = [p for p in parameters if p.default is p.empty or p.name == "puzzle"]
    if len(open_ones) - len(usual) not in (0, 1):
        wanted = ", ".join(usual)
        raise BadInput(
            "{}, line {}: ".format(*_at(half))
            + f"this half of a rule must take ({wanted}) or ({wanted}, puzzle)"
        )
    return len(open_ones) > len(usual)


@overload
def rule(function: Half, /) -> Rule: ...
@overload
def rule(
    *, puzzle: Kind | None = None, symmetric: bool = False, name: str | None = None
) -> Callable[[Half], Rule]: ...
def rule(
    function: Half | None = None,
    /,
    *,
    puzzle: Kind | None = None,
    symmetric: bool = False,
    name: str | None = None,
) -> Rule | Callable[[Half], Rule]:
    """Turn `function(model, x)` or `function(model, x, puzzle)` into a rule.

    `puzzle` says which puzzle it is for, `symmetric` that the eight rotations and reflections
    keep it, and `name` replaces the function's name in messages.
    """
    if puzzle not in (None, "magic", "queens"):
        raise unknown("puzzle", puzzle, ["magic", "queens"])

    def make(half: Half) -> Rule:
        if not callable(half):
            raise BadInput(f'@rule takes keywords only, as in @rule(puzzle="magic"), not {half!r}')
        _takes_puzzle(half, ["model", "x"])
        doc = inspect.getdoc(half) if inspect.isfunction(half) else None
        description = " ".join((doc or "").split("\n\n")[0].split())
        return Rule(name or getattr(half, "__name__", "rule"), description, half, puzzle, symmetric)

    return make if function is None else make(function)
