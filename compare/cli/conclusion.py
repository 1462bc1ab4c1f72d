"""What every command does round its work: progress, printing, and the exit status."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import PurePath
from typing import Any, TextIO

FINE, WRONG, BAD_INPUT, INCONCLUSIVE = 0, 1, 2, 3
OUR_FAULT, INTERRUPTED, BROKEN_PIPE = 70, 130, 141


def conclude(
    run: Callable[[], Any],
    format: str,
    report: str | None = None,
    details: bool = False,
    summary: bool = False,
    plot: str | None = None,
    if_stopped: str | None = None,
    feedback: str | None = None,
    has_marks: bool = False,
) -> None:
    """Run with progress, print the result, and exit with its status. `if_stopped` is a note."""
    unwritten = [file for file in (report, plot) if file is not None]
    try:
        viewing = (format.lower(), details, summary, has_marks)
        status = _perform(run, viewing, report, plot, feedback, unwritten.remove)
    except KeyboardInterrupt:
        status = INTERRUPTED
    except Exception as error:  # Typer would turn some, such as EOFError, into status 1
        status = report_failure(error)
    for file in filter(os.path.isfile, unwritten):
        _say(f"note: {file} was not rewritten, so it does not show this run")
    if if_stopped and status in (INCONCLUSIVE, INTERRUPTED):
        _say(f"note: {if_stopped}")
    if status == INTERRUPTED:
        from ...solvers.clock import still_busy

        _say("magicqueens: interrupted")
        if still_busy():
            os._exit(status)
    raise SystemExit(status)


def _perform(
    run: Callable[[], Any],
    viewing: tuple[str, bool, bool, bool],
    report: str | None,
    plot: str | None,
    feedback: str | None,
    on_written: Callable[[str], None],
) -> int:
    from ...models.errors import BadInput
    from ...solvers.errors import Failure
    from ..report.files import PLOT_FORMATS, checked_folder, checked_path
    from ..report.printing import FOR_PROGRAMS, View

    try:
        view = View(*viewing, colour=_wants_colour())
        if view.summary and view.format in FOR_PROGRAMS:
            _say(
                f"note: {view.format} keeps a row for each run; --summary is for the other formats"
            )
        if report is not None:
            checked_path(report, [".html"])
        if plot is not None:
            checked_path(plot, PLOT_FORMATS)
        if feedback is not None:
            checked_folder(feedback)
        result, status = _run(run)
        if result is not None:
            _print(result, view)
            for file in _written(result, report, plot):
                on_written(file)
                _say(f"note: wrote {file}")
            if feedback is not None and not result.interrupted:
                result.save_feedback(feedback)
                _say(f"note: wrote the feedback in {feedback}")
    except BadInput as error:
        _say(f"magicqueens: {error}")
        return BAD_INPUT
    except Failure as failure:
        _say(f"magicqueens: there is no answer, since a solver {failure}")
        return INCONCLUSIVE
    return status


def _print(result: Any, view: Any) -> None:
    from ..report.printing import printed

    text = printed(result, view)
    for note in getattr(result, "notes", ()):
        _say(f"note: {note}")
    if text.main:
        print(text.main, flush=True)
    if text.aside:
        print(text.aside, file=sys.stderr, flush=True)


def _written(result: Any, report: str | None, plot: str | None) -> Iterator[str]:
    """An interrupted run writes what it has, though that may be too little for a plot."""
    if report is not None:
        result.save(report)
        yield report
    if plot is not None and (not result.interrupted or any(row.seconds for row in result.rows)):
        result.plot(plot)
        yield plot


def report_failure(error: Exception) -> int:
    """Says what has gone wrong, other than by BadInput. Returns the exit status."""
    if place := _place_in_a_model_file(error):
        print(f"magicqueens: {place}: {type(error).__name__}: {error}", file=sys.stderr)
        return BAD_INPUT
    if not isinstance(error, OutputLost):
        import traceback

        traceback.print_exception(error)
        print("magicqueens: this is a fault of ours, not of your input", file=sys.stderr)
        return OUR_FAULT
    if error.is_a_broken_pipe:  # as with `| head`
        return BROKEN_PIPE
    print(f"magicqueens: {error}", file=sys.stderr)
    return BAD_INPUT


def _place_in_a_model_file(error: Exception) -> str | None:
    """Where a model file, which users may edit, has failed as it was imported."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno) for frame in frames if frame.name == "<module>"]
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno))
    for file, line in places:
        if any(PurePath(file).match(f"models/*/{name}") for name in ("model.py", "variants.py")):
            return f"{file}, line {line}"
    return None


def line_printer(format: str) -> Callable[[str], None]:
    """For what is shown at once. Only plain text can be written to standard output in parts."""
    stream = sys.stdout if format.lower() == "table" else sys.stderr

    def print_line(text: str) -> None:
        from ..report.progress import pausing
        from ..report.tables import harmless

        with pausing():
            print(harmless(text), file=stream, flush=True)

    return print_line


def _run(run: Callable[[], Any]) -> tuple[Any, int]:
    from ..report.progress import showing_progress

    try:
        with showing_progress(), redirect_stdout(sys.stderr):  # a rule may print
            result = run()
    except KeyboardInterrupt as interruption:
        return getattr(interruption, "partial", None), INTERRUPTED
    return result, _status(result)


def _status(result: Any) -> int:
    word = getattr(result, "verdict", None) or getattr(result, "status", None)
    if word in ("disagree", "invalid", "infeasible"):
        return WRONG
    return INCONCLUSIVE if word == "inconclusive" or not getattr(result, "complete", True) else FINE


def _wants_colour() -> bool:
    """Rich knows the conventions: NO_COLOR, a dumb terminal, and an old console on Windows."""
    if not sys.stdout.isatty():
        return False
    from rich.console import Console

    console = Console()
    return bool(console.color_system) and not (console.no_color or console.legacy_windows)


def _say(text: str) -> None:
    from ..report.tables import as_one_message, harmless

    print(harmless(as_one_message(text)), file=sys.stderr, flush=True)


# Standard streams that are closed, or that cannot be written


class OutputLost(Exception):
    """Standard output cannot be written. It is no OSError, which Typer would turn into status 1."""

    def __init__(self, error: OSError) -> None:
        super().__init__(f"cannot write to standard output: {error.strerror}")
        self.is_a_broken_pipe = isinstance(error, BrokenPipeError)


class _Guarded:
    """After an error, the rest of what is written is thrown away."""

    def __init__(self, stream: TextIO, is_the_output: bool) -> None:
        self._stream, self._is_the_output = stream, is_the_output

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if text != "":  # Typer probes a stream with an empty text, and swallows any error
            self._attempt(lambda: self._stream.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(self._stream.flush)

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except OSError as error:
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if self._is_the_output:
                raise OutputLost(error) from None


def guard_streams() -> None:
    """A closed stream is opened on the null device, lest another file get its descriptor."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
            os.set_inheritable(getattr(sys, name).fileno(), True)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.stdout, sys.stderr = _Guarded(sys.stdout, True), _Guarded(sys.stderr, False)
