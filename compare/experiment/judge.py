"""From evidence to a row with a verdict. These functions run no solver and check no board.

Each task's referee is made of them. An answer is first judged alone, by the plain rules. If that
does not settle it, it is held against the reference, and last against the published count.
"""

from dataclasses import replace
from typing import Any

from ...models.wording import plural
from ...solvers.job import Task
from ...solvers.outcome import Status
from . import counterexamples
from .evidence import Evidence
from .results import Counterexample, Row, Verdict

PLAIN_RULES = "plain rules"
BREAKS_SYMMETRY = "it keeps a board of every class; if that is all it should, pass --up-to-symmetry"


def agree(evidence: Evidence, reference: str, **grounds: Any) -> Row:
    """`grounds` are further fields of the row, such as its note."""
    return _row(evidence, Verdict.AGREE, reference=reference, **grounds)


def disagree(evidence: Evidence, reference: str, example: Counterexample, **grounds: Any) -> Row:
    transcript = evidence.outcome.transcript
    if transcript.input or not evidence.outcome.entries:  # else its board is shown
        given, output = transcript.input or None, transcript.excerpt or None
        example = replace(example, input=given, output=output)
    return _row(evidence, Verdict.DISAGREE, reference=reference, counterexample=example, **grounds)


def inconclusive(evidence: Evidence, reference: str | None, note: str | None) -> Row:
    return _row(evidence, Verdict.INCONCLUSIVE, reference=reference, note=note)


def declined(evidence: Evidence, reason: str | None) -> Row:
    outcome = replace(evidence.outcome, status=Status.DECLINED)
    return _row(replace(evidence, outcome=outcome), Verdict.DECLINED, note=reason)


def _row(evidence: Evidence, verdict: Verdict, **grounds: Any) -> Row:
    outcome, classes = evidence.outcome, None
    if evidence.boards_listed is not None:
        outcome, classes = replace(outcome, count=evidence.boards_listed), outcome.count
    grounds["note"] = grounds.get("note") or outcome.remark
    return Row(
        puzzle=evidence.puzzle.kind,
        n=evidence.puzzle.n,
        task=evidence.task,
        solver=evidence.solver,
        label=evidence.solver,
        model=outcome.formulation,
        outcome=outcome,
        classes=classes,
        verdict=verdict,
        published_count=evidence.published.number if evidence.published else None,
        **grounds,
    )


def judge_ending(evidence: Evidence) -> Row | None:
    """The verdict on a run that gave no answer to judge."""
    outcome = evidence.outcome
    if outcome.status is Status.DECLINED:
        return declined(evidence, outcome.reason)
    if outcome.status is Status.CRASHED:
        return disagree(evidence, evidence.trusted, counterexamples.crash(outcome.why_incomplete))
    return None


def judge_alone(evidence: Evidence) -> Row | None:
    """The verdict, if it needs no reference."""
    outcome, witness = evidence.outcome, evidence.published
    if ended := judge_ending(evidence):
        return ended
    if example := counterexamples.own_fault(evidence):
        return disagree(evidence, PLAIN_RULES, example)
    is_cut_short = outcome.status is not Status.UNREADABLE
    already_too_many = is_cut_short and witness is not None and evidence.count > witness.number
    if not outcome.complete and not already_too_many:
        return inconclusive(evidence, evidence.trusted, outcome.why_incomplete)
    return None


def fault_of_reference(evidence: Evidence) -> Row | None:
    """The reference answers to the plain rules and the published count too. None if it is sound."""
    if evidence.reference is None:
        return None
    witness = evidence.published
    reference = replace(evidence.reference, published=witness)
    if example := counterexamples.own_fault(reference):
        return disagree(reference, PLAIN_RULES, example)
    if witness and reference.outcome.complete and reference.count != witness.number:
        example = counterexamples.miscount(reference, *witness)
        return disagree(reference, witness.source, example)
    return None


def judge_comparison(evidence: Evidence) -> Row:
    """The verdict on a listing, a count or a claim that there is no solution."""
    if settled := judge_alone(evidence):
        return settled
    row, witness = _against_reference(evidence), evidence.published
    if witness is None:
        return row
    if evidence.count != witness.number and row.verdict != Verdict.DISAGREE:
        example = counterexamples.miscount(evidence, *witness)
        return disagree(evidence, witness.source, example)
    if evidence.reference is None and evidence.outcome.complete:
        row = agree(evidence, witness.source)
    return replace(row, published=witness.source)


def _against_reference(evidence: Evidence) -> Row:
    reference = evidence.reference
    if reference is None and evidence.confirmed_by:
        return agree(evidence, evidence.confirmed_by)
    if reference is None:
        return inconclusive(evidence, None, "there is nothing to compare it with")
    name = reference.solver
    has_a_witness = evidence.missing and not reference.invalid
    if fault_of_reference(evidence) and not has_a_witness:
        return inconclusive(evidence, name, f"the reference {name} is itself wrong")
    note = None if name == evidence.trusted else f"beyond CP-SAT, so the {name} stands in"
    if example := _difference(evidence, reference):
        return disagree(evidence, name, example, note=note)
    if not reference.outcome.complete:
        why = f"the reference {name}: {reference.outcome.why_incomplete}"
        return inconclusive(evidence, name, why)
    if not evidence.outcome.complete:
        return inconclusive(evidence, name, note)
    return agree(evidence, name, note=note)


def _difference(evidence: Evidence, reference: Evidence) -> Counterexample | None:
    """A reference that was stopped still shows that an answer has too few."""
    puzzle, count = evidence.puzzle, evidence.count
    too_few = evidence.outcome.complete and count < reference.count
    if evidence.missing:
        return counterexamples.missing(evidence, reference)
    if not reference.outcome.complete:
        if not too_few:
            return None
        return counterexamples.miscount(
            evidence, reference.solver, reference.count, is_a_bound=True
        )
    if evidence.extra:
        return counterexamples.extra(puzzle, evidence.extra)
    if too_few and evidence.task is not Task.COUNT:  # though the missing board was not found
        return counterexamples.missing(evidence, reference)
    if too_few or count > reference.count:
        return counterexamples.miscount(evidence, reference.solver, reference.count)
    return None


def with_stated_total(row: Row, evidence: Evidence) -> Row:
    """A right listing is still wrong if it states another total."""
    total = evidence.outcome.interpretation.total
    if row.verdict != Verdict.AGREE or total in (None, evidence.count):
        return row
    said = f"it lists {plural(evidence.count, 'solution')}, but gives the total as {total:,}"
    return replace(row, verdict=Verdict.DISAGREE, counterexample=Counterexample("count", said))


def with_proof_of_the_model(row: Row, evidence: Evidence) -> Row:
    """A right answer does not save a wrong model."""
    proof = evidence.proof
    if proof is None:
        return row
    if row.counterexample:
        likeness = proof.counterexample and proof.counterexample.pattern
        return row.with_example(pattern=likeness) if likeness else row
    if proof.counterexample and proof.reference:
        grounds = {"note": proof.note, "method": proof.method}
        return disagree(evidence, proof.reference, proof.counterexample, **grounds)
    if proof.verdict != Verdict.AGREE and evidence.puzzle.type.script and evidence.task is Task.ONE:
        return replace(row, verdict=Verdict.INCONCLUSIVE, note=proof.note, method=proof.method)
    if proof.verdict != Verdict.AGREE and evidence.task is Task.ONE:
        note = "only its answer is checked, as the model was neither proved nor refuted in time"
        return replace(row, note="; ".join(filter(None, [row.note, note])), method=proof.method)
    return replace(row, method=proof.method if proof.verdict == Verdict.AGREE else None)


def with_reservation(row: Row, evidence: Evidence) -> Row:
    """A fault is no proof where the code may not have meant it as its answer."""
    reservation = evidence.outcome.interpretation.reservation
    if not (row.counterexample and reservation):
        return row
    note = f"{row.counterexample.fault}; but {reservation}"
    return replace(row, verdict=Verdict.INCONCLUSIVE, counterexample=None, note=note)


def with_orientation_hint(row: Row, evidence: Evidence) -> Row:
    if not evidence.right_when:
        return row
    ours = evidence.puzzle.layout.orientation
    hint = f"it would be right with its boards {evidence.right_when}; ours have {ours}"
    return row.with_example(pattern=hint)
