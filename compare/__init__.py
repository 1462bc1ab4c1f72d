"""Who judges and shows: experiments, users' programs and files, reports and the command line."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..solvers.importing import public_name

if TYPE_CHECKING:
    from .api import assert_agrees, cross_check, validate
    from .check_boards import check
    from .export_model import export
    from .puzzles import read_puzzle
    from .report.report import Report
    from .show.api import show

__all__ = [
    "Report",
    "assert_agrees",
    "check",
    "cross_check",
    "export",
    "read_puzzle",
    "show",
    "validate",
]

_HOMES = dict.fromkeys(__all__, ".api") | {
    "Report": ".report.report",
    "check": ".check_boards",
    "export": ".export_model",
    "read_puzzle": ".puzzles",
    "show": ".show.api",
}

# Python binds a subpackage to its name when it first imports it, but `show` is to be the function.
import_module(".show", __name__)
del globals()["show"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `magicqueens --help` loads nothing."""
    return public_name(__name__, _HOMES, name)


def __dir__() -> list[str]:
    return __all__
