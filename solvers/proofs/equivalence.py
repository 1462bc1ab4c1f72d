"""Whether someone's CpModel has exactly the puzzle's solutions.

Each model is searched for a board that the other rejects. Where that cannot be stated, some
solutions of each are put to the other, and then all the puzzle's are listed and held against the
model. Up to symmetry, a board counts as rejected only if all its images are.
"""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from ...models.conveniences import holds
from ...models.puzzle import Puzzle
from ...models.terms import Cells
from ..clock import Clock, OutOfTime
from ..constraints.stated import by_cell, expression_of, new_cell, restored
from ..constraints.statement import PortableModel
from ..engine.problem import Problem, find_outside
from ..errors import Declined
from ..job import Job, Task
from ..solver import Solver
from . import likeness
from .counterexamples import FULL_LP, Linked, find_counterexample
from .findings import LEFT_OPEN, Finding, ModelClaim
from .symmetry import with_images

PROOF_SHARE = 1 / 2  # of the time that is left, for each direction
SAMPLES = 20  # solutions of each model
# For finding out how a wrong model might have been meant.
CLASSES_SECONDS, ORIENTATION_SECONDS = 9.0, 2.0
UNDOING = {
    "turned a quarter left": "turned a quarter right",
    "turned a quarter right": "turned a quarter left",
}  # the other symmetries undo themselves


def compare_model(
    solver: Solver, puzzle: Puzzle, model: PortableModel, clock: Clock, claim: ModelClaim
) -> Finding:
    """The solver lists the puzzle's solutions, where they are needed."""
    finding = _compared(solver, puzzle, model, clock, claim)
    if puzzle.type.is_own and finding.result in ("too loose", "too tight"):
        with suppress(OutOfTime):
            brief = Clock(min(CLASSES_SECONDS, clock.left / 2))
            return replace(finding, likeness=_likeness(solver, puzzle, model, brief, claim))
    return finding


def _likeness(
    solver: Solver, puzzle: Puzzle, model: PortableModel, clock: Clock, claim: ModelClaim
) -> str | None:
    shifted = likeness.counted_alike(model, puzzle)
    if shifted and _compared(solver, puzzle, shifted, clock, claim).result == "equal":
        return likeness.COUNTS_FROM_ONE
    if not puzzle.type.script or isinstance(theirs := _link(model, puzzle, clock), Finding):
        return None
    ours, others = (each.boards(clock) for each in (Linked.of(puzzle, puzzle.rules), theirs))
    if likeness.keeps_every_class(others, ours, puzzle):
        return likeness.BREAKS_SYMMETRY.format("the model")
    if likeness.keeps_every_class(ours, others, puzzle):
        return likeness.BREAKS_SYMMETRY.format("the puzzle")
    return None


def _compared(
    solver: Solver, puzzle: Puzzle, model: PortableModel, clock: Clock, claim: ModelClaim
) -> Finding:
    theirs = _link(model, puzzle, clock)
    if isinstance(theirs, Finding):
        return theirs
    if claim.leaves_out_extra_rules:
        cells = theirs.variables_in(theirs.model)
        puzzle.post(theirs.model, np.array(cells).reshape(puzzle.shape), puzzle.extra)
    finding = _settled(solver, puzzle, theirs, clock, claim.up_to_symmetry)
    if finding.result == "too tight" and puzzle.symmetry.generators and not claim.up_to_symmetry:
        brief = Clock(min(CLASSES_SECONDS, clock.left))
        of_classes = _settled(solver, puzzle, theirs, brief, up_to_symmetry=True)
        finding = replace(finding, keeps_every_class=of_classes.result == "equal")
    if finding.board and puzzle.symmetry.generators and not puzzle.symmetric:
        with suppress(OutOfTime):
            brief = Clock(min(ORIENTATION_SECONDS, clock.left))
            finding = replace(finding, right_when=_other_orientation(solver, puzzle, theirs, brief))
    return finding


def _settled(
    solver: Solver, puzzle: Puzzle, theirs: Linked, clock: Clock, up_to_symmetry: bool
) -> Finding:
    finding = _by_proof(puzzle, theirs, clock, up_to_symmetry)
    if finding is LEFT_OPEN and not up_to_symmetry:
        finding = _by_samples(
            Linked.of(puzzle, puzzle.rules), theirs, Clock(clock.left * PROOF_SHARE)
        )
    if finding is LEFT_OPEN:
        with suppress(OutOfTime):
            class_of = puzzle.symmetry.canonical if up_to_symmetry else tuple
            return _by_enumeration(theirs, _solutions(solver, puzzle, clock), clock, class_of)
    return finding


def _by_proof(puzzle: Puzzle, theirs: Linked, clock: Clock, up_to_symmetry: bool) -> Finding:
    ours, values = Linked.of(puzzle, puzzle.rules), sorted(puzzle.domain)

    def surplus(clock: Clock) -> Cells | None:
        return find_counterexample(theirs, ours, values, clock)

    def lost(clock: Clock) -> Cells | None:
        if not up_to_symmetry:
            return find_counterexample(ours, theirs, values, clock)
        with suppress(Declined):  # most models lose no board, which is quicker to show
            if find_counterexample(ours, theirs, values, clock) is None:
                return None
        board, *images = with_images(puzzle)
        return find_counterexample(board, theirs, values, clock, images)

    finding = Finding("equal", "proved")
    for search in (surplus, lost):
        try:
            board = search(Clock(clock.left * PROOF_SHARE))
        except (Declined, OutOfTime):
            finding = LEFT_OPEN
            continue
        if board is not None:
            return Finding("too loose" if search is surplus else "too tight", "proved", board)
    return finding


def _by_samples(ours: Linked, theirs: Linked, clock: Clock) -> Finding:
    """Varied solutions of each are put to the other. That can refute, but never prove."""
    for seed in range(SAMPLES):
        for inner, outer in ((theirs, ours), (ours, theirs)):
            board = inner.sample(seed, clock) if clock.left else None
            if board and outer.solve_with(board, clock).is_infeasible:
                return Finding("too loose" if inner is theirs else "too tight", "proved", board)
    return LEFT_OPEN


def _solutions(solver: Solver, puzzle: Puzzle, clock: Clock) -> list[Cells]:
    outcome = solver.search(Job(puzzle, Task.ALL), clock)
    if not outcome.complete:
        raise OutOfTime
    return list(outcome.boards)


def _by_enumeration(
    theirs: Linked, boards: list[Cells], clock: Clock, class_of: Callable[[Cells], Cells] = tuple
) -> Finding:
    """It must allow no other boards, and one of each class of these."""
    others = theirs.model.clone()
    cells = theirs.variables_in(others)
    others.add_forbidden_assignments(cells, boards)
    response = Problem(others, cells).solve(clock, linearization_level=0)
    if response.found:
        return Finding("too loose", "enumerated", response.found)
    settled = response.is_infeasible
    classes: dict[Cells, list[Cells]] = defaultdict(list)
    for board in boards:
        classes[class_of(board)].append(board)
    for members in classes.values():
        clock.check()
        responses = (theirs.solve_with(board, clock) for board in members)
        response = next((each for each in responses if not each.is_infeasible), None)
        if response is None:
            return Finding("too tight", "enumerated", members[0])
        if not response.found:
            settled = False
    if not settled:
        raise OutOfTime
    return Finding("equal", "enumerated", count=len(classes))


def _other_orientation(solver: Solver, puzzle: Puzzle, theirs: Linked, clock: Clock) -> str | None:
    """Our boards are turned rather than theirs, so the answer is the symmetry that undoes that."""
    images = [puzzle.symmetry.images(board) for board in _solutions(solver, puzzle, clock)]
    for name, turned in list(zip(puzzle.symmetry.names, zip(*images)))[1:]:
        if None not in turned and _by_enumeration(theirs, list(turned), clock).result == "equal":
            return UNDOING.get(name, name)
    return None


def _link(portable: PortableModel, puzzle: Puzzle, clock: Clock) -> Linked | Finding:
    """Their model with our cells tied to it; or a finding, if it allows what is no board at all."""
    model = restored(portable)
    model.clear_hints()
    expressions = [expression_of(model, total) for total in portable.expressions]
    if portable.is_boolean:
        return _link_booleans(model, expressions, puzzle, clock)
    return _link_integers(model, expressions, puzzle, clock)


def _link_integers(model: Any, values: list[Any], puzzle: Puzzle, clock: Clock) -> Linked | Finding:
    domain = cp_model.Domain.from_values(sorted(puzzle.domain))
    stray = find_outside(model, values, domain, clock, linearization_level=FULL_LP)
    if not stray.is_infeasible:
        return Finding("too loose", "proved", stray.found) if stray.found else LEFT_OPEN
    cells = [model.new_int_var_from_domain(domain, "") for _ in values]
    for cell, value in zip(cells, values):
        model.add(cell == value)
    return Linked(model, [cell.index for cell in cells])


def _link_booleans(model: Any, flags: list[Any], puzzle: Puzzle, clock: Clock) -> Linked | Finding:
    layout, values, options = puzzle.layout, sorted(puzzle.domain), by_cell(flags, puzzle)
    totals, one = list(map(sum, options)), cp_model.Domain(1, 1)
    stray = find_outside(model, totals, one, clock, flags, linearization_level=FULL_LP)
    if not stray.is_infeasible:
        found = stray.found or ()
        for cell, total in enumerate(found[: len(totals)]):
            if total != 1:
                said = f"it allows {total} {layout.contents} in {layout.cell_name(cell)}"
                return Finding("too loose", "proved", message=said, flags=found[len(totals) :])
        return LEFT_OPEN
    cells = [new_cell(model, values) for _ in options]
    for cell, row in zip(cells, options):
        for value, theirs in zip(values, row):
            model.add(theirs == holds(model, cell, value))
    return Linked(model, [cell.index for cell in cells])
