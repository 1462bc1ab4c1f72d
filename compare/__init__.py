"""Who judges and shows: the harness, readers, runners, reports and the command line."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import assert_agrees, cross_check, validate
    from .check_boards import check
    from .export_model import export
    from .inputs.puzzle_options import read_puzzle
    from .report.report import Report
    from .show.showing import show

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

_HOMES = {
    "Report": "report.report",
    "check": "check_boards",
    "export": "export_model",
    "read_puzzle": "inputs.puzzle_options",
    "show": "show.showing",
}

# Python binds a subpackage to its name when it first imports it, but `show` is to be the function.
import_module(".show", __name__)
del globals()["show"]


def __getattr__(name: str) -> Any:
    """Import on first use, so that `magicqueens --help` loads nothing."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ..solvers.importing import import_in_turn

    import_in_turn("..models", __name__)
    return getattr(import_in_turn(f".{_HOMES.get(name, 'api')}", __name__), name)


def __dir__() -> list[str]:
    return __all__
