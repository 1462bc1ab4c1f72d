"""A contest at a glance: its table of times, the marks in that table, and who is fastest where."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from ...models.wording import duration, listed
from ...solvers.outcome import Status
from ..experiment.noise import is_faster
from ..experiment.referees import REFEREES, Referee
from ..experiment.results import PENALTY, Comparison, Row, Verdict
from .contests import Contest, Heat, Timing, rows_in, verdict_of
from .runs import STATISTICS, STYLES, ratio
from .tables import Mark, Styled, Table

FASTEST = Mark(
    "*", "marks the fastest confirmed answer, where that is clear of the noise.", "fastest"
)
NARROWED = Mark(
    "~",
    "means that the board came from a search of only part of the puzzle.",
    "found by a narrowed search",
)
WITH_ITS_START = Mark(
    "+",
    "means that the time includes the start of a program, and is set against no other kind.",
    "with the program's start",
)
UNCONFIRMED = Mark("?", "means that nothing could confirm the answer.", "not confirmed")
WRONG = Mark(
    "WRONG", "means that the answer is wrong, or that a program crashed. The evidence is below."
)
STOPPED = Mark(
    "STOPPED", "means that the run hit the time limit or another limit, which proves nothing."
)
CRASHED = Mark("CRASHED", "means that the run ended in an error before it had an answer.")
NOT_RUN = Mark("NOT RUN", "means that the program could not be built or started.")
UNSURE = Mark("UNSURE", "means that some run at that size is inconclusive.")
DECLINED = Mark("-", "means that the solver does not take that size.", "declined", name="A dash")
MARKS = (
    *(FASTEST, NARROWED, WITH_ITS_START, UNCONFIRMED),
    *(WRONG, STOPPED, CRASHED, NOT_RUN, UNSURE, DECLINED),
)


def _marked(mark: Mark, verdict: Verdict) -> Styled:
    return Styled(mark.sign, STYLES.get(verdict, ""), mark)


AGREEMENT = {
    Verdict.AGREE: Styled("agree", STYLES[Verdict.AGREE]),
    Verdict.DISAGREE: Styled("DISAGREE", STYLES[Verdict.DISAGREE]),
    Verdict.INCONCLUSIVE: _marked(UNSURE, Verdict.INCONCLUSIVE),
    Verdict.DECLINED: _marked(DECLINED, Verdict.DECLINED),
}


# Tables


def times_table(contest: Contest) -> Table:
    headers, lines = _by_instance(contest) if contest.has_instances else _by_size(contest)
    return Table(headers, lines, right=headers[1:], title=f"{contest.title} (times in ms)")


def _by_size(contest: Contest) -> tuple[list[str], list[list[str]]]:
    """Solvers against sizes, below the totals."""
    heats = contest.heats.values()
    columns = list(map(rows_in, heats))
    lines = _classes(contest, columns) if contest.has_classes else _totals(contest, columns)
    names = [_with_formulation(label, contest) for label in contest.labels]
    lines += map(list, zip(names, *(_times(contest, heat) for heat in heats)))
    lines.append(["verdict", *(AGREEMENT[verdict_of(rows)] for rows in columns)])
    return ["n", *contest.heats], lines


def _by_instance(contest: Contest) -> tuple[list[str], list[list[str]]]:
    """Instances against solvers, above the scores."""
    lines = []
    for name, heat in contest.heats.items():
        rows = rows_in(heat)
        found = _best_answer(contest.referee, rows)
        lines.append([name, found, *_times(contest, heat), AGREEMENT[verdict_of(rows)]])
    by_label = {score.label: score for score in contest.report.scores}
    scores = [by_label[label] for label in contest.labels]
    wrong = _marked(WRONG, Verdict.DISAGREE)
    par2 = [wrong if score.par2 is None else milliseconds(score.par2) for score in scores]
    lines.append(["solved", "", *(f"{score.solved} of {score.runs}" for score in scores), ""])
    lines.append(["PAR-2", "", *par2, ""])
    return ["instance", "found", *contest.labels, "verdict"], lines


def statistics_table(contest: Contest) -> Table | None:
    names, lines = contest.statistics(STATISTICS), []
    for case, heat in contest.heats.items():
        for label, timing in heat.items():
            values = map(timing.statistic, names)
            figures = list(map(_figure, values))
            if any(figures):
                lines.append([label, case, _time(timing), *figures])
    headers = ["solver", "instance" if contest.has_instances else "n", "ms", *names]
    title = f"{contest.title} (size and effort)"
    return Table(headers, lines, headers[1:], title, keys=2) if lines else None


def _figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:.3g}"


def _with_formulation(label: str, contest: Contest) -> str:
    """A solver that was given no model has chosen its own."""
    own = [row for row in contest.rows if row.label == row.solver == label]
    models = dict.fromkeys(row.model for row in own if row.model)
    return f"{label} ({', '.join(models)})" if models else label


def _totals(contest: Contest, by_size: list[list[Row]]) -> list[list[str]]:
    """A line for each kind of total, and one for its published figures."""
    lines, has_none = [], any(row.count == 0 and row.complete for row in contest.rows)
    for task in dict.fromkeys(row.task for row in contest.rows):
        referee = REFEREES[task]
        columns = [[row for row in rows if row.task == task] for rows in by_size]
        found = [_best_answer(referee, column) for column in columns]
        if name := referee.counted:
            lines.append([name if referee is contest.referee else f"{name} (derived)", *found])
        elif has_none and not contest.report.targets:  # a program's claim would read as a fact
            lines.append(["found", *found])
        lines += _published(columns)
    return lines


def _classes(contest: Contest, by_size: list[list[Row]]) -> list[list[str]]:
    """Up to symmetry, the number of classes is what is shared. Each has boards of its own."""
    columns = [[row for row in rows if row.classes is not None] for rows in by_size]
    agreed = [[row.classes for row in rows if row.verdict == Verdict.AGREE] for rows in columns]
    lines = [["classes", *(f"{each[0]:,}" if each else "" for each in agreed)]]
    lines += _published(columns)
    for label in contest.labels:
        timings = [heat.get(label) for heat in contest.heats.values()]
        found = [contest.referee.found(timing.rows[0]) if timing else "" for timing in timings]
        lines.append([f"boards of {label}", *found])
    return lines


def _published(columns: list[list[Row]]) -> list[list[str]]:
    figures = [next((row.published_count for row in column), None) for column in columns]
    if all(figure is None for figure in figures):
        return []
    source = next((row.published for rows in columns for row in rows if row.published), None)
    label = f"published ({source})" if source else "published"
    return [[label, *("" if figure is None else f"{figure:,}" for figure in figures)]]


# Cells


def _best_answer(referee: Referee, rows: list[Row]) -> str:
    """An answer that has been confirmed; or else the furthest that an unrefuted run has come."""
    usable = [row for row in rows if row.verdict != Verdict.DISAGREE and row.count is not None]

    def trust(row: Row) -> tuple[bool, bool, int]:
        return row.verdict == Verdict.AGREE, bool(row.complete), row.count or 0

    if not usable:
        return ""
    best = max(usable, key=trust)
    if best.complete and best.verdict != Verdict.AGREE:
        return Styled(UNCONFIRMED.sign + referee.found(best), "", UNCONFIRMED)
    return referee.found(best)


def _times(contest: Contest, heat: Heat) -> list[str]:
    """A cell for each label of the contest."""
    winner = contest.winner(heat)
    return [
        _time(heat[each], heat[each] is winner) if each in heat else "" for each in contest.labels
    ]


def _time(timing: Timing, is_fastest: bool = False) -> Styled:
    """With the marks that qualify it, or a mark in its place."""
    verdict, times, stops = timing.verdict, timing.times, {row.stopped_by for row in timing.runs}
    in_its_place = {
        DECLINED: verdict == Verdict.DECLINED,
        WRONG: verdict == Verdict.DISAGREE,
        CRASHED: Status.CRASHED in stops,
        NOT_RUN: Status.SETUP_FAILED in stops,
        UNCONFIRMED: not any(row.solve_seconds or row.stopped for row in timing.runs),
    }
    for mark, applies in in_its_place.items():
        if applies:
            return _marked(mark, verdict)
    time, within = milliseconds(timing.seconds), [STOPPED] if math.inf in times else []
    if len(times) > 1 and min(times) < math.inf:
        time += f" ({milliseconds(min(times))}–{milliseconds(max(times))})"
    if math.isinf(timing.seconds):
        return Styled(time, STYLES[verdict], *within)
    before, style = [], ""
    if not timing.is_confirmed:
        before, style = [UNCONFIRMED], STYLES[verdict]
    elif is_fastest:
        before, style = [FASTEST], "bold green"
    if any(row.narrowed for row in timing.runs):
        before.append(NARROWED)
    if timing.includes_its_start:
        before.append(WITH_ITS_START)
    return Styled("".join(mark.sign for mark in before) + time, style, *before, *within)


def milliseconds(seconds: float) -> str:
    """Two digits or so, which is all that a timing bears."""
    if math.isinf(seconds):
        return STOPPED.sign
    time = 1000 * seconds
    if round(time, 2) < 1:
        return f"{time:.2f}"
    return f"{time:.1f}" if round(time, 1) < 10 else f"{time:,.0f}"


# Words


def legend(contests: Sequence[Contest], tables: Sequence[Table], in_full: bool = False) -> str:
    """What these contests' tables of times need explained, and nothing else."""
    cells = [cell for table in tables for row in table.rows for cell in row]
    used = {mark for cell in cells if isinstance(cell, Styled) for mark in cell.marks}
    marks = [mark for mark in MARKS if mark in used]
    brief = [f"{mark.sign} {mark.brief}" for mark in marks if mark.brief]
    full = [f"{mark.name or mark.sign} {mark.meaning}" for mark in marks]
    rows = [row for contest in contests for row in contest.rows]
    # A table of instances names only the formulations that were asked for.
    if any(row.model and (row.label != row.solver or not row.instance) for row in rows):
        brief.append("a solver's formulation is in brackets")
        full.append("The word in brackets is the formulation, which is how the puzzle was stated.")
    if any(len(timing.runs) > 1 for contest in contests for timing in contest.timings):
        brief.append("a time is the median over the seeds, with their range")
        full.append("A time is the median over the seeds, followed by their range.")
    if any(len(heat) < len(each.labels) for each in contests for heat in each.heats.values()):
        full.append("A blank cell means that the solver was not run there.")
    if any(row.derived for row in rows):
        full.append(
            "The fundamental solutions count turned and mirrored boards as one. They are derived "
            "from each solver's list, and were not searched for again."
        )
    return " ".join(full) if in_full else "; ".join(brief)


def who_is_fastest(report: Comparison, contests: Sequence[Contest]) -> list[str]:
    lessons = filter(None, map(_lesson, contests))
    return [*lessons, *chain.from_iterable(map(_on_seeds, contests)), *scoring(report)]


def _lesson(contest: Contest) -> str | None:
    """Who is fastest at which sizes, and by how much at the largest."""
    heats = list(filter(contest.ranking, contest.heats.values()))
    if contest.has_instances or not heats:
        return None
    wins: dict[str | None, list[int]] = defaultdict(list)
    for heat in heats:
        winner = contest.winner(heat)
        wins[winner and winner.label].append(contest.ranking(heat)[0].n)
    at = {label: listed(sizes).replace(",", ", ") for label, sizes in wins.items()}
    winners = list(filter(None, at))
    clauses = [f"{leader} is fastest at {at[leader]}" for leader in winners[:1]]
    clauses += [f"{other} at {at[other]}" for other in winners[1:]]
    clauses += [f"too close to call at {at[None]}"] if None in at else []
    lead = f" {_lead(contest, heats[-1])}." if contest.winner(heats[-1]) else ""
    return f"{contest.title}: {'; '.join(clauses)}.{lead}"


def _lead(contest: Contest, heat: Heat) -> str:
    winner, *others = contest.ranking(heat)
    if others:
        factor = ratio(others[0].seconds / winner.seconds)
        return f"At {winner.n}, {winner.label} is {factor} as fast as {others[0].label}"
    if any(timing.solved for timing in heat.values() if timing is not winner):
        return f"At {winner.n}, no other solver has a time that compares"
    return f"At {winner.n}, no other solver has a confirmed answer"


def _on_seeds(contest: Contest) -> Iterator[str]:
    for name, heat in contest.heats.items():
        for label, timing in heat.items():
            if 0 < timing.solved < len(timing.runs):
                yield f"At {name}, {label} solved {timing.solved} of {len(timing.runs)} seeds."
    varied = {timing.label for timing in contest.timings if not timing.ignores_the_seed}
    if labels := ", ".join(label for label in contest.labels if label not in varied):
        yield f"{contest.title}: the seed changed nothing for {labels}. The range there is noise."


def scoring(report: Comparison) -> list[str]:
    """What PAR-2 is, and who has the best."""
    if not report.scores:
        return []
    penalty = duration(PENALTY * (report.time_limit or 0))
    said = f"PAR-2 is the mean time, with {penalty} for each unsolved run."
    started = {row.label for row in report.rows if row.outcome.includes_its_start}
    alike = [score for score in report.scores if score.label not in started] or report.scores
    placed = sorted((score.par2, score.label) for score in alike if score.par2 and score.solved)
    if len(alike) > 1 and placed and not report.interrupted:
        (best, label), *others = placed
        is_clear = all(is_faster([best], [par2]) for par2, _ in others)
        said += f" {label} has the best." if is_clear else " The best is too close to call."
    return [said]
