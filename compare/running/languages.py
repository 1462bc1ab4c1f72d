"""How a source file is built and run. To add a language, add a line to LANGUAGES."""

import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from ..reading.text import unicode
from .errors import NoCompiler, NoConstant, TargetError


@dataclass(frozen=True)
class Language:
    name: str
    tools: tuple[str, ...]  # the first that is on PATH is {tool}
    build: tuple[str, ...]  # {folder} is the original's, for the files that lie beside it
    run: tuple[str, ...]
    constant: str  # matches up to the value of the constant NAME


_C_CONSTANT = (
    r"(?:#\s*define\s+NAME\s+\(?"
    r"|\b(?:int|long|short|unsigned|size_t|auto|enum)\b[^;()]*?\bNAME\s*=\s*)"
)
_C = ("{tool}", "-O2", "-w", "-I{folder}", "{source}", "-o", "{program}", "-lm", "-pthread")
_CPP = Language("C++", ("c++", "g++", "clang++"), _C, ("{program}",), _C_CONSTANT)
_PASCAL = Language(
    "Pascal",
    ("fpc",),
    ("{tool}", "-O2", "-v0e", "-l-", "-Fu{folder}", "-FU.", "-o{program}", "{source}"),
    ("{program}",),
    r"(?i:\bconst\b(?:(?!\b(?:var|begin)\b)[\s\S])*?\bNAME\s*(?::\s*\w+\s*)?=\s*)",
)
_JS = Language(
    "JavaScript",
    ("node",),
    ("{tool}", "--check", "{source}"),
    ("{tool}", "{source}"),
    r"\b(?:const|let|var)\s+NAME\s*=\s*",
)
LANGUAGES = {
    ".c": Language("C", ("cc", "gcc", "clang"), _C, ("{program}",), _C_CONSTANT),
    **dict.fromkeys((".cpp", ".cc", ".cxx"), _CPP),
    **dict.fromkeys((".pas", ".pp", ".dpr"), _PASCAL),
    **dict.fromkeys((".js", ".mjs", ".cjs"), _JS),
    ".java": Language(
        "Java",
        ("javac",),
        (
            "{tool}",
            "-nowarn",
            "-encoding",
            "UTF-8",
            "-sourcepath",
            "{folder}",
            "-d",
            ".",
            "{source}",
        ),
        ("java", "-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", ".", "{main}"),
        r"\b(?:int|long|short|var)\s+NAME\s*=\s*",
    ),
    ".py": Language(
        "Python",
        (sys.executable,),
        ("{tool}", "-P", "-m", "py_compile", "{source}"),
        ("{tool}", "-B", "{source}"),
        r"(?m:^[ \t]*NAME\s*(?::\s*\w+\s*)?=\s*)",
    ),
}


@dataclass(frozen=True)
class Source:
    """A source file as it is copied to the scratch folder. The original is never changed."""

    path: Path
    language: Language
    tool: str
    text: str
    notes: tuple[str, ...]
    define: str | None

    def prepare(self, n: int, folder: Path) -> tuple[list[str], list[str]]:
        """Write the copy for size n. Returns the commands that build it and run it."""
        text, name, main = self.text, self.path.stem, ""
        if self.define:
            text = re.sub(_constant(self.language, self.define), rf"\g<1>{n}", text, count=1)
        if self.language.name == "Java":
            name, main = _java_names(text, name)
        source = folder / f"{name}{self.path.suffix.lower()}"
        source.write_text(text, encoding="utf-8")
        fields = {
            "tool": self.tool,
            "source": f"./{source.name}",
            "folder": self.path.resolve().parent,
            "program": folder / "program.exe",
            "main": main,
        }
        build, run = self.language.build, self.language.run
        return [word.format(**fields) for word in build], [word.format(**fields) for word in run]


def read_source(path: Path, define: str | None) -> Source:
    language = LANGUAGES[path.suffix.lower()]
    tool = next(filter(None, map(shutil.which, language.tools)), None)
    if tool is None:
        raise NoCompiler(f"{path}: {language.name} needs {' or '.join(language.tools)} on PATH")
    try:
        text, notes = unicode(path.read_bytes()).replace("\r\n", "\n"), []
    except OSError as error:
        raise TargetError(f"cannot read {path}: {error.strerror}") from None
    text, mended = re.subn("[\xa0\u202f\u2007]", " ", text)
    if mended:
        notes.append(f"{path}: {mended} no-break spaces were mended in the copy")
    if language.build is _C and re.search(r"\bvoid\s+main\b", text):
        text = re.sub(r"\bvoid(\s+main)\b", r"int\1", text)
        notes.append(f"{path}: void main, whose exit status is undefined, is int main in the copy")
    if define and not re.search(_constant(language, define), text):
        raise NoConstant(f"{path} does not set a constant {define} to a number")
    return Source(path, language, tool, text, tuple(notes), define)


def _constant(language: Language, name: str) -> str:
    return f"({language.constant.replace('NAME', re.escape(name))})\\d+"


def _java_names(text: str, stem: str) -> tuple[str, str]:
    """The name that the file must have, and the class with the main method."""
    code = re.sub(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|\'(?:\\.|[^\'\\])\'', "", text, flags=re.S)
    public, main, current, depth = stem, stem, stem, 0
    for match in re.finditer(r"[{}]|(public\s+(?:final\s+)?)?class\s+(\w+)|\bvoid\s+main\b", code):
        depth += {"{": 1, "}": -1}.get(match[0], 0)
        if match[2] and depth == 0:
            current, public = match[2], match[2] if match[1] else public
        elif match[0].startswith("void"):
            main = current
    package = re.search(r"\bpackage\s+([\w.]+)\s*;", code)
    return public, f"{package[1]}.{main}" if package else main
