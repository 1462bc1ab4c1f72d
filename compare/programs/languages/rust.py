"""Rust, without crates."""

import re
from collections.abc import Iterator

from .braces import functions_in
from .language import Build, Function, Language, Recipe, Source, driver

_SIGNATURE = r"\bfn\s+(?P<name>\w+)\s*\(\s*(?P<n>(?:mut\s+)?\w+\s*:\s*[iu](?:\d+|size))\s*\)[^{]*$"
_BORROWED_SOLUTION = r"\buse\s+(?:crate|super)(?:::\w+)*::Solution\s*;"


class Rust(Language):
    name = "Rust"
    suffixes = (".rs",)
    tools = ("rustc",)
    constant = r"\b(?:const|static|let)\s+(?:mut\s+)?NAME\s*(?::\s*\w+\s*)?=\s*"
    main = r"\bfn\s+main\b"
    reads_input = r"\bstdin\b|\bargs\s*\("

    def functions(self, source: Source) -> Iterator[Function]:
        return functions_in(source.code, _SIGNATURE, r"\bimpl\s+(\w+)$")

    def uses(self, source: Source, other: Source) -> bool:
        return bool(re.search(rf"\bmod\s+{re.escape(other.path.stem)}\s*;", source.code))

    def recipes(self, build: Build) -> Iterator[Recipe]:
        source = build.source
        files = {helper.path.name: helper.text for helper in build.helpers}
        files["main.rs"] = _with_driver(source, build.function) if build.function else source.text
        for edition in ("2021", "2015"):
            command = [build.tool, "-O", "--cap-lints", "allow", "--error-format", "short"]
            command += ["--edition", edition, "main.rs", "-o", build.program]
            yield Recipe(files, command, [build.program])


def _with_driver(source: Source, function: Function) -> str:
    text = re.sub(Rust.main, "fn users_main", re.sub(_BORROWED_SOLUTION, "", source.text))
    if function.owner and not re.search(rf"\b(?:struct|enum)\s+{function.owner}\b", source.code):
        text += f"\npub struct {function.owner};"  # as LeetCode supplies it
    return text + driver("function.rs", function=function.full_name.replace(".", "::"))
