"""Magic squares. Start with model.py."""
