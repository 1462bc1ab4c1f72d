"""What the source imports is declared, and does not merely come along with another library."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from support import ROOT


def distribution(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def imported_packages(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            yield node.module.partition(".")[0]


def test_every_library_that_the_source_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = project["optional-dependencies"]
    for_users = [each for name in extras.keys() - {"test", "lint"} for each in extras[name]]
    declared = set(map(distribution, [project["name"], *project["dependencies"], *for_users]))

    files = [
        file for top in ("models", "solvers", "compare") for file in (ROOT / top).rglob("*.py")
    ]
    imported = {package for file in files for package in imported_packages(file)}
    providers = packages_distributions()
    undeclared = [
        package
        for package in imported - sys.stdlib_module_names
        if declared.isdisjoint(map(distribution, providers.get(package, [package])))
    ]
    assert ("ortools" in imported, undeclared) == (True, [])
