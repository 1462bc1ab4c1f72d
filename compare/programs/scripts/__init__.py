"""Models as people write them: scripts that build a model and solve it, and MiniZinc's files."""
