"""MiniZinc models, solved by the `minizinc` program's default solver."""

import re
from collections.abc import Iterator

from .language import Build, Language, Recipe, Source

_OPEN_PARAMETER = r"(?m)(?:^|;)\s*(?:par\s+)?int\s*:\s*(\w+)\s*;"
# Where the solver's own library does not fit MiniZinc's version, the standard one still does.
_LIBRARIES = ([], ["-G", "std"])


class MiniZinc(Language):
    name = "MiniZinc"
    suffixes = (".mzn",)
    tools = ("minizinc",)
    is_declarative = True
    not_code = r"""%[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"(?:\\.|[^"\\\n])*\""""
    constant = r"(?m:(?:^|;|\bint\s*:)\s*NAME\s*=\s*)"
    main = r"\bconstraint\b"

    def takes_input(self, source: Source) -> bool:
        return bool(_open_parameters(source))

    def uses(self, source: Source, other: Source) -> bool:
        return f'"{other.path.name}"' in source.text

    def recipes(self, build: Build) -> Iterator[Recipe]:
        source = build.source
        size = next(iter(_open_parameters(source)), None)
        for library in _LIBRARIES:
            command = [build.tool, *library, "-I", str(source.folder), "model.mzn"]
            run = [*command, "--all-solutions"] if build.lists_all else command
            check = [*command, "--model-check-only"]
            yield Recipe({"model.mzn": source.text}, check, run, f"-D{size}={{n}}" if size else "")


def _open_parameters(source: Source) -> list[str]:
    declared = re.findall(_OPEN_PARAMETER, source.code)
    assigned = re.findall(r"(?:\A|;)\s*(\w+)\s*=", source.code)
    return [name for name in declared if name not in assigned]
