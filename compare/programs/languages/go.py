"""Go, with its standard library."""

import re
from collections.abc import Iterator

from .braces import functions_in
from .language import Build, Function, Language, Recipe, Source, driver

_SIGNATURE = r"\bfunc\s+(?P<name>\w+)\s*\(\s*(?P<n>\w+\s+u?int\d*)\s*\)[^\n]*$"
_DECLARED = r"(?m)^(?:func|type|var|const)\s+(\w+)"


class Go(Language):
    name = "Go"
    suffixes = (".go",)
    tools = ("go",)
    not_code = Language.not_code + r"|`[^`]*`"
    constant = r"\bNAME\s*(?:\w+\s*)?:?=\s*"
    main = r"\bfunc\s+main\b"
    reads_input = r"\bfmt\.F?[Ss]can|\bos\.(?:Stdin|Args)\b|\bflag\."

    def functions(self, source: Source) -> Iterator[Function]:
        return functions_in(source.code, _SIGNATURE, class_pattern=r"(?!)")

    def uses(self, source: Source, other: Source) -> bool:
        if other.has_main or other.folder != source.folder or other.path.stem.endswith("_test"):
            return False
        theirs, own = (set(re.findall(_DECLARED, each.code)) for each in (other, source))
        return theirs.isdisjoint(own) and not theirs.isdisjoint(re.findall(r"\w+", source.code))

    def recipes(self, build: Build) -> Iterator[Recipe]:
        # Go gives a meaning to the ends of file names, such as _test and _windows.
        files = {f"helper{i}.go": _in_main(helper) for i, helper in enumerate(build.helpers)}
        files["main.go"] = _in_main(build.source)
        if build.function:
            files["main.go"] = re.sub(self.main, "func usersMain", files["main.go"])
            files["caller.go"] = driver("function.go", function=build.function.name)
        yield Recipe(files, [build.tool, "build", "-o", build.program, *files], [build.program])


def _in_main(source: Source) -> str:
    """Its text in the package `main`. LeetCode leaves out the package and its imports."""
    if package := re.search(r"\bpackage\s+\w+", source.code):
        return f"{source.text[: package.start()]}package main{source.text[package.end() :]}"
    used = set(re.findall(r"\b(bytes|fmt|math|sort|strconv|strings)\.", source.code))
    missing = sorted(name for name in used if f'"{name}"' not in source.text)
    return "package main; " + "".join(f'import "{name}"; ' for name in missing) + source.text
