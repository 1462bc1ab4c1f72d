"""However a program prints its answers, its verdict is never false."""

from collections import Counter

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
