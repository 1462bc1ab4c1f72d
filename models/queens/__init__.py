"""N-queens. Start with model.py."""
