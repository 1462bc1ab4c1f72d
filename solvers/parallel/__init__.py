"""Long searches in parts: executors, journals and serializing."""
