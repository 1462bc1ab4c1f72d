"""Runs a program to its end, and tells how it ended from its exit status and its last words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...solvers.clock import Clock, OutOfTime
from ...solvers.errors import Failure
from ...solvers.outcome import Outcome, Status
from ...solvers.process import ending_in_words
from ...solvers.watched import Limits, WatchedProcess
from .runner import cut_short, with_output, with_transcript
from .spawning import spawn

WINDOWS_EXCEPTIONS = 0xC0000000  # exit statuses from here on are crashes
TAIL = 20_000  # characters at the end of a stream, in which an error is looked for

# The line that names the error, as each runtime writes it.
_ERROR_LINES = (
    r"(?m)^Traceback \(most recent call last\):\n(?:[ \t].*\n)*(?P<line>.+)",  # Python
    r'Exception in thread "[^"]*" (?P<line>.+)',  # Java
    r"(?m)^(?:Uncaught )?(?P<line>\w*Error(?: \[\w+\])?: .+)",  # Node.js, MiniZinc
    r"thread '.*' (?:\(\d+\) )?(?P<line>panicked at .*(?:\n(?!note:|stack).+)?|has overflowed.*)",
    r"(?m)^(?P<line>(?:panic|fatal error): .+)",  # Go
    r"(?P<line>terminate called .*(?:\n +what\(\): .*)?|Assertion .* failed.*)",  # C and C++
    r"(?P<line>Runtime error \d+)|An unhandled exception occurred at .*\n(?P<pascal>.+)",
)
_WANTS_INPUT = re.compile(
    r"EOFError|EOF when reading|NoSuchElementException|InputMismatch|NumberFormatException"
    r"|System\.console\(\)|ParseIntError|Runtime error 10[06]|not enough values to unpack"
    r"|invalid literal for int\(\) with base 10: ''|symbol error: variable"
)
_LACKS_EQUIPMENT = re.compile(
    r"^SyntaxError: (?!.*JSON)|IndentationError|TabError"
    r"|ModuleNotFoundError|ImportError|Cannot find (?:module|package)|ERR_MODULE_NOT_FOUND"
    r"|NoClassDefFoundError|find or load main class|FileNotFound|NoSuchFile|ENOENT|TclError"
    r"|HeadlessException|\b(?:document|window|describe|test|it|expect) is not defined"
    r"|name '(?:raw_input|xrange|get_ipython)' is not defined|Runtime error 2$"
)
_ARGUMENT_LINE = re.compile(r"\bargv\[.*\n(?:[ ~^]+\n)?IndexError")
_RUSTS_OWN = "index out|attempt to|called `|range "  # how its runtime's panics begin
# An error that was raised on purpose, with its words.
_ON_PURPOSE = (
    r"(?m)^    (?:.*: *)?raise\b.*\n(?:[ ~^]+\n)?[\w.]+(?:: (?P<words>.*))?\n?\Z",
    r"(?m)^    assert\b(?P<condition>.*)\n(?:[ ~^]+\n)?AssertionError(?:: (?P<words>.*))?\n?\Z",
    r"java\.lang\.(?:IllegalArgument|IllegalState|UnsupportedOperation|Runtime|)Exception"
    r"(?:: (?P<words>.*))?",
    r"\bthrow\b.*\n *\^\n+(?:\w*Error: )?(?P<words>.*)",
    rf"panicked at '(?!{_RUSTS_OWN})(?P<words>.*)', \S+:\d+",  # before Rust 1.73
    rf"panicked at [^'].*\n(?!{_RUSTS_OWN})(?P<words>.*)",
    r"(?m)^panic: (?!runtime error)(?P<words>.*)",
    r"'std::(?:invalid_argument|domain_error|runtime_error)'\n +what\(\): +(?P<words>.*)",
    r"Assertion [`'](?P<condition>.*)' failed",
)
_REFUSING_ERRORS = re.compile(r"ValueError|NotImplemented|IllegalArgument|Unsupported|invalid_arg")
_CONDITION_ON_THE_SIZE = re.compile(r"\W*(?:n|size|order)\s*(?:[%&]|[<>]=?\s*\d)", re.IGNORECASE)


def run_program(
    process: WatchedProcess,
    words: Sequence[str],
    folder: Path | None,
    seconds: float | None,
    limits: Limits,
    stdin: str = "",
    **environment: str,
) -> Outcome:
    process.limits, clock = limits, Clock(seconds)
    try:
        exit_status, taken = process.call(clock, spawn, words, stdin, folder, environment)
    except (OutOfTime, Failure) as error:
        return cut_short(process, error, clock)
    return ended(process, exit_status, taken)


def ended(process: WatchedProcess, exit_status: int, seconds: float) -> Outcome:
    """Of the program that the latest call has run to its end."""
    outcome = with_output(process, Outcome(Status.COMPLETE, solve_seconds=seconds))
    if exit_status == 0:
        return outcome
    transcript = outcome.transcript
    status, reason, raised = _ending(exit_status, transcript.printed, transcript.errors)
    return with_transcript(replace(outcome, status=status, reason=reason), raised=raised)


def _ending(exit_status: int, printed: str, errors: str) -> tuple[Status, str, str]:
    """The status, its reason, and the words of an error that was raised on purpose."""
    line = _error_line(errors[:TAIL] + errors[TAIL:][-TAIL:]) or _error_line(printed[-TAIL:])
    errors = errors[-TAIL:]
    if line is None:
        status = Status.EXITED if 0 < exit_status < WINDOWS_EXCEPTIONS else Status.CRASHED
        return status, f"the program {ending_in_words(exit_status)}", ""
    if _LACKS_EQUIPMENT.search(line):
        return Status.SETUP_FAILED, line, ""
    if _WANTS_INPUT.search(line) or _ARGUMENT_LINE.search(errors):
        return Status.WANTED_INPUT, line, ""
    for pattern in _ON_PURPOSE:
        if match := re.search(pattern, errors):
            words, condition = (match.groupdict().get(key) or "" for key in ("words", "condition"))
            if _REFUSING_ERRORS.search(line) or is_condition_on_the_size(condition):
                return Status.DECLINED, line, words or condition.strip() or line
            return Status.CRASHED, line, words
    is_its_own = line.startswith("Error: ") and "\n    at " not in errors  # with no stack
    return Status.EXITED if is_its_own else Status.CRASHED, line, ""


def is_condition_on_the_size(asserted: str) -> bool:
    return bool(_CONDITION_ON_THE_SIZE.match(asserted))


def _error_line(text: str) -> str | None:
    for pattern in _ERROR_LINES:
        if matches := list(re.finditer(pattern, text)):
            return " ".join(next(filter(None, matches[-1].groups())).split())
    return None
