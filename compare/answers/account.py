"""Reads one text under a convention, and accounts for every line of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...models.found import Found
from ..text.errors import quoted
from ..text.labels import labelled, wording
from ..text.lines import Lines
from . import words
from .convention import SAMPLE_LINES, Convention
from .figures import after_prompt
from .notations import CellReader
from .notations.notation import Fit, Match, Notation
from .remarks import Role, role_of


@dataclass(slots=True)
class Shown:
    """A board, with where and how it was shown."""

    board: Found
    at: int
    end: int
    notation: Notation | None  # None at size 1, unless the run has shown its notation
    label: str  # the wording before it on its first line
    heading: str  # the wording of the last line of words since the board before
    is_typical: bool  # whether it has each value, or each file and rank, once
    filled: int | None  # how many pieces or numbers it has, if that is fewer than it needs


@dataclass(slots=True)
class Remark:
    """A line that is no part of a board."""

    at: int
    end: int  # a damaged board takes several lines
    role: Role
    problem: str = ""  # of a line in doubt, with its place
    is_damaged: bool = False  # whether it starts like a board in one of the notations


@dataclass
class Account:
    lines: Lines
    boards: list[Shown] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)  # blank lines have none

    def with_role(self, *roles: Role) -> list[Remark]:
        return [remark for remark in self.remarks if remark.role in roles]

    def text(self, remark: Remark) -> str:
        return self.lines.texts[remark.at]


def how_read(boards: Iterable[Shown]) -> list[str]:
    """A phrase for each notation of these boards, such as "ranks counted from 0"."""
    used = {id(shown.notation): shown.notation for shown in boards}.values()
    return list(dict.fromkeys(each.description for each in used if each and each.description))


def read_account(convention: Convention, lines: Lines, n: int | None) -> Account:
    account, texts = Account(lines), lines.texts
    is_small = n is not None and n < convention.family.telling_size
    framing = _frame(convention, texts) if is_small else set()
    only_cell = convention.family.only_cell
    if n == 1 and only_cell and not _has_a_larger_board(convention, lines):
        return _size_one(convention, only_cell, account, framing)
    at, heading = 0, ""
    counters: set[str] = set()  # wordings such as "solution #:", which need no second look
    while at < len(texts):
        text = texts[at]
        if not text:
            at += 1
        elif text[0].isalpha() and (said := wording(text)) in counters:
            account.remarks.append(Remark(at, at + 1, Role.COUNTER))
            at, heading = at + 1, said
        elif at not in framing and (end := _add_match(convention, account, at, n, heading)):
            at, heading = end, ""
        else:
            role = _role(convention, account, at)
            _add_remark(account, at, role)
            if role is Role.COUNTER and " " in text:
                counters.add(wording(text))
            at, heading = at + 1, _heading_after(text, role, heading)
    return account


def _add_match(
    convention: Convention, account: Account, at: int, n: int | None, heading: str
) -> int | None:
    """Add the board that starts here, whole or damaged, if one does. Returns its end."""
    notation, match = _best_match(convention, account.lines, at, n)
    if match is None:
        return None
    if not match.board:
        if _role(convention, account, at) in (Role.TRACE, Role.BLANK, Role.SUMS):
            return None
        account.remarks.append(Remark(at, match.end, Role.DOUBT, match.problem, is_damaged=True))
    elif convention.takes(match):
        words_before, is_typical = (wording(match.label), heading), match.fit is Fit.TYPICAL
        shown = Shown(match.board, at, match.end, notation, *words_before, is_typical, match.filled)
        account.boards.append(shown)
    else:
        role = role_of(account.lines.texts[at]) if match.end == at + 1 else Role.TRACE
        account.remarks.append(Remark(at, match.end, role))
    return match.end


def _heading_after(text: str, role: Role, heading: str) -> str:
    """A line of words is the new heading. A bare number replaces any but that of an answer."""
    if role is Role.COUNTER and not any(map(str.isalpha, after_prompt(text))):
        return heading if words.ANSWER.search(heading) else "#"
    return wording(text) if role is not Role.BLANK and any(map(str.isalpha, text)) else heading


def _best_match(
    convention: Convention, lines: Lines, at: int, n: int | None
) -> tuple[Notation | None, Match | None]:
    """The match that fits best. Of equals it is that of the earlier notation."""
    best: tuple[Notation | None, Match | None] = (None, None)
    for notation in convention.notations:
        match = notation.read(lines, at, n)
        if match and (not best[1] or match.fit > best[1].fit):
            best = notation, match
            if match.fit is Fit.TYPICAL:
                break
    for notation in convention.others:
        if (match := notation.read(lines, at, n)) and match.fit is Fit.DAMAGED:
            text = lines.texts[at]
            if not labelled(text).label or role_of(text) is Role.DOUBT:  # unlike "Time: 6 ms"
                return notation, match
    return best


def _role(convention: Convention, account: Account, at: int) -> Role:
    text = account.lines.texts[at]
    role, are_sums = role_of(text), convention.family.are_sums
    if are_sums and account.boards and len(numbers := labelled(text).numbers) > 1:
        if are_sums(numbers, account.boards[-1].board):
            return Role.SUMS
    return role


def _add_remark(account: Account, at: int, role: Role) -> None:
    lines = account.lines
    if role is Role.DOUBT:
        problem = f"{lines.place(at)}: this may be a board, but cannot be read"
        account.remarks.append(Remark(at, at + 1, role, f"{problem}: {quoted(lines.texts[at])}"))
    elif role is not Role.BLANK:
        account.remarks.append(Remark(at, at + 1, role))


def _frame(convention: Convention, texts: list[str]) -> set[int]:
    """The lines that stand where the larger sizes have a header or a total, and look like it."""

    def matching(indices: Iterable[int], wordings: Iterable[str]) -> Iterable[int]:
        expected = iter(wordings)
        for at in indices:
            if wording(texts[at]) not in expected:
                return
            yield at

    written = [at for at, text in enumerate(texts) if role_of(text) is not Role.BLANK]
    first = set(matching(written, convention.preamble))
    rest = [at for at in reversed(written) if at not in first]
    return first | set(matching(rest, reversed(convention.closing)))


def _has_a_larger_board(convention: Convention, lines: Lines) -> bool:
    matches = (
        notation.read(lines, at, None)
        for notation in convention.notations or convention.others
        for at in range(min(len(lines.texts), SAMPLE_LINES))
    )
    return any(match.fit is Fit.TYPICAL for match in matches if match)


def _size_one(
    convention: Convention, only_cell: CellReader, account: Account, framing: set[int]
) -> Account:
    """Of the lines that could be the board, those are taken that look most like the last one."""
    lines, notation = account.lines, next(iter(convention.notations), None)
    roles = list(map(role_of, lines.texts))
    cells = {}
    for at, text in enumerate(lines.texts):
        may_be_board = roles[at] in (Role.PROSE, Role.DOUBT, Role.COUNTER) and at not in framing
        if may_be_board and (notation or convention.is_guess):
            if (cell := only_cell(text, notation)) is not None:
                cells[at] = cell

    def likeness(at: int) -> tuple[bool, bool, int]:
        label, data, _ = labelled(lines.texts[at])
        is_plain_number = data.strip().isdigit()
        return not is_plain_number, wording(label) in convention.labels | {""}, at

    chosen = sorted(cells, key=likeness)[-1:]
    if chosen and notation and not notation.takes_several_lines:
        chosen = [at for at in cells if wording(lines.texts[at]) == wording(lines.texts[chosen[0]])]
    for at, role in enumerate(roles):
        if at in chosen:
            board = Found(1, (cells[at],), lines.line_number(at))
            account.boards.append(Shown(board, at, at + 1, notation, "", "", False, None))
        elif at not in cells or labelled(lines.texts[at]).label:
            _add_remark(account, at, Role.PROSE if chosen and role is Role.DOUBT else role)
    return account
