"""Java."""

import re
from collections.abc import Iterator
from pathlib import Path

from .braces import blocks, class_of, functions_in
from .language import Build, Function, Language, Recipe, Source, driver

_CLASS = r"\b(?:class|record|enum|interface)\s+(\w+)"
_SIGNATURE = (
    r"(?P<name>\w+)\s*\(\s*(?P<n>(?:final\s+)?(?:int|long|Integer)\s+\w+)?\s*\)"
    r"(?:\s*throws[\w\s,.]+)?$"
)
_PACKAGE = r"\bpackage\s+([\w.]+)\s*;"
_SUPPLIED = "import java.util.*; import java.util.function.*; import java.util.stream.*; "
_CALLER = "MagicqueensCaller"
_QUICK_START = "-J-XX:TieredStopAtLevel=1"


class Java(Language):
    name = "Java"
    suffixes = (".java",)
    tools = ("javac",)
    constant = r"\b(?:int|long|short|var|Integer)\s+NAME\s*=\s*"
    main = r"\bvoid\s+main\s*\("
    reads_input = r"System\s*\.\s*(?:in|console)\b|\bargs?\s*\[\s*\w|\bargv\s*\[\s*\w|StdIn|JOption"

    def functions(self, source: Source) -> Iterator[Function]:
        return functions_in(source.code, _SIGNATURE, _CLASS)

    def uses(self, source: Source, other: Source) -> bool:
        wanted = set(re.findall(_CLASS, other.code)) - set(re.findall(_CLASS, source.code))
        return other.path.stem in wanted and bool(re.search(rf"\b{other.path.stem}\b", source.code))

    def recipes(self, build: Build) -> Iterator[Recipe]:
        source, function = build.source, build.function
        files = {_file_name(each): each.text for each in (*build.helpers, source)}
        run = ["java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", "."]
        if function:
            files[_file_name(source)] = _with_imports(source)
            files[f"{_CALLER}.java"] = driver("function.java")
            run += [_CALLER, _binary_name(source, function.owner), function.name]
        else:
            run.append(_binary_name(source, _main_class(source)))
        command = [build.tool, _QUICK_START, "-nowarn", "-encoding", "UTF-8", "-d", "."]
        command += ["-sourcepath", str(_package_root(source)), *(f"./{name}" for name in files)]
        yield Recipe(files, command, run)


def _file_name(source: Source) -> str:
    """The compiler wants a file to be named after its public class."""
    for block in blocks(source.code):
        public = re.search(rf"\bpublic\s+(?:\w+\s+)*?{_CLASS}", block.header)
        if public and not block.parents:
            return f"{public[1]}.java"
    return f"{source.path.stem}.java"


def _main_class(source: Source) -> str:
    mains = (block for block in blocks(source.code) if re.search(Java.main, block.header))
    return next(filter(None, (class_of(block, _CLASS) for block in mains)), source.path.stem)


def _binary_name(source: Source, nested_classes: str) -> str:
    package, name = re.search(_PACKAGE, source.code), nested_classes.replace(".", "$")
    return f"{package[1]}.{name or 'Solution'}" if package else name or "Solution"


def _package_root(source: Source) -> Path:
    package = re.search(_PACKAGE, source.code)
    parts = tuple(package[1].split(".")) if package else ()
    is_laid_out = parts and source.folder.parts[-len(parts) :] == parts
    return source.folder.parents[len(parts) - 1] if is_laid_out else source.folder


def _with_imports(source: Source) -> str:
    """As LeetCode supplies them. Methods that were pasted without their class get one."""
    if not re.search(_CLASS, source.code):
        return f"{_SUPPLIED}class Solution {{ {source.text}\n}}"
    package = re.search(_PACKAGE, source.code)
    start = package.end() if package else 0
    return source.text[:start] + _SUPPLIED + source.text[start:]
