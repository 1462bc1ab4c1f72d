"""From what people save and programs print to boards, grids, lists and rules."""

__all__: list[str] = []
