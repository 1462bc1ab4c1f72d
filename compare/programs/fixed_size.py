"""Programs that ignore n: how to tell one, its own sizes, and how to give it others."""

from dataclasses import replace

from ..answers.claims import Run
from ..answers.sections import sections_of
from .asking import Asker
from .errors import TargetError
from .outputs import Ending
from .plans import SizePlan
from .programs import Program
from .runner import Request
from .sources import size_calls, size_constants

SPARE_SECONDS = 2.0  # for a run that should take no longer than an earlier one


def second_opinion(asker: Asker, plan: SizePlan, run: Run, request: Request) -> Run | None:
    """A run at another size that shows that the program ignores n, if it does."""
    n, output = run.puzzle.n, run.output
    own = _sizes_shown(plan, run)
    other = plan.puzzle(n + 1 if own and n not in own else n + 2)
    if other is None or (output.ending is Ending.STOPPED and not own):
        return None
    if output.ending is not Ending.STOPPED:
        request = replace(request, seconds=SPARE_SECONDS + 2 * (output.seconds or 0))
    second = asker.run(replace(request, puzzle=other))
    theirs = _sizes_shown(plan, second)
    if not own:  # a count that does not say of what
        is_same = second.output.printed == output.printed and asker.glance(run).has_answer
        return second if is_same and _size_in_source(asker.program) else None
    if asker.glance(run).boards and not asker.glance(second).boards:
        return None  # it refuses the other size, perhaps in words that name this one
    is_endless_table = output.ending is Ending.STOPPED and len(own & theirs) > 1
    return second if own == theirs or is_endless_table else None


def _sizes_shown(plan: SizePlan, run: Run) -> set[int]:
    return set(sections_of(plan.notations, run.lines))


def by_own_size(program: Program, plan: SizePlan, run: Run) -> list[Run]:
    """The run, divided among the sizes that it is about. It is empty if they cannot be told."""
    output = run.output
    sections = sections_of(plan.notations, run.lines, stated=_size_in_source(program))
    if len(sections) > 1 and output.ending is Ending.STOPPED:  # all but the last are whole
        del sections[list(sections)[-1]]
        output = replace(output, ending=Ending.FINISHED)
    if are_several := len(sections) > 1:
        output = replace(output, seconds=None)
    puzzles = filter(None, map(plan.puzzle, sections))
    return [Run(puzzle, output, sections[puzzle.n], are_several) for puzzle in puzzles]


def size_unknown(program: Program, run: Run) -> TargetError:
    if run.output.printed.strip() or run.output.ending is Ending.STOPPED:
        return TargetError(
            f"{program.name} does not take n, and neither its output nor its source shows its "
            "size; give that with --sizes"
        )
    functions = program.source.functions if program.source else []
    choices = ", ".join(f":{function.full_name}" for function in functions)
    advice = f"; add one of its functions: {choices}" if choices else ""
    return TargetError(f"{program.name} does not take n, and prints nothing{advice}")


def _size_in_source(program: Program) -> int | None:
    """The one size that the source sets in a constant or passes in a call."""
    if program.source is None:
        return None
    sizes = size_constants(program.source).keys() | size_calls(program.source).keys()
    return sizes.pop() if len(sizes) == 1 else None


def way_to_other_sizes(program: Program, n: int) -> tuple[str, str | None] | None:
    """The target and the constant with which it takes any size, if its source shows them."""
    source = program.source
    if source is None:
        return None
    if name := size_constants(source).get(n):
        return program.name, name
    if function := size_calls(source).get(n):
        return f"{program.name}:{function.full_name}", None
    name = size_constants(source, any_name=True).get(n)
    return (program.name, name) if name else None
