"""JavaScript, run by Node.js as a script or as a module."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace

from .braces import blocks, functions_in
from .language import Build, Function, Language, Recipe, Source, driver

_NAME = r"[A-Za-z_$][\w$]*"
_DEFAULTS = rf"(?:\s*,\s*{_NAME}\s*=(?:[^,()]|\([^()]*\))*)*"
_PARAMETERS = rf"\(\s*(?P<n>{_NAME}(?:\s*=\s*\d+)?)?{_DEFAULTS}\s*\)"
_NOT_A_KEYWORD = r"(?!(?:if|for|while|switch|catch|function)\b)"
_DECLARED = rf"(?<![\w$.]){_NOT_A_KEYWORD}(?P<name>{_NAME})\s*(?::\s*function\s*)?{_PARAMETERS}\s*$"
_CLASS_OR_OBJECT = r"(?:\bclass\s+|(?<![\w$.])(?=[\w$.]+\s*=$))([\w$.]+)"
_ASSIGNED = (
    rf"(?<![\w$.])(?P<name>[\w$.]+)\s*=\s*(?:async\s+)?"
    rf"(?:function\b[\s*]*(?:{_NAME})?\s*{_PARAMETERS}|\(?\s*{_NAME}{_DEFAULTS}\s*\)?\s*=>)"
)
_RELATIVE_IMPORT = r"""(\brequire\s*\(\s*|\bfrom\s*|\bimport\s*\(?\s*)(["'])(\.\.?/[^"'\n]*)\2"""
_MODULE_SYNTAX = r"(?m)^\s*(?:import\b(?!\s*\()|export\b)"


class JavaScript(Language):
    name = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    tools = ("node",)
    not_code = Language.not_code + r"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`"
    constant = r"\b(?:const|let|var)\s+NAME\s*=\s*"
    main = r"\bconsole\s*\.|\bprocess\s*\.\s*stdout|\b(?:alert|print)\s*\("
    reads_input = r"\bprocess\s*\.\s*(?:argv|stdin)|\breadFileSync\b|\bprompt\s*\("

    def functions(self, source: Source) -> Iterator[Function]:
        code = source.code
        classes = re.findall(rf"\bclass\s+({_NAME})", code)
        for function in functions_in(code, _DECLARED, _CLASS_OR_OBJECT):
            yield replace(function, is_static=function.is_static or function.owner not in classes)
        outermost = [block for block in blocks(code) if not block.parents]
        for match in re.finditer(_ASSIGNED, code):
            takes_n = match["n"] or match[0].endswith("=>")
            if takes_n and not any(b.start < match.start() < b.end for b in outermost):
                end = next((b.end for b in outermost if b.start >= match.end()), len(code))
                elsewhere = code[: match.start()] + code[end:]
                is_called = re.search(rf"(?<![\w$]){re.escape(match['name'])}\s*\(", elsewhere)
                yield Function(match["name"], is_called=bool(is_called))

    def uses(self, source: Source, other: Source) -> bool:
        named = (source.folder / m[3] for m in re.finditer(_RELATIVE_IMPORT, source.text))
        path = other.path.resolve()
        return any(each.resolve() in (path, path.with_suffix("")) for each in named)

    def recipes(self, build: Build) -> Iterator[Recipe]:
        source = build.source
        is_module = source.path.suffix == ".mjs" or re.search(_MODULE_SYNTAX, source.code)

        def absolute(match: re.Match[str]) -> str:
            path = (source.folder / match[3]).resolve()
            if not is_module:
                return match[1] + json.dumps(str(path))
            path = path if path.is_file() else path.with_name(f"{path.name}.js")
            return match[1] + json.dumps(path.as_uri())

        text = re.sub(_RELATIVE_IMPORT, absolute, source.text)
        if re.search(r"\bwindow\.\w+\s*=", source.code) and "typeof window" not in source.code:
            text = f"globalThis.window = globalThis; {text}"  # where a browser keeps its globals
        if build.function:
            text += driver("function.js", call=_call(build.function))
        name = source.path.stem + (".mjs" if is_module else ".cjs")
        files = {name: text, "browser.cjs": driver("browser.js")}
        run = [build.tool, "--require", "./browser.cjs", f"./{name}"]
        yield Recipe(files, [build.tool, "--check", f"./{name}"], run)


def _call(function: Function) -> str:
    owner, name = function.owner, function.name
    if function.owner_takes_n:
        return f"new {owner}(size).{name}()"
    if owner and not function.is_static:
        return f"new {owner}().{name}(size)"
    return f"{function.full_name}(size)"
