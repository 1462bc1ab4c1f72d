"""From evidence to a verdict. These functions are pure: they run no solver and check no board.

Each task's judge is made of them. An answer is first judged alone, by the plain rules. If that
does not settle it, it is held against the reference, and last against the published count.
"""

from dataclasses import dataclass, replace

from ...models.wording import plural
from ...solvers.job import Task
from ...solvers.outcome import Status
from . import counterexamples
from .evidence import CheckedRun, Evidence
from .results import Counterexample, Verdict

PLAIN_RULES = "plain rules"
BREAKS_SYMMETRY = "it keeps a board of every class; if that is all it should, pass --up-to-symmetry"


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    reference: str | None = None  # what the answer was held against
    counterexample: Counterexample | None = None
    note: str | None = None
    published: str | None = None  # the source of a published count that was a witness too
    method: str | None = None  # for a model: proved, enumerated or left open

    def with_pattern(self, pattern: str | None) -> "Judgement":
        """With this hint on its counterexample, if it has one of each."""
        if not (self.counterexample and pattern):
            return self
        return replace(self, counterexample=replace(self.counterexample, pattern=pattern))


def wrong(reference: str, example: Counterexample) -> Judgement:
    return Judgement(Verdict.DISAGREE, reference, example)


def judge_ending(evidence: Evidence) -> Judgement | None:
    """The verdict on a run that gave no answer to judge."""
    outcome = evidence.run.outcome
    if outcome.status is Status.DECLINED:
        return Judgement(Verdict.DECLINED, note=outcome.reason)
    if outcome.status is Status.CRASHED:
        return wrong(evidence.trusted, Counterexample("crash", outcome.why_incomplete))
    return None


def judge_alone(evidence: Evidence) -> Judgement | None:
    """The verdict, if it needs no reference."""
    run, witness = evidence.run, evidence.published
    if ended := judge_ending(evidence):
        return ended
    if example := counterexamples.own_fault(evidence.puzzle, run):
        return wrong(PLAIN_RULES, example)
    is_cut_short = run.outcome.status is not Status.UNREADABLE
    already_too_many = is_cut_short and witness is not None and run.count > witness.number
    if not run.outcome.complete and not already_too_many:
        return Judgement(Verdict.INCONCLUSIVE, evidence.trusted, note=run.outcome.why_incomplete)
    return None


def fault_of_reference(evidence: Evidence) -> Judgement | None:
    """The reference answers to the plain rules and the published count too. None if it is sound."""
    puzzle, reference, witness = evidence.puzzle, evidence.reference, evidence.published
    if reference is None:
        return None
    if example := counterexamples.own_fault(puzzle, reference):
        return wrong(PLAIN_RULES, example)
    if witness and reference.outcome.complete and reference.count != witness.number:
        return wrong(witness.source, counterexamples.miscount(puzzle, reference.count, *witness))
    return None


def judge_comparison(evidence: Evidence) -> Judgement:
    """The verdict on a listing, a count or a claim that there is no solution."""
    if settled := judge_alone(evidence):
        return settled
    judgement = _against_reference(evidence)
    count, witness = evidence.run.count, evidence.published
    if witness is None:
        return judgement
    if count != witness.number and judgement.verdict != Verdict.DISAGREE:
        return wrong(witness.source, counterexamples.miscount(evidence.puzzle, count, *witness))
    if evidence.reference is None and evidence.run.outcome.complete:
        return Judgement(Verdict.AGREE, witness.source, published=witness.source)
    return replace(judgement, published=witness.source)


def _against_reference(evidence: Evidence) -> Judgement:
    reference = evidence.reference
    if reference is None and evidence.confirmed_by:
        return Judgement(Verdict.AGREE, evidence.confirmed_by)
    if reference is None:
        return Judgement(Verdict.INCONCLUSIVE, note="there is nothing to compare it with")
    name = reference.solver
    has_a_witness = evidence.missing and not reference.invalid
    if fault_of_reference(evidence) and not has_a_witness:
        return Judgement(Verdict.INCONCLUSIVE, name, note=f"the reference {name} is itself wrong")
    note = None if name == evidence.trusted else f"beyond CP-SAT, so the {name} stands in"
    if example := _difference(evidence, reference):
        return Judgement(Verdict.DISAGREE, name, example, note)
    if not reference.outcome.complete:
        why = f"the reference {name}: {reference.outcome.why_incomplete}"
        return Judgement(Verdict.INCONCLUSIVE, name, note=why)
    verdict = Verdict.AGREE if evidence.run.outcome.complete else Verdict.INCONCLUSIVE
    return Judgement(verdict, name, note=note)


def _difference(evidence: Evidence, reference: CheckedRun) -> Counterexample | None:
    """A reference that was stopped still shows that an answer has too few."""
    puzzle, run = evidence.puzzle, evidence.run
    too_few = run.outcome.complete and run.count < reference.count
    if evidence.missing:
        return counterexamples.missing(puzzle, run, reference, evidence.missing)
    if not reference.outcome.complete:
        if not too_few:
            return None
        source = f"{reference.solver}, stopped early,"
        return counterexamples.miscount(puzzle, run.count, source, reference.count)
    if evidence.extra:
        return counterexamples.extra(puzzle, evidence.extra)
    if too_few and run.goal is not Task.COUNT:  # though the missing board was not found
        return counterexamples.missing(puzzle, run, reference, None)
    if too_few or run.count > reference.count:
        return counterexamples.miscount(puzzle, run.count, reference.solver, reference.count)
    return None


def with_stated_total(judgement: Judgement, evidence: Evidence) -> Judgement:
    """A right listing is still wrong if it states another total."""
    run, transcript = evidence.run, evidence.run.outcome.transcript
    if (
        judgement.verdict != Verdict.AGREE
        or not transcript
        or transcript.total in (None, run.count)
    ):
        return judgement
    said = f"it lists {plural(run.count, 'solution')}, but gives the total as {transcript.total:,}"
    return replace(
        judgement, verdict=Verdict.DISAGREE, counterexample=Counterexample("count", said)
    )


def with_proof_of_the_model(judgement: Judgement, proof: Judgement | None) -> Judgement:
    """A right answer does not save a wrong model. `proof` is the judgement on the model itself."""
    if proof is None or judgement.counterexample:
        return judgement
    if proof.counterexample:
        return proof
    if proof.verdict != Verdict.AGREE:
        note = "only its answer is checked, as the model was neither proved nor refuted in time"
        return replace(judgement, note=judgement.note or note, method=proof.method)
    return replace(judgement, method=proof.method)


def with_symmetry_hint(judgement: Judgement, evidence: Evidence) -> Judgement:
    return replace(judgement, note=BREAKS_SYMMETRY) if evidence.keeps_every_class else judgement


def with_reservation(judgement: Judgement, evidence: Evidence) -> Judgement:
    """A fault is no proof where the code may not have meant it as its answer."""
    transcript, example = evidence.run.outcome.transcript, judgement.counterexample
    if not (example and transcript and transcript.reservation):
        return judgement
    note = f"{example.fault}; but {transcript.reservation}"
    return replace(judgement, verdict=Verdict.INCONCLUSIVE, counterexample=None, note=note)


def with_orientation_hint(judgement: Judgement, evidence: Evidence) -> Judgement:
    ours = evidence.puzzle.layout.orientation
    hint = f"it would be right with its boards {evidence.right_when}; ours have {ours}"
    return judgement.with_pattern(hint if evidence.right_when else None)
