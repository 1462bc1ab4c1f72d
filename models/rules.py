"""A rule: one named constraint, stated for CP-SAT and, optionally, in plain Python."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, overload

import numpy as np

from .errors import BadInput, blame, defined_at, located, unknown
from .safeguards import empty_iterator_of, for_a_user, posts_alike, strict_conditions
from .terms import Clues, Model, Numbers, Parameters, Variables

Kind: TypeAlias = Literal["magic", "queens"]
Half: TypeAlias = Callable[..., Any]

_posts_alike: dict[bytes, bool] = {}  # by a rule's key, so that it is tried once in a process


class Fault(NamedTuple):
    """What a built-in check yields. A user's check yields the message alone."""

    message: str
    cells: Sequence[int] = ()  # the flat cells that it is about


Faults: TypeAlias = Iterator[Fault]


@dataclass(frozen=True)
class Violation:
    """A fault of a board, with the name of the rule that it breaks."""

    rule: str
    message: str
    cells: Sequence[int] = field(default=(), repr=False, compare=False)


@dataclass(eq=False, repr=False)
class Rule:
    """Made by `@rule`. Its `name`, its `description` and the `check` decorator are public.

    A rule has two halves. The CP-SAT half posts constraints, and defines the rule. The plain half
    says the same of a finished board in ordinary Python, and explains what is wrong with it. It
    is added in place, since the decorator `check` cannot rebind the rule's name.
    """

    name: str
    description: str
    cpsat_half: Half
    kind: str | None = None  # the puzzle that it is for; None suits any
    symmetric: bool = False  # whether the puzzle's symmetries keep it
    plain_half: Half | None = None
    plain_takes_puzzle: bool = False
    builtin: bool = False  # a journal knows such a rule by its name, any other by what it posts
    edited_in: str | None = None  # the model file that it is from, if that is not as released
    is_base: bool = False  # whether it is a base rule of its puzzle, though not a built-in one
    may_overflow: bool = True  # whether CP-SAT must validate the model once it is posted
    size_limit: int | None = None  # the largest n at which its model is of a practical size
    clues: Clues | None = None  # the data of a rule that is a clue
    origin: tuple[str, ...] | None = None  # the words of the command line that brought it
    key: bytes = field(default_factory=lambda: os.urandom(8))  # its copies have it, in any process

    def __repr__(self) -> str:
        return f"<rule {self.name}>"

    @property
    def is_ours(self) -> bool:
        """Whether it comes with the package, edited or not."""
        return self.builtin or self.edited_in is not None

    @property
    def is_given(self) -> bool:
        return bool(self.clues and self.clues.givens)

    def check(self, plain_half: Half) -> Rule:
        """Decorate the plain half, which returns True or False or yields a message per fault."""
        self.plain_takes_puzzle = _takes_puzzle(plain_half, ["board"])
        self.plain_half = plain_half
        return self

    def post(self, model: Model, x: Variables, puzzle: Parameters) -> None:
        half = self.cpsat_half
        extra = [puzzle] if _takes_puzzle(half, ["model", "x"]) else []
        try:
            with nullcontext() if self.builtin else strict_conditions():
                returned = half(model, for_a_user(x), *extra)
        except (Exception, SystemExit) as error:
            if self.builtin:
                raise
            raise self._failed(error, half, puzzle) from None
        unposted = type(returned).__name__ in ("BoundedLinearExpression", "bool", "generator")
        if unposted or isinstance(returned, np.bool_):
            raise self._misuse(half, "returns or yields a condition; pass it to model.add(...)")
        if model.has_objective() or len(model.proto.assumptions):
            raise self._misuse(half, "sets an objective or an assumption; a rule only constrains")
        if not self.builtin:
            self._refuse_a_used_up_iterator(half)

    def refuse_unless_steady(self, post: Callable[[Model, Variables], None], x: Variables) -> None:
        """`post` posts this rule, which must give the same each time, on cells like `x`."""
        if self.key not in _posts_alike:
            _posts_alike[self.key] = posts_alike(post, x)
        if not _posts_alike[self.key]:
            raise self._misuse(
                self.cpsat_half,
                "posts something else when it is called again. If it uses up an iterator or a "
                "file, make that a list with list(...), and define the rule anew",
            )

    def faults(self, board: Numbers, puzzle: Parameters) -> list[Fault]:
        """What the plain half finds wrong with the board."""
        half = self.plain_half
        assert half is not None
        arguments = (board, puzzle) if self.plain_takes_puzzle else (board,)
        if self.builtin:
            return list(half(*arguments))
        messages: list[Any] = []
        try:
            verdict = half(*arguments)
            if isinstance(verdict, Generator):
                verdict = _drain(verdict, messages)
        except (Exception, SystemExit) as error:
            raise self._failed(error, half, puzzle) from None
        self._refuse_a_used_up_iterator(half)
        for message in messages:
            if not isinstance(message, str):
                raise self._no_verdict(half, f"yields {message!r}")
        if verdict is None:
            raise self._no_verdict(half, "returns nothing (None)")
        if not isinstance(verdict, bool | np.bool_):
            raise self._no_verdict(half, f"returns {verdict!r}")
        if not verdict and not messages:
            return [self.broken()]
        return [Fault(message) for message in messages]

    def broken(self) -> Fault:
        """The fault, where nothing says more than that the rule is broken."""
        if self.edited_in:  # its description may well be that of the rule before the edit
            return Fault(f"does not hold as {self.edited_in} states it")
        return Fault(f"does not hold: {self.description}" if self.description else "does not hold")

    def _refuse_a_used_up_iterator(self, half: Half) -> None:
        if name := empty_iterator_of(half):
            advice = "a rule is called more than once, so make it a list with list(...)"
            raise self._misuse(half, f"uses up an iterator ({name}); {advice}")

    def _failed(self, error: BaseException, half: Half, puzzle: Parameters) -> BadInput:
        file, _ = defined_at(half)
        return BadInput(f"rule {self.name} fails at n = {puzzle.n}: {located(error, file)}")

    def _no_verdict(self, half: Half, did: str) -> BadInput:
        advice = "it must return True or False, or yield one message for each fault"
        return self._misuse(half, f"has a plain half that {did}; {advice}")

    def _misuse(self, half: Half, what: str) -> BadInput:
        return blame(half, f"rule {self.name} {what}")


def _drain(faults: Generator[Any, None, Any], messages: list[Any]) -> Any:
    """Collect the messages; a `return False` inside a generator still counts."""
    try:
        while True:
            messages.append(next(faults))
    except StopIteration as stop:
        return True if stop.value is None else stop.value


def _takes_puzzle(half: Half, usual: list[str]) -> bool:
    parameters = list(inspect.signature(half).parameters.values())
    # A parameter with a default belongs to the author (`k=k` in a loop), unless named puzzle.
    open_ones = [p for p in parameters if p.default is p.empty or p.name == "puzzle"]
    if len(open_ones) - len(usual) not in (0, 1):
        wanted = ", ".join(usual)
        raise blame(half, f"this half of a rule must take ({wanted}) or ({wanted}, puzzle)")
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

    `puzzle` says which puzzle it is for, `symmetric` that the puzzle's symmetries
    keep it, and `name` replaces the function's name in messages.
    """
    if puzzle not in (None, *get_args(Kind)):
        raise unknown("puzzle", puzzle, get_args(Kind))

    def make(half: Half) -> Rule:
        if not callable(half):
            raise BadInput(f'@rule takes keywords only, as in @rule(puzzle="magic"), not {half!r}')
        _takes_puzzle(half, ["model", "x"])
        doc = inspect.getdoc(half) if inspect.isfunction(half) else None
        description = " ".join((doc or "").split("\n\n")[0].split())
        return Rule(name or getattr(half, "__name__", "rule"), description, half, puzzle, symmetric)

    return make if function is None else make(function)


def built_in(
    kind: str | None, check: Half, *, may_overflow: bool = False, **traits: Any
) -> Callable[[Half], Rule]:
    """`@rule` for the package's own rules. `check` is the plain half; `traits` are its fields."""

    def make(half: Half) -> Rule:
        made = replace(rule(half), kind=kind, builtin=True, may_overflow=may_overflow, **traits)
        return made.check(check)

    return make
