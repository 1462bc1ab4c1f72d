"""Programs that read a board and print their opinion of it."""

import shlex

import pytest
from magicqueens.compare import validate
from magicqueens.compare.answers.opinions import learn
from magicqueens.solvers.outcome import Outcome, Status, Transcript
from support import need, run_here, run_json_here

CHECKER = r"""
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n = 4, q[9] = {0}, queens = 0, good = 1;
    READ_N;
    for (int k = 0, cell; k < n * n; k++)
        if (printf("Feld %d: ", k) && scanf("%d", &cell) && cell) q[k % n] = k / n + 1, queens++;
    for (int b = 0; b < n; b++)
        for (int a = 0; a < b; a++)
            if (q[a] == q[b] || (ATTACK) || (COUNT)) good = 0;
    OPINION;
}
"""
RIGHT = {"READ_N": 'scanf("%d", &n)', "ATTACK": "abs(q[a] - q[b]) == b - a"}
RIGHT["COUNT"] = "queens != n || !q[a] || !q[b]"


def checker(write, name, opinion='puts(good ? "Tak" : "Nie")', **changes):
    need("cc")
    source = CHECKER
    for word, code in (RIGHT | {"OPINION": opinion} | changes).items():
        source = source.replace(word, code)
    return write(name, source)


def test_a_checker_is_judged_by_words_that_it_has_shown(write):
    files = {
        checker(write, "words.c"): "agree",
        checker(write, "status.c", "return !good"): "agree",
        checker(write, "half.c", ATTACK="q[a] - q[b] == b - a"): "invalid",
        checker(write, "near.c", ATTACK="abs(q[a] - q[b]) == b - a && b < 4"): "invalid",
        checker(write, "uncounted.c", COUNT="0"): "invalid",
        checker(write, "timed.c", 'printf("%s %d ms\\n", good ? "Tak" : "Nie", q[0])'): "agree",
        checker(write, "strict.c", 'puts(good && q[0] > 1 ? "是" : "否")'): "missing",
        checker(write, "inverted.c", 'puts(good ? "invalid" : "valid")'): "inconclusive",
        checker(write, "constant.c", 'puts("valid")'): "inconclusive",
    }
    report = validate("queens", *files, task="check", sizes=5)
    found = [r.counterexample.kind if r.counterexample else r.verdict for r in report.rows]
    assert found == list(files.values())
    assert report.counterexample.input.startswith("5\n")


def test_a_checker_of_one_size_is_told_its_form(write, tmp_path):
    checker(write, "four.c", READ_N="")
    status, result = run_json_here(
        *["validate", "queens", "four.c", "--task", "check", "--sizes", "4"], cwd=tmp_path
    )
    settling = shlex.split(result["rows"][0]["to_settle"])[1:]
    assert (status, run_here(*settling, cwd=tmp_path).returncode) == (3, 0)


def said(*texts):
    return [Outcome(Status.COMPLETE, transcript=Transcript(printed=text)) for text in texts]


@pytest.mark.parametrize(
    ("valid", "invalid", "readings"),
    [
        (["1", "1"], ["0", "0"], {"1": True, "0": False, "2": None}),
        (["Conflicts: 0"], ["Conflicts: 3", "Conflicts: 5"], {"Conflicts: 1": False}),
        (["", ""], ["Row 1 is off", "Row 2 is off"], {"": True, "Diagonal is off": False}),
        (["Sum 15\nMagic"], ["Sum 9\nBad row"], {"Sum 18\nMagic": True, "Bad diagonal": False}),
        (["xQx\nok", "Qxx\nok"], ["QQx\nno"], {"Qxx\nok": True, "xQx\nno": False}),
        (["Rows ok\nMagic"], ["Rows bad\nNot magic"], {"Rows bad\nMagic": None}),
        (["yes", "yes", "yes", "no"], ["no", "no", "no", "yes"], {"yes": True, "no": False}),
    ],
)
def test_yes_and_no_are_learnt(valid, invalid, readings):
    vocabulary = learn(said(*valid), said(*invalid))
    assert {text: vocabulary.accepts(*said(text)) for text in readings} == readings
