"""Reads all the runs under one convention. A function's return value outranks what it prints."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...models.found import Found
from ..text.errors import quoted
from ..text.lines import Lines
from .account import Account, Shown, read_account
from .claims import Claim, Run
from .convention import infer_convention
from .notations import notations_of
from .remarks import Role
from .values import lines_of_value

LONE_CELL = re.compile(r"\[([01])\]|(?:\[')?Q(?:'\])?")


def read_runs(runs: Sequence[Run], wants_count: bool) -> list[Claim]:
    values = [run.output.returned for run in runs]
    if any(isinstance(value, list | tuple | dict | str) for value in values):
        returned = _accounts(runs, list(map(_lines_of_returned, values)), wants_count)
        if any(map(_holds_data, returned)) or any(value == [] for value in values):
            return [Claim(run, _strictly(each, run), True) for run, each in zip(runs, returned)]
    printed = _accounts(runs, [run.lines for run in runs], wants_count)
    return [Claim(run, account, False) for run, account in zip(runs, printed)]


def _lines_of_returned(value: Any) -> Lines:
    return Lines(unit="item") if value is None else lines_of_value(value)


def _strictly(account: Account, run: Run) -> Account:
    """What is returned has no prose. A lone cell in it is a board that is left over from n = 1."""
    lines = account.lines
    for remark in account.with_role(Role.PROSE) if lines.unit == "item" else ():
        text = account.text(remark)
        if not run.puzzle.own_type and (lone := LONE_CELL.fullmatch(text)):
            board = Found(1, (int(lone[1] or 0),))
            account.remarks.remove(remark)
            account.boards.append(Shown(board, remark.at, remark.end, None, "", "", False, None))
        elif text.startswith("["):
            remark.role = Role.DOUBT
            remark.problem = f"{lines.place(remark.at)} is not a board: {quoted(text)}"
    return account


def _holds_data(account: Account) -> bool:
    return bool(account.boards or account.with_role(Role.DOUBT))


def _accounts(runs: Sequence[Run], texts: list[Lines], wants_count: bool) -> list[Account]:
    sized = [(lines, run.puzzle.n) for lines, run in zip(texts, runs)]
    convention = infer_convention(notations_of(*(run.puzzle for run in runs)), sized)
    if wants_count and convention.is_guess:  # at such small sizes, a count looks like a board
        convention = replace(convention, notations=(), is_guess=False)
    return [read_account(convention, lines, n) for lines, n in sized]
