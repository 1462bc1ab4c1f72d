"""The submissions in a folder. Nobody is left out: what cannot be run gets a line that says why.

Each file at the top is one. So is each subfolder with one entry point, whatever helpers and tests
lie beside that.
"""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .languages import language_of
from .languages.language import Source
from .sources import are_related, readable

_TEST = re.compile(
    r"(?i:test(?:s|_.*)?|.*[._](?:tests?|spec)|conftest|setup)|\w+Tests?|Test[A-Z]\w*"
)
_NOT_HANDED_IN = re.compile(r"[._].*|node_modules|target|venv|site-packages")
_NO_PROGRAM = re.compile(
    r"(?i).*\.(?:md|rst|txt|in|out|log|csv|xlsx|json|ya?ml|toml|ini|cfg|lock|mod|sum|xml|html|css"
    r"|png|jpe?g|gif|svg|h|hh|hpp|inc|dzn|o|ppu|class|pyc)|makefile|licen[cs]e|readme"
)


def submissions_in(folder: Path, member: str | None = None) -> Iterator[tuple[Path, str]]:
    """Each one's path, with its problem if it has no file to run. `member` is a function's name."""
    children = sorted(path for path in folder.iterdir() if not _NOT_HANDED_IN.fullmatch(path.name))
    at_the_top = list(readable(path for path in children if path.is_file()))
    helpers = {each.path for each in _used(at_the_top) if not each.has_main and not member}
    helpers |= {each.path for each in at_the_top if _tests_a_neighbour(each, at_the_top)}
    for path in children:
        if path.is_dir():
            entries = _entry_points(path, member)
            yield from ((entry, "") for entry in entries)
            if not entries:
                yield path, f"{path} holds no source file that can be run"
        elif path not in helpers and not _NO_PROGRAM.fullmatch(path.name):
            yield path, ""


def _entry_points(folder: Path, member: str | None) -> list[Path]:
    paths = list(files_below(folder))
    sources = list(readable(paths))
    if not sources:  # such a file may be executable, or else its row says what is wrong with it
        return [path for path in paths if language_of(path.suffix) or _is_executable(path)]
    own = [each for each in sources if not is_test(each.path.relative_to(folder))] or sources
    if member:
        name = re.escape(member.rpartition(".")[2])
        defining = [each for each in own if re.search(rf"\b(?:def|function) +{name}\b", each.code)]
        own = defining or own
    used = _used(own)
    entries = [each for each in own if each not in used] or own
    folders_with_main = {each.folder for each in entries if each.has_main}

    def lies_beside_a_main(source: Source) -> bool:
        return not folders_with_main.isdisjoint(source.path.resolve().parents)

    return [each.path for each in entries if each.has_main or not lies_beside_a_main(each)]


def files_below(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _NOT_HANDED_IN.fullmatch(name))
        kept = [name for name in files if name == "__main__.py" or not name.startswith((".", "__"))]
        yield from (Path(parent) / name for name in sorted(kept))


def _used(sources: list[Source]) -> list[Source]:
    return [other for other in sources if any(_uses(user, other) for user in sources)]


def _uses(user: Source, other: Source) -> bool:
    return user is not other and are_related(user, other.path) and user.language.uses(user, other)


def _tests_a_neighbour(source: Source, sources: list[Source]) -> bool:
    return bool(_TEST.fullmatch(source.path.stem)) and any(_uses(source, each) for each in sources)


def is_test(path: Path) -> bool:
    return any(_TEST.fullmatch(part) for part in (*path.parts[:-1], path.stem))


def _is_executable(path: Path) -> bool:
    return os.access(path, os.X_OK) and not _NO_PROGRAM.fullmatch(path.name)
