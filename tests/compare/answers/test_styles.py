"""However a program prints its answers, its verdict is never false."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from printing import printing_judge
from styles import FAULTY_SIZE, SIZES, styles

EXAMPLES = 4 * settings().max_examples


@pytest.fixture(scope="module")
def judge():
    with printing_judge() as judge:
        yield judge


def test_no_style_gets_a_false_verdict_and_few_get_none(judge):
    verdicts = Counter()

    @settings(max_examples=EXAMPLES)
    @given(styles(), st.sampled_from(["sizes", "sizes and task", "a size of its own"]))
    def never_false(style, known):
        task = style.task if known == "sizes and task" else None
        if known == "a size of its own":
            n = FAULTY_SIZE[style.puzzle]
            report = judge(style.puzzle, style.printed(n), fixed_at=n)
        else:
            report = judge(style.puzzle, style.printed, sizes=SIZES[style.puzzle], task=task)
        assert report.verdict != ("agree" if style.fault else "disagree"), report
        verdicts[report.verdict] += 1

    never_false()
    assert verdicts["inconclusive"] < 0.1 * verdicts.total()


WORDS = st.sampled_from(
    ["Solution", "Candidate", "Total", "Non-attacking placements", "Steps", "Initial state", "Best",
     "Time", "Sum", "Expected", "All solutions", "Result", "Conflicts", "Tabla"]
) | st.text("bcdfghjklmpqrstvwz", min_size=3, max_size=8)  # fmt: skip


@settings(max_examples=settings().max_examples)
@given(styles(), st.lists(st.tuples(WORDS, WORDS), min_size=2, max_size=2), st.data())
def test_no_label_of_a_board_or_a_number_swaps_agree_and_disagree(judge, style, labels, data):
    after, is_fixed = data.draw(st.sampled_from([": ", " {i}: ", ":\n"])), data.draw(st.booleans())
    verdicts = set()
    for of_a_board, of_a_number in labels:
        worded = replace(style, label=of_a_board + after, total=of_a_number + ": {total}\n")
        if is_fixed:
            n = FAULTY_SIZE[style.puzzle]
            verdicts.add(judge(style.puzzle, worded.printed(n), fixed_at=n).verdict)
        else:
            verdicts.add(judge(style.puzzle, worded.printed, sizes=SIZES[style.puzzle]).verdict)
    assert not verdicts >= {"agree", "disagree"}
