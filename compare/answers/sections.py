"""Divides an output by the sizes that it is about, for a fixed size or a table of several."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from ..text.lines import Lines
from .account import Account, Remark, Shown, read_account
from .convention import infer_convention
from .figures import Meaning, figures_in
from .notations import Notations
from .remarks import Role

LONGEST_TABLE = 10_000  # lines; a longer output is taken to be about one size


@dataclass
class Section:
    n: int
    start: int
    is_announced: bool  # by words, rather than by its first board
    has_answer: bool = False


def sections_of(notations: Notations, lines: Lines, stated: int | None = None) -> dict[int, Lines]:
    """The lines about each size that has an answer. It is empty where no size can be told.

    The size that is `stated` in the source counts where the output does not clearly show one.
    """
    boards, sections = _read(notations, lines)
    sizes = [section.n for section in sections]
    if _is_a_table(sections, lines):
        return _divided(lines, sections)
    if typical := [each.board.n for each in boards if each.is_typical]:
        return {max(typical): lines}
    if len(set(sizes)) == 1 and (sections[0].is_announced or not stated):
        return {sizes[0]: lines}
    commonest = [n for n, _ in Counter(each.board.n for each in boards).most_common(1)]
    return dict.fromkeys([stated] if stated else commonest, lines)


def own_section(notations: Notations, lines: Lines, n: int) -> Lines:
    """Of a program that takes n and shows the smaller sizes too, the part about n."""
    if len(lines.texts) > LONGEST_TABLE or len(lines.texts) < 2:
        return lines
    sections = _read(notations, lines)[1]
    if _is_a_table(sections, lines) and all(section.is_announced for section in sections):
        return _divided(lines, sections).get(n, lines)
    return lines


def _read(notations: Notations, lines: Lines) -> tuple[list[Shown], list[Section]]:
    sample = lines.ends(LONGEST_TABLE // 2)
    convention = infer_convention(notations, [(sample, None)])
    account = read_account(convention, sample, None)
    boards = [each for each in account.boards if each.board.n >= convention.family.telling_size]
    return boards, [each for each in _sections(account, boards) if each.has_answer]


def _is_a_table(sections: list[Section], lines: Lines) -> bool:
    sizes = {section.n for section in sections}
    return len(sizes) == len(sections) > 1 and len(lines.texts) <= LONGEST_TABLE


def _divided(lines: Lines, sections: list[Section]) -> dict[int, Lines]:
    starts = [0, *(section.start for section in sections[1:]), len(lines.texts)]
    return {
        section.n: replace(lines, texts=lines.texts[start:end], origins=lines.origins[start:end])
        for section, (start, end) in zip(sections, pairwise(starts))
    }


def _sections(account: Account, boards: list[Shown]) -> Iterator[Section]:
    current, has_figure = None, False
    whole = [each for each in boards if each.is_typical or each.end > each.at + 1]
    for item in sorted([*whole, *account.remarks], key=lambda item: item.at):
        if isinstance(item, Shown):
            n, is_answer = item.board.n, True
        else:
            n, is_answer = _size_and_answer(account, item)
        if n is not None and (current is None or n != current.n):
            yield from [current] if current else []
            is_first = current is None
            current = Section(n, item.at, isinstance(item, Remark), is_first and has_figure)
        has_figure = has_figure or is_answer
        if current and is_answer:
            current.has_answer = True
    yield from [current] if current else []


def _size_and_answer(account: Account, remark: Remark) -> tuple[int | None, bool]:
    """The size that the line names, and whether it may give a total or say that there is none."""
    if remark.role not in (Role.PROSE, Role.NONE, Role.DOUBT):
        return None, False
    figures = figures_in(account.text(remark))
    sizes = {each.value for each in figures if each.meaning is Meaning.SIZE and each.value > 0}
    totals = [each for each in figures if each.meaning not in (Meaning.SIZE, Meaning.OTHER)]
    if account.boards:  # beside boards, other numbers abound
        totals = [each for each in totals if each.meaning is Meaning.SOLUTIONS]
        sizes = sizes if any(map(str.isalpha, account.text(remark))) else set()
    return (sizes.pop() if len(sizes) == 1 else None), bool(totals) or remark.role is Role.NONE
