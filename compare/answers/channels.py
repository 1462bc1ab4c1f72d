"""Reads all the runs under one convention. A function's return value outranks what it prints."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ...models.found import Found
from ..text.errors import quoted
from ..text.lines import Lines
from .account import Account, Shown, read_account
from .claims import Claim, Passage
from .convention import infer_convention
from .notations import notations_of
from .remarks import Role
from .values import lines_of_value

LONE_CELL = re.compile(r"\[([01])\]|(?:\[')?Q(?:'\])?")


def read_passages(passages: Sequence[Passage], wants_count: bool) -> list[Claim]:
    values = [passage.outcome.transcript.returned for passage in passages]
    if any(isinstance(value, list | tuple | dict | str) for value in values):
        returned = _accounts(passages, list(map(_lines_of_returned, values)), wants_count)
        if any(map(_holds_data, returned)) or any(value == [] for value in values):
            return [
                Claim(passage, _strictly(each, passage), True)
                for passage, each in zip(passages, returned)
            ]
    printed = _accounts(passages, [passage.lines for passage in passages], wants_count)
    return [Claim(passage, account, False) for passage, account in zip(passages, printed)]


def _lines_of_returned(value: Any) -> Lines:
    return Lines(unit="item") if value is None else lines_of_value(value)


def _strictly(account: Account, passage: Passage) -> Account:
    """What is returned has no prose. A lone cell in it is a board that is left over from n = 1."""
    lines = account.lines
    for remark in account.with_role(Role.PROSE) if lines.unit == "item" else ():
        text = account.text(remark)
        if not passage.puzzle.own_type and (lone := LONE_CELL.fullmatch(text)):
            board = Found(1, (int(lone[1] or 0),))
            account.remarks.remove(remark)
            account.boards.append(Shown(board, remark.at, remark.end, None, "", "", False, None))
        elif text.startswith("["):
            remark.role = Role.DOUBT
            remark.problem = f"{lines.place(remark.at)} is not a board: {quoted(text)}"
    return account


def _holds_data(account: Account) -> bool:
    return bool(account.boards or account.with_role(Role.DOUBT))


def _accounts(passages: Sequence[Passage], texts: list[Lines], wants_count: bool) -> list[Account]:
    sized = [(lines, passage.puzzle.n) for lines, passage in zip(texts, passages)]
    convention = infer_convention(notations_of(*(passage.puzzle for passage in passages)), sized)
    if wants_count and convention.is_guess:  # at such small sizes, a count looks like a board
        convention = replace(convention, notations=(), is_guess=False)
    return [read_account(convention, lines, n) for lines, n in sized]
