"""Sending users' rules and functions to other processes."""

import io
import linecache
import marshal
import sys
import sysconfig
import threading
from functools import cache
from inspect import isclass, iscode, isfunction
from pathlib import Path
from typing import Any

import cloudpickle

from ..models.errors import BadInput

_OURS = str(__package__).partition(".")[0] + "."
_REGISTRY_LOCK = threading.RLock()  # cloudpickle has one list of by-value modules for all threads


@cache
def installed(file: str) -> bool:
    """Whether the file belongs to Python or to a library, rather than to the user."""
    path = Path(file)
    in_python = path.is_relative_to(sysconfig.get_path("stdlib")) or file.startswith("<frozen")
    return in_python or bool({"site-packages", "dist-packages"} & set(path.parts))


def _code_with_source(marshalled: bytes, lines: list[str]) -> Any:
    """A rule's source is consulted while it runs, and a notebook's is in no file."""
    code = marshal.loads(marshalled)
    if lines:
        linecache.cache[code.co_filename] = (sum(map(len, lines)), None, lines, code.co_filename)
    return code


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, by_value: bool) -> None:
        super().__init__(file)
        self.by_value = by_value
        self.added: list[Any] = []

    def reducer_override(self, obj: Any) -> Any:
        if iscode(obj):  # cloudpickle would drop the file name, which error messages need
            lines = [] if installed(obj.co_filename) else linecache.getlines(obj.co_filename)
            return _code_with_source, (marshal.dumps(obj), lines)
        name = getattr(obj, "__module__", None) if isfunction(obj) or isclass(obj) else None
        file = str(getattr(sys.modules.get(name or ""), "__file__", ""))
        if name and file.endswith(".py") and not (installed(file) or name.startswith(_OURS)):
            if self.by_value and name not in cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(sys.modules[name])
                self.added.append(sys.modules[name])
        return super().reducer_override(obj)


def serialize(thing: object) -> bytes:
    """The user's own modules go by value, as a worker may be unable to import them. One that
    holds something like a lock cannot, and is left for the worker to import."""
    with _REGISTRY_LOCK:
        return _serialized(thing)


def _serialized(thing: object) -> bytes:
    failure = None
    for by_value in (True, False):
        pickler = _Pickler(file := io.BytesIO(), by_value)
        try:
            pickler.dump(thing)
            return file.getvalue()
        except Exception as error:
            failure = error
        finally:
            for module in pickler.added:
                cloudpickle.unregister_pickle_by_value(module)
    raise BadInput(f"a rule or function cannot be sent to a worker process: {failure}")
