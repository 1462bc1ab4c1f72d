"""Programs that ignore n: how to tell one, its own sizes, and how to give it others."""

from dataclasses import replace

from ...solvers.job import Job
from ...solvers.outcome import Status
from ..answers.reader import Passage
from ..inputs.families import Family
from .asking import Asker
from .code import Code
from .errors import TargetError
from .sources import size_calls, size_constants

SPARE_SECONDS = 2.0  # for a run that should take no longer than an earlier one


def second_opinion(asker: Asker, family: Family, first: Passage, job: Job) -> Passage | None:
    """A run at another size that shows that the program ignores n, if it does."""
    n, outcome, reader = first.puzzle.n, first.outcome, asker.reader
    own, was_stopped = set(reader.sections(first)), outcome.status.is_a_limit
    other = family.fitting(n + 1 if own and n not in own else n + 2)
    if other is None or (was_stopped and not own):
        return None
    if not was_stopped:
        job = replace(job, time_limit=SPARE_SECONDS + 2 * outcome.seconds)
    second = asker.ask(replace(job, puzzle=other))
    if not own:  # a count that does not say of what
        is_same = second.outcome.transcript.printed == outcome.transcript.printed
        is_fixed = is_same and reader.glance(first).has_answer and _size_in_source(asker.code)
        return second if is_fixed else None
    theirs = set(reader.sections(second))
    if own != theirs and not (was_stopped and len(own & theirs) > 1):  # as in an endless table
        return None
    if reader.glance(first).boards and not reader.glance(second).boards:
        return None  # it refuses the other size, perhaps in words that name this one
    return second


def by_own_size(asker: Asker, family: Family, whole: Passage) -> list[Passage]:
    """A passage for each size that it is about. There is none if they cannot be told."""
    outcome = whole.outcome
    sections = asker.reader.sections(whole, stated=_size_in_source(asker.code))
    if len(sections) > 1 and outcome.status.is_a_limit:  # all but the last are whole
        del sections[list(sections)[-1]]
        outcome = replace(outcome, status=Status.COMPLETE)
    if are_several := len(sections) > 1:
        outcome = replace(outcome, solve_seconds=None)
    puzzles = filter(None, map(family.fitting, sections))
    return [Passage(puzzle, outcome, sections[puzzle.n], are_several) for puzzle in puzzles]


def size_unknown(code: Code, passage: Passage) -> TargetError:
    if passage.outcome.transcript.printed.strip() or passage.outcome.status.is_a_limit:
        return TargetError(
            f"{code.name} does not take n, and neither its output nor its source shows its "
            "size; give that with --sizes"
        )
    functions = code.source.functions if code.source else []
    choices = ", ".join(f":{function.full_name}" for function in functions)
    advice = f"; add one of its functions: {choices}" if choices else ""
    return TargetError(f"{code.name} does not take n, and prints nothing{advice}")


def _size_in_source(code: Code) -> int | None:
    """The one size that the source sets in a constant or passes in a call."""
    if code.source is None:
        return None
    sizes = size_constants(code.source).keys() | size_calls(code.source).keys()
    return sizes.pop() if len(sizes) == 1 else None


def way_to_other_sizes(code: Code, n: int) -> tuple[str, str | None] | None:
    """The target and the constant with which it takes any size, if its source shows them."""
    source = code.source
    if source is None:
        return None
    if name := size_constants(source).get(n):
        return code.name, name
    if function := size_calls(source).get(n):
        return f"{code.name}:{function.full_name}", None
    name = size_constants(source, any_name=True).get(n)
    return (code.name, name) if name else None
