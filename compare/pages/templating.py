"""The templates. Everything that is filled in is escaped unless marked otherwise."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..output.tables import harmless

FOLDER = Path(__file__).with_name("templates")

_environment = Environment(
    loader=FileSystemLoader(FOLDER),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
_environment.filters["drawn"] = lambda board: Markup(board._repr_html_())
_environment.filters["asset"] = lambda name: Markup((FOLDER / name).read_text(encoding="utf-8"))


def render(template: str, **values: Any) -> str:
    return harmless(_environment.get_template(template).render(**values))
