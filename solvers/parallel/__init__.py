"""Long searches in parts: how the parts are run and added up, where, and their journal."""
