"""From bytes to lines, cells and numbers."""
