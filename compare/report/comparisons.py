"""What is printed for `compare` and `validate`."""

from dataclasses import replace

from ...models.wording import duration
from ..experiment.results import Comparison, Score, written_out
from . import runs, summary, verdicts
from .contests import contests_of
from .exhibits import exhibits
from .tables import Content, Styled, as_one_message, drawn

DERIVED = "The fundamental rows are derived from each solver's listing, and were not run again."


def at_a_glance(report: Comparison) -> Content:
    contests = contests_of(report)
    times = list(map(summary.times_table, contests))
    statistics = map(summary.statistics_table, contests) if report.shows_stats else []
    tables = list(filter(None, [*times, *statistics, runs.baseline_table(report)]))
    if tables:
        tables[-1] = replace(tables[-1], legend=summary.legend(contests, times))
    closing = [*verdicts.remarks(report.rows), *summary.who_is_fastest(report, contests)]
    return Content(tables, _refutations(report), [*closing, *_ending(report)], compact=True)


def row_by_row(report: Comparison, as_data: bool) -> Content:
    table = (runs.grading_table if report.is_graded else runs.runs_table)(report, as_data)
    explanations = [
        f"{as_one_message(row.solver)}, n = {row.n}:\n{written_out(row.explanation)}"
        for row in report.rows
        if row.explanation
    ]
    closing = [DERIVED] if any(row.derived for row in report.rows) else []
    closing += verdicts.remarks(report.rows)
    closing += [*map(_score, report.scores), *summary.scoring(report), *_ending(report)]
    paragraphs = [*explanations, *_refutations(report)]
    return Content([table], paragraphs, closing, opening=verdicts.on_mixed_tasks(report))


def _score(score: Score) -> str:
    par2 = "no PAR-2, as it is wrong" if score.par2 is None else f"PAR-2 {duration(score.par2)}"
    return f"{score.label} solves {score.solved} of {score.runs}, with {par2}."


def _ending(report: Comparison) -> list[str]:
    verdict = as_one_message(f"verdict: {verdicts.headline(report)}")
    return [*runs.baseline_tally(report), Styled(verdict, runs.STYLES[report.verdict])]


def _refutations(report: Comparison) -> list[str]:
    return list(map(_paragraph, verdicts.refutations(report, report.rows)))


def _paragraph(refutation: verdicts.Refutation) -> str:
    example = refutation.example
    lines = [as_one_message(f"{refutation.heading}: {example.message}")]
    lines += drawn(example.board, example.drawing)
    if example.pattern:
        lines.append(as_one_message(f"pattern: {example.pattern}"))
    if refutation.other_sizes:
        lines.append(f"also wrong at n = {refutation.other_sizes}")
    lines += exhibits(example)
    return "\n".join([*lines, as_one_message(f"repeat: {example.command}")])
