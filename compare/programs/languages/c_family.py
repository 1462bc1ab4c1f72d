"""C and C++."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .braces import blocks, functions_in
from .language import Build, Function, Language, Recipe, Source, driver

_INTEGER = r"(?:(?:const|unsigned|int|long|short|(?:std::)?size_t|u?int\d+_t|ll)\s+)+"
_SIGNATURE = (
    rf"(?:(?P<owner>\w+)::)?(?P<name>\w+)\s*\(\s*(?:(?P<n>{_INTEGER}\w+)|void)?\s*"
    r"(?P<more>,\s*int\s*\*\s*\w+\s*(?:,\s*int\s*\*\*\s*\w+\s*)?)?\)\s*(?:const|:[^{]*)?$"
)
# Stand-ins for the headers of Turbo C, which many courses still use.
_OLD_HEADERS = ("conio.h", "iostream.h", "iomanip.h")
# Optimised code crashes where a function lacks its `return`, and such code ran for its author.
_OPTIMISED, _UNOPTIMISED = ("-O2", "-Werror=return-type"), ("-O0", "-w")


class C(Language):
    name = "C"
    suffixes = (".c",)
    tools = ("cc", "gcc", "clang")
    constant = (
        r"#\s*define\s+NAME\s+\(?"
        r"|\b(?:int|long|short|unsigned|size_t|auto|enum|ll)\b[^;()]*?\bNAME\s*=\s*"
    )
    main = r"\bmain\s*\("
    reads_input = r"scanf|\bw?cin\b|\bstdin\b|\bgets\b|\bget_int\b|\bgetchar\b|\bargv\s*\[\s*\w"
    dialects: Sequence[Sequence[str]] = (
        _OPTIMISED,
        _UNOPTIMISED,
        (*_UNOPTIMISED, "-std=gnu99", "-fpermissive", "-fcommon"),
    )

    def mended(self, source: Source) -> Source:
        for block in blocks(source.code):
            if re.search(r"\bvoid\s+main\b", block.header):
                text = source.text
                body = re.sub(r"\breturn\s*;", "return 0;", text[block.start : block.end])
                head = re.sub(r"\bvoid(\s+main)\b", r"int\1", text[: block.start])
                note = "void main, whose exit status is undefined, is int main in the copy"
                notes = (*source.notes, f"{source.path}: {note}")
                return replace(source, text=head + body + text[block.end :], notes=notes)
        return source

    def functions(self, source: Source) -> Iterator[Function]:
        return functions_in(source.code, _SIGNATURE, r"\b(?:class|struct)\s+(\w+)")

    def uses(self, source: Source, other: Source) -> bool:
        included = _includes(source, re.escape(other.path.stem) + r"\.\w+")
        return included and not other.has_main

    def recipes(self, build: Build) -> Iterator[Recipe]:
        source = build.source
        name = source.path.stem + self.suffixes[0]
        files = {header: driver(header) for header in _OLD_HEADERS}
        files[name] = self._with_driver(source, build.function) if build.function else source.text
        # A file that is included whole must not be compiled a second time.
        helpers = [h for h in build.helpers if not _includes(source, re.escape(h.path.name))]
        choices = [helpers, [*helpers, *build.neighbours]] if build.neighbours else [helpers]
        for linked in choices:
            for dialect in self.dialects:
                command = [build.tool, *dialect, "-I.", f"-I{source.folder}", f"./{name}"]
                command += [str(other.path.resolve()) for other in linked]
                command += ["-o", build.program, "-lm", "-pthread"]
                yield Recipe(files, command, [build.program])

    def _with_driver(self, source: Source, function: Function) -> str:
        if function.is_void:
            call = f"{function.name}(size); RETURNED;"
        elif "**" in function.more_parameters:  # LeetCode's list of boards
            call = f"char ***boards = {function.name}(size, &count, &heights); RETURNED; BOARDS;"
        else:
            call = f"long long value = {function.name}(size); RETURNED; NUMBER;"
        return driver("function.c", source=source.text, name=source.path.name, call=call)


class Cpp(C):
    name = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".c++", ".C")
    tools = ("c++", "g++", "clang++")
    dialects = (
        (*_OPTIMISED, "-std=gnu++20"),
        (*_UNOPTIMISED, "-std=gnu++20"),
        (*_UNOPTIMISED, "-std=gnu++11", "-fpermissive"),  # before std::size and std::data
    )

    def _with_driver(self, source: Source, function: Function) -> str:
        owner, name = function.owner.replace(".", "::"), function.name
        if function.owner_takes_n:
            call = f"(new {owner}(size))->{name}()"
        else:
            call = f"(new {owner}())->{name}(size)" if owner else f"{name}(size)"
        if function.is_void:
            call = f"({call}, nullptr)"
        uses_std = not re.search(r"\bstd::", source.code) or "#include" not in source.code
        using = "using namespace std;" if uses_std else ""
        fields = {"source": source.text, "name": source.path.name, "using": using, "call": call}
        return driver("function.cpp", **fields)


def _includes(source: Source, name: str) -> bool:
    return bool(re.search(rf'#\s*include\s*"(?:[^"\n]*/)?{name}"', source.text))
