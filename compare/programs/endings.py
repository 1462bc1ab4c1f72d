"""How a program ended, told from its exit status and from what its runtime wrote."""

import re

from .outputs import Ending
from .worker import ending as status_in_words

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


def ending_of(status: int, printed: str, errors: str) -> tuple[Ending, str, str]:
    """The ending, its reason, and the words of an error that was raised on purpose."""
    if status == 0:
        return Ending.FINISHED, "", ""
    said = f"the program {status_in_words(status)}"
    line = _error_line(errors[:TAIL] + errors[TAIL:][-TAIL:]) or _error_line(printed[-TAIL:])
    errors = errors[-TAIL:]
    if line is None:
        is_plain = 0 < status < WINDOWS_EXCEPTIONS
        return (Ending.EXITED if is_plain else Ending.CRASHED), said, ""
    if _LACKS_EQUIPMENT.search(line):
        return Ending.UNEQUIPPED, line, ""
    if _WANTS_INPUT.search(line) or _ARGUMENT_LINE.search(errors):
        return Ending.WANTED_INPUT, line, ""
    for pattern in _ON_PURPOSE:
        if match := re.search(pattern, errors):
            words, condition = (match.groupdict().get(key) or "" for key in ("words", "condition"))
            if _REFUSING_ERRORS.search(line) or is_condition_on_the_size(condition):
                return Ending.REFUSED, line, words or condition.strip() or line
            return Ending.CRASHED, line, words
    return Ending.CRASHED, line, ""


def is_condition_on_the_size(asserted: str) -> bool:
    return bool(_CONDITION_ON_THE_SIZE.match(asserted))


def _error_line(text: str) -> str | None:
    for pattern in _ERROR_LINES:
        if matches := list(re.finditer(pattern, text)):
            return " ".join(next(filter(None, matches[-1].groups())).split())
    return None
