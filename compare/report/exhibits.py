"""What is shown below a counterexample: its instance, input and output, and a right answer."""

from textwrap import indent

from ..experiment.results import Counterexample

LONGEST_INPUT = 20_000  # characters


def shown(example: Counterexample) -> list[tuple[str, str]]:
    """Each text with its label."""
    puzzle, solution = example.instance, example.solution
    is_drawn_above = solution is not None and solution == example.board
    right = "there is no solution" if example.has_no_solution else None
    given = (example.input or "").rstrip()
    texts = {
        "instance": puzzle and puzzle.layout.clues_as_text(puzzle.clues),
        "input": given if len(given) <= LONGEST_INPUT else f"{given[:LONGEST_INPUT]}\n[...]",
        "output": example.output,
        "a right answer": str(solution) if solution and not is_drawn_above else right,
    }
    return [(label, text) for label, text in texts.items() if text]


def exhibits(example: Counterexample) -> list[str]:
    """The same as lines of plain text, set off so that no output can pass for ours."""
    return [f"{label}:\n{indent(text, '  | ', lambda _: True)}" for label, text in shown(example)]
