"""The judge alone, on evidence that is made up here. No solver runs."""

from dataclasses import replace

import pytest
from magicqueens.compare.experiment.evidence import (
    Evidence,
    Extra,
    Invalid,
    Overlooked,
    Repeat,
)
from magicqueens.compare.experiment.judge import fault_of_reference
from magicqueens.compare.experiment.referees import REFEREES
from magicqueens.models import n_queens
from magicqueens.models.found import Found
from magicqueens.models.published import Witness
from magicqueens.models.rules import Violation
from magicqueens.solvers.checking import Checker
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Interpretation, Outcome, Status, Transcript
from magicqueens.solvers.proofs.findings import Finding
from magicqueens.solvers.solver import Solver

LEFT, RIGHT, BAD = (1, 3, 0, 2), (2, 0, 3, 1), (0, 1, 2, 3)
ATTACK = Invalid(Found(4, BAD), [Violation("diagonals", "a1 attacks b2", [0, 1])])
OVERLOOKED = Overlooked("mine", 2, RIGHT)
TWO = Witness("a book", 2)
STOPPED = Status.TIME_LIMIT


@pytest.fixture(autouse=True)
def nothing_may_be_run_or_checked(monkeypatch):
    monkeypatch.delattr(Solver, "run")
    monkeypatch.delattr(Checker, "__init__")


def run(*boards, solver="mine", task=Task.ALL, status=Status.COMPLETE, count=None, **faults):
    outcome = Outcome(status, boards=boards, count=len(boards) if count is None else count)
    common = {"puzzle": n_queens(4), "model_solver": "modeller", "trusted": "trusty"}
    return Evidence(solver=solver, task=task, outcome=outcome, **common, **faults)


def reference(*boards, **options):
    return run(*boards, **{"solver": "trusty"} | options)


def judged(task, run, **evidence):
    return REFEREES[task].verdict_on(replace(run, task=Task(task), **evidence))


def brief(row):
    example = row.counterexample
    return row.verdict, row.reference, example and example.kind


BOTH = reference(LEFT, RIGHT)
CASES = {
    "equal listings": ("all", run(RIGHT, LEFT), {"reference": BOTH}, ("agree", "trusty", None)),
    "a lost board": ("all", run(LEFT), {"reference": BOTH, "missing": RIGHT}, ("disagree", "trusty", "missing")),
    "a board too many": ("all", run(LEFT, RIGHT), {"reference": reference(LEFT), "extra": Extra(RIGHT, "low")}, ("disagree", "trusty", "extra")),
    "a solution that the reference lacks": ("all", run(LEFT, RIGHT), {"reference": reference(LEFT, lacks=OVERLOOKED)}, ("inconclusive", "trusty", None)),
    "a solution that both lack": ("all", run(LEFT, lacks=OVERLOOKED), {"reference": reference(LEFT, lacks=OVERLOOKED)}, ("disagree", "plain rules", "missing")),
    "each lacks a solution of the other": ("all", run(RIGHT), {"reference": reference(LEFT, lacks=OVERLOOKED), "missing": LEFT}, ("disagree", "trusty", "missing")),
    "an invalid board": ("all", run(BAD, invalid=ATTACK), {}, ("disagree", "plain rules", "invalid")),
    "a repeat": ("all", run(LEFT, LEFT, repeat=Repeat(LEFT, LEFT)), {}, ("disagree", "plain rules", "repeated")),
    "too few for a counter, and no board found": ("all", run(LEFT), {"reference": reference(count=2, task=Task.COUNT)}, ("disagree", "trusty", "missing")),
    "equal counts": ("count", run(count=2), {"reference": reference(count=2)}, ("agree", "trusty", None)),
    "a low count": ("count", run(count=1), {"reference": reference(count=2)}, ("disagree", "trusty", "count")),
    "a high count": ("count", run(count=3), {"reference": reference(count=2)}, ("disagree", "trusty", "count")),
    # A search that is stopped proves only what it has found.
    "stopped with nothing": ("one", run(status=STOPPED), {}, ("inconclusive", "trusty", None)),
    "stopped with every board": ("all", run(LEFT, RIGHT, status=STOPPED), {"published": TWO}, ("inconclusive", "trusty", None)),
    "stopped after an invalid board": ("all", run(BAD, status=STOPPED, invalid=ATTACK), {}, ("disagree", "plain rules", "invalid")),
    "stopped past the published count": ("count", run(count=3, status=STOPPED), {"published": TWO}, ("disagree", "a book", "count")),
    "none, says a stopped reference too": ("one", run(), {"reference": reference(status=STOPPED)}, ("inconclusive", "trusty", None)),
    "as many as a stopped reference": ("count", run(count=2), {"reference": reference(count=2, status=STOPPED)}, ("inconclusive", "trusty", None)),
    "fewer than a stopped reference": ("count", run(count=1), {"reference": reference(count=2, status=STOPPED)}, ("disagree", "trusty", "count")),
    # The reference needs a witness too.
    "nothing to compare with": ("all", run(LEFT, RIGHT), {}, ("inconclusive", None, None)),
    "confirmed by a peer": ("all", run(LEFT, RIGHT), {"confirmed_by": "peer"}, ("agree", "peer", None)),
    "confirmed by the published count": ("all", run(LEFT, RIGHT), {"published": TWO}, ("agree", "a book", None)),
    "a peer does not outvote the published count": ("all", run(LEFT), {"confirmed_by": "peer", "published": TWO}, ("disagree", "a book", "count")),
    "right, where the reference is wrong": ("all", run(LEFT, RIGHT), {"reference": reference(LEFT), "published": TWO}, ("inconclusive", "trusty", None)),
    "as wrong as the reference": ("all", run(LEFT), {"reference": reference(LEFT), "published": TWO}, ("disagree", "a book", "count")),
    # One board
    "accepted by the model": ("one", run(LEFT), {"model_accepts": True}, ("agree", "modeller", None)),
    "rejected by the model": ("one", run(LEFT), {"model_accepts": False, "extra": Extra(LEFT, "low")}, ("disagree", "modeller", "extra")),
    "the model gave no answer": ("one", run(LEFT), {}, ("inconclusive", "modeller", None)),
    "too large for the model": ("one", run(LEFT), {"too_large_to_fix": True}, ("agree", "plain rules", None)),
    "the model's own board": ("one", run(LEFT, solver="modeller"), {}, ("agree", "plain rules", None)),
    "rightly none": ("one", run(), {"reference": reference()}, ("agree", "trusty", None)),
    "wrongly none": ("one", run(), {"reference": reference(LEFT), "missing": LEFT}, ("disagree", "trusty", "missing")),
    "none, like the reference, against the book": ("one", run(), {"reference": reference(), "published_solutions": TWO}, ("disagree", "a book", "missing")),
    "none, as in the book": ("one", run(), {"reference": reference(), "published_solutions": Witness("a book", 0)}, ("agree", "trusty", None)),
    # A user's model
    "an equal model": ("model", run(), {"finding": Finding("equal", "proved")}, ("agree", "modeller", None)),
    "a tight model": ("model", run(), {"finding": Finding("too tight", "proved", LEFT)}, ("disagree", "modeller", "missing")),
    "a loose model": ("model", run(), {"finding": Finding("too loose", "proved", BAD), "model_violations": ATTACK.violations}, ("disagree", "modeller", "invalid")),
    "a model that never came": ("model", run(status=STOPPED), {}, ("inconclusive", "modeller", None)),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
def test_the_verdict_follows_from_the_evidence(case):
    task, answer, evidence, expected = CASES[case]
    assert brief(judged(task, answer, **evidence)) == expected


@pytest.mark.parametrize("task", ["one", "all", "count", "fundamental", "model"])
def test_a_run_without_an_answer_is_judged_by_how_it_ended(task):
    assert brief(judged(task, run(status=Status.DECLINED))) == ("declined", None, None)
    assert brief(judged(task, run(status=Status.CRASHED))) == ("disagree", "trusty", "crash")
    assert judged(task, run(status=Status.UNREADABLE)).verdict == "inconclusive"


def test_a_counterexample_marks_the_cells_of_its_violation():
    board = judged("all", run(BAD, invalid=ATTACK)).counterexample.board
    assert (board, str(board).count("[Q]")) == (list(BAD), 2)


def test_a_stand_in_is_named_and_a_wrong_reference_gets_a_verdict_of_its_own():
    counted = reference(count=2, solver="abacus", task=Task.COUNT)
    assert "the abacus stands in" in judged("all", run(LEFT, RIGHT), reference=counted).note
    assert fault_of_reference(run(reference=BOTH, published=TWO)) is None
    faulty = fault_of_reference(run(reference=reference(LEFT), published=TWO))
    assert brief(faulty) == ("disagree", "a book", "count")


@pytest.mark.parametrize(
    ("text", "kind"), [("", "missing"), ("No solution", "missing"), ("done", "unreadable")]
)
def test_output_without_a_board_is_a_claim_of_none_only_if_it_says_so(text, kind):
    read = Interpretation(says_none=text.startswith("No"))
    outcome = Outcome(Status.COMPLETE, transcript=Transcript(printed=text), interpretation=read)
    answer = replace(run(), outcome=outcome)
    assert (
        judged("one", answer, reference=reference(LEFT), missing=LEFT).counterexample.kind == kind
    )
