"""A winner is named only where the times support it."""

from dataclasses import replace

from magicqueens.compare import Report
from magicqueens.compare.experiment.results import Row, Verdict
from magicqueens.solvers.job import Task
from magicqueens.solvers.outcome import Outcome, Status


def row(label, *times, seed=None, **measured):
    middle = sorted(times)[len(times) // 2]
    outcome = Outcome(Status.COMPLETE, count=1, solve_seconds=middle, repeats=times, **measured)
    return Row(
        puzzle="queens", n=8, task=Task.ONE, solver=label, label=label, verdict=Verdict.AGREE,
        outcome=outcome, seed=seed,
    )  # fmt: skip


def stopped(label, seed):
    late = row(label, 60.0, seed=seed)
    outcome = replace(late.outcome, status=Status.TIME_LIMIT, count=0)
    return replace(late, verdict=Verdict.INCONCLUSIVE, outcome=outcome, note="late")


def said(*rows):
    return " ".join(Report(list(rows)).table().split())


def test_times_within_the_noise_are_too_close_to_call():
    for other in (row("b", 0.120), row("b", 0.101, 0.200, 0.300)):
        text = said(row("a", 0.100), other)
        assert ("too close to call at 8" in text, "*" in text, "×" in text) == (True, False, False)
    assert "a is fastest at 8" in said(row("a", 0.100), row("b", 0.200))


def test_one_slow_repeat_of_five_does_not_hide_a_winner():
    assert "a is fastest at 8" in said(row("a", 0.01, 0.01, 0.01, 0.01, 0.09), row("b", 0.05))


def test_a_time_with_a_programs_start_is_set_against_no_other_kind():
    text = said(row("cpsat", 0.01), row("mine.py", 0.5, includes_its_start=True))
    assert ("+500" in text, "as fast as" in text, "*" in text) == (True, False, False)


def test_a_seed_that_runs_out_of_time_leaves_the_others_their_answers():
    rows = [row("a", 0.1, seed=seed) for seed in range(7)]
    text = said(*rows, *(row("b", 0.5, seed=seed) for seed in range(6)), stopped("b", 6))
    assert ("b solved 6 of 7 seeds" in text, "no other solver" in text) == (True, False)


def test_a_seed_that_changes_nothing_is_named():
    rows = [row("a", 0.1, seed=seed, stats={"branches": 9}) for seed in range(3)]
    rows += [row("b", 0.5, seed=seed, stats={"branches": seed}) for seed in range(3)]
    assert said(*rows).count("the seed changed nothing") == 1
    assert "the seed changed nothing for a." in said(*rows)
