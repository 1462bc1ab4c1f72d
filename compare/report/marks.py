"""Marks in the formats that other tools read: JUnit's XML, and Gradescope's results.json."""

import json
import re
from collections.abc import Callable, Sized
from math import ceil
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...models.errors import BadInput
from ..experiment.marks import Test, tests_of
from ..experiment.results import Comparison, Row, Verdict
from .feedback import in_full, is_unrunnable, overview, result_of
from .tables import harmless

_NOT_IN_XML = re.compile("[\ufffe\uffff]")  # besides what `harmless` spells out


def junit(report: Comparison) -> str:
    """As the schema junit-10.xsd of Jenkins's xUnit plugin has it."""
    root = Element("testsuites", name="magicqueens")
    for target in report.targets:
        rows, tests = report.rows_of(target), tests_of(report, target)
        suite = SubElement(root, "testsuite", name=_for_xml(target))
        for test in tests:
            names = {"classname": _for_xml(target), "name": f"n = {test.n}"}
            case = SubElement(suite, "testcase", names, time=f"{test.seconds:.3f}")
            if not test.is_passed:
                said = _for_xml(result_of(test, rows))
                tag = SubElement(case, _junit_tag(test, rows), message=said)
                tag.text = _for_xml(_details(report, target, test))
        _tally(suite, tests="testcase", failures="failure", errors="error", skipped="skipped")
        suite.set("time", f"{sum(test.seconds for test in tests):.3f}")
    _tally(root, tests="testcase", failures="failure", errors="error")
    indent(root)
    return tostring(root, "us-ascii", xml_declaration=True).decode()


def _junit_tag(test: Test, rows: list[Row]) -> str:
    row = test.row
    if row and row.verdict == Verdict.DISAGREE:
        return "failure"
    is_open = row and row.verdict == Verdict.INCONCLUSIVE and not row.is_out_of_reach
    return "error" if is_open or is_unrunnable(rows) else "skipped"


def _tally(parent: Element, **tags: str) -> None:
    for attribute, tag in tags.items():
        parent.set(attribute, str(len(list(parent.iter(tag)))))


def _for_xml(text: str) -> str:
    return _NOT_IN_XML.sub("\ufffd", harmless(text))


def gradescope(report: Comparison) -> str:
    """As its Autograder Specifications have it. Each test is worth one point."""
    refuse_unless_one(report.targets)
    tests = tests_of(report, target := report.targets[0])
    entries = [
        {
            "name": f"n = {test.n}",
            "score": int(test.is_passed),
            "max_score": 1,
            "status": "passed" if test.is_passed else "failed",
            "output": "" if test.is_passed else harmless(_details(report, target, test)),
        }
        for test in tests
    ]
    results = {
        "score": sum(test.is_passed for test in tests),
        "execution_time": ceil(sum(test.seconds for test in tests)),
        "output": harmless(overview(report, target)),
        # So that nothing that a submission prints is taken for HTML.
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "tests": entries,
    }
    return json.dumps(results, indent=2)


def refuse_unless_one(targets: Sized) -> None:
    if len(targets) != 1:
        raise BadInput(f"the format gradescope is for one submission, and there are {len(targets)}")


def _details(report: Comparison, target: str, test: Test) -> str:
    row, rows = test.row, report.rows_of(target)
    if row and row.counterexample:
        return in_full(row.n, row.counterexample)
    return overview(report, target) if is_unrunnable(rows) else result_of(test, rows)


WRITERS: dict[str, Callable[[Comparison], str]] = {"junit": junit, "gradescope": gradescope}
