"""What there is to say about a result, before it is put into a format."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import indent

from ...models.board import Board
from ...models.drawing import LARGEST
from .tables import Table


@dataclass(frozen=True)
class Content:
    tables: Sequence[Table] = ()
    paragraphs: Sequence[str] = ()  # their lines and spaces are kept
    closing: Sequence[str] = ()  # sentences, one to a line
    legend: str = ""  # of the tables, which it stays with in every format
    compact: bool = False  # whether a terminal gets it cut to fit its width


def drawn(board: Board | None, otherwise: str | None = None) -> list[str]:
    """The lines of a drawing within a paragraph."""
    drawing = str(board) if board and len(board) <= LARGEST else otherwise
    return ["", indent(drawing, "  "), ""] if drawing else []
