"""The steps of an algorithm, in words and drawings, for the player and for animations."""
