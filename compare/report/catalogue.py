"""What `list` prints."""

from typing import Any

from ...models.catalog import PUZZLE_TYPES
from ...solvers.registry import every_solver
from .tables import Table


class Catalogue:
    def to_json(self) -> dict[str, list[dict[str, Any]]]:
        return {
            "puzzles": [
                {"name": name, "description": puzzle_type.description}
                for name, puzzle_type in PUZZLE_TYPES.items()
            ],
            "rules": [
                {
                    "name": name,
                    "puzzle": puzzle_type.name,
                    "base": rule in puzzle_type.base_rules,
                    "description": rule.description,
                }
                for puzzle_type in PUZZLE_TYPES.values()
                for name, rule in puzzle_type.rules.items()
            ],
            "solvers": [
                {
                    "name": solver.name,
                    "puzzles": [
                        name for name, taken in PUZZLE_TYPES.items() if solver.takes(taken)
                    ],
                    "description": solver.description,
                    "installed": solver.installed,
                    "how_to_install": None if solver.installed else solver.how_to_install,
                }
                for solver in every_solver().values()
            ],
            "models": [
                {"name": name, "puzzle": puzzle_type.name, "description": formulation.description}
                for puzzle_type in PUZZLE_TYPES.values()
                for name, formulation in puzzle_type.formulations.items()
            ],
        }

    def table(self) -> Table:
        entries = self.to_json()
        rows = [["puzzle", entry["name"], "", entry["description"]] for entry in entries["puzzles"]]
        rows.append(["puzzle", "FILE.py:function", "", "Your own, which is made by grid_puzzle."])
        for entry in entries["rules"]:
            kind = "base rule" if entry["base"] else "rule"
            rows.append([kind, entry["name"], entry["puzzle"], entry["description"]])
        for entry in entries["models"]:
            rows.append(["model", entry["name"], entry["puzzle"], entry["description"]])
        for entry in entries["solvers"]:
            puzzles = entry["puzzles"][0] if len(entry["puzzles"]) == 1 else "both"
            said = entry["description"]
            if not entry["installed"]:
                said = f"Not installed; {entry['how_to_install']}"
            rows.append(["solver", entry["name"], puzzles, said])
        return Table(["kind", "name", "for", "description"], rows)
