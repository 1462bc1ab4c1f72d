"""The files that users bring: grids, clues, instances and Python."""
