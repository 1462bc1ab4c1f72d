"""Finds the functions of n in a language with braces, by the text before each opening brace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from .language import Function

LONGEST_HEADER = 300  # characters


@dataclass
class Block:
    header: str
    start: int  # of its opening brace
    end: int
    parents: tuple["Block", ...]


def blocks(code: str) -> list[Block]:
    """In the order in which they open."""
    found, open_blocks, header_start = [], [], 0
    for mark in re.finditer("[{};]", code):
        if mark[0] == "{":
            header = code[max(header_start, mark.start() - LONGEST_HEADER) : mark.start()]
            found.append(Block(header.strip(), mark.start(), len(code), tuple(open_blocks)))
            open_blocks.append(found[-1])
        elif mark[0] == "}" and open_blocks:
            open_blocks.pop().end = mark.end()
        header_start = mark.end()
    return found


def class_of(block: Block, pattern: str) -> str | None:
    """The names of the classes round a block. None if it lies in anything but classes."""
    names = [re.findall(pattern, parent.header) for parent in block.parents]
    return ".".join(found[-1] for found in names) if all(names) else None


def functions_in(code: str, signature: str, class_pattern: str) -> Iterator[Function]:
    """`signature` matches a header's end, with the groups `name` and, if that is taken, `n`."""
    defined: list[tuple[Function, bool]] = []
    for block in blocks(code):
        owner = class_of(block, class_pattern)
        if owner is not None and (match := re.search(signature, block.header)):
            function = _function(code, block, match)
            defined.append((replace(function, owner=function.owner or owner), bool(match["n"])))

    def is_constructor(function: Function) -> bool:
        return function.name in (function.owner.rpartition(".")[2], "constructor")

    sized = {
        function.owner for function, takes_n in defined if takes_n and is_constructor(function)
    }
    for function, takes_n in defined:
        if is_constructor(function) or function.name in ("main", "toString"):
            continue
        if function.owner in sized and not function.is_static:
            if not takes_n:
                yield replace(function, owner_takes_n=True)
        elif takes_n:
            yield function


def _function(code: str, block: Block, match: re.Match[str]) -> Function:
    groups = match.groupdict()
    before = block.header[: match.start("name")].split("\n")[-1]
    header_start = code.rfind(block.header, 0, block.start)
    elsewhere = code[:header_start] + code[block.end :]
    argument = r"[^,()]+" if match["n"] else r"\s*"
    call = rf"(?<!\w){re.escape(match['name'])}\s*\((?!\s*int\b){argument}\)"
    return Function(
        match["name"],
        groups.get("owner") or "",
        is_called=bool(re.search(call, elsewhere)),
        is_static=bool(re.search(r"\bstatic\b", before)),
        is_void=bool(re.search(r"\bvoid\s+(?:\w+::)?$", before)),
        more_parameters=groups.get("more") or "",
    )
