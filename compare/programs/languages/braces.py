"""Finds the functions of n in a language with braces.

A pattern finds each signature. The braces round it then tell whether it lies at the top, in a
class, or in another function, where it cannot be called.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

LONGEST_HEADER = 300  # characters


@dataclass(frozen=True)
class Function:
    """One that takes n, or a method of a class whose constructor does."""

    name: str
    owner: str = ""  # its class
    is_called: bool = False  # from elsewhere in the file
    is_static: bool = False
    is_void: bool = False
    owner_takes_n: bool = False
    takes_more: bool = False  # pointers after n, through which LeetCode's C returns lengths
    may_return_a_model: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.owner}.{self.name}" if self.owner else self.name


@dataclass
class Block:
    header: str
    start: int  # of its opening brace
    end: int


def blocks_of(code: str) -> list[Block]:
    """In the order in which they open."""
    found, open_blocks, header_start = [], [], 0
    for mark in re.finditer("[{};]", code):
        if mark[0] == "{":
            header = code[max(header_start, mark.start() - LONGEST_HEADER) : mark.start()]
            found.append(Block(header.strip(), mark.start(), len(code)))
            open_blocks.append(found[-1])
        elif mark[0] == "}" and open_blocks:
            open_blocks.pop().end = mark.end()
        header_start = mark.end()
    return found


def owner_at(place: int, blocks: Iterable[Block], classes: str) -> str | None:
    """The names of the classes round a place. None if it lies in anything but classes."""
    names = [re.findall(classes, each.header) for each in blocks if each.start < place < each.end]
    return ".".join(found[-1] for found in names) if all(names) else None


def functions_in(
    code: str, blocks: Sequence[Block], signatures: Iterable[str], classes: str
) -> Iterator[Function]:
    defined: list[tuple[Function, bool]] = []
    for signature in signatures:
        for match in re.finditer(signature, code):
            if (owner := owner_at(match.start(), blocks, classes)) is not None:
                defined.append((_function(match, owner, blocks), bool(match["n"])))

    def is_constructor(function: Function) -> bool:
        return function.name in (function.owner.rpartition(".")[2], "constructor")

    sized = {each.owner for each, takes_n in defined if takes_n and is_constructor(each)}
    for function, takes_n in defined:
        if is_constructor(function) or function.name in ("main", "toString"):
            continue
        if function.owner in sized and not function.is_static:
            if not takes_n:
                yield replace(function, owner_takes_n=True)
        elif takes_n:
            yield function


def _function(match: re.Match[str], owner: str, blocks: Iterable[Block]) -> Function:
    code, groups = match.string, match.groupdict()
    before = re.split(r"[{};\n]", code[: match.start("name")][-LONGEST_HEADER:])[-1]
    # A body without braces is taken to reach to the end of the next block.
    end = next((block.end for block in blocks if block.start >= match.end()), len(code))
    argument = r"[^,()]+" if match["n"] else r"\s*"
    call = rf"(?<!\w){re.escape(match['name'])}\s*\((?!\s*int\b){argument}\)"
    return Function(
        match["name"],
        groups.get("owner") or owner,
        is_called=bool(re.search(call, code[: match.start()] + code[end:])),
        is_static=bool(re.search(r"\bstatic\b", before)),
        is_void=bool(re.search(r"\bvoid\s+(?:\w+::)?$", before)),
        takes_more=bool(groups.get("more")),
    )
