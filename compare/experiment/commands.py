"""The command, or the Python call, that repeats a run."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from typing import Any

from ...models.puzzle import Puzzle
from ...models.wording import listed
from ..inputs.options import Options
from ..programs.targets import Target


def shell(words: Sequence[str]) -> str:
    if sys.platform == "win32":
        return subprocess.list2cmdline(words)
    return shlex.join(words).replace("\n", "'$'\\n''")  # a line break is always within quotes


class InPython(str):
    """Code for a value that no command line can give."""

    def __repr__(self) -> str:
        return str(self)


def named(things: Sequence[Any]) -> str:
    """Solvers, formulations and targets, as the value of an option."""
    functions = [thing for thing in things if isinstance(thing, Target) and thing.function]
    if not functions:
        return ",".join(thing.name for thing in things)
    items = (thing.name if thing in functions else repr(thing.name) for thing in things)
    return InPython(f"[{', '.join(items)}]")


def form_named(options: Options) -> str | None:
    """As the value of --input."""
    form = options.input
    return form and (InPython(form.name) if form.is_own and ":" not in form.name else form.name)


def _flags(puzzle: Puzzle) -> list[str] | None:
    """None if the puzzle or a rule exists only in the caller's Python."""
    if puzzle.own_type and not puzzle.origin:
        return None
    options: list[tuple[str, ...]] = [("--set", setting) for setting in puzzle.settings]
    options += [("--without", name) for name in puzzle.dropped]
    for rule in puzzle.extra:
        if rule.origin is None and (rule.clues or not rule.is_ours):
            return None
        options.append(("--with", rule.name) if rule.origin is None else rule.origin)
    words = [word for option in dict.fromkeys(options) for word in option]
    if not (puzzle.normal or puzzle.origin):
        words.append(f"--values={listed(puzzle.values)}")
        words += [] if puzzle.line_sum is None else [f"--sum={puzzle.line_sum}"]
    return words


def repeat_command(
    puzzle: Puzzle | None, targets: Sequence[Target], options: Options, **asked: Any
) -> str:
    """`validate` where there are targets, else `compare`.

    It has the `options` that every run depends on, and whatever is `asked` and is not None.
    """
    asked = {name: value for name, value in asked.items() if value is not None}
    asked |= _changed(options)
    if objective := options.objective:
        asked.pop("task", None)
        name = getattr(objective.function, "__name__", "objective")
        if origin := InPython(name) if objective.origin is None else objective.origin:
            asked["maximize" if objective.maximises else "minimize"] = origin
    flags = _flags(puzzle) if puzzle else []
    in_python = any(target.function for target in targets)
    names = [target.name for target in targets]
    if flags is None or in_python or any(isinstance(v, InPython) for v in asked.values()):
        first = repr(puzzle and (puzzle.origin or puzzle.kind)) if flags == [] else "puzzle"
        arguments = [first, *(names if in_python else map(repr, names))]
        arguments += [f"{name}={value!r}" for name, value in asked.items()]
        return f"{'validate' if targets else 'cross_check'}({', '.join(arguments)})"
    words = ["magicqueens", "validate" if targets else "compare"]
    if puzzle:
        words.append(puzzle.origin or puzzle.kind)
    words += [f"./{name}" if name.startswith("-") else name for name in names]
    for name, values in asked.items():
        for value in values if isinstance(values, list) else [values]:
            words.append(f"--{name.replace('_', '-')}")
            if value is not True:
                words.append(f"{value:g}" if isinstance(value, float) else str(value))
    return shell(words + flags)


def _changed(options: Options) -> dict[str, Any]:
    changed: dict[str, Any] = {"reference": options.reference.name} if options.reference else {}
    for name in ("time_limit", "workers", "seed", "up_to_symmetry", "unconfined"):
        if getattr(options, name) != getattr(Options, name):  # its default
            changed[name] = getattr(options, name)
    return changed
