"""Puzzles of a user's own: any grid of values, under any rules."""
