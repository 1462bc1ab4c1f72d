"""Pascal, in the dialects of Free Pascal."""

import re
from collections.abc import Iterator

from .language import Build, Language, Recipe, Source, driver

_DIALECTS = ([], ["-Mdelphi"], ["-Mobjfpc"], ["-Mtp"], ["-Miso"])


class Pascal(Language):
    name = "Pascal"
    suffixes = (".pas", ".pp", ".dpr", ".lpr", ".pascal")
    tools = ("fpc",)
    not_code = r"//[^\n]*|\{[^}]*\}|\(\*[\s\S]*?(?:\*\)|\Z)|'[^'\n]*'"
    constant = (
        r"(?i:\bconst\b(?:(?!\b(?:var|begin)\b)[\s\S])*?\bNAME\s*(?::\s*\w+\s*)?=\s*"
        r"|\bNAME\s*:=\s*(?=[1-9]\d*\s*;))"
    )
    main = r"(?i)\A(?!\s*unit\b)[\s\S]*\bend\s*\."
    reads_input = r"(?i)\bread(?:ln)?\s*\(\s*\w|\bparamstr\b"

    def uses(self, source: Source, other: Source) -> bool:
        stem = re.escape(other.path.stem)
        as_unit = re.search(rf"(?i)\buses\b[^;]*\b{stem}\b", source.code)
        return bool(as_unit or re.search(rf"(?i)\{{\$i(?:nclude)?\s+'?{stem}\b", source.text))

    def recipes(self, build: Build) -> Iterator[Recipe]:
        source = build.source
        name = f"{source.path.stem}.pas"
        # The real crt unit reads the keyboard and draws on a screen.
        files = {"crt.pas": driver("crt.pas"), name: source.text}
        command = [build.tool, "-O2", "-v0e", "-l-", "-Sgc", "-FU.", f"-o{build.program}"]
        command += [f"-Fu{source.folder}", f"-Fi{source.folder}"]
        for dialect in _DIALECTS:
            yield Recipe(files, [*command, *dialect, f"./{name}"], [build.program])
