"""A user's function that returns a puzzle, with the arguments that it is to be called with."""

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from inspect import Parameter
from typing import Any

from ...models.errors import BadFunction, BadInput, defined_at, located, unknown, whole
from ...models.puzzle import Puzzle
from .python_files import file_and_name, load_function

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL)
BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
TRUTH = {"true": True, "false": False, "none": None}


class PuzzleFunction:
    """Its first parameter is the size, if it has any. `settings` are the other arguments."""

    def __init__(self, named: str | Callable[..., Any], settings: Mapping[str, Any]) -> None:
        self.origin = named if isinstance(named, str) else None
        self.function = load_function(named, "a puzzle") if isinstance(named, str) else named
        self.name = _name_of(named)
        self.file, line = defined_at(self.function)
        self.where = f"{self.file}, line {line}: {self.name}"
        parameters = list(inspect.signature(self.function).parameters.values())
        self._check_names(parameters, settings)
        self.settings = dict(settings)
        self.takes_n = bool(parameters) and parameters[0].kind in POSITIONAL
        self.fixed_n: int | None = None  # where it is among the settings
        self.usual_n: int | None = None  # where its parameter has a default
        if self.takes_n:
            size = parameters.pop(0)
            if size.name in settings:
                self.fixed_n = whole(self.settings.pop(size.name), f"the size {size.name}")
            self.usual_n = size.default if type(size.default) is int else None
        for each in parameters:
            if each.kind in BY_NAME and each.default is each.empty and each.name not in settings:
                raise BadInput(f"{self.where} needs {each.name}; give --set {each.name}=VALUE")

    def _check_names(self, parameters: list[Parameter], settings: Iterable[str]) -> None:
        known = [each.name for each in parameters if each.kind in BY_NAME]
        takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters)
        for name in settings:
            if name not in known and not takes_any:
                raise BadInput(f"{self.where} has an {unknown('parameter', name, known)}")

    def __call__(self, n: int | None) -> Puzzle:
        """`n` is None for a function that takes no size."""
        try:
            puzzle = self.function(*([] if n is None else [n]), **self.settings)
        except (Exception, SystemExit) as error:
            if isinstance(error, BadFunction if self.origin else BadInput):
                raise
            call = self.name if n is None else f"{self.name}({n})"
            raise BadInput(f"{call} fails: {located(error, self.file)}") from None
        if not isinstance(puzzle, Puzzle):
            raise BadInput(
                f"{self.where} returns {puzzle!r:.60}, and not a puzzle such as grid_puzzle(...)"
            )
        if self.origin:
            puzzle = self._with_its_origin(puzzle)
        if puzzle.own_type:
            title = "{name}" if n is None else "{name} of size {n}"
            named = replace(puzzle.own_type, name=self.name, title=title)
            return replace(puzzle, type=named, n=n or puzzle.n)
        if self.origin and n not in (None, puzzle.n):
            raise BadInput(f"{self.where} is given the size {n}, but returns {puzzle}")
        return puzzle

    def _with_its_origin(self, puzzle: Puzzle) -> Puzzle:
        """For the command that repeats a run, in which its rules need no options of their own."""
        settings = tuple(f"{name}={_written(value)}" for name, value in self.settings.items())
        rules = (r if r in puzzle.base else replace(r, origin=()) for r in puzzle.rules)
        return replace(puzzle.under(rules), origin=self.origin, settings=settings)


def _name_of(named: str | Callable[..., Any]) -> str:
    if isinstance(named, str):
        return file_and_name(named)[1] or named
    name = getattr(getattr(named, "func", named), "__name__", "")
    return name if name.isidentifier() else "grid"


def read_settings(options: Iterable[str]) -> dict[str, Any]:
    """Of --set NAME=VALUE. A value is a Python literal, or else text."""
    settings = {}
    for option in options:
        name, equals, text = (part.strip() for part in option.partition("="))
        if not (equals and name.isidentifier() and text):
            raise BadInput(f"--set takes NAME=VALUE, as in k=3, not {option!r}")
        if name in settings:
            raise BadInput(f"--set gives {name} twice")
        settings[name] = _value(text)
    return settings


def _value(text: str) -> Any:
    with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return ast.literal_eval(text)
    return TRUTH.get(text.lower(), text)


def _written(value: Any) -> str:
    return value if isinstance(value, str) and _value(value) == value else repr(value)
