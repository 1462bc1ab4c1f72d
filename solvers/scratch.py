"""Puts files into a scratch folder. It imports little, since it runs in the child process too.

Once a user's code has run there, any path in that folder may be a link. So from then on only the
confined process writes in it, which a link takes nowhere that it could not go anyway.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path


def write_into(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).unlink(missing_ok=True)
        with open(folder / name, "x", encoding="utf-8") as file:
            file.write(text)


def copy_into(folder: Path, paths: Iterable[Path]) -> None:
    """Files and folders, but not links, and not over what is there."""
    for path in paths:
        copy = folder / path.name
        if path.is_symlink() or os.path.lexists(copy):
            continue
        with suppress(OSError):  # the code will say so if it needs it
            if path.is_dir():
                copy.mkdir()
                copy_into(copy, path.iterdir())
            elif path.is_file():
                copy.write_bytes(path.read_bytes())
