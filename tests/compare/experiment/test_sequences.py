"""`count` at several sizes, and `--expect`."""

import json

import pytest
from magicqueens.compare.inputs.expected import read_expected
from magicqueens.models import BadInput
from support import run_here

TERMS = {1: 1, 2: 0, 3: 0, 4: 2, 5: 10}  # OEIS A000170


def test_a_sequence_agrees_and_has_a_journal_for_each_size(write, tmp_path):
    words = ["count", "queens", "4..6", "--expect", "2,10,4", "--journal", "q.jsonl"]
    done = run_here(*words, "--format", "json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["complete"]) == (0, "agree", True)
    assert [(each["n"], each["count"]) for each in result["counts"]] == [(4, 2), (5, 10), (6, 4)]
    assert sorted(path.name for path in tmp_path.iterdir()) == [f"q-{n}.jsonl" for n in (4, 5, 6)]


def test_a_b_file_with_another_offset_disagrees_and_is_told_so(write):
    lines = [f"{n - 1} {term}\n" for n, term in TERMS.items()]
    done = run_here("count", "queens", "1..5", "--expect", write("b.txt", "".join(lines)))
    assert done.returncode == 1
    assert "NOT the expected 0" in done.stdout.splitlines()[0]
    assert "the term that is expected at n-1" in done.stdout
    assert "no term is expected at n = 5" in done.stdout


@pytest.mark.parametrize(("term", "status"), [(14772512, 3), (0, 1)])
def test_a_stopped_count_refutes_only_a_term_that_it_has_passed(term, status):
    words = ["--solver", "backtracking", "--time-limit", 1, "--expect", term]
    assert run_here("count", "queens", 16, *words).returncode == status


@pytest.mark.parametrize(
    "content",
    [
        "# A000170\n0 1\n1 1\n2 0\n3 0\n4 2\n5 10\n\n",
        b"\xef\xbb\xbfn;count\r\n1;1\r\n2;0\r\n3;0\r\n4;2\r\n5;10\r\n",
        "1, 0, 0, 2, 10",
        "Queens\n1\n0\n0\n2\n10\n",
    ],
)
def test_terms_are_read_as_people_save_them(write, content):
    read = read_expected(str(write("b.txt", content)), list(TERMS))
    assert {n: read[n] for n in TERMS} == TERMS


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("1 1\n2 n/a\n", "line 2"),
        ("1 1\n1 2\n", "size 1 has the term 2 here"),
        ("7 40\n8 92\n", "none is counted"),
        ("1 0\n", "two terms, or a size and its term"),
        ("1\n0\n0\n", "3 terms for 2 sizes"),
    ],
)
def test_terms_in_doubt_are_refused(write, content, said):
    with pytest.raises(BadInput, match=said):
        read_expected(str(write("b.txt", content)), [1, 2])


@pytest.mark.parametrize(("terms", "status"), [("10,2", 0), ("2,10", 1)])
def test_terms_go_with_the_sizes_in_the_order_that_they_are_typed(terms, status):
    assert run_here("count", "queens", "5,4", "--expect", terms).returncode == status
