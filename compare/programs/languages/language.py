"""Reads an entry of languages.toml: what can be told from a source file, and how it is built.

A program is built from a copy, which is rewritten where the table says so. To call a function, the
language's driver is added. Commands, names of files and drivers are templates, whose $fields are
those of `Language.values`. A name that a driver shares with the user's code holds "magicqueens".
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from pathlib import Path, PurePath
from string import Template

from .braces import Block, Function, blocks_of, functions_in, owner_at

DRIVERS = Path(__file__).parent / "drivers"
# A driver calls a function for each of its arguments. Round the last call it prints these lines,
# and then the seconds that the call took and, on the next line, what it returned.
CALLED, RETURNED = "\n@@called@@\n", "\n@@returned@@\n"
NEVER = "(?!)"
QUOTES = "\"'`"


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

    @cached_property
    def uncommented(self) -> str:
        """The same, but with its strings."""
        not_code = self.language.not_code
        return re.sub(not_code, lambda m: m[0] if m[0][0] in QUOTES else _blanked(m), self.text)

    @cached_property
    def blocks(self) -> list[Block]:
        return blocks_of(self.code)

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


@dataclass(frozen=True)
class Recipe:
    """One way to build and run it."""

    files: Mapping[str, str]  # to be written to the scratch folder, by name
    build: Sequence[str]
    run: Sequence[str]
    size_argument: str = "{n}"


@dataclass(frozen=True)
class Rewrite:
    """A change to the copy, as by re.sub. It keeps the line numbers, and begins in no string."""

    find: str
    put: str
    unless: str = NEVER  # is found anywhere in the file
    within: str = ""  # the header of the blocks to which it is confined
    names: Sequence[str] = ("",)  # it is made for each, in place of NAME
    to_call: bool = False  # whether it is made only where a function is called
    note: str = ""  # for the user

    def made_in(self, source: Source) -> Source:
        for name in self.names:
            find, put, unless = (
                s.replace("NAME", name) for s in (self.find, self.put, self.unless)
            )
            if re.search(unless, source.uncommented):
                continue
            put, text = put.replace("$url", source.folder.as_uri()), source.text
            for match in reversed(list(re.finditer(find, source.uncommented))):
                if self._applies_at(match.start(), source):
                    text = text[: match.start()] + match.expand(put) + text[match.end() :]
            source = replace(source, text=text) if text != source.text else source
        return source

    def _applies_at(self, place: int, source: Source) -> bool:
        if place and source.code[place : place + 1] != source.uncommented[place : place + 1]:
            return False
        around = (block for block in source.blocks if block.start < place < block.end)
        return not self.within or any(re.search(self.within, block.header) for block in around)


@dataclass(frozen=True)
class Field:
    """A value for the templates, from the first match in the code."""

    find: str
    put: str
    otherwise: str = ""
    at_top: bool = False  # whether it must lie outside all braces

    def match_in(self, source: Source) -> re.Match[str] | None:
        for match in re.finditer(self.find, source.code):
            if not self.at_top or owner_at(match.start(), source.blocks, NEVER) is not None:
                return match
        return None


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    name: str
    like: str = ""  # the language whose entry fills the gaps in this one, and whose files it uses
    suffixes: Sequence[str]
    tools: Sequence[str]  # the first that is on PATH is used

    # Regular expressions
    not_code: str = r"""//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'"""
    main: str = NEVER
    constant: str  # up to the value of the constant NAME
    signatures: Sequence[str] = ()  # up to the body; the groups are `name` and, if it is taken, `n`
    classes: str = NEVER  # the name in the header of a class
    imports: str = NEVER  # of the file whose name begins with STEM
    declares: str = NEVER  # a name that needs no import; STEM is that of the declaring file

    # Building and running
    # Whether the files that it uses are compiled where they are, and the others too if that fails.
    links: bool = False
    rewrites: Sequence[Rewrite] = ()
    fields: Mapping[str, Field] = field(default_factory=dict)
    file: str = "$stem$suffix"  # the name of a copy
    support: Mapping[str, str] = field(default_factory=dict)  # files from `drivers`, by new name
    build: str  # $files are all that are to be compiled
    dialects: Sequence[str] = ("",)  # each is tried as $dialect
    run: str = "$program"
    size_argument: str = "{n}"
    list_all: str = ""  # the option by which a solver is asked for every solution
    read_input: str = ""  # the option by which it takes its data from standard input

    # Calling a function
    driver: Mapping[str, str] = field(default_factory=dict)  # as `support`
    calls: Mapping[str, str] = field(default_factory=dict)  # the $call for each kind of function
    calling_dialects: Sequence[str] = ("",)  # each is tried after each of the dialects
    scope: str = "."  # between a class and one inside it

    @property
    def is_declarative(self) -> bool:
        """Whether it is up to the solver how many solutions are shown."""
        return bool(self.list_all)

    def has_main(self, source: Source) -> bool:
        return bool(re.search(self.main, source.code))

    def functions(self, source: Source) -> Iterator[Function]:
        return functions_in(source.code, source.blocks, self.signatures, self.classes)

    def uses(self, source: Source, other: Source) -> bool:
        """Whether the first file needs the second."""
        if self.links and other.has_main:
            return False
        stem = re.escape(other.path.stem)
        if re.search(self.imports.replace("STEM", stem), source.uncommented):
            return True
        declares = self.declares.replace("STEM", stem)
        theirs, own = (set(re.findall(declares, each.code)) for each in (other, source))
        is_mentioned = any(re.search(rf"\b{re.escape(name)}\b", source.code) for name in theirs)
        return is_mentioned and theirs.isdisjoint(own) and "main" not in theirs

    def mended(self, source: Source) -> Source:
        """With the notes on what will be changed in the copy."""
        notes = [
            each.note for each in self.rewrites if each.note and each.made_in(source) != source
        ]
        return replace(source, notes=(*source.notes, *(f"{source.path}: {n}" for n in notes)))

    def recipes(self, build: Build) -> Iterator[Recipe]:
        """They are tried in turn, until one builds."""
        values, further = self.values(build), self.calling_dialects if build.function else [""]
        own = {values["file"]: values["source"]}
        for helper in [] if self.links else build.helpers:
            its = self._values_of(helper)
            own.setdefault(its["file"], its["source"])
        own |= _drivers(self.driver if build.function else {}, values)
        files = _drivers(self.support, values) | own
        compiled = [f"./{name}" for name in own if not name.endswith(".h")]
        run = f"{self.run} {self.list_all}" if build.lists_all else self.run
        for linked, *dialect in product(self._linked(build), self.dialects, further):
            lists = {
                "$dialect": " ".join(dialect).split(),
                "$files": compiled + [str(each.path.resolve()) for each in linked],
                "$call": values["call"].split(),
            }
            to_build, to_run = (_words(command, values, lists) for command in (self.build, run))
            yield Recipe(files, to_build, to_run, _filled(self.size_argument, values))

    def _linked(self, build: Build) -> Iterator[list[Source]]:
        """The choices. A file that is included whole must not be compiled a second time."""
        helpers = [each for each in build.helpers if not _is_named(each, build.source)]
        yield helpers if self.links else []
        if self.links and build.neighbours:
            yield [*helpers, *build.neighbours]

    def values(self, build: Build) -> dict[str, str]:
        """Of the fields in its templates."""
        source, function = build.source, build.function
        values = self._values_of(source, is_called=bool(function))
        values |= {"tool": build.tool, "program": str(build.folder / "program.exe")}
        if function:
            values |= {"name": function.name, "owner": function.owner.replace(".", self.scope)}
        else:
            mains = re.finditer(self.main, source.code)
            owners = (owner_at(main.start(), source.blocks, self.classes) for main in mains)
            values["owner"] = next(filter(None, owners), source.path.stem).replace(".", self.scope)
        call = next((self.calls[kind] for kind in _kinds(function) if kind in self.calls), "")
        return values | {"call": _filled(call, values)}

    def _values_of(self, source: Source, is_called: bool = False) -> dict[str, str]:
        path = source.path
        values = {"stem": path.stem, "suffix": path.suffix.lower(), "original": path.name}
        for name, each in self.fields.items():
            match = each.match_in(source)
            values[name] = match.expand(each.put) if match else _filled(each.otherwise, values)
        package = PurePath(*values.get("package", "").split(".")).parts
        is_laid_out = package and source.folder.parts[-len(package) :] == package
        root = source.folder.parents[len(package) - 1] if is_laid_out else source.folder
        values |= {"folder": str(source.folder), "root": str(root)}
        for rewrite in self.rewrites:
            source = rewrite.made_in(source) if is_called or not rewrite.to_call else source
        return values | {"file": _filled(self.file, values), "source": source.text}


def _is_named(other: Source, source: Source) -> bool:
    return bool(re.search(rf'["/]{re.escape(other.path.name)}"', source.uncommented))


def _kinds(function: Function | None) -> list[str]:
    """The keys of `Language.calls` that suit it, the most particular first."""
    if function is None:
        return ["main"]
    kinds = {
        "sized": function.owner_takes_n,
        "method": function.owner,
        "void": function.is_void,
        "more": function.takes_more,
        "function": True,
    }
    return [kind for kind, suits in kinds.items() if suits]


def _filled(template: str, values: Mapping[str, str]) -> str:
    return Template(template).substitute(values)


def _words(command: str, values: Mapping[str, str], lists: Mapping[str, list[str]]) -> list[str]:
    """It is split before it is filled in, so a path may hold spaces."""
    each = (lists[word] if word in lists else [_filled(word, values)] for word in command.split())
    return [word for words in each for word in words]


def _drivers(names: Mapping[str, str], values: Mapping[str, str]) -> dict[str, str]:
    texts = {new: (DRIVERS / f"{old}.txt").read_text("utf-8") for new, old in names.items()}
    return {_filled(new, values): _filled(text, values) for new, text in texts.items()}
