"""A family is a puzzle at any size. It is made of a name, of one puzzle or of a user's function."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from inspect import Parameter
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

from ...models.catalog import checked_size, make_puzzle, type_named
from ...models.errors import BadFunction, BadInput, blame, defined_at, located, unknown, whole
from ...models.puzzle import Puzzle
from ...models.puzzle_type import PuzzleType
from ..answers.pages import Notations, notations_for
from ..text.files import file_text
from .clue_rules import ClueReader, clue_reader
from .python_files import file_and_name, load_function
from .ranges import Numbers, numbers_in

File = str | PathLike[str]
# At these a function is tried until it gives a puzzle; its givens may not fit the small ones.
SAMPLE_SIZES = (4, 3, 2, 1, *range(5, 65))
MODEL_LIBRARIES = re.compile(r"\b(?:cp_model|cpmpy)\b")
SIZES_LIMIT = 1000
CLASSIC_PROBE = 8  # the size at which a family is asked whether it is the classic puzzle
POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD, Parameter.VAR_POSITIONAL)
BY_NAME = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
TRUTH = {"true": True, "false": False, "none": None}


@dataclass(frozen=True)
class Family:
    type: PuzzleType  # of one of its puzzles; a user's own has another at each size
    at: Callable[[int], Puzzle]
    n: int | None = None  # where something fixes the size
    usual_n: int | None = None  # where a user's function has a default
    origin: str | None = None  # FILE.py:function

    def sized(self, n: int | None) -> Puzzle:
        n = (self.n or self.usual_n) if n is None else n
        if n is None:
            example = f"{self.origin or self.type.name} {self.type.sizes.example}"
            raise BadInput(f"give the size, as in: {example}")
        return self.at(n)

    def fitting(self, n: int) -> Puzzle | None:
        """None if there is none of this size."""
        try:
            return self.at(n)
        except BadInput:
            return None

    def sizes_in(self, sizes: Numbers | None, option: str = "--sizes") -> list[int]:
        """In ascending order. There are none if neither the user nor the family names any."""
        sizes = self.n if sizes is None else sizes
        if sizes is None:
            return []
        chosen = {checked_size(self.type, n) for n in numbers_in(sizes, option, SIZES_LIMIT)}
        if not 0 < len(chosen) <= SIZES_LIMIT:
            raise BadInput(f"give from one size to the limit of {SIZES_LIMIT:,} sizes")
        return sorted(chosen)

    @cached_property
    def is_classic(self) -> bool:
        probe = None if self.type.is_own else self.fitting(CLASSIC_PROBE)
        return probe is not None and probe.classic

    @cached_property
    def notations(self) -> Notations:
        return notations_for(self.type, self.fitting)

    @cached_property
    def clue_reader(self) -> ClueReader:
        return clue_reader(self.type, self.fitting)


Described = str | Puzzle | Callable[..., Puzzle] | Family


def names_a_script(puzzle: object) -> bool:
    """Whether it names a file that states a model by itself, and makes no puzzle of ours."""
    if not isinstance(puzzle, str | PathLike) or not isfile(puzzle):
        return False
    suffix = Path(puzzle).suffix.lower()
    text = file_text(puzzle) if suffix in (".py", ".ipynb") else ""
    has_a_model = MODEL_LIBRARIES.search(text)
    return suffix == ".mzn" or bool(has_a_model and not re.search(r"(?:from|import) magicq", text))


def family_of(
    puzzle: Described, n: int | None = None, settings: Mapping[str, Any] | None = None
) -> Family:
    """`n` is a size at which it is wanted, and `settings` are the arguments of a function."""
    if callable(puzzle) or (isinstance(puzzle, str) and any(mark in puzzle for mark in ".:")):
        return _of_a_function(puzzle, n, dict(settings or {}))
    if settings:
        raise BadInput(f"--set is for a puzzle that is given as FILE.py:function, not for {puzzle}")
    if isinstance(puzzle, Family):
        return puzzle
    if isinstance(puzzle, Puzzle):
        return family_of_one(puzzle, "; pass a function of n")
    if not isinstance(puzzle, str):
        raise BadInput(f"expected a puzzle, its name, or a function from n to one, not {puzzle!r}")
    puzzle_type = type_named(puzzle)
    return Family(puzzle_type, lambda n: make_puzzle(puzzle_type, n))


def family_of_one(puzzle: Puzzle, advice: str) -> Family:
    def same(n: int) -> Puzzle:
        if n != puzzle.n:
            raise BadInput(f"the puzzle has size {puzzle.n}, not {n}{advice}")
        return puzzle

    return Family(puzzle.type, same, puzzle.n, origin=puzzle.origin)


def _of_a_function(
    named: str | Callable[..., Any], wanted_n: int | None, settings: dict[str, Any]
) -> Family:
    """Its first parameter is the size, if it has any. `settings` are the other arguments."""
    origin, name = named if isinstance(named, str) else None, _name_of(named)
    function = load_function(named, "a puzzle") if isinstance(named, str) else named
    size = _size_parameter(function, name, settings)
    if size is None:
        return family_of_one(
            _call(function, name, origin, None, settings), f"; {name} takes no size"
        )
    others = {key: value for key, value in settings.items() if key != size.name}

    @cache
    def at(n: int) -> Puzzle:
        if n < 1:
            raise BadInput(f"the size must be at least 1, not {n}")
        return _call(function, name, origin, n, others)

    if size.name in settings:
        fixed_n = whole(settings[size.name], f"the size {size.name}")
        return family_of_one(at(fixed_n), "; that is what --set gives it")
    usual_n = size.default if type(size.default) is int else None
    first_n = usual_n if wanted_n is None else wanted_n
    refusals = []
    for n in SAMPLE_SIZES if first_n is None else [first_n]:
        try:
            return Family(at(n).type, at, None, usual_n, origin)
        except BadInput as error:
            refusals.append(error)
    raise refusals[0]


def _name_of(named: str | Callable[..., Any]) -> str:
    if isinstance(named, str):
        return file_and_name(named)[1] or named
    name = getattr(getattr(named, "func", named), "__name__", "")
    return name if name.isidentifier() else "grid"


def _size_parameter(
    function: Callable[..., Any], name: str, settings: Mapping[str, Any]
) -> Parameter | None:
    """The one that takes the size. Settings that do not suit the parameters are refused."""
    parameters = list(inspect.signature(function).parameters.values())
    size = parameters[0] if parameters and parameters[0].kind in POSITIONAL else None
    known = {each.name: each for each in parameters if each.kind in BY_NAME}
    takes_any = any(each.kind is Parameter.VAR_KEYWORD for each in parameters)
    for key in settings:
        if key not in known and not takes_any:
            raise blame(function, f"{name} has an {unknown('parameter', key, known)}")
    for key, each in known.items():
        if each is not size and each.default is each.empty and key not in settings:
            raise blame(function, f"{name} needs {key}; give --set {key}=VALUE")
    return size


def _call(
    function: Callable[..., Any],
    name: str,
    origin: str | None,
    n: int | None,
    settings: Mapping[str, Any],
) -> Puzzle:
    """The puzzle that it returns, under its name. `n` is None if it takes no size."""
    try:
        puzzle = function(**settings) if n is None else function(n, **settings)
    except (Exception, SystemExit) as error:
        if isinstance(error, BadFunction) or (isinstance(error, BadInput) and not origin):
            raise
        call = name if n is None else f"{name}({n})"
        raise BadInput(f"{call} fails: {located(error, defined_at(function)[0])}") from None
    if not isinstance(puzzle, Puzzle):
        said = f"{name} returns {puzzle!r:.60}, and not a puzzle such as grid_puzzle(...)"
        raise blame(function, said)
    if origin:  # for the command that repeats a run, in which its rules need no options
        written = tuple(f"{key}={_written(value)}" for key, value in settings.items())
        rules = (r if r in puzzle.base else replace(r, origin=()) for r in puzzle.rules)
        puzzle = replace(puzzle.under(rules), origin=origin, settings=written)
    if puzzle.type.is_own:
        title = "{name}" if n is None else "{name} of size {n}"
        return replace(puzzle, type=replace(puzzle.type, name=name, title=title), n=n or puzzle.n)
    if origin and n not in (None, puzzle.n):
        raise blame(function, f"{name} is given the size {n}, but returns {puzzle}")
    return puzzle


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
