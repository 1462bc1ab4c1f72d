"""Boards as pictures, and the player with its stories."""
