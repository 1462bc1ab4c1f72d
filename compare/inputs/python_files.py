"""Runs a user's Python file, and takes rules or a function from it: FILE.py or FILE.py:name."""

import inspect
import io
import linecache
import re
import sys
import threading
from collections.abc import Callable
from contextlib import redirect_stdout
from os import PathLike, fspath
from os.path import exists
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from ...models.errors import BadInput, located, unknown
from ...models.rules import Rule
from ..text.files import file_text

MODULE = "__rules__"  # it cannot be imported, so that its functions are sent to workers whole
_LOADING = threading.RLock()  # a file is run with changes to sys.path, sys.modules and sys.stdout


def run_as(module: ModuleType, source: str, file: str) -> None:
    """Run the source of a file as this module. That stays in sys.modules, where dataclasses look
    for it, and the file's folder stays first in sys.path, so that it can import its neighbours."""
    module.__file__, sys.modules[module.__name__] = file, module
    sys.path.insert(0, str(Path(file).resolve().parent))
    linecache.cache[file] = (len(source), None, io.StringIO(source, None).readlines(), file)
    try:
        exec(compile(source, file, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise BadInput(located(error, file)) from None


def load_rules(named: str | PathLike[str]) -> list[Rule]:
    """Every rule that the file binds to a name, alone or in a list; or those of the one name."""
    path, name = file_and_name(named)
    bound = {key: _rules_in(item) for key, item in _run(path).items()}
    every = list(dict.fromkeys(rule for rules in bound.values() for rule in rules))
    if not every:
        raise BadInput(
            f"{path} has no rules. Decorate a function with @rule; "
            "a rule with parameters needs a name, as in `low = at_most(12)`"
        )
    if name is None:
        return every
    if chosen := bound.get(name) or [rule for rule in every if rule.name == name]:
        return chosen
    raise unknown(f"rule of {path}", name, [key for key, rules in bound.items() if rules])


def load_function(named: str, what: str) -> Callable[..., Any]:
    """`what` it is for, as in "a puzzle", is said in messages."""
    path, name = file_and_name(named)
    bound = _run(path)
    if name and callable(function := bound.get(name)):
        return function
    own = [key for key, item in bound.items() if inspect.isfunction(item)]
    own = [key for key in own if bound[key].__module__ == MODULE and not key.startswith("_")]
    if name in bound:
        raise BadInput(f"{named} is {bound[name]!r:.60}, and not a function that returns {what}")
    if name:
        raise unknown(f"function of {path}", name, own)
    choices = ", ".join(own) or "none"
    raise BadInput(f"name the function that returns {what}, as {path}:NAME. It has: {choices}")


def file_and_name(named: str | PathLike[str]) -> tuple[str, str | None]:
    text = fspath(named)
    match = re.fullmatch(r"(.+):([^\W\d][\w-]*)", text)
    return (match[1], match[2]) if match and not exists(text) else (text, None)


def _rules_in(item: object) -> list[Rule]:
    items = item if isinstance(item, list | tuple) else [item]
    return [each for each in items if isinstance(each, Rule)]


def _run(file: str) -> dict[str, Any]:
    """The names that the file binds. This is the caller's process, which is left as it was."""
    source = file_text(file).replace("\xa0", " ")
    module, folder = ModuleType(MODULE), Path(file).resolve().parent
    with _LOADING, redirect_stdout(sys.stderr):
        before = set(sys.modules)
        try:
            run_as(module, source, file)
        finally:
            sys.path.remove(str(folder))
            sys.modules.pop(MODULE, None)  # a file that it loaded in turn has taken it away
        for name in set(sys.modules) - before:  # its neighbours, which a worker may not have
            if Path(getattr(sys.modules[name], "__file__", None) or "/").parent == folder:
                cloudpickle.register_pickle_by_value(sys.modules[name])
    return vars(module)
