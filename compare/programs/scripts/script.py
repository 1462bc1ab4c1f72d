"""A Python script that is run within the child process, as often as is needed."""

import io
import linecache
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

NOT_SOLVED = "it solves no model of CP-SAT or CPMpy"


@dataclass(frozen=True)
class Script:
    file: str
    text: str
    prelude: str
    n: int | None  # its argument and its input
    uses_cpmpy: bool

    def run(self) -> None:
        names: dict[str, Any] = {"__name__": "__main__", "__file__": self.file}
        linecache.cache[self.file] = (0, None, self.text.splitlines(keepends=True), self.file)
        size = [] if self.n is None else [str(self.n)]
        path = [str(Path(self.file).parent), *sys.path]
        stdin, sys.dont_write_bytecode = io.StringIO("".join(size)), True
        with patch.multiple(sys, argv=[self.file, *size], stdin=stdin, path=path):
            exec(self.prelude, names)
            exec(compile(self.text, self.file, "exec"), names)
