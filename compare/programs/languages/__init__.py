"""The languages that `validate` builds. To add one, write its class and list it here."""

from .c_family import C, Cpp
from .go import Go
from .java import Java
from .javascript import JavaScript
from .language import Language
from .minizinc import MiniZinc
from .pascal import Pascal
from .python import Notebook, Python
from .rust import Rust

LANGUAGES: tuple[Language, ...] = (
    C(), Cpp(), Go(), Java(), JavaScript(), MiniZinc(), Notebook(), Pascal(), Python(), Rust(),
)  # fmt: skip
BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(suffix: str) -> Language | None:
    """Letter case only tells .C, which is C++, from .c."""
    return BY_SUFFIX.get(suffix) or BY_SUFFIX.get(suffix.lower())
