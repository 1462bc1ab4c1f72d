"""Files are refused before the work starts, and written whole or not at all."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Collection
from os import PathLike
from pathlib import Path

from ...models.errors import BadInput

PLOT_FORMATS = (".png", ".svg", ".pdf")


def checked_path(path: str | PathLike[str], extensions: Collection[str]) -> Path:
    path = Path(path)
    if path.suffix.lower() not in extensions:
        raise BadInput(f"cannot write {path}: the name must end in {', '.join(extensions)}")
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise BadInput(
                f"cannot write {path}: it is {'a folder' if path.is_dir() else 'read-only'}"
            )
        draft = _draft(path)
        draft.touch(exist_ok=False)
        draft.unlink()
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    return path


def checked_folder(path: str | PathLike[str]) -> Path:
    """One that is there, or can be made. It is not made yet."""
    if not os.fspath(path).strip():
        raise BadInput("an empty name is not a folder")
    folder = Path(path)
    try:
        nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise BadInput(f"cannot write in {folder}: {error.strerror}") from None
    return folder


def write_whole(path: Path, content: bytes) -> None:
    draft = _draft(path)
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path.resolve())
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)


def _draft(path: Path) -> Path:
    return path.resolve().with_name(f".magicqueens-{uuid.uuid4().hex}.tmp")
