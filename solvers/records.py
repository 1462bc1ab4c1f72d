"""Answers from a process that is not trusted, which must not run code in the one that reads them.

They are pickles that name one function alone, `record`. It stands for a dataclass, a named tuple,
an error or a member of an enum, and the reader makes these itself, of the classes that it expects.
A pickle can set attributes on whatever it holds, so it is never handed a class, a member of an
enum, or anything else that outlives it.
"""

import io
import pickle
import sys
from collections.abc import Collection
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import IO, Any, NamedTuple


class _Member(NamedTuple):
    """Stands in for a member of an enum until that is out of the pickle's reach."""

    module: str
    name: str
    value: object


def record(module: str, name: str, values: Any) -> Any:
    raise NotImplementedError("the reader has its own")


class _Writer(pickle.Pickler):
    def reducer_override(self, obj: Any) -> Any:
        if isinstance(obj, Enum):
            values = obj.value
        elif isinstance(obj, BaseException):
            values = obj.args
        elif isinstance(obj, tuple):
            values = tuple(obj)
        elif is_dataclass(obj):
            values = {each.name: getattr(obj, each.name) for each in fields(obj) if each.init}
        else:
            return NotImplemented
        return record, (type(obj).__module__, type(obj).__name__, values)


def written(answer: object) -> bytes:
    _Writer(file := io.BytesIO(), protocol=5).dump(answer)
    return file.getvalue()


class Unpacker(pickle.Unpickler):
    """Reads plain data, and records of the classes that are defined in these `modules`."""

    def __init__(self, file: IO[bytes], modules: Collection[str] = ()) -> None:
        super().__init__(file)
        self.modules = modules

    def load(self) -> Any:
        return self._with_members(super().load())

    def find_class(self, module_name: str, global_name: str, /) -> Any:
        if (module_name, global_name) != (__name__, record.__name__):
            raise pickle.UnpicklingError(f"{module_name}.{global_name} is no plain data")
        return lambda *parts: self._made(*parts)

    def _made(self, module: str, name: str, values: Any) -> Any:
        kind = self._class(module, name)
        if issubclass(kind, Enum):
            return _Member(module, name, values)
        if is_dataclass(kind):
            return kind(**{key: self._with_members(value) for key, value in values.items()})
        if issubclass(kind, Exception | tuple):
            return kind(*values)
        raise pickle.UnpicklingError(f"{module}.{name} is no record")

    def _class(self, module: str, name: str) -> type:
        kind = vars(sys.modules[module]).get(name) if module in self.modules else None
        if not (isinstance(kind, type) and kind.__module__ == module):
            raise pickle.UnpicklingError(f"{module}.{name} is no record")
        return kind

    def _with_members(self, value: Any) -> Any:
        if type(value) is _Member:
            return self._class(value.module, value.name)(value.value)
        if not isinstance(value, tuple):
            return value
        items = map(self._with_members, value)
        return tuple(items) if type(value) is tuple else type(value)(*items)
