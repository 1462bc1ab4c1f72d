"""A target that is ready to run: its source, and the ways in which it may take n."""

import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from ...models.errors import unknown
from ...solvers.job import Task
from ...solvers.watched import WatchedProcess
from ..inputs.options import Options
from .building import Builder
from .errors import NoConstant, TargetError
from .executables import BuiltFunction, BuiltProgram, Command, Feed
from .functions import PythonFunction
from .languages import BY_SUFFIX, language_of
from .languages.language import Function, Source
from .languages.python import Python
from .runner import Runner
from .scripts.runners import ScriptRunner, is_a_script, script_runner
from .sources import evident_functions, read_source, with_constant
from .targets import Target

READS_INPUT = re.compile(r"\b(?:input|stdin|fileinput|open\(0)\b")  # in Python


@dataclass(frozen=True)
class Code:
    name: str
    ways: list[Runner]  # the likeliest first
    source: Source | None = None
    define: str | None = None  # the constant that is set to n
    function: Runner | None = None  # to fall back on, where the main program shows nothing
    may_be_fixed: bool = False  # whether it may have a size of its own, and ignore n
    script: ScriptRunner | None = None  # by which its model is taken, if it may solve one

    @property
    def notes(self) -> tuple[str, ...]:
        return self.source.notes if self.source else ()


def code_for(target: Target, process: WatchedProcess, options: Options) -> Code:
    """Raises TargetError if the target cannot be run, and NoConstant if --define does not apply."""
    path, task = target.path, options.task
    if target.problem:
        raise TargetError(target.problem)
    if path is not None and not os.path.isfile(path):
        hint = "; a command must hold {n}" if " " in target.name else ""
        raise TargetError(f"{path} does not exist{hint}")
    if path is not None and language_of(path.suffix):
        return _from_source(target, read_source(path), process, options)
    if options.define:
        raise NoConstant(f"--define is for source files, and {target.name} is not run as one")
    if target.function:
        return Code(target.name, [PythonFunction(target.function, process)])
    if task is Task.MODEL:
        raise _needs_python(target, task)
    if path is not None:
        return _from_executable(target, path, process, task)
    if not shutil.which(target.command[0]):
        raise TargetError(f"cannot run {target.command[0]}: no such program, or not executable")
    if "{file}" in target.name and not task.takes_a_board:
        raise TargetError("{file} stands for a board, so it needs --task complete or --task check")
    feeds = [feed for feed in _feeds(task) if feed is not Feed.BOTH]
    return Code(target.name, [Command(target.command, process, feed) for feed in feeds])


def _feeds(task: Task) -> list[Feed]:
    return [Feed.PIPE] if task.takes_a_board else list(Feed)


def _from_executable(target: Target, path: Path, process: WatchedProcess, task: Task) -> Code:
    if target.member or not shutil.which(path.resolve()):
        raise TargetError(
            f"{path} is neither executable nor a source file ({', '.join(BY_SUFFIX)}); "
            "a command must hold {n}"
        )
    ways: list[Runner] = [Command([str(path.resolve())], process, feed) for feed in _feeds(task)]
    return Code(target.name, ways, may_be_fixed=True)


def _from_source(target: Target, source: Source, process: WatchedProcess, options: Options) -> Code:
    define, task = options.define, options.task
    if re.search(r"(?i)\bgotoxy\s*\(", source.code):
        raise TargetError(f"{source.path} draws on the screen with gotoxy, which cannot be read")
    if task.takes_a_board and source.language.is_declarative and not options.form.is_own:
        raise TargetError(f"{source.path} needs --input FILE.py:function, to write its data")
    evident = evident_functions(source)
    script = script_runner(source, process, define) if is_a_script(source) else None
    if script and task is Task.MODEL and not (target.member or _returns_a_model(evident)):
        if define:
            with_constant(source, define, 1)
        return Code(target.name, [script], source, define, script=script)
    if target.member or not _is_a_program(source, task):
        if (task is Task.MODEL or task.takes_a_board) and not isinstance(source.language, Python):
            raise _needs_python(target, task)
        if define:
            raise NoConstant(f"--define is for programs, and {target.name} is run as a function")
        if not target.member and len(evident) != 1:
            raise TargetError(_nothing_to_call(target, source, task))
        name = target.member or evident[0].full_name
        return Code(target.name, [_function(source, name, process, target)], source)

    if define:
        with_constant(source, define, 1)  # to see that it can be done
    builder = Builder(source, process, define)
    can_call = len(evident) == 1 and not define
    return Code(
        target.name,
        [BuiltProgram(builder, feed) for feed in _feeds(task)],
        source,
        define,
        function=_function(source, evident[0].full_name, process, target) if can_call else None,
        may_be_fixed=not define,
        script=script,
    )


def _returns_a_model(evident: list[Function]) -> bool:
    return len(evident) == 1 and evident[0].may_return_a_model


def _is_a_program(source: Source, task: Task) -> bool:
    """A Python file that reads no input can take a board only through a function."""
    if task.takes_a_board and isinstance(source.language, Python):
        return source.has_main and bool(READS_INPUT.search(source.code))
    return source.has_main and task is not Task.MODEL


def _function(source: Source, name: str, process: WatchedProcess, target: Target) -> Runner:
    if isinstance(source.language, Python):
        runner = PythonFunction((source, name), process)
    else:
        named = [each for each in source.functions if name in (each.full_name, each.name)]
        if not named:
            known = [each.full_name for each in source.functions]
            raise TargetError(f"{source.path}: {unknown('function of n', name, known)}")
        runner = BuiltFunction(Builder(source, process, None, named[0]))
    if not target.member:
        runner.notes = [f"{source.path} is judged by its function {name}"]
        is_a_helper = any(function.is_called for function in source.functions)
        runner.is_picked = source.has_main or is_a_helper or len(source.functions) > 1
    return runner


def _needs_python(target: Target, task: Task) -> TargetError:
    needed = "a Python function" if task is Task.MODEL else "a main program or a Python function"
    return TargetError(f"--task {task} needs {needed}, and {target.name} is none")


def _nothing_to_call(target: Target, source: Source, task: Task) -> str:
    choices = ", ".join(f":{function.full_name}" for function in evident_functions(source))
    if task is Task.MODEL or task.takes_a_board:
        advice = f"add one of these: {choices}" if choices else f"as in {target.name}:name"
        return f"--task {task} needs a Python function, {advice}"
    if choices:
        return f"{source.path} does nothing when run; add one of its functions: {choices}"
    return f"{source.path} has no main program, and no function that takes the size n alone"
