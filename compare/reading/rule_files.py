"""Rules from a user's Python file."""

import linecache
import sys
from contextlib import redirect_stdout
from os import PathLike
from pathlib import Path
from typing import Any

import cloudpickle

from ...models.errors import BadInput, located
from ...models.rules import Rule
from .text import unicode


def load_rules(path: str | PathLike[str]) -> list[Rule]:
    """Every rule that the file binds to a name, alone or in a list. This runs the file."""
    try:
        source = unicode(Path(path).read_bytes()).replace("\xa0", " ")
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    file, folder = str(path), Path(path).resolve().parent
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    # Not a module that could be imported, so that its functions are sent to workers whole.
    names: dict[str, Any] = {"__name__": "__rules__", "__file__": file}
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    sys.modules["__rules__"] = type(sys)("__rules__")  # dataclasses look their module up
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(source, file, "exec"), names)
    except (Exception, SystemExit) as error:
        raise BadInput(located(error, file)) from None
    finally:
        sys.path.remove(str(folder))
        del sys.modules["__rules__"]
    for name in set(sys.modules) - before:  # its neighbours, which a worker may not have
        if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == folder:
            cloudpickle.register_pickle_by_value(sys.modules[name])

    groups = [item if isinstance(item, list | tuple) else [item] for item in names.values()]
    rules = list(
        dict.fromkeys(item for group in groups for item in group if isinstance(item, Rule))
    )
    if not rules:
        raise BadInput(
            f"{path} has no rules. Decorate a function with @rule; "
            "a rule with parameters needs a name, as in `low = at_most(12)`"
        )
    return rules
