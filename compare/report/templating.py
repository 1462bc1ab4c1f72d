"""The templates. Everything that is filled in is escaped unless marked otherwise."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from .exhibits import shown
from .tables import harmless

FOLDER = Path(__file__).with_name("templates")

_environment = Environment(
    loader=FileSystemLoader([FOLDER, FOLDER.parents[1] / "show" / "templates"]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_environment.filters["drawn"] = lambda board: Markup(board._repr_html_())
_environment.filters["shown"] = shown
_environment.filters["asset"] = lambda name: Markup((FOLDER / name).read_text(encoding="utf-8"))


def _unbreakable_pieces(command: str) -> list[str]:
    """Its first words, and then each option with its value."""
    start, *options = re.split(r" (?=--\w)", command)
    return [*start.split(" "), *options]


def _with_options_whole(sentence: str) -> Markup:
    """A browser would break a line after a hyphen."""
    whole = r'<span class="option">\g<0></span>'
    return Markup(re.sub(r"(?<!\S)--\w[\w-]{,20}", whole, str(escape(sentence))))


_environment.filters |= {"pieces": _unbreakable_pieces, "whole_options": _with_options_whole}


def render(template: str, **values: Any) -> str:
    return harmless(_environment.get_template(template).render(**values))
