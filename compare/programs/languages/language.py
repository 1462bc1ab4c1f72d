"""The interface of a language: what can be told from a source file, and how it is built."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template

DRIVERS = Path(__file__).parent / "drivers"
# A driver calls a function for each of its arguments. Round the last call it prints these lines,
# and then the seconds that the call took and, on the next line, what it returned.
CALLED, RETURNED = "\n@@called@@\n", "\n@@returned@@\n"


@dataclass(frozen=True)
class Function:
    """One that takes n, or a method of a class whose constructor does."""

    name: str
    owner: str = ""  # its class
    is_called: bool = False  # from elsewhere in the file
    is_static: bool = False
    is_void: bool = False
    owner_takes_n: bool = False
    more_parameters: str = ""  # after n, where the language's driver knows how to fill them

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass(frozen=True)
class Source:
    """A source file as it is copied to the scratch folder. The original is never changed."""

    path: Path
    language: "Language"
    text: str
    notes: tuple[str, ...] = ()  # on what was mended in the copy

    @cached_property
    def code(self) -> str:
        """The text with spaces in place of its comments and strings."""
        return re.sub(self.language.not_code, _blanked, self.text)

    @property
    def folder(self) -> Path:
        return self.path.resolve().parent

    @cached_property
    def has_main(self) -> bool:
        return self.language.has_main(self)

    @cached_property
    def functions(self) -> list[Function]:
        return list({each.full_name: each for each in self.language.functions(self)}.values())


def _blanked(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


@dataclass(frozen=True)
class Build:
    """What is to be built."""

    source: Source
    helpers: Sequence[Source]  # the files beside it that it uses
    neighbours: Sequence[Source]  # and the others in its language that have no main
    function: Function | None  # to be called in place of the main program
    tool: str
    folder: Path  # in which the commands are run
    lists_all: bool  # whether all solutions are wanted of a declarative language

    @property
    def program(self) -> str:
        return str(self.folder / "program.exe")


@dataclass(frozen=True)
class Recipe:
    """One way to build and run it."""

    files: Mapping[str, str]  # to be written to the scratch folder, by name
    build: Sequence[str]
    run: Sequence[str]
    size_argument: str = "{n}"


class Language(ABC):
    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]  # the first that is on PATH is used
    is_declarative = False  # whether it is up to the solver how many solutions are shown
    # Regular expressions. The last three are matched against the code alone.
    not_code = r"""//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
    constant: str  # up to the value of the constant NAME
    main: str
    reads_input: str  # arguments or standard input

    @abstractmethod
    def recipes(self, build: Build) -> Iterator[Recipe]:
        """They are tried in turn, until one builds."""

    def mended(self, source: Source) -> Source:
        """With the changes that the copy needs. They keep the line numbers."""
        return source

    def has_main(self, source: Source) -> bool:
        return bool(re.search(self.main, source.code))

    def takes_input(self, source: Source) -> bool:
        return bool(re.search(self.reads_input, source.code))

    def functions(self, source: Source) -> Iterator[Function]:
        return iter(())

    def uses(self, source: Source, other: Source) -> bool:
        """Whether the first file needs the second."""
        return False


def driver(name: str, /, **fields: str) -> str:
    """The text of a file in `drivers`, with its $fields filled in."""
    text = (DRIVERS / f"{name}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(fields)
