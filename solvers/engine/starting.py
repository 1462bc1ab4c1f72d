"""Starts the process for CP-SAT's searches early, so that it loads while `cp_model` does here."""

from contextlib import suppress

from ..child import is_expendable
from ..errors import Failure
from ..process import borrowed

PURPOSE = "cpsat"  # under which that process is borrowed


def get_ready() -> None:
    if is_expendable():
        return
    with borrowed(PURPOSE) as process, suppress(Failure):  # a search will meet the same
        if not process.pid:
            process.start(f"{__package__}.searching")
