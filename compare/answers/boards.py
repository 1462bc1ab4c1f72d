"""Boards in a file or a value, for `check` and the option files."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...models.found import Found
from ..text.errors import Unreadable, quoted
from ..text.lines import Lines, lines_of
from .account import Account, Shown, how_read, read_account
from .convention import infer_convention
from .gaps import find_gaps
from .notations import Notations
from .remarks import Role
from .values import lines_of_value
from .views import second_views

THOROUGH_UP_TO = 20_000  # lines; a longer file is taken to keep to the notations at its ends


@dataclass(frozen=True)
class BoardsRead:
    account: Account
    shown: list[Shown]  # without second views
    how: list[str]  # phrases that tell the user how it was read
    gap: str | None  # the first cell of a board that holds no value, with its place

    @property
    def boards(self) -> list[Found]:
        return [shown.board for shown in self.shown]

    @property
    def problem(self) -> str | None:
        """The first line in doubt. In a list, that is whatever is no board."""
        account = self.account
        for remark in account.remarks:
            text = account.text(remark)
            if remark.role is Role.DOUBT:
                return remark.problem
            is_item = account.lines.unit == "item" and remark.role is not Role.SUMS
            if is_item and not text.endswith(":") and text != "[]":
                return f"{account.lines.place(remark.at)} is not a board: {quoted(text)}"
        return self.gap


def read_text(
    notations: Notations, text: str, n: int | None = None, kept: re.Pattern[str] | None = None
) -> BoardsRead:
    """`n` is the size expected, if one is. Only lines that match `kept` are read."""
    document = None
    if text[:100].lstrip().startswith(("[", "{")) and not kept:
        with suppress(ValueError, RecursionError):
            document = json.loads(text)
    if document is None:
        return _read(notations, lines_of(text, kept), n, [])
    reading = read_value(notations, document, n, how=["JSON"])
    if isinstance(document, list) and reading.problem:
        as_text = _read(notations, lines_of(text), n, [])  # which can name the line
        return as_text if as_text.problem else reading
    return reading


def read_value(
    notations: Notations, thing: Any, n: int | None = None, how: list[str] | None = None
) -> BoardsRead:
    """`thing` is made of lists, dicts, numbers and strings."""
    try:
        return _read(notations, lines_of_value(thing, with_totals=False), n, how or [])
    except RecursionError:
        raise Unreadable("this is nested too deeply to be boards") from None


def _read(notations: Notations, lines: Lines, n: int | None, how: list[str]) -> BoardsRead:
    convention = infer_convention(notations, [(lines, n)], len(lines.texts) <= THOROUGH_UP_TO)
    account = read_account(convention, lines, n)
    if n is None and not account.boards and len(account.remarks) == 1:
        account = _as_size_one(notations, account)
    shown = account.boards
    again = {id(view) for view in second_views(shown)}
    how = how + how_read(shown)
    if 2 * len(again) == len(shown) > 0:
        shown = [each for each in shown if id(each) not in again]
        how.append("each board is shown twice and counts once")
    gap, has_spare_columns = find_gaps(account, n)
    if has_spare_columns:
        how.append("a column without values skipped")
    return BoardsRead(account, shown, how, gap)


def _as_size_one(notations: Notations, account: Account) -> Account:
    """A lone number or mark is a board if the text holds nothing else."""
    remark = account.remarks[0]
    if remark.is_damaged or len(account.text(remark).split()) > 1:
        return account
    single = read_account(infer_convention(notations, [(account.lines, 1)]), account.lines, 1)
    return single if single.boards else account
