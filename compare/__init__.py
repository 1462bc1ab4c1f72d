"""Who judges and shows: the harness, readers, runners, reports and the command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import assert_agrees, cross_check, validate
    from .checks import check
    from .exporting import export
    from .pages.showing import show
    from .puzzle_options import read_puzzle
    from .reports import Report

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
    "Report": "reports",
    "check": "checks",
    "export": "exporting",
    "read_puzzle": "puzzle_options",
    "show": "pages.showing",
}


def __getattr__(name: str) -> Any:
    """Import on first use, so that `magicqueens --help` loads nothing."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from ..solvers.importing import import_in_turn

    import_in_turn("..models", __name__)
    return getattr(import_in_turn(f".{_HOMES.get(name, 'api')}", __name__), name)


def __dir__() -> list[str]:
    return __all__
