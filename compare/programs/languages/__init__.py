"""The languages that `validate` builds. To add one, write its entry in the table and its driver."""

import tomllib
from pathlib import Path
from typing import Any

from .language import Field, Language, Rewrite
from .python import Notebook, Python

_TABLE = tomllib.loads(Path(__file__).with_name("languages.toml").read_text(encoding="utf-8"))
_PARSED = {"Python": Python, "a notebook": Notebook}  # with `ast`, where the others have patterns


def _language(name: str) -> Language:
    entry: dict[str, Any] = _TABLE.get(_TABLE[name].get("like"), {}) | _TABLE[name]
    entry["rewrites"] = [Rewrite(**each) for each in entry.get("rewrites", [])]
    entry["fields"] = {key: Field(**each) for key, each in entry.get("fields", {}).items()}
    return _PARSED.get(name, Language)(name=name, **entry)


LANGUAGES = tuple(map(_language, _TABLE))
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(suffix: str) -> Language | None:
    """Letter case only tells .C, which is C++, from .c."""
    return BY_SUFFIX.get(suffix) or BY_SUFFIX.get(suffix.lower())
